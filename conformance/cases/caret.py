"""caret's preProcess, createDataPartition and confusionMatrix."""

import re
from dataclasses import replace

import pandas as pd

from conformance.cases.course_verbs import translated
from conformance.cases.discriminants import refuses_by_name
from conformance.harness.case import Case, Departure, each

# The first load of caret writes messages, and may draw random numbers.
LOADED = (
    "local({s <- .Random.seed; suppressMessages(loadNamespace('caret')); .Random.seed <<- s}); "
)
SPLIT = translated(
    "i <- caret::createDataPartition(iris$Species, p = 0.9, list = FALSE); "
    "predict(caret::preProcess(iris[i, ], method = c('center', 'scale')), iris[-i, ])"
)


def caret(code, **options):
    r = re.sub(r"\b(preProcess|createDataPartition|confusionMatrix)\(", r"caret::\1(", code)
    return Case(LOADED + r, Case(code).port, **options)


STEPS = ["'center'", "c('scale', 'center')", "'scale'", "'range'", "'pca'", "c('center', 'pca')"]
FITS = [
    *(case.r for case in each("{x}, {steps}", x=["iris", "holes", "tenths"], steps=STEPS)),
    "mtcars, 'pca', 0.99",
    "mtcars, 'pca', pcaComp = 3",
    "Zoo, 'range', rangeBounds = c(-1, 1)",
    "as.matrix(USArrests), 'pca', 0.5",
]
FLAT = {"flat": pd.DataFrame({"a": [1.0, 4, 2], "b": 2.0, "c": [3, 1, 1]})}
RARE = {"rare": pd.Series(pd.Categorical([*"babacb", None, None], list("abcd")))}
CLASSES = {
    name: pd.Series(pd.Categorical([*text], [*levels]))
    for name, (text, levels) in {
        "a": ("nnyynynyyynnyyynnyyy", "ny"),
        "b": ("nyyynnnyyynyyyynnyny", "ny"),
        "turned": ("nnyynynyyynnyyynnyyy", "yn"),
        "one": ("n" * 20, "n"),
        "u": ("pqrpqrpqrrrqqppqrpqr", "pqr"),
        "v": ("pqrqqrrqrprqpppqrrqq", "pqr"),
    }.items()
}
CASES = [
    *(
        caret(f"confusionMatrix({given})", data=CLASSES)
        for given in (
            *("a, b", "a, a", "turned, b", "one, b", "a, b, 'y', mode = 'everything'"),
            *(
                "u, v",
                "u, u",
                "u, v, mode = 'prec_recall'",
                "table(a, b, dnn = c('a', 'b')), positive = 'y'",
            ),
        )
    ),
    *(
        caret(f"confusionMatrix({given})", data=CLASSES, refused=True)
        for given in ("1:20, b", "u, b", "a, b, 'x'", "a, u")
    ),
    *(caret(f"preProcess({given})") for given in FITS),
    *(caret(f"predict(preProcess({given}), {given.partition(',')[0]})") for given in FITS),
    *(
        caret(f"predict(preProcess(flat, {step}), newdata = flat)", data=FLAT)
        for step in STEPS[1:4]
    ),
    *(
        caret(code, refused=True)
        for code in (
            "preProcess(grid)",
            "preProcess(iris, c('range', 'scale'))",
            "predict(preProcess(iris), mtcars)",
            "createDataPartition(1)",
            "createDataPartition(c(1, 1, 1))",
            "createDataPartition(c(1, NA, 2))",
        )
    ),
    caret(
        "preProcess(iris, 'BoxCox')$dim",
        departure=Departure(
            "`preProcess` refuses methods other than center, scale, range and pca.", refuses_by_name
        ),
    ),
    *(
        caret(f"createDataPartition({y}{more})", data=RARE)
        for y in ("iris$Species", "mtcars$mpg", "mtcars$am", "Zoo$hair", "rare")
        for more in ("", ", 10, 0.3", ", p = 0.75, list = FALSE, groups = 4")
    ),
    replace(SPLIT, r=LOADED + SPLIT.r),
]
