"""``pheatmap``: a heat map that clusters the scaled values, with annotations and legends."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.covariance import cor
from rparity.hierarchy.cutree import cutree
from rparity.hierarchy.dendrogram import as_dendrogram
from rparity.hierarchy.hclust import Hclust, hclust
from rparity.numerics.extended import refined_means, variances
from rparity.numerics.types import Data, Floats, Ints
from rparity.plots.graphics.colour_codes import hcl
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.palettes import brewer_pal, colorRampPalette
from rparity.plots.graphics.style import colour, colours
from rparity.plots.heat.arranging import (
    finite_range,
    is_na,
    is_off,
    labels_in_order,
    levels_between,
)
from rparity.plots.heat.page import Page, Side, few_ticks, inks_of
from rparity.plots.trees.dendrograms import LETTER_WIDTH
from rparity.proximity.dist import dist
from rparity.proximity.triangle import Dist, as_dist
from rparity.values.arguments import as_flag, match_choice, r_function
from rparity.values.columns import column_kind
from rparity.values.data_matrix import DataMatrix, as_data_matrix
from rparity.values.labels import r_labels, r_matrix
from rparity.values.layout import widest
from rparity.values.numbers import as_text, format_numbers
from rparity.values.result import Result, component

_DISTANCES = ("correlation", "euclidean", "maximum", "manhattan", "canberra", "binary", "minkowski")
_MOST_BORDERED = 100  # rows or columns
Legend = tuple[str, list[str], Floats]  # a title, labels and their RGBA


class Pheatmap(Result):
    """R's ``pheatmap`` object. A side that was not clustered has NA for its tree."""

    r_class = ("pheatmap",)

    tree_row: Any = component(r_name="tree_row")
    tree_col: Any = component(r_name="tree_col")
    kmeans: Any = pd.NA

    def format(self, digits: int = 7) -> str:
        return ""  # R draws the map again


