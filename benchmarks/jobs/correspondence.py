import numpy as np
import pandas as pd

from benchmarks.job import Job, blobs
from conformance.cases.correspondence import after
from conformance.cases.hcpc import clustered
from conformance.harness.data import gaussian_blobs


def counts(n, p):
    return lambda: {"x": pd.DataFrame(np.random.default_rng(0).poisson(20, (n, p))).add_prefix("V")}


def answers(n, p):
    levels = ["low", "middle", "high"]
    return lambda: {"x": gaussian_blobs(n, p).apply(lambda v: pd.cut(v, 3, labels=levels))}


JOBS = [
    Job(f"{name}, {n:,} × {p}", after(f"{name}(x", "f$eig", {}, printed=False), make(n, p))
    for name, make in {"CA": counts, "MCA": answers}.items()
    for n, p in [(170, 8), (20_000, 20)]
]
JOBS += [
    Job(f"HCPC, {n:,} × {p}", clustered("x", "f$data.clust", data={}, printed=False), blobs(n, p))
    for n, p in [(170, 5), (3_000, 12)]
]
