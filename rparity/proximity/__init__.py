"""Distances, dissimilarities and similarities."""

from rparity.proximity.as_matrix import as_matrix
from rparity.proximity.dist import dist
from rparity.proximity.triangle import Dist, as_dist

__all__: list[str] = [
    "Dist",
    "as_dist",
    "as_matrix",
    "dist",
]
