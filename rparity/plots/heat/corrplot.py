"""``corrplot``: a matrix of correlations as shapes and colours."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rparity.hierarchy.cutree import cutree
from rparity.hierarchy.hclust import hclust
from rparity.numerics.linalg.symmetric import symmetric_eigen
from rparity.numerics.types import Data, Floats, Ints
from rparity.plots.graphics.canvas import current_plot, new_plot, set_titles
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.settings import font_size
from rparity.plots.graphics.style import colour, colours, draw_symbols
from rparity.plots.heat.arranging import finite_range, is_na, is_off
from rparity.plots.heat.glyphs import METHODS, SQUARE, add_shapes, draw_glyphs
from rparity.plots.heat.schemes import COL1, COL2
from rparity.plots.trees.dendrograms import LETTER_WIDTH, inner_points
from rparity.proximity.triangle import as_dist
from rparity.values.arguments import as_count, as_flag, match_choice, r_function
from rparity.values.collation import collation_key
from rparity.values.data_matrix import as_data_matrix
from rparity.values.labels import r_labels, r_matrix
from rparity.values.layout import widest
from rparity.values.numbers import as_text, format_numbers, round_r
from rparity.values.result import Result

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_ORDERS = ("original", "AOE", "FPC", "hclust", "alphabet")
_LABEL_PLACES = {"full": "lt", "lower": "ld", "upper": "td"}
_SLACK = 2 * np.finfo(np.float64).eps ** 0.75


class Corrplot(Result):
    """The list that R's ``corrplot`` returns."""

    corr: pd.DataFrame  # in the order of the plot
    corrPos: pd.DataFrame  # a row for each cell that is drawn
    arg: dict[str, str]


