"""Hierarchical clustering and trees."""

from rparity.hierarchy.agnes import Agnes, agnes
from rparity.hierarchy.cophenetic import cophenetic
from rparity.hierarchy.cutree import cutree
from rparity.hierarchy.dendrogram import Dendrogram, as_dendrogram
from rparity.hierarchy.diana import Diana, diana
from rparity.hierarchy.hclust import Hclust, as_hclust, hclust
from rparity.hierarchy.linkage import from_linkage, to_linkage
from rparity.hierarchy.mona import Mona, mona
from rparity.hierarchy.mst import Mst, mst
from rparity.hierarchy.nj import Phylo, nj

__all__: list[str] = [
    "Agnes",
    "Dendrogram",
    "Diana",
    "Hclust",
    "Mona",
    "Mst",
    "Phylo",
    "agnes",
    "as_dendrogram",
    "as_hclust",
    "cophenetic",
    "cutree",
    "diana",
    "from_linkage",
    "hclust",
    "mona",
    "mst",
    "nj",
    "to_linkage",
]
