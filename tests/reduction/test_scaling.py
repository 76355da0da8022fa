import os
import signal
import threading
import time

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
from rparity.reduction.leading_eigen import leading_eigen, whole_spectrum

RNG = np.random.default_rng(0)
SWISS = dist(data("swiss"))
SPECTRA = {
    "falling": 0.8 ** np.arange(400),
    "repeated": np.r_[[5.0] * 9, 0.7 ** np.arange(391)],
    "mostly negative": np.r_[3, 2, 1, -(1e3 * 0.5 ** np.arange(397))],
    "flat": np.linspace(1, 0.9, 400),
    "low rank": np.r_[4, 3, 3, -9, np.zeros(396)],
    "null": np.zeros(400),
}


@pytest.mark.parametrize("size", [1, 1e280, 1e-280])
@pytest.mark.parametrize("name", SPECTRA)
def test_the_leading_eigenvectors_are_found_for_any_spectrum(name, size):
    planted = np.sort(SPECTRA[name])[::-1]
    basis = np.linalg.qr(RNG.normal(size=(400, 400)))[0]
    square = basis * planted @ basis.T
    close = {"rtol": 0, "atol": 1e-12 * np.abs(planted).max()}
    values, vectors = leading_eigen(square * size, 4)
    assert np.allclose(values / size, planted[:4], **close)
    assert np.allclose(square @ vectors, vectors * planted[:4], **close)
    assert np.allclose(vectors.T @ vectors, np.eye(4), rtol=0, atol=1e-12)
    assert np.allclose(whole_spectrum(square * size, 4)[0] / size, planted, **close)


@pytest.mark.parametrize("n", [12, 500])
def test_classical_scaling_gives_back_euclidean_distances(n):
    d = dist(RNG.normal(size=(n, 3)))
    assert np.allclose(np.asarray(dist(cmdscale(d, k=np.int64(3)))), np.asarray(d), atol=1e-11)


def test_duplicate_rows_are_named_with_the_way_on():
    with pytest.raises(ValueError, match=r"objects 102 and 143.*drop_duplicates"):
        isoMDS(dist(data("iris").iloc[:, :4]))


@pytest.mark.parametrize("method", [cmdscale, isoMDS, sammon, stress_by_dimension])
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
