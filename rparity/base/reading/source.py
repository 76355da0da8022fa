"""The text of a user's data file."""

import os
import re
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

# R's (iconv's) names of encodings that Python spells otherwise.
_ENCODINGS = {
    "": "utf-8",
    "unknown": "utf-8",
    "utf-8-bom": "utf-8",
    "ucs-2le": "utf-16-le",
    "ucs-2be": "utf-16-be",
    "windows-874": "cp874",
}
_PACKERS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
_NOT_IN_TEXT = "\0\x1e\x1f"
_WAY_OUT = (
    'Name the file\'s encoding in fileEncoding, such as "CP1252" (Excel on Western Windows), '
    '"CP874" (Thai) or "UTF-16", or save it as CSV UTF-8'
)


@runtime_checkable
class OpenFile(Protocol):
    """A file that is open for reading, as text or as bytes."""

    def read(self) -> str | bytes: ...


class NoSuchFileError(FileNotFoundError, ValueError):
    """A data file does not exist."""


def file_text(file: Any, encoding: str) -> str:
    """Return all that a local path or an open file holds."""
    content = file.read() if isinstance(file, OpenFile) else _read_path(file)
    if isinstance(content, str):
        return content
    codec = _ENCODINGS.get(encoding.lower(), encoding)
    try:
        return content.decode(codec)
    except LookupError:
        raise ValueError(f"unsupported conversion from '{encoding}'. {_WAY_OUT}") from None
    except UnicodeDecodeError as error:
        line = unified(content[: error.start].decode(codec)).count("\n") + 1
        raise ValueError(f"invalid input on line {line}: it is not {codec}. {_WAY_OUT}") from None


def unified(text: str) -> str:
    """Return text with plain line ends, and without a byte-order mark or DOS's end mark."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = text.removeprefix("\ufeff").removesuffix("\x1a")
    if found := [text.index(mark) for mark in _NOT_IN_TEXT if mark in text]:
        line = text.count("\n", 0, min(found)) + 1
        raise ValueError(f"line {line} has embedded nuls or control codes, not text. {_WAY_OUT}")
    return text


def _read_path(file: Any) -> bytes:
    if not isinstance(file, str | os.PathLike):
        raise TypeError(
            f"'file' must be a character string or connection: pass a path, an open file or "
            f"text= (got {type(file).__name__})"
        )
    if isinstance(file, str) and re.match(r"\w\w+://", file):
        raise ValueError(f"cannot open the connection: {file} is no local file; download it first")
    if isinstance(file, str) and "\n" in file:
        raise ValueError("cannot open the connection: 'file' is a path; pass a table as text=")
    path = Path(file).expanduser()
    if path.suffix.lower() in (".xls", ".xlsx", ".ods", ".numbers", ".zip"):
        raise ValueError(f"{path} is not a text file: save the table as CSV UTF-8")
    if not path.exists() or path.is_dir():
        raise NoSuchFileError(f"cannot open the connection: there is no file {path.absolute()}")
    if packer := _PACKERS.get(path.suffix.lower()):
        return import_module(packer).decompress(path.read_bytes())
    return path.read_bytes()
