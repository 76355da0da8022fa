"""Methods that reduce dimensions."""

from rparity.base.eigen import Eigen, Spectrum, eigen
from rparity.base.svd import Svd, svd
from rparity.reduction.cmdscale import Cmdscale, cmdscale
from rparity.reduction.factanal import Factanal, factanal
from rparity.reduction.isomds import IsoMDS, isoMDS
from rparity.reduction.loadings import Loadings, loadings
from rparity.reduction.pca_tables import PcaInd, PcaVar, get_eigenvalue, get_pca_ind, get_pca_var
from rparity.reduction.prcomp import Prcomp, PrcompSummary, prcomp
from rparity.reduction.princomp import Princomp, PrincompSummary, princomp
from rparity.reduction.rotation import Rotation, promax, varimax
from rparity.reduction.sammon import Sammon, sammon
from rparity.reduction.shepard import Shepard, ShepardDiagram
from rparity.reduction.som import Kohonen, KohonenSummary, getCodes, som
from rparity.reduction.somgrid import Somgrid, somgrid
from rparity.reduction.stress import Stress, StressByDimension, stress, stress_by_dimension

__all__ = [
    "Cmdscale",
    "Eigen",
    "Factanal",
    "IsoMDS",
    "Kohonen",
    "KohonenSummary",
    "Loadings",
    "PcaInd",
    "PcaVar",
    "Prcomp",
    "PrcompSummary",
    "Princomp",
    "PrincompSummary",
    "Rotation",
    "Sammon",
    "Shepard",
    "ShepardDiagram",
    "Somgrid",
    "Spectrum",
    "Stress",
    "StressByDimension",
    "Svd",
    "cmdscale",
    "eigen",
    "factanal",
    "getCodes",
    "get_eigenvalue",
    "get_pca_ind",
    "get_pca_var",
    "isoMDS",
    "loadings",
    "prcomp",
    "princomp",
    "promax",
    "sammon",
    "som",
    "somgrid",
    "stress",
    "stress_by_dimension",
    "svd",
    "varimax",
]
