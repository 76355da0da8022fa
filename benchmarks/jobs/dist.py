from typing import Any

import numpy as np

from benchmarks.job import EVERY_997TH, Job, Peer, blobs
from conformance.case import Case


def pdist(x: Any) -> Any:
    from scipy.spatial.distance import pdist

    return pdist(x)


SCIPY = [Peer("scipy", pdist, np.array_equal)]

JOBS = [
    Job("dist, 5,200 × 14", Case("dist(x)"), blobs(5200, 14), peers=SCIPY, part=EVERY_997TH),
    Job("dist, 170 × 5", Case("dist(x)"), blobs(170, 5), peers=SCIPY),
    Job("dist, canberra, 2,000 × 10", Case("dist(x, 'can')"), blobs(2000, 10), part=EVERY_997TH),
]
