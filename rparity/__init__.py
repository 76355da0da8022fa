"""R's clustering and dimension reduction in Python, with R's names and R's exact answers."""

from rparity import r as r
from rparity.anomaly.area import Auc
from rparity.anomaly.benford import Benford, benford
from rparity.anomaly.lof import lof
from rparity.anomaly.roc import Roc, auc, roc
from rparity.anomaly.scores import centre_distance_scores, mahalanobis_scores, reconstruction_scores
from rparity.base.apply import apply
from rparity.base.covariance import cor, cov, sd, var
from rparity.base.density import Density, density
from rparity.base.eigen import Eigen, Spectrum, eigen
from rparity.base.factors import cut, reorder
from rparity.base.frames import aggregate, na_omit
from rparity.base.glm import Glm, glm
from rparity.base.glm_summary import GlmSummary
from rparity.base.inspection import attr, head, names, print_r
from rparity.base.jitter import jitter
from rparity.base.lm import Lm, lm, residuals
from rparity.base.lm_summary import LmSummary
from rparity.base.manova import Manova, ManovaSummary, manova
from rparity.base.matrix import matrix
from rparity.base.model_matrix import model_matrix
from rparity.base.pretty import pretty
from rparity.base.random import rnorm, runif, sample, set_seed
from rparity.base.random_families import mvrnorm, rbinom, rexp, rpois
from rparity.base.reading.readers import read_csv, read_csv2, read_delim, read_delim2, read_table
from rparity.base.scale import scale
from rparity.base.statistics import cov2cor
from rparity.base.svd import Svd, svd
from rparity.base.tables import table, xtabs
from rparity.base.threads import set_threads
from rparity.base.writing import write_csv
from rparity.classification.confusion import ConfusionMatrix, confusionMatrix
from rparity.classification.knn import knn
from rparity.classification.lda import Lda, lda
from rparity.classification.preprocess import PreProcess, preProcess
from rparity.classification.qda import Qda, qda
from rparity.classification.splitting import createDataPartition
from rparity.classification.training import Classified
from rparity.datasets import data
from rparity.datasets.stored_values import load, readRDS
from rparity.hierarchy.agnes import Agnes, agnes
from rparity.hierarchy.branches import labels, order_dendrogram
from rparity.hierarchy.cophenetic import cophenetic
from rparity.hierarchy.cutree import cutree
from rparity.hierarchy.dendrogram import Dendrogram, as_dendrogram
from rparity.hierarchy.diana import Diana, diana
from rparity.hierarchy.entanglement import dendlist, entanglement
from rparity.hierarchy.hclust import Hclust, as_hclust, hclust
from rparity.hierarchy.linkage import from_linkage, to_linkage
from rparity.hierarchy.mona import Mona, mona
from rparity.hierarchy.mst import Mst, mst
from rparity.hierarchy.nj import Phylo, nj
from rparity.partition.adclus import Adclus, adclus
from rparity.partition.clara import Clara, clara
from rparity.partition.cmeans import Fclust, cmeans
from rparity.partition.density.dbscan import Dbscan, dbscan, kNNdist
from rparity.partition.density.fpc_dbscan import FpcDbscan, fpc_dbscan
from rparity.partition.fanny import Fanny, fanny
from rparity.partition.kmeans import Kmeans, kmeans
from rparity.partition.mixtures.bic import MclustBIC, emControl, mclustBIC
from rparity.partition.mixtures.mclust import Mclust, MclustFit
from rparity.partition.pam import Pam, pam
from rparity.partition.threshold import ThresholdClusters, threshold_clusters
from rparity.plots.aesthetics import aes_columns, aes_values
from rparity.plots.discriminants import ldahist
from rparity.plots.ggscatter import geom_text_repel
from rparity.plots.graphics.bars import barplot, pie
from rparity.plots.graphics.boxplot import Boxes, boxplot
from rparity.plots.graphics.canvas import layout, par
from rparity.plots.graphics.colour_codes import adjustcolor, col2rgb, gray, hcl, hsv, rgb
from rparity.plots.graphics.curves import curve, qqline, qqnorm, qqplot
from rparity.plots.graphics.devices import dev_new, dev_off, graphics_off, jpeg, pdf, png, svg, tiff
from rparity.plots.graphics.generic import plot
from rparity.plots.graphics.histogram import Histogram, hist
from rparity.plots.graphics.legend import legend
from rparity.plots.graphics.margins import axis, box, grid, mtext, plot_new
from rparity.plots.graphics.matrices import image, matlines, matplot
from rparity.plots.graphics.overlays import abline, lines, points, text, title
from rparity.plots.graphics.pairs import pairs
from rparity.plots.graphics.palettes import (
    brewer_pal,
    cm_colors,
    colorRampPalette,
    gray_colors,
    hcl_colors,
    heat_colors,
    palette,
    rainbow,
    terrain_colors,
    topo_colors,
)
from rparity.plots.graphics.shapes import arrows, polygon, rect, rug, segments
from rparity.plots.heat.corrplot import corrplot
from rparity.plots.heat.heatmap import heatmap
from rparity.plots.heat.heatmap_2 import heatmap_2
from rparity.plots.heat.pheatmap import pheatmap
from rparity.plots.heat.schemes import COL1, COL2, bluered, greenred, redgreen
from rparity.plots.pages import arrange_plots, ggsave
from rparity.plots.partitions.choice import fviz_gap_stat, fviz_nbclust
from rparity.plots.partitions.clusplot import clusplot
from rparity.plots.partitions.density import kNNdistplot
from rparity.plots.partitions.eclust import eclust, get_clust_tendency
from rparity.plots.partitions.fviz_cluster import fviz_cluster
from rparity.plots.partitions.fviz_mclust import fviz_mclust
from rparity.plots.partitions.hcpc import HCPC
from rparity.plots.partitions.silhouettes import fviz_silhouette
from rparity.plots.reduction.autoplot import autoplot
from rparity.plots.reduction.biplot import biplot
from rparity.plots.reduction.cluster_outlines import plot_nested_clusters, plot_overlapping_clusters
from rparity.plots.reduction.fa_parallel import fa_parallel
from rparity.plots.reduction.facto_ca import CA, MCA
from rparity.plots.reduction.facto_pca import PCA as PCA
from rparity.plots.reduction.fviz_bars import fviz_contrib, fviz_cos2, fviz_eig
from rparity.plots.reduction.fviz_ca import (
    fviz_ca_biplot,
    fviz_ca_col,
    fviz_ca_row,
    fviz_mca_biplot,
    fviz_mca_ind,
    fviz_mca_var,
)
from rparity.plots.reduction.fviz_pca import fviz_pca_biplot, fviz_pca_ind, fviz_pca_var
from rparity.plots.reduction.screeplot import screeplot
from rparity.plots.trees.banners import bannerplot
from rparity.plots.trees.color_branches import color_branches
from rparity.plots.trees.dendrograms import pltree, rect_hclust
from rparity.plots.trees.fviz_dend import fviz_dend
from rparity.plots.trees.fviz_dist import fviz_dist
from rparity.plots.trees.tanglegram import tanglegram
from rparity.proximity.axioms import Verdict, is_additive, is_metric, is_ultrametric
from rparity.proximity.daisy import daisy
from rparity.proximity.dissimilarity import Dissimilarity
from rparity.proximity.dist import dist
from rparity.proximity.get_dist import get_dist
from rparity.proximity.mahalanobis import mahalanobis
from rparity.proximity.simil import Simil, simil, similarity_to_dist
from rparity.proximity.triangle import Dist, as_dist
from rparity.reduction.ca_tables import get_ca_col, get_ca_row, get_mca_ind, get_mca_var
from rparity.reduction.cancor import Cancor, cancor
from rparity.reduction.cmdscale import Cmdscale, cmdscale
from rparity.reduction.corresp import corresp
from rparity.reduction.factanal import Factanal, factanal
from rparity.reduction.factominer.catdes import Catdes, catdes
from rparity.reduction.factominer.correspondence import Ca, Mca
from rparity.reduction.factominer.dimdesc import dimdesc
from rparity.reduction.gpa_rotation import (
    GPFoblq,
    GPForth,
    Random_Start,
    Varimax,
    oblimin,
    quartimax,
    quartimin,
)
from rparity.reduction.isomds import IsoMDS, isoMDS
from rparity.reduction.loadings import Loadings, loadings
from rparity.reduction.pca_tables import PcaInd, PcaVar, get_eigenvalue, get_pca_ind, get_pca_var
from rparity.reduction.prcomp import Prcomp, PrcompSummary, prcomp
from rparity.reduction.princomp import Princomp, PrincompSummary, princomp
from rparity.reduction.psych.adequacy import KMO, cortest_bartlett
from rparity.reduction.psych.alpha import Alpha, alpha
from rparity.reduction.psych.describe_by import describeBy
from rparity.reduction.psych.fa import fa
from rparity.reduction.psych.factor_pa import factor_pa
from rparity.reduction.psych.factor_tools import fa_sort, factor_congruence, smc
from rparity.reduction.psych.principal import principal
from rparity.reduction.psych.scores import factor_scores
from rparity.reduction.psych.summaries import PsychSummary
from rparity.reduction.rotation import Rotation, promax, varimax
from rparity.reduction.sammon import Sammon, sammon
from rparity.reduction.shepard import Shepard, ShepardDiagram
from rparity.reduction.som import Kohonen, KohonenSummary, getCodes, som
from rparity.reduction.somgrid import Somgrid, somgrid
from rparity.reduction.stress import Stress, StressByDimension, stress, stress_by_dimension
from rparity.validation.agreement import adjustedRandIndex
from rparity.validation.best_k import KmeansRuns, Pamk, calinhara, kmeansruns, pamk
from rparity.validation.cluster_stats import ClusterStats, cluster_stats
from rparity.validation.gap import ClusGap, clusGap, maxSE
from rparity.validation.hcpc import Hcpc
from rparity.validation.hcut import Hcut, hcut
from rparity.validation.hkmeans import Hkmeans, hkmeans
from rparity.validation.nbclust import NbClust, NbClustResult
from rparity.validation.silhouette import Silhouette, silhouette, sortSilhouette
from rparity.validation.squares import bss, wss
from rparity.validation.tidy_tables import augment, glance, tidy
from rparity.values.as_matrix import as_matrix
from rparity.values.conditions import RWarning
from rparity.values.generics import coef, fitted, predict, summary

