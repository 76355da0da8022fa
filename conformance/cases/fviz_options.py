"""The options of the ``fviz_*`` plots that change their look and not their numbers."""

from conformance.harness.case import Case
from conformance.harness.drawing import drawn

PCA = "prcomp(USArrests, scale = TRUE)"
TREE = "hclust(eurodist)"
OUTLIERS = {"labels": [1, 1, 1, 1, 0] * 5 + [2] * 25}


def themed(call, **options):
    python = Case(call).port.replace("THEME", "theme_bw()")
    r = call.replace("THEME", "ggplot2::theme_bw()")
    return drawn(r, f"from plotnine import theme_bw; {python}", **options)


def fortified(arguments):
    call = f"autoplot(prcomp(iris4), iris, {arguments})"
    return drawn(f"loadNamespace('ggfortify'); ggplot2::{call}", Case(call).port)


CASES = [
    fortified("scale = 0, x = 2, y = 3, color = 'Species'"),
    fortified("xlim = c(-0.5, 0.5), ylim = c(-0.5, 0.5)"),
    fortified("frame = TRUE, frame.colour = 'Species'"),
    fortified(
        "label = TRUE, label.label = 'Species', label.colour = 'red', label.size = 2, "
        "label.repel = TRUE"
    ),
    fortified(
        "loadings.label = TRUE, loadings = TRUE, loadings.label.colour = 'blue', "
        "loadings.label.hjust = 1"
    ),
    fortified("loadings.label = TRUE, loadings = TRUE, loadings.label.vjust = 1"),
    drawn(
        "library(ggplot2); ggplot() + ggrepel::geom_text_repel(aes(Murder, Rape, "
        "label = Assault), head(USArrests), seed = 1)",
        "import plotnine as p9; p9.ggplot() + geom_text_repel(p9.aes('Murder', 'Rape', "
        "label='Assault'), head(USArrests), seed=1)",
    ),
    drawn(
        f"page <- gridExtra::arrangeGrob(p <- fviz_eig({PCA}), nrow = 1, ncol = 1); p",
        Case(f"arrange_plots(fviz_eig({PCA}), nrow = 1, ncol = 1)[0]").port,
    ),
    fortified("loadings = TRUE"),
    fortified(
        "colour = 'Species', size = 3, alpha = 0.5, shape = 17, frame.type = 't', "
        "frame.level = 0.8, frame.alpha = 0.5, main = 'a'"
    ),
    fortified(
        "variance_percentage = FALSE, loadings = TRUE, loadings.colour = 'blue', "
        "loadings.label = TRUE, loadings.label.size = 6, loadings.label.repel = TRUE"
    ),
    themed("fviz_cluster(pam(USArrests, 3), ggtheme = THEME)"),
    themed(f"fviz_contrib({PCA}, 'var', color = 'red', xtickslab.rt = 90, ggtheme = THEME)"),
    themed(f"fviz_eig({PCA}, ggtheme = THEME)"),
    themed(
        f"fviz_dend({TREE}, main = 'a', xlab = 'b', ylab = 'c', sub = 'd', ggtheme = THEME)",
        apart={"title": "R takes sub and then leaves it out"},
    ),
    drawn(
        "fviz_cluster(list(data = USArrests, cluster = labels), outlier.color = 'red', "
        "outlier.shape = 4, outlier.pointsize = 3, outlier.labelsize = 8)",
        "fviz_cluster({'data': USArrests, 'cluster': labels}, outlier_color='red', "
        "outlier_shape=4, outlier_pointsize=3, outlier_labelsize=8)",
        data=OUTLIERS,
    ),
    Case(
        "fviz_gap_stat(clusGap(ruspini, pam, 5, B = 3, verbose = FALSE), "
        "maxSE = list(method = 'globalmax', SE.factor = 1))",
        "fviz_gap_stat(clusGap(ruspini, pam, 5, B=3, verbose=False), "
        "maxSE={'method': 'globalmax', 'SE.factor': 1})",
        printed=False,
    ),
    drawn(
        f"fviz_dend({TREE}, k = 4, palette = 'jco', color_labels_by_k = FALSE, "
        "label_cols = 'blue', labels_track_height = 900, lwd = 1)"
    ),
    drawn(
        f"fviz_dend({TREE}, 3, show_labels = FALSE, rect = TRUE, rect_border = 'red', "
        "rect_lty = 1, rect_fill = TRUE, lower_rect = -100)"
    ),
    drawn(
        f"fviz_dend({TREE}, h = 2500)",
        apart=dict.fromkeys(
            ("line", "text", "word"), "R colours five groups where the cut makes four"
        ),
    ),
    drawn("fviz_dist(eurodist, order = FALSE, show_labels = FALSE)"),
    drawn("fviz_cluster(kmeans(iris4, 3), iris4, geom = 'point')"),
    drawn("fviz_cluster(pam(USArrests, 3), ellipse.type = 'confidence', palette = 'jco')"),
    drawn("fviz_cluster(pam(iris4, 3), geom = 'point', ellipse.type = 't', palette = 'Set1')"),
    drawn("fviz_silhouette(pam(ruspini, 3))"),
    drawn("fviz_nbclust(ruspini, pam, 'silhouette', k.max = 5)"),
    drawn("fviz_gap_stat(clusGap(ruspini, pam, 5, B = 3, verbose = FALSE))"),
    drawn(f"fviz_eig({PCA}, addlabels = TRUE, bar_width = 0.5)"),
    drawn(f"fviz_cos2({PCA}, 'ind', 1:2, 'red', 'blue', 'asc', 5, 90)"),
    themed(f"fviz_cos2({PCA}, 'var', ggtheme = THEME)"),
    drawn(f"fviz_pca_var({PCA}, col.var = 'contrib', gradient.cols = c('blue', 'gold', 'red'))"),
    drawn(
        "fviz_pca_ind(prcomp(iris4), geom = 'point', habillage = iris$Species, addEllipses = TRUE)"
    ),
    drawn(
        "fviz_dist(eurodist, lab_size = 6, gradient = list(low = 'blue', "
        "mid = 'white', high = 'red'))",
        "fviz_dist(eurodist, lab_size=6, gradient={'low': 'blue', 'mid': 'white', 'high': 'red'})",
        apart={"area": "R orders the data and then draws them by the alphabet; we keep the order"},
    ),
    drawn(
        f"fviz_pca_biplot({PCA}, geom.ind = 'point', geom.var = c('point', 'text'), "
        "col.var = 'red', fill.var = 'white', alpha.var = 0.5, title = 'a')"
    ),
    drawn(f"fviz_dend({TREE}, 3, color_labels_by_k = FALSE)"),
    drawn(f"fviz_pca_var({PCA}, geom = 'point', pointshape = 21, fill.var = 'red')"),
    drawn(f"fviz_pca_biplot({PCA}, geom.var = 'point', pointshape = 21, fill.var = 'red')"),
    drawn(f"fviz_pca_biplot({PCA}, invisible = 'ind', repel = TRUE)"),
    Case(
        f"fviz_pca_biplot({PCA}, select.ind = list(cos2 = 5), select.var = list(contrib = 2))",
        f"fviz_pca_biplot({PCA}, select_ind={{'cos2': 5}}, select_var={{'contrib': 2}})",
        printed=False,
    ),
    drawn(f"fviz_pca_ind({PCA}, geom.ind = 'text', col.ind.sup = 'red')"),
    Case(f"fviz_pca_var({PCA}, axes = c(3, 1), geom = 'arrow')", printed=False),
    drawn(
        f"fviz_pca_var({PCA}, geom.var = 'point', fill.var = 'red', alpha.var = 0.5, "
        "col.quanti.sup = 'red')"
    ),
]