@r_function
def pheatmap(
    mat: Data,
    color: Data = None,
    *,
    breaks: Data = None,
    border_color: Any = "grey60",
    cellwidth: float | None = None,
    cellheight: float | None = None,
    scale: str = "none",
    cluster_rows: bool | Hclust = True,
    cluster_cols: bool | Hclust = True,
    clustering_distance_rows: str | Dist = "euclidean",
    clustering_distance_cols: str | Dist = "euclidean",
    clustering_method: str = "complete",
    cutree_rows: int | None = None,
    cutree_cols: int | None = None,
    treeheight_row: float = 50,
    treeheight_col: float = 50,
    legend: bool = True,
    annotation_row: pd.DataFrame | None = None,
    annotation_col: pd.DataFrame | None = None,
    annotation: pd.DataFrame | None = None,
    annotation_colors: Mapping[str, Data] | None = None,
    annotation_legend: bool = True,
    show_rownames: bool = True,
    show_colnames: bool = True,
    main: str | None = None,
    fontsize: float = 10,
    fontsize_row: float | None = None,
    fontsize_col: float | None = None,
    angle_col: float | str = 270,
    display_numbers: Any = False,
    number_format: str = "%.2f",
    number_color: Data = "grey30",
    fontsize_number: float | None = None,
    gaps_row: Data = None,
    gaps_col: Data = None,
    labels_row: Data = None,
    labels_col: Data = None,
    filename: str | None = None,
    width: float | None = None,
    height: float | None = None,
    silent: bool = False,
    na_col: Any = "#DDDDDD",
) -> Pheatmap:
    """Draw a clustered, annotated heat map on a new page, as R's ``pheatmap::pheatmap`` does.

    The display is that of Eisen et al. (1998), *PNAS* 95, 14863-14868. Unlike `heatmap`, it
    scales before it clusters, does not turn the forks, and puts the first row on top.

    Parameters
    ----------
    mat : DataFrame or matrix
        The values to draw.
    color, breaks : vectors, optional
        The colours from low to high, and their edges. Values beyond get the first or last colour.
    border_color, na_col : colours
        Of the cells' borders, which large maps lack, and of missing values.
    cellwidth, cellheight : float, optional
        The size of a cell in points; the page grows or shrinks to about that.
    scale : {"none", "row", "column"}
        Whether to standardise each row or each column first.
    cluster_rows, cluster_cols : bool or Hclust
        Whether to cluster, or the tree to use.
    clustering_distance_rows, clustering_distance_cols : str or Dist
        A method of `dist`, "correlation" for one minus Pearson's, or the distances themselves.
    clustering_method : str
        A method of `hclust`.
    cutree_rows, cutree_cols : int, optional
        Divide the map into so many clusters.
    treeheight_row, treeheight_col : float
        The room for each tree, in points.
    legend, annotation_legend : bool
        Draw the key of the colours, and those of the annotations.
    annotation_row, annotation_col : DataFrame, optional
        Each column becomes a strip of colours. Its index holds the names of the rows or columns.
    annotation : DataFrame, optional
        R's older name for `annotation_col`.
    annotation_colors : dict, optional
        For an annotation's name, its colours: by level (a dict or Series), or from low to high.
    show_rownames, show_colnames : bool
        Whether to write the names of the rows and of the columns.
    main : str, optional
        The title.
    fontsize, fontsize_row, fontsize_col, fontsize_number : float, optional
        In points. Labels shrink to fit, and are then thinned out.
    angle_col : {270, 0, 45, 90, 315}
        The angle of the columns' names, in degrees.
    display_numbers : bool or matrix
        Write the values, or these texts, in the cells.
    number_format, number_color : optional
        The format and the colour of the numbers in the cells.
    gaps_row, gaps_col : vectors, optional
        Divide a side that is not clustered after these places, from 1.
    labels_row, labels_col : vectors, optional
        The texts to write in place of the names of the rows and columns.
    filename : path, optional
        Write the map to this file, whose ending chooses the format, and do not show it.
    width, height : float, optional
        The size of that file's page, in inches.
    silent : bool
        Only cluster; draw nothing.

    Returns
    -------
    Pheatmap
        With the `hclust` trees ``tree_row`` and ``tree_col``. R's ``gtable`` is left out: the
        drawing is matplotlib's current figure.

    Examples
    --------
    >>> from rparity import data
    >>> pheatmap(data("USArrests"), scale="column").tree_col.order.tolist()
    [3, 4, 1, 2]
    """
    given = as_data_matrix(mat, name="mat")
    scale = match_choice(scale, ("none", "row", "column"), "scale")
    data = DataMatrix(_scaled(given.values, scale), given.index, given.columns)
    tree_row = _tree(data, cluster_rows, clustering_distance_rows, clustering_method)
    # R sums the columns' distances over the rows in their new order, which settles ties.
    in_order = data.values if is_na(tree_row) else data.values[tree_row.order - 1]
    turned = DataMatrix(in_order.T, data.columns, None)
    tree_col = _tree(turned, cluster_cols, clustering_distance_cols, clustering_method)
    fit = Pheatmap(tree_row=tree_row, tree_col=tree_col)
    filename = None if is_off(filename) else filename
    if as_flag(silent, "silent") and filename is None:
        return fit
    down, rows = _side(fit.tree_row, data.shape[0], treeheight_row, cutree_rows, gaps_row)
    across, columns = _side(fit.tree_col, data.shape[1], treeheight_col, cutree_cols, gaps_col)
    down.font_size, across.font_size = fontsize_row or fontsize, fontsize_col or fontsize
    across.angle = float(angle_col)
    if as_flag(show_rownames, "show_rownames") and (
        labels_row is not None or data.index is not None
    ):
        down.labels = labels_in_order(labels_row, data.index, rows)
    if as_flag(show_colnames, "show_colnames") and (
        labels_col is not None or data.columns is not None
    ):
        across.labels = labels_in_order(labels_col, data.columns, columns)
    legends: list[Legend] = []
    chosen = {} if is_off(annotation_colors) else annotation_colors or {}
    annotation_col = annotation if is_off(annotation_col) else annotation_col
    across.strips = _strips(annotation_col, data.columns, columns, chosen, legends)
    down.strips = _strips(annotation_row, data.index, rows, chosen, legends)
    legends = legends if as_flag(annotation_legend, "annotation_legend") else []

    values = data.values[np.ix_(rows, columns)]
    palette = colorRampPalette(brewer_pal(7, "RdYlBu")[::-1])(100) if color is None else color
    edges = _edges(values, breaks, np.size(palette), centred=scale != "none")
    words = [word for title, labels, _ in legends for word in (title, *labels)]
    key_room = 50 if as_flag(legend, "legend") else 0
    room = key_room + (LETTER_WIDTH * fontsize * widest(words) + 30 if words else 0)
    inches = [
        7 if cell is None or is_na(cell) else (cell * count + side.before + 90 + extra) / 72
        for cell, count, side, extra in (
            (cellwidth, len(columns), down, room),
            (cellheight, len(rows), across, 0),
        )
    ]
    inks = inks_of(np.minimum(levels_between(values, edges), np.size(palette) - 1), palette, na_col)
    size = inches[0], inches[1]
    if filename is not None:
        size = (
            size[0] if is_off(width) else width or 0,
            size[1] if is_off(height) else height or 0,
        )
    page = Page(
        inks,
        down,
        across,
        downwards=True,
        main=None if is_off(main) else main,
        legend_room=room,
        inches=size,
    )
    if max(values.shape) < _MOST_BORDERED and not is_off(border_color):
        page.cells.collections[0].set(edgecolor=colour(border_color), linewidth=0.75)
    if np.ndim(display_numbers) == 2:
        texts = np.asarray(display_numbers)[np.ix_(rows, columns)]
        texts = np.vectorize(as_text, otypes="O")(texts)
        page.write_in_cells(texts, number_color, fontsize_number or 0.8 * fontsize)
    elif as_flag(display_numbers, "display_numbers"):
        texts = np.where(np.isnan(values), "NA", np.char.mod(number_format, values))
        page.write_in_cells(texts, number_color, fontsize_number or 0.8 * fontsize)
    if key_room:
        _draw_key(page, page.size[0] - room, edges[: np.size(palette) + 1], palette, fontsize)
    _draw_legends(page, page.size[0] - room + key_room, legends, fontsize)
    if filename is not None:
        _move_to_file(page.cells.figure, filename)
    return fit