# These export no name of their own: they register methods of `summary`, `predict` and `plot`.
# isort: split
import rparity.base.object_summaries
import rparity.base.summaries
import rparity.plots.anomaly.first_digits
import rparity.plots.anomaly.roc_curve
import rparity.plots.graphics.data
import rparity.plots.graphics.tables
import rparity.plots.partitions.fits
import rparity.plots.partitions.indices
import rparity.plots.partitions.links
import rparity.plots.partitions.mixtures
import rparity.plots.reduction.factor_plot
import rparity.plots.reduction.scaling
import rparity.plots.reduction.som_maps
import rparity.plots.trees.networks
import rparity.proximity.by_hand
import rparity.validation.new_rows  # noqa: F401

__all__ = [
    "CA",
    "COL1",
    "COL2",
    "HCPC",
    "KMO",
    "MCA",
    "Adclus",
    "Agnes",
    "Alpha",
    "Auc",
    "Benford",
    "Boxes",
    "Ca",
    "Cancor",
    "Catdes",
    "Clara",
    "Classified",
    "ClusGap",
    "ClusterStats",
    "Cmdscale",
    "ConfusionMatrix",
    "Dbscan",
    "Dendrogram",
    "Density",
    "Diana",
    "Dissimilarity",
    "Dist",
    "Eigen",
    "Factanal",
    "Fanny",
    "Fclust",
    "FpcDbscan",
    "GPFoblq",
    "GPForth",
    "Glm",
    "GlmSummary",
    "Hclust",
    "Hcpc",
    "Hcut",
    "Histogram",
    "Hkmeans",
    "IsoMDS",
    "Kmeans",
    "KmeansRuns",
    "Kohonen",
    "KohonenSummary",
    "Lda",
    "Lm",
    "LmSummary",
    "Loadings",
    "Manova",
    "ManovaSummary",
    "Mca",
    "Mclust",
    "MclustBIC",
    "MclustFit",
    "Mona",
    "Mst",
    "NbClust",
    "NbClustResult",
    "Pam",
    "Pamk",
    "PcaInd",
    "PcaVar",
    "Phylo",
    "Prcomp",
    "PrcompSummary",
    "PreProcess",
    "Princomp",
    "PrincompSummary",
    "PsychSummary",
    "Qda",
    "RWarning",
    "Random_Start",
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
    "Varimax",
    "Verdict",
    "abline",
    "adclus",
    "adjustcolor",
    "adjustedRandIndex",
    "aes_columns",
    "aes_values",
    "aggregate",
    "agnes",
    "alpha",
    "apply",
    "arrange_plots",
    "arrows",
    "as_dendrogram",
    "as_dist",
    "as_hclust",
    "as_matrix",
    "attr",
    "auc",
    "augment",
    "autoplot",
    "axis",
    "bannerplot",
    "barplot",
    "benford",
    "biplot",
    "bluered",
    "box",
    "boxplot",
    "brewer_pal",
    "bss",
    "calinhara",
    "cancor",
    "catdes",
    "centre_distance_scores",
    "clara",
    "clusGap",
    "clusplot",
    "cluster_stats",
    "cm_colors",
    "cmdscale",
    "cmeans",
    "coef",
    "col2rgb",
    "colorRampPalette",
    "color_branches",
    "confusionMatrix",
    "cophenetic",
    "cor",
    "corresp",
    "corrplot",
    "cortest_bartlett",
    "cov",
    "cov2cor",
    "createDataPartition",
    "curve",
    "cut",
    "cutree",
    "daisy",
    "data",
    "dbscan",
    "dendlist",
    "density",
    "describeBy",
    "dev_new",
    "dev_off",
    "diana",
    "dimdesc",
    "dist",
    "eclust",
    "eigen",
    "emControl",
    "entanglement",
    "fa",
    "fa_parallel",
    "fa_sort",
    "factanal",
    "factor_congruence",
    "factor_pa",
    "factor_scores",
    "fanny",
    "fitted",
    "fpc_dbscan",
    "from_linkage",
    "fviz_ca_biplot",
    "fviz_ca_col",
    "fviz_ca_row",
    "fviz_cluster",
    "fviz_contrib",
    "fviz_cos2",
    "fviz_dend",
    "fviz_dist",
    "fviz_eig",
    "fviz_gap_stat",
    "fviz_mca_biplot",
    "fviz_mca_ind",
    "fviz_mca_var",
    "fviz_mclust",
    "fviz_nbclust",
    "fviz_pca_biplot",
    "fviz_pca_ind",
    "fviz_pca_var",
    "fviz_screeplot",
    "fviz_silhouette",
    "geom_text_repel",
    "getCodes",
    "get_ca_col",
    "get_ca_row",
    "get_clust_tendency",
    "get_dist",
    "get_eig",
    "get_eigenvalue",
    "get_mca_ind",
    "get_mca_var",
    "get_pca_ind",
    "get_pca_var",
    "ggsave",
    "glance",
    "glm",
    "graphics_off",
    "gray",
    "gray_colors",
    "greenred",
    "grid",
    "hcl",
    "hcl_colors",
    "hclust",
    "hcut",
    "head",
    "heat_colors",
    "heatmap",
    "heatmap_2",
    "hist",
    "hkmeans",
    "hsv",
    "image",
    "is_additive",
    "is_metric",
    "is_ultrametric",
    "isoMDS",
    "jitter",
    "jpeg",
    "kNNdist",
    "kNNdistplot",
    "kmeans",
    "kmeansruns",
    "knn",
    "labels",
    "layout",
    "lda",
    "ldahist",
    "legend",
    "lines",
    "lm",
    "load",
    "loadings",
    "lof",
    "mahalanobis",
    "mahalanobis_scores",
    "manova",
    "matlines",
    "matplot",
    "matrix",
    "maxSE",
    "mclustBIC",
    "model_matrix",
    "mona",
    "mst",
    "mtext",
    "mvrnorm",
    "na_omit",
    "names",
    "nj",
    "oblimin",
    "order_dendrogram",
    "pairs",
    "palette",
    "pam",
    "pamk",
    "par",
    "pdf",
    "pheatmap",
    "pie",
    "plot",
    "plot_nested_clusters",
    "plot_new",
    "plot_overlapping_clusters",
    "pltree",
    "png",
    "points",
    "polygon",
    "prcomp",
    "preProcess",
    "predict",
    "pretty",
    "principal",
    "princomp",
    "print_r",
    "promax",
    "qda",
    "qqline",
    "qqnorm",
    "qqplot",
    "quartimax",
    "quartimin",
    "rainbow",
    "rbinom",
    "readRDS",
    "read_csv",
    "read_csv2",
    "read_delim",
    "read_delim2",
    "read_table",
    "reconstruction_scores",
    "rect",
    "rect_hclust",
    "redgreen",
    "reorder",
    "residuals",
    "rexp",
    "rgb",
    "rnorm",
    "roc",
    "rpois",
    "rug",
    "runif",
    "sammon",
    "sample",
    "scale",
    "screeplot",
    "sd",
    "segments",
    "set_seed",
    "set_threads",
    "silhouette",
    "simil",
    "similarity_to_dist",
    "smc",
    "som",
    "somgrid",
    "sortSilhouette",
    "stress",
    "stress_by_dimension",
    "summary",
    "svd",
    "svg",
    "table",
    "tanglegram",
    "terrain_colors",
    "text",
    "threshold_clusters",
    "tidy",
    "tiff",
    "title",
    "to_linkage",
    "topo_colors",
    "var",
    "varimax",
    "write_csv",
    "wss",
    "xtabs",
]

# factoextra has two names for each of these.
fviz_screeplot = fviz_eig
get_eig = get_eigenvalue

# The star import leaves out `PCA`, which would replace scikit-learn's in a script that has both.
PUBLIC = [*__all__, "PCA"]
