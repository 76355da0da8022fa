"""The geometry of a clusplot (Pison, Struyf and Rousseeuw 1999): an ellipse around each cluster."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from rparity.numerics.types import Floats, Ints

_SPAN_TOLERANCE = 2.01  # R stops short of the true spanning ellipse, at which this would be 2
_MOST_ROUNDS = 5000
_FLAT = 1e-3  # the ratio of variances below which a cluster counts as lying on a line
_HAIR, _NARROW = 1e-7, 0.06  # the width of such a cluster's ellipse, as a share of its length


@dataclass(frozen=True, slots=True)
class Ellipse:
    """The image of the unit circle under `axes`, whose columns are the two semi-axes."""

    centre: Floats
    axes: Floats
    is_segment: bool = False

    @property
    def area(self) -> float:
        return np.pi * abs(np.linalg.det(self.axes))

    def outline(self) -> Floats:
        angles = np.linspace(0, 2 * np.pi, 201)
        return self.centre + np.column_stack([np.cos(angles), np.sin(angles)]) @ self.axes.T

    def reach(self, direction: Floats) -> float:
        """Return the multiple of `direction` that leads from the centre to the outline."""
        return 1 / float(np.linalg.norm(np.linalg.solve(self.axes, direction)))


def cluster_ellipses(points: Floats, codes: Ints, span: bool = True) -> list[Ellipse]:
    """Return the least ellipse around each cluster or, without `span`, that of its covariance."""
    extent = np.ptp(points, axis=0)
    dot = np.diag(np.where(extent > 0, extent, extent.max() or 1) / [90, 70])
    return [_enclose(points[codes == code], span, dot) for code in range(codes.max() + 1)]


def ellipse_gaps(ellipses: list[Ellipse]) -> dict[tuple[int, int], Floats]:
    """Return the two ends of the gap between each two ellipses, along the line of their centres.

    A pair that overlaps on that line has none.
    """
    gaps = {}
    for (i, first), (j, second) in combinations(enumerate(ellipses), 2):
        step = second.centre - first.centre
        if step.any() and (leaves := first.reach(step)) < (enters := 1 - second.reach(step)):
            gaps[i, j] = first.centre + np.outer([leaves, enters], step)
    return gaps


def shading(ellipses: list[Ellipse], sizes: Ints) -> Floats:
    """Return R's lines per inch, from 3 to 40, by each cluster's density. A segment has NaN."""
    densities = sizes / np.array([np.nan if each.is_segment else each.area for each in ellipses])
    return 3 + 37 * densities / (np.nansum(densities) or 1)


def _enclose(points: Floats, span: bool, dot: Floats) -> Ellipse:
    weights = np.full(len(points), 1 / len(points))
    centre, variances, directions, scores = _principal_axes(points, weights)
    if np.ptp(points, axis=0).max() <= 1e-9 * dot.max():
        return Ellipse(centre, dot)
    if variances[0] < _FLAT**2 * variances[1]:
        low, high = scores[:, 1].min(), scores[:, 1].max()
        lengths = (high - low) / 2 * np.array([_HAIR if span else _NARROW, 1])
        return Ellipse(centre + directions[:, 1] * (low + high) / 2, directions * lengths, span)
    distances = np.square(scores) @ (1 / variances)
    if not span:
        return Ellipse(centre, directions * np.sqrt(variances * distances.max()))
    for _ in range(_MOST_ROUNDS):  # Titterington's (1976) reweighting
        if distances.max() <= _SPAN_TOLERANCE:
            break
        weights *= distances / 2
        centre, variances, directions, scores = _principal_axes(points, weights)
        distances = np.square(scores) @ (1 / variances)
    return Ellipse(centre, directions * np.sqrt(2 * variances))


def _principal_axes(points: Floats, weights: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    centre = weights @ points
    centred = points - centre
    variances, directions = np.linalg.eigh((centred.T * weights) @ centred)
    return centre, variances, directions, centred @ directions
