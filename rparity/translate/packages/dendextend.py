"""R's package dendextend."""

from rparity.translate.emit import stand_ins
from rparity.translate.record import Record, plots, pure, special
from rparity.translate.tidyverse.vectors import meaning

RECORDS = [
    *pure("dendlist entanglement cor_cophenetic cor_bakers_gamma cor.dendlist"),
    *pure("rotate untangle labels_colors"),
    *plots("colored_bars", "overlay", only_in_r=("horiz", "sort_by_labels_order")),
    *special("circlize_dendrogram", draws="plot", rewrite=stand_ins.drawn_with("plot", "")),
    *pure("color_branches", ignores=("groupLabels",)),
    *plots("tanglegram", only_in_r=("sort", "which", "rank_branches")),
    *pure("color_labels hang.dendrogram"),
    Record("set", "r.set_look", random=False),
    Record("colour_branches", "color_branches", random=False),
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
    *special("nleaves", rewrite=meaning("x", "base::attr(stats::as.dendrogram(x), 'members')")),
]
