"""New public names, which the flat namespace takes in."""

import rparity.plots.partitions.mixtures
import rparity.validation.new_rows  # noqa: F401
from rparity.partition.density.dbscan import Dbscan, dbscan, kNNdist
from rparity.partition.density.fpc_dbscan import FpcDbscan, fpc_dbscan
from rparity.partition.fanny import Fanny, fanny
from rparity.partition.mixtures.bic import MclustBIC, emControl, mclustBIC
from rparity.partition.mixtures.mclust import Mclust, MclustFit
from rparity.plots.partitions.density import kNNdistplot
from rparity.plots.partitions.eclust import eclust, get_clust_tendency
from rparity.plots.partitions.fviz_mclust import fviz_mclust
from rparity.validation.agreement import adjustedRandIndex
from rparity.validation.cluster_stats import ClusterStats, cluster_stats
from rparity.validation.hkmeans import Hkmeans, hkmeans

__all__ = [
    "ClusterStats",
    "Dbscan",
    "Fanny",
    "FpcDbscan",
    "Hkmeans",
    "Mclust",
    "MclustBIC",
    "MclustFit",
    "adjustedRandIndex",
    "cluster_stats",
    "dbscan",
    "eclust",
    "emControl",
    "fanny",
    "fpc_dbscan",
    "fviz_mclust",
    "get_clust_tendency",
    "hkmeans",
    "kNNdist",
    "kNNdistplot",
    "mclustBIC",
]
