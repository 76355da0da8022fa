import copy
import pickle

import numpy as np
import pytest

from conformance.harness.data import gaussian_blobs
from rparity import Dist, as_matrix, clara, data, dist, pam, silhouette


@pytest.mark.parametrize("seed", range(8))
def test_no_swap_improves_pam(seed):
    x = gaussian_blobs(40, 2, seed=seed).round(seed % 2)
    fit, square = pam(x, 2 + seed), as_matrix(dist(x)).to_numpy()
    medoids = fit.id_med - 1
    cost = square[medoids].min(axis=0).mean()
    assert fit.objective["swap"] == pytest.approx(cost)
    assert square[medoids[fit.clustering - 1], np.arange(40)].mean() == pytest.approx(cost)
    for dropped in range(len(medoids)):
        others = square[np.delete(medoids, dropped)].min(axis=0)
        assert np.minimum(square, others).mean(axis=1).min() >= cost - 1e-12


def test_clara_on_all_rows_is_pam():
    x = gaussian_blobs(120, 3)
    assert clara(x, 5, sampsize=120, pamLike=True).clustering.equals(pam(x, 5).clustering)


@pytest.mark.parametrize("rows", [slice(None), slice(None, None, -2)])
def test_sorted_widths_align_with_the_data(rows):
    x = data("iris").iloc[rows, :4]
    fit = pam(x, 3)
    aligned = x.assign(width=fit.silinfo.widths["sil_width"])["width"]
    assert np.allclose(aligned, silhouette(fit.clustering, dist(x))["sil_width"])


@pytest.mark.parametrize("method", [pam, clara])
def test_results_own_their_memory_and_survive_copies(method):
    x = gaussian_blobs(50, 3).to_numpy().copy()
    fit = method(x, 3.0)
    before = repr(fit), repr(fit.silinfo), fit.data.tolist()
    x[:] = 0
    for kept in (fit, copy.deepcopy(fit), pickle.loads(pickle.dumps(fit))):
        assert (repr(kept), repr(kept.silinfo), kept.data.tolist()) == before


@pytest.mark.parametrize(
    ("d", "cause"),
    [
        (Dist(np.ones(5), 4), "5 values do not fit Size = 4"),
        (Dist(np.ones(3), 100), "3 values do not fit Size = 100"),
        (Dist(np.array([1, np.nan, 2]), 3), "between rows 1, 3"),
    ],
)
def test_corrupt_dissimilarities_are_refused(d, cause):
    with pytest.raises(ValueError, match=cause):
        pam(d, 2)
