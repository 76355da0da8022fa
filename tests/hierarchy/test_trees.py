import copy
import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.cluster import hierarchy as scipy_trees
from scipy.sparse.csgraph import minimum_spanning_tree

import rparity as rp
from conformance.harness.data import gaussian_blobs
from rparity.hierarchy.hclust import METHODS

SEEDED = settings(max_examples=60, derandomize=True, deadline=None, database=None)
GRIDS = arrays(float, st.tuples(st.integers(3, 25), st.integers(1, 3)), elements=st.integers(0, 5))
BUILDERS = [rp.agnes, rp.diana, *(lambda x, m=m: rp.hclust(rp.dist(x), m) for m in METHODS)]


@SEEDED
@given(GRIDS, st.sampled_from(BUILDERS))
def test_cuts_nest_and_are_runs_of_the_order(x, build):
    tree, n = build(x), len(x)
    cuts = rp.cutree(tree, range(1, n + 1))
    for k in range(1, n + 1):
        groups = cuts[:, k - 1]
        assert pd.unique(groups).tolist() == list(range(1, k + 1))
        assert np.count_nonzero(np.diff(groups[tree.order - 1])) == k - 1
        assert len(set(zip(groups, cuts[:, max(k - 2, 0)], strict=True))) == k


@SEEDED
@given(GRIDS)
def test_single_linkage_is_the_spanning_tree_and_an_ultrametric_below_the_distances(x):
    d = rp.dist(x)
    tree = rp.hclust(d, "single")
    assert np.array_equal(tree.height, np.sort(rp.mst(d).lengths))
    assert rp.is_ultrametric(rp.cophenetic(tree))
    assert (rp.cophenetic(tree) <= d).all()


@pytest.mark.parametrize(("ours", "theirs"), [("ward.D2", "ward"), ("mcquitty", "weighted")])
def test_untied_trees_convert_to_and_from_scipys(ours, theirs):
    x = gaussian_blobs(700, 3)
    tree, linkage = rp.hclust(rp.dist(x), ours), scipy_trees.linkage(x, theirs)
    converted = rp.to_linkage(tree)
    assert np.allclose(converted, linkage, rtol=1e-12)
    assert np.array_equal(scipy_trees.leaves_list(converted) + 1, tree.order)
    back = rp.from_linkage(linkage, labels=x.index + 5)
    assert np.array_equal(back.merge, tree.merge)
    assert rp.cutree(back, 3).index.equals(x.index + 5)


def test_reported_ward_and_centroid_cases():
    d = rp.dist([0, 1, 3, 7])
    assert rp.hclust(d, "ward.D").height[-1] == 7.5
    assert round(rp.hclust(d, "ward.D2").height[-1], 3) == 6.940
    tree = rp.hclust(rp.dist([[0, 0], [2, 0], [1, 1.8]]) ** 2, "centroid")
    assert tree.height[1] < tree.height[0]
    assert rp.cutree(tree, k=2).tolist() == [1, 1, 2]


def test_a_chain_of_20_000_leaves_is_cut_printed_and_converted():
    n = 20_000
    merge = np.column_stack((-np.arange(2, n + 1), np.append(-1, np.arange(1, n - 1))))
    tree = rp.as_hclust({"merge": merge, "height": np.arange(1.0, n)})
    assert np.bincount(rp.cutree(tree, 3)).tolist() == [0, n - 2, 1, 1]
    assert "Number of objects: 20000" in repr(tree)
    dendrogram = pickle.loads(pickle.dumps(copy.deepcopy(rp.as_dendrogram(tree))))
    assert "19999 members total, at height 19998" in repr(dendrogram[1])
    assert np.array_equal(rp.from_linkage(rp.to_linkage(dendrogram)).merge, merge)
    assert rp.plot(dendrogram).get_xlim()[1] > n


@pytest.mark.parametrize("build", BUILDERS[:3])
@pytest.mark.parametrize(
    "index",
    [range(4), [7, 7, 2, 0], list("αβγδ"), pd.MultiIndex.from_product([["a", "b"], [1, 2]])],
)
def test_groups_carry_the_frames_index(build, index):
    frame = pd.DataFrame({"v": [0.0, 9, 1, 8]}, index=index)
    for tree in (build(frame), rp.as_dendrogram(build(frame))):
        for k in (2, 2.0, np.int64(2)):
            assert rp.cutree(tree, k).equals(pd.Series([1, 2, 1, 2], frame.index))


def test_reassigned_labels_are_used():
    tree = rp.hclust(rp.dist([0, 1, 5]))
    tree.labels = ["p", "q", "r"]
    assert rp.cutree(tree, 2).to_dict() == {"p": 1, "q": 1, "r": 2}


@pytest.mark.parametrize("build", [rp.agnes, rp.diana])
def test_a_result_shares_no_memory_with_its_input(build):
    d = rp.dist([0, 1, 5])
    fit = build(d)
    d[:] = 0
    assert np.asarray(fit.diss).tolist() == [1, 5, 4]


@pytest.mark.parametrize("build", BUILDERS)
def test_threads_do_not_change_a_tree(build):
    x = np.random.default_rng(0).integers(0, 9, (1200, 3))
    shared = build(x)
    rp.set_threads(1)
    try:
        assert np.array_equal(build(x).merge, shared.merge)
    finally:
        rp.set_threads(None)


@pytest.mark.parametrize("build", BUILDERS)
@pytest.mark.parametrize("power", [-498, 498])  # about 1e-150 and 1e150
@pytest.mark.filterwarnings("ignore:R's ward.D2 fails")
def test_magnitude_does_not_change_a_tree(build, power):
    x = gaussian_blobs(40, 3)
    assert np.array_equal(build(x * 2.0**power).merge, build(x).merge)


def test_spanning_tree_from_coordinates():
    x = np.random.default_rng(0).normal(size=(900, 4))
    d = rp.dist(x)
    assert np.array_equal(rp.mst(x).edges, rp.mst(d).edges)
    assert rp.mst(x).lengths.sum() == pytest.approx(minimum_spanning_tree(d.full()).sum())
    assert "900 objects" in repr(rp.mst(x))


def test_neighbour_joining_recovers_a_planted_additive_tree():
    rng = np.random.default_rng(1)
    planted = rp.nj(rp.dist(rng.normal(size=(30, 3))))
    planted.edge_length = rng.uniform(0.1, 1, len(planted.edge))
    paths = rp.cophenetic(planted)
    assert rp.is_additive(paths)
    assert not rp.is_ultrametric(paths)
    assert np.allclose(rp.cophenetic(rp.nj(paths)), paths)
