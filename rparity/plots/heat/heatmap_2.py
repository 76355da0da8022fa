"""gplots' ``heatmap.2``: a heat map with a colour key and traces."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.base.density import density
from rparity.hierarchy.branches import rev_dendrogram
from rparity.hierarchy.dendrogram import Dendrogram, as_dendrogram
from rparity.hierarchy.hclust import Hclust, hclust
from rparity.numerics.types import Data, Floats, Ints
from rparity.plots.graphics import palettes
from rparity.plots.graphics.canvas import set_titles
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.settings import font_size, line_height
from rparity.plots.graphics.style import colour
from rparity.plots.heat import schemes
from rparity.plots.heat.arranging import (
    Function,
    finite_range,
    is_off,
    labels_in_order,
    levels_between,
    read_matrix,
    row_means,
    side_colours,
    standardised_rows,
    transposed,
    tree_of_rows,
)
from rparity.plots.heat.heatmap import label_size
from rparity.plots.heat.page import Page, Side, few_ticks, inks_of
from rparity.plots.trees.dendrograms import draw_lines
from rparity.proximity.dist import dist
from rparity.values.arguments import as_count, as_flag, match_choice, r_function, refuse_argument
from rparity.values.conditions import warn
from rparity.values.labels import as_r_shows, is_automatic, r_matrix
from rparity.values.numbers import as_text
from rparity.values.result import Result, component

_SCHEMES: dict[str, Function] = {
    "heat.colors": palettes.heat_colors,
    "topo.colors": palettes.topo_colors,
    "terrain.colors": palettes.terrain_colors,
    "cm.colors": palettes.cm_colors,
    "rainbow": palettes.rainbow,
    "bluered": schemes.bluered,
    "redgreen": schemes.redgreen,
    "greenred": schemes.greenred,
}
_KEY_LABELS = {"none": "Value", "row": "Row Z-Score", "column": "Column Z-Score"}


class Heatmap2(Result):
    """The list that gplots' ``heatmap.2`` returns."""

    rowInd: Ints  # the rows from the bottom up, numbered from 1
    colInd: Ints
    call: str = ""
    rowMeans: pd.Series | None = component(optional=True, default=None)
    rowSDs: pd.Series | None = component(optional=True, default=None)
    colMeans: pd.Series | None = component(optional=True, default=None)
    colSDs: pd.Series | None = component(optional=True, default=None)
    carpet: pd.DataFrame  # the values that are drawn, with a row for each column
    rowDendrogram: Dendrogram
    colDendrogram: Dendrogram
    breaks: Floats
    col: Any
    vline: float | None = component(optional=True, default=None)
    hline: float | None = component(optional=True, default=None)
    colorTable: pd.DataFrame
    layout: dict[str, Any]


