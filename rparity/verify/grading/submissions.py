"""Find the students' scripts and notebooks in a folder, or in the zip of a course site.

A zip is never unpacked. Each submission is read from it alone, and a name in it is only a label.
"""

import os
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath

from rparity.files.text import CannotRun

LARGEST_SUBMISSION = 50_000_000  # bytes; a notebook with many plots has 5 MB
LARGEST_ZIP = 5_000_000_000  # bytes, packed or unpacked
MOST_FILES = 50_000
_SUFFIXES = (".py", ".ipynb")
_LEFT_BY_TOOLS = ("__MACOSX", "__pycache__", "site-packages")


@dataclass(frozen=True)
class Submission:
    name: str  # its path in the folder or the zip
    read: Callable[[], bytes]

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()


@dataclass
class Handins:
    submissions: list[Submission] = field(default_factory=list)
    skipped: list[tuple[str, str]] = field(default_factory=list)  # each name, with the reason

    def add(self, name: str, size: int, read: Callable[[], bytes]) -> None:
        name = name.encode(errors="replace").decode()  # a file's name may be any bytes
        path = PurePosixPath(name)
        if any(_is_left_by_a_tool(part) for part in path.parts):
            self.skipped.append((name, "a hidden file, or a copy that a program made"))
        elif path.suffix.lower() == ".zip":
            self.skipped.append((name, "a zip inside the class's files; unpack it first"))
        elif path.suffix.lower() not in _SUFFIXES:
            self.skipped.append((name, "not a .py or .ipynb file"))
        elif size > LARGEST_SUBMISSION:
            self.skipped.append((name, f"larger than {LARGEST_SUBMISSION // 10**6} MB"))
        else:
            self.submissions.append(Submission(name, read))


@contextmanager
def opened(source: Path, output: Path) -> Iterator[Handins]:
    """Yield what a folder or a zip holds. `output` is not looked into."""
    if source.is_dir():
        yield _from_folder(source, output)
        return
    with _archive(source) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        _check_size(source, len(members), sum(member.file_size for member in members))
        handins = Handins()
        for member in sorted(members, key=lambda member: member.filename):
            name = member.filename.replace("\\", "/")
            handins.add(name, member.file_size, partial(_unpacked, archive, member))
        yield handins


def _from_folder(folder: Path, output: Path) -> Handins:
    handins, paths = Handins(), []
    for parent, inner, names in os.walk(folder):
        here = Path(parent)
        inner[:] = [name for name in inner if (here / name).resolve() != output.resolve()]
        # A link, or a folder such as .git, is listed once and not entered.
        closed = [n for n in inner if _is_left_by_a_tool(n) or (here / n).is_symlink()]
        inner[:] = [name for name in inner if name not in closed]
        paths += [here / name for name in names + closed]
        _check_size(folder, len(paths), 0)
    for path in sorted(paths):
        name = path.relative_to(folder).as_posix()
        if path.is_symlink() or not (path.is_file() or path.is_dir()):
            handins.skipped.append((name, "a link, or not an ordinary file"))
        else:
            handins.add(name, path.stat().st_size, path.read_bytes)
    return handins


def _archive(path: Path) -> zipfile.ZipFile:
    try:
        _check_size(path, 0, path.stat().st_size)
        try:
            return zipfile.ZipFile(path, metadata_encoding="utf-8")  # macOS does not say so
        except UnicodeDecodeError:
            return zipfile.ZipFile(path)
    except OSError as error:
        raise CannotRun(f"cannot read {path}: {error.strerror}") from None
    except (zipfile.BadZipFile, UnicodeDecodeError, NotImplementedError):
        raise CannotRun(f"{path} is neither a folder nor a whole zip file") from None


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    with archive.open(member) as packed:
        return packed.read(LARGEST_SUBMISSION)


def _check_size(source: Path, count: int, size: int) -> None:
    if count > MOST_FILES:
        raise CannotRun(f"{source} holds more than {MOST_FILES:,} files, which is the limit")
    if size > LARGEST_ZIP:
        raise CannotRun(
            f"{source} holds {size / 1e9:.1f} GB; the limit is {LARGEST_ZIP / 1e9:g} GB"
        )


def _is_left_by_a_tool(name: str) -> bool:
    return name in _LEFT_BY_TOOLS or (name.startswith(".") and name != "..")
