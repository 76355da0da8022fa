import numpy as np
import pandas as pd
import pytest

from rparity import adclus, data, dist, fitted, simil


def planted(seed, n, k, noise):
    """Return similarities, and each overlapping cluster's weight by its members."""
    rng = np.random.default_rng(seed)
    held = np.array([rng.permutation(n) < rng.integers(4, n // 2 + 1) for _ in range(k)])
    weights, errors = rng.uniform(0.4, 1, k), np.triu(rng.normal(0, noise, (n, n)), 1)
    similarities = (held.T * weights) @ held + 0.2 + errors + errors.T
    return similarities, dict(zip(map(tuple, held), weights, strict=True))


def found(fit):
    return dict(zip(map(tuple, fit.membership.to_numpy().T), fit.weights, strict=True))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(("n", "k", "noise"), [(10, 3, 0), (16, 6, 0.03), (24, 5, 0.08)])
def test_recovers_planted_clusters_and_weights(seed, n, k, noise):
    similarities, truth = planted(seed, n, k, noise)
    fit = adclus(similarities, k)
    assert found(fit) == pytest.approx(truth, abs=1e-9 + 1.5 * noise)
    assert fit.constant == pytest.approx(0.2, abs=1e-9 + noise)
    assert fit.weights.is_monotonic_decreasing


def test_variance_accounted_for_is_that_of_the_fitted_pairs():
    similarities, pairs = planted(0, 14, 6, 0.3)[0], np.triu_indices(14, 1)
    fits = [adclus(similarities, k) for k in (1, 3, 5)]
    for fit in fits:
        errors = (similarities - fitted(fit).to_numpy())[pairs]
        assert fit.vaf == pytest.approx(1 - np.square(errors).mean() / similarities[pairs].var())
    assert 0 < fits[0].vaf < fits[1].vaf < fits[2].vaf < 1


@pytest.mark.parametrize("size", [1e-150, 1e150])
def test_units_and_the_diagonal_do_not_matter(size):
    similarities, truth = planted(1, 10, 3, 0)
    np.fill_diagonal(similarities, np.nan)
    fit = adclus(similarities * size, 3.0)
    assert {members: weight / size for members, weight in found(fit).items()} == pytest.approx(
        truth
    )


def test_prints_members_by_name_and_stops_at_a_perfect_fit():
    square = [[0, 4, 4, 1], [4, 0, 4, 1], [4, 4, 0, 2], [1, 1, 2, 0]]
    assert repr(adclus(pd.DataFrame(square, columns=list("ptkb")), 4)).startswith(
        "Additive clustering of 4 objects with 2 clusters\n\n"
        "  weight members\n1 3      p t k  \n2 1      k b    \n\n"
        "Additive constant: 1\nVariance accounted for: 100.0 %\n"
    )


def test_takes_the_result_of_simil():
    traits = data("Zoo").iloc[:14, :12]
    fit = adclus(simil(traits, method="Jaccard"), 4)
    assert fit.membership.index.equals(traits.index)
    assert fit.vaf > 0.8


@pytest.mark.parametrize(
    ("x", "k", "cause"),
    [
        (dist([1, 2, 4]), 1, "not dissimilarities"),
        (np.ones((3, 4)), 1, "square"),
        (np.ones((4, 4)), 1, "all similarities are equal"),
        (np.arange(9).reshape(3, 3), 1, "objects 1, 2 depends on their order"),
        ([[0, 1, np.nan], [1, 0, 2], [np.nan, 2, 0]], 1, "objects 1, 3 is missing"),
        ([[0, 1, 3], [1, 0, 2], [3, 2, 0]], 3, "less than the 3 pairs"),
        ([[0, 1, 3], [1, 0, 2], [3, 2, 0]], 0, "at least 1"),
    ],
)
def test_refusals_name_the_cause(x, k, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        adclus(x, k)
