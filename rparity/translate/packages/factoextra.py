"""R's package factoextra."""

from rparity.translate.record import Record, ours, pure, special
from rparity.translate.tidyverse.vectors import meaning

ATTACHES = ("ggplot2",)
RECORDS = [
    *pure("get_dist hcut get_eigenvalue get_pca_var get_pca_ind"),
    *ours("fviz_nbclust", makes_ggplot=True),
    *pure("fviz_cluster fviz_silhouette fviz_gap_stat fviz_dend fviz_dist", makes_ggplot=True),
    *pure("fviz_eig fviz_contrib fviz_cos2 fviz_pca_ind fviz_pca_var", makes_ggplot=True),
    *pure("fviz_pca_biplot", makes_ggplot=True, refuses=("biplot_type",)),
    Record("fviz_screeplot", "fviz_eig", random=False, makes_ggplot=True),
    Record("fviz_pca", "fviz_pca_biplot", random=False, makes_ggplot=True),
    *special(
        "get_pca",
        rewrite=meaning(
            "res_pca element='var'",
            "if (element == 'var') get_pca_var(res_pca) else get_pca_ind(res_pca)",
        ),
    ),
    Record("get_eig", "get_eigenvalue", random=False),
]
