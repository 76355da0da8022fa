"""``fviz_mclust``: ggplots of a Gaussian mixture."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Data
from rparity.partition.mixtures.mclust import MclustFit
from rparity.plots.ggplots import finish
from rparity.plots.ggscatter import group_scale
from rparity.plots.partitions.fviz_cluster import fviz_cluster
from rparity.values.arguments import match_choice, r_function
from rparity.values.labels import row_numbers

if TYPE_CHECKING:
    from plotnine import ggplot


@r_function
def fviz_mclust(
    object: MclustFit,
    what: str = "classification",
    ellipse_type: str = "norm",
    ellipse_level: float = 0.4,
    ggtheme: Any = "classic",
    **options: Any,
) -> ggplot:
    """Plot a mixture's clusters or its choice of model, as R's ``factoextra::fviz_mclust`` does.

    Parameters
    ----------
    object : MclustFit
        The mixture to draw.
    what : {"classification", "uncertainty", "BIC"}
        With ``"uncertainty"``, the less sure a row's cluster is, the larger is its point.
    ellipse_type, ellipse_level
        The clusters' outlines, as in `fviz_cluster`.
    ggtheme : plotnine theme, or its name
        The look of the background, the axes and the text.
    **options
        Those of `fviz_cluster`. For ``"BIC"``: ``model_names``, ``palette`` and the titles.

    Returns
    -------
    plotnine ggplot

    Examples
    --------
    >>> from rparity import Mclust, data
    >>> fviz_mclust(Mclust(data("ruspini"), [3, 4], "EII"), "BIC").labels.subtitle
    'Best model: EII | Optimal clusters: n = 4'
    """
    import plotnine as p9

    if not isinstance(object, MclustFit):
        raise TypeError(f"An object of class Mclust is required. (got {type(object).__name__})")
    what = match_choice(what, ("classification", "uncertainty", "BIC"), "what")
    if what == "BIC":
        return _criteria(object, ggtheme, **options)
    options |= {"ellipse_type": ellipse_type, "ellipse_level": ellipse_level, "ggtheme": ggtheme}
    if what == "classification":
        return fviz_cluster(object, **options) + p9.labs(subtitle="Classification")
    options["geom"] = []
    figure = fviz_cluster(object, **options)
    figure += p9.geom_point(p9.aes(size="uncertainty", color="cluster"))
    return figure + p9.scale_size(range=(0, 3), guide=None) + p9.labs(subtitle="Uncertainty")


def _criteria(
    fit: MclustFit,
    ggtheme: Any,
    model_names: Data = None,
    palette: Data = None,
    main: str = "Model selection",
    xlab: str = "Number of components",
    ylab: str = "BIC",
    **options: Any,
) -> ggplot:
    import plotnine as p9

    table = fit.BIC if model_names is None else fit.BIC[np.ravel(model_names)]
    models, sizes = np.nonzero(table.notna().to_numpy().T)
    rows = pd.DataFrame(
        {
            "cluster": pd.Categorical.from_codes(sizes, table.index),
            "model": pd.Categorical.from_codes(models, table.columns),
            "BIC": table.to_numpy()[sizes, models],
        }
    )
    rows.index = row_numbers(table.size)[models * len(table) + sizes]
    figure = p9.ggplot(rows, p9.aes("cluster", "BIC", color="model", group="model"))
    figure += [p9.geom_line(), p9.geom_point(size=2), group_scale("color", table.columns, palette)]
    best = table.index.get_loc(str(fit.G)) + 1
    figure += p9.geom_vline(xintercept=best, linetype="dashed", color="red")
    figure += p9.labs(subtitle=f"Best model: {fit.modelName} | Optimal clusters: n = {fit.G}")
    return finish(
        figure, "fviz_mclust", title=main, xlab=xlab, ylab=ylab, ggtheme=ggtheme, options=options
    )
