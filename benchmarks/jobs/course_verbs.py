import numpy as np

from benchmarks.job import EVERY_997TH, blobs
from benchmarks.jobs.base import counted, grouped, sizes
from conformance.harness.case import Case

_R = "from rparity import r; "
_COEFFICIENTS = ("coef(result)",) * 2
_HEAD = ("head(result, 500)",) * 2


def keyed(n, p):
    def make():
        rows = blobs(n, p)()["x"].assign(key=np.random.default_rng(0).permutation(n))
        return {"x": rows, "y": rows.iloc[::-2, -2:].reset_index(drop=True)}

    return make


JOBS = [
    *sizes("rexp", Case("rexp(n)"), counted, 100_000, 10, part=EVERY_997TH),
    *sizes("rpois", Case("rpois(n, 30)"), counted, 100_000, 10, part=EVERY_997TH),
    *sizes("rbinom", Case("rbinom(n, 100, 0.4)"), counted, 100_000, 10, part=EVERY_997TH),
    *sizes(
        "mvrnorm",
        Case(
            "MASS::mvrnorm(nrow(x), colMeans(x), cov(x))",
            _R + "mvrnorm(len(x), r.colMeans(x), cov(x))",
        ),
        *(blobs, 100_000, 10),
        part=EVERY_997TH,
    ),
    *sizes(
        "lm",
        Case("lm(cluster ~ ., x)", "lm('cluster ~ .', x)"),
        grouped,
        100_000,
        12,
        part=_COEFFICIENTS,
    ),
    *sizes("cut", Case("cut(x, 7)"), counted, 100_000, 10, part=_HEAD),
    *sizes(
        "merge",
        Case("merge(x, y, 'key')", _R + "r.merge(x, y, 'key')"),
        keyed,
        100_000,
        10,
        part=_HEAD,
    ),
]
