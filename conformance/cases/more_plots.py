"""Rarer plots and colours that labs use, and dendextend's comparisons of trees."""

from conformance.cases.companion_plots import drawn, like, styled
from conformance.cases.course_verbs import translated
from conformance.harness.case import Case
from conformance.harness.drawing import ECHOED_CODE

OTHER = "as.dendrogram(hclust(dist(USArrests[9:1, 3:4], 'manhattan'), 'average'))"
PAIRS = [
    "; ".join(
        f"{name} <- as.dendrogram(hclust(dist({rows}), '{method}'))"
        for name, method in zip("ab", methods, strict=True)
    )
    for rows, methods in (
        ("scale(USArrests[1:25, ])", ("average", "ward.D2")),
        ("scale(swiss[1:30, ])", ("single", "complete")),
    )
]
SPACE = "s <- scatterplot3d::scatterplot3d"
COLOUR_LABELS = (
    "paint <- function(n, ink) { if (is.leaf(n)) { a <- attributes(n); "
    "attr(n, 'label') <- toupper(a$label); attr(n, 'nodePar') <- list(lab.col = ink) } else "
    "attr(n, 'edgePar') <- list(lwd = attr(n, 'members')); n }; "
    "dendrapply(TREE, paint, ink = 'red')"
)


def projected(code):
    """R's side needs a device, since the value comes from a plot."""
    case = translated(code)
    return Case(f"pdf(NULL); found <- {{{code}}}; dev.off(); found", case.port, data=case.data)


