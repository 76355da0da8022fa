"""R's clustering and dimension reduction in Python, with R's names and R's exact answers."""

from rparity import r as r
from rparity.anomaly.area import Auc
from rparity.anomaly.benford import Benford, benford
from rparity.anomaly.lof import lof
from rparity.anomaly.roc import Roc, auc, roc
from rparity.anomaly.scores import centre_distance_scores, mahalanobis_scores, reconstruction_scores
from rparity.base.apply import apply
from rparity.base.covariance import cor, cov, sd, var
from rparity.base.eigen import Eigen, Spectrum, eigen
from rparity.base.factors import cut, reorder
from rparity.base.frames import aggregate, na_omit
from rparity.base.inspection import attr, head, names, print_r
from rparity.base.lm import Lm, lm, residuals
from rparity.base.lm_summary import LmSummary
from rparity.base.matrix import matrix
from rparity.base.model_matrix import model_matrix
from rparity.base.random import rnorm, runif, sample, set_seed
from rparity.base.random_families import mvrnorm, rbinom, rexp, rpois
from rparity.base.reading.readers import read_csv, read_csv2, read_delim, read_delim2, read_table
from rparity.base.scale import scale
from rparity.base.statistics import cov2cor
from rparity.base.stored_values import load, readRDS
from rparity.base.svd import Svd, svd
from rparity.base.tables import table, xtabs
from rparity.base.threads import set_threads
from rparity.base.writing import write_csv
from rparity.datasets import data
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
from rparity.partition.adclus import Adclus, adclus
from rparity.partition.clara import Clara, clara
from rparity.partition.kmeans import Kmeans, kmeans
from rparity.partition.pam import Pam, pam
from rparity.partition.threshold import ThresholdClusters, threshold_clusters
from rparity.plots.graphics.canvas import par
from rparity.plots.graphics.generic import plot
from rparity.plots.graphics.legend import legend
from rparity.plots.graphics.overlays import abline, lines, points, text, title
from rparity.plots.graphics.pairs import pairs
from rparity.plots.partitions.choice import fviz_gap_stat, fviz_nbclust
from rparity.plots.partitions.clusplot import clusplot
from rparity.plots.partitions.fviz_cluster import fviz_cluster
from rparity.plots.partitions.silhouettes import fviz_silhouette
from rparity.plots.reduction.biplot import biplot
from rparity.plots.reduction.cluster_outlines import plot_nested_clusters, plot_overlapping_clusters
from rparity.plots.reduction.fviz_bars import fviz_contrib, fviz_eig
from rparity.plots.reduction.fviz_pca import fviz_pca_biplot, fviz_pca_ind, fviz_pca_var
from rparity.plots.reduction.screeplot import screeplot
from rparity.plots.trees.banners import bannerplot
from rparity.plots.trees.dendrograms import pltree, rect_hclust
from rparity.plots.trees.fviz_dend import fviz_dend
from rparity.plots.trees.fviz_dist import fviz_dist
from rparity.proximity.axioms import Verdict, is_additive, is_metric, is_ultrametric
from rparity.proximity.daisy import daisy
from rparity.proximity.dissimilarity import Dissimilarity
from rparity.proximity.dist import dist
from rparity.proximity.get_dist import get_dist
from rparity.proximity.mahalanobis import mahalanobis
from rparity.proximity.simil import Simil, simil, similarity_to_dist
from rparity.proximity.triangle import Dist, as_dist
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
from rparity.validation.gap import ClusGap, clusGap, maxSE
from rparity.validation.hcut import Hcut, hcut
from rparity.validation.nbclust import NbClust, NbClustResult
from rparity.validation.silhouette import Silhouette, silhouette, sortSilhouette
from rparity.validation.squares import bss, wss
from rparity.validation.tidy_tables import augment, glance, tidy
from rparity.values.as_matrix import as_matrix
from rparity.values.conditions import RWarning
from rparity.values.generics import coef, fitted, predict, summary

# These export no name of their own: they register methods of `summary` and `plot`.
# isort: split
import rparity.base.object_summaries
import rparity.base.summaries
import rparity.plots.anomaly.first_digits
import rparity.plots.anomaly.roc_curve
import rparity.plots.graphics.tables
import rparity.plots.partitions.fits
import rparity.plots.partitions.indices
import rparity.plots.partitions.links
import rparity.plots.reduction.scaling
import rparity.plots.reduction.som_maps
import rparity.plots.trees.networks  # noqa: F401

