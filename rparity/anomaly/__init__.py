"""Anomaly scores, and how to judge them."""

from rparity.anomaly.area import Auc
from rparity.anomaly.benford import Benford, benford
from rparity.anomaly.lof import lof
from rparity.anomaly.roc import Roc, auc, roc
from rparity.anomaly.scores import centre_distance_scores, mahalanobis_scores, reconstruction_scores

__all__ = [
    "Auc",
    "Benford",
    "Roc",
    "auc",
    "benford",
    "centre_distance_scores",
    "lof",
    "mahalanobis_scores",
    "reconstruction_scores",
    "roc",
]
