from conformance.case import Case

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
]
