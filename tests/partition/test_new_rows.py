"""`predict` for clusterings, and the plots of mixtures that no conformance case draws."""

import numpy as np
import pytest

from rparity import Mclust, clara, data, dist, kmeans, pam, plot, predict, set_seed

X = data("USArrests")


@pytest.mark.parametrize("method", [pam, clara])
@pytest.mark.parametrize("options", [{}, {"metric": "manhattan", "stand": True}])
def test_the_rows_of_a_fit_get_their_own_clusters(method, options):
    fit = method(X, 4, **options)
    assert predict(fit, X.iloc[::-1, ::-1]).to_dict() == fit.clustering.to_dict()


def test_kmeans_takes_frames_and_arrays():
    set_seed(1)
    fit = kmeans(X, 4)
    assert predict(fit, X).equals(fit.cluster)
    assert predict(fit, np.asarray(fit.centers)).tolist() == [1, 2, 3, 4]


def test_medoids_are_measured_over_the_columns_that_a_row_has():
    fit = pam([[0, 0], [0, 1], [9, 9], [9, 8]], 2)
    assert predict(fit, [[np.nan, 8], [1, np.nan]]).tolist() == [2, 1]
    with pytest.raises(ValueError, match="no finite distance to any cluster in row 1"):
        predict(fit, [[np.nan, np.nan]])


def test_refusals_name_the_cause():
    with pytest.raises(ValueError, match="Rape"):
        predict(pam(X, 2), X.iloc[:, :3])
    with pytest.raises(ValueError, match="fit it again from the data"):
        predict(pam(dist(X), 2), X)


@pytest.mark.parametrize("columns", [1, 2, 3])
def test_a_mixture_has_four_plots(columns):
    drawn = plot(Mclust(X.iloc[:, :columns], 2, "V" if columns == 1 else "VVI"))
    assert len(drawn) == 4
    assert all(np.ravel(axes)[min(1, np.size(axes) - 1)].has_data() for axes in drawn)
