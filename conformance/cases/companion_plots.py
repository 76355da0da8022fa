"""The plots of other packages that translations draw, and dendextend's styles."""

from dataclasses import replace

from conformance.cases.course_verbs import translated
from conformance.harness.case import Case
from conformance.harness.drawing import ECHOED_CODE, Drawn

TREE = "as.dendrogram(hclust(dist(USArrests[1:9, ])))"
LOADING = "suppressMessages({loadNamespace('colorspace'); loadNamespace('dendextend')}); "


def drawn(code, **apart):
    case = translated(code)
    return Drawn(code, case.port, data=case.data, printed=False, apart=apart)


def styled(code, make=translated):
    case = make(code.replace("TREE", TREE))
    return replace(case, r=LOADING + case.r)


def like(r, python):
    """R's side is plain R, for a package that is not among the reference ones."""
    return Case(r, f"from rparity import r; {python}")


def fa_labels(cut):
    return (
        "local({l <- unclass(psych::fa(mtcars[1:6], 2, rotate = 'none')$loadings); "
        f"sort(round(l[abs(l) > {cut}], 2))}})"
    )


CASES = [
    translated("lowess(mtcars$wt, mtcars$mpg)"),
    translated("lowess(iris$Sepal.Length, iris$Petal.Width, f = 0.2, iter = 1)"),
    translated("lowess(cbind(rnorm(500), rnorm(500)))"),
    drawn(
        "dotchart(priced, labels = c('x', 'y', 'z'), pch = 19, color = 2, cex = 1.5, xlab = 'a')",
        title="R writes the labels in the margin",
        tick="our labels are those of the axis",
    ),
    drawn("MASS::parcoord(USArrests[1:5, ], col = 1:5, lty = 1:2)"),
    like(
        "m <- as.matrix(USArrests[1:2, 1:3]); "
        "sort(contourLines(1:2, 1:3, m, levels = 200)[[1]]$y)[1]",
        "ax = r.contour([1, 2], [1, 2, 3], USArrests.iloc[:2, :3], levels=200, drawlabels=False)\n"
        "ax.collections[-1].get_paths()[0].vertices[:, 1].min()",
    ),
    like(
        "pretty(range(wide), 4)",
        "image(wide); r.contour(wide, nlevels=4, col=2, add=True).collections[-1].levels",
    ),
    drawn("pairs(mtcars[c(1, 6)], panel = panel.smooth)"),
    drawn("plot(v, v^2); panel.smooth(v, rev(v), col.smooth = 4)", **ECHOED_CODE),
    like(
        "c(letters[1:5], 5 * 4)",
        "r.stars(USArrests.head(5), col_stars=2)\n"
        "ax = r.stars(USArrests.head(5), labels=list('abcde'), draw_segments=True, "
        "ncol=2, main='A')\n"
        "r.c([text.get_text() for text in ax.texts], len(ax.patches) + len(ax.collections))",
    ),
    drawn("fpc::plotcluster(iris[1:4], as.integer(iris$Species))"),
    drawn("fpc::plotcluster(iris[1:4], cutree(hclust(dist(iris[1:4])), 6))"),
    drawn("psych::scree(USArrests, factors = FALSE, main = 'A')"),
    drawn("psych::scree(mtcars, pc = FALSE)"),
    styled("dendextend::set(TREE, 'branches_lwd', 1:2)"),
    styled("dendextend::set(dendextend::set(TREE, 'labels_cex', 0.5), 'labels_col', k = 2)"),
    styled("dendextend::set(dendextend::set(TREE, 'nodes_pch', 19), 'branches_k_color', k = 3)"),
    styled("dendextend::set(TREE, 'labels', value = letters[1:9])"),
    styled("dendextend::color_labels(TREE, k = 2, col = c('red', 'blue'))"),
    styled("dendextend::color_labels(TREE, h = 100)"),
    styled("dendextend::`labels_colors<-`(TREE, value = 1:9)"),
    styled("dendextend::`labels<-`(TREE, value = LETTERS[1:9])"),
    styled("dendextend::hang.dendrogram(TREE, hang = 0.2)"),
    styled("plot(dendextend::set(dendextend::color_labels(TREE, 3), 'leaves_pch', 19))", drawn),
    like(
        "outer(1:4, 1:4, Vectorize(function(i, j) cor.test(iris[, i], iris[, j])$p.value))",
        "r.cor_pmat(iris4).to_numpy()",
    ),
    like(
        "x <- round(cor(swiss), 2); o <- hclust(as.dist((1 - x) / 2))$order; x <- x[o, o]; "
        "x[upper.tri(x)] <- NA; reshape2::melt(x, na.rm = TRUE)",
        "r.ggcorrplot(cor(swiss), 'circle', 'lower', 'bw', 'A', show_diag=True, hc_order=True, "
        "colors=[1, 2, 3], outline_color=1, lab=True, lab_size=3, tl_cex=8).data.iloc[:, :3]",
    ),
    like(
        "x <- psych::corr.test(swiss, adjust = 'none'); c(round(x$r, 2) * (x$p <= 0.05))",
        "r.ggcorrplot(cor(swiss), p_mat=r.cor_pmat(swiss), insig='blank').data['value'].to_numpy()",
    ),
    like(
        "sprintf('Corr:\\n%.3f', cor(iris[1:3])[upper.tri(diag(3))])",
        "p = r.ggpairs(iris, [1, 2, 3], color=iris.Species, title='A')\n"
        "p.layers[2].geom.data['text'].to_numpy(object)",
    ),
    like(
        "sort(unique(c(0, hclust(eurodist)$height)))",
        "p = r.ggdendrogram(hclust(eurodist), labels=False, rotate=True)\n"
        "np.unique(p.layers[0].geom.data['y'])",
    ),
    like(
        "substr(ggsci::pal_jco()(3), 1, 7)",
        "import plotnine as p9\n"
        "p = p9.ggplot(iris, p9.aes('Sepal.Width', 'Petal.Width', color='Species'))\n"
        "r.ggpar(p + p9.geom_point(), 'jco', legend='top').scales[0].palette(3)",
    ),
    like(
        "sprintf('%.3f', cor(USArrests, method = 'spearman')[1, -1])",
        "panels = r.pairs_panels(USArrests, False, density=False, ellipses=True, digits=3, "
        "method='spearman', hist_col=3)\n[ax.texts[0].get_text() for ax in panels[0, 1:]]",
    ),
    like(
        fa_labels(0.4),
        "ax = r.fa_diagram(fa(mtcars.iloc[:, :6], 2, rotate='none'), cut=0.4, simple=False, "
        "digits=2, main='A')\n"
        "sorted(float(t.get_text()) for t in ax.texts if '0.' in t.get_text())",
    ),
]
