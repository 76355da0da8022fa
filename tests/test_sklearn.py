"""The estimators keep scikit-learn's rules and give R's answers."""

import numpy as np
import pytest
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

from rparity import data, kmeans, prcomp, set_seed
from rparity.sklearn import PAM, PCA, HierarchicalClustering, KMeans


@pytest.mark.parametrize("kind", [KMeans, PAM, HierarchicalClustering, PCA])
def test_scikit_learns_own_checks(kind):
    checks = check_estimator(kind(), on_skip=None, on_fail=None)
    assert len(checks) > 30
    assert [(c["check_name"], c["exception"]) for c in checks if c["status"] == "failed"] == []


def test_a_pipeline_gives_the_answer_of_the_r_calls():
    x = data("USArrests")
    model = make_pipeline(PCA(2, scale=True), KMeans(3, nstart=5, random_state=1)).fit(x)
    set_seed(1)
    expected = kmeans(prcomp(x, scale=True, rank_=2).x, 3, nstart=5).cluster
    assert (model.predict(x) + 1).tolist() == expected.tolist()


def test_all_components_give_the_data_back():
    x = data("USArrests")
    model = PCA(scale=True).fit(x)
    np.testing.assert_allclose(model.inverse_transform(model.transform(x)), x)
