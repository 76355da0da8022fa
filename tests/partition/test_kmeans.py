import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from conformance.harness.data import gaussian_blobs
from rparity import RWarning, bss, data, fitted, kmeans, set_seed, set_threads, wss

TENTHS = arrays(
    float,
    st.tuples(st.integers(6, 40), st.integers(1, 4)),
    elements=st.integers(-50, 50).map(lambda tenths: tenths / 10),
    fill=st.nothing(),
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(TENTHS, st.integers(1, 5), st.sampled_from(["Hartigan-Wong", "Lloyd", "MacQueen"]))
def test_sums_of_squares_add_up(x, k, algorithm):
    set_seed(1)
    with warnings.catch_warnings(action="ignore", category=RWarning):
        fit = kmeans(x, min(k, len(np.unique(x, axis=0))), 50, algorithm=algorithm)
    assert fit.size.sum() == len(x)
    assert fit.totss == pytest.approx(np.square(x - x.mean(axis=0)).sum(), abs=1e-9)
    assert fit.tot_withinss == pytest.approx(np.square(x - fitted(fit)).sum().sum(), abs=1e-9)
    assert (wss(x, fit), bss(x, fit)) == pytest.approx((fit.tot_withinss, fit.betweenss), abs=1e-9)


@pytest.mark.parametrize("seed", range(5))
def test_no_single_move_improves_hartigan_wong(seed):
    x = np.random.default_rng(seed).random((3000, 3))
    set_seed(seed)
    fit = kmeans(x, 7, iter_max=100)
    squared = np.square(x[:, None] - fit.centers.to_numpy()).sum(axis=2)
    own = np.eye(7, dtype=bool)[fit.cluster - 1]
    saving = (squared * fit.size / (fit.size - 1))[own]
    cost = np.where(own, np.inf, squared * fit.size / (fit.size + 1)).min(axis=1)
    assert fit.ifault == 0
    assert (cost >= saving - 1e-12).all()


@pytest.mark.parametrize("seed", range(12))
def test_skipping_safe_rows_changes_nothing(monkeypatch, seed):
    rng = np.random.default_rng(seed)
    x = rng.lognormal(size=(rng.integers(30, 1500), rng.integers(1, 5))).round(1 + seed % 3)
    fits = []
    for fewest in (0, len(x) + 1):
        monkeypatch.setattr("rparity.partition.kmeans._ROWS_WORTH_SKIPPING", fewest)
        set_seed(seed)
        with warnings.catch_warnings(action="ignore", category=RWarning):
            fit = kmeans(x, 2 + seed, nstart=3)
        fits.append((fit.cluster.tolist(), fit.withinss.tolist(), fit.iter, fit.ifault))
    assert fits[0] == fits[1]


def test_threads_do_not_change_the_best_start():
    x, fits = gaussian_blobs(3000, 4), []
    for count in (1, 3, None):
        set_threads(count)
        set_seed(1)
        fits.append(kmeans(x, 4, nstart=40).cluster)
    assert fits[0].equals(fits[1])
    assert fits[0].equals(fits[2])


def test_labels_follow_the_index_and_pick_their_centres():
    x = data("iris").iloc[::-3, :4]
    fit = kmeans(x, 3.0, nstart=np.int64(2))
    assert fit.cluster.index.equals(x.index)
    pd.testing.assert_frame_equal(
        fit.centers, x.groupby(fit.cluster).mean(), check_index_type=False
    )


@pytest.mark.filterwarnings("ignore:NAs introduced")
@pytest.mark.parametrize(
    ("x", "centers", "cause"),
    [
        (data("iris"), 3, "column 'Species'"),
        ([[1, 2], [np.nan, 3], [4, 5]], 2, r"missing values in column 1 \(row 2\)"),
        ([1, 1, 2, 2], 3, "has 2 distinct rows"),
        ([1, 2, 3], 3, "from 1 to 2 for 3 rows"),
        ([1, 2, 3], "2", "single number"),
    ],
)
def test_refusals_name_the_cause(x, centers, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        kmeans(x, centers)


@pytest.mark.filterwarnings("ignore::rparity.RWarning")
@pytest.mark.parametrize("algorithm", ["Hartigan-Wong", "Lloyd", "MacQueen"])
@pytest.mark.parametrize("size", [1e-170, 1e160, 1e307])
def test_distances_that_overflow_or_vanish_give_valid_labels_or_a_refusal(algorithm, size):
    x = np.random.default_rng(0).normal(size=(50, 2)) * size
    try:
        fit = kmeans(x, 3, algorithm=algorithm)
    except ValueError as refusal:
        assert "empty cluster" in str(refusal)
    else:
        assert set(fit.cluster) <= {1, 2, 3}
