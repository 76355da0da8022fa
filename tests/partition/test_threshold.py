import numpy as np
import pytest

from rparity import Dist, cutree, data, dist, hclust, plot, threshold_clusters


@pytest.mark.parametrize("seed", range(24))
def test_is_single_linkage_cut_just_below_the_threshold(seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(0, 5, (rng.integers(2, 400), rng.integers(1, 5))).round(seed % 3)
    tree = hclust(dist(x), "single")
    for threshold in (0, *rng.choice(tree.height, 3), np.inf):  # exact ties with the threshold
        expected = cutree(tree, k=1 + (tree.height >= threshold).sum())
        for given in (x, dist(x)):
            fit = threshold_clusters(given, threshold)
            assert fit.cluster.tolist() == expected.tolist()
            assert fit.size.tolist() == np.bincount(expected)[1:].tolist()


def test_prints_in_the_style_of_the_others():
    assert repr(threshold_clusters([1, 2, 9], 1.5)).startswith(
        "Distance-threshold clustering with 2 clusters, linking objects closer than 1.5\n\n"
        "Cluster sizes:\n[1] 2 1\n\nClustering vector:\n[1] 1 1 2\n"
    )


@pytest.mark.parametrize("form", [lambda x: x, dist, lambda x: x.assign(z=0)])
def test_the_picture_has_a_line_for_each_close_pair(form):
    x = data("ruspini")
    ax = plot(threshold_clusters(form(x), 12))
    lengths = [np.linalg.norm(end - start) for start, end in ax.collections[0].get_segments()]
    d = np.asarray(dist(x))
    assert np.allclose(np.sort(lengths), np.sort(d[d < 12]))


@pytest.mark.parametrize(
    ("x", "threshold", "cause"),
    [
        (data("iris"), 1, "column 'Species'"),
        ([1, np.nan], 1, "row 2"),
        ([], 1, "must have rows"),
        ([1, 2], -1, "0 or more"),
        ([1, 2], np.nan, "0 or more"),
        (Dist(np.array([1, np.nan, 2]), 3), 1, "between rows 1, 3"),
        (Dist(np.ones(2), 3), 1, "do not fit"),
    ],
)
def test_refusals_name_the_cause(x, threshold, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        threshold_clusters(x, threshold)
