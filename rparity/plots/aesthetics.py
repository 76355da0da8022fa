"""R's values for plotnine: its colours, symbols and line types, and vectors as columns."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Data
from rparity.plots.graphics.style import colour, line_style, symbol_parts
from rparity.values.arguments import match_choice
from rparity.values.columns import as_series, column_kind, column_numbers
from rparity.values.labels import r_names

LOOKS = ("color", "fill", "shape", "linetype")
_SHAPE_NAMES = {"circle": 19, "square": 15, "triangle": 17, "diamond": 18, "plus": 3, "cross": 4}
_LINE_NAMES = {"dashed": "dashed", "dotted": "dotted", "dotdash": "dashdot"}


def plotnine_value(aesthetic: str, value: Any) -> Any:
    """Return what plotnine calls one colour, symbol or line type of R's."""
    if aesthetic == "linetype":
        style = line_style(0 if value is None else value)
        return next(
            (ours for name, ours in _LINE_NAMES.items() if line_style(name) == style), style
        )
    if aesthetic == "shape":
        if isinstance(value, str) and value.split()[0] not in _SHAPE_NAMES:
            return f"${value[0]}$" if value[0].isalnum() else "."
        number = _SHAPE_NAMES[value.split()[0]] if isinstance(value, str) else value
        if pd.isna(number) or not 0 <= number <= 25:
            return ""
        return "*" if number == 8 else symbol_parts(number)[0][0]
    from matplotlib.colors import CSS4_COLORS

    found = colour(np.nan if value is None else value)
    return value if str(CSS4_COLORS.get(value, "")).upper() == found.upper() else found


def by_level(values: dict[str, Any]) -> dict[Any, Any]:
    """Key a manual scale's values by level. R's "1" and "TRUE" also stand for 1 and True."""
    numbered = {int(name): value for name, value in values.items() if name.isdecimal()}
    logical = {name == "TRUE": values[name] for name in ("TRUE", "FALSE") if name in values}
    return {**values, **numbered, **logical}


def aes_values(aesthetic: str, values: Data, *, for_layer: bool = False) -> Any:
    """Convert R's colours, symbols or line types to plotnine's.

    Parameters
    ----------
    aesthetic : {"color", "fill", "shape", "linetype"}
        What the values set.
    values : one value or a vector
        The values as R writes them.
    for_layer : bool
        Pass over their names, which only a scale uses, and give a vector of one as one value.

    Returns
    -------
    one value, a list or, for a vector with names, a dict

    Examples
    --------
    >>> aes_values("color", ["red", "green", "gray50"])
    ['red', '#00FF00', '#7F7F7F']
    """
    aesthetic = match_choice(aesthetic, LOOKS, "aesthetic")
    column = as_series(values, "values")
    items = column if column_kind(column) == "character" else column_numbers(column)
    converted = [plotnine_value(aesthetic, item) for item in items.tolist()]
    if for_layer:
        return converted[0] if len(converted) == 1 else converted
    if (names := r_names(column.index)) and len(set(names)) == len(names):
        return by_level(dict(zip(names, converted, strict=True)))
    return converted if np.ndim(values) else converted[0]


def aes_columns(frame: Data, /, **columns: Data) -> pd.DataFrame:
    """Return a frame with more columns, matched to its rows by position as in R's ``aes``.

    Parameters
    ----------
    frame : DataFrame or None
        The data to add the columns to.
    **columns : vectors or single values
        The new columns, by name.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> import pandas as pd
    >>> aes_columns(pd.DataFrame({"x": [1, 2]}), group=pd.Series([5, 6], ["a", "b"])).group.tolist()
    [5, 6]
    """
    vectors = {name: as_series(values, name).array for name, values in columns.items()}
    frame = pd.DataFrame(index=range(max(map(len, vectors.values())))) if frame is None else frame
    for name, vector in vectors.items():
        if len(vector) not in (1, len(frame)):
            raise ValueError(
                f"Aesthetics must be either length 1 or the same as the data ({len(frame)}): "
                f"'{name}' has {len(vector)} values"
            )
    return frame.assign(**{n: v[0] if len(v) == 1 else v for n, v in vectors.items()})
