"""``file.exists``, ``dir.exists`` and ``dir.create``."""

from pathlib import Path

from rparity.values.conditions import warn


def file_exists(path: str | Path) -> bool:
    """Return R's ``file.exists`` for one file or folder."""
    return Path(path).expanduser().exists()


def dir_exists(paths: str | Path) -> bool:
    """Return R's ``dir.exists`` for one folder."""
    return Path(paths).expanduser().is_dir()


def dir_create(path: str | Path, showWarnings: bool = True, recursive: bool = False) -> bool:
    """Make a folder as R's ``dir.create`` does, and tell whether it is new."""
    if file_exists(path):
        if showWarnings:
            warn(f"'{path}' already exists")
        return False
    Path(path).expanduser().mkdir(parents=bool(recursive))
    return True
