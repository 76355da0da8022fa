"""Data at the edges, through the main functions: R decides between an answer and a refusal."""

import re

import numpy as np
import pandas as pd

from conformance.harness.case import Case, Departure
from conformance.harness.data import gaussian_blobs
from rparity import cutree, dist, hclust

X = gaussian_blobs(14, 3, 3, seed=4)
HIGH = X.V3.gt(X.V3.median())
FRAMES = {
    "one_column": X[["V1"]],
    "no_rows": X.head(0),
    "one_row": X.head(1),
    "two_rows": X.head(2),
    "constant": X.assign(V2=1.5),
    "duplicates": pd.concat([X.head(7)] * 2, ignore_index=True),
    "huge": X * 1e150,
    "tiny": X * 1e-150,
    "logical": X.assign(V3=HIGH),
    "categorical": X.assign(V3=pd.Categorical(np.where(HIGH, "p", "q"))),
}
CALLS = [
    "scale(x)",
    "cov(x)",
    "cor(x)",
    "cor(x, method = 'spearman')",
    "var(x)",
    "summary(x)",
    "apply(x, 2, sd)",
    "as.matrix(x)",
    "na.omit(x)",
    "dist(x)",
    "daisy(x)",
    "get_dist(x, 'pearson')",
    "kmeans(x, 2)",
    "pam(x, 2)",
    "clara(x, 2)",
    "hclust(dist(x))",
    "cutree(hclust(dist(x), 'ward.D2'), 2)",
    "agnes(x)",
    "diana(x)",
    "silhouette(kmeans(x, 2)$cluster, dist(x))",
    "prcomp(x)$sdev",
    "prcomp(x, scale = TRUE)$sdev",
    "princomp(x)$sdev",
    "dist(cmdscale(dist(x), 1))",
    "lof(x, 3)",
]


def _both_refuse(r, python):
    assert r.error
    assert re.search(r"got 0|0 rows", python.error)


def _keeps_names(r, python):
    assert r.value.names == (None, None)
    assert python.result.columns.equals(X.columns)
    assert python.result.isna().all(axis=None)


def _same_tree_as_unscaled(r, python):
    assert "gives another tree" in " ".join(python.warnings)
    assert len(set(r.value.array)) > 2
    assert python.result.equals(cutree(hclust(dist(X), "ward.D2"), 2))


NO_ROWS = Departure(
    "A frame with no rows is refused for that reason, where R's message is about something else.",
    _both_refuse,
)
DEPARTURES = {
    "diana(no_rows)": NO_ROWS,
    "prcomp(no_rows, scale = TRUE)$sdev": NO_ROWS,
    "cor(one_row, method = 'spearman')": Departure(
        "Rank correlations of a single row keep the columns' names, which R drops.", _keeps_names
    ),
    "cutree(hclust(dist(huge), 'ward.D2'), 2)": Departure(
        "Ward's tree is right for distances beyond 1e150, where R returns one that is no tree.",
        _same_tree_as_unscaled,
    ),
}


def case(call, name):
    code = call.replace("(x", f"({name}")
    coded = name == "categorical" and call.startswith(("pam", "clara", "agnes", "diana"))
    return Case(
        code,
        data={name: FRAMES[name]},
        refused=None,
        our_warnings=("enter as codes",) * coded,
        departure=DEPARTURES.get(code),
    )


CASES = [
    *(case(call, name) for name in FRAMES for call in CALLS),
    Case("som(scale(USArrests), somgrid(2, 2), rlen = 2)$data"),
]
