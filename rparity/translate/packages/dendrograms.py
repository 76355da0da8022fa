"""The functions of R's own packages for dendrograms and heat maps."""

from rparity.translate.record import ours, plots, pure

PACKAGES = {
    "stats": [
        *pure("order.dendrogram"),
        *ours("dendrapply"),
        *plots("heatmap", refuses=("na_rm",), only_in_r=("add.expr",)),
    ],
    "base": [*pure("labels")],
}
