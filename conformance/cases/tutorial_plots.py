"""The forms of plot calls that tutorials use, as the translator writes them."""

from conformance.cases.companion_plots import drawn, like, styled
from conformance.cases.course_verbs import translated
from conformance.cases.heat_maps import mapped
from conformance.cases.more_plots import OTHER, PAIRS, projected
from conformance.harness.drawing import drawn as drawn_directly

TITLES = "xlab = 'a', ylab = 'b'"
SCATTER = f"plot(mtcars$wt, mtcars$mpg, {TITLES})"
SHAPE = "c(3, 20), cov(mtcars[c('wt', 'mpg')]), 2"
SCORES = "iris$Petal.Width, iris$Species"
CARS = "cor(mtcars[4:7])"
CHANCES = f"{CARS}, p.mat = corrplot::cor.mtest(mtcars[4:7])$p"
STARS = "insig = 'label_sig', sig.level = c(1e-4, 0.01)"
BARE = "method = 'color', cl.pos = 'n'"
CELLS = "R draws cells and the key with other routines; other cases compare their colours"
MODEL = "lm(mpg ~ wt + hp, mtcars)"
CALL = "R writes the model's code below the plot"
ARCS = "our arcs have other corners, and we also draw wedges of no size"
CURVES = "our curves cover each group's own range, and the plot's edges cut them off"


def without_drawing(code):
    return translated(f"{code}, plot = FALSE)")


