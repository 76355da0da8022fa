"""The files that each submission finds in its scratch folder."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from rparity.files.text import CannotRun

_NOT_DATA = (".r", ".rmd", ".qmd")


def data_files(
    named: Sequence[str], reference: Path, given: Iterable[Path], secrets: Iterable[Path]
) -> dict[str, Path]:
    """Return the source of each data file, by the name that a submission opens it by.

    Those that the recording has `named` lie beside the reference, unless they are `given`. A given
    folder brings all its files, apart from R's code and what lies in `secrets`.
    """
    found = {name: path for name in named if (path := reference.parent / name).is_file()}
    hidden = [path.resolve() for path in (reference, *secrets)]
    for source in given:
        if source.is_file():
            found[_as_named(source.name, named)] = source
        elif source.is_dir():
            for path in sorted(source.rglob("*")):
                is_secret = any(path.resolve().is_relative_to(secret) for secret in hidden)
                if path.is_file() and not is_secret and path.suffix.lower() not in _NOT_DATA:
                    found[_as_named(path.relative_to(source).as_posix(), named)] = path
        else:
            raise CannotRun(f"--data: there is no file or folder {source}")
    if absent := [name for name in named if name not in found]:
        raise CannotRun(
            f"the lab reads {', '.join(absent)}, which is not beside {reference}. "
            "Put it there, or give it with --data"
        )
    return found


def _as_named(name: str, named: Sequence[str]) -> str:
    """Return data/a.csv for a.csv, if that is where the lab reads it."""
    return name if name in named else next((n for n in named if n.endswith(f"/{name}")), name)
