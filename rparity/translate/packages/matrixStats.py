"""R's package matrixStats, whose summaries of rows and columns are calls of ``apply``."""

from collections.abc import Callable

from rparity.translate.emit.arguments import bound
from rparity.translate.emit.scope import Scope
from rparity.translate.record import Record
from rparity.translate.syntax.tree import Argument, Call, Constant, Name, Node, call, word

_SUMMARIES = {"Vars": "var", "Sds": "sd", "Medians": "median", "Maxs": "max", "Mins": "min"}


def _applying(margin: int, summary: str) -> Callable[[Call, Scope], Node]:
    def rewrite(node: Call, scope: Scope) -> Node:
        given = bound(node, "x na_rm useNames")
        more = [Argument("na.rm", given["na_rm"])] if "na_rm" in given else []
        start = call("apply", given.get("x"), Constant(float(margin)), Name(summary))
        made = Call(start.function, (*start.arguments, *more))
        is_named = word(given.get("useNames", Name("TRUE"))) in ("TRUE", "T")
        return made if is_named else call("unname", made)

    return rewrite


RECORDS = [
    Record(side + name, random=False, rewrite=_applying(margin, summary))
    for side, margin in (("row", 1), ("col", 2))
    for name, summary in _SUMMARIES.items()
]
