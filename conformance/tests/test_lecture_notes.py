"""Each mistake that docs/lecture-notes.md finds in the slides, confirmed in live R."""

import numpy as np
import pytest

from conformance.harness.live_r import run_r
from rparity import RWarning, biplot, data, points, prcomp, princomp

SETUP = """x <- iris[, 1:4]; two <- rbind(c(1, 5), c(4, 1))
data(Zoo, package = "mlbench", envir = environment())"""


def in_r(code):
    return run_r(f"{SETUP}\n{code}", {}, 1, False)


def numbers(code):
    outcome = in_r(code)
    assert outcome.error is None
    return outcome.value.array.ravel().tolist()


def test_rectilinear_is_l1_and_chebyshev_is_l_infinity():
    assert numbers("c(dist(two, 'manhattan'), dist(two, 'minkowski', p = 1))") == [7, 7]
    found = numbers("c(dist(two, 'maximum'), dist(two, 'minkowski', p = 200))")
    assert found == pytest.approx([4, 4])


def test_minkowski_without_the_absolute_value_is_right_only_for_even_powers():
    slide = "function(p) sum((two[1, ] - two[2, ])^p)^(1 / p)"
    gaps = numbers(f"sapply(1:4, function(p) ({slide})(p) - dist(two, 'minkowski', p = p))")
    assert [abs(gap) < 1e-12 for gap in gaps] == [False, True, False, True]
    assert numbers("c(sum(two[1, ] - two[2, ]), sum(two[2, ] - two[1, ]))") == [1, -1]


def test_the_bss_formula_gives_twice_the_between_sum_of_squares():
    slide = "sum(fit$size[fit$cluster] * (3 - fit$centers[fit$cluster])^2)"
    code = f"fit <- kmeans(c(1, 2, 4, 5), c(1, 5)); c({slide}, fit$betweenss, fit$totss)"
    assert numbers(code) == pytest.approx([18, 9, 10])


def test_the_zoo_slides_code_does_not_fit_zoo():
    assert numbers("c(dim(iris), nlevels(iris[, 5]))") == [150, 5, 3]
    assert numbers("c(dim(Zoo), is.factor(Zoo[, 5]), nlevels(Zoo[, 17]))") == [101, 17, 0, 7]


def test_exam_is_undefined():
    assert "object 'exam' not found" in in_r("mona(exam)").error
    assert numbers("length(mona(Zoo[, -c(13, 17)])$order)") == [101]


def test_princomp_centres_and_both_report_the_means():
    assert np.allclose(numbers("colMeans(princomp(x, cor = F)$scores)"), 0)
    assert np.allclose(numbers("cbind(princomp(x)$center, prcomp(x)$center) - colMeans(x)"), 0)
    assert np.allclose(numbers("princomp(x)$sdev / prcomp(x)$sdev"), np.sqrt(149 / 150))


def test_prcomp_disregards_cor_and_centering():
    outcome = in_r("prcomp(x, cor = T, centering = F)$sdev")
    assert "disregarded" in outcome.warnings[0]
    assert outcome.value.array.tolist() == numbers("prcomp(x)$sdev")
    with pytest.warns(RWarning, match="disregarded"):
        ours = prcomp(data("iris").iloc[:, :4], cor=True, centering=False)
    assert np.allclose(ours.sdev, outcome.value.array)


def test_points_after_a_biplot_land_on_the_arrows_axes():
    limits = numbers("biplot(princomp(x)); par('usr')")
    fit = princomp(data("iris").iloc[:, :4])
    of_rows = biplot(fit)
    of_dots = points(fit.scores.iloc[:, 0], fit.scores.iloc[:, 1])
    assert of_dots is not of_rows
    assert of_dots.axis() == pytest.approx(limits)
    assert np.abs(limits) == pytest.approx(22, abs=1.5)
    assert np.abs(fit.scores.to_numpy()).max() < 4
    assert np.abs(of_rows.axis()).max() < 0.3


def test_the_roc_corners():
    def corners(scores):
        curve = f"curve <- roc(c(0, 0, 1, 1), c({scores}), direction = '<', quiet = TRUE)"
        rows = "with(curve, cbind(thresholds, 1 - specificities, sensitivities))"
        return {row[0]: tuple(row[1:]) for row in np.reshape(numbers(f"{curve}; {rows}"), (-1, 3))}

    perfect = corners("1, 2, 8, 9")
    assert perfect[np.inf] == (0, 0)  # nothing is flagged
    assert perfect[-np.inf] == (1, 1)  # all is
    assert perfect[5] == (0, 1)
    assert corners("8, 9, 1, 2")[5] == (1, 0)


def test_benfords_shares_are_those_of_the_fibonacci_numbers():
    fibonacci = "f <- c(1, 1); for (i in 3:1400) f[i] <- f[i - 1] + f[i - 2]"
    seen = numbers(f"{fibonacci}; c(table(substr(sprintf('%e', f), 1, 1))) / 1400")
    assert [seen[digit - 1] for digit in (2, 6, 9)] == pytest.approx(
        [0.176, 0.067, 0.046], abs=2e-3
    )
