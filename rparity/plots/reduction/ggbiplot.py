"""ggbiplot's biplot of a PCA (Gabriel 1971, *Biometrika* 58, 453-467) as a ggplot."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Data
from rparity.plots.ggplots import finish
from rparity.plots.ggscatter import label_layers
from rparity.plots.graphics.fonts import plain
from rparity.plots.reduction.choices import component_positions
from rparity.reduction.pca_tables import Pca, get_eigenvalue, get_pca_ind, get_pca_var
from rparity.values.arguments import r_function
from rparity.values.columns import as_series
from rparity.values.labels import r_labels
from rparity.values.numbers import as_text

_INK = "#832424"  # of the variables
_IN_THE_CIRCLE = 0.69  # the share of normal rows that the circle would hold


@r_function
def ggbiplot(
    pcobj: Pca,
    choices: Data = (1, 2),
    scale: float = 1,
    *,
    obs_scale: float | None = None,
    var_scale: float | None = None,
    groups: Data = None,
    ellipse: bool = False,
    ellipse_prob: float = 0.68,
    labels: Data = None,
    alpha: float = 1,
    var_axes: bool = True,
    circle: bool = False,
) -> Any:
    """Return ggbiplot's ``ggbiplot``: the rows, and the variables as arrows inside a circle."""
    import plotnine as p9

    scores, loadings = get_pca_ind(pcobj).coord, get_pca_var(pcobj).coord
    chosen = component_positions(choices, scores.shape[1], "choices")
    variances, shares = get_eigenvalue(pcobj).to_numpy()[chosen, :2].T
    of_rows = 1 - scale if obs_scale is None else obs_scale
    of_arrows = scale if var_scale is None else var_scale
    places = scores.to_numpy()[:, chosen] * np.sqrt(variances) ** (of_rows - 1)
    tips = loadings.to_numpy()[:, chosen] * np.sqrt(variances) ** (of_arrows - 1)
    radius = np.sqrt(-2 * np.log1p(-_IN_THE_CIRCLE)) * np.square(places).mean(axis=0).prod() ** 0.25
    tips *= radius / np.hypot(*tips.T).max()

    rows, by_group = pd.DataFrame(places, columns=["x", "y"]), {}
    if groups is not None:
        rows["groups"], by_group = as_series(groups, "groups").array, {"color": "groups"}
    plot = p9.ggplot(rows, p9.aes("x", "y")) + p9.coord_fixed()
    if labels is None:
        plot += p9.geom_point(p9.aes(**by_group), alpha=alpha)
    else:
        named = rows.assign(name=[plain(as_text(name)) for name in as_series(labels).tolist()])
        plot += p9.geom_text(p9.aes(label="name", **by_group), named, size=8.5)
    if ellipse and groups is not None:
        plot += p9.stat_ellipse(p9.aes(group="groups", **by_group), type="norm", level=ellipse_prob)
    if var_axes and circle:
        ring = radius * np.exp(2j * np.pi * np.linspace(0, 1, 100))
        plot += p9.geom_path(data=pd.DataFrame({"x": ring.real, "y": ring.imag}), color="#BBBBBB")
    if var_axes:
        arrows = pd.DataFrame(tips, columns=["x", "y"])
        arrows["name"] = r_labels(loadings.index, len(tips))
        ends = p9.aes(x=0, y=0, xend="x", yend="y")
        plot += p9.geom_segment(ends, arrows, arrow=p9.arrow(length=0.08), color=_INK)
        plot += label_layers(arrows, 8.5, repel=True, outward=True, color=_INK)
    xlab, ylab = (
        f"{'standardized ' if of_rows == 0 else ''}PC{axis + 1} ({share:.1f}% explained var.)"
        for axis, share in zip(chosen, shares, strict=True)
    )
    return finish(plot, "ggbiplot", xlab=xlab, ylab=ylab, ggtheme=p9.theme_get())
