"""psych's ``scree`` and ``fa.diagram``, and fpc's ``plotcluster``."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from rparity.base.covariance import cor
from rparity.base.random import sample
from rparity.numerics.types import Data
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.legend import legend
from rparity.plots.graphics.overlays import abline, points
from rparity.plots.graphics.parameters import graphical
from rparity.plots.graphics.scatter import plot_xy
from rparity.plots.graphics.settings import font_size
from rparity.plots.graphics.style import colors
from rparity.reduction.psych.fa import fa
from rparity.values.arguments import r_function, refuse_argument
from rparity.values.columns import as_factor, as_series, column_numbers
from rparity.values.labels import r_labels
from rparity.values.numbers import as_text, round_r
from rparity.values.result import Result
from rparity.values.vectors import read

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_INKS = ["black", "red", "green", "blue"]


@r_function
def scree(rx: Data, factors: bool = True, pc: bool = True, main: str = "Scree plot") -> Axes:
    """Draw psych's ``scree``: the eigenvalues of the components, and those after one factor."""
    values = read(rx).numbers()
    square = values if len(values) == values.shape[1] else cor(values, use="pairwise")
    series = {16: np.linalg.eigvalsh(square)[::-1]} if pc else {}
    series |= {21: np.asarray(fa(square).values)} if factors else {}
    kinds = [name for name, is_shown in (("factor", factors), ("component", pc)) if is_shown]
    kind, number = "s and ".join(kinds) + "s", f"{' or '.join(kinds)} number"
    first = next(iter(series.values()))
    ax = plot_xy(
        first,
        type="n",
        ylim=(min(0, *map(min, series.values())), first.max()),
        main=main,
        xlab=number,
        ylab=f"Eigen values of {kind}",
    )
    for symbol, found in series.items():
        points(found, type="b", pch=symbol, ax=ax)
    abline(h=1, ax=ax)
    if len(series) == 2:
        legend("topright", legend=["PC ", "FA"], pch=[16, 21], text_col="green4", bg="gray90")
    return ax


@r_function
def fa_diagram(
    fa_results: Any,
    *,
    cut: float = 0.3,
    simple: bool = True,
    digits: int = 1,
    main: str = "Factor Analysis",
) -> Axes:
    """Draw psych's ``fa.diagram``: an arrow from each factor to the variables that load on it."""
    is_fit = isinstance(fa_results, Result)
    matrix = read(fa_results["loadings"] if is_fit else fa_results)
    values, (variables, factors) = matrix.numbers(), matrix.names
    (p, k), homes = values.shape, np.abs(values).argmax(axis=1)
    rows = p - np.argsort(np.lexsort((-np.abs(values).max(axis=1), homes)))
    levels = (p + 1) * np.arange(k, 0, -1) / (k + 1)
    ax = plot_xy([0, 1], [0.5, p + 0.5], "n", main=main, xlab="", ylab="", axes=False)
    size = font_size(min(0.9, 22 / p))

    def node(x: float, y: float, text: str, shape: str) -> Any:
        frame = {"boxstyle": shape, "facecolor": "white", "linewidth": 0.75}
        return ax.text(x, y, plain(text), ha="center", va="center", size=size, bbox=frame)

    boxes = [
        node(0.12, y, name, "square")
        for y, name in zip(rows, variables or r_labels(None, p), strict=True)
    ]
    ovals = [
        node(0.75, y, name, "ellipse,pad=0.6")
        for y, name in zip(levels, factors or r_labels(None, k), strict=True)
    ]

    def link(start: Any, end: Any, value: float, middle: Any, **look: Any) -> None:
        pen = {"color": "red", "linestyle": "--"} if value < 0 else {"color": "black"}
        ends = {"patchA": start.get_bbox_patch(), "patchB": end.get_bbox_patch()}
        ax.annotate("", end.get_position(), start.get_position(), arrowprops=pen | ends | look)
        blank = {"facecolor": "white", "edgecolor": "none", "pad": 1}
        ax.text(
            middle[0],
            middle[1],
            as_text(float(round_r(value, digits))),
            ha="center",
            va="center",
            size=size,
            bbox=blank,
        )

    for i, j in np.argwhere(np.abs(values) > cut):
        if j == homes[i] or not simple:
            middle = 0.37, 0.6 * rows[i] + 0.4 * levels[j]
            link(ovals[j], boxes[i], values[i, j], middle, arrowstyle="->")
    between = fa_results["Phi"] if is_fit and "Phi" in fa_results.keys() else None  # noqa: SIM118
    between = np.zeros((k, k)) if between is None else np.triu(between, 1)
    for i, j in np.argwhere(np.abs(between) > cut):
        middle, bend = (0.83 + 0.05 * (j - i), (levels[i] + levels[j]) / 2), "arc3,rad=-0.6"
        link(ovals[i], ovals[j], between[i, j], middle, arrowstyle="<->", connectionstyle=bend)
    return ax


@graphical
def plotcluster(x: Data, clvecd: Data, *, method: str = "dc", **options: Any) -> Axes:
    """Draw fpc's ``plotcluster``: the rows on the two axes that best tell the clusters apart.

    As in R, the colours after the fourth are drawn from the random stream.
    """
    from scipy.linalg import eigh

    if method != "dc":
        refuse_argument("plotcluster", f"method={method}", "it draws discriminant coordinates")
    values, groups = read(x).numbers(), as_factor(clvecd).remove_unused_categories()
    codes, count = groups.codes, len(groups.categories)
    means = np.array([values[codes == code].mean(axis=0) for code in range(count)])[codes]
    within, between = values - means, means - values.mean(axis=0)
    axes = eigh(between.T @ between, within.T @ within / (len(values) - count))[1][:, :-3:-1]
    symbols = np.array([as_text(level)[0] for level in groups.categories], dtype=object)
    look = {"xlab": "dc 1", "ylab": "dc 2", "pch": symbols[codes], "col": _inks(clvecd)}
    return plot_xy(values @ axes, **look | options)


def _inks(clusters: Data) -> Any:
    """Return each row's colour, by the number of its cluster. Noise, which is 0, counts too."""
    numbers = column_numbers(as_series(clusters)).astype(int)
    places = numbers - (numbers.min() > 0)
    drawn = sample(colors()[1:], max(places.max() + 1 - len(_INKS), 0))
    return np.array([*_INKS, *drawn], dtype=object)[places]
