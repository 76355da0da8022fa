"""What other packages add to a ggplot: more points, group means and hulls, and bars that lie."""

import copy
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Data
from rparity.plots.aesthetics import plotnine_value
from rparity.plots.ggscatter import label_layers
from rparity.plots.graphics.style import line_style
from rparity.plots.reduction.choices import chosen_parts, component_positions
from rparity.values.arguments import r_function
from rparity.values.labels import r_labels
from rparity.values.vectors import read


def either_way(plot: Any) -> Any:
    """Return a ggplot whose bars and boxes lie if their groups are on the y axis, as in ggplot2."""
    from rparity.plots.orientation import EitherWay

    made = copy.deepcopy(plot)
    made.__class__ = EitherWay
    return made + None


def stat_mean(mapping: Any = None, data: Any = None, **options: Any) -> Any:
    """Return ggpubr's ``stat_mean``: a layer with a point at the mean of each group."""
    import plotnine as p9

    from rparity.plots.geoms import stat_centre

    return p9.geom_point(mapping, data, stat=stat_centre, **options)


def stat_chull(mapping: Any = None, data: Any = None, geom: str = "path", **options: Any) -> Any:
    """Return ggpubr's ``stat_chull``: a layer with the convex hull of each group."""
    from rparity.plots.geoms import stat_corners

    return stat_corners(mapping, data, geom=geom, **options)


@r_function
def fviz_add(
    ggp: Any,
    df: Data,
    axes: Data = (1, 2),
    geom: Data = "point",
    color: Data = "blue",
    addlabel: bool = True,
    *,
    linetype: int | str = "dashed",
    repel: bool = False,
) -> Any:
    """Return factoextra's ``fviz_add``: a map with more points or arrows, one for each row."""
    import plotnine as p9

    table = read(df)
    x, y = table.numbers()[:, component_positions(axes, table.data.shape[1], "axes")].T
    rows = pd.DataFrame({"x": x, "y": y, "name": table.names[0] or r_labels(None, len(x))})
    pen: dict[str, Any] = {"color": plotnine_value("color", np.ravel(color).tolist()[0])}
    has_arrows = chosen_parts(geom, ("point", "arrow"), "geom") == {"arrow"}
    names = label_layers(rows, 9.6, repel, has_arrows, **pen) if addlabel else []
    if not has_arrows:
        return ggp + p9.geom_point(p9.aes("x", "y"), rows, inherit_aes=False, **pen) + names
    pen |= {"arrow": p9.arrow(length=0.08), "linetype": line_style(linetype), "inherit_aes": False}
    return ggp + p9.geom_segment(p9.aes(x=0, y=0, xend="x", yend="y"), rows, **pen) + names