@r_function
def heatmap_2(
    x: Data,
    Rowv: Any = True,
    Colv: Any = True,
    distfun: Function = dist,
    hclustfun: Function = hclust,
    dendrogram: str = "both",
    reorderfun: Function | None = None,
    symm: bool = False,
    scale: str = "none",
    na_rm: bool = True,
    revC: bool = False,
    *,
    breaks: Data = None,
    symbreaks: bool | None = None,
    col: Any = "heat.colors",
    cellnote: Data = None,
    notecex: float = 1,
    notecol: Data = "cyan",
    na_color: Any = "transparent",
    trace: str = "column",
    tracecol: Any = "cyan",
    margins: Data = (5, 5),
    ColSideColors: Data = None,
    RowSideColors: Data = None,
    cexRow: float | None = None,
    cexCol: float | None = None,
    labRow: Data = None,
    labCol: Data = None,
    srtCol: float | None = 90,
    key: bool = True,
    keysize: float = 1.5,
    density_info: str = "histogram",
    symkey: bool | None = None,
    key_title: str | None = None,
    key_xlab: str | None = None,
    main: str | None = None,
    xlab: str | None = None,
    ylab: str | None = None,
) -> Heatmap2:
    """Draw a clustered heat map with a colour key, as R's ``gplots::heatmap.2`` does.

    For its history, see Wilkinson and Friendly (2009), *The American Statistician* 63, 179-184.

    Parameters
    ----------
    x : DataFrame or matrix
        The values to draw.
    Rowv, Colv : bool, Dendrogram or vector
        True clusters the rows or columns and orders each fork by the means. Give weights in
        their place, a dendrogram to use, or False for no tree. ``Colv="Rowv"`` takes the rows'.
    distfun, hclustfun, reorderfun : functions
        They give the distances of rows, their tree, and the tree ordered by weights.
    dendrogram : {"both", "row", "column", "none"}
        Which trees to draw.
    symm, na_rm : bool
        As in `heatmap`.
    revC : bool
        Turn the map upside down.
    scale : {"none", "row", "column"}
        What to standardise for the colours. The trees use `x` as it is.
    breaks : int or vector, optional
        The edges of the colours, or how many. Values beyond them get the first or last colour.
    symbreaks, symkey : bool, optional
        Centre the breaks, and the key, on 0. By default they are if a value is negative.
    col : vector, function or the name of one
        The colours, as names, codes or numbers of the palette.
    cellnote, notecex, notecol : optional
        A matrix of texts for the cells, and their size and colour.
    na_color : colour
        The colour of a missing value.
    trace : {"column", "row", "both", "none"}
        Draw the values as a line along each column or row.
    tracecol : colour
        The colour of the trace lines.
    margins, ColSideColors, RowSideColors, cexRow, cexCol, labRow, labCol : optional
        As in `heatmap`.
    srtCol : float
        The angle of the columns' labels.
    key, keysize, key_title, key_xlab : optional
        Whether to draw the colour key, its size beside the map's 4, and its texts.
    density_info : {"histogram", "density", "none"}
        How the key shows the distribution of the values.
    main, xlab, ylab : str, optional
        The title, and the titles of the axes.

    Returns
    -------
    Heatmap2
        With ``rowInd`` and ``colInd``, from 1, the drawn values ``carpet``, ``rowDendrogram``,
        ``colDendrogram``, ``breaks``, ``col`` and ``colorTable``.

    Examples
    --------
    >>> from rparity import data
    >>> heatmap_2(data("USArrests"), scale="column", trace="none").colInd.tolist()
    [1, 4, 3, 2]
    """
    data, symm = read_matrix(x), as_flag(symm, "symm")
    if not as_flag(na_rm, "na_rm"):
        refuse_argument("heatmap_2", "na_rm=False", "drop the rows with missing values first")
    scale = match_choice(scale, list(_KEY_LABELS), "scale")
    trace = match_choice(trace, ("column", "row", "both", "none"), "trace")
    density_info = match_choice(density_info, ("histogram", "density", "none"), "density_info")
    if isinstance(Colv, str) and Colv != "Rowv":  # R takes any other text, such as "NA", for no
        Colv = False
    Rowv = False if isinstance(Rowv, str) else Rowv
    is_shared = isinstance(Colv, str) or (symm and Colv is True)
    if is_shared and data.shape[0] != data.shape[1]:
        raise ValueError(f'Colv = "Rowv" but nrow(x) != ncol(x) (got {data.shape})')
    Colv = Rowv if is_shared else Colv
    drawn = _trees_to_draw(dendrogram, is_off(Rowv), is_off(Colv))
    trees: list[Dendrogram] = []
    for side, given in ((data, Rowv), (data if symm else transposed(data), Colv)):
        if is_off(given):
            trees.append(_ladder(side.shape[0]))
        elif is_shared and trees:
            trees.append(trees[0])
        else:
            weights = row_means(side.values) if given is True else given
            trees.append(tree_of_rows(side, given, weights, (distfun, hclustfun, reorderfun)))
    rows = np.arange(data.shape[0])[::-1] if is_off(Rowv) else trees[0].leaves - 1
    columns = np.arange(data.shape[1]) if is_off(Colv) else trees[1].leaves - 1
    names = _picked(data.index, rows), _picked(data.columns, columns)
    values, moments = data.values[np.ix_(rows, columns)], {}
    if scale == "row":
        values, means, spreads = standardised_rows(values)
        moments = {"rowMeans": pd.Series(means, names[0]), "rowSDs": pd.Series(spreads, names[0])}
    elif scale == "column":
        turned, means, spreads = standardised_rows(values.T)
        values = turned.T
        moments = {"colMeans": pd.Series(means, names[1]), "colSDs": pd.Series(spreads, names[1])}
    is_signed = scale != "none" or bool((values < 0).any())
    edges, palette = _colours(values, breaks, col, is_signed if symbreaks is None else symbreaks)
    values = np.clip(values, edges[0], edges[-1])

    down = Side(labels_in_order(labRow, data.index, rows), label_size(cexRow, len(rows)))
    across = Side(labels_in_order(labCol, data.columns, columns), label_size(cexCol, len(columns)))
    down.tree, across.tree = (tree if on else None for tree, on in zip(trees, drawn, strict=True))
    down.strips = side_colours(RowSideColors, rows, "RowSideColors", "nrow")
    across.strips = side_colours(ColSideColors, columns, "ColSideColors", "ncol")
    across.label_room, down.label_room = np.ravel(margins) * line_height()
    across.angle = 90 if srtCol is None else srtCol
    across.tree_room = down.tree_room = 500 * keysize / (keysize + 4)
    downwards = as_flag(revC, "revC")
    inks = inks_of(levels_between(values, edges), palette, na_color)
    page = Page(inks, down, across, downwards=downwards, main=main)
    set_titles(page.cells, xlab=xlab, ylab=ylab)
    middle = float(np.median(edges))
    if trace != "none":
        _draw_traces(page, values, edges, trace, tracecol)
    if cellnote is not None:
        notes = np.vectorize(as_text, otypes="O")(np.asarray(cellnote)[np.ix_(rows, columns)])
        page.write_in_cells(notes, notecol, font_size(0.83 * notecex))
    if as_flag(key, "key"):
        titles = key_title, _KEY_LABELS[scale] if key_xlab is None else key_xlab
        ax = _draw_key(page, down.tree_room, values, edges, palette, density_info, tracecol, titles)
        if is_signed if symkey is None else symkey:
            ax.set_xlim(-np.abs(edges).max(), np.abs(edges).max())
    upwards = slice(None, None, -1 if downwards else 1)
    carpet = r_matrix(values[upwards].T.copy(), names[1], _picked(data.index, rows[upwards]))
    return Heatmap2(
        rowInd=rows + 1,
        colInd=columns + 1,
        **moments,
        carpet=carpet,
        rowDendrogram=rev_dendrogram(trees[0]) if downwards else trees[0],
        colDendrogram=trees[1],
        breaks=edges,
        col=palette,
        vline=middle if trace in ("column", "both") else None,
        hline=middle if trace in ("row", "both") else None,
        colorTable=pd.DataFrame({"low": edges[:-1], "high": edges[1:], "color": palette}),
        layout=_layout(keysize, bool(down.strips), bool(across.strips)),
    )


