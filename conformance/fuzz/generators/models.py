import numpy as np
import pandas as pd

from conformance.cases.discriminants import case
from conformance.cases.models import numbers_of, text_of
from conformance.fuzz.draw import Draw
from conformance.harness.case import Case

OF_FULL_RANK = ["normal", "blobs", "tenths", "duplicated", "scaled"]


def terms(draw: Draw) -> tuple[pd.DataFrame, np.ndarray]:
    """Return columns, at times with a factor, and a mild signal in the first of them."""
    values = draw.matrix(rows=(60, 200), columns=(1, 4), shapes=[*OF_FULL_RANK, "grid"])
    x = pd.DataFrame(values).rename(columns="v{}".format)
    if draw.chance(0.5):
        x["g"] = pd.Categorical(draw.rng.permutation(np.resize(list("pqr"), len(x))))
    return x, ((x.v0 - x.v0.mean()) / x.v0.std()).fillna(0).to_numpy() * draw.rng.uniform(0, 1)


def glm(draw: Draw) -> Case:
    x, signal = terms(draw)
    family = draw.choice(["binomial", "binomial", "poisson", "gaussian"])
    x["y"] = {
        "binomial": draw.rng.logistic(signal) > 0,
        "poisson": draw.rng.poisson(np.exp(signal)),
        "gaussian": draw.rng.normal(signal),
    }[family] * 1.0
    call = f"glm(<y ~ .{draw.choice(['', '', ' - 1'])}>, '{family}', x)"
    check = draw.choice([numbers_of, text_of])
    return check(draw.choice([call, f"summary({call})"]), data={"x": x})


def manova(draw: Draw) -> Case:
    x, signal = terms(draw)
    names, right = list("abcd")[: draw.integer(2, 4)], " + ".join(x)
    x[names] = draw.rng.normal(signal[:, None], size=(len(x), len(names))).round(draw.integer(1, 9))
    call = f"manova(<cbind({', '.join(names)}) ~ {right}>, x)"
    more = draw.arguments(test=["Wilks", "Hotelling", "Roy"], intercept=[True])
    if draw.chance(0.3):
        return draw.choice([numbers_of, text_of])(call, data={"x": x})
    return case(f"summary({call}{more})", data={"x": x})


def cancor(draw: Draw) -> Case:
    n, shapes = draw.integer(20, 120), [*OF_FULL_RANK, "grid", "collinear"]
    data = {name: draw.data(rows=(n, n), shapes=shapes, missing=0.02) for name in "xy"}
    return Case(f"cancor(x, y{draw.arguments(xcenter=[False, 1], ycenter=[False])})", data=data)


GENERATORS = {generator.__name__: generator for generator in (glm, manova, cancor)}
