"""Whole chains over every numeric table of four R packages: ``python -m conformance.chains``.

A table is scaled, reduced in each of four ways, and the result is clustered or mapped. The later
steps magnify the last bits of the earlier ones, so no label, merge or sign survives by luck.
"""

import sys
from collections.abc import Iterator
from functools import cache

import numpy as np
from tqdm import tqdm

from conformance.harness.case import Case
from conformance.harness.check import disagreements
from conformance.harness.live_r import harness, r
from rparity.numerics.linalg.singular import MOST_EXACT
from rparity.numerics.types import Floats
from rparity.verify.compare import ITERATION

# The numeric columns that vary, in their complete rows, of which at most 1,000 are taken.
_TABLES = """local({
  tables <- list()
  for (package in c("datasets", "MASS", "cluster", "mlbench")) {
    sets <- new.env()
    items <- data(package = package)$results[, "Item"]
    data(list = unique(sub(".*[(](.*)[)]", "\\\\1", items)), package = package, envir = sets)
    for (name in sort(ls(sets))) {
      x <- sets[[name]]
      if (!is.data.frame(x) && !is.matrix(x)) next
      x <- as.data.frame(unclass(x))
      x <- head(na.omit(data.matrix(Filter(is.numeric, x))), 1000)
      if (nrow(x) < 12 || ncol(x) < 2) next
      x <- x[, apply(x, 2, var) > 0, drop = FALSE]
      if (ncol(x) >= 2) tables[[paste0(package, "::", name)]] <- x + 0
    }
  }
  tables
})"""
_REDUCTIONS = {
    "prcomp(s)$x[, 1:2]": "prcomp(s).x[:, :2]",
    "princomp(s)$scores[, 1:2]": "princomp(s).scores[:, :2]",
    "s %*% eigen(cor(s))$vectors[, 1:2]": "times(s, eigen(cor(s)).vectors[:, :2])",
    "cmdscale(dist(s))": "cmdscale(dist(s))",
    "cmdscale(dist(s, 'manhattan'))": "cmdscale(dist(s, 'manhattan'))",
}
_TIMES = "from rparity.numerics.linalg.products import product as times; "
_CLUSTERED = (
    "list(y = y, kmeans = kmeans(y, 3)$cluster, pam = pam(y, 3)$clustering, "
    "merge = hclust(dist(y))$merge)"
)


@cache
def tables() -> dict[str, Floats]:
    harness()
    found = r(_TABLES)
    return {
        name: np.array(list(x)).reshape(tuple(x.do_slot("dim")), order="F")
        for name, x in zip(found.do_slot("names"), found, strict=True)
    }


def chains(x: Floats) -> Iterator[Case]:
    clustered = Case(_CLUSTERED).port.replace("list", "dict")
    for code, port in _REDUCTIONS.items():
        if code.startswith("princomp") and len(x) < x.shape[1]:
            continue  # R refuses
        if code.startswith("prcomp") and min(x.shape) > MOST_EXACT:
            # Only the signs and ten digits are promised, so equal rows need not tie as in R.
            code, port = f"round({code}, 8)", f"{port}.round(8)"
        yield Case(
            f"s <- scale(x); y <- {code}; {_CLUSTERED}",
            f"{_TIMES}s = scale(x); y = {port}; {clustered}",
            data={"x": x},
            printed=False,
        )
    distinct = np.unique(x, axis=0)
    # R's isoMDS takes minutes over more rows. Both print their stress as they go.
    for mapped, rows in (("isoMDS(d)$points", distinct[:200]), ("sammon(d)$points", distinct)):
        yield Case(
            f"d <- dist(scale(x)); {mapped}", data={"x": rows}, rules=ITERATION, printed=False
        )


def faults(name: str) -> list[str]:
    return [
        f"{name}: {case.r[:60]}: {fault}"
        for case in chains(tables()[name])
        for fault in disagreements(case)
    ]


if __name__ == "__main__":
    found = 0
    for table in tqdm(tables(), disable=None):
        for fault in faults(table):
            print(fault, flush=True)
            found += 1
    print(f"{len(tables())} tables, {found} disagreements")
    sys.exit(bool(found))
