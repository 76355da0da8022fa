"""Read users' text files, and write ours whole or not at all."""

import os
from pathlib import Path


class CannotRun(Exception):
    """A command could not do its job. The message is for the user, and the exit status is 2."""


def read_text(path: Path) -> str:
    """Return a UTF-8 file's text, with or without a byte-order mark."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise CannotRun(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise CannotRun(f"{path}, line {line}: this is not UTF-8 text; save it as UTF-8") from None


def check_destination(path: Path, force: bool, *inputs: Path) -> None:
    """Refuse, before any work is done, to overwrite a file unasked or an input at all."""
    if path.exists() and any(given.exists() and path.samefile(given) for given in inputs):
        raise CannotRun(f"{path} is the input; choose another output file")
    if os.path.lexists(path) and not force:
        raise CannotRun(f"{path} exists; pass --force to overwrite it")


def write_whole(path: Path, content: str | bytes) -> None:
    """Write through a temporary file, so that a failure leaves whatever was there."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        partial.write_bytes(content.encode() if isinstance(content, str) else content)
        partial.replace(path)
    except OSError as error:
        raise CannotRun(f"cannot write {path}: {error.strerror}") from None
    finally:
        partial.unlink(missing_ok=True)
