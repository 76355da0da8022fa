"""The comparer forgives what the mathematics leaves open, and nothing else."""

import copy

import numpy as np
import pytest

from rparity import cmdscale, data, dist, eigen, isoMDS, prcomp, princomp, svd
from rparity.verify.compare import AXES, EXACT, compare
from rparity.verify.from_python import from_python

RNG = np.random.default_rng(0)
ARRESTS = data("USArrests").to_numpy(dtype=float)
GRADED = RNG.normal(size=(40, 4)) * [1, 1e-3, 1e-6, 1e-7]
CUBE = np.array([[a, b, 2 * c] for a in (0, 1) for b in (0, 1) for c in (0, 1)], dtype=float)
WIDE = RNG.normal(size=(4, 7))


def mixing(k, i, j, angle):
    turn = np.eye(k)
    turn[np.ix_([i, j], [i, j])] = [[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]
    return turn


def flipping(k, i):
    return np.diag(np.where(np.arange(k) == i, -1.0, 1.0))


def changed(fit, **components):
    port = copy.deepcopy(fit)
    for name, values in components.items():
        if hasattr(port[name], "iloc"):
            port[name].iloc[:] = values
        else:
            port[name] = values
    return port


def turned(fit, turn, *names):
    return changed(fit, **{name: np.asarray(fit[name]) @ turn for name in names})


def agrees(reference, port, rules=EXACT):
    """Compare as with R's side, where a frame of numbers is a matrix."""
    theirs = from_python(reference)
    if theirs.type == "list":
        theirs = theirs.with_components(**{k: v.as_array() for k, v in theirs.components.items()})
    return not compare(theirs, from_python(port), rules).differences


def test_signs_are_free_for_eigen_and_cmdscale():
    fit = eigen(np.cov(ARRESTS.T))
    assert agrees(fit, turned(fit, flipping(4, 2), "vectors"))
    fit = cmdscale(dist(ARRESTS), eig=True)
    assert agrees(fit, turned(fit, flipping(2, 0), "points"))
    assert agrees(fit.points, fit.points @ flipping(2, 1), AXES)


def test_signs_are_free_for_what_starts_from_cmdscale_but_nothing_more():
    fit = isoMDS(dist(ARRESTS), trace=False)
    assert agrees(fit, turned(fit, flipping(2, 0), "points"))
    assert not agrees(fit, turned(fit, mixing(2, 0, 1, 1e-6), "points"))


@pytest.mark.parametrize("x", [ARRESTS, GRADED[:, :3]])
@pytest.mark.parametrize("column", [0, 2])
def test_signs_are_not_free_for_pca_and_svd(x, column):
    flip = flipping(x.shape[1], column)
    assert not agrees(prcomp(x), turned(prcomp(x), flip, "rotation", "x"))
    assert not agrees(svd(x), turned(svd(x), flip, "u", "v"))
    fit = princomp(ARRESTS, cor=True)
    assert not agrees(fit, turned(fit, flipping(4, column), "loadings", "scores"))


@pytest.mark.parametrize("angle", [np.pi / 2, 0.3, 1e-5])
def test_small_components_that_differ_may_not_be_mixed(angle):
    fit = prcomp(GRADED)
    assert not agrees(fit, turned(fit, mixing(4, 2, 3, angle), "rotation", "x"))


def test_a_repeated_eigenvalue_is_compared_as_a_subspace():
    fit = prcomp(CUBE)
    assert agrees(fit, turned(fit, mixing(3, 1, 2, 0.7), "rotation", "x"))
    assert not agrees(fit, turned(fit, mixing(3, 1, 2, 0.7), "rotation"))
    assert not agrees(fit, turned(fit, mixing(3, 0, 1, 1e-8), "rotation", "x"))
    points = cmdscale(dist(CUBE), 3)
    assert agrees(points, points @ mixing(3, 1, 2, 0.7), AXES)
    assert not agrees(points, points @ mixing(3, 0, 2, 0.7), AXES)


def test_a_subspace_that_is_cut_allows_any_unit_vector_in_it():
    whole, fit = prcomp(CUBE), prcomp(CUBE, rank_=2)

    def port(turn):
        return changed(fit, rotation=(whole.rotation @ turn).iloc[:, :2], x=(whole.x @ turn)[:, :2])

    assert agrees(fit, port(mixing(3, 1, 2, 0.7)))
    assert not agrees(fit, port(np.diag([1, 1.001, 1])))
    assert not agrees(fit, port(np.array([[1, 0.6, 0], [0, 0.8, 0], [0, 0, 1]])))


def test_a_null_component_may_be_any_unit_vector_that_is_orthogonal_to_the_rest():
    fit = prcomp(WIDE)
    real = fit.rotation.to_numpy()[:, :3]
    other = np.linalg.svd(real)[0][:, -1]
    assert agrees(fit, changed(fit, rotation=np.c_[real, other], sdev=np.r_[fit.sdev[:3], 0]))
    assert not agrees(fit, changed(fit, rotation=np.c_[real, real[:, 0]]))
    assert not agrees(fit, changed(fit, rotation=np.c_[real, 0 * other]))
    assert not agrees(fit, changed(fit, x=fit.x + np.array([0, 0, 0, 1e-8])))


def test_the_root_of_a_null_variance_need_only_be_negligible():
    fit = princomp(np.c_[ARRESTS, ARRESTS[:, 0] + ARRESTS[:, 1]])
    for size, forgiven in ((1e-8, True), (1e-5, False)):
        port = changed(fit, sdev=np.r_[fit.sdev.iloc[:4], size * fit.sdev.iloc[0]])
        assert agrees(fit, port) == forgiven


@pytest.mark.parametrize(
    ("fit", "name"),
    [
        (eigen(np.cov(ARRESTS.T)), "vectors"),
        (eigen(np.diag([2.0, 1, 1])), "vectors"),
        (prcomp(ARRESTS), "rotation"),
        (prcomp(GRADED), "rotation"),
        (prcomp(ARRESTS), "x"),
        (princomp(ARRESTS), "loadings"),
        (svd(ARRESTS), "u"),
        (cmdscale(dist(ARRESTS), eig=True), "points"),
    ],
)
def test_a_nudge_of_any_column_is_caught(fit, name):
    values = np.asarray(fit[name])
    for column in range(values.shape[1]):
        nudged = values.copy()
        nudged[np.abs(values[:, column]).argmax(), column] += 1e-8 * np.abs(values).max()
        assert not agrees(fit, changed(fit, **{name: nudged}))
