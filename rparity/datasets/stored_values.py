"""Values in R's own files and in spreadsheets: ``readRDS``, ``load`` and ``read_excel``."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.tables import as_table
from rparity.numerics.types import Floats
from rparity.proximity.triangle import Dist
from rparity.values.labels import ROW_NUMBERS, row_numbers
from rparity.values.vectors import RArray, make_frame, make_list, read

_MODES = {"LGL": "logical", "INT": "integer", "REAL": "double", "STR": "character"}
_KNOWN_CLASSES = {"data.frame", "factor", "table", "matrix", "AsIs", "list", "ts", "dist"}


def readRDS(file: str | Path) -> Any:
    """Read the value in an ``.rds`` file, as R's ``base::readRDS`` does.

    Parameters
    ----------
    file : path
        A file that holds a vector, a factor, a matrix, a table, a ``dist``, a data frame or a
        list of those.

    Returns
    -------
    The value, in the form that rparity gives to such a value.
    """
    return _converted(_parsed(file, ".rds"))


def load(file: str | Path) -> dict[str, Any]:
    """Read the variables in an ``.RData`` file, as R's ``base::load`` does.

    Parameters
    ----------
    file : path
        A file that R's ``save`` wrote.

    Returns
    -------
    dict
        Each variable's value by its name in R. R makes the variables itself, and Python cannot.
    """
    return {name: _converted(value) for name, value in _pairs(_parsed(file, ".rda")).items()}


def stored_names(file: str | Path) -> list[str]:
    """Return the names of the variables in an ``.RData`` file."""
    return list(_pairs(_parsed(file, ".rda")))


def read_excel(
    path: str | Path, sheet: str | int = 1, *, col_names: bool = True, skip: int = 0
) -> pd.DataFrame:
    """Return readxl's ``read_excel``: a sheet, chosen by its name or its number from 1."""
    frame = pd.read_excel(
        path,
        sheet if isinstance(sheet, str) else int(sheet) - 1,
        header=None,
        skiprows=int(skip),
        engine="calamine",
        keep_default_na=False,
        na_values=[""],
    )
    frame = frame.map(lambda cell: (cell.strip(" \t") or np.nan) if isinstance(cell, str) else cell)
    is_filled = frame.notna().to_numpy()
    frame = frame.iloc[is_filled.any(axis=1).argmax() :, is_filled.any(axis=0).argmax() :]
    header = read(frame.iloc[0].to_numpy(object)).as_mode("character").flat.tolist()
    names = [(name or "").strip() for name in header] if col_names else [""] * frame.shape[1]
    names = [n if n and names.count(n) == 1 else f"{n}...{j}" for j, n in enumerate(names, start=1)]
    columns = [read(column.infer_objects()) for _, column in frame.iloc[int(col_names) :].items()]
    return make_frame(
        [c.as_mode("double") if c.mode == "integer" else c for c in columns], names, None
    )


def _parsed(file: str | Path, kind: str) -> Any:
    import rdata

    try:
        return rdata.parser.parse_data(Path(file).read_bytes(), extension=kind).object
    except (NotImplementedError, EOFError, AssertionError, ValueError) as error:
        raise ValueError(f"{file} is not a file of R's, or is damaged ({error})") from None


def _pairs(node: Any) -> dict[str, Any]:
    """Return a chain of tagged values, such as a value's attributes, by name."""
    found = {}
    while node is not None and node.info.type.name == "LIST":
        symbol = node.tag.referenced_object or node.tag
        found[_text(symbol.value) or ""], node = node.value
    return found


def _text(node: Any) -> str | None:
    is_latin = node.info.gp & 4
    try:
        return None if node.value is None else node.value.decode("latin-1" if is_latin else "utf-8")
    except UnicodeDecodeError:
        raise ValueError(
            f"the file's text {node.value!r} is not UTF-8, and its encoding is not stored. In R, "
            "convert such text with iconv, and save the file again"
        ) from None


def _converted(node: Any) -> Any:
    kind, stored = node.info.type.name, _pairs(node.attributes)
    classes = _converted(stored["class"]).tolist() if "class" in stored else []
    if kind in ("NIL", "NILVALUE"):
        return None
    if kind not in (*_MODES, "VEC") or (classes and not _KNOWN_CLASSES.intersection(classes)):
        raise ValueError(
            f"the file holds a value of class {(classes or [kind.lower()])[0]}, which is not data"
        )
    known = ("names", "row.names", "dim", "dimnames", "levels")
    given = {name: _converted(value) for name, value in stored.items() if name in known}
    names = given["names"].tolist() if "names" in given else None
    if kind == "VEC":
        items = [_converted(item) for item in node.value]
        if "data.frame" in classes:
            return _frame(items, names or [], given["row.names"])
        return make_list(items, names if names and all(names) else None)
    if kind == "STR":
        values = np.array([_text(item) for item in node.value], dtype=object)
    else:
        values = np.ma.filled(np.ma.asarray(node.value).astype(np.float64), np.nan)
        values[np.isnan(values) & (values.view(np.uint64) % 2**32 == 1954)] = np.nan  # R's NA
    if "dist" in classes:
        return _dist(values, stored)
    if "levels" in given:
        levels = pd.CategoricalDtype(given["levels"].tolist(), "ordered" in classes)
        return RArray("factor", values, (names,), levels).write()
    if "dim" not in given:
        return RArray(_MODES[kind], values, (names,)).write()
    return _array(RArray(_MODES[kind], values.reshape(given["dim"], order="F")), given, classes)


def _dist(values: Floats, stored: dict[str, Any]) -> Dist:
    def first(name: str) -> Any:
        return _converted(stored[name]).tolist()[0] if name in stored else None

    labels = _converted(stored["Labels"]) if "Labels" in stored else None
    return Dist(
        values,
        int(first("Size")),
        None if labels is None else pd.Index(labels.tolist()),
        Diag=first("Diag"),
        Upper=first("Upper"),
        method=first("method"),
        p=first("p"),
    )


def _array(array: RArray, given: dict[str, Any], classes: list[str]) -> Any:
    sides = given.get("dimnames") or [None] * array.data.ndim
    titles = list(sides) if isinstance(sides, dict) else [None] * array.data.ndim
    sides = [
        None if s is None else s.tolist()
        for s in (sides.values() if isinstance(sides, dict) else sides)
    ]
    if "table" in classes:
        return as_table(
            array.plain(), [pd.Index(s, name=t) for s, t in zip(sides, titles, strict=True)]
        )
    if array.data.ndim > 2:
        return array.plain()
    return RArray(array.mode, array.data, tuple(sides)).write()


def _frame(columns: list[Any], names: list[str], rows: Any) -> pd.DataFrame:
    if wide := [
        name for name, its in zip(names, columns, strict=True) if read(its).data.size > len(its)
    ]:
        raise ValueError(f"the column {wide[0]} is a matrix, which a DataFrame cannot hold")
    parts = [read(column).as_vector() for column in columns]
    if rows.dtype.kind == "f":  # R's short form of the numbers 1 to n, which starts with NA
        return make_frame(parts, names, row_numbers(int(abs(rows[1]))))
    is_numbers = rows.dtype.kind == "i"
    return make_frame(
        parts, names, pd.Index(rows - 1, name=ROW_NUMBERS) if is_numbers else rows.tolist()
    )
