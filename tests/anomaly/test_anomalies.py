import tracemalloc
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

import rparity as rp

RNG = np.random.default_rng(0)


def first_digit(x):
    return int(rp.benford(x).counts.argmax()) + 1


@pytest.mark.parametrize("wrap", [list, np.array, pd.Series])
@pytest.mark.parametrize(
    ("value", "digit"),
    [
        (0.3, 3),
        (0.1 + 0.2, 3),
        (0.29999999999999993, 2),
        (1000, 1),
        (1000.0, 1),
        (999.9999999999999, 9),
        (1e23, 1),
        (-72.5, 7),
        (3e-310, 3),
        (np.float32(0.7), 7),
        (10**18 - 1, 9),
        (-(2**63), 9),
        (2**64 - 1, 1),
        (np.int8(-128), 1),
        (10**300 - 1, 9),
        (Decimal("0.0499999999999999999999"), 4),
    ],
)
def test_the_first_digit_is_the_written_one(value, digit, wrap):
    assert first_digit(wrap([value])) == digit


def test_every_round_number_starts_with_its_own_digit():
    for digit in range(1, 10):
        values = np.array([float(f"{digit}e{power}") for power in range(-300, 300)])
        assert rp.benford(values).counts[digit - 1] == len(values)


def test_fibonacci_numbers_conform_and_made_up_ones_do_not():
    numbers = [1, 1]
    while len(numbers) < 2000:
        numbers.append(numbers[-1] + numbers[-2])
    natural, made_up = rp.benford(numbers), rp.benford(RNG.integers(100, 1000, 2000))
    assert (natural.conformity, made_up.conformity) == ("close", "none")
    assert natural.p_value > 0.99 > 1e-9 > made_up.p_value
    assert natural.expected.round(2)[[0, 1, 8]].tolist() == [0.3, 0.18, 0.05]


def test_zeros_and_missing_values_are_left_out_and_counted():
    for x in ([0, None, 5, np.nan], pd.Series([0, None, 5, None], dtype="Int64")):
        fit = rp.benford(x)
        assert (fit.n, fit.n_skipped, fit.counts[4]) == (1, 3, 1)


def test_the_plot_of_first_digits_shows_both_shares():
    fit = rp.benford(rp.data("eurodist"))
    ax = rp.plot(fit)
    assert [bar.get_height() for bar in ax.patches] == fit.observed.tolist()
    assert np.array_equal(ax.lines[0].get_ydata(), fit.expected)


@pytest.mark.parametrize("x", [RNG.normal(size=(100_000, 5)), RNG.integers(0, 3, (100_000, 5))])
def test_lof_holds_no_square_matrix_even_among_duplicates(x):
    rp.lof(x[:50])
    tracemalloc.start()
    scores = rp.lof(x)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert np.median(scores) == pytest.approx(1, abs=0.1)
    assert peak < 1000 * len(x)


def test_lof_is_the_same_from_coordinates_and_from_distances():
    x = RNG.integers(0, 6, (300, 3))
    assert np.allclose(rp.lof(x, 7), rp.lof(rp.dist(x), 7))


@pytest.mark.parametrize(
    "score",
    [
        rp.lof,
        rp.mahalanobis_scores,
        lambda x: rp.reconstruction_scores(x, 1, scale=True),
        lambda x: rp.centre_distance_scores(x, rp.pam(x, 8)),
    ],
)
def test_every_score_finds_a_row_that_breaks_the_pattern(score):
    x = np.linspace(-2, 2, 200)[:, None] * [1, 2, -1] + RNG.normal(0, 0.05, (200, 3))
    x[17] = [0.5, -1, 0.5]  # each value is ordinary by itself
    assert np.argmax(score(x)) == 17


@pytest.mark.parametrize("score", [rp.mahalanobis_scores, rp.reconstruction_scores])
def test_new_rows_are_matched_by_column_name_and_keep_their_index(score):
    x = rp.data("USArrests")
    pd.testing.assert_series_equal(score(x, newdata=x.iloc[5:9, ::-1]), score(x).iloc[5:9])


def test_mahalanobis_scores_do_not_depend_on_units():
    x = RNG.normal(size=(40, 3))
    assert np.allclose(rp.mahalanobis_scores(x * [1e-100, 1, 1e100]), rp.mahalanobis_scores(x))


def test_the_area_is_the_chance_that_a_case_outscores_a_control():
    controls, cases = RNG.integers(0, 8, 30), RNG.integers(2, 10, 20)
    chance = (np.sign(cases[:, None] - controls) + 1).mean() / 2
    assert rp.auc(controls=controls, cases=cases, quiet=True) == pytest.approx(chance)


def test_the_roc_plot_shows_the_curve_its_area_and_the_best_threshold():
    curve = rp.roc([0, 0, 0, 1, 1], [1, 2, 4, 3, 5], quiet=True)
    ax = rp.plot(curve, print_auc=True, print_thres="best", legacy_axes=True)
    assert np.array_equal(
        ax.lines[-1].get_xydata(), np.c_[curve.specificities, curve.sensitivities]
    )
    assert [label.get_text() for label in ax.texts] == ["2.500 (0.667, 1.000)", "AUC: 0.833"]
    assert ax.xaxis_inverted()
    assert rp.plot(curve, add=True, col=2) is ax


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: rp.benford([0, 0]), "no first digits"),
        (lambda: rp.benford([]), "no first digits"),
        (lambda: rp.benford(["12"]), "must be numeric"),
        (lambda: rp.benford(np.array([1, np.inf])), "infinite"),
        (lambda: rp.lof(rp.data("iris")), "column 'Species'"),
        (lambda: rp.mahalanobis_scores(np.eye(3)), "more rows than columns"),
        (lambda: rp.mahalanobis_scores(rp.data("swiss").assign(c=2)), "drop column 'c'"),
        (lambda: rp.reconstruction_scores(rp.data("swiss"), 6), "from 1 to 5"),
        (lambda: rp.centre_distance_scores(np.eye(3), np.eye(2)), "3 columns, but the model 2"),
        (lambda: rp.roc([0, 1], [1, 2], smooth=True), "does not support 'smooth'"),
    ],
)
def test_errors_name_the_cause(call, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        call()


def test_data_that_were_scaled_are_not_scaled_again():
    x = rp.data("USArrests")
    scores = rp.reconstruction_scores(rp.scale(x), 1)
    np.testing.assert_allclose(scores, rp.reconstruction_scores(x, 1, scale=True))
    assert scores.idxmax() == "North Carolina"
