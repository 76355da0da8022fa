import numpy as np

from conformance.fuzz.draw import Draw
from conformance.harness.case import Case


def lof(draw: Draw) -> Case:
    x = draw.data(rows=(3, 120), missing=0.05)
    source = "dist(x)" if draw.chance(0.3) else "x"
    return Case(f"lof({source}{draw.arguments(minPts=[2, 3, 8, 20])})", data={"x": x})


def scored(draw: Draw) -> dict[str, np.ndarray]:
    shapes = ("normal", "grid", "tenths", "duplicated", "scaled")
    x = draw.matrix(rows=(4, 80), columns=(1, 1), shapes=shapes, missing=0.2)[:, 0]
    return {"y": draw.rng.integers(0, draw.choice([2, 2, 2, 3]), len(x)), "x": x}


def roc(draw: Draw) -> Case:
    more = draw.arguments(percent=[True], direction=["<", ">"], quiet=[True], auc=[False])
    return Case(f"roc(y, x{more})", data=scored(draw), printed=False)


def auc(draw: Draw) -> Case:
    low, high = draw.choice([0, 0.25, 0.41]), draw.choice([0.5, 0.77, 1])
    part = draw.arguments(partial__auc__focus=["se", "sp"], partial__auc__correct=[True])
    more = f", partial.auc = c({low}, {high}){part}" if draw.chance(0.6) else ""
    return Case(f"auc(y, x{more})", data=scored(draw))


GENERATORS = {"lof": lof, "roc": roc, "auc": auc}
