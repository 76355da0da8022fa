"""An output folder in which we replace only what we wrote ourselves and nobody has edited."""

import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path

from rparity.files.text import CannotRun, check_destination, read_text, write_whole

_CHECKSUMS = ".rparity-checksums"


def check_folder(folder: Path, names: Iterable[str], force: bool) -> None:
    """Make the folder, and refuse if writing any of `names` would lose a file of the user's."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CannotRun(f"cannot make the folder {folder}: {error.strerror}") from None
    ours = _checksums(folder)
    for path in (folder / name for name in names):
        untouched = path.is_file() and _checksum(path.read_bytes()) in ours
        check_destination(path, force or untouched)


def write_folder(folder: Path, files: Mapping[str, bytes], force: bool) -> None:
    check_folder(folder, files, force)
    checksums = _checksums(folder) | set(map(_checksum, files.values()))
    write_whole(folder / _CHECKSUMS, "\n".join(sorted(checksums)) + "\n")
    for name, content in files.items():
        write_whole(folder / name, content)


def _checksums(folder: Path) -> set[str]:
    listed = folder / _CHECKSUMS
    return set(read_text(listed).split()) if listed.exists() else set()


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
