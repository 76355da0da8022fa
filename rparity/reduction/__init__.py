"""Methods that reduce dimensions."""

from rparity.base.eigen import Eigen, Spectrum, eigen
from rparity.base.svd import Svd, svd
from rparity.reduction.cmdscale import Cmdscale, cmdscale
from rparity.reduction.isomds import IsoMDS, isoMDS
from rparity.reduction.loadings import Loadings, loadings
from rparity.reduction.prcomp import Prcomp, PrcompSummary, prcomp
from rparity.reduction.princomp import Princomp, PrincompSummary, princomp
from rparity.reduction.sammon import Sammon, sammon
from rparity.reduction.shepard import Shepard, ShepardDiagram

__all__ = [
    "Cmdscale",
    "Eigen",
    "IsoMDS",
    "Loadings",
    "Prcomp",
    "PrcompSummary",
    "Princomp",
    "PrincompSummary",
    "Sammon",
    "Shepard",
    "ShepardDiagram",
    "Spectrum",
    "Svd",
    "cmdscale",
    "eigen",
    "isoMDS",
    "loadings",
    "prcomp",
    "princomp",
    "sammon",
    "svd",
]
