"""``heatmap``: a matrix in colours, with its rows and columns in the order of their trees."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.hierarchy.branches import rev_dendrogram
from rparity.hierarchy.dendrogram import Dendrogram
from rparity.hierarchy.hclust import hclust
from rparity.numerics.types import Data, Ints
from rparity.plots.graphics.canvas import set_titles
from rparity.plots.graphics.matrices import YELLOW_TO_RED, colour_levels
from rparity.plots.graphics.settings import font_size, line_height
from rparity.plots.heat.arranging import (
    Function,
    finite_range,
    is_off,
    labels_in_order,
    read_matrix,
    row_means,
    scaled,
    side_colours,
    transposed,
    tree_of_rows,
)
from rparity.plots.heat.page import Page, Side, inks_of
from rparity.proximity.dist import dist
from rparity.values.arguments import as_flag, match_choice, r_function, refuse_argument
from rparity.values.data_matrix import DataMatrix
from rparity.values.result import Result

_TREE_ROOM = 90.0


class Heatmap(Result):
    """The list that R's ``heatmap`` returns."""

    rowInd: Ints  # the rows from the bottom up, numbered from 1
    colInd: Ints
    Rowv: Dendrogram | None
    Colv: Dendrogram | None


@r_function
def heatmap(
    x: Data,
    Rowv: Any = None,
    Colv: Any = None,
    distfun: Function = dist,
    hclustfun: Function = hclust,
    reorderfun: Function | None = None,
    *,
    symm: bool = False,
    revC: bool | None = None,
    scale: str | None = None,
    na_rm: bool = True,
    margins: Data = (5, 5),
    ColSideColors: Data = None,
    RowSideColors: Data = None,
    cexRow: float | None = None,
    cexCol: float | None = None,
    labRow: Data = None,
    labCol: Data = None,
    main: str | None = None,
    xlab: str | None = None,
    ylab: str | None = None,
    keep_dendro: bool = False,
    col: Data = None,
    breaks: Data = None,
    zlim: Data = None,
) -> Heatmap:
    """Draw a clustered heat map on a new page, as R's ``stats::heatmap`` does.

    For its history, see Wilkinson and Friendly (2009), *The American Statistician* 63, 179-184.

    Parameters
    ----------
    x : DataFrame or matrix
        The values to draw.
    Rowv, Colv : Dendrogram, vector, False or NA, optional
        By default the rows and the columns are clustered, and each fork is turned so that the
        lower means come first. Give a dendrogram to use, weights in place of the means, False
        not to turn forks, or ``np.nan`` for no tree. ``Colv="Rowv"`` takes the rows' tree.
    distfun, hclustfun, reorderfun : functions
        They give the distances of rows, their tree, and the tree ordered by weights.
    symm : bool
        Treat a square matrix as symmetric, with one tree for both sides.
    revC : bool, optional
        Put the first row on top. That is the default if both sides have one tree.
    scale : {"row", "column", "none"}, optional
        What to standardise for the colours; the trees use `x` as it is. By default the rows,
        unless `symm`.
    na_rm : bool
        Only True: means and deviations leave out missing values.
    margins : pair
        The least room for the labels of columns and of rows, in lines of text.
    ColSideColors, RowSideColors : vectors, optional
        A colour for each column or row, drawn as a strip.
    cexRow, cexCol, labRow, labCol : optional
        The labels' sizes and texts. Labels shrink to fit, and are then thinned out.
    main, xlab, ylab : str, optional
        The title, and the titles of the axes.
    keep_dendro : bool
        Return the trees too.
    col, breaks, zlim : optional
        The colours and what they stand for, as in `image`.

    Returns
    -------
    Heatmap
        With the orders ``rowInd`` and ``colInd``, from 1, and the trees ``Rowv`` and ``Colv``.

    Examples
    --------
    >>> from rparity import data
    >>> heatmap(data("USArrests"), scale="column").colInd.tolist()
    [1, 4, 3, 2]
    """
    data, symm = read_matrix(x), as_flag(symm, "symm")
    if not as_flag(na_rm, "na_rm"):
        refuse_argument("heatmap", "na_rm=False", "drop the rows with missing values first")
    if np.size(margins) != 2:
        raise ValueError("'margins' must be a numeric vector of length 2")
    scale = match_choice(scale or ("none" if symm else "row"), ("row", "column", "none"), "scale")
    is_shared = isinstance(Colv, str) or (symm and Colv is None)
    if is_shared and data.shape[0] != data.shape[1]:
        raise ValueError(f'Colv = "Rowv" but nrow(x) != ncol(x) (got {data.shape})')
    functions = distfun, hclustfun, reorderfun
    row_tree = _tree(data, Rowv, functions)
    column_tree = (
        row_tree if is_shared else _tree(data if symm else transposed(data), Colv, functions)
    )
    rows, columns = (
        np.arange(count) if tree is None else tree.leaves - 1
        for tree, count in zip((row_tree, column_tree), data.shape, strict=True)
    )
    values = scaled(data.values, scale)[np.ix_(rows, columns)]
    palette = list(YELLOW_TO_RED) if col is None else col
    levels = colour_levels(
        values, np.size(palette), finite_range(values) if zlim is None else zlim, breaks
    )
    down = Side(labels_in_order(labRow, data.index, rows), label_size(cexRow, len(rows)), row_tree)
    across = Side(
        labels_in_order(labCol, data.columns, columns),
        label_size(cexCol, len(columns)),
        column_tree,
        angle=90,
    )
    down.strips = side_colours(RowSideColors, rows, "RowSideColors", "nrow")
    across.strips = side_colours(ColSideColors, columns, "ColSideColors", "ncol")
    for side, lines in zip((across, down), np.ravel(margins), strict=True):
        side.label_room = lines * line_height()
        side.tree_room = 0 if side.tree is None else _TREE_ROOM
    downwards = is_shared if revC is None else as_flag(revC, "revC")
    page = Page(
        inks_of(levels, palette, "transparent"), down, across, downwards=downwards, main=main
    )
    set_titles(page.cells, xlab=xlab, ylab=ylab)
    if downwards and row_tree is not None:
        row_tree = rev_dendrogram(row_tree)
    kept = (row_tree, column_tree) if as_flag(keep_dendro, "keep_dendro") else (None, None)
    return Heatmap(rowInd=rows + 1, colInd=columns + 1, Rowv=kept[0], Colv=kept[1])


def label_size(cex: float | None, count: int) -> float:
    return font_size(0.83 * (0.2 + 1 / np.log10(count) if cex is None else cex))


def _tree(data: DataMatrix, given: Any, functions: Any) -> Dendrogram | None:
    if given is None:
        weights: Data = row_means(data.values)
    elif given is True:  # R takes it for the weight of the first row, and so moves only that one
        weights = pd.Series([True]).reindex(range(data.shape[0]))
    elif given is False:
        weights = None
    elif is_off(given):
        return None
    else:
        weights = given
    return tree_of_rows(data, given, weights, functions)