@r_function
def corrplot(
    corr: Data,
    method: str = "circle",
    type: str = "full",
    col: Data = None,
    col_lim: Data = None,
    is_corr: bool = True,
    bg: Any = "white",
    title: str = "",
    add: bool = False,
    diag: bool = True,
    outline: Any = False,
    mar: Data = (0, 0, 0, 0),
    addgrid_col: Any = None,
    addCoef_col: Any = None,
    addCoefasPercent: bool = False,
    order: str = "original",
    hclust_method: str = "complete",
    addrect: int | None = None,
    rect_col: Any = "black",
    rect_lwd: float = 2,
    tl_pos: str | bool | None = None,
    tl_cex: float = 1,
    tl_col: Data = "red",
    tl_offset: float = 0.4,
    tl_srt: float = 90,
    cl_pos: str | bool | None = None,
    cl_length: int | None = None,
    cl_cex: float = 0.8,
    cl_ratio: float = 0.15,
    *,
    number_cex: float = 1,
    number_font: int = 2,
    number_digits: int | None = None,
    p_mat: Data = None,
    sig_level: Data = 0.05,
    insig: str = "pch",
    pch: Data = 4,
    pch_col: Data = "black",
    pch_cex: float = 3,
    na_label: str = "?",
    main: str | None = None,
    ax: Axes | None = None,
) -> Corrplot:
    """Draw a matrix of correlations, as R's ``corrplot::corrplot`` does.

    The shapes and orders are those of Murdoch and Chow (1996), *The American Statistician* 50,
    178-180, and Friendly (2002), *The American Statistician* 56, 316-324.

    Parameters
    ----------
    corr : DataFrame or matrix
        The correlations.
    method : {"circle", "square", "ellipse", "number", "shade", "color", "pie"}
        How to draw each cell.
    type : {"full", "lower", "upper"}
        Which part of the matrix to draw.
    col, col_lim : optional
        The colours from low to high, and the range that the colour key shows.
    is_corr : bool
        False for values that are not correlations, such as ``get_pca_var(fit).cos2``.
    bg, addgrid_col, outline : optional
        The colours of the cells, of their borders, and of the shapes' outlines (True is black).
    title, main : str, optional
        Either gives the title.
    add : bool
        Draw on the current plot, as for the other half of the matrix.
    diag : bool
        Draw the diagonal.
    mar : four numbers
        More room below, left, above and right, in lines. The title always has room.
    addCoef_col : colour, optional
        Write the values on the shapes, in this colour.
    addCoefasPercent : bool
        Write them as percentages.
    order : {"original", "AOE", "FPC", "hclust", "alphabet"}
        "AOE" is the angle of the first two eigenvectors, and "FPC" the first one.
    hclust_method : str
        The linkage that orders the variables for ``order="hclust"``.
    addrect, rect_col, rect_lwd : optional
        With ``order="hclust"``, frame so many clusters, in this colour and width.
    tl_pos : {"lt", "ld", "td", "l", "d", "n"}, optional
        Where the names stand: left, top, on the diagonal, or nowhere.
    tl_cex, tl_col, tl_offset, tl_srt : optional
        Their size, colour, distance in letters, and angle at the top.
    cl_pos : {"r", "b", "n"}, optional
        Where the colour key stands: right, below, or nowhere.
    cl_length, cl_cex, cl_ratio : optional
        How many numbers it has, their size, and its width as a share of the matrix.
    number_cex, number_font, number_digits : optional
        Of written values.
    p_mat, sig_level : optional
        A matrix of p-values, and the level above which a correlation is not significant.
    insig : {"pch", "p-value", "blank", "n", "label_sig"}
        Mark such a cell with a symbol or its p-value, leave it empty, or do nothing. "label_sig"
        takes several levels, and gives a cell one star for each level that its p-value is below.
    pch, pch_col, pch_cex : optional
        That symbol.
    na_label : str
        What stands in a cell whose value is missing.
    ax : Axes, optional
        Where to draw. By default, the current axes.

    Returns
    -------
    Corrplot
        With the ordered matrix ``corr``, and ``corrPos``, a table of the cells and their places.
        As in R, values that are not correlations come back scaled as they were drawn.

    Examples
    --------
    >>> from rparity import cor, data
    >>> list(corrplot(cor(data("USArrests")), order="hclust").corr.columns)
    ['UrbanPop', 'Rape', 'Murder', 'Assault']
    """
    method = match_choice(method, METHODS, "method")
    type = match_choice(type, list(_LABEL_PLACES), "type")
    order = match_choice(order, _ORDERS, "order")
    insig = match_choice(insig, ("pch", "p-value", "blank", "n", "label_sig"), "insig")
    data, diag = as_data_matrix(corr, name="corr"), as_flag(diag, "diag")
    (n, p), values = data.shape, data.by_row()
    names = r_labels(data.index, n), r_labels(data.columns, p)
    scale = _Scale(values, as_flag(is_corr, "is_corr"), col, col_lim)
    chances = None if p_mat is None else as_data_matrix(p_mat, name="p_mat").values
    if chances is not None and chances.shape != values.shape:
        raise ValueError(f"'p_mat' must have the shape of 'corr', {values.shape}")
    if order != "original":
        at = _ordering(values, names[0], order, hclust_method)
        values, chances = (
            values[np.ix_(at, at)],
            None if chances is None else chances[np.ix_(at, at)],
        )
        names = [names[0][i] for i in at], [names[1][i] for i in at]
    j, i = np.indices((p, n)).reshape(2, -1)
    inside = {"full": i >= 0, "lower": i >= j, "upper": i <= j}[type] & (diag | (i != j))
    i, j = i[inside], j[inside]
    cells, r = np.column_stack([j + 1.0, n - i]), values[i, j]
    if not len(cells):
        raise ValueError("there is nothing to draw: without its diagonal the matrix has no cells")
    table = {"xName": np.array(names[1])[j], "yName": np.array(names[0])[i], "x": j + 1, "y": n - i}
    table |= {"corr": r} | ({} if chances is None else {"p.value": chances[i, j]})
    known, is_weak = ~np.isnan(r), table.get("p.value", np.zeros(len(r))) > np.max(sig_level)
    shown = known & ~(is_weak & (insig == "blank"))

    ax = current_plot(ax) if as_flag(add, "add") else new_plot(ax, fitted=False)
    tl_pos = _LABEL_PLACES[type] if tl_pos is None else str(tl_pos or "n")
    tl_pos = "lt" if tl_pos == "tp" else tl_pos  # as in corrplot's own examples
    cl_pos = ("b" if type == "lower" else "r") if cl_pos is None else str(cl_pos or "n")
    box = np.array([cells.min(axis=0) - 0.5, cells.max(axis=0) + 0.5])
    if not add:
        _frame(ax, box, names, tl_pos, font_size(tl_cex), cl_pos, cl_ratio, mar, main or title)
    add_shapes(ax, cells[:, None] + SQUARE, colour(bg), "none")
    inks = scale.inks(r[shown])
    edge = None if is_off(outline) else colour("black" if outline is True else outline)
    draw_glyphs(ax, method, cells[shown], scale.sizes(r[shown]), inks, edge)
    if not (is_na(addgrid_col) or (addgrid_col is None and method in ("color", "shade"))):
        lines = colour("grey" if addgrid_col is None else addgrid_col)
        add_shapes(ax, cells[:, None] + SQUARE, "none", lines)
    if method == "number" or addCoef_col is not None:
        digits = (0 if addCoefasPercent else 2) if number_digits is None else number_digits
        numbers = round_r(r[shown] * (100 if addCoefasPercent else 1), digits)
        texts = [text.strip() for text in format_numbers(numbers, nsmall=digits)]
        inks = inks if method == "number" else colours(addCoef_col, len(numbers))
        _write(ax, cells[shown], texts, inks, number_cex, bold=number_font in (2, 4))
    _write(ax, cells[~known], [na_label] * int((~known).sum()), colours("black", 1), number_cex)
    if insig == "pch" and is_weak.any():
        draw_symbols(ax, *cells[is_weak].T, pch=pch, col=pch_col, cex=pch_cex)
    elif insig == "p-value" and is_weak.any():
        texts = list(map(as_text, round_r(table["p.value"][is_weak], 2).tolist()))
        _write(ax, cells[is_weak], texts, colours(pch_col, 1), 1)
    elif insig == "label_sig" and chances is not None:
        counts = (chances[i, j][:, None] < np.ravel(sig_level)).sum(axis=1)
        texts = [(pch if isinstance(pch, str) else "*") * count for count in counts[counts > 0]]
        _write(ax, cells[counts > 0], texts, colours(pch_col, 1), pch_cex)
    if order == "hclust" and type == "full" and not is_off(addrect):
        groups = np.asarray(cutree(hclust(as_dist(1 - values), hclust_method), addrect))
        ends = np.cumsum(np.bincount(pd.factorize(groups)[0]))
        sides = np.diff(ends, prepend=0)
        middles = np.column_stack([ends - sides / 2 + 0.5, n - ends + sides / 2 + 0.5])
        frames = middles[:, None] + sides[:, None, None] * SQUARE
        add_shapes(ax, frames, "none", colours(rect_col, len(frames)), rect_lwd)
    _draw_names(ax, cells, names, tl_pos, font_size(tl_cex), tl_col, tl_offset, tl_srt)
    if cl_pos != "n":
        scale.draw_key(ax, box, cl_pos, cl_ratio, cl_length, font_size(cl_cex))
    if not is_corr:
        values, table["corr"] = scale.sizes(values), scale.sizes(r)
    return Corrplot(
        corr=r_matrix(values, *names),
        corrPos=pd.DataFrame({name: column[known] for name, column in table.items()}),
        arg={"type": type},
    )


