"""Partitions into k groups, and overlapping clusters."""

from rparity.partition.clara import Clara, clara
from rparity.partition.kmeans import Kmeans, kmeans
from rparity.partition.pam import Pam, pam

__all__: list[str] = ["Clara", "Kmeans", "Pam", "clara", "kmeans", "pam"]
