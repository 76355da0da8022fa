"""``plot`` of psych's `principal` and `fa`: the variables by their loadings."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from rparity.numerics.types import Data
from rparity.plots.graphics.generic import plot
from rparity.plots.graphics.overlays import abline, text
from rparity.plots.graphics.pairs import pairs
from rparity.plots.graphics.parameters import graphical
from rparity.reduction.psych.fa import Fa
from rparity.reduction.psych.principal import Principal, Solution
from rparity.values.labels import r_matrix

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_INKS = np.array(["black", "blue", "red", "gray"])


@plot.register(Fa)
@plot.register(Principal)
@graphical
def plot_loadings(
    x: Solution,
    *,
    labels: Data = None,
    title: str | None = None,
    ax: Axes | None = None,
    **options: Any,
) -> Any:
    """Draw each variable by its loadings, marked by the factor on which it loads most.

    Three or more factors give a page of `pairs`, without labels.
    """
    values = np.asarray(x.loadings)
    (p, k), homes = values.shape, np.abs(values).argmax(axis=1)
    usual = "Factor Analysis" if isinstance(x, Fa) else "Principal Component Analysis"
    inks = _INKS[homes % len(_INKS)]
    look = {"pch": 20 + homes % 6, "col": inks, "bg": inks, "main": title or usual} | options
    names = x.loadings.columns
    if k > 2:
        return pairs(r_matrix(values, None, names), **look)
    across, up = values.T if k == 2 else (np.arange(1, p + 1), values[:, 0])
    titles = {"xlab": names[0], "ylab": names[1]} if k == 2 else {"xlab": "Index", "ylab": "load"}
    ax = plot(across, up, ax=ax, **titles | look)
    abline(h=0, v=0, ax=ax)
    text(across, up, np.arange(1, p + 1) if labels is None else labels, pos=1, ax=ax)
    return ax