@r_function
def corrMatOrder(corr: Data, order: str = "AOE", hclust_method: str = "complete") -> Any:
    """Return corrplot's ``corrMatOrder``: places from 1 in `corrplot`'s order, or sorted names."""
    data, order = as_data_matrix(corr, name="corr"), match_choice(order, _ORDERS[1:], "order")
    names = r_labels(data.index, data.shape[0])
    at = _ordering(data.by_row(), names, order, hclust_method)
    return np.array(names, dtype=object)[at] if order == "alphabet" else at + 1


class _Scale:
    """How values become sizes and colours."""

    def __init__(self, values: Floats, is_corr: bool, col: Data, limits: Data) -> None:
        low, high = finite_range(values)
        if is_corr and max(-low, high) > 1 + _SLACK:
            raise ValueError("The matrix is not in [-1, 1]! For other values, use is_corr=False")
        self.limits = np.ravel(((-1, 1) if is_corr else (low, high)) if limits is None else limits)
        if low < self.limits[0] - _SLACK or high > self.limits[1] + _SLACK:
            raise ValueError(f"color limits should cover matrix, from {low:g} to {high:g}")
        self.is_signed = is_corr or self.limits[0] * self.limits[1] < 0
        self.reach = 1 if is_corr else np.abs(self.limits).max()
        default = COL2("RdBu") if self.is_signed else COL1("YlOrBr")
        self.palette = colours(default, 200) if col is None else colours(col, np.size(col))

    def sizes(self, values: Floats) -> Floats:
        if self.is_signed:
            return values / self.reach
        return (values - self.limits[0]) / (np.ptp(self.limits) or 1)

    def levels(self, values: Floats) -> Ints:
        shares = (self.sizes(values) + 1) / 2 if self.is_signed else self.sizes(values)
        return np.clip(shares * len(self.palette), 0, len(self.palette) - 1).astype(np.int64)

    def inks(self, values: Floats) -> Floats:
        return self.palette[self.levels(values)]

    def draw_key(
        self, ax: Axes, box: Floats, place: str, ratio: float, count: int | None, size: float
    ) -> None:
        first, last = self.levels(self.limits.astype(np.float64))
        inks, is_right = self.palette[first : last + 1], place == "r"
        count = (len(inks) + 1 if len(inks) <= 20 else 11) if count is None else count
        start, end = box[:, 1] if is_right else box[:, 0]
        width = 0.3 * ratio * np.ptp(box[:, 0 if is_right else 1])
        near = box[1, 0] + 0.4 * width if is_right else box[0, 1] - 0.4 * width
        far = near + width if is_right else near - width
        along, turn = np.linspace(start, end, len(inks) + 1), 1 if is_right else -1
        grid = inks[:, None] if is_right else inks[None]
        ax.pcolormesh(*([near, far], along)[::turn], grid, clip_on=False)
        outline = np.array([[near, start], [far, start], [far, end], [near, end]])
        add_shapes(ax, outline[None, :, ::turn], "none", "black")
        shares = np.linspace(0, 1, as_count(count, "cl_length", least=2))
        look = {"ha": "left", "va": "center"} if is_right else {"ha": "center", "va": "top"}
        for share in shares:
            text = as_text(float(round_r(self.limits[0] + share * np.ptp(self.limits), 2)))
            spot = (far + turn * 0.2 * width, start + share * (end - start))[::turn]
            ax.text(spot[0], spot[1], text, size=size, **look)  # type: ignore[arg-type]


