import copy
import operator
import pickle

import numpy as np
import pandas as pd
import pytest

from rparity import apply, r

RNG = np.random.default_rng(0)
WIDE = pd.DataFrame(RNG.normal(size=(25, 150))).add_prefix("v")
TABLES = {
    "numbers": WIDE,
    "holes": WIDE.iloc[:, :3].mask(RNG.random((25, 3)) < 0.5),
    "whole numbers": (WIDE.iloc[:, :4] * 100).astype(int),
    "one name twice": WIDE.iloc[:, [0, 1, 1]],
}


def changed(row):
    largest = row.max
    row["v1"] = 1000
    return largest(), row.max(), np.sum(row["v1"])


def renamed(row):
    row.name = "new"
    return row


def doubled(row):
    row += row
    return row


FUNCTIONS = [
    *map(operator.methodcaller, ["min", "max", "sum", "mean", "median", "var", "std", "rank"]),
    *map(operator.itemgetter, ["v1", ["v0"], slice(1, 3)]),
    *(changed, renamed, doubled, len, list, repr, np.sum, np.abs, np.asarray, r.max, copy.copy),
    lambda row: row,
    lambda row: row.v0,
    lambda row: 2 * row - row.mean(),
    lambda row: row.sum(skipna=False),
    lambda row: isinstance(row, pd.Series),
    lambda row: pd.concat([row, row], axis=1),
    lambda row: pickle.loads(pickle.dumps(row)),
]


@pytest.mark.parametrize("name", TABLES)
def test_a_function_finds_in_each_row_what_it_would_in_a_plain_series(name):
    table = TABLES[name].copy()
    for function in FUNCTIONS:
        expected = [function(pd.Series(row, table.columns, copy=True)) for row in table.to_numpy()]
        for got, wanted in zip(apply(table, 1, function, simplify=False), expected, strict=True):
            if isinstance(wanted, pd.Series):
                pd.testing.assert_series_equal(got, wanted, check_exact=True)
            else:
                np.testing.assert_array_equal(got, wanted, strict=True)
    pd.testing.assert_frame_equal(table, TABLES[name])


def test_an_unknown_name_raises_as_in_pandas():
    with pytest.raises(KeyError, match="nothing"):
        apply(WIDE, 1, lambda row: row["nothing"])
    with pytest.raises(AttributeError, match="nothing"):
        apply(WIDE, 1, lambda row: row.nothing)
