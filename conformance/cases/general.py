"""Differences from R that are not one function's own."""

import numpy as np

from conformance.harness.case import Case, Departure
from rparity.verify.compare import compare


def one_nan(r, python):
    assert r.printed == "[1]  NA NaN NaN\n"
    assert python.printed == "[1]  NA  NA NaN\n"
    assert not compare(r.value, python.value).differences


def shows_the_index(r, python):
    labels = [[line.split()[0] for line in side.printed.splitlines()[1:]] for side in (r, python)]
    assert labels == [["1", "2", "5"], ["0", "1", "4"]]


def keeps_the_index(r, python):
    assert r.value.names == (None,)
    assert r.value.array.tolist() == python.result.tolist()
    assert python.result.index[0] == "Alabama"


def sorts_otherwise(r, python):
    assert r.value.array.tolist() == ["ø", "p"]
    assert list(python.result) == ["p", "ø"]


def gives_the_number(r, python):
    assert np.isnan(r.value.array).all()
    assert python.result == 2**31


def draws_on_request(r, python):
    assert r.value.array.tolist() == [1]
    assert python.result == [0, 1]


def groups_every_row(r, python):
    assert len(python.result) == 60
    assert set(python.result) <= set(range(1, 8))


NBCLUST = "NbClust(blobs, max.nc = 4, method = 'ward.D2')"
FOUR_POINTS = np.random.default_rng(0).integers(0, 2, (60, 2)).astype(float)
FOUR_POINTS[::12, 0] = np.nan

CASES = [
    Case(
        "c(NA, NaN, Inf - Inf)",
        "from rparity import r; np.array([np.nan, np.nan, r.subtract(np.inf, np.inf)])",
        departure=Departure(
            "Python has one NaN where R has NA and NaN, so the two agree with each other. `np.nan` "
            "prints as NA, and only a NaN that arithmetic made, such as 0/0, prints as NaN.",
            one_nan,
        ),
    ),
    Case(
        "blobs[c(1, 2, 5), ]",
        "blobs.iloc[[0, 1, 4]]",
        departure=Departure(
            "Rows picked from a frame of `data` or `read_csv` show R's numbers. Those of a frame "
            "that pandas made show its index as it is, from 0, unless that is the default one.",
            shows_the_index,
        ),
    ),
    Case(
        "cutree(agnes(USArrests), 3)",
        departure=Departure(
            "`cutree` of an `agnes` or `diana` tree keeps the input's index, where R drops the "
            "names, so that the groups align with the data.",
            keeps_the_index,
        ),
    ),
    Case("names(table(x))", data={"x": ["b", "A", "é", "a", "_x", "10", "f", "B", "ไก่", "ข"]}),
    Case(
        "names(table(x))",
        data={"x": ["p", "ø"]},
        departure=Departure(
            "Text sorts as in ICU's root order (a, A, b, B), whatever the locale. This is an "
            "approximation that knows case, accents, ASCII punctuation and Thai: other letters, "
            "such as ø, sort by code point.",
            sorts_otherwise,
        ),
    ),
    Case(
        "2147483647L + 1L",
        "from rparity import r; r.add(np.int64(2147483647), np.int64(1))",
        departure=Departure(
            "`rparity.r` gives the number, with a warning, where R's integers overflow to NA.",
            gives_the_number,
        ),
    ),
    Case(
        f"pdf(NULL); dev.control('enable'); fit <- {NBCLUST}; "
        "drew <- length(recordPlot()[[1]]) > 0; dev.off(); drew",
        f"import matplotlib.pyplot as plt; plt.close('all'); fit = {Case(NBCLUST).port}; "
        "before = len(plt.get_fignums()); plot(fit); [before, len(plt.get_fignums())]",
        departure=Departure(
            "`NbClust` draws nothing as it runs. `plot` of its result draws R's Hubert and D "
            "index plots.",
            draws_on_request,
        ),
    ),
    Case(
        "NULL",  # R is not asked: it could take the whole test run down
        "clara(x, 7, correct_d=True).clustering",
        data={"x": FOUR_POINTS},
        departure=Departure(
            "R's `clara` can crash on data with NA when two medoids are equal. Ours does not.",
            groups_every_row,
        ),
    ),
]
