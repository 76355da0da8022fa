import numpy as np
import pandas as pd

from conformance.cases.psych import calls, questionnaire
from conformance.harness.case import Case, Departure, each, refusals

RNG = np.random.default_rng(17)
NAMES = {"index": [f"g{i}" for i in range(14)], "columns": list("fbcaed")}
X = pd.DataFrame(RNG.normal(size=(14, 6)), **NAMES)
GIVEN = {
    "x": X,
    "tied": pd.DataFrame(RNG.integers(0, 4, (14, 6)) / 10, **NAMES),
    "gaps": X.mask(RNG.random(X.shape) < 0.05),
    "bare": X.to_numpy(),
    "r": questionnaire(3, 40, 6).corr(),
    "p": pd.DataFrame(RNG.random((6, 6)) / 5, *[[f"q{j + 1}" for j in range(6)]] * 2),
    "kinds": pd.DataFrame({"kind": list("ab") * 7, "dose": range(14)}, NAMES["index"]),
    "batches": pd.DataFrame({"batch": list("uuvvww")}, NAMES["columns"]),
}
PACKAGES = {"heatmap.2": "gplots", "pheatmap": "pheatmap", "corrplot": "corrplot"}


def mapped(call, python=None, data=GIVEN, **options):
    """Compare what a heat map returns. R gets the frames as matrices."""
    name = call.partition("(")[0]
    matrices = [key for key in data if key not in ("kinds", "batches")]
    r = "".join(f"{key} <- as.matrix({key}); " for key in matrices)
    r += f"f <- {PACKAGES.get(name, 'stats')}::{call}; "
    r += "f$gtable <- NULL; f" if name == "pheatmap" else "f"
    port = f"import matplotlib.pyplot as plt; plt.close('all'); {python or Case(call).port}"
    return Case(r, port, data, printed=False, **options)


def has_no_gtable(r, python):
    assert "gtable" in r.value.components
    assert list(python.result) == ["tree_row", "tree_col", "kmeans"]


def draws_it(r, python):
    assert r.error
    assert list(python.result.corr.columns) == ["1", "2"]


def cell_colours(call, r_colours, artist):
    """Compare the colours of the cells, column by column, in R's drawing and in ours."""
    r = f"pdf(NULL); dev.control('enable'); {mapped(call).r.partition('f$gtable')[0]}"
    r += f"; v <- {r_colours}; dev.off(); unname(col2rgb(c(v)))"
    ours = f"plt.gcf().draw_without_rendering(); inks = plt.gca().{artist}"
    port = f"{mapped(call).port}; {ours}; np.rint(255 * inks[:, :3].T).astype(int)"
    return Case(r.replace("; ;", ";"), port, GIVEN, printed=False)


def recorded(routine, arguments):
    """Return R code for arguments of a routine's calls in the display list."""
    is_it = f"function(e) identical(e[[2]][[1]]$name, '{routine}')"
    return f"{{a <- lapply(Filter({is_it}, as.list(recordPlot()[[1]])), `[[`, 2); {arguments}}}"


