from dataclasses import replace

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from conformance.harness.case import Case, Departure, each, refusals
from conformance.harness.drawing import Drawn

TREES = ["hclust(eurodist)", "hclust(dist(grid), 'average')", "agnes(tenths)"]
D = "as.dendrogram(hclust(eurodist))"
PAIR = "hclust(eurodist), hclust(eurodist, 'single')"


def of_dendextend(call, kind=Case, **options):
    """Loading dendextend adds methods for R's own classes, but none that other cases call."""
    loading = "suppressMessages({loadNamespace('colorspace'); loadNamespace('dendextend')}); "
    r = call
    for name in ("color_branches", "entanglement", "dendlist", "tanglegram"):
        r = r.replace(f"{name}(", f"dendextend::{name}(")
    return kind(loading + r, Case(call).port, **options)


# Of a tanglegram: where each joining line starts and ends, its colour, and the
# width and the dashes of the branch above each node, both sorted.
_TANGLE_IN_R = """
joins <- Filter(function(e) identical(e[[2]][[1]]$name, 'C_arrows'), recordPlot()[[1]])
joins <- lapply(joins, `[[`, 2); invisible(dev.off())
starts <- sapply(joins, `[[`, 3); inks <- sapply(joins, `[[`, 'col')[order(starts)]
pens <- function(node) {
  pen <- as.list(attr(node, 'edgePar'))
  below <- if (is.list(node)) do.call(rbind, lapply(1:2, function(i) pens(node[[i]])))
  rbind(c(c(pen$lwd, 1)[1], !is.null(pen$lty)), below)
}
sorted <- function(tree) apply(pens(tree)[-1, ], 2, sort)
c(sapply(joins, `[[`, 5)[order(starts)], col2rgb(inks), sapply(trees, sorted))"""


def tangle_marks():
    left, joins, right = (ax.collections[0] for ax in plt.gcf().axes)
    inks = np.rint(255 * joins.get_colors()[:, :3]).ravel()
    marks = [[line[1, 1] for line in joins.get_segments()], inks]
    for tree in (left, right):
        count = len(tree.get_segments())
        marks.append(np.sort(np.resize(tree.get_linewidths(), count)) / 0.75)
        marks.append(np.sort(np.resize([gaps is not None for _, gaps in tree.get_dashes()], count)))
    plt.close("all")
    return np.concatenate(marks)


def tangled(call, **options):
    case = of_dendextend(f"trees = {call}", printed=False, **options)
    return replace(
        case,
        r=f"pdf(NULL); dev.control('enable'); {case.r}; {_TANGLE_IN_R}",
        python=f"from conformance.cases.branches import tangle_marks; {case.port}; tangle_marks()",
    )


def has_the_same_leaves(r, python):
    for theirs, ours in zip(r.value.items, python.value.items, strict=True):
        assert theirs.attributes["members"].array == ours.attributes["members"].array
        assert "edgePar" in theirs.attributes
        assert "edgePar" not in ours.attributes


def with_rev(case):
    return replace(case, python=f"from rparity.r import item, rev; {case.port}")


_CASES = [
    *(
        tangled("tanglegram(hclust(dist(x), 'single'), hclust(dist(x)))", data={"x": np.array(x)})
        for x in ([0.0, 1, 3, 7], [0, 0.1, 0.3, 0.9], [0.3, 0.7, 1.5, 1.6], [0.0, 1, 7])
    ),
    Case(
        "labels(as.dendrogram(hclust(dist(x))))",
        data={"x": pd.DataFrame({"a": [1.0, 5, 2, 9]}, [1990, 1995, 2000, 3])},
    ),
    *each("{f}(as.dendrogram({tree}))", f=["order.dendrogram", "labels", "rev"], tree=TREES),
    *each("cut(as.dendrogram({tree}), h = {h})", tree=TREES, h=[1.5, 1500]),
    *each(f"reorder({D}, {{w}})", w=["1:21", "rev(1:21), agglo.FUN = mean"]),
    Case(
        f"rev(reorder(cut({D}, 3000)$lower[[2]], 1:21))",
        f"rev(reorder(cut({Case(D).port}, 3000).lower[1], np.arange(1, 22)))",
    ),
    Case(f"{D}[[c(2, 1)]]", f"item({Case(D).port}, [2, 1])"),
    Case(f"as.hclust(rev({D}))$order"),
    *each("labels({x})", x=["eurodist", "USArrests", "c(5, 6)"]),
    *refusals("order.dendrogram(hclust(eurodist))"),
    *(of_dendextend(f"color_branches({D}, {how})") for how in ("k = 4", "h = 1500", "k = 1")),
    *(of_dendextend(f"color_branches({D}, 3, col = {col})") for col in ("1:2", "rainbow", "1:4")),
    of_dendextend("color_branches(hclust(dist(USArrests)))"),
    of_dendextend(f"plot(color_branches({D}, 4))", kind=Drawn),
    of_dendextend(f"plot(rev({D}), horiz = TRUE)", kind=Drawn),
    of_dendextend(f"dendlist({D}, rev({D}))"),
    of_dendextend(f"entanglement({PAIR})"),
    of_dendextend(f"entanglement(dendlist({D}, rev({D})), L = 2)"),
    of_dendextend(f"entanglement({PAIR}, L = 0, leaves_matching_method = 'order')"),
    of_dendextend(
        f"tanglegram({PAIR}, color_lines = 2, lwd = 1, edge.lwd = 2, columns_width = c(3, 1, 3), "
        "margin_inner = 5, lab.cex = 1, main = 'A', main_left = 'B', main_right = 'C', sub = 'D', "
        "k_branches = 1, cex_main = 1, highlight_distinct_edges = TRUE, highlight_branches_lwd = "
        "FALSE, common_subtrees_color_lines = FALSE, common_subtrees_color_branches = TRUE)",
        printed=False,
        departure=Departure(
            "tanglegram returns the two trees without the colours and line types that R adds to "
            "them for the drawing.",
            has_the_same_leaves,
        ),
    ),
]
CASES = [with_rev(case) for case in _CASES]
