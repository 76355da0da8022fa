import numpy as np
import pandas as pd

from conformance.harness.case import Case, Departure, each, refusals
from conformance.harness.data import STANDARD
from rparity.verify.compare import BITS

MIXED = pd.DataFrame(
    {
        "n": [1, 2, 4, np.nan],
        "l": [True, False, False, True],
        "f": pd.Categorical(list("abac")),
        "o": pd.Categorical([1, 5, 2, 1], categories=range(7), ordered=True),
        "b": [0, 1, 1, 0],
        "w": pd.Categorical(list("uvvu")),
        "k": [1, 1, 1, 1],
    },
    index=list("abcd"),
)
DATA = {"f": MIXED}


def typed(types: str, **options) -> Case:
    call = "daisy(f, type = {}({}))"
    port = Case(call.format("dict", types)).port
    return Case(call.format("list", types), port, data=DATA, **options)


def takes_logarithms(r, python):
    assert "R skips them" in " ".join(python.warnings)
    assert r.value.array.tolist() == [99]
    assert python.value.array.tolist() == [2]


CASES = [
    Case("summary(agnes(blobs * 1e150))"),
    *each("summary({f}(USArrests, 2)$diss)", f=["pam", "clara"]),
    *each("summary(agnes({x}, keep.diss = TRUE)$diss)", x=["swiss", "daisy(swiss)"]),
    *each("summary(pam(dist(swiss), 2, keep.diss = TRUE)$diss)${part}", part=["Diag", "method"]),
    *each("{f}(scale(USArrests), 4)$data", f=["pam", "clara", "hcut"]),
    *each("{f}(scale(USArrests), stand = {s})$data", f=["agnes", "diana"], s=["TRUE", "FALSE"]),
    *each("daisy({x}, '{m}')", x=[*STANDARD, "holes"], m=["euc", "manhattan", "gower"], rules=BITS),
    *each("daisy({x}, stand = TRUE)", x=["USArrests", "holes", "animals", "iris"], rules=BITS),
    *each("{f}(daisy(Zoo))", f=["", "summary", "hclust", "agnes", "diana", "as.matrix"]),
    *each("daisy(f, weights = {w})", w=[2, "1:7", "c(-1, 0, 1, 1, 1, NA, 1)"], data=DATA),
    *each("daisy(Zoo, {off} = FALSE)", off=["warnType", "warnAsym"]),
    Case("daisy(animals, warnBin = FALSE)"),
    *each("daisy(x, stand = TRUE{w})", w=["", ", warnConst = FALSE"], data={"x": np.ones((3, 2))}),
    *each("summary(daisy(x))", data={"x": np.array([[1, np.nan], [np.nan, 2], [3, 5]])}),
    Case("daisy(x)", data={"x": MIXED.iloc[:1]}),
    Case("daisy(x)", data={"x": MIXED.assign(n=np.nan, b=[1, np.inf, 2, 3])}),
    Case(
        "daisy(f, type = list(symm = 'k'), warnType = FALSE)",
        "daisy(f, type={'symm': 'k'}, warnType=False)",
        data=DATA,
    ),
    typed("symm = 2, asymm = 'b', ordratio = 1"),
    typed("ordratio = c('n', 'b'), logratio = 1"),
    typed("logratio = 5"),
    typed("asymmetric = c(6, 7)"),
    typed("factor = 1", our_warnings=("no effect",)),
    *(typed(f"symm = {bad}", refused=True) for bad in (1, 9, "'zz'", "TRUE")),
    *refusals("daisy(1:3)", "daisy(grid > 1)", "daisy(iris, weights = 1:2)"),
    *refusals("daisy(x)", data={"x": MIXED.assign(b="u")}),
    Case(
        "daisy(x, type = list(logratio = 1))",
        "daisy(x, type={'logratio': 1})",
        data={"x": np.array([[1.0], [100.0]])},
        departure=Departure(
            "`daisy` applies `logratio` and `ordratio` to a matrix without column names too, where "
            "R silently skips them.",
            takes_logarithms,
        ),
    ),
]
