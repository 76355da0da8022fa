"""Heat maps from the data to a PNG, dendrogram tools, and FactoMineR."""

from benchmarks.job import Job, blobs
from benchmarks.jobs.plots import drawn
from conformance.cases.branches import of_dendextend
from conformance.harness.case import Case

TREES = "hclust(dist(x)), hclust(dist(x), 'average')"
TREE = "as.dendrogram(hclust(dist(x)))"
PICTURES = {
    "heatmap": ("heatmap(as.matrix(x))", "heatmap(x)"),
    "heatmap_2": ("gplots::heatmap.2(as.matrix(x))", "heatmap_2(x)"),
    "pheatmap": ("pheatmap::pheatmap(x)", "pheatmap(x)"),
}
TOOLS = {
    "reorder of a dendrogram": f"order.dendrogram(reorder({TREE}, x$V1))",
    "cut of a dendrogram": f"labels(cut({TREE}, 3)$upper)",
    "color_branches": f"order.dendrogram(color_branches({TREE}, 4))",
    "entanglement": f"entanglement({TREES})",
}
TANGLE = f"{{loadNamespace('colorspace'); dendextend::tanglegram({TREES})}}"
FIT = "PCA(x, graph = FALSE)"


def of_factominer(code: str) -> Case:
    r = code.replace("PCA(", "FactoMineR::PCA(").replace("dimdesc(", "FactoMineR::dimdesc(")
    return Case(r, f"from rparity import PCA; {Case(code).port}")


JOBS = [
    *(drawn(name, r, n, port) for name, (r, port) in PICTURES.items() for n in (50, 1500)),
    *(
        drawn("corrplot of rows", "corrplot::corrplot(cor(t(x)))", n, "corrplot(cor(x.T))")
        for n in (12, 50)
    ),
    *(drawn("tanglegram", TANGLE, n, f"tanglegram({TREES})") for n in (30, 150)),
    *(
        Job(f"{name}, {n:,} objects", of_dendextend(code), blobs(n, 5))
        for name, code in TOOLS.items()
        for n in (50, 1000)
    ),
    *(
        Job(f"{name}, {n:,} × {p}", of_factominer(code), blobs(n, p))
        for name, code in (("PCA", f"{FIT}$eig"), ("dimdesc", f"dimdesc({FIT})$Dim.1"))
        for n, p in ((150, 5), (10_000, 20))
    ),
]
