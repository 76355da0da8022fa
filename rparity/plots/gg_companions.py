"""Whole ggplots of other packages: ``ggcorrplot``, ``ggpairs``, and ggpubr's ``ggpar``."""

import itertools
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.binding import as_data_frame
from rparity.base.covariance import cor
from rparity.base.density import density
from rparity.base.description import corr_test
from rparity.base.indexing import ALL, at
from rparity.base.stacking import melted
from rparity.hierarchy.hclust import hclust
from rparity.numerics.types import Data
from rparity.plots.ggplots import finish, group_colours
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.style import colour
from rparity.proximity.triangle import as_dist
from rparity.values.arguments import match_choice, r_function
from rparity.values.columns import as_factor, column_numbers
from rparity.values.numbers import as_text, round_r
from rparity.values.vectors import RArray, read

_POINTS_PER_MM = 72.27 / 25.4
_MOST_PAIRS = 15


def cor_pmat(x: Data) -> pd.DataFrame:
    """Return ggcorrplot's ``cor_pmat``: the p-value of each correlation."""
    return corr_test(x, adjust="none").p


@r_function
def cor_mtest(mat: Data, *, conf_level: float = 0.95) -> dict[str, pd.DataFrame]:
    """Return corrplot's ``cor.mtest``: each correlation's p-value and confidence limits."""
    from scipy.special import ndtri

    p_values, found = cor_pmat(mat), cor(mat, use="pairwise")
    is_known = ~np.isnan(read(mat).numbers())
    margin = ndtri((1 + conf_level) / 2) / np.sqrt(is_known.T.astype(np.float64) @ is_known - 3)
    with np.errstate(divide="ignore"):
        middle = np.arctanh(found)  # Fisher's z
    return {"p": p_values, "lowCI": np.tanh(middle - margin), "uppCI": np.tanh(middle + margin)}


@r_function
def ggcorrplot(
    corr: Data,
    method: str = "square",
    type: str = "full",
    ggtheme: Any = "minimal",
    title: str = "",
    *,
    show_diag: bool | None = None,
    colors: Data = ("blue", "white", "red"),
    outline_color: Any = "gray",
    hc_order: bool = False,
    lab: bool = False,
    lab_size: float = 4,
    p_mat: Data = None,
    insig: str = "pch",
    tl_cex: float = 12,
) -> Any:
    """Return ggcorrplot's ``ggcorrplot``: a matrix of correlations as tiles or circles."""
    import plotnine as p9

    matrix, type = read(corr), match_choice(type, ("full", "lower", "upper"), "type")
    values, order = round_r(matrix.numbers(), 2), np.arange(len(matrix.data))
    if hc_order:
        order = hclust(as_dist((1 - values) / 2)).order - 1
    i, j = np.indices(values.shape)
    shown = {"full": i >= 0, "lower": i >= j, "upper": i <= j}[type]
    shown &= (i != j) | (type == "full" if show_diag is None else show_diag)

    def cells(square: Any) -> pd.DataFrame:
        whole = RArray("double", square, matrix.names).write()
        ordered = read(at(whole, order + 1, order + 1) if hc_order else whole)
        kept = RArray("double", np.where(shown, ordered.data, np.nan), ordered.names)
        return melted(kept.write(), na_rm=True)

    table = cells(values).assign(pvalue=np.nan, signif=np.nan)
    if p_mat is not None:
        p = cells(read(p_mat).numbers())["value"]
        table = table.assign(pvalue=p, signif=(p <= 0.05) * 1.0, coef=table["value"])
        if match_choice(insig, ("pch", "blank"), "insig") == "blank":
            table["value"] *= table["signif"]
    table["abs_corr"] = table["value"].abs() * 10
    plot = p9.ggplot(table, p9.aes("Var1", "Var2", fill="value")) + p9.coord_fixed()
    if match_choice(method, ("square", "circle"), "method") == "square":
        plot += p9.geom_tile(color=colour(outline_color))
    else:
        plot += p9.geom_point(p9.aes(size="abs_corr"), color=colour(outline_color))
        plot += p9.scale_size(range=(4, 10), guide=None)
    low, mid, high = map(colour, colors)
    plot += p9.scale_fill_gradient2(low=low, mid=mid, high=high, limits=(-1, 1), name="Corr")
    if lab:
        is_blank = (table["signif"] == 0) & (insig == "blank")
        texts = table.assign(text=table["value"].map(as_text))[~is_blank]
        plot += p9.geom_text(p9.aes(label="text"), texts, size=lab_size * _POINTS_PER_MM)
    if p_mat is not None and insig != "blank":
        plot += p9.geom_point(data=table[table["signif"] == 0], shape="x", size=5, fill="black")
    plot = finish(plot, "ggcorrplot", title=title, xlab="", ylab="", ggtheme=ggtheme)
    slanted = p9.element_text(size=tl_cex, rotation=45, ha="right")
    return plot + p9.theme(axis_text_x=slanted, axis_text_y=p9.element_text(size=tl_cex))


