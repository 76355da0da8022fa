"""The text that R prints for vectors, factors, matrices, data frames and lists.

Each function returns what ``print`` shows, without the final newline.
"""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Data
from rparity.values.attributes import attributes
from rparity.values.columns import as_series, column_kind, column_numbers, from_foreign
from rparity.values.labels import holds_row_numbers, is_r_matrix, matrix_names, r_labels, r_names
from rparity.values.layout import (
    MAX_PRINT,
    WIDTH,
    lay_matrix,
    lay_named_vector,
    lay_vector,
    pad,
    text_width,
)
from rparity.values.numbers import as_text, format_numbers
from rparity.values.options import DEFAULTS, OPTIONS
from rparity.values.protocols import Components, follows

_ESCAPES = str.maketrans({"\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r"})
_EMPTY = {"double": "numeric(0)", "integer": "integer(0)", "logical": "logical(0)"}
STYLE = "r_style"  # the key in a frame's ``attrs`` that names its own way of printing
FRAME_STYLES: dict[str, Callable[..., str]] = {}
_PLAIN_NAME = re.compile(r"(?:[^\W\d_]|\.(?!\d))[\w.]*")


def format_r(x: Any, digits: int | None = None, *, tag: str = "", **options: Any) -> str:
    """Write any value as R prints it. `options` are those of R's print method for it.

    A class of ours that R prints in its own way has a ``format(digits, ...)`` method.
    `tag` is the path of a list that lies inside another.
    """
    if x is None:
        return "NULL"
    own = getattr(type(x), "format", None)
    is_plain_list = follows(x, Components) and x.prints_as_list()
    if not is_plain_list and getattr(own, "__module__", "").startswith("rparity."):
        digits = digits or _digits_of_method(x.format)
        if tag and getattr(own, "__qualname__", "") == "List.format":
            return x.format_at(tag, digits or OPTIONS["digits"])
        return x.format(**options) if digits is None else x.format(digits, **options)
    given_digits, digits = [digits] if digits else [], digits or OPTIONS["digits"]
    if is_plain_list or isinstance(x, Mapping):
        return format_list(dict(x), digits, tag, **options)
    x = from_foreign(x)
    if isinstance(x, pd.Index) and holds_row_numbers(x):
        x = r_labels(x, len(x))
    if isinstance(x, list | tuple) and not _is_rectangular(x):
        return format_list(x, digits, tag, **options)
    if isinstance(x, pd.DataFrame) and x.attrs.get(STYLE) in FRAME_STYLES:
        return FRAME_STYLES[x.attrs[STYLE]](x, *given_digits, **options)
    if isinstance(x, pd.DataFrame) and not is_r_matrix(x):
        return format_frame(x, digits, **options)
    layout = (format_vector, format_vector, format_matrix, _format_array)[min(np.ndim(x), 3)]
    text = layout(x, digits, **options)
    for name, value in attributes(x).items():
        text += f'\nattr(,"{name}")\n{format_r(value, digits)}'
    return text


def _digits_of_method(method: Any) -> int | None:
    """Return the digits that R's option gives to a print method: all, or three fewer."""
    if OPTIONS["digits"] == DEFAULTS["digits"]:
        return None
    usual = next(iter(inspect.signature(method).parameters.values())).default
    return {7: OPTIONS["digits"], 4: max(3, OPTIONS["digits"] - 3)}.get(usual)


def format_cells(x: Data, digits: int = 7, *, quote: bool = False) -> list[str]:
    """Write each element of a vector, numbers in one common format. Text is not padded."""
    if isinstance(x, np.ndarray) and x.dtype.kind == "f":
        return format_numbers(x, digits)
    if isinstance(x, np.ndarray) and x.dtype.kind in "iu":
        return pad(list(map(str, x.tolist())), right=True)
    column = as_series(x)
    if column.dtype == object and len(column) and not pd.api.types.is_scalar(column.iloc[0]):
        return [f"<{type(cell).__name__}>" for cell in column]  # a column of lists
    kind = column_kind(column)
    if kind == "double":
        return format_numbers(column_numbers(column), digits)
    missing = "NA" if quote or kind in _EMPTY else "<NA>"
    write = as_text if kind in _EMPTY else _quoted if quote else _escaped
    return [
        missing if absent else write(value)
        for value, absent in zip(column.tolist(), column.isna().tolist(), strict=True)
    ]


def format_vector(
    x: Data, digits: int = 7, *, names: Sequence[str] | None = None, quote: bool = True
) -> str:
    """Write a vector or a factor. A Series brings its own names."""
    column = as_series(x)
    kind = column_kind(column)
    is_factor = kind in ("factor", "ordered")
    shown = column.iloc[:MAX_PRINT] if len(column) > MAX_PRINT + 1 else column
    names = _with_na(r_names(shown.index), shown.index) if names is None else names[: len(shown)]
    cells = format_cells(shown, digits, quote=quote and not is_factor)
    if not cells:
        text = "factor()" if is_factor else _EMPTY.get(kind, "character(0)")
        has_names = names is not None and column.index.dtype.kind != "i" and not is_factor
        text = f"named {text}" if has_names else text
    elif names is None:
        text = lay_vector(cells, right=kind in _EMPTY)
    else:
        text = lay_named_vector(cells, _escape_all(names))
    text += _omitted(len(column) - len(shown), "entries")
    return f"{text}\n{_format_levels(column.dtype)}" if is_factor else text


