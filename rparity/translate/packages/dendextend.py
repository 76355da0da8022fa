"""R's package dendextend."""

from rparity.translate.record import Record, plots, pure, special
from rparity.translate.tidyverse.vectors import meaning

RECORDS = [
    *pure("dendlist entanglement"),
    *pure("color_branches", ignores=("groupLabels",)),
    *plots("tanglegram", only_in_r=("sort", "which", "rank_branches", "hang")),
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
        only_in_r=("horiz",),
    ),
    *special("nleaves", rewrite=meaning("x", "base::attr(stats::as.dendrogram(x), 'members')")),
]
