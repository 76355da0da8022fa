import os
import signal
import threading
import time
import tracemalloc

import numpy as np
import pytest

from conformance.harness.data import gaussian_blobs
from rparity import (
    NbClust,
    clara,
    clusGap,
    dist,
    fviz_nbclust,
    hcut,
    kmeans,
    pam,
    set_threads,
    threshold_clusters,
)

NOISE = np.random.default_rng(0).random((200_000, 12))
pytestmark = pytest.mark.filterwarnings("ignore::rparity.RWarning")


def peak_bytes(job):
    set_threads(2)  # each holds a block of rows
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    set_threads(None)
    return peak


@pytest.mark.parametrize("method", [pam, hcut])
def test_a_million_rows_are_refused_with_the_memory_and_an_alternative(method):
    with pytest.raises(ValueError, match=r"needs \d\.\d TB of memory.*Use clara or kmeans"):
        method(np.zeros((1_000_000, 2)), 3)


@pytest.mark.parametrize(
    "job",
    [
        lambda x: kmeans(x, 5, nstart=3),
        lambda x: clara(x, 5),
        lambda x: threshold_clusters(x, 50),
        lambda x: fviz_nbclust(x, kmeans, "wss", k_max=3),
        lambda x: fviz_nbclust(x, kmeans, "silhouette", k_max=3),
        lambda x: clusGap(x, kmeans, 2, B=1),
    ],
)
def test_holds_no_square_matrix(job):
    x = gaussian_blobs(10_000, 3)
    job(x.head(50))  # loads the kernels and the libraries
    assert peak_bytes(lambda: job(x)) < len(x) ** 2  # a quarter of one triangle


@pytest.mark.parametrize("form", [np.asarray, dist])
def test_pam_holds_no_more_than_rs_one_triangle(form):
    pam(form(NOISE[:50]), 3)
    x = form(NOISE[:5000])
    assert peak_bytes(lambda: pam(x, 3)) < 1.1 * 4 * 5000**2


@pytest.mark.parametrize(
    "job",
    [
        lambda x: kmeans(x, len(x) // 100, iter_max=1000),
        lambda x: kmeans(x, len(x) // 100, iter_max=1000, algorithm="Lloyd"),
        lambda x: kmeans(x, 20, nstart=len(x) // 10),
        lambda x: pam(x[:3000], len(x) // 100, nstart=50),
        lambda x: clusGap(x, kmeans, 3, B=len(x) // 100),
        lambda x: clusGap(x[:, :1], kmeans, 2, B=1),
    ],
)
def test_ctrl_c_stops_the_work_and_the_next_call_runs(job):
    job(NOISE[:300])
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        job(NOISE)
    start = time.process_time()
    assert kmeans(NOISE[:5000], 2, nstart=8).size.sum() == 5000  # waits for the stopped threads
    assert time.process_time() - start < 2  # each job needs minutes


@pytest.mark.parametrize("index", ["all", "silhouette", "dunn", "hubert"])
def test_nbclust_refuses_too_many_rows_for_the_indices_of_pairs(index):
    with pytest.raises(ValueError, match=r"at most 100,000 \(got 200,000\).*sample"):
        NbClust(NOISE, method="kmeans", index=index)


def test_nbclust_has_no_limit_for_the_other_indices():
    x = gaussian_blobs(100_001, 2, 3)
    assert len(NbClust(x, max_nc=4, method="kmeans", index="ch").Best_partition) == len(x)
