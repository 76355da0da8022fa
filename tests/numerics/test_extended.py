"""Both forms of the wide number against numpy's long double, where that has 80 bits."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from rparity.numerics import extended

pytestmark = pytest.mark.skipif(
    np.finfo(np.longdouble).nmant != 63, reason="numpy has no 80-bit number to compare with"
)
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)


@pytest.fixture(autouse=True, scope="module", params=[True, None], ids=["x87", "pairs"])
def form(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(extended, "FORM", request.param)
        yield


@st.composite
def matrices(draw):
    """Draw data whose sums round often, tie often, cancel or have a large offset."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    shape = draw(st.integers(2, 700)), draw(st.integers(1, 4))
    values = draw(
        st.sampled_from(
            [
                rng.normal(size=shape),
                rng.integers(0, 80, shape) / 10,
                rng.normal(size=shape) + 1e9,
                rng.normal(size=shape) * 10.0 ** rng.integers(-6, 6, shape),
            ]
        )
    ) * 10.0 ** draw(st.sampled_from([0, -100, 100]))
    return draw(st.sampled_from([np.ascontiguousarray, np.asfortranarray, np.flipud]))(values)


def in_order(x):
    return np.cumsum(x, axis=0, dtype=np.longdouble)[-1]


def two_pass_mean(x):
    first = in_order(x) / len(x)
    return (first + in_order(x - first) / len(x)).astype(float)


@seeded
@given(matrices())
def test_sums_and_means(x):
    assert_array_equal(extended.column_sums(x), in_order(x).astype(float))
    assert_array_equal(extended.column_means(x), (in_order(x) / len(x)).astype(float))
    assert_array_equal(extended.refined_means(x), two_pass_mean(x))
    running = np.cumsum(x[:, 0], dtype=np.longdouble).astype(float)
    assert_array_equal(extended.running_totals(x[:, 0]), running)


@seeded
@given(matrices())
def test_covariances(x):
    centred = x.astype(np.longdouble) - two_pass_mean(x)
    expected = (in_order(centred[:, :, None] * centred[:, None]) / (len(x) - 1)).astype(float)
    assert_array_equal(extended.covariances(x), expected)
    assert_array_equal(extended.covariances(x, x[:, :1]), expected[:, :1])
    assert_array_equal(extended.variances(x), np.diag(expected))


@seeded
@given(matrices())
def test_a_pair_uses_its_own_complete_rows(x):
    pair = np.column_stack([x[:, 0], x[::-1, -1]])
    holed = np.vstack([[np.nan, 1.0], pair, [1.0, np.nan]])
    a, b = (pair - in_order(pair) / len(x)).T
    xy, xx, yy = (in_order(terms) / (len(x) - 1) for terms in (a * b, a * a, b * b))
    assert extended.pairwise_moments(holed, None, False)[0][0, 1] == float(xy)
    if xx and yy:
        expected = np.clip(float(xy / (np.sqrt(xx) * np.sqrt(yy))), -1, 1)
        assert extended.pairwise_moments(holed, holed, True)[0][0, 1] == expected


def test_missing_and_infinite_values():
    x = np.array([[1.0, np.inf, np.inf, np.nan], [np.nan, 1, -np.inf, np.nan], [3, 1, 1, np.nan]])
    assert_array_equal(extended.column_sums(x), [np.nan, np.inf, np.nan, np.nan])
    assert_array_equal(extended.column_sums(x, skip_na=True), [4, np.inf, np.nan, 0])
    assert_array_equal(extended.refined_means(x, skip_na=True), [2, np.inf, np.nan, np.nan])
    assert np.isnan(extended.variances(x)).all()
    assert x.flags.writeable


def test_threads_share_out_the_columns_of_a_large_matrix():
    x = np.asfortranarray(np.random.default_rng(0).normal(size=(100_000, 11)))
    assert_array_equal(extended.refined_means(x), two_pass_mean(x))