__all__ = [
    "Adclus",
    "Agnes",
    "Auc",
    "Benford",
    "Clara",
    "ClusGap",
    "Cmdscale",
    "Dendrogram",
    "Diana",
    "Dissimilarity",
    "Dist",
    "Eigen",
    "Factanal",
    "Hclust",
    "Hcut",
    "IsoMDS",
    "Kmeans",
    "Kohonen",
    "KohonenSummary",
    "Lm",
    "LmSummary",
    "Loadings",
    "Mona",
    "Mst",
    "NbClust",
    "NbClustResult",
    "Pam",
    "PcaInd",
    "PcaVar",
    "Phylo",
    "Prcomp",
    "PrcompSummary",
    "Princomp",
    "PrincompSummary",
    "RWarning",
    "Roc",
    "Rotation",
    "Sammon",
    "Shepard",
    "ShepardDiagram",
    "Silhouette",
    "Simil",
    "Somgrid",
    "Spectrum",
    "Stress",
    "StressByDimension",
    "Svd",
    "ThresholdClusters",
    "Verdict",
    "abline",
    "adclus",
    "aggregate",
    "agnes",
    "apply",
    "as_dendrogram",
    "as_dist",
    "as_hclust",
    "as_matrix",
    "attr",
    "auc",
    "augment",
    "bannerplot",
    "benford",
    "biplot",
    "bss",
    "centre_distance_scores",
    "clara",
    "clusGap",
    "clusplot",
    "cmdscale",
    "coef",
    "cophenetic",
    "cor",
    "cov",
    "cov2cor",
    "cut",
    "cutree",
    "daisy",
    "data",
    "diana",
    "dist",
    "eigen",
    "factanal",
    "fitted",
    "from_linkage",
    "fviz_cluster",
    "fviz_contrib",
    "fviz_dend",
    "fviz_dist",
    "fviz_eig",
    "fviz_gap_stat",
    "fviz_nbclust",
    "fviz_pca_biplot",
    "fviz_pca_ind",
    "fviz_pca_var",
    "fviz_silhouette",
    "getCodes",
    "get_dist",
    "get_eigenvalue",
    "get_pca_ind",
    "get_pca_var",
    "glance",
    "hclust",
    "hcut",
    "head",
    "is_additive",
    "is_metric",
    "is_ultrametric",
    "isoMDS",
    "kmeans",
    "legend",
    "lines",
    "lm",
    "load",
    "loadings",
    "lof",
    "mahalanobis",
    "mahalanobis_scores",
    "matrix",
    "maxSE",
    "model_matrix",
    "mona",
    "mst",
    "mvrnorm",
    "na_omit",
    "names",
    "nj",
    "pairs",
    "pam",
    "par",
    "plot",
    "plot_nested_clusters",
    "plot_overlapping_clusters",
    "pltree",
    "points",
    "prcomp",
    "predict",
    "princomp",
    "print_r",
    "promax",
    "rbinom",
    "readRDS",
    "read_csv",
    "read_csv2",
    "read_delim",
    "read_delim2",
    "read_table",
    "reconstruction_scores",
    "rect_hclust",
    "reorder",
    "residuals",
    "rexp",
    "rnorm",
    "roc",
    "rpois",
    "runif",
    "sammon",
    "sample",
    "scale",
    "screeplot",
    "sd",
    "set_seed",
    "set_threads",
    "silhouette",
    "simil",
    "similarity_to_dist",
    "som",
    "somgrid",
    "sortSilhouette",
    "stress",
    "stress_by_dimension",
    "summary",
    "svd",
    "table",
    "text",
    "threshold_clusters",
    "tidy",
    "title",
    "to_linkage",
    "var",
    "varimax",
    "write_csv",
    "wss",
    "xtabs",
]

from rparity import exports_methods, exports_plots, exports_trees

for _module in (exports_methods, exports_plots, exports_trees):
    globals().update({_name: getattr(_module, _name) for _name in _module.__all__})
    __all__ += _module.__all__
