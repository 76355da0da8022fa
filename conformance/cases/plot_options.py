"""Every option of the base-graphics plots."""

from conformance.harness.case import Case
from conformance.harness.drawing import ECHOED_CODE, drawn

TITLES = "main = 'a', sub = 'b', xlab = 'c', ylab = 'd'"
SCATTER = "plot(cloud)"
TREE = "hclust(eurodist)"
MAP = "som(scale(iris4), somgrid(3, 2))"
CURVE = "roc(mtcars$am, mtcars$mpg, quiet = TRUE)"

GRAPHICS = [
    f"plot(1:3, 4:6, 'b', c(0, 4), c(3, 7), lty = 2, las = 2, bty = 'l', {TITLES})",
    "plot(cloud, axes = FALSE, frame.plot = TRUE)",
    f"{SCATTER}; abline(h = 0, v = c(-1, 1), col = 2, lwd = 2); abline(coef = c(0, 1))",
    f"{SCATTER}; lines(1:2, c(0, 1), type = 'b', lty = 2)",
    f"{SCATTER}; points(0:1, 0:1, type = 'o', pch = 21, bg = 'gold', lty = 3, lwd = 2)",
    f"{SCATTER}; text(0, 0, 'a', adj = c(0, 1), col = 2, font = 2, srt = 45)",
    f"{SCATTER}; text(0, 0, 'a', pos = 4, offset = 1)",
    f"plot(cloud, xlab = '', ylab = ''); title({TITLES})",
    f"{SCATTER}; legend(0, 1, c('a', 'b'), fill = 2:3, bty = 'n', cex = 0.8, ncol = 2)",
    f"{SCATTER}; legend('top', legend = c('a', 'b'), lty = 1:2, lwd = 2, pch = 21, pt.bg = 3, "
    "pt.cex = 2, text.col = 4, horiz = TRUE, title = 't', inset = 0.05)",
    "pairs(cloud, labels = c('a', 'b', 'c'), main = 'm', pch = 21, bg = 3, cex = 0.5)",
    f"par(mfcol = c(1, 2), cex = 0.8, mar = c(4, 4, 1, 1)); {SCATTER}; {SCATTER}",
    f"old <- par(mfrow = c(1, 2)); par(old); {SCATTER}",
]
PARTITIONS = [
    "clusplot(iris4, iris$Species, stand = TRUE, plotchar = FALSE, labels = 2, col.p = 1, "
    f"col.txt = 2, col.clus = 4, cex = 0.5, cex.txt = 0.6, span = FALSE, {TITLES})",
    "clusplot(eurodist, pam(eurodist, 2)$clustering, diss = TRUE, xlim = c(-3000, 3000), "
    "ylim = c(-2500, 2500))",
    "plot(ruspini); clusplot(pam(ruspini, 4), add = TRUE)",
    "clusplot(pam(eurodist, 3, keep.diss = FALSE), dist = eurodist)",
    "plot(pam(USArrests, 3, keep.data = FALSE), data = USArrests, nmax.lab = 60, max.strlen = 3, "
    "main = 'a')",
    "plot(pam(eurodist, 3, keep.diss = FALSE), dist = eurodist)",
    "plot(silhouette(pam(ruspini, 3)), nmax.lab = 80, main = 'a', sub = 'b', xlab = 'c', "
    "col = 2:4, do.col.sort = FALSE, border = 1, cex.names = 0.6, do.n.k = FALSE, "
    "do.clus.stat = FALSE, cex = 0.8)",
    "plot(clusGap(ruspini, pam, 3, B = 3, verbose = FALSE), type = 'l', xlab = 'a', ylab = 'b', "
    "do.arrows = FALSE)",
]
TREES = [
    f"plot({TREE}, hang = -1, check = FALSE, axes = FALSE, frame.plot = TRUE, col = 4, lwd = 2, "
    f"lty = 2, {TITLES})",
    f"plot({TREE}, ann = FALSE)",
    f"plot(as.dendrogram({TREE}), cex = 0.5)",
    "plot(agnes(eurodist), which.plots = 1, nmax.lab = 9)",
    "plot(mona(animals), max.strlen = 2)",
    "plot(mona(animals), nmax.lab = 9)",
    "bannerplot(agnes(eurodist), frame.plot = FALSE, nmax.lab = 9)",
    "bannerplot(agnes(eurodist), axes = FALSE)",
    "bannerplot(agnes(eurodist), yax.do = FALSE)",
    "bannerplot(agnes(eurodist), rev.xax = TRUE)",
    f"plot(as.dendrogram({TREE}), type = 'triangle', leaflab = 'none', frame.plot = TRUE, "
    f"xlim = c(0, 22), ylim = c(0, 5000), cex = 0.7, {TITLES})",
    "pltree(agnes(wide), main = 'a', labels = 11:16, ylab = 'b')",
    "plot(agnes(eurodist), main = 'a', sub = 'b', adj = 0.5, nmax.lab = 30, max.strlen = 3, "
    "xax.pretty = FALSE)",
    "plot(mona(animals), main = 'a', sub = 'b', xlab = 'c', col = c(3, 0), axes = FALSE, "
    "adj = 0.5, nmax.lab = 30, max.strlen = 2)",
    "bannerplot(agnes(eurodist), main = 'a', sub = 'b', xlab = 'c', adj = 0.5, col = 3:4, "
    "border = 1, frame.plot = TRUE, xax.pretty = 5, nmax.lab = 30, max.strlen = 3, "
    "yaxRight = FALSE, y.mar = 4)",
    "bannerplot(agnes(1:4), w = c(1, 3, 2), fromLeft = FALSE, rev.xax = TRUE, "
    "labels = c('a', 'b', 'c', 'd'), yax.do = TRUE, axes = TRUE)",
    "plot(mst(eurodist), main = 'a', sub = 'b', cex = 0.7, col = 2, pch = 16)",
    "plot(nj(eurodist), use.edge.length = FALSE, edge.color = 4, edge.width = 2, edge.lty = 2, "
    "tip.color = 2, font = 1, cex = 0.7, main = 'a', sub = 'b')",
    "plot(nj(eurodist), show.tip.label = FALSE)",
]
REDUCTION = [
    f"biplot(prcomp(wide), col = 3:4, xlabs = 11:16, ylabs = 1:10, arrow.len = 0.2, {TITLES})",
    "fit <- prcomp(cloud); biplot(fit$x, y = fit$rotation)",
    "screeplot(prcomp(iris4), npcs = 3, main = 'a', col = 4, xlab = 'b', ylim = c(0, 5))",
    "screeplot(prcomp(iris4), type = 'lines', pch = 16, cex = 2)",
    "plot(prcomp(iris4), main = 'a')",
    f"plot({MAP}, 'property', property = c(1:5, NA), main = 'a', ncolors = 4, zlim = c(0, 8), "
    "heatkey = FALSE, border = 'white', na.color = 'blue')",
    f"fit <- {MAP}; plot(fit, 'mapping', classif = c(1, 2, 6), pchs = 2, bgcol = 'gray90')",
    f"plot({MAP}, 'mapping', labels = 1:150, cex = 0.5)",
    f"plot({MAP}, 'codes', codeRendering = 'lines')",
]
CURVES = [
    f"plot({CURVE}, legacy.axes = TRUE, xlim = c(2, 0), ylim = c(0, 3), xlab = 'a', ylab = 'b', "
    "main = 'c', col = 2, lty = 2, lwd = 1, type = 's', identity = FALSE, grid = TRUE)",
    f"plot({CURVE}, print.auc = TRUE, print.auc.x = 0.3, print.auc.y = 0.2, auc.polygon = TRUE, "
    "auc.polygon.col = 'gold')",
    f"plot({CURVE}); plot(roc(mtcars$vs, mtcars$mpg, quiet = TRUE), add = TRUE)",
]

