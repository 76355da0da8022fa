import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from threadpoolctl import threadpool_info

from conformance.fuzz.draw import Draw
from rparity import data, loadings, prcomp, predict, princomp, scale, set_threads, svd
from rparity.numerics.linalg.singular import signed_svd

RNG = np.random.default_rng(0)
ARRESTS = data("USArrests")
seeded = settings(derandomize=True, deadline=None, max_examples=40, database=None)


@seeded
@given(st.integers(0, 10**6))
def test_scores_rebuild_the_data(seed):
    x = Draw(seed).matrix(missing=0)
    close = {"rtol": 0, "atol": 1e-12 * np.abs(x).max()}
    fit = prcomp(x)
    assert np.allclose(fit.x @ fit.rotation.to_numpy().T + fit.center.to_numpy(), x, **close)
    assert np.allclose(fit.x.std(axis=0, ddof=1), fit.sdev, **close)
    assert np.allclose(predict(fit, x), fit.x, **close)
    if len(x) >= x.shape[1]:
        fit = princomp(x)
        rebuilt = fit.scores @ fit.loadings.to_numpy().T + fit.center.to_numpy()
        assert np.allclose(rebuilt, x, **close)


@pytest.mark.parametrize("shape", [(26, 26), (60, 40), (40, 60), (300, 110), (30, 200), (2000, 3)])
@pytest.mark.parametrize("spoil", ["nothing", "rank", "columns", "all", "diagonal", "size"])
def test_the_svd_is_orthogonal_and_rebuilds_the_matrix(shape, spoil):
    x = RNG.normal(size=shape)
    x = {
        "nothing": x,
        "rank": x[:, :2] @ RNG.normal(size=(2, shape[1])),
        "columns": x * (np.arange(shape[1]) % 3 > 0),
        "all": 0 * x,
        "diagonal": np.eye(*shape) * x,
        "size": x * 1e150,
    }[spoil]
    left, values, right = signed_svd(x)
    tolerance = 1e-13 * np.abs(x).max() * min(shape)
    assert np.allclose(values, np.linalg.svdvals(x), rtol=0, atol=tolerance)
    assert np.allclose(left * values @ right, x, rtol=0, atol=tolerance)
    for vectors in (left, right.T):
        assert np.allclose(vectors.T @ vectors, np.eye(min(shape)), rtol=0, atol=1e-12)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("smallest", [1, 1e-2, 1e-5, 1e-9])
def test_tall_data_keep_their_small_components_and_lapacks_signs(smallest, order):
    mix = np.linalg.qr(RNG.normal(size=(30, 30)))[0]
    x = np.array(RNG.normal(size=(20_000, 30)) * np.geomspace(2, smallest, 30) @ mix, order=order)
    direct, fit = svd(scale(x, scale=False)), prcomp(x)
    assert np.allclose(fit.sdev * np.sqrt(len(x) - 1), direct.d, rtol=1e-14 / smallest, atol=0)
    assert np.allclose(fit.rotation, direct.v, rtol=0, atol=1e-12 / smallest)


def test_threads_change_nothing_and_the_blas_gets_its_own_back():
    x = RNG.normal(size=(60_000, 30))
    before = {library["filepath"]: library["num_threads"] for library in threadpool_info()}
    fits = []
    for count in (1, 3):
        set_threads(count)
        fits.append(np.c_[prcomp(x).x, princomp(x).scores])
    set_threads(None)
    assert np.array_equal(*fits)
    assert before.items() <= {(i["filepath"], i["num_threads"]) for i in threadpool_info()}


@pytest.mark.parametrize(
    "convert",
    [
        lambda x: x.convert_dtypes(),
        lambda x: x.convert_dtypes(dtype_backend="pyarrow"),
        lambda x: x.astype(object),
        lambda x: x.set_axis(pd.MultiIndex.from_product([range(25), ["a", "b"]])),
        lambda x: x.set_axis(["same"] * 50).set_axis([0.5, 7, "犯罪", "a$"], axis=1),
        lambda x: np.repeat(x.to_numpy(), 2, axis=1)[:, ::2],
        lambda x: x.to_numpy().tolist(),
    ],
)
@pytest.mark.parametrize(("method", "name"), [(prcomp, "x"), (princomp, "scores")])
def test_any_form_of_table_gives_the_same_scores_under_its_own_index(convert, method, name):
    x = convert(ARRESTS)
    fit = method(x)
    assert np.allclose(fit[name], method(ARRESTS)[name], rtol=0, atol=1e-10)
    assert np.allclose(predict(fit, x), fit[name], rtol=0, atol=1e-10)
    assert fit[name].index.equals(x.index) if hasattr(x, "iloc") else type(fit[name]) is np.ndarray
    assert "Standard deviations" in repr(fit)


def test_a_fit_owns_its_memory():
    x, centre = ARRESTS.to_numpy(dtype=float, copy=True), np.ones(4)
    fit = prcomp(x, center=centre)
    shown = repr(dict(fit))
    x[:], centre[:] = 0, 0
    assert repr(dict(fit)) == shown


def test_loadings_are_a_frame_whose_parts_are_plain():
    table = loadings(princomp(ARRESTS))
    assert "Loadings:" in repr(table)
    assert type(table.iloc[:, :2]) is pd.DataFrame
    assert table.loc["Assault", "Comp.1"] == pytest.approx(0.9952, abs=1e-4)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: prcomp(data("iris")), "column 'Species'"),
        (lambda: princomp(data("iris")), "column 'Species'"),
        (lambda: prcomp(ARRESTS.assign(one=1), scale=True), "drop column 'one'"),
        (
            lambda: princomp(ARRESTS.mask(ARRESTS == 13.2)),
            r"'Murder' \(rows 'Alabama', 'Tennessee'\)",
        ),
        (lambda: prcomp(ARRESTS).loadings, "called 'rotation'"),
        (lambda: prcomp(ARRESTS, scale=True, scale_=True), "multiple actual arguments"),
        (lambda: prcomp(ARRESTS, subset=ARRESTS.Rape > 9), "'subset' only with a formula"),
        (lambda: prcomp("~ Murder + __import__('os')", ARRESTS), "not found"),
        (lambda: predict(prcomp(ARRESTS), ARRESTS.iloc[:, :3]), "lacks column 'Rape'"),
        (lambda: princomp(ARRESTS * 1e160), "overflow"),
    ],
)
def test_errors_name_the_cause(call, cause):
    with pytest.raises((ValueError, TypeError, AttributeError), match=cause):
        call()
