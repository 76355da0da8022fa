import numpy as np
import pandas as pd
import pytest

from rparity import Dist, bss, data, dist, pam, wss


def test_the_slides_example():
    x = [1, 2, 4, 5]
    assert (wss(x, [1, 1, 1, 1]), bss(x, [1, 1, 1, 1])) == (10, 0)
    assert (wss(x, [1, 1, 2, 2]), bss(x, [1, 1, 2, 2])) == (1, 9)


@pytest.mark.parametrize("seed", range(10))
def test_any_labelling_splits_the_total_and_a_dist_gives_the_same(seed):
    rng = np.random.default_rng(seed)
    x, labels = rng.normal(size=(70, 3)), rng.choice(list("abcde")[: 1 + seed % 5], 70)
    parts = wss(x, labels), bss(x, labels)
    assert parts[0] == pytest.approx(
        (
            pd.DataFrame(x).groupby(labels).var(ddof=0).sum(axis=1)
            * pd.Series(labels).value_counts()
        ).sum()
    )
    assert sum(parts) == pytest.approx(70 * x.var(axis=0).sum())
    assert (wss(dist(x), labels), bss(dist(x), labels)) == pytest.approx(parts)
    assert (wss(x + 1e6, labels), bss(x + 1e6, labels)) == pytest.approx(parts, abs=1e-7)


def test_takes_a_factor_with_unused_levels_or_a_fit():
    iris = data("iris").iloc[50:]
    x, fit = iris.iloc[:, :4], pam(iris.iloc[:, :4], 3)
    assert wss(x, iris.Species) == wss(x, iris.Species.astype(str))
    assert wss(x, fit) == wss(x, fit.clustering)


@pytest.mark.parametrize(
    ("x", "labels", "cause"),
    [
        ([1, 2, 3], [1, 2], r"each of the 3 rows \(got 2\)"),
        ([1, 2, 3], [1, None, 2], "no label for row 2"),
        ([1, np.inf, 3], [1, 1, 2], "infinite values"),
        ([], [], "no rows"),
        ([1, 2], {"labels": [1, 2]}, "no component 'cluster'"),
        (Dist(np.ones(2), 3), [1, 1, 2], "do not fit"),
        (data("iris"), np.ones(150), "column 'Species'"),
    ],
)
def test_refusals_name_the_cause(x, labels, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        wss(x, labels)