CASES = [
    # Colours
    translated("viridisLite::viridis(7)"),
    translated("viridisLite::viridis(4, 0.5, 0.1, 0.8, -1, 'C')"),
    translated("viridisLite::magma(5)"),
    translated("gplots::colorpanel(7, 'red', 'white', 'blue')"),
    translated("gplots::colorpanel(6, 'darkblue', 'yellow', 'white')"),
    translated("gplots::colorpanel(4, low = 'red', high = 'blue')"),
    translated("colorspace::rainbow_hcl(5)"),
    translated("colorspace::rainbow_hcl(3, c = 80, l = 60, start = 30, end = 200)"),
    translated("corrplot::cor.mtest(airquality[1:4], conf.level = 0.9)"),
    translated("scales::hue_pal()(7)"),
    translated("extendrange(mtcars$wt, f = 0.1)"),
    # Trees
    styled(f"dendextend::cor_cophenetic(TREE, {OTHER}, method_coef = 'kendall')"),
    styled(f"dendextend::cor_bakers_gamma(TREE, {OTHER})"),
    styled(f"dendextend::cor.dendlist(dendextend::dendlist(TREE, {OTHER}, TREE))"),
    styled(f"dendextend::cor.dendlist(dendextend::dendlist(a = TREE, b = {OTHER}), 'baker')"),
    styled(f"dendextend::dendlist(a = TREE, b = {OTHER})"),
    styled("dendextend::rotate(TREE, c(2, 5, 1, 9, 6, 3, 4, 8, 7))"),
    styled("dendextend::rotate(TREE, rownames(USArrests)[1:9])"),
    styled("dendextend::rotate(hclust(dist(USArrests[1:9, ])), 9:1)$order"),
    *(
        styled(f"{pair}; lapply(dendextend::untangle(a, b, method = '{method}'), labels)")
        for pair in PAIRS
        for method in ("labels", "step1side", "step2side")
    ),
    styled(f"dendextend::untangle(dendextend::dendlist(TREE, {OTHER}), method = 'step1side')"),
    styled("dendextend::get_branches_heights(TREE)"),
    styled("dendextend::labels_colors(TREE)"),
    styled("dendextend::labels_colors(dendextend::color_labels(TREE, 2))"),
    styled(
        "plot(dendextend::color_branches(TREE, clusters = c(2, 2, 2, 1, 1, 3, 3, 3, 0)))", drawn
    ),
    styled(COLOUR_LABELS),
    styled(
        "dendrapply(TREE, function(n) { if (is.leaf(n)) attr(n, 'nodePar') <- "
        "c(attributes(n)$nodePar, lab.col = 'blue'); n })"
    ),
    like(
        "h <- hclust(dist(USArrests[1:9, ])); unname(rgb(t(col2rgb(cutree(h, 3)[h$order])) / 255))",
        "tree = hclust(dist(USArrests.head(9))); plot(tree)\n"
        "np.array([f'#{bytes(ink).hex().upper()}' for ink in np.uint8(255 * r.colored_bars("
        "cutree(tree, 3), tree, 'k').collections[0].get_array()[0, :, :3] + 0.5)], object)",
    ),
    like(
        "pdf(NULL); h <- hclust(eurodist); plot(h); n <- lengths(rect.hclust(h, 3)); dev.off(); "
        "n - 0.33",
        "tree = hclust(eurodist); ax = plot(as_dendrogram(tree), horiz=True)\n"
        "rect_hclust(tree, 3, horiz=True); np.array([box.get_height() for box in ax.patches])",
    ),
    # Base graphics
    drawn("stripchart(Sepal.Length ~ Species, iris, vertical = TRUE, pch = 1:3, col = 2:4)"),
    drawn(
        "stripchart(USArrests[1:2], method = 'jitter', jitter = 0.2, group.names = c('a', 'b')); "
        "stripchart(list(50), add = TRUE)"
    ),
    drawn("plot(mpg ~ wt, mtcars); points(qsec ~ wt, mtcars, col = 2); lines(mpg ~ wt, mtcars)"),
    drawn("qqnorm(v); qqline(v, distribution = function(p) qchisq(p, 3))"),
    drawn("matplot(cbind(v, v^2), type = 'l'); matpoints(cbind(v, v^2), pch = 1)", **ECHOED_CODE),
    drawn("plot(hclust(eurodist), xlab = 'a', horiz = TRUE, yalab = 'b', lend = 1)"),
    like(
        "2 * c(1, 2, 4, 0.5 * c(1, 2, 4) / 4)",
        "r.symbols([1, 2, 3], [3, 1, 2], [1, 2, 4], inches=False, fg=2, bg=3)\n"
        "ax = r.symbols([1, 2, 3], [3, 1, 2], [1, 2, 4], inches=0.5, add=True)\n"
        "np.concatenate([circles.get_widths() for circles in ax.collections])",
    ),
    like(
        "x <- table(mtcars$cyl, mtcars$gear); c(t(x)) / max(x)",
        "counts = table(mtcars.cyl, mtcars.gear)\n"
        "ax = r.balloonplot(counts, xlab='a', ylab='b', main='c', dotcolor=2, label=False, "
        "show_margins=False)\nareas = ax.collections[0].get_sizes(); areas / areas.max()",
    ),
    like(
        "c(colnames(USArrests), 6)",
        "ax = r.stars(USArrests.head(5), nrow=1, key_loc=[2, 6])\n"
        "r.c([text.get_text() for text in ax.texts[5:]], len(ax.collections) // 2)",
    ),
    like(
        "pretty(range(wide), 5)",
        "r.filled_contour(wide, levels=[-9, 0, 9], col=[2, 3]); n, p = wide.shape\n"
        "ax = r.filled_contour(np.arange(n), np.arange(p), wide, nlevels=5, "
        "color_palette=rainbow)\n"
        "ax.collections[-1].levels",
    ),
    like(
        "TRUE",
        "plot([0, 1]); narrow, broad = r.strwidth(['ab', 'abab'], cex=2)\n"
        "bool(0.05 < narrow < broad < 0.3)",
    ),
    # Three dimensions
    like(
        "pdf(NULL); s <- scatterplot3d::scatterplot3d(USArrests[1:3], angle = 70); dev.off(); "
        "s$xyz.convert(1, 2, 3)",
        "r.scatterplot3d(USArrests.iloc[:, :3], angle=70)['xyz.convert'](1, 2, 3)",
    ),
    like(
        "c('PC1', 'PC3')",
        "ax = r.plot3d(prcomp(USArrests).x, type='l'); [ax.get_xlabel(), ax.get_zlabel()]",
    ),
    projected(f"{SPACE}(iris[1:3]); s$par.mar"),
    projected(f"{SPACE}(iris[1:3]); s$xyz.convert(iris[1:5, 1:3])"),
    projected(
        f"{SPACE}(mtcars$wt, mtcars$hp, mtcars$mpg, 2, 21, main = 'A', xlab = 'a', ylab = 'b', "
        "zlab = 'c', xlim = c(0, 9), ylim = c(0, 500), zlim = c(0, 33), scale.y = 0.7, "
        "angle = 125, grid = FALSE, box = FALSE, type = 'h', bg = 3, cex.symbols = 2); "
        "s$points3d(1, 2, 3, col = 4); s$xyz.convert(1:3, c(90, 200, 7), 11:13)"
    ),
    like(
        "c('a', 'b', 'c', rownames(USArrests)[1:3], 2)",
        "x, y, z, _ = USArrests.head(3).to_numpy().T\n"
        "r.plot3d(x, y, z, 'a', 'b', 'c', 's', 2, main='A'); r.plot3d(z, y, x, add=True)\n"
        "ax = r.text3d(x, y, z, USArrests.index, col=3); names = [t.get_text() for t in ax.texts]\n"
        "r.c(ax.get_xlabel(), ax.get_ylabel(), ax.get_zlabel(), names, len(ax.collections))",
    ),
    like(
        "as.numeric(prod(dim(as.matrix(USArrests)) - 1))",
        "ax = r.persp(np.arange(50), np.arange(4), USArrests, xlab='a', ylab='b', zlab='c', "
        "main='A', theta=30, phi=20, expand=0.5, col=5)\n"
        "ax.figure.canvas.draw(); float(len(ax.collections[0].get_paths()))",
    ),
    *(
        like(
            f"m <- kohonen::som(scale(iris4), kohonen::somgrid(3, 2, '{topo}'), rlen = 2); "
            "g <- m$grid$pts; k <- c(1, 1, 2, 1, 3, 2); "
            "at <- which(abs(as.matrix(dist(g)) - 1) < 0.01 & outer(k, k, '<'), arr.ind = TRUE); "
            "sort(unname(g[at[, 1], 1] + g[at[, 2], 1]) / 2)",
            f"fit = som(scale(iris4), somgrid(3, 2, '{topo}'), rlen=2); plot(fit, 'counts')\n"
            "ax = r.add_cluster_boundaries(fit, [1, 1, 2, 1, 3, 2], 3, col=2)\n"
            "np.sort([ends[:, 0].mean() for ends in ax.collections[-1].get_segments()])",
        )
        for topo in ("hexagonal", "rectangular")
    ),
    # FactoMineR's map
    *(
        like(
            "p <- FactoMineR::PCA(USArrests, graph = FALSE); "
            f"p <- plot(p, select = {select}, habillage = {habillage}, autoLab = 'no'); "
            "texts <- Filter(function(l) 'label' %in% names(l), ggplot2::ggplot_build(p)$data); "
            "sort(setdiff(unlist(lapply(texts, `[[`, 'label')), ''))",
            "fit = PCA(USArrests, graph=False)\n"
            f"ax = plot(fit, select={select.replace('c(', 'r.c(')}, "
            f"habillage={habillage}, autoLab='no')\n"
            "sorted(filter(None, ax.artists[0].texts))",
        )
        for select, habillage in (
            ("'cos2 0.95'", "'cos2'"),
            ("'cos2 6'", "2"),
            ("'contrib 9'", "'Rape'"),
            ("'coord 9'", "'none'"),
            ("c('Ohio', 'Utah')", "'contrib'"),
            ("c(3, 5)", "'none'"),
        )
    ),
    # ggplots
    like(
        "unname(scale(prcomp(USArrests, scale = TRUE)$x[, 2:3], center = FALSE))[, 1:2]",
        "r.ggbiplot(prcomp(USArrests, scale=True), [2, 3], 1, circle=True, alpha=0.5)"
        ".data.to_numpy()",
    ),
    like(
        "p <- prcomp(iris4); unname(p$rotation[, 2] * p$sdev[2] / (p$rotation[, 1] * p$sdev[1]))",
        "p = r.ggbiplot(prcomp(iris4), obs_scale=1, var_scale=1, groups=iris.Species, ellipse=True,"
        " ellipse_prob=0.9, labels=iris.Species, var_axes=True)\n"
        "tips = p.layers[2].geom.data; (tips.y / tips.x).to_numpy()",
    ),
    like(
        "unname(as.matrix(USArrests[1:3, 3:4])) + 0",
        "p = r.fviz_add(fviz_pca_ind(prcomp(iris4)), USArrests.head(3), [3, 4], 'arrow', 'red', "
        "False, linetype=1, repel=True)\np.layers[-1].geom.data[['x', 'y']].to_numpy()",
    ),
    like(
        "as.vector(table(iris$Species[1:120])) + 0",
        "import plotnine as p9\n"
        "p = r.either_way(p9.ggplot(iris.head(120), p9.aes(y='Species')) + p9.geom_bar())\n"
        "[bar.vertices[:, 0].max() for bar in p.draw().axes[0].collections[0].get_paths()]",
    ),
    like(
        "as.vector(tapply(iris$Petal.Width, iris$Species, mean))",
        "import plotnine as p9\n"
        "p = r.either_way(p9.ggplot(mapping=p9.aes('Sepal.Width', 'Petal.Width')))\n"
        "p += r.stat_mean(p9.aes(color='Species'), iris); p.draw()\n"
        "p._build_objs.layers[0].data.y.to_numpy(float)",
    ),
]
