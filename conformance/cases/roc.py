import numpy as np
import pandas as pd

from conformance.harness.case import Case, each, refusals

RNG = np.random.default_rng(10)
CLASSES = RNG.integers(0, 2, 50) * 1.0
SCORES = CLASSES + RNG.normal(size=50)
USUAL = {"response": CLASSES, "predictor": SCORES}
VARIANTS = [
    USUAL,
    {"response": CLASSES > 0, "predictor": -SCORES.round()},
    {"response": np.where(CLASSES > 0, "ill", "well"), "predictor": SCORES * 1e150},
    {"response": np.r_[np.nan, CLASSES[1:]], "predictor": np.r_[SCORES[1:], np.nan]},
    {"response": CLASSES + (SCORES > 1.5), "predictor": SCORES.round().astype(int)},
    {"response": CLASSES, "predictor": np.ones(50)},
    {"response": CLASSES, "predictor": 1 + (SCORES > 0) * 2.0**-52},
]
RATINGS = [
    pd.Series(pd.cut(SCORES, 3, labels=labels)) for labels in (["low", "mid", "high"], [1, 5, 10])
]


def with_text(call, **options):
    """The harness hides R's call, from which R also takes the names on the line of data."""
    shown = Case(f"print_r({call}, call = FALSE)").port
    return [
        Case(call, printed=False, **options),
        Case(f"print({call}, call = FALSE); NULL", shown, **options),
    ]


CASES = [
    *[Case("roc(response, predictor)", data=data, printed=False) for data in VARIANTS],
    *[Case("auc(response, predictor)", data=data) for data in VARIANTS],
    *[Case("auc(y, x)", data={"y": CLASSES, "x": ratings}) for ratings in RATINGS],
    *[
        case
        for more in (
            "",
            ", percent = TRUE",
            ", levels = c(1, 0), direction = '<'",
            ", direction = '>', quiet = TRUE, algorithm = 2",
            ", auc = FALSE",
            ", partial.auc = c(1, 0.8)",
        )
        for case in with_text(f"roc(response, predictor{more})", data=USUAL)
    ],
    *with_text("roc(controls = c(1.5, 2, 3), cases = c(2, 4, 5, 9))"),
    Case("roc(c(0, 1, 1), c(1, Inf, 3))"),
    Case("auc(am ~ mpg, mtcars)", "auc('am ~ mpg', mtcars)"),
    Case("auc(Zoo$milk, Zoo$legs)"),
    Case("auc(iris$Species, iris$Sepal.Length)", "auc(iris.Species, iris['Sepal.Length'])"),
    Case("roc(c(0, 1, 1), c(1, NA, 3), na.rm = FALSE)"),
    *each(
        "auc(roc(response, predictor, direction = '{direction}'), c(0.63, 0.9), "
        "partial.auc.focus = '{focus}', partial.auc.correct = {correct})",
        direction=["<", ">"],
        focus=["sp", "se"],
        correct=["FALSE", "TRUE", "TRUE, allow.invalid.partial.auc.correct = TRUE"],
        data=USUAL,
    ),
    Case("auc(response, predictor, percent = TRUE, partial.auc = c(100, 75))", data=USUAL),
    *refusals(
        "roc(c(1, 1), c(1, 2))",
        "roc(response, c(1, 2))",
        "roc(response, predictor > 0)",
        "roc(response, predictor, levels = c(0, 2))",
        "roc(response, predictor, levels = c(0, 1, 2))",
        data=USUAL,
    ),
]
