from conformance.harness.case import Case, each

GALLERY = [
    Case("plot(princomp(iris4))"),
    Case("screeplot(prcomp(mtcars, scale = TRUE), type = 'lines')"),
    Case(
        "f <- princomp(iris4); biplot(f, cex = 0.5); "
        "points(f$scores[, 1], f$scores[, 2], cex = 0.5, pch = 16, col = iris$Species)",
        "f = princomp(iris4); biplot(f, cex=0.5); "
        "points(f.scores.iloc[:, 0], f.scores.iloc[:, 1], cex=0.5, pch=16, col=iris.Species)",
    ),
    Case("biplot(prcomp(USArrests, scale = TRUE), scale = 0, cex = 0.7, main = 'Arrests')"),
    Case("fviz_eig(prcomp(mtcars, scale = TRUE), addlabels = TRUE)"),
    Case("fviz_contrib(prcomp(USArrests, scale = TRUE), 'ind', axes = 1:2, top = 20)"),
    Case(
        "fviz_pca_ind(prcomp(iris4, scale = TRUE), geom = 'point', habillage = iris$Species, "
        "addEllipses = TRUE, palette = 'jco')"
    ),
    Case(
        "fviz_pca_ind(prcomp(USArrests, scale = TRUE), col.ind = 'cos2', repel = TRUE, "
        "gradient.cols = c('#00AFBB', '#E7B800', '#FC4E07'))"
    ),
    Case("fviz_pca_var(prcomp(mtcars, scale = TRUE), col.var = 'contrib', repel = TRUE)"),
    Case(
        "fviz_pca_biplot(prcomp(iris4, scale = TRUE), col.ind = iris$Species, label = 'var', "
        "addEllipses = TRUE, legend.title = 'Species')"
    ),
    Case(
        "d <- dist(swiss); s <- Shepard(d, isoMDS(d, trace = FALSE)$points); "
        "plot(s, pch = 20); lines(s$x, s$yf, type = 'S', col = 2)",
        "d = dist(swiss); plot(Shepard(d, isoMDS(d, trace=False)))",
    ),
    Case(
        "stress <- sapply(1:5, function(k) isoMDS(dist(swiss), k = k, trace = FALSE)$stress); "
        "plot(stress, type = 'b')",
        "plot(stress_by_dimension(dist(swiss)))",
    ),
    *each(
        "plot(som(scale(iris4), somgrid(6, 5, 'hexagonal')), {options})",
        options=[
            "'codes'",
            "'counts'",
            "'mapping', col = iris$Species, shape = 'straight'",
            "'dist.neighbours', shape = 'straight'",
        ],
    ),
    # R has no such plots, so it shows the tree and the map that they are drawn from.
    Case(
        "plot(hclust(eurodist))",
        "plot_nested_clusters(hclust(eurodist), cmdscale(eurodist))",
    ),
    Case(
        "p <- cmdscale(dist(unique(Zoo[seq(1, 101, 6), 1:12]))); plot(p); text(p, rownames(p))",
        "x = Zoo.iloc[::6, :12].drop_duplicates(); "
        "plot_overlapping_clusters(adclus(simil(x), 4), cmdscale(dist(x)))",
    ),
]
