"""Read and write Jupyter notebooks."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

from rparity.files.kinds import is_notebook
from rparity.files.text import CannotRun, read_text


def python_cells(script: Path) -> list[str]:
    """Return the code of a notebook's cells, with none for its prose. A script is one cell."""
    text = read_text(script)
    if not is_notebook(script):
        return [text]
    try:
        cells = json.loads(text)["cells"]
        return ["".join(cell["source"]) if cell["cell_type"] == "code" else "" for cell in cells]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise CannotRun(f"{script} is not a Jupyter notebook, or is cut short") from None


def notebook_text(cells: Iterable[tuple[Literal["markdown", "code"], str]]) -> str:
    """Return the JSON of a notebook that has not been run, from each cell's kind and source."""
    unrun: dict[str, Any] = {"execution_count": None, "outputs": []}
    notebook = {
        "cells": [
            {"cell_type": kind, "id": f"cell-{number}", "metadata": {}}
            | {"source": source.splitlines(keepends=True)}
            | (unrun if kind == "code" else {})
            for number, (kind, source) in enumerate(cells, start=1)
        ],
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
