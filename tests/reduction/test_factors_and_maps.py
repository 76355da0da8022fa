import numpy as np
import pytest

from rparity import data, factanal, promax, set_seed, som, somgrid, varimax
from rparity.numerics.optimisers.bounded_bfgs import minimise_in_box

RNG = np.random.default_rng(0)
PLANTED = np.array([[0.9, 0], [0.8, 0], [0.7, 0], [0.6, 0], [0, 0.8], [0, 0.7], [0, 0.5]])


def test_planted_factors_are_recovered_from_their_exact_correlations():
    uniquenesses = 1 - (PLANTED**2).sum(axis=1)
    fit = factanal(covmat=PLANTED @ PLANTED.T + np.diag(uniquenesses), factors=2, n_obs=100)
    assert np.allclose(fit.loadings, PLANTED, atol=1e-3)
    assert np.allclose(fit.uniquenesses, uniquenesses, atol=1e-3)
    assert fit.PVAL > 0.999


def test_rotations_keep_what_the_factors_explain():
    given = RNG.normal(size=(9, 3))
    for rotation in (varimax(given), promax(given)):
        turned, back = rotation.loadings.to_numpy(), np.linalg.inv(rotation.rotmat)
        assert np.allclose(turned @ back, given)
        assert np.allclose((back**2).sum(axis=1), 1)  # the factors keep unit variance


def test_the_optimiser_finds_a_minimum_on_the_boundary():
    def rosenbrock(x):
        rise = x[1] - x[0] ** 2
        slopes = np.array([-400 * x[0] * rise - 2 * (1 - x[0]), 200 * rise])
        return 100 * rise**2 + (1 - x[0]) ** 2, slopes

    found = minimise_in_box(rosenbrock, np.array([-1.2, 0.4]), -2.0, 0.5)
    assert found.converged
    assert np.allclose(found.x, [0.5, 0.25], atol=1e-5)


def test_a_line_of_units_orders_itself_along_the_data():
    set_seed(1)
    x = RNG.random((300, 1))
    fit = som(x, somgrid(6, 1))
    codes = fit.codes[0].to_numpy().ravel()
    assert abs(np.sign(np.diff(codes)).sum()) == 5
    assert np.array_equal(fit.unit_classif - 1, np.abs(x - codes).argmin(axis=1))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: factanal(data("swiss").assign(one=0.1), 1), "drop column 'one'"),
        (lambda: factanal(data("swiss"), 0), "'factors'.*at least 1"),
        (lambda: factanal(data("swiss").head(1), 1), "non-finite"),
        (lambda: factanal(data("swiss"), 1, nstarts=2), "does not support 'nstarts'"),
        (lambda: som(data("iris"), somgrid(2, 2)), "column 'Species'"),
        (lambda: som(np.eye(5), somgrid(3, 3)), "9 units but there are 5 rows"),
        (lambda: som(np.eye(5), somgrid(2, 2), mode="batch"), "does not support 'mode"),
        (lambda: som(np.eye(5), somgrid(2, 2), alpha=0.1), "'alpha' must be two numbers"),
    ],
)
def test_errors_name_the_cause(call, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        call()
