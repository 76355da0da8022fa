"""Ctrl-C in the long jobs that the tests of partitions, trees and scalings do not cover."""

import _thread
import threading
import time

import numpy as np
import pytest

import rparity as rp

NOISE = np.random.default_rng(0).random((60_000, 12))


@pytest.mark.filterwarnings("ignore::rparity.RWarning")
@pytest.mark.parametrize(
    ("job", "rows"),
    [
        (lambda x: rp.cor(x, method="kendall"), 60_000),
        (lambda x: rp.clara(x, 5, samples=len(x)), 60_000),
        (lambda x: rp.cov(np.tile(x.T, (20, 1)).T), 60_000),
        (rp.lof, 60_000),
    ],
    ids=["cor", "clara", "cov", "lof"],
)
def test_ctrl_c_stops_the_work_and_the_next_call_runs(job, rows):
    rp.set_seed(1)
    expected = repr(job(NOISE[:60]))
    start = time.perf_counter()
    threading.Timer(0.4, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        while True:
            job(NOISE[:rows])
    rp.dist(NOISE[:2000])  # waits for the stopped threads
    assert time.perf_counter() - start < 5
    rp.set_seed(1)
    assert repr(job(NOISE[:60])) == expected
