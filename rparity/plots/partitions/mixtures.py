"""``plot`` of Gaussian mixtures, as R's package mclust draws them."""

from __future__ import annotations

from collections.abc import Callable
from itertools import permutations
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Data, Floats
from rparity.partition.mixtures.bic import MclustBIC
from rparity.partition.mixtures.em import Mixture
from rparity.partition.mixtures.mclust import MclustFit
from rparity.partition.mixtures.models import MULTIVARIATE, read_parameters
from rparity.plots.graphics.canvas import Plots
from rparity.plots.graphics.generic import plot
from rparity.plots.graphics.legend import legend
from rparity.plots.graphics.matrices import matplot
from rparity.plots.graphics.overlays import lines, points
from rparity.plots.graphics.pairs import pairs
from rparity.plots.graphics.settings import scaled_by
from rparity.values.arguments import match_choice, r_function
from rparity.values.data_matrix import as_data_matrix
from rparity.values.labels import r_names

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MODEL_SYMBOLS = {"E": 17, "V": 2} | dict(
    zip(MULTIVARIATE, (17, 2, 16, 13, 10, 1, 15, 8, 5, 9, 12, 7, 14, 0), strict=True)
)
_MODEL_INKS = (
    *("gray", "black", "#218B21", "#508476", "#41884F", "#58819C", "#597DC3"),
    *("#5178EA", "#716EE7", "#9B60B8", "#B2508B", "#C03F60", "#C82A36", "#CC0000"),
)
_MODEL_COLOURS = {"E": "gray", "V": "black"} | dict(zip(MULTIVARIATE, _MODEL_INKS, strict=True))
_CLASS_SYMBOLS = (16, 0, 17, 3, 15, 4, 1, 8, 2, 7, 5, 9, 6, 10, 11, 18, 12, 13, 14)
_CLASS_COLOURS = (
    *("dodgerblue2", "red3", "green3", "slateblue", "darkorange", "skyblue1", "violetred4"),
    *("forestgreen", "steelblue4", "slategrey", "brown", "black", "darkseagreen"),
    *("darkgoldenrod3", "olivedrab", "royalblue", "tomato4", "cyan2", "springgreen2"),
)
_KINDS = ("BIC", "classification", "uncertainty", "density")


@plot.register(MclustBIC)
@r_function
def _plot_bic(
    x: MclustBIC,
    G: Data = None,
    modelNames: Data = None,
    *,
    xlab: str | None = None,
    ylab: str | None = "BIC",
    legendArgs: dict[str, Any] | None = None,
    **options: Any,
) -> Axes:
    """Draw a curve for each of the `modelNames`, over the numbers of components `G`."""
    table = x if modelNames is None else x[np.ravel(modelNames)]
    models, sizes = list(table.columns), np.array(table.index, np.int64)
    look = {
        "pch": [_MODEL_SYMBOLS[model] for model in models],
        "col": [_MODEL_COLOURS[model] for model in models],
    }
    titles = {"xlab": xlab or "Number of components", "ylab": ylab or "BIC"}
    is_shown = np.isin(sizes, sizes if G is None else G)
    scores = table.to_numpy()[is_shown]
    limits = {"xlim": sizes[is_shown][[0, -1]], "ylim": [np.nanmin(scores), np.nanmax(scores)]}
    ax = matplot(sizes, table.to_numpy(), "b", 1, **look | titles | limits | options)
    ax.set_xticks(sizes[is_shown])
    key = {"x": "bottomright", "ncol": 2, "inset": 0.01} | (legendArgs or {})
    legend(legend=models, ax=ax, **look | key)
    return ax


@plot.register(MclustFit)
@r_function
def _plot_mclust(
    x: MclustFit,
    what: Data = _KINDS,
    dimens: Data = None,
    xlab: str | None = None,
    ylab: str | None = None,
    addEllipses: bool = True,
    main: bool | str = False,
    **options: Any,
) -> Any:
    """Draw each plot in `what`, for the columns `dimens` (from 1), or else for all pairs."""
    kinds = [match_choice(name, _KINDS, "what") for name in np.ravel(what).tolist()]
    dimens = None if kinds == ["BIC"] else dimens
    chosen = np.arange(x.d) if dimens is None else np.ravel(dimens).astype(np.int64) - 1
    if not (len(chosen) and np.isin(chosen, np.arange(x.d)).all()):
        raise ValueError(f"'dimens' must be column numbers from 1 to {x.d} (got {dimens})")
    data, drawn = as_data_matrix(x.data), []
    names = r_names(data.columns) or [""] * x.d
    for kind in kinds:
        look = dict(options)
        if main:
            look["main"] = kind.title() if main is True else main
        if kind == "BIC":
            drawn.append(_plot_bic(x.BIC, xlab=xlab, ylab=ylab, **look))
        elif len(chosen) == 1:
            look["xlab"] = xlab or names[chosen[0]]
            drawn.append(_draw_line(x, kind, chosen[0], {"ylab": ylab or kind.title()} | look))
        elif len(chosen) == 2:
            titles = {"xlab": xlab or names[chosen[0]], "ylab": ylab or names[chosen[1]]}
            ax = plot(*data.values[:, chosen].T, type="n", **titles | look)
            _painter(x, kind, addEllipses)(list(chosen), ax)
            drawn.append(ax)
        else:
            frame = pd.DataFrame(data.values, columns=data.columns).iloc[:, chosen]
            panels = pairs(frame, panel=lambda x, y: None, gap=0.2, main=look.get("main"))
            paint = _painter(x, kind, addEllipses)
            with scaled_by(0.66):
                for i, j in permutations(range(len(chosen)), 2):
                    paint([chosen[j], chosen[i]], panels[i, j])
            drawn.append(panels)
    return drawn[0] if len(drawn) == 1 else Plots(drawn)


