"""Layers for scatter plots of grouped rows: an outline around each group, and labels for points.

Both take a frame with the columns ``x`` and ``y``.
"""

from typing import Any

import numpy as np
import pandas as pd

from rparity.base.random import sample
from rparity.numerics.types import Data, Floats
from rparity.plots.ggplots import scale_colours
from rparity.plots.graphics.fonts import plain
from rparity.plots.graphics.hulls import hull
from rparity.values.arguments import match_choice
from rparity.values.numbers import as_text

_SHAPES = "o^sP*XDvph<>"
_OUTLINES = ("convex", "confidence", "t", "norm", "euclid")


def outline_layers(
    frame: pd.DataFrame, group: str, kind: str, level: float, alpha: float, inked: bool = True
) -> list[Any]:
    """Return a hull, a confidence region for the mean, or one of ggplot2's ellipses per group.

    Unless `inked`, the outlines are black, which leaves the colour scale to something else.
    """
    import plotnine as p9

    mapping = p9.aes("x", "y", fill=group, **({"color": group} if inked else {}))
    pen: dict[str, Any] = {"alpha": alpha, "inherit_aes": False} | (
        {} if inked else {"color": "black"}
    )
    if (kind := match_choice(kind, _OUTLINES, "ellipse_type")) in ("t", "norm", "euclid"):
        return [p9.geom_polygon(mapping, frame, stat="ellipse", type=kind, level=level, **pen)]
    rings = []
    for _, members in frame.groupby(group, observed=True):
        points = members[["x", "y"]].to_numpy()
        ring = hull(points) if kind == "convex" else _region_of_mean(points, level)
        labels = members[group].array.take(np.zeros(len(ring), np.int64))
        rings.append(pd.DataFrame({"x": ring[:, 0], "y": ring[:, 1], group: labels}))
    outlines = pd.concat(rings, ignore_index=True)
    return [p9.geom_polygon(mapping, outlines, **pen)]


def group_scale(aesthetic: str, levels: pd.Index, palette: Data) -> Any:
    """Return the ``"color"``, ``"fill"`` or ``"shape"`` scale for the levels of a grouping."""
    import plotnine as p9

    shapes = np.resize(list(_SHAPES), len(levels)).tolist()
    values = shapes if aesthetic == "shape" else scale_colours(palette, len(levels))
    labels = [plain(as_text(level)) for level in levels]
    return getattr(p9, f"scale_{aesthetic}_manual")(
        values=values, limits=list(levels), labels=labels
    )


def label_layers(
    frame: pd.DataFrame, size: float, repel: bool, outward: bool = False, **colour: Any
) -> list[Any]:
    """Write the column ``name`` above each point or, with `repel`, wherever there is most room.

    With `outward`, labels continue the arrows from the origin instead. `size` is in points.
    `colour` is ``mapping=aes(color=...)`` or a fixed ``color=``.
    """
    import plotnine as p9

    from rparity.plots.geoms import geom_names

    if not len(frame):
        return []
    placing = "outward" if outward else "above"
    mapping = p9.aes("x", "y", label="name", **colour.pop("mapping", {}))
    look = {"size": size, "placing": f"repelled {placing}" if repel else placing, **colour}
    return [geom_names(mapping, frame, inherit_aes=False, show_legend=False, **look)]


def geom_text_repel(
    mapping: Any = None, data: Any = None, *, seed: int | None = None, **options: Any
) -> Any:
    """Return a plotnine layer of labels that avoid each other, as ggrepel's layer does in R.

    Parameters
    ----------
    mapping : plotnine aes, optional
        With the plot's own, it must give ``x``, ``y`` and ``label``.
    data : DataFrame, optional
        The rows to label. By default, the plot's data.
    seed : int, optional
        Our labels are placed by a rule. But without a seed ggrepel takes one from R's random
        stream, so we move the stream as it does.
    **options
        ``color``, ``alpha``, ``size`` in points, and what every plotnine layer takes.

    Returns
    -------
    plotnine geom

    Examples
    --------
    >>> import plotnine as p9
    >>> from rparity import data
    >>> cars = data("mtcars").reset_index(names="car")
    >>> len((p9.ggplot(cars, p9.aes("wt", "mpg", label="car")) + geom_text_repel()).layers)
    1
    """
    from rparity.plots.geoms import geom_names

    if seed is None:
        sample(2**31 - 1, 1)
    return geom_names(mapping, data, placing="repelled above", **options)


def _region_of_mean(points: Floats, level: float) -> Floats:
    if len(points) < 2:
        return points
    variances, directions = np.linalg.eigh(np.cov(points.T) / len(points))
    radii = np.sqrt(np.maximum(variances, 0) * -2 * np.log1p(-level))  # the χ² quantile on 2 df
    angles = np.linspace(0, 2 * np.pi, 100)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    return points.mean(axis=0) + (circle * radii) @ directions.T
