import numpy as np
import pandas as pd

from conformance.cases.correspondence import after, summarised
from conformance.cases.hcpc import clustered
from conformance.fuzz.draw import Draw
from conformance.harness.case import Case


def either(draw: Draw, call: str, x) -> Case:
    return summarised(call, data={"x": x}) if draw.chance(0.25) else after(call, data={"x": x})


def CA(draw: Draw) -> Case:
    n, p = draw.integer(4, 40), draw.integer(4, 30)
    counts = draw.rng.poisson(draw.rng.gamma(2, draw.choice([2, 20]), (n, p)))
    more = draw.arguments(ncp=[2, 3, 10], row__sup=[1, n], col__sup=[2])
    return either(draw, f"CA(x{more}", draw.labelled(counts * 1.0))


def MCA(draw: Draw) -> Case:
    n, q = draw.integer(40, 200), draw.integer(4, 9)
    hidden, columns = draw.rng.normal(size=n), {}
    for j in range(q):
        levels = draw.choice(
            [list("ab"), list("ny"), [f"q{j}{end}" for end in "zyxw"], list("123")]
        )
        ranks = np.argsort(np.argsort(hidden + draw.rng.normal(size=n)))
        codes = (ranks + draw.integer(0, n // 8)) * len(levels) // n
        factor = pd.Categorical.from_codes(np.minimum(codes, len(levels) - 1), levels)
        columns[f"v{j}"] = pd.Series(factor).mask(draw.rng.random(n) < draw.choice([0, 0, 0, 0.2]))
    more = draw.arguments(ncp=[2, 3], ind__sup=[1, n], quali__sup=[2])
    if draw.chance(0.3):
        columns["score"], more = hidden, f"{more}, quanti.sup = {q + 1}"
    return either(draw, f"MCA(x{more}", pd.DataFrame(columns))


def HCPC(draw: Draw) -> Case:
    x = draw.data(rows=(20, 80), columns=(3, 6), shapes=["normal", "blobs", "scaled"], missing=0)
    source = draw.choice(["x", f"PCA(x, ncp = {draw.integer(2, 5)}, graph = FALSE)"])
    more = draw.arguments(nb__clust=[-1, 2, 3, 5], consol=[False], min=[2, 4], proba=[0.2])
    part = draw.choice(["f", "f", "f$desc.var"])
    return clustered(source + more, part, data={"x": pd.DataFrame(x).add_prefix("c")})


GENERATORS = {generator.__name__: generator for generator in (CA, MCA, HCPC)}
