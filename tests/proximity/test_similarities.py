import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import mutual_info_score

import rparity as rp


def test_the_slides_pair():
    pair = [[1, 0, 1], [0, 0, 1]]
    assert rp.simil(pair, "cosine")[0] == pytest.approx(1 / np.sqrt(2))
    assert rp.simil(pair, "Jaccard")[0] == 1 / 2
    assert rp.simil(pair, "Russel")[0] == 1 / 3


def test_mutual_information_is_in_bits_over_the_columns_that_both_rows_have():
    x = np.random.default_rng(0).integers(0, 4, (6, 50)).astype(float)
    x[0, :9] = np.nan
    s = rp.simil(x, "mutual information")
    for value, i, j in zip(s, *np.triu_indices(6, 1), strict=True):
        known = ~np.isnan(x[i] + x[j])
        codes = x[[i, j]][:, known].astype(int)
        assert value == pytest.approx(mutual_info_score(*codes) / np.log(2))
    assert np.allclose(rp.as_dist(s), 1 / (1 + np.asarray(s)))


@pytest.mark.parametrize("method", ["spearman", "kendall"])
def test_rank_correlations_with_ties(method):
    x = np.random.default_rng(0).integers(0, 4, (8, 12))
    assert np.allclose(rp.simil(x, method), rp.as_dist(pd.DataFrame(x.T).corr(method)))


def test_inner_products_convert_to_their_euclidean_distances():
    x = np.random.default_rng(0).normal(size=(9, 3))
    assert np.allclose(rp.similarity_to_dist(x @ x.T), rp.dist(x))
    unit = x / np.linalg.norm(x, axis=1, keepdims=True)
    assert np.allclose(rp.similarity_to_dist(rp.simil(x, "cosine")), rp.dist(unit))


@pytest.mark.parametrize("blank", [0, np.nan])
def test_one_triangle_of_ratings_converts_like_the_whole_table(blank):
    whole = pd.DataFrame([[1, 0.8, 0.1], [0.8, 1, 0.3], [0.1, 0.3, 1]], list("rgb"), list("rgb"))
    half = whole.where(np.tri(3, dtype=bool), blank).mask(np.eye(3, dtype=bool), blank)
    assert repr(rp.similarity_to_dist(half)) == repr(rp.similarity_to_dist(whole))


def test_a_pair_more_similar_than_its_members_is_named():
    with pytest.raises(ValueError, match="rows 1, 2"):
        rp.similarity_to_dist([[1, 5], [5, 1]])