def _move_to_file(figure: Any, filename: str) -> None:
    import matplotlib.pyplot as plt

    try:
        figure.savefig(filename, dpi=300)
    finally:
        plt.close(figure)


def _scaled(values: Floats, scale: str) -> Floats:
    """Standardise with the bits of R's ``mean`` and ``sd``, since they decide ties in the trees."""
    if scale == "none":
        return values
    if scale == "row":
        return _scaled(values.T, "column").T
    if np.isnan(values).any():
        squares = np.concatenate([variances(v[~np.isnan(v), None]) for v in values.T])
    else:
        squares = variances(values)
    with np.errstate(all="ignore"):
        return (values - refined_means(values, skip_na=True)) / np.sqrt(squares)


def _tree(data: DataMatrix, wanted: Any, distance: Any, method: str) -> Any:
    if isinstance(wanted, Hclust):
        if len(wanted.order) != data.shape[0]:
            raise ValueError(f"the tree has {len(wanted.order)} objects, not {data.shape[0]}")
        return wanted
    if not as_flag(wanted, "cluster_rows and cluster_cols"):
        return pd.NA
    if not isinstance(distance, Dist):
        refusal = f"distance has to be a dissimilarity structure or one of {', '.join(_DISTANCES)}"
        measure = match_choice(distance, _DISTANCES, "clustering_distance", refusal)
        rows = r_matrix(data.by_row(), data.index, data.columns)
        distance = as_dist(1 - cor(rows.T)) if measure == "correlation" else dist(rows, measure)
    tree = hclust(distance, method)
    tree.call = "hclust(d = d, method = method)"
    return tree


