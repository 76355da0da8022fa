"""The outline of a set of points."""

import numpy as np

from rparity.numerics.types import Floats


def hull(points: Floats) -> Floats:
    """Return the corners of the convex hull, anticlockwise."""
    from scipy.spatial import ConvexHull, QhullError

    try:
        return points[ConvexHull(points).vertices]
    except QhullError:  # too few points, or all on one line
        return points[np.lexsort(points.T)[[0, -1]]]
