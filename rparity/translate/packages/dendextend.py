"""R's package dendextend."""

from rparity.translate.emit import stand_ins
from rparity.translate.emit.arguments import bound
from rparity.translate.emit.scope import Scope
from rparity.translate.record import Record, Untranslatable, ours, plots, pure, special
from rparity.translate.syntax.tree import Argument, Call, Constant, Node, in_package, word
from rparity.translate.tidyverse.vectors import meaning

_OF_LEAVES = {"lab.cex": "labels_cex", "lab.col": "labels_colors"}
_OF_LEAVES |= {look: f"leaves_{look}" for look in ("pch", "cex", "col", "bg")}


def _look_of_leaves(node: Call, scope: Scope) -> Node:
    given = bound(node, "dend value nodePar")
    if (look := _OF_LEAVES.get(word(given.get("nodePar")) or "")) is None:
        raise Untranslatable(f"of the leaves' looks, {', '.join(_OF_LEAVES)} are covered")
    values = given.get("dend"), Constant(look), given.get("value")
    return Call(in_package("dendextend", "set"), tuple(Argument(None, value) for value in values))


def _by_another_function(node: Call, scope: Scope) -> Node | None:
    """Rewrite the methods of ``untangle`` that have functions of their own."""
    method = word(dict(node.arguments).get("method"))
    rest = tuple(argument for argument in node.arguments if argument.name != "method")
    if method == "random":
        return Call(in_package("dendextend", "untangle_random_search"), rest, node.is_piped)
    if method == "ladderize":
        trees = Argument(None, Call(in_package("dendextend", "dendlist"), rest))
        return Call(in_package("dendextend", "ladderize"), (trees,))
    return None


RECORDS = [
    *pure("dendlist entanglement cor_cophenetic cor_bakers_gamma cor.dendlist"),
    *pure("rotate labels_colors ladderize"),
    *ours("untangle", rewrite=_by_another_function),
    *ours("untangle_random_search"),
    Record("labels_cex<-", "r.with_label_sizes", random=False),
    *plots("colored_bars", "overlay", only_in_r=()),
    *special("circlize_dendrogram", draws="plot", rewrite=stand_ins.drawn_with("plot", "")),
    *pure("color_branches", ignores=("groupLabels", "warn")),
    *plots("tanglegram", only_in_r=("sort", "which", "rank_branches")),
    *pure("color_labels hang.dendrogram"),
    Record("set", "r.set_look", random=False),
    Record("colour_branches", "color_branches", random=False, ignores=("groupLabels", "warn")),
    Record("colour_labels", "r.color_labels", random=False),
    Record("labels<-", "r.with_labels", random=False),
    Record("labels_colors<-", "r.with_label_colors", random=False),
    Record(
        "rect.dendrogram",
        "rect_hclust",
        random=False,
        visible=False,
        draws="overlay",
        only_in_r=(),
    ),
    *special(
        "get_branches_heights", rewrite=meaning("dend", "sort(stats::as.hclust(dend)$height)")
    ),
    *special("assign_values_to_leaves_nodePar", rewrite=_look_of_leaves),
    *special(
        "sort_levels_values",
        rewrite=meaning(
            "x", "stats::setNames(base::sort(unique(x))[match(x, unique(x))], names(x))"
        ),
    ),
    *special("nleaves", rewrite=meaning("x", "base::attr(stats::as.dendrogram(x), 'members')")),
]
