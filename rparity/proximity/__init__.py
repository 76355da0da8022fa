"""Distances, dissimilarities and similarities."""

from rparity.proximity.as_matrix import as_matrix
from rparity.proximity.axioms import Verdict, is_additive, is_metric, is_ultrametric
from rparity.proximity.daisy import daisy
from rparity.proximity.dissimilarity import Dissimilarity
from rparity.proximity.dist import dist
from rparity.proximity.get_dist import get_dist
from rparity.proximity.mahalanobis import mahalanobis
from rparity.proximity.simil import Simil, simil, similarity_to_dist
from rparity.proximity.triangle import Dist, as_dist

__all__: list[str] = [
    "Dissimilarity",
    "Dist",
    "Simil",
    "Verdict",
    "as_dist",
    "as_matrix",
    "daisy",
    "dist",
    "get_dist",
    "is_additive",
    "is_metric",
    "is_ultrametric",
    "mahalanobis",
    "simil",
    "similarity_to_dist",
]