CASES = [
    # Base graphics
    drawn(f"plot(NULL, xlim = 0:1, ylim = c(2, 4), {TITLES}); points(0.5, 3)"),
    drawn("plot(USArrests[1:9, 1:3], c('a', 'b', 'c'))"),
    drawn(f"f <- function(x) x^2; plot(f, -1, 2, {TITLES})"),
    drawn(f"plot(mpg ~ wt, mtcars, subset = cyl > 4, col = 2, {TITLES})"),
    drawn("pairs(~ mpg + wt + hp, data = mtcars, subset = cyl > 4)"),
    drawn("barplot(GNP ~ Year, data = longley, subset = Year > 1955)"),
    drawn(f"{SCATTER}; abline(a = colMeans(mtcars)[1], b = 0)"),
    drawn(f"{SCATTER}; legend(list(x = 3, y = 30), c('a', 'b'), pch = 1, cex = c(1, 1))"),
    drawn(f"{SCATTER}; legend(c(3, 4), c(25, 30), c('a', 'b'), pch = 1, text.width = NA)"),
    drawn(f"h <- hist(mtcars$mpg, main = '', {TITLES}); lines(h, col = 2)"),
    without_drawing("boxplot(mtcars$hp"),
    without_drawing("boxplot(mtcars$hp[1:9] ~ mtcars$am[1:9]"),
    without_drawing("boxplot(split(mtcars$mpg, mtcars$cyl)"),
    without_drawing("boxplot(list(a = 1:3, b = c(2, 9, 4, 1))"),
    without_drawing("boxplot(Sepal.Width ~ Species, iris, subset = Sepal.Length > 5"),
    without_drawing("boxplot(iris$Sepal.Width ~ iris$Species * rep(1:2, 75)"),
    drawn(
        "stars(USArrests[1:4, ] / 300, scale = FALSE, radius = FALSE, labels = 1:4, len = 2, "
        "locations = cbind(1:4, c(1, 3, 1, 3)), col.lines = 1:4)",
        line="R draws a black outline under each coloured one",
    ),
    drawn(
        "plot(-1:1, -1:1, xlab = '', ylab = ''); stars(USArrests[1:4, ], locations = c(0, 0), "
        "draw.segments = TRUE, col.segments = 5:8, add = TRUE)",
        area=ARCS,
        line=ARCS,
    ),
    # Colours
    translated("rgb(red = 127, green = 0, blue = 9, max = 255)"),
    translated("rgb(0:1, 0, 0, names = c('a', 'b'))"),
    translated("colorRampPalette(c('red', 'blue', 'yellow', 'black'), space = 'Lab')(60)"),
    translated("colorRampPalette(RColorBrewer::brewer.pal(11, 'Spectral'), space = 'Lab')(100)"),
    # Partitions
    *(drawn_directly(f"clusplot(pam(ruspini, 3), labels = {n}, main = 'a')") for n in (1, 5)),
    drawn_directly(
        "plot(clusGap(ruspini, pam, 3, B = 3, verbose = FALSE), axes = FALSE, "
        "do.arrows = FALSE, main = '', ylab = 'a')"
    ),
    drawn("library(mclust); plot(Mclust(iris[1:4], 2:3, 'EII'), iris[1:4], what = 'BIC')"),
    drawn("fpc::plotcluster(iris[1:4], as.integer(iris$Species), method = 'dc')"),
    *(
        drawn_directly(f"fviz_cluster(pam(iris4, 3), geom = 'point', palette = '{name}')")
        for name in ("grey", "viridis", "tron", "futurama", "igv", "locuszoom")
    ),
    drawn(f"MASS::ldahist({SCORES}, width = 0.4, type = 'both')", line=CURVES),
    drawn(
        "v <- 1:20 / 4; MASS::ldahist(v, rep(1:2, 10), width = 2, type = 'd', sep = FALSE)",
        line=CURVES,
    ),
    drawn(
        "v <- 1:20 / 4; MASS::ldahist(v, rep(1:2, 10), width = 2, type = 'd', sep = TRUE)",
        line=CURVES,
    ),
    like(
        "as.matrix(unname(cars[sort(chull(cars)), ]), rownames.force = FALSE)",
        "import plotnine as p9\n"
        "p = p9.ggplot() + r.stat_chull(p9.aes('speed', 'dist'), data('cars'), geom='polygon')\n"
        "np.unique(p.draw().axes[0].collections[0].get_paths()[0].vertices, axis=0)",
    ),
    like(
        "pdf(NULL); dev.control('enable'); plot(1:3); dev.copy(pdf, NULL); found <- par('usr'); "
        "graphics.off(); found",
        "import matplotlib.pyplot as plt; plt.close('all'); plot([1, 2, 3]); pdf(None)\n"
        "[r.dev_copy(), np.array(plt.figure(2).axes[0].axis()), dev_off()][1]",
    ),
    # Ellipses
    drawn(f"{SCATTER}; car::ellipse({SHAPE}, col = 2, fill = TRUE)"),
    drawn(f"car::ellipse({SHAPE}, add = FALSE, grid = FALSE)"),
    drawn(f"car::dataEllipse(mtcars$wt, mtcars$mpg, levels = c(0.3, 0.8), grid = FALSE, {TITLES})"),
    # Trees
    styled("dendextend::sort_levels_values(c(a = 7, b = 7, c = 1, d = 2, e = 1))"),
    styled("dendextend::labels_colors(dendextend::set(TREE, 'labels_colors', 1:9, TRUE))"),
    styled("labels(dendextend::set(as.dendrogram(hclust(dist(c(1, 5, 2)))), 'labels_to_char'))"),
    styled("plot(dendextend::set(TREE, 'branches_k_lty', k = 3))", drawn),
    styled("plot(dendextend::hang.dendrogram(TREE, hang_height = 9))", drawn),
    styled("plot(dendextend::color_labels(TREE, labels = labels(TREE), col = 2:3))", drawn),
    styled("plot(dendextend::color_labels(TREE, labels = labels(TREE)[2:3], col = 2:3))", drawn),
    styled("plot(dendextend::assign_values_to_leaves_nodePar(TREE, 2:3, 'lab.col'))", drawn),
    styled(
        "lapply(dendextend::set(dendextend::dendlist(a = TREE, b = rev(TREE)), 'labels', "
        "letters[1:9]), labels)"
    ),
    like(
        "c(1, 2, 3)",  # R leaves the colours in the order in which they are given
        "plot(as_dendrogram(tree := hclust(dist([1, 5, 2]))), horiz=True)\n"
        "ax = r.colored_bars(['#010000', '#020000', '#030000'], tree, sort_by_labels_order=False, "
        "horiz=True)\nnp.rint(255 * np.asarray(ax.collections[0].get_array())[:, 0, 0])",
    ),
    styled("dendextend::labels_colors(dendextend::color_labels(TREE, labels = 'Alaska', col = 2))"),
    *(styled(f"dendextend::ladderize(TREE, {side})") for side in ("TRUE", "right = FALSE")),
    styled(f"lapply(dendextend::untangle(TREE, {OTHER}, method = 'ladderize'), labels)"),
    *(
        styled(f"{pair}; lapply(dendextend::untangle(a, b, method = 'random', R = 30), labels)")
        for pair in PAIRS
    ),
    styled(f"dendextend::untangle_random_search(TREE, {OTHER}, 5)"),
    like(
        "tree <- dendextend::`labels_cex<-`(as.dendrogram(hclust(dist(c(1, 5, 2)))), "
        "value = 1:3 / 2); unname(dendextend::labels_cex(tree))",
        "tree = r.with_label_sizes(as_dendrogram(hclust(dist([1, 5, 2]))), [0.5, 1, 1.5])\n"
        "np.array([look['lab.cex'] for look in tree.notes['nodePar'].values()])",
    ),
    # Checks of assumptions
    *(drawn(f"stats:::plot.lm({MODEL}, {number}, id.n = 2)", title=CALL) for number in range(1, 5)),
    drawn_directly(
        f"plot({MODEL}, which = 5, id.n = 1)",
        "plot(lm('mpg ~ wt + hp', mtcars), which=5, id_n=1)",
        apart={"title": CALL},
    ),
    projected("car::qqPlot(USArrests$Rape)"),
    projected("car::qqPlot(airquality$Ozone, main = 'a')"),
    projected("car::qqPlot(rowSums(scale(USArrests)^2), distribution = 'chisq', df = 4)"),
    # Heat maps
    *(
        translated(f"corrplot::corrMatOrder(cor(mtcars), {how})")
        for how in ("'AOE'", "'FPC'", "'alphabet'", "'hclust', 'ward.D2'")
    ),
    mapped("heatmap.2(x, Colv = 'NA', dendrogram = 'row', srtCol = NULL)"),
    mapped("heatmap.2(x, Rowv = 'NA', dendrogram = 'column')"),
    mapped("pheatmap(x, annotation = batches, filename = NA, width = 4, height = 5)"),
    drawn(f"corrplot::corrplot({CHANCES}, {STARS}, tl.pos = 'tp', {BARE})", area=CELLS),
    drawn(
        f"corrplot::corrplot.mixed({CARS}, upper = 'number', diag = 'u', tl.pos = 'lt')",
        area=CELLS,
        line=CELLS,
    ),
]