def _class_look(fit: MclustFit) -> dict[str, Any]:
    codes = np.asarray(fit.classification, np.int64) - 1
    return {
        "col": np.take(_CLASS_COLOURS, codes, mode="wrap").tolist(),
        "pch": np.take(_CLASS_SYMBOLS, codes, mode="wrap"),
    }


def _covariances(mixture: Mixture, columns: list[int]) -> Floats:
    roots = mixture.roots[:, :, columns]
    return roots.transpose(0, 2, 1) @ roots


def _density(mixture: Mixture, columns: list[int], places: Floats) -> Floats:
    """Return the mixture's marginal density in some `columns`."""
    gaps = places[:, None] - mixture.means[:, columns]
    covariances = _covariances(mixture, columns)
    squares = np.einsum("nki,kij,nkj->nk", gaps, np.linalg.inv(covariances), gaps)
    return np.exp(-squares / 2) @ (mixture.shares / np.sqrt(np.linalg.det(2 * np.pi * covariances)))


def _draw_line(fit: MclustFit, kind: str, column: int, options: dict[str, Any]) -> Axes:
    values, look = np.asarray(fit.data)[:, column], _class_look(fit)
    if kind == "density":
        margin = np.ptp(values) / 10
        places = np.linspace(values.min() - margin, values.max() + margin, 1000)
        heights = _density(read_parameters(fit.parameters), [column], places[:, None])
        return plot(places, heights, type="l", **options)
    if kind == "uncertainty":
        return plot(values, np.asarray(fit.uncertainty), type="h", col=look["col"], **options)
    classes = np.asarray(fit.classification)
    ax = plot(values, classes, pch="|", col=look["col"], **{"ylim": (0, fit.G)} | options)
    ax.set_yticks(np.arange(fit.G) + 1)
    return points(values, 0 * values, pch="|", ax=ax)


def _painter(fit: MclustFit, kind: str, ellipses: bool) -> Callable[[list[int], Axes], None]:
    """Return a function that draws two of the columns on axes whose limits are set."""
    mixture, values, look = read_parameters(fit.parameters), np.asarray(fit.data), _class_look(fit)
    if kind == "uncertainty":
        doubt = np.asarray(fit.uncertainty)
        doubt = (doubt - doubt.min()) / (np.ptp(doubt) + 1e-8)
        look |= {"pch": 19, "cex": np.sqrt(0.3**2 + doubt * (2**2 - 0.3**2))}

    def paint(columns: list[int], ax: Axes) -> None:
        if kind == "density":
            across, up = np.meshgrid(
                *(np.linspace(*ends) for ends in (ax.get_xlim(), ax.get_ylim()))
            )
            heights = _density(mixture, columns, np.column_stack([across.ravel(), up.ravel()]))
            ax.contour(across, up, heights.reshape(up.shape), 10, colors="0.3", linewidths=0.7)
            return
        points(*values[:, columns].T, ax=ax, **look)
        if ellipses:
            _draw_ellipses(mixture.means[:, columns], _covariances(mixture, columns), ax)

    return paint


def _draw_ellipses(centres: Floats, covariances: Floats, ax: Axes) -> None:
    """Draw the ellipses at one standard deviation, with their axes and their centres."""
    variances, directions = np.linalg.eigh(covariances)
    radii = directions.transpose(0, 2, 1) * np.sqrt(variances)[:, :, None]
    angles = np.append(np.linspace(0, 2 * np.pi, 61), np.nan)  # NaN lifts the pen
    rings = centres[:, None] + np.column_stack([np.cos(angles), np.sin(angles)]) @ radii
    spokes = centres[:, None, None] + radii[:, :, None] * [[-1], [1], [np.nan]]
    lines(*rings.reshape(-1, 2).T, col="grey30", ax=ax)
    lines(*spokes.reshape(-1, 2).T, col="grey30", lty=2, ax=ax)
    points(*centres.T, pch=8, col="grey30", ax=ax)
