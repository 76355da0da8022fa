"""Write a Jupyter notebook."""

import json
from collections.abc import Iterable
from typing import Any, Literal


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
