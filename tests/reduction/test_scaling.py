import os
import signal
import threading
import time
import tracemalloc
from functools import partial

import numpy as np
import pytest

from rparity import (
    Dist,
    RWarning,
    Shepard,
    cmdscale,
    data,
    dist,
    isoMDS,
    sammon,
    simil,
    som,
    somgrid,
    stress,
    stress_by_dimension,
)

RNG = np.random.default_rng(0)
SWISS = dist(data("swiss"))
GRID = np.indices((11, 11, 10)).reshape(3, -1).T.astype(float)
MANY = {
    "low rank": lambda: dist(RNG.normal(size=(1050, 2))),
    "repeated": lambda: dist(GRID),
    "repeated, not Euclidean": lambda: dist(GRID, "manhattan"),
    "all equal": lambda: dist(np.eye(1010)),
    "flat": lambda: Dist(RNG.uniform(1, 2, 1010 * 1009 // 2), 1010),
    "huge": lambda: dist(GRID * 1e100),
    "tiny": lambda: dist(GRID * 1e-100),
}


@pytest.mark.filterwarnings("ignore:only . of the first")
@pytest.mark.parametrize("name", MANY)
def test_many_objects_get_the_leading_axes_of_any_spectrum(name):
    d = MANY[name]()
    whole, points = cmdscale(d, 3, eig=True, x_ret=True), cmdscale(d, 3)
    size = whole.eig[0]
    values, points = whole.eig[: points.shape[1]] / size, points / np.sqrt(size)
    assert (whole.eig[len(values) : 3] < 1e-12 * size).all()
    assert np.allclose(points.T @ points, np.diag(values), rtol=0, atol=1e-11)
    assert np.allclose(whole.x / size @ points / -2, points * values, rtol=0, atol=1e-11)


def test_many_objects_need_little_memory_beyond_their_dist():
    d = dist(RNG.normal(size=(2000, 5)))
    cmdscale(d)  # the imports
    tracemalloc.start()
    cmdscale(d)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 0.2 * d.values.nbytes


@pytest.mark.parametrize("n", [12, 500, 1100])
def test_classical_scaling_gives_back_euclidean_distances(n):
    d = dist(RNG.normal(size=(n, 3)))
    assert np.allclose(np.asarray(dist(cmdscale(d, k=np.int64(3)))), np.asarray(d), atol=1e-11)


def test_duplicate_rows_are_named_with_the_way_on():
    with pytest.raises(ValueError, match=r"objects 102 and 143.*drop_duplicates"):
        isoMDS(dist(data("iris").iloc[:, :4]))


@pytest.mark.parametrize(
    "method", [partial(cmdscale, eig=True), isoMDS, sammon, stress_by_dimension]
)
def test_a_million_objects_are_refused_with_the_memory_and_an_alternative(method):
    with pytest.raises(ValueError, match=r"needs [\d.]+ TB of memory.*prcomp"):
        method(np.broadcast_to(1.0, (10**6, 10**6)))


@pytest.mark.parametrize("method", [cmdscale, isoMDS, sammon, lambda d: Shepard(d, np.eye(9))])
def test_a_corrupt_dist_is_refused(method):
    with pytest.raises(ValueError, match="do not fit Size"):
        method(Dist(np.ones(5), 9))


def test_similarities_are_not_taken_for_distances_in_silence():
    with pytest.warns(RWarning, match="as_dist"):
        cmdscale(simil(data("swiss").to_numpy()))


def test_stress_ignores_the_size_of_the_map_and_monotone_changes_of_the_data():
    fit = isoMDS(SWISS, trace=False)
    assert float(stress(SWISS, fit)) == fit.stress
    assert stress(np.exp(SWISS / 50), 7 * fit.points + 1).stress == pytest.approx(fit.stress)


def test_stress_follows_the_slides_formula():
    # The distances 3, 1, 4 are fitted by 2, 2, 4.
    assert stress(dist([0, 1, 3]), [0, 3, 4]).stress == pytest.approx(100 * np.sqrt(2 / 26))


def test_stress_earns_each_of_the_slides_verdicts():
    x, noise = RNG.normal(size=(2, 60, 2))
    rated = [stress(dist(x), x + level * noise) for level in (0, 0.02, 0.06, 0.12, 0.5)]
    assert [r.verdict for r in rated] == ["perfect", "excellent", "good", "fair", "poor"]
    assert 0 < rated[1].stress <= 2.5 < rated[2].stress <= 5 < rated[3].stress <= 10


def test_stress_vanishes_at_the_planted_dimension():
    curve = stress_by_dimension(dist(RNG.normal(size=(30, 3))) ** 2 + 1, k_max=5.0)
    assert curve.stress[1] > 10 > 2.5 > curve.stress[2]
    assert stress_by_dimension(dist([0, 1, 3, 7]), 9).verdict == ["perfect"] * 3


@pytest.mark.parametrize(
    "job",
    [
        lambda x: isoMDS(dist(x), x[:, :2], tol=0, maxit=10**6, trace=False),
        lambda x: sammon(dist(x), x[:, :2], tol=-1, niter=10**6, magic=0.01, trace=False),
        lambda x: som(x, somgrid(3, 3), rlen=len(x) ** 2),
    ],
)
def test_ctrl_c_stops_the_work_and_the_next_call_runs(job):
    x = RNG.normal(size=(1500, 6))
    small = lambda: (isoMDS(SWISS, trace=False).stress, sammon(SWISS, trace=False).stress)  # noqa: E731
    expected, _ = small(), som(x[:9], somgrid(3, 3))
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    start = time.process_time()
    with pytest.raises(KeyboardInterrupt):
        while True:
            job(x)
    assert small() == expected
    assert time.process_time() - start < 2
