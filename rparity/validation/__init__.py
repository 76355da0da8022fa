"""How good a clustering is, and how many clusters there are."""

from rparity.validation.gap import ClusGap, clusGap, maxSE
from rparity.validation.hcut import Hcut, hcut
from rparity.validation.nbclust import NbClust, NbClustResult
from rparity.validation.silhouette import Silhouette, silhouette, sortSilhouette
from rparity.validation.squares import bss, wss

__all__: list[str] = [
    "ClusGap",
    "Hcut",
    "NbClust",
    "NbClustResult",
    "Silhouette",
    "bss",
    "clusGap",
    "hcut",
    "maxSE",
    "silhouette",
    "sortSilhouette",
    "wss",
]
