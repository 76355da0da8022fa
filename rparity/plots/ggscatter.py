"""Layers for scatter plots of grouped rows: an outline around each group, and labels for points.

Both take a frame with the columns ``x`` and ``y``.
"""

from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Data, Floats
from rparity.plots.ggplots import group_colours
from rparity.plots.graphics.canvas import plain
from rparity.values.arguments import match_choice
from rparity.values.numbers import as_text

_SHAPES = "o^sP*XDvph<>"
_OUTLINES = ("convex", "confidence", "t", "norm", "euclid")
_PANEL_POINTS = np.array([380.0, 290.0])  # the rough size of a default figure's panel
_MOST_REPELLED = 2000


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
    values = shapes if aesthetic == "shape" else group_colours(palette, len(levels))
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

    if not len(frame):
        return []
    points = frame[["x", "y"]].to_numpy()
    names = [plain(name) for name in frame["name"]]
    spanned = np.vstack([points, [0, 0]]) if outward else points
    units = np.maximum(np.ptp(spanned, axis=0), 1e-300) * 1.2 / _PANEL_POINTS  # of data, per point
    halves = np.array([[0.29 * size * len(name), 0.55 * size] for name in names])
    shifts = halves * [0, 1] + [0, 2]
    if outward:
        directions = points / units / np.maximum(np.hypot(*(points / units).T), 1e-300)[:, None]
        shifts = directions * 4 + np.clip(2 * directions, -1, 1) * halves
    if repel and len(points) <= _MOST_REPELLED:
        shifts = _find_room(points / units, halves)
    placed = frame.assign(text=names)
    placed[["text_x", "text_y"]] = points + shifts * units
    placed[["end_x", "end_y"]] = points + (shifts - np.clip(shifts, -halves, halves)) * units
    corners = np.vstack([points + (shifts + sign * halves) * units for sign in (-1, 1)])
    mapping = dict(colour.pop("mapping", {}))
    shared = {"inherit_aes": False, "show_legend": False, **colour}
    layers: list[Any] = [
        p9.geom_text(
            p9.aes("text_x", "text_y", label="text", **mapping), placed, size=size, **shared
        ),
        p9.expand_limits(
            x=np.quantile(corners[:, 0], [0, 1]), y=np.quantile(corners[:, 1], [0, 1])
        ),
    ]
    if (far := (np.abs(shifts) - halves).max(axis=1) > size / 2).any():
        leaders = p9.aes("x", "y", xend="end_x", yend="end_y", **mapping)
        layers.append(p9.geom_segment(leaders, placed[far], size=0.25, **shared))
    return layers


def _find_room(points: Floats, halves: Floats) -> Floats:
    """Give each label in turn the nearest of some places around its point that covers least."""
    angles = np.radians(90 + 45 * np.array([0, 4, 2, 6, 1, 3, 5, 7]))
    around = np.column_stack([np.cos(angles), np.sin(angles)])
    gaps = np.repeat([3.0, 10.0, 20.0, 32.0], len(around))[:, None]
    around = np.tile(around, (4, 1))
    n = len(points)
    centres, sizes = np.vstack([points, points]), np.vstack([np.full((n, 2), 2.5), halves])
    for i in range(n):
        places = points[i] + np.rint(around) * halves[i] + around * gaps
        reach = sizes[: n + i] + halves[i] - np.abs(places[:, None] - centres[: n + i])
        covered = np.clip(reach, 0, 2 * np.minimum(sizes[: n + i], halves[i])).prod(axis=2)
        centres[n + i] = places[(covered.sum(axis=1) + gaps[:, 0] / 2).argmin()]
    return centres[n:] - points


def hull(points: Floats) -> Floats:
    """Return the corners of the convex hull, anticlockwise."""
    from scipy.spatial import ConvexHull, QhullError

    try:
        return points[ConvexHull(points).vertices]
    except QhullError:  # too few points, or all on one line
        return points[np.lexsort(points.T)[[0, -1]]]


def _region_of_mean(points: Floats, level: float) -> Floats:
    if len(points) < 2:
        return points
    variances, directions = np.linalg.eigh(np.cov(points.T) / len(points))
    radii = np.sqrt(np.maximum(variances, 0) * -2 * np.log1p(-level))  # the χ² quantile on 2 df
    angles = np.linspace(0, 2 * np.pi, 100)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    return points.mean(axis=0) + (circle * radii) @ directions.T