def _trees_to_draw(dendrogram: str, no_rows: bool, no_columns: bool) -> tuple[bool, bool]:
    shown = match_choice(dendrogram, ("both", "row", "column", "none"), "dendrogram")
    for name, side, other, lacking in (
        ("Rowv", "row", "column", no_rows),
        ("Colv", "column", "row", no_columns),
    ):
        if lacking and shown in ("both", side):
            warn(
                f"Discrepancy: {name} is FALSE, while dendrogram is `{shown}'. "
                f"Omitting {side} dendogram."
            )
            shown = other if shown == "both" else "none"
    return shown in ("both", "row"), shown in ("both", "column")


def _ladder(n: int) -> Dendrogram:
    """Return the tree of equally distant objects, which R gives for a side without a tree."""
    merge = np.column_stack([-np.arange(2, n + 1), np.arange(n - 1)])
    merge[0] = -1, -2
    order, height = np.r_[n:2:-1, 1, 2], np.full(n - 1, np.sqrt(2))
    return as_dendrogram(Hclust(merge=merge, height=height, order=order, labels=None, method=None))


def _picked(index: pd.Index | None, order: Ints) -> pd.Index | None:
    return None if index is None or is_automatic(index) else as_r_shows(index[order])


def _colours(values: Floats, breaks: Data, col: Any, symmetric: bool) -> tuple[Floats, Any]:
    """Return the edges of the colours, and the colours."""
    if isinstance(col, str):
        col = _SCHEMES[match_choice(col.replace("_", "."), list(_SCHEMES), "col")]
    if breaks is None:
        breaks = 16 if callable(col) else np.size(col) + 1
    if np.size(breaks) == 1:
        low, high = finite_range(values)
        reach = max(-low, high)
        ends = (-reach, reach) if symmetric else (low, high)
        breaks = np.linspace(*ends, as_count(breaks, "breaks", least=2))
    edges = np.sort(np.ravel(breaks)).astype(np.float64)
    palette = np.array(col(len(edges) - 1) if callable(col) else col)
    if len(palette) != len(edges) - 1:
        raise ValueError("must have one more break than colour")
    return edges, palette


