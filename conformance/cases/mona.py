import numpy as np
import pandas as pd

from conformance.harness.case import Case, each, refusals

NA = np.nan
MIXED = pd.DataFrame(
    {
        "word": ["b", "A", "b", "A", None, "b"],
        "factor": pd.Categorical(list("xyyxxy"), categories=["y", "x"]),
        "flag": [True, False, False, True, True, True],
        "number": [10, 2, 2, 2, 10, 10],
        "signed": [-1, -2, -2, -1, -2, -1.0],
    },
    index=list("pqrstu"),
)
REFUSED = [
    [[1, 0], [0, 1], [NA, NA], [1, 1]],
    [[1, 0], [0, 1], [1, NA], [1, NA]],
    [[NA, 1], [1, NA], [0, 0], [1, 1]],
    [[1, 0, NA], [0, 1, NA], [NA, NA, NA], [1, 1, 0], [0, 0, 1]],
    [[1, 0], [0, 0]],
    [[1], [0]],
]

CASES = [
    *each("mona({x})", x=["zoo15", "exam", "animals", "grid > 1"]),
    Case("summary(mona(animals))"),
    Case("mona(x)", data={"x": MIXED}),
    Case("mona(x)", data={"x": MIXED[["number", "signed", "flag"]]}),
    *refusals("mona(x)", data={"x": MIXED.astype({"word": pd.CategoricalDtype(list("Abc"))})}),
    *refusals("mona(zoo16)", "mona(iris4)", "mona(c(1, 0, 1))"),
    *(Case("mona(x)", data={"x": np.array(x)}, refused=True) for x in REFUSED),
]
