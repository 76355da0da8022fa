"""Hierarchical clustering and trees."""

from rparity.hierarchy.agnes import Agnes, agnes
from rparity.hierarchy.cutree import cutree
from rparity.hierarchy.diana import Diana, diana
from rparity.hierarchy.hclust import Hclust, as_hclust, hclust
from rparity.hierarchy.mona import Mona, mona

__all__: list[str] = [
    "Agnes",
    "Diana",
    "Hclust",
    "Mona",
    "agnes",
    "as_hclust",
    "cutree",
    "diana",
    "hclust",
    "mona",
]
