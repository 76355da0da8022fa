"""Whatever a student leaves in a variable gets a verdict, and never stops the judge."""

import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import linkage
from sklearn.cluster import AgglomerativeClustering, KMeans
from sklearn.decomposition import PCA

from conformance.harness.right_ports import recorded
from rparity.verify.causes import ALLOWANCES
from rparity.verify.from_python import from_port
from rparity.verify.judge import judge_variable
from rparity.verify.report import verdict_text
from rparity.verify.settings import ALL, Settings

LAB = """
x <- matrix(c(1, 2, 4, 8, 9, 15, 3, 1, 4, 1, 5, 9), 6); d <- dist(x); tree <- hclust(d)
set.seed(1); km <- kmeans(x, 2); groups <- cutree(tree, 2); pca <- prcomp(x); e <- eigen(cov(x))
s <- svd(x); nested <- cluster::agnes(x); tally <- table(groups, groups); kind <- factor(groups)
frame <- data.frame(g = groups, w = letters[1:6]); profile <- aggregate(x, list(groups), mean)
empty <- numeric(); none <- NULL; no.rows <- frame[0, ]; no.columns <- frame[0]; one <- 1
cube <- array(1:8, c(2, 2, 2)); words <- c(a = "x", b = NA); holds <- data.frame(m = I(x))
lists <- data.frame(l = I(list(1, 1:2))); flags <- x > 3; where <- which(x > 3)
princ <- princomp(x); named <- x; rownames(named) <- t(letters[1:6])
"""
X = np.random.default_rng(0).normal(size=(6, 2))
PARTS = ["cluster", "centers", "totss", "tot.withinss", "size", "merge", "height", "order", "sdev"]
PARTS += ["rotation", "x", "values", "vectors", "d", "u", "v", "loadings", "scores"]
PLAIN = [
    *(None, 1.5, "text", True, [], {}, [[]], [None], [np.nan] * 6, [np.inf] * 6, list("abcdef")),
    *(X, X.T, X[:0], X[:, :0], X[:, :1], X[:2], X[:5], X.ravel(), np.ones((2, 2, 2)), X > 0),
    *([0, 1, 0, 1, 0, 1], [0, 1], np.full((5, 4), np.nan), np.full((5, 4), 3.0), linkage(X)),
    *(np.full((6, 2), "a"), np.zeros((6, 6)), [[1, 2], [3]], object(), np.zeros((0, 4))),
    *(pd.DataFrame(X), pd.DataFrame(), pd.DataFrame({"g": [[1]] * 6, "w": None})),
    *(pd.DataFrame(X, [1] * 6, ["g", "g"]), pd.Series([3, 3], [[0, 1], [0, 1]])),
    *(pd.Series(pd.Categorical([None, *"ababa"])), pd.DataFrame(X[:2], ["a", "b"])),
]
MODELS = [KMeans(3).fit(X), PCA(1).fit(X), AgglomerativeClustering(compute_distances=True).fit(X)]
ODD = [from_port(v) for v in (*PLAIN, *MODELS, *(dict.fromkeys(PARTS, v) for v in PLAIN))]


@pytest.mark.filterwarnings("error")
def test_no_value_stops_the_judge():
    recording, settings = recorded(LAB), Settings({ALL: set(ALLOWANCES)})
    verdicts = [
        judge_variable(recording, name, value, settings)
        for name in recording.variables
        for value in ODD
    ]
    assert all(map(verdict_text, verdicts))
    assert sum(verdict.failed for verdict in verdicts) > 0.97 * len(verdicts)