BANNER = {"line": "our banner has white lines between its bars, and its axes for a frame"}
COUNTING_DOWN = {"area": "R relabels an axis that counts down, and ours runs in the true heights"}
OWN_TREE = dict.fromkeys(("line", "text"), "we lay out an unrooted tree in our own way")
NAMED_NODES = dict.fromkeys(("point", "text", "word"), "R numbers the nodes, and we name them")
OWN_MAP = dict.fromkeys(
    ("line", "text", "word", "title"), "R writes the title as text, and draws units as symbols"
)
SHADED_MAP = OWN_MAP | {"area": "the key and the round units are matplotlib's own"}
MATHEMATICS = {"title": "R's plotmath and matplotlib spell subscripts in different ways"}
# By the start of a case's code: the kinds of mark that differ from R's.
APART = {
    "clusplot(eurodist": ECHOED_CODE,
    "clusplot(pam": ECHOED_CODE,
    "plot(pam": MATHEMATICS,
    "plot(clusGap": ECHOED_CODE,
    "pltree": ECHOED_CODE,
    "plot(agnes": ECHOED_CODE | BANNER,
    "plot(mona": BANNER,
    "bannerplot(agnes(1:4)": BANNER | COUNTING_DOWN,
    "bannerplot(agnes(eurodist), rev": BANNER | COUNTING_DOWN,
    "bannerplot(agnes(eurodist), main": {},
    "bannerplot": BANNER,
    "plot(mst": NAMED_NODES,
    "plot(nj(eurodist), use": OWN_TREE,
    "plot(nj(eurodist), show": {"line": OWN_TREE["line"]},
    "screeplot(prcomp(iris4), type": ECHOED_CODE,
    "fit <- prcomp": {
        "title": "the scores of a matrix without row names are an array, with no names"
    },
    f"plot({MAP}, 'property'": SHADED_MAP,
    f"fit <- {MAP}": SHADED_MAP,
    f"plot({MAP}, 'mapping'": OWN_MAP,
    f"plot({MAP}, 'codes'": OWN_MAP,
    f"plot({CURVE}, legacy": {
        "rule": "our grid follows the ticks, and R's has a line at each tenth"
    },
    "plot(ruspini); clusplot": {"point": "with add, we draw only the ellipses"},
}