def format_matrix(
    x: Data,
    digits: int = 7,
    *,
    row_names: Sequence[str] | None = None,
    column_names: Sequence[str] | None = None,
    quote: bool = True,
    right: bool = False,
    na_print: str | None = None,
) -> str:
    """Write a matrix, each column in its own format. A DataFrame brings its own names."""
    values = np.asarray(x)
    n, p = values.shape
    if not n and not p:
        return "<0 x 0 matrix>"
    if isinstance(x, pd.DataFrame):
        own_rows, own_columns = map(_with_na, matrix_names(x), x.axes)
        row_names, column_names = row_names or own_rows, column_names or own_columns
    shown = min(n, MAX_PRINT // max(p, 1))
    columns = [format_cells(column, digits, quote=quote)[:shown] for column in values.T]
    if na_print is not None:
        for i, j in np.argwhere(pd.isna(values[:shown])):
            columns[j][i] = na_print
    is_text = values.dtype.kind in "OUST" and column_kind(as_series(values.ravel())) not in _EMPTY
    text = lay_matrix(
        columns,
        None if row_names is None or not n else _escape_all(row_names[:shown]),
        None if column_names is None else _escape_all(column_names),
        right=right or not is_text,
        n_rows=n,
    )
    return text + _omitted(n - shown, "rows")


def format_frame(
    x: pd.DataFrame, digits: int = 7, *, row_names: bool = True, right: bool = True
) -> str:
    """Write a data frame."""
    n, p = x.shape
    names = _escape_all(r_names(x.columns) or [f"V{j + 1}" for j in range(p)])
    if not p:
        return f"data frame with 0 columns and {n} {'row' if n == 1 else 'rows'}"
    if not n:
        return f"{lay_vector(names, right=False)}\n<0 rows> (or 0-length row.names)"
    shown = x.iloc[: MAX_PRINT // p]
    columns = [format_cells(column, digits) for _, column in shown.items()]
    if not right:
        columns = [
            pad(cells, right=True) if column_kind(column) in _EMPTY else cells
            for cells, (_, column) in zip(columns, shown.items(), strict=True)
        ]
    labels = _escape_all(r_labels(shown.index, len(shown))) if row_names else [""] * len(shown)
    return lay_matrix(columns, labels, names, right=right) + _omitted(n - len(shown), "rows")


def format_list(
    items: Mapping[str, Any] | Sequence[Any],
    digits: int = 7,
    tag: str = "",
    names: Sequence[str] | None = None,
) -> str:
    """Write a list: each component under its ``$name`` or ``[[i]]``."""
    if isinstance(items, Mapping):
        names, items = list(map(str, items)), list(items.values())
    tags = [
        f"[[{place}]]" if not name else f"${name}" if _PLAIN_NAME.fullmatch(name) else f"$`{name}`"
        for place, name in enumerate(names or [""] * len(items), start=1)
    ]
    given = None if digits == OPTIONS["digits"] else digits  # each method has its own default
    blocks = (
        f"{tag}{own}\n{format_r(value, given, tag=tag + own)}\n"
        for own, value in zip(tags, items, strict=True)
    )
    return "\n".join(blocks) or "list()"


def format_components(result: Components) -> str:
    """Write the footer with which the cluster package's results end."""
    return f"\nAvailable components:\n{format_vector(list(result))}"


def _with_na(names: list[str] | None, index: pd.Index) -> list[str] | None:
    """Show a name that is missing as R does."""
    if names is None or index.nlevels > 1 or not index.hasnans:
        return names
    return ["<NA>" if absent else name for name, absent in zip(names, index.isna(), strict=True)]


def _format_array(x: Data, digits: int) -> str:
    values = np.asarray(x)
    slices = []
    for backwards in np.ndindex(values.shape[:1:-1]):  # the earlier dimension runs faster
        place = backwards[::-1]
        heading = ", ".join(str(position + 1) for position in place)
        slices.append(f", , {heading}\n\n{format_matrix(values[:, :, *place], digits)}\n")
    return "\n".join(slices)


def _format_levels(dtype: pd.CategoricalDtype) -> str:
    levels = [_escaped(level) for level in dtype.categories]
    between = " < " if dtype.ordered else " "
    room = WIDTH - 13  # what R sets aside for the count, "Levels: " and the dots
    ends = np.cumsum([text_width(level) + len(between) for level in levels])
    if len(levels) <= 1 or ends[-1] <= room:
        return f"Levels: {between.join(levels)}"
    kept = max(1, int(np.searchsorted(ends, room, side="right")))
    shown = [*levels[: max(1, kept - 1)], "...", *(levels[-1:] if kept > 1 else [])]
    return f"{len(levels)} Levels: {between.join(shown)}"


def _is_rectangular(items: Sequence[Any]) -> bool:
    """Tell a vector or nested-list matrix from a list of other things."""
    if items and all(isinstance(item, list | tuple) for item in items):
        return len({len(row) for row in items}) == 1 and all(map(_is_rectangular, items))
    return bool(items) and all(map(pd.api.types.is_scalar, items))


def _omitted(count: int, unit: str) -> str:
    if not count:
        return ""
    unit = "row" if count == 1 else unit
    return f"\n [ reached 'max' / getOption(\"max.print\") -- omitted {count} {unit} ]"


def _escaped(value: object) -> str:
    return as_text(value).translate(_ESCAPES)


def _escape_all(names: Sequence[str]) -> list[str]:
    return [name.translate(_ESCAPES) for name in names]


def _quoted(value: object) -> str:
    return '"' + _escaped(value).replace('"', '\\"') + '"'
