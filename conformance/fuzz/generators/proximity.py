import numpy as np
import pandas as pd

from conformance.cases.get_dist import METHODS as DISTANCES
from conformance.cases.simil import METHODS as SIMILARITIES
from conformance.fuzz.draw import Draw
from conformance.harness.case import Case, correlating
from rparity import scale
from rparity.verify.compare import BITS


def mixed_frame(draw: Draw) -> pd.DataFrame:
    numbers = draw.matrix(rows=(2, 25), missing=0.3)
    n, columns = len(numbers), {}
    for j, column in enumerate(numbers.T):
        codes = np.where(np.isnan(column), -1, draw.rng.integers(0, 4, n))
        columns[f"v{j}"] = draw.choice(
            [
                column,
                np.abs(column) + 0.5,
                np.where(codes < 0, np.nan, codes % 2),
                codes > 1,
                pd.Categorical.from_codes(codes, list("abcd")),
                pd.Categorical.from_codes(codes + (codes > 1), list("vwxyz"), ordered=True),
            ]
        )
    return pd.DataFrame(columns, index=[f"r{i}" for i in range(n)] if draw.chance(0.5) else None)


def daisy(draw: Draw) -> Case:
    x = mixed_frame(draw) if draw.chance(0.7) else draw.data(missing=0.3)
    p, flag = x.shape[1], [True, False]
    more = draw.arguments(metric=["euclidean", "manhattan", "gower"], stand=flag, warnType=flag)
    if draw.chance(0.3):
        more += f", weights = c({', '.join(map(str, draw.rng.integers(0, 9, p) / 4))})"
    kinds = ["asymm", "symm", "ordratio", "logratio"] if isinstance(x, pd.DataFrame) else []
    stated = zip(draw.rng.permutation(kinds), draw.rng.permutation(p) + 1, strict=False)
    types = ", ".join(f"{kind} = {column}" for kind, column in stated if draw.chance(0.25))
    port = Case(f"daisy(x{more}, type = dict({types}))").port
    case = Case(f"daisy(x{more}, type = list({types}))", port, data={"x": x})
    return case if "logratio" in types else Case(case.r, port, data={"x": x}, rules=BITS)


def get_dist(draw: Draw) -> Case:
    more = draw.arguments(method=DISTANCES, stand=[True, False])
    x = draw.data(columns=(2, 8))
    scaled = scale(x) if "stand = TRUE" in more else x  # a constant column becomes NaN
    return correlating(Case(f"get_dist(x{more})", data={"x": x}), scaled)


def mahalanobis(draw: Draw) -> Case:
    x = draw.data(rows=(1, 40), missing=0.2)
    p = x.shape[1]
    root = draw.rng.normal(size=(p + 3, p))
    data = {"x": x, "m": draw.rng.normal(size=p), "s": root.T @ root}
    return Case(f"mahalanobis(x, m, s{draw.arguments(inverted=[True, False])})", data=data)


def simil(draw: Draw) -> Case:
    if draw.chance(0.25):
        x = mixed_frame(draw)
        ordinal = [name for name in x if getattr(x[name].dtype, "ordered", False)]
        return Case("simil(x)", data={"x": x.fillna(dict.fromkeys(ordinal, "x"))})  # a departure
    more = draw.arguments(method=SIMILARITIES, diag=[True], upper=[True])
    return Case(f"simil(x{more})", data={"x": draw.data(columns=(2, 8), missing=0.3)})


GENERATORS = {function.__name__: function for function in (daisy, get_dist, mahalanobis, simil)}
