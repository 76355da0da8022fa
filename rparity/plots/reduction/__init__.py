"""Plots of components, configurations, maps and anomalies."""

# These only register methods of `plot`.
from rparity.plots.anomaly import first_digits, roc_curve  # noqa: F401
from rparity.plots.reduction import scaling, som_maps  # noqa: F401
from rparity.plots.reduction.biplot import biplot
from rparity.plots.reduction.cluster_outlines import plot_nested_clusters, plot_overlapping_clusters
from rparity.plots.reduction.fviz_bars import fviz_contrib, fviz_eig
from rparity.plots.reduction.fviz_pca import fviz_pca_biplot, fviz_pca_ind, fviz_pca_var
from rparity.plots.reduction.screeplot import screeplot

__all__ = [
    "biplot",
    "fviz_contrib",
    "fviz_eig",
    "fviz_pca_biplot",
    "fviz_pca_ind",
    "fviz_pca_var",
    "plot_nested_clusters",
    "plot_overlapping_clusters",
    "screeplot",
]
