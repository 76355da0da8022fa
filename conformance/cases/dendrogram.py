from conformance.harness.case import Case, Departure, each, refusals
from conformance.harness.data import STANDARD
from rparity.verify.compare import BITS

TREES = ["hclust(eurodist)", "hclust(dist(grid), 'centroid')", "agnes(tenths)", "diana(blobs)"]


def cuts_it(r, python):
    assert r.error
    assert python.result.tolist() == [1, 1, 2]


def in_tree_order(r, python):
    assert r.value.array.tolist() == ["1-", "2-", "3-"]
    assert python.result == ["2", "1", "3"]


CASES = [
    *each("as.dendrogram({tree}{hang})", tree=TREES, hang=["", ", hang = 0.1"]),
    Case("as.dendrogram(hclust(eurodist))[[2]]", "as_dendrogram(hclust(eurodist))[1]"),
    Case("as.dendrogram(agnes(c(9, 1, 2)))[[1]]", "as_dendrogram(agnes(c(9, 1, 2)))[0]"),
    *each(
        "as.hclust(as.dendrogram(hclust(dist({x}))))${part}",
        x=STANDARD,
        part=["merge", "height", "order"],
    ),
    *each("cophenetic({tree})", tree=TREES, rules=BITS),
    Case("cophenetic(as.dendrogram(hclust(eurodist)))"),
    Case(
        "cophenetic(as.dendrogram(hclust(eurodist))[[2]])",
        "cophenetic(as_dendrogram(hclust(eurodist))[1])",
    ),
    Case(
        "cutree(as.dendrogram(hclust(dist(c(1, 2, 9)))), 2)",
        departure=Departure("`cutree` also cuts a dendrogram, which R refuses.", cuts_it),
    ),
    *each(
        "tree <- hclust(dist({x})); plot(tree); rect.hclust(tree, {cut})",
        x=["USArrests", "cloud"],
        cut=["k = 3", "k = 5, which = c(2, 1)", "k = 4, x = c(2, 30), border = 3:4", "h = 4"],
    ),
    *refusals(
        "plot(hclust(eurodist), labels = 1:3)",
        *(
            f"tree <- hclust(eurodist); plot(tree); rect.hclust(tree{cut})"
            for cut in ("", ", 21", ", 2:3", ", 2, h = 9", ", 2, which = 3", ", 2, 1, 1")
        ),
    ),
    *each(
        "fviz_dend({tree}, k = 3)$layers[[1]]$data[1:4]",
        "fviz_dend({tree}, k=3).data.iloc[:, :4]",
        tree=["hclust(eurodist)", "agnes(tenths)"],
    ),
    Case(
        "col <- fviz_dend(hclust(eurodist), 5)$layers[[1]]$data$col;"
        "sub('black', '#000000', substr(col, 1, 7))",
        "fviz_dend(hclust(eurodist), 5).data['col']",
    ),
    *each("fviz_dist({d})", d=["eurodist", "dist(cloud)", "dist(wide), FALSE"], printed=False),
    Case(
        "ggplot2::layer_scales(fviz_dist(dist(c(1, 9, 2))))$x$get_limits()",
        "fviz_dist(dist(c(1, 9, 2))).scales.get_scales('x').labels",
        departure=Departure(
            "`fviz_dist` draws the objects in the tree's order; factoextra 2.0.0 computes that "
            "order but draws them alphabetically.",
            in_tree_order,
        ),
    ),
    *refusals("fviz_dist(cloud)"),
]