MESH = "collections[0].get_facecolor().reshape(14, 6, 4).swapaxes(0, 1).reshape(-1, 4)"
IMAGE = recorded("C_image", "a[[1]][[5]][t(matrix(a[[1]][[4]], 6)) + 1]")
GROB = "gtable::gtable_filter(f$gtable, 'matrix')$grobs[[1]]$children[[1]]$gp$fill"
CIRCLES = recorded("C_symbols", "a[[2]][[7]]")
TABLES = ["x", "tied", "gaps", "bare"]
STRIPS = "RowSideColors = rainbow(14), ColSideColors = rainbow(6)"
LABELS = "cexRow = 0.5, cexCol = 1, labRow = 1:14, labCol = NA, margins = c(8, 4)"
# Two distances between these columns differ only by the order in which the rows are summed.
YES_OR_NO = np.array(
    [
        [int(digit) for digit in f"{row:05b}"]
        for row in (15, 4, 16, 13, 20, 10, 15, 1, 17, 5, 13, 30, 8, 12, 24, 5, 3, 14)
    ],
    np.float64,
)
TITLES = "main = 'A', xlab = 'B', ylab = 'C'"
CASES = [
    *map(mapped, calls("heatmap({x}, keep.dendro = TRUE)", x=TABLES)),
    *map(mapped, calls("heatmap(x, {v}, Colv = NA)", v=["NA", "FALSE", "TRUE", "-(1:14)"])),
    mapped("heatmap(x, as.dendrogram(hclust(dist(x), 'single')), scale = 'col', revC = TRUE)"),
    mapped("heatmap(x, Colv = NA)", "from rparity.r import NA; heatmap(x, Colv=NA)"),
    mapped("heatmap(x, TRUE, keep.dendro = TRUE)"),
    mapped("heatmap.2(bare, revC = TRUE)"),
    mapped("heatmap(r, symm = TRUE, keep.dendro = TRUE, na.rm = TRUE, zlim = c(-1, 1))"),
    mapped(f"heatmap(x, {STRIPS}, {LABELS}, {TITLES}, col = rainbow(2), breaks = c(-3, 0, 3))"),
    mapped(
        "heatmap(tied, distfun = function(m) dist(m, 'man'), hclustfun = function(d) hclust(d, "
        "'ave'), reorderfun = function(d, w) reorder(d, w, mean))",
        "heatmap(tied, distfun=lambda m: dist(m, 'man'), hclustfun=lambda d: hclust(d, 'ave'), "
        "reorderfun=lambda d, w: reorder(d, w, np.mean))",
    ),
    *refusals("heatmap(matrix(1:3, 1))", "heatmap(matrix(1:6, 2), Colv = 'Rowv')"),
    *map(mapped, calls("heatmap.2({x}, scale = '{how}')", x=TABLES, how=["none", "row"])),
    mapped("heatmap.2(x, scale = 'column', col = 'bluered', trace = 'none', key = FALSE)"),
    mapped("heatmap.2(x, FALSE, FALSE, trace = 'both', tracecol = 1, density.info = 'density')"),
    mapped("heatmap.2(tied, Colv = NA, dendrogram = 'row', breaks = 5, symbreaks = TRUE)"),
    mapped("heatmap.2(r, symm = TRUE, cellnote = r, notecex = 0.5, notecol = 1, symkey = FALSE)"),
    mapped("heatmap.2(x, as.dendrogram(hclust(dist(x))), col = rainbow(2), breaks = c(-1, 0, 1))"),
    mapped(f"heatmap.2(x, {STRIPS}, {LABELS}, {TITLES}, srtCol = 45, keysize = 2, revC = TRUE)"),
    mapped(
        "heatmap.2(gaps, distfun = dist, hclustfun = hclust, reorderfun = reorder, na.rm = TRUE, "
        "na.color = 1, key.title = NA, key.xlab = 'z')"
    ),
    *map(mapped, calls("pheatmap({x}, scale = '{how}')", x=TABLES, how=["none", "row", "column"])),
    mapped("pheatmap(x, scale = 'row', silent = TRUE)", data={"x": YES_OR_NO}),
    mapped("pheatmap(x, clustering_distance_rows = 'correlation', clustering_method = 'ward.D2')"),
    mapped("pheatmap(x, clustering_distance_cols = dist(r), scale = 'row', silent = TRUE)"),
    mapped("pheatmap(x, cluster_rows = hclust(dist(tied)), cluster_cols = FALSE, gaps_col = 2)"),
    mapped(
        "pheatmap(gaps, rainbow(2), breaks = c(-1, 0, 1), border_color = NA, cellwidth = 20, "
        "cellheight = 12, cutree_rows = 3, cutree_cols = 2, treeheight_row = 20, legend = FALSE, "
        "treeheight_col = 0, show_rownames = FALSE, show_colnames = TRUE, main = 'A', na_col = 1)"
    ),
    mapped(
        "pheatmap(x, annotation_row = kinds, annotation_col = batches, annotation_legend = TRUE, "
        "annotation_colors = NA, fontsize = 8, fontsize_row = 6, fontsize_col = 7, angle_col = 45, "
        "display_numbers = TRUE, number_format = '%.1f', number_color = 1, fontsize_number = 5, "
        "cluster_rows = FALSE, gaps_row = 4, labels_row = 1:14, labels_col = 1:6)"
    ),
    Case(
        "pheatmap::pheatmap(USArrests)",
        "pheatmap(USArrests)",
        printed=False,
        departure=Departure(
            "pheatmap's result has no gtable, which is R's drawing. Annotations get other default "
            "colours, and a gap is a white line.",
            has_no_gtable,
        ),
    ),
    *map(mapped, calls("corrplot(r, order = '{how}')", how=["AOE", "FPC", "hclust", "alphabet"])),
    *map(mapped, calls("corrplot(r, '{how}', 'up')", how=["ell", "num", "shade", "pie", "square"])),
    *map(mapped, calls("corrplot(r, p.mat = p, insig = '{how}')", how=["blank", "p-value", "n"])),
    mapped("corrplot(gaps, 'color', is.corr = FALSE, na.label = '-', col.lim = c(-4, 4))"),
    mapped("corrplot(tied, is.corr = FALSE, cl.pos = 'n', tl.pos = 'n', main = 'A')"),
    mapped(
        "corrplot(r, type = 'lower', diag = FALSE, p.mat = p, sig.level = 0.1, order = 'hclust', "
        "pch = 1, pch.col = 2, pch.cex = 1, tl.cex = 0.7, tl.col = 1, tl.offset = 1, tl.srt = 45)"
    ),
    mapped(
        "corrplot(r, order = 'hclust', hclust.method = 'ward.D2', addrect = 2, rect.col = 2, "
        "rect.lwd = 1, col = rainbow(8), bg = 'grey90', title = 'A', mar = c(0, 0, 1, 0), "
        "outline = TRUE, addgrid.col = 1, addCoef.col = 1, addCoefasPercent = TRUE, add = FALSE, "
        "number.cex = 0.5, number.font = 1, number.digits = 1, cl.length = 3, cl.cex = 1, "
        "cl.ratio = 0.2)"
    ),
    *(cell_colours(f"{f}(x, scale = 'col')", IMAGE, MESH) for f in ("heatmap", "heatmap.2")),
    cell_colours("heatmap(tied, scale = 'none', col = rainbow(5))", IMAGE, MESH),
    *(cell_colours(f"pheatmap({x})", GROB, MESH) for x in ("x", "x, scale = 'row'")),
    *(
        cell_colours(f"corrplot({x})", CIRCLES, "collections[1].get_facecolor()")
        for x in ("r", "x, is.corr = FALSE", "tied, is.corr = FALSE")
    ),
    mapped("corrplot(x)", refused=True),
    Case(
        "corrplot::corrplot(diag(2), type = 'lower', diag = FALSE, p.mat = diag(2))",
        "corrplot(np.eye(2), type='lower', diag=False, p_mat=np.eye(2))",
        printed=False,
        departure=Departure("R fails on p-values that have no names. We draw them.", draws_it),
    ),
    *each("gplots::{f}({n})", "{f}({n})", f=["bluered", "redgreen", "greenred"], n=[15, 100]),
    *each("corrplot::COL1('{s}', 30)", "COL1('{s}', 30)", s=["Oranges", "YlGn", "Greys"]),
    *each("corrplot::COL2('{s}', 30)", "COL2('{s}', 30)", s=["RdBu", "PuOr", "BrBG", "RdYlBu"]),
]
