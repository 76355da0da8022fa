"""Fuzzy clustering, and factoextra's wrappers around other methods."""

from rparity.translate.plot_arguments import OF_GROUPS
from rparity.translate.record import ours, pure

PACKAGES = {
    "cluster": [*pure("fanny", refuses=("trace_lev",))],
    "factoextra": [
        *pure("hkmeans"),
        *ours("eclust get_clust_tendency"),
        *pure("fviz_mclust", makes_ggplot=True, only_in_r=OF_GROUPS),
    ],
}
