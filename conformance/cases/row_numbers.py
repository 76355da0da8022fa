"""Rows that plain pandas picks from a frame of ours keep the numbers that R shows for them."""

from conformance.harness.case import Case

PICK = "x <- iris[iris$Petal.Width > 2.1, 1:4]; x <- x[order(x$Sepal.Width), ]"
PORT = (
    "x = iris.loc[iris['Petal.Width'] > 2.1].iloc[:, :4]"
    "; x = x.sort_values('Sepal.Width', kind='stable')"
)
CALLS = [
    *("dist(x)", "daisy(x)", "as.matrix(dist(x))", "scale(x)", "kmeans(x, 2)", "pam(x, 2)"),
    *("summary(pam(x, 2))", "clara(x, 2)", "hclust(dist(x))", "summary(agnes(x))", "diana(x)"),
    *("cutree(hclust(dist(x)), 2:3)", "cophenetic(hclust(dist(x)))", "silhouette(pam(x, 2))"),
    *("cmdscale(dist(x))", "prcomp(x)$x", "princomp(x)$scores", "mst(dist(x))", "nj(dist(x))"),
    *("hcut(x, 2)$cluster", "get_pca_ind(prcomp(x))$cos2", "as.hclust(agnes(x))"),
]
CASES = [Case(f"{PICK}; {call}", f"{PORT}; {Case(call).port}") for call in CALLS]
