"""Tell the kinds of users' files apart by their names."""

from pathlib import Path


def is_document(path: Path) -> bool:
    return path.suffix.lower() in (".rmd", ".qmd")


def is_notebook(path: Path) -> bool:
    return path.suffix.lower() == ".ipynb"
