import _thread
import threading
import tracemalloc

import numpy as np
import pandas as pd
import pytest

import rparity as rp
from rparity.numerics.memory import TooLargeError

USES = [lambda tree: rp.cutree(tree, 2), rp.cophenetic, rp.as_dendrogram, rp.to_linkage, rp.plot]
BUILDERS = [rp.hclust, rp.agnes, rp.diana, rp.mst, rp.nj]


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("merge", [[-1, -2], [-3, 2]]),
        ("merge", [[-1, -2], [-2, 1]]),
        ("merge", [[-1, -2], [-4, 1]]),
        ("merge", [[-1, -2], [0, 1]]),
        ("merge", [[-1, -2], [1, 1]]),
        ("merge", [[-1, -2], [-(2**63), 2**63 - 1]]),
        ("merge", [[-1, -2], [-3, np.nan]]),
        ("merge", [[-1.5, -2], [-3, 1]]),
        ("merge", [-1, -2, -3, 1]),
        ("merge", None),
        ("height", [1.0]),
        ("height", [1.0, np.nan]),
        ("height", ["a", "b"]),
        ("labels", ["a", "b"]),
    ],
)
def test_a_corrupt_tree_is_refused(use, name, value):
    tree = rp.hclust(rp.dist([0, 1, 5]))
    tree[name] = value
    with pytest.raises(ValueError, match=f"'{name}' component"):
        use(tree)


@pytest.mark.parametrize("build", BUILDERS)
@pytest.mark.parametrize(("name", "value"), [("Size", 9), ("values", np.ones(2)), ("Labels", "ab")])
def test_a_corrupt_dist_is_refused(build, name, value):
    d = rp.dist([0, 1, 5, 9])
    setattr(d, name, value)
    with pytest.raises(ValueError, match="invalid dissimilarities"):
        build(d)


def test_a_corrupt_additive_tree_is_refused():
    tree = rp.nj(rp.dist([0, 1, 5, 9]))
    tree.edge[0, 1] = 99
    with pytest.raises(ValueError, match="badly conformed"):
        rp.cophenetic(tree)


@pytest.mark.parametrize("build", BUILDERS)
def test_a_missing_dissimilarity_is_named(build):
    x = pd.DataFrame({"a": [1, np.nan, 3], "b": [np.nan, 2, 4]}, index=["p", "q", "r"])
    with pytest.raises(ValueError, match="rows 'p', 'q'"):
        build(rp.dist(x))


def test_overflow_and_undefined_distances_are_refused():
    with pytest.raises(ValueError, match="rescale"):
        rp.hclust(rp.dist([0, 1, 5]) * 1e160, "ward.D2")
    with pytest.raises(ValueError, match="undefined"):
        rp.hclust(rp.dist([0, 1, 5]), "average", members=[0, 0, 0])


def test_mona_names_the_column_that_is_not_binary():
    with pytest.raises(ValueError, match="column 'legs'"):
        rp.mona(rp.data("Zoo").iloc[:, :16])


@pytest.mark.parametrize("job", [rp.dist, rp.agnes, rp.diana, rp.daisy, rp.simil, rp.get_dist])
def test_a_million_rows_are_refused(job):
    with pytest.raises(TooLargeError, match=r"4\.0 TB.*clara"):
        job(np.zeros((1_000_000, 2)))


@pytest.mark.parametrize(
    ("job", "copies"),
    [(rp.dist, 1), (rp.agnes, 1), (rp.diana, 1), (lambda x: rp.hclust(rp.dist(x)), 2), (rp.mst, 0)],
)
def test_peak_memory(job, copies):
    x = np.random.default_rng(0).normal(size=(2000, 3))
    job(x[:50])
    tracemalloc.start()
    job(x)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < (copies + 0.1) * 8 * 2000 * 1999 / 2


@pytest.mark.parametrize("build", BUILDERS)
def test_ctrl_c_stops_a_tree_and_the_next_call_works(build):
    d, small = rp.dist(np.random.default_rng(0).normal(size=(6500, 2))), rp.dist([0, 1, 5, 9])
    expected = repr(build(small))
    threading.Timer(0.02, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        while True:
            build(d)
    assert repr(build(small)) == expected
