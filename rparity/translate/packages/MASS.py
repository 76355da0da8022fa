"""R's package MASS."""

from rparity.translate.emit.scope import Scope
from rparity.translate.emit.subsets import rows_first
from rparity.translate.record import lacking, ours, plots, pure, special
from rparity.translate.syntax.tree import Argument, Call, Constant, Name, Node


def _equal_scales(node: Call, scope: Scope) -> Node:
    kept = (argument for argument in node.arguments if argument.name not in ("tol", "ratio"))
    ratio = dict(node.arguments).get("ratio", Constant(1.0))
    return Call(Name("plot"), (*kept, Argument("asp", ratio)))


RECORDS = [
    *pure("isoMDS sammon Shepard ginv corresp"),
    *ours("mvrnorm"),
    *ours("lda qda", rewrite=rows_first, refuses=("nu",)),
    *plots("ldahist"),
    *plots("parcoord", ignores=("var.label",)),
    *special("eqscplot", rewrite=_equal_scales),
    *lacking("select", "MASS's select hides dplyr's here, so write dplyr::select"),
]
