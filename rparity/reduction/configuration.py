"""The points that the iterative scaling methods start from, and how they report progress."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rparity.numerics.types import Data, Floats
from rparity.reduction.cmdscale import classical_points
from rparity.reduction.distance_input import Distances
from rparity.values.arguments import as_count, as_flag
from rparity.values.data_matrix import as_data_matrix


def starting_axes(distances: Distances, y: Data, k: Any) -> Floats:
    """Return `y`, or else the classical solution, as a fresh (k, n) array, after R's checks."""
    if y is not None and np.ndim(y) != 2:
        raise TypeError("'y' must be a matrix, with a row for each object")
    start = classical_points(distances, k) if y is None else as_data_matrix(y, name="y").values
    distances.require_positive()
    if np.isnan(distances.values).any():
        unknown = np.isnan(distances.square())
        np.fill_diagonal(unknown, True)
        if (alone := (~unknown).sum(axis=1) == 0).any():
            where = distances.name_objects(alone[:, None])
            raise ValueError(f"not enough non-missing data: no distance is known for {where}")
    if start.shape != (distances.n, as_count(k, "k", least=1)):
        source = "the classical solution" if y is None else "'y'"
        raise ValueError(
            f"invalid initial configuration: {source} is {start.shape[0]} x {start.shape[1]}, "
            f"for {distances.n} objects and k={k}"
        )
    if not np.isfinite(start).all():
        raise ValueError("initial configuration must be complete: 'y' has NA or infinite values")
    return np.array(start.T, order="C")


def tracer(trace: Any) -> Callable[[str], object]:
    """Return what writes a line of R's trace: ``print``, or nothing."""
    return print if as_flag(trace, "trace") else lambda line: None
