import numpy as np

from benchmarks.job import Job
from conformance.cases.discriminants import case
from conformance.harness.data import gaussian_blobs


def responses(n, p):
    """Return a maker of a frame `x` with a 0 or 1 in `y`, and of its halves `a` and `b`."""

    def make():
        x = gaussian_blobs(n, p)
        y = np.random.default_rng(1).logistic(x.V1 - x.V1.mean(), 4) > 0
        return {"x": x.assign(y=y * 1.0), "a": x.iloc[:, : p // 2], "b": x.iloc[:, p // 2 :]}

    return make


CALLS = {
    "glm": "coef(glm(<y ~ .>, 'binomial', x))",
    "manova": "summary(manova(<cbind(V1, V2, V3) ~ V4 + y>, x))$stats",
    "cancor": "cancor(a, b)",
}
JOBS = [
    Job(f"{name}, {n:,} × {p}", case(call, printed=False), responses(n, p))
    for name, call in CALLS.items()
    for n, p in [(170, 5), (100_000, 12)]
]
