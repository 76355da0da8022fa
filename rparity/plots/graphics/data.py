"""``plot`` of plain data, which chooses among R's plots by the kinds of its columns."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.base.tables import table
from rparity.numerics.types import Data
from rparity.plots.graphics.bars import barplot
from rparity.plots.graphics.boxplot import boxplot
from rparity.plots.graphics.canvas import Plots, current_plot
from rparity.plots.graphics.coordinates import label_of
from rparity.plots.graphics.generic import plot
from rparity.plots.graphics.pairs import pairs
from rparity.plots.graphics.scatter import plot_xy
from rparity.proximity.triangle import Dist
from rparity.values.arguments import refuse_argument
from rparity.values.columns import as_factor, as_series, column_kind, from_foreign
from rparity.values.formula import formula_sides
from rparity.values.labels import is_r_matrix


def plot_data(x: Data, y: Data = None, *args: Any, **options: Any) -> Any:
    """Choose R's plot for plain data: a scatter plot, `pairs`, bars of a factor, or boxes by it."""
    if isinstance(x, str):
        data = from_foreign(options.pop("data", y))
        response, terms = formula_sides(x, data)
        if not response and len(terms) > 1:
            x, y = data[terms], None
        elif len(response) == len(terms) == 1:
            x, y = data[terms[0]], data[response[0]]
        elif len(response) == 1 and terms:
            return Plots(plot_data(data[term], data[response[0]], **options) for term in terms)
        else:
            refuse_argument("plot", "formula", "write one column on its left, or use pairs")
    if isinstance(x, pd.DataFrame) and not is_r_matrix(x):
        if x.shape[1] > 2:  # as in R, a second argument then gives the names on the diagonal
            more = args if y is None else (y, *args)
            return pairs(x.apply(_text_as_factor), *more, **options)
        if x.shape[1] == 2 and y is None:
            x, y = x.iloc[:, 0], x.iloc[:, 1]
    if not isinstance(getattr(x, "dtype", None), pd.CategoricalDtype):
        return plot_xy(x, y, *args, **options)
    if y is None:
        barplot(table(as_series(x)), *args, **options)
    else:
        if len(x) != len(y):
            raise ValueError(f"'x' and 'y' lengths differ: {len(x)} and {len(y)}")
        titles = {"xlab": label_of(x, "x"), "ylab": label_of(y, "y")}
        columns = pd.DataFrame({"x": as_series(x).array, "y": as_series(y).array})
        boxplot("y ~ x", data=columns, **titles | options)
    return current_plot(options.get("ax"))


def _text_as_factor(column: pd.Series) -> pd.Series:
    is_text = column_kind(column) == "character"
    return pd.Series(as_factor(column), column.index) if is_text else column


for _kind in (pd.DataFrame, pd.Series, pd.Categorical, pd.Index, np.ndarray, list, tuple, range):
    plot.register(_kind, plot_data)
for _kind in (dict, str, int, float, Dist, type(None)):
    plot.register(_kind, plot_data)