def _layout(keysize: float, row_strip: bool, column_strip: bool) -> dict[str, Any]:
    """Return the arguments of R's ``layout``: key and trees, any strips, and the map."""
    panels, heights, widths = np.array([[4, 3], [2, 1]]), [keysize, 4], [keysize, 4]
    if column_strip:
        panels, heights = np.insert(panels + 1, 1, [0, 1], axis=0), [keysize, 0.2, 4]
    if row_strip:
        strip = np.append(np.zeros(len(panels) - 1), 1)
        panels, widths = np.insert(panels + (panels > 0), 1, strip, axis=1), [keysize, 0.2, 4]
    return {"lmat": panels, "lhei": np.array(heights), "lwid": np.array(widths)}


def _draw_traces(page: Page, values: Floats, edges: Floats, trace: str, col: Any) -> None:
    def offset(value: Any) -> Any:
        return (value - edges[0]) / (np.ptp(edges) or 1) - 0.5

    for kind, series, turn in (("column", values.T, 1), ("row", values, -1)):
        if trace in (kind, "both"):
            places = np.arange(1, len(series) + 1)[:, None]
            along = (np.arange(series.shape[1] + 1) + 0.5).repeat(2)[1:-1]
            steps = np.broadcast_arrays(places + offset(series).repeat(2, axis=1), along)
            middles = np.broadcast_arrays(places + offset(np.median(edges)), along[[0, -1]])
            draw_lines(page.cells, np.dstack(steps[::turn]), col)
            draw_lines(page.cells, np.dstack(middles[::turn]), col, lty=2)


def _draw_key(
    page: Page,
    room: float,
    values: Floats,
    edges: Floats,
    palette: Any,
    shown: str,
    col: Any,
    titles: tuple[Any, Any],
) -> Any:
    ax = page.key_panel(0.3 * room, page.size[1] - 0.68 * room, 0.62 * room, 0.42 * room)
    known = values[~np.isnan(values)]
    x, y = edges[:0], edges[:0]
    if shown == "histogram":
        counts = np.bincount(levels_between(known, edges), minlength=len(palette))
        x, y = edges.repeat(2)[1:-1], counts.repeat(2).astype(np.float64)
    elif shown == "density":
        estimate = density(known, adjust=0.25)
        x, y = estimate.x, estimate.y
    top = np.max(y, initial=0) / 0.95 or 1
    ax.pcolormesh(edges, [0, top], inks_of(np.arange(len(palette)), palette, "white")[None])
    ax.plot(x, y, color=colour(col), linewidth=0.75)
    ax.set(frame_on=True, xlim=edges[[0, -1]], ylim=(0, top))
    ax.xaxis.set_major_locator(few_ticks())
    ax.tick_params(labelsize=7, length=2)
    words = {
        "histogram": ("\nand Histogram", "Count"),
        "density": ("\nand Density Plot", "Density"),
    }
    more, measure = words.get(shown, ("", ""))
    if measure:
        ax.yaxis.set_major_locator(few_ticks())
    title, xlab = (f"Color Key{more}" if titles[0] is None else titles[0]), titles[1]
    ax.set_title("" if pd.isna(title) else plain(title), size=8, weight="bold")
    ax.set_xlabel("" if pd.isna(xlab) else plain(xlab), size=8)
    ax.set_ylabel(measure, size=8)
    return ax