def _side(tree: Any, count: int, room: float, groups: Any, gaps: Data) -> tuple[Side, Ints]:
    """Return a side that has no labels yet, and its order."""
    side = Side([], 0, strip_width=10)
    if is_na(tree):
        side.gaps = [] if gaps is None else np.ravel(gaps).tolist()
        return side, np.arange(count)
    side.tree, side.tree_room = as_dendrogram(tree), room
    order = side.tree.leaves - 1
    if not is_off(groups):
        side.gaps = (np.flatnonzero(np.diff(np.asarray(cutree(tree, groups))[order])) + 1).tolist()
    return side, order


def _edges(values: Floats, breaks: Data, count: int, centred: bool) -> Floats:
    if not is_off(breaks):
        return np.sort(np.ravel(breaks)).astype(np.float64)
    low, high = finite_range(values)
    if centred:
        low, high = -max(-low, high), max(-low, high)
    if low == high:
        raise ValueError("'breaks' are not unique: all values are equal")
    return np.linspace(low, high, count + 1)


def _strips(
    table: Any, index: pd.Index | None, order: Ints, chosen: Any, legends: list[Legend]
) -> list[tuple[str, Floats]]:
    """Return a strip for each column of an annotation, and add its legend to `legends`."""
    if is_off(table):
        return []
    found = pd.Index(r_labels(table.index, len(table))).get_indexer(r_labels(index, len(order)))
    if (found < 0).all():
        raise ValueError("an annotation's index must hold the names of the rows or the columns")
    strips = []
    for name, column in table.items():
        given = chosen.get(name)
        if column_kind(column) in ("double", "integer"):
            numbers = column.to_numpy(np.float64, na_value=np.nan)
            low, high = finite_range(numbers)
            ramp = colorRampPalette(["#EDF8FB", "#238B45"] if given is None else given)(100)
            codes = levels_between(numbers, np.linspace(low, high, 101))
            labels, inks = format_numbers([high, low], 3), colours(ramp, 100)
            legends.append((as_text(name), labels, inks[[-1, 0]]))
        else:
            factor = pd.Categorical(column).remove_unused_categories()
            codes, labels = factor.codes, [as_text(level) for level in factor.categories]
            inks = _level_colours(as_text(name), labels, given, len(legends))
            legends.append((as_text(name), labels, inks))
        codes = np.append(codes, -1)[found[order]]
        strips.append((as_text(name), np.vstack([inks, np.ones(4)])[codes]))
    return strips


def _level_colours(name: str, levels: list[str], given: Any, number: int) -> Floats:
    if given is None:
        hues = 15 + 47 * number + 360 * np.arange(len(levels)) / len(levels)
        return colours(hcl(hues, 100, 75), len(levels))
    by_level = {as_text(level): ink for level, ink in pd.Series(given).items()}
    if not by_level.keys() >= set(levels):
        raise ValueError(f"Factor levels on variable {name} do not match with annotation_colors")
    return colours([by_level[level] for level in levels], len(levels))


def _draw_key(page: Page, x: float, edges: Floats, palette: Data, size: float) -> None:
    height = min(150, page.box[3])
    ax = page.key_panel(x, page.box[1] + page.box[3] - height, 10, height)
    ax.pcolormesh([0, 1], edges, inks_of(np.arange(len(edges) - 1), palette, "white")[:, None])
    ax.yaxis.set_major_locator(few_ticks())
    ax.tick_params(length=0, labelleft=False, labelright=True, labelsize=size)


def _draw_legends(page: Page, x: float, legends: list[Legend], size: float) -> None:
    from matplotlib.patches import Patch

    y = page.box[1] + page.box[3]
    for title, labels, inks in legends:
        page.figure.legend(
            [Patch(facecolor=ink) for ink in inks],
            [plain(label) for label in labels],
            title=plain(title),
            loc="upper left",
            bbox_to_anchor=tuple(np.array([x, y]) / page.size),
            fontsize=size,
            title_fontproperties={"size": size, "weight": "bold"},
            alignment="left",
            frameon=False,
            handlelength=1,
            labelspacing=0.2,
            borderpad=0,
            borderaxespad=0,
        )
        y -= 1.35 * size * (len(labels) + 2)
