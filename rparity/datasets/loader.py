"""Read a bundled set from its text into the form that it has in R."""

from importlib.resources import files
from typing import Any

import numpy as np
import pandas as pd

from rparity.proximity.triangle import Dist, lower_triangle
from rparity.values.labels import ROW_NUMBERS, r_matrix, row_numbers


def load(stem: str, layout: dict[str, Any]) -> Any:
    """Return the value in ``tables/<stem>.csv``. A list has one file for each component."""
    form = layout["form"]
    if form == "list":
        return {name: load(f"{stem}-{name}", part) for name, part in layout["components"].items()}
    table = _read_table(stem, layout)
    if form == "matrix":
        return r_matrix(table.to_numpy(copy=True), table.index, table.columns)
    if form == "dist":
        flags: dict[str, Any] = {"Diag": None, "Upper": None} | layout["flags"]
        return Dist(lower_triangle(table.to_numpy(dtype=float)), len(table), table.index, **flags)
    if form == "vector":
        return _as_vector(table["value"].rename(None), is_named=layout["rows"] == "names")
    return table


def _read_table(stem: str, layout: dict[str, Any]) -> pd.DataFrame:
    with files("rparity.datasets").joinpath(f"tables/{stem}.csv").open(encoding="utf-8") as file:
        # Only an empty cell is NA: "None" is a level of the airbags in Cars93.
        texts = pd.read_csv(file, dtype=str, keep_default_na=False, na_values=[""])
    columns = {name: _as_type(texts[name], kind) for name, kind in layout["columns"].items()}
    table = pd.DataFrame(columns)
    if layout["rows"] == "names":
        table.index = pd.Index(texts.iloc[:, 0]).rename(None)
    elif layout["rows"] == "numbers":
        # R stores these as names, and so labels results with them. A range would mean no names.
        table.index = pd.Index(np.arange(len(table)), name=ROW_NUMBERS)
    else:
        table.index = row_numbers(len(table))
    return table


def _as_type(texts: pd.Series, kind: str | dict[str, Any]) -> pd.Series:
    if isinstance(kind, dict):
        return texts.astype(pd.CategoricalDtype(kind["levels"], kind["ordered"]))
    if kind == "character":
        return texts
    if kind == "logical":
        return texts == "TRUE"
    numbers = texts.astype(float)
    return numbers.astype(np.int64) if kind == "integer" and not numbers.hasnans else numbers


def _as_vector(column: pd.Series, *, is_named: bool) -> Any:
    if is_named:
        return column
    if isinstance(column.dtype, pd.CategoricalDtype):
        return column.array
    return column.item() if len(column) == 1 else column.to_numpy(copy=True)