def _ordering(values: Floats, names: list[str], order: str, method: str) -> Ints:
    if values.shape[0] != values.shape[1]:
        raise ValueError(f"only a square matrix can be put in order (got {values.shape})")
    if order == "alphabet":
        return np.array(sorted(range(len(names)), key=lambda i: collation_key(names[i])))
    if order == "hclust":
        return hclust(as_dist(1 - values), method).order - 1
    if not np.isfinite(values).all():
        raise ValueError("infinite or missing values in 'x': this order needs every correlation")
    first, second = symmetric_eigen(values)[1][:, :2].T
    with np.errstate(all="ignore"):
        angles = np.arctan(second / first) + np.where(first > 0, 0, np.pi)
    return np.argsort(first if order == "FPC" else angles, kind="stable")


def _frame(
    ax: Axes,
    box: Floats,
    names: tuple[list[str], list[str]],
    tl_pos: str,
    size: float,
    cl_pos: str,
    cl_ratio: float,
    mar: Data,
    title: str,
) -> None:
    """Set limits that keep the cells square, with room for the names and the key."""
    if ax.get_gid() == "panel" and (spec := ax.get_subplotspec()) is not None:
        x, y, width, height = spec.get_position(ax.figure).bounds  # type: ignore[arg-type]
        ax.set_position(
            (x + 0.02 * width, y + 0.02 * height, 0.96 * width, height * (0.9 if title else 0.96))
        )
    points, sides = inner_points(ax), np.ptp(box, axis=0)
    below, left, above, right = np.ravel(mar) * 1.3 * font_size()
    if tl_pos not in ("n", "d"):
        left += min(LETTER_WIDTH * size * (widest(names[0]) + 1), 0.3 * points[0])
        above += min(LETTER_WIDTH * size * (widest(names[1]) + 1), 0.3 * points[1])
    key = cl_ratio * sides * [cl_pos == "r", cl_pos == "b"]
    free = np.maximum(points - [left + right, below + above], 0.2 * points)
    cell = (free / (sides + key)).min()
    ax.set(aspect=1, xticks=[], yticks=[], frame_on=False)
    ax.set_xlim(box[0, 0] - left / cell, box[1, 0] + key[0] + right / cell)
    ax.set_ylim(box[0, 1] - key[1] - below / cell, box[1, 1] + above / cell)
    set_titles(ax, title)


def _write(
    ax: Axes, places: Floats, texts: list[str], inks: Floats, cex: float, bold: bool = False
) -> None:
    from rparity.plots.graphics.names import Names

    if texts:
        written = Names(places, texts, inks, font_size(cex))
        written.font.set_weight("bold" if bold else "normal")
        ax.add_artist(written)


def _draw_names(
    ax: Axes,
    cells: Floats,
    names: tuple[list[str], list[str]],
    place: str,
    size: float,
    col: Data,
    offset: float,
    angle: float,
) -> None:
    """Write each name beside the first cell of its row, and above the first one of its column."""
    place = match_choice(place, ("lt", "ld", "td", "l", "d", "n"), "tl_pos")
    n, inks, gap = len(names[0]), colours(col, max(map(len, names))), offset * size
    look: dict[str, Any] = {"size": size, "textcoords": "offset points", "annotation_clip": False}
    x, y = cells.T.astype(np.int64)
    for i in [] if place == "n" else range(n) if place == "d" else n - np.unique(y):
        look |= {"color": inks[i], "va": "center"}
        if place == "d":
            ax.annotate(plain(names[0][i]), (i + 1, n - i), (0, 0), ha="center", **look)
        else:
            start = x[y == n - i].min() if place == "td" else x.min()
            ax.annotate(plain(names[0][i]), (start - 0.5, n - i), (-gap, 0), ha="right", **look)
    upright = {"ha": "left", "va": "center"} if angle else {"ha": "center", "va": "bottom"}
    for j in np.unique(x) if place in ("lt", "ld", "td") else []:
        top = y[x == j].max() if place == "ld" else y.max()
        look |= {"color": inks[j - 1], "rotation": angle, "rotation_mode": "anchor"} | upright
        ax.annotate(plain(names[1][j - 1]), (j, top + 0.5), (0, gap), **look)
