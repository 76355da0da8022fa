"""Estimators for scikit-learn's pipelines, with R's answers. They need scikit-learn installed.

As scikit-learn expects, their clusters count from 0. The whole R result is in ``result_``.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

import numpy as np
from sklearn.base import (  # type: ignore[import-untyped]
    BaseEstimator,
    ClassNamePrefixFeaturesOutMixin,
    ClusterMixin,
    TransformerMixin,
)
from sklearn.utils.validation import (  # type: ignore[import-untyped]
    check_array,
    check_is_fitted,
    validate_data,
)

from rparity import cutree, dist, hclust, kmeans, pam, prcomp, predict, set_seed
from rparity.numerics.stream import stream_restored
from rparity.numerics.types import Data, Floats, Ints

__all__ = ["PAM", "PCA", "HierarchicalClustering", "KMeans"]


def _fitting(estimator: Any, X: Data, least: int = 2) -> Floats:
    return validate_data(estimator, X, dtype=np.float64, ensure_min_samples=least)


def _new(estimator: Any, X: Data) -> Floats:
    check_is_fitted(estimator)
    return validate_data(estimator, X, dtype=np.float64, reset=False)


@contextmanager
def _seeded(seed: int | None) -> Iterator[None]:
    if seed is None:
        yield
        return
    with stream_restored():
        set_seed(seed)
        yield


class KMeans(ClusterMixin, BaseEstimator):  # type: ignore[misc]
    """`kmeans` as an estimator, with ``labels_``, ``cluster_centers_`` and ``inertia_``.

    Parameters
    ----------
    n_clusters : int
    iter_max, nstart, algorithm
        As for `kmeans`.
    random_state : int, optional
        Gives R's answer after ``set.seed(random_state)``. Without it, the stream of `set_seed`
        runs on.
    """

    def __init__(
        self,
        n_clusters: int = 2,
        *,
        iter_max: int = 10,
        nstart: int = 1,
        algorithm: str = "Hartigan-Wong",
        random_state: int | None = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.iter_max = iter_max
        self.nstart = nstart
        self.algorithm = algorithm
        self.random_state = random_state

    def fit(self, X: Data, y: object = None) -> Self:
        rows = _fitting(self, X)
        with _seeded(self.random_state):
            self.result_ = kmeans(rows, self.n_clusters, self.iter_max, self.nstart, self.algorithm)
        self.labels_ = self.result_.cluster - 1
        self.cluster_centers_ = np.array(self.result_.centers)
        self.inertia_ = self.result_.tot_withinss
        return self

    def predict(self, X: Data) -> Ints:
        rows = _new(self, X)
        return predict(self.result_, rows) - 1


class PAM(ClusterMixin, BaseEstimator):  # type: ignore[misc]
    """`pam` as an estimator, with ``labels_``, ``medoid_indices_`` and ``cluster_centers_``.

    Parameters
    ----------
    n_clusters : int
    metric, stand
        As for `pam`.
    """

    def __init__(
        self, n_clusters: int = 2, *, metric: str = "euclidean", stand: bool = False
    ) -> None:
        self.n_clusters = n_clusters
        self.metric = metric
        self.stand = stand

    def fit(self, X: Data, y: object = None) -> Self:
        rows = _fitting(self, X)
        self.result_ = pam(rows, self.n_clusters, metric=self.metric, stand=self.stand)
        self.labels_ = self.result_.clustering - 1
        self.medoid_indices_ = self.result_.id_med - 1
        self.cluster_centers_ = rows[self.medoid_indices_]
        return self

    def predict(self, X: Data) -> Ints:
        rows = _new(self, X)
        return predict(self.result_, rows) - 1


class HierarchicalClustering(ClusterMixin, BaseEstimator):  # type: ignore[misc]
    """`hclust` and `cutree` as an estimator, with ``labels_``.

    Parameters
    ----------
    n_clusters : int
    method : str
        A linkage of `hclust`.
    metric : str
        A method of `dist`.
    """

    def __init__(
        self, n_clusters: int = 2, *, method: str = "complete", metric: str = "euclidean"
    ) -> None:
        self.n_clusters = n_clusters
        self.method = method
        self.metric = metric

    def fit(self, X: Data, y: object = None) -> Self:
        self.result_ = hclust(dist(_fitting(self, X), self.metric), self.method)
        self.labels_ = np.asarray(cutree(self.result_, k=self.n_clusters)) - 1
        return self


class PCA(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """`prcomp` as an estimator, with R's signs in ``components_``.

    It also has ``explained_variance_`` and ``explained_variance_ratio_``.

    Parameters
    ----------
    n_components : int, optional
        How many to keep; by default all.
    center, scale : bool
        As for `prcomp`.
    """

    def __init__(
        self, n_components: int | None = None, *, center: bool = True, scale: bool = False
    ) -> None:
        self.n_components = n_components
        self.center = center
        self.scale = scale

    def fit(self, X: Data, y: object = None) -> Self:
        rows = _fitting(self, X)
        self.result_ = prcomp(rows, False, self.center, self.scale, rank_=self.n_components)
        self.components_ = np.array(self.result_.rotation).T
        self._n_features_out = kept = len(self.components_)
        variances = np.square(self.result_.sdev)
        self.explained_variance_ = variances[:kept]
        self.explained_variance_ratio_ = variances[:kept] / variances.sum()
        return self

    def transform(self, X: Data) -> Floats:
        rows = _new(self, X)
        return np.array(predict(self.result_, rows))

    def inverse_transform(self, X: Data) -> Floats:
        check_is_fitted(self)
        rows = check_array(X) @ self.components_
        rows = rows * np.asarray(self.result_.scale) if self.scale else rows
        return rows + np.asarray(self.result_.center) if self.center else rows
