import numpy as np
import pandas as pd

from conformance.cases.daisy import MIXED
from conformance.harness.case import Case, Departure, each, refusals
from rparity.verify.compare import BITS

BINARY = ["Jaccard", "Tanimoto", "Russel", "simple matching"]
METHODS = [*BINARY, "cosine", "correlation", "Gower"]
ODD = {"x": np.array([[1, 0, 1], [0, 0, 1], [0, 0, 0], [0, 0, 0], [np.nan, 2, -1], [np.nan] * 3])}


def keeps_the_column(r, python):
    assert "proxy drops it" in " ".join(python.warnings)
    assert np.isnan(r.value.array).all()
    assert np.array_equal(python.value.array, [0, np.nan, np.nan], equal_nan=True)


CASES = [
    *each("simil({x}, method = '{m}')", x=["blobs", "grid", "holes", "USArrests"], m=METHODS),
    *each("simil(x, '{m}')", m=METHODS, data=ODD),
    *each("simil(grid, '{m}')", m=[*BINARY, "cosine"], rules=BITS),
    *each("simil({x})", x=["cloud", "grid > 1", "zoo15", "Zoo", "iris", "wide, 'rao'"]),
    Case("simil(x)", data={"x": MIXED}),
    Case("simil(x)", data={"x": MIXED.assign(l=True)}),
    Case(
        "simil(x)",
        data={"x": pd.DataFrame({"o": pd.Categorical([1, 2, None], ordered=True)})},
        departure=Departure(
            "Gower's `simil` skips only the missing values of an ordered factor, where proxy loses "
            "the whole column.",
            keeps_the_column,
        ),
    ),
    Case("simil(USArrests, method = 'cosine', by_rows = FALSE, diag = TRUE, upper = TRUE)"),
    *each("proxy::as.dist(simil(wide, '{m}'))", "as_dist(simil(wide, '{m}'))", m=METHODS),
    Case("proxy::as.matrix(simil(tenths, 'cosine'))", "as_matrix(simil(tenths, 'cosine'))"),
    *each(
        "simil(USArrests, USArrests[1:4, ] - 5, '{m}')[, ]",
        "simil(USArrests, USArrests[:4] - 5, '{m}')",
        m=METHODS,
    ),
    Case(
        "c(simil(cloud, cloud^2, 'cosine', pairwise = TRUE))",
        "simil(cloud, cloud**2, 'cosine', pairwise=True)",
    ),
    Case(
        "c(simil(wide, method = function(a, b) sum(a * b)))",
        "np.asarray(simil(wide, method=np.dot))",
    ),
    # proxy has no rank correlations, so R's own cor is the judge.
    *each(
        "c(as.dist(cor(t(wide), method = '{m}')))",
        "np.asarray(simil(wide, method='{m}'))",
        m=["spearman", "kendall"],
    ),
    *refusals("simil(wide, 'cos')", "simil(wide, cloud)", "simil(iris, 'cosine')"),
]
