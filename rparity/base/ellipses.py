"""The outline of a covariance matrix's ellipse, as the packages car and ellipse give it."""

import math
from typing import Any

import numpy as np

from rparity.values.arguments import as_count
from rparity.values.vectors import RArray, read


def ellipse(x: Any, *, centre: Any = (0, 0), level: float = 0.95, npoints: int = 100) -> Any:
    """Return the package ellipse's ``ellipse``: the contour of a normal with this covariance."""
    matrix = read(x)
    values = matrix.numbers()
    if not matrix.is_matrix:  # a correlation
        values = np.array([[1, values[0]], [values[0], 1]])
    scale = np.sqrt(np.diag(values)[:2])
    turn = math.acos(np.clip(values[0, 1] / scale.prod(), -1, 1))
    angles = np.linspace(0, 2 * np.pi, as_count(npoints, "npoints", least=1))[:, None]
    outline = (
        math.sqrt(-2 * math.log1p(-level)) * scale * np.cos(angles + np.array([turn, -turn]) / 2)
    )
    names = (matrix.names[0] or ["x", "y"])[:2]
    return RArray("double", outline + read(centre).numbers(), (None, names)).write()


def ellipse_points(center: Any, shape: Any, radius: float, segments: int = 51) -> Any:
    """Return the points of car's ``ellipse``, at a Mahalanobis distance of `radius`."""
    values = read(shape).numbers()
    first = np.argsort(-np.diag(values), kind="stable")  # the wider variable leads
    factor = np.linalg.cholesky(values[np.ix_(first, first)]).T[:, first]
    angles = np.arange(as_count(segments, "segments", least=1) + 1) * 2 * np.pi / segments
    outline = radius * np.column_stack([np.cos(angles), np.sin(angles)]) @ factor
    return RArray("double", read(center).numbers().ravel() + outline, (None, ["x", "y"])).write()