def ggpairs(data: Data, columns: Data = None, *, color: Data = None, title: str = "") -> Any:
    """Return GGally's ``ggpairs``: points below, densities on the diagonal, correlations above.

    `color` is a vector of groups. A factor among the `columns` is drawn by its codes.
    """
    import plotnine as p9

    frame = at(as_data_frame(data), ALL if columns is None else columns)
    if frame.shape[1] > _MOST_PAIRS:
        raise ValueError(f"ggpairs takes {_MOST_PAIRS} columns at most, not {frame.shape[1]}")
    values = {plain(name): column_numbers(column) for name, column in frame.items()}
    groups = as_factor(np.zeros(len(frame)) if color is None else color)
    parts: dict[str, list[pd.DataFrame]] = {"points": [], "curves": [], "texts": []}
    for (i, row), (j, column) in itertools.product(enumerate(values), repeat=2):
        x, y = values[column], values[row]
        if i > j:
            kind, part = "points", pd.DataFrame({"x": x, "y": y, "group": groups}).dropna()
        elif i == j:
            kind, part = "curves", _densities(x, groups)
        else:
            middle = {side: [(np.nanmin(v) + np.nanmax(v)) / 2] for side, v in (("x", x), ("y", y))}
            text = f"Corr:\n{cor(x, y, use='pairwise'):.3f}"
            kind, part = "texts", pd.DataFrame(middle).assign(text=text)
        parts[kind].append(part.assign(row=row, column=column))
    sides = dict.fromkeys(("row", "column"), pd.CategoricalDtype(list(values)))
    layers = {kind: pd.concat(its).astype(sides) for kind, its in parts.items()}
    ink = p9.aes() if color is None else p9.aes(color="group")
    plot = (
        p9.ggplot(mapping=p9.aes("x", "y"))
        + p9.geom_point(ink, layers["points"], size=0.7)
        + p9.geom_line(ink, layers["curves"])
        + p9.geom_text(p9.aes(label="text"), layers["texts"], size=9)
        + p9.facet_grid("row", "column", scales="free")
    )
    return finish(plot, "ggpairs", title=title, xlab="", ylab="", ggtheme="gray")


def _densities(values: Any, groups: Any) -> pd.DataFrame:
    """Return each group's density, stretched over the range of the values."""
    low, high = np.nanmin(values), np.nanmax(values)
    curves = [
        pd.DataFrame({"x": curve.x, "y": curve.y, "group": level})
        for level, part in pd.Series(values).groupby(groups, observed=True)
        if part.count() > 1
        for curve in [density(part.dropna(), n=64, from_=low, to=high)]
    ]
    joined = pd.concat(curves).astype({"group": groups.dtype})
    return joined.assign(y=low + (high - low) * joined["y"] / joined["y"].max())


def ggpar(p: Any, palette: Data = None, **options: Any) -> Any:
    """Return ggpubr's ``ggpar``: a ggplot with other colours, titles, fonts, limits or legend."""
    import plotnine as p9

    for aesthetic in ("color", "fill") if palette is not None else ():
        mapped = [
            (layer.geom.data if isinstance(layer.geom.data, pd.DataFrame) else p.data, name)
            for layer in p.layers
            if (name := layer.mapping.get(aesthetic, p.mapping.get(aesthetic)))
        ]
        counts = [d[name].nunique() if d is not None and name in d else 10 for d, name in mapped]
        if counts:
            p = p + getattr(p9, f"scale_{aesthetic}_manual")(group_colours(palette, max(counts)))
    return finish(p + p9.labs(), "ggpar", ggtheme=p.theme, options=options)
