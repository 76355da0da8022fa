import numpy as np
import pandas as pd

from conformance.harness.case import Case, each, refusals

VALUES = {
    "words": pd.Series(["x", None, 'q"\n', "ไข่", "日本"]),
    "named": pd.Series(["x", None], index=["a", "bb"]),
    "many_levels": pd.Series(pd.Categorical([f"level{i:02d}" for i in range(30)])),
    "ranks": pd.Series(pd.Categorical(["a", None], ["b", "a"], ordered=True)),
    "cube": np.arange(24.0).reshape(2, 3, 2, 2) / 7,
    "nested": {"a": 1.5, "b": {"c": [True, False], "d e": None}},
    "long": np.arange(100005),
    "tall": np.arange(200002).reshape(-1, 2),
    "no_rows": pd.DataFrame({"a": [], "b": []}),
    "mixed": pd.DataFrame({"a": ["x", None], "b": [True, None], "c": [1e-20, np.inf]}),
}

CASES = [
    Case(
        "x <- 1:2; names(x)[1] <- 'a'; print(x); NULL",
        "print_r(pd.Series([1, 2], ['a', None]))",
    ),
    Case(
        "print(matrix(1:4, 2, dimnames = list(c('a', NA), c(NA, 'b')))); NULL",
        "print_r(matrix([1, 2, 3, 4], 2, dimnames=[['a', None], [None, 'b']]))",
    ),
    Case("character(0)", "pd.Series([], dtype='string')"),
    *(Case(name, data={name: value}) for name, value in VALUES.items()),
    *each("head({x}, {n})", x=["iris", "Zoo", "cloud", "iris$Species"], n=[2, -38]),
    Case("head(mtcars, n = c(2, 3))"),
    *each("names({x})", x=["iris", "cloud", "c(a = 1)"]),
    *each(
        "invisible(print({x}, digits = {d})); NULL",
        "print_r({x}, digits={d})",
        x=["cloud", "swiss", "dist(wide)"],
        d=[1, 3, 15],
    ),
    *refusals("head(cloud, c(1, 2, 3))"),
]
