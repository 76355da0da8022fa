from conformance.harness.case import Case

WARD = "hclust(dist(scale(USArrests)), 'ward.D2')"

GALLERY = [
    Case("plot(agnes(eurodist), which.plots = 1)"),
    Case("plot(agnes(iris4), which.plots = 1)"),
    Case("plot(agnes(iris4), which.plots = 2)"),
    Case("plot(diana(eurodist), which.plots = 1)"),
    Case("plot(mona(animals))"),
    Case("plot(mona(zoo15))"),
    Case(f"tree <- {WARD}; plot(tree, cex = 0.7); rect.hclust(tree, k = 4, border = 2:5)"),
    Case("pltree(diana(mtcars), hang = -1)"),
    Case("plot(as.dendrogram(hclust(eurodist)), horiz = TRUE)"),
    Case(f"fviz_dend({WARD}, k = 4, rect = TRUE, cex = 0.6)"),
    Case(f"fviz_dend({WARD}, k = 4, horiz = TRUE, k_colors = 'jco')"),
    Case(f"fviz_dend({WARD}, k = 4, type = 'circular')"),
    Case("fviz_dist(dist(scale(USArrests)))"),
    Case("plot(mst(dist(head(USArrests))))"),
    Case("plot(mst(eurodist), graph = 'nsca')"),
    Case("plot(mst(dist(ruspini)), x1 = ruspini$x, x2 = ruspini$y)"),
    Case("plot(nj(eurodist))"),
    Case("plot(nj(eurodist), 'unrooted')"),
    Case("plot(nj(eurodist), 'fan')"),
]
