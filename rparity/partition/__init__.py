"""Partitions into k groups, and overlapping clusters."""

from rparity.partition.adclus import Adclus, adclus
from rparity.partition.clara import Clara, clara
from rparity.partition.kmeans import Kmeans, kmeans
from rparity.partition.pam import Pam, pam
from rparity.partition.threshold import ThresholdClusters, threshold_clusters

__all__: list[str] = [
    "Adclus",
    "Clara",
    "Kmeans",
    "Pam",
    "ThresholdClusters",
    "adclus",
    "clara",
    "kmeans",
    "pam",
    "threshold_clusters",
]
