"""A smooth closed curve around some points that keeps all the others out."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from rparity.numerics.types import Floats
from rparity.plots.graphics.hulls import hull

if TYPE_CHECKING:
    from matplotlib.path import Path

_CELLS = 160  # of the grid on which the curve is traced, along each side


def enclosure(members: Floats, outsiders: Floats, margin: float, berth: float) -> Path:
    """Return the members' hull, widened by `margin`, less a disc around each outsider.

    A disc has the radius `berth`, or half the way to the nearest member if that is less. So with
    a wider margin and a smaller berth, a larger set's curve surrounds a smaller one's.
    """
    from contourpy import contour_generator
    from matplotlib.path import Path
    from scipy.spatial import KDTree

    corners = hull(members)
    near = outsiders[_distances_to_polygon(outsiders, corners) < margin + berth]
    gaps, closest = KDTree(members).query(near)
    radii = np.minimum(berth, gaps / 2)
    low, high = members.min(axis=0) - 1.1 * margin, members.max(axis=0) + 1.1 * margin
    # Grid lines through close pairs, so that even a disc smaller than a cell shows.
    pinned = np.vstack([near, members[np.unique(closest)]])[:_CELLS]
    xs, ys = (np.union1d(np.linspace(low[i], high[i], _CELLS), pinned[:, i]) for i in (0, 1))
    grid = np.stack(np.meshgrid(xs, ys), axis=-1)
    depth = margin - _distances_to_polygon(grid.reshape(-1, 2), corners).reshape(grid.shape[:2])
    for (x, y), radius in zip(near, radii, strict=True):
        reach = np.array([-1, 1]) * (radius + margin / 2)
        across, up = slice(*xs.searchsorted(x + reach)), slice(*ys.searchsorted(y + reach))
        clearance = np.hypot(xs[across] - x, ys[up, None] - y) - radius
        depth[up, across] = np.minimum(depth[up, across], clearance)
    pieces = contour_generator(xs, ys, depth, fill_type="OuterCode").filled(0, np.inf)
    return Path.make_compound_path(*map(Path, *pieces))


def _distances_to_polygon(points: Floats, corners: Floats) -> Floats:
    """Return each point's distance to a convex polygon whose corners run anticlockwise."""
    squares, inside = np.full(len(points), np.inf), np.full(len(points), len(corners) > 2)
    across, up = points.T.copy()
    for start, edge in zip(corners, np.roll(corners, -1, axis=0) - corners, strict=True):
        x, y = across - start[0], up - start[1]
        along = np.clip((x * edge[0] + y * edge[1]) / (edge @ edge or 1.0), 0, 1)
        squares = np.minimum(squares, (x - along * edge[0]) ** 2 + (y - along * edge[1]) ** 2)
        inside &= edge[0] * y >= edge[1] * x
    return np.where(inside, 0.0, np.sqrt(squares))
