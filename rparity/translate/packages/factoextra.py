"""R's package factoextra."""

from rparity.translate.emit import stand_ins
from rparity.translate.plot_arguments import OF_CORRESPONDENCE, OF_GGPUBR, OF_GROUPS, OF_MAPS
from rparity.translate.record import Record, ours, pure, special
from rparity.translate.tidyverse.vectors import meaning

ATTACHES = ("ggplot2",)
_OF_BIC = "model.names palette legend main xlab ylab"
RECORDS = [
    *pure("get_dist hcut get_eigenvalue get_pca_var get_pca_ind"),
    *ours("fviz_nbclust", makes_ggplot=True),
    *pure("fviz_cluster", makes_ggplot=True, only_in_r=(*OF_GROUPS, "star.plot")),
    *special("fviz_mclust_bic", rewrite=stand_ins.drawn_with("fviz_mclust", _OF_BIC, what="BIC")),
    *special(
        "fviz_ellipses",
        rewrite=stand_ins.drawn_as(
            "fviz_pca_ind",
            "X habillage axes=1:2 ellipse_type='confidence' palette=NULL geom=c('point','text')",
            "factoextra::fviz_pca_ind(X, axes, geom, habillage = habillage, palette = palette, "
            "addEllipses = TRUE, ellipse.type = ellipse_type)",
        ),
    ),
    *special(
        "hkmeans_tree",
        draws="plot",
        rewrite=stand_ins.drawn_as(
            "plot",
            "hkmeans cex=1",
            "{ plot(hkmeans$hclust, hang = -1, sub = '', xlab = '', cex = cex); "
            "rect.hclust(hkmeans$hclust, length(hkmeans$size), "
            "border = seq_along(hkmeans$size)) }",
        ),
    ),
    *pure("fviz_silhouette", makes_ggplot=True, only_in_r=OF_GROUPS),
    *pure(
        "fviz_dend",
        makes_ggplot=True,
        rewrite=stand_ins.round_tree,
        only_in_r=OF_GGPUBR,
        ignores=("repel", "phylo_layout"),
    ),
    *pure("fviz_gap_stat fviz_dist", makes_ggplot=True),
    *pure("fviz_eig fviz_contrib fviz_cos2", makes_ggplot=True, only_in_r=OF_GGPUBR),
    *pure("fviz_pca_ind fviz_pca_var", makes_ggplot=True, only_in_r=OF_MAPS),
    *pure("fviz_pca_biplot", makes_ggplot=True, refuses=("biplot_type",), only_in_r=OF_MAPS),
    Record("fviz_screeplot", "fviz_eig", random=False, makes_ggplot=True, only_in_r=OF_GGPUBR),
    Record("fviz_pca", "fviz_pca_biplot", random=False, makes_ggplot=True, only_in_r=OF_MAPS),
    *pure("get_ca_row get_ca_col get_mca_ind get_mca_var"),
    *pure("fviz_ca_biplot fviz_ca_row fviz_ca_col", makes_ggplot=True, only_in_r=OF_CORRESPONDENCE),
    *pure(
        "fviz_mca_biplot fviz_mca_ind fviz_mca_var", makes_ggplot=True, only_in_r=OF_CORRESPONDENCE
    ),
    Record(
        "fviz_ca", "fviz_ca_biplot", random=False, makes_ggplot=True, only_in_r=OF_CORRESPONDENCE
    ),
    Record(
        "fviz_mca", "fviz_mca_biplot", random=False, makes_ggplot=True, only_in_r=OF_CORRESPONDENCE
    ),
    *special(
        "get_pca",
        rewrite=meaning(
            "res_pca element='var'",
            "if (element == 'var') get_pca_var(res_pca) else get_pca_ind(res_pca)",
        ),
    ),
    *special("fviz", rewrite=stand_ins.map_of_an_element),
    *pure("fviz_add", makes_ggplot=True, only_in_r=()),
    Record("get_eig", "get_eigenvalue", random=False),
]
