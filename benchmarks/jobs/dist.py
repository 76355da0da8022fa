from collections.abc import Callable
from typing import Any

import numpy as np

from benchmarks.job import EVERY_997TH, Job, Peer, blobs
from conformance.harness.case import Case
from conformance.harness.data import gaussian_blobs


def pdist(x: Any) -> Any:
    from scipy.spatial.distance import pdist

    return pdist(x)


def holed(n: int, p: int) -> Callable[[], dict[str, Any]]:
    missing = np.random.default_rng(0).random
    return lambda: {"x": gaussian_blobs(n, p).mask(missing((n, p)) < 0.05)}


def hea(x: Any) -> Any:
    from hea import R

    return R.dist(np.asarray(x)).data


PEERS = [Peer("scipy", pdist, np.array_equal), Peer("hea", hea, np.array_equal)]

JOBS = [
    Job("dist, 5,200 × 14", Case("dist(x)"), blobs(5200, 14), peers=PEERS, part=EVERY_997TH),
    Job("dist, 170 × 5", Case("dist(x)"), blobs(170, 5), peers=PEERS),
    Job("dist, canberra, 2,000 × 10", Case("dist(x, 'can')"), blobs(2000, 10), part=EVERY_997TH),
    Job("dist, printed, 1,000 × 5", Case("print(dist(x)); NULL", "print(dist(x))"), blobs(1000, 5)),
    Job("dist, printed, 100 × 5", Case("print(dist(x)); NULL", "print(dist(x))"), blobs(100, 5)),
    Job(
        "dist, binary, 2,000 × 30", Case("dist(x > 0, 'binary')"), blobs(2000, 30), part=EVERY_997TH
    ),
    Job(
        "dist, minkowski, 1,500 × 10",
        Case("dist(x, 'mink', p = 3)"),
        blobs(1500, 10),
        part=EVERY_997TH,
    ),
    Job("dist, with NA, 2,000 × 10", Case("dist(x)"), holed(2000, 10), part=EVERY_997TH),
]
