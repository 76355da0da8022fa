import pickle
import sys
from types import ModuleType

import numpy as np
import pytest
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics import silhouette_samples

from conformance.harness.data import gaussian_blobs
from rparity import (
    Dist,
    NbClust,
    clara,
    clusGap,
    data,
    dist,
    fviz_nbclust,
    hcut,
    kmeans,
    maxSE,
    pam,
    set_seed,
    set_threads,
    silhouette,
    sortSilhouette,
)

RUSPINI = data("ruspini")


@pytest.mark.parametrize("n", [5, 33, 700])
def test_silhouette_is_scikit_learns(n):
    x, labels = gaussian_blobs(n, 3), np.arange(n) % 3 * 10 - 10
    assert np.allclose(silhouette(labels, dist(x))["sil_width"], silhouette_samples(x, labels))


def test_silhouette_keeps_the_datas_index_even_when_sorted():
    x = data("USArrests")
    widths = silhouette(pam(x, 3).clustering, dist(x))
    assert widths.index.equals(x.index)
    assert sortSilhouette(widths)["sil_width"].reindex(x.index).equals(widths["sil_width"])


@pytest.mark.parametrize(
    ("labels", "d", "cause"),
    [
        ([1, 1, 2], Dist(np.ones(2), 3), "do not fit"),
        ([1, 1, 2], Dist(np.ones(6), 4), "3 labels for 4 objects"),
        ([1, 1, 1e300], dist([1, 2, 3]), "integer codes"),
        ([1, 1, np.inf], dist([1, 2, 3]), "integer codes"),
        ([[1, 1], [2, 2]], dist([1, 2, 3, 4]), "must be a vector"),
        ([1, 1, 2], dist([1, np.inf, 3]), "rows 1, 2 is missing or infinite"),
    ],
)
def test_silhouette_refuses_corrupt_input(labels, d, cause):
    with pytest.raises(ValueError, match=cause):
        silhouette(labels, d)


@pytest.mark.parametrize("function", [pam, clara, hcut])
def test_every_criterion_finds_ruspinis_four_groups(function):
    set_seed(1)
    table = clusGap(RUSPINI, function, 6.0, B=np.int64(15)).Tab
    assert maxSE(table["gap"], table["SE.sim"]) == 4
    assert fviz_nbclust(RUSPINI, function).data["y"].argmax() == 3


@pytest.mark.parametrize("method", ["wss", "silhouette", "gap_stat"])
@pytest.mark.parametrize("function", [kmeans, pam, hcut])
def test_known_functions_take_a_shorter_way_to_the_same_curve(method, function):
    def wrapped(x, k):
        return np.ones(len(x)) if k == 1 and function is hcut else function(x, k)

    curves = []
    for given, threads in ((function, 3), (wrapped, 1)):
        set_seed(1)
        set_threads(threads)
        curves.append(fviz_nbclust(gaussian_blobs(300, 3), given, method, k_max=5, nboot=3).data)
    set_threads(None)
    assert curves[0].equals(curves[1])


def test_takes_a_fit_of_scikit_learn_and_still_pickles():
    gaps = []
    for function in (hcut, lambda x, k: AgglomerativeClustering(k).fit(x)):
        set_seed(1)
        gaps.append(pickle.loads(pickle.dumps(clusGap(gaussian_blobs(50, 2), function, 4, 3))).Tab)
    assert np.allclose(*gaps)


@pytest.mark.parametrize("function", [kmeans, pam, clara, hcut])
def test_ten_rows_are_too_few_for_the_default_k_max(function):
    with pytest.raises(ValueError, match="k_max = 10 is too large for 10 rows; use at most 9"):
        fviz_nbclust(RUSPINI.head(10), function)


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda x, k: [1, 2], r"each of the 75 rows \(got 2\)"),
        (lambda x, k: np.full(len(x), np.nan), "no label for rows 1, 2"),
        (lambda x, k: np.ones(len(x)), "gave one for k = 2"),
        (lambda x, k: None, "each of the 75 rows"),
    ],
)
def test_corrupt_labellings_are_refused(function, cause):
    with pytest.raises(ValueError, match=cause):
        fviz_nbclust(RUSPINI, function)


def test_a_function_that_overwrites_its_data_harms_nothing():
    def vandal(x, k):
        fit = pam(x, k)
        x[:] = 0
        return fit

    x = RUSPINI.to_numpy(float)
    assert fviz_nbclust(x, vandal).data.equals(fviz_nbclust(RUSPINI, pam).data)


def test_nbclust_aligns_its_partition_after_dropping_rows():
    x = gaussian_blobs(60, 3, k=3, seed=1)
    x.iloc[[3, 17], 0] = np.nan
    best = NbClust(x, max_nc=5, method="ward.D2").Best_partition
    assert x.assign(group=best)["group"].isna().equals(x["V1"].isna())
    assert best.nunique() == 3


def test_nbclust_draws_nothing_where_ipykernel_is_only_imported(monkeypatch):
    import matplotlib.pyplot as plt

    monkeypatch.setitem(sys.modules, "ipykernel", ModuleType("ipykernel"))
    monkeypatch.delitem(sys.modules, "IPython", raising=False)
    NbClust(gaussian_blobs(60, 3, k=3, seed=1), max_nc=5, method="ward.D2")
    assert not plt.get_fignums()