def apart(code):
    return next((kinds for start, kinds in APART.items() if code.startswith(start)), {})


CASES = [
    *(
        drawn(code, apart=apart(code))
        for code in GRAPHICS + PARTITIONS + TREES + REDUCTION + CURVES
    ),
    drawn("pairs(~ mpg + wt + hp, data = mtcars)", "pairs('~ mpg + wt + hp', data=mtcars)"),
    drawn(
        "clusplot(ruspini, 1:75 %% 2, s.x.2d = list(x = as.matrix(ruspini), labs = 1:75, "
        "var.dec = 1))",
        "clusplot(ruspini, np.arange(1, 76) % 2, s_x_2d={'x': as_matrix(ruspini), "
        "'labs': np.arange(1, 76), 'var.dec': 1})",
        apart=ECHOED_CODE,
    ),
    drawn(
        "plot(clusGap(ruspini, pam, 3, B = 3, verbose = FALSE), arrowArgs = list(col = 4))",
        "plot(clusGap(ruspini, pam, 3, B=3, verbose=False), arrowArgs={'col': 4})",
        apart=MATHEMATICS | {"point": "matplotlib draws the caps of error bars as points"},
    ),
    drawn(
        f"plot(as.dendrogram({TREE}), edgePar = list(col = 2, lwd = 2))",
        f"plot(as_dendrogram({TREE}), edgePar={{'col': 2, 'lwd': 2}})",
    ),
    drawn(
        f"plot(as.dendrogram({TREE}), center = TRUE, nodePar = list(pch = 1:2, lab.col = 4))",
        f"plot(as_dendrogram({TREE}), center=True, nodePar={{'pch': [1, 2], 'lab.col': 4}})",
    ),
    drawn(f"plot(as.dendrogram({TREE}), edge.root = TRUE, horiz = TRUE, dLeaf = -500)"),
    drawn("plot(pam(ruspini, 4), which.plots = 2)", apart=MATHEMATICS),
    drawn("plot(silhouette(pam(eurodist, 3)), col = 2:4, max.strlen = 9)", apart=MATHEMATICS),
    drawn("fit <- prcomp(iris4); biplot(fit$x, y = fit$rotation)"),
    drawn("screeplot(list(sdev = 3:1), main = 'a')", "screeplot({'sdev': [3, 2, 1]}, main='a')"),
    drawn("biplot(prcomp(USArrests, scale = TRUE), scale = 0, cex = 0.7)"),
    drawn(
        f"tree <- {TREE}; plot(tree); rect.hclust(tree, k = 3, border = 2:4)",
        apart=ECHOED_CODE
        | {"line": "a box reaches the foot of the plot, where we leave more room"},
    ),
    drawn(
        f"{SCATTER}; abline(0.5, -2, col = 2); "
        "legend('top', legend = c('a', 'b'), col = 2:3, pch = 1)"
    ),
    drawn(
        f"plot({MAP}, 'counts', palette.name = function(n) rep('red', n))",
        f"plot({MAP}, 'counts', palette_name=lambda n: ['red'] * n)",
        apart=SHADED_MAP,
    ),
    Case(
        "pdf(NULL); par(mfrow = c(2, 3)); old <- par(mfrow = c(1, 1)); dev.off(); old$mfrow",
        "par(mfrow=(2, 3)); list(par(mfrow=(1, 1))['mfrow'])",
    ),
    Case(f"tree <- {TREE}; plot(tree); rect.hclust(tree, 3, cluster = cutree(tree, 3))"),
]
