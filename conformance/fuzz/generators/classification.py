import numpy as np
import pandas as pd

from conformance.cases.caret import STEPS, caret
from conformance.cases.discriminants import case, fitted, neighbours
from conformance.fuzz.draw import Draw
from conformance.harness.case import Case


def grouped(draw: Draw, rows: tuple[int, int], **options) -> dict:
    """Return rows and their groups, which may follow the first column. None is nearly empty."""
    x = draw.data(rows=rows, missing=0.03, **options)
    size = draw.integer(2, max(2, min(5, len(x) // 10)))
    places = draw.rng.permutation(len(x))
    if draw.chance(0.5):
        first = np.nan_to_num(np.asarray(x)[:, 0])
        places = np.argsort(np.argsort(first + draw.rng.normal(0, first.std(), len(x))))
    codes = places * size // len(x)
    g = draw.choice([codes + 1, np.array(list("qbzam"), dtype=object)[codes]])
    return {"x": x, "g": g, "p": draw.rng.dirichlet(np.full(size, 5.0))}


def discriminant(draw: Draw, function: str) -> Case:
    data = grouped(draw, (20, 150))
    call = f"{function}(x, g{draw.choice(['', ', p'])}{draw.arguments(method=['mle'])}"
    form = draw.choice(["fit", "fit", "predict", "CV"])
    if form == "CV" and len(data["x"]) - len(data["p"]) <= data["x"].shape[1]:
        form = "predict"  # every fit would be singular: a listed departure
    if form == "predict":
        return case(f"predict({call}), x)", data=data)
    return fitted(f"{call}, CV = {str(form == 'CV').upper()})", data, printed=form == "fit")


def knn(draw: Draw) -> Case:
    data = grouped(draw, (4, 200))
    x = np.asarray(data["x"])
    data["new"] = (x[draw.rng.permutation(len(x))] + x) / 2 if draw.chance(0.5) else x
    more = draw.arguments(k=[2, 3, 4, 7, 20], l=[1, 2, 3], prob=[True])
    return neighbours(f"x, new, g{more}", data)


def preProcess(draw: Draw) -> Case:
    values = draw.matrix(rows=(15, 60), columns=(2, 6), shapes=["normal", "tenths", "scaled"])
    x = pd.DataFrame(values).add_prefix("v").assign(**draw.choice([{}, {"kind": "a"}]))
    call = f"preProcess(x, {draw.choice(STEPS)}{draw.arguments(thresh=[0.7], pcaComp=[2])})"
    return caret(draw.choice([call, f"predict({call}, x)"]), data={"x": x})


def createDataPartition(draw: Draw) -> Case:
    data = grouped(draw, (4, 150))
    y = draw.choice([data["g"], np.asarray(data["x"])[:, 0]])
    more = draw.arguments(times=[2, 11], p=[0.1, 0.7, 0.8], list=[False], groups=[2, 4, 7])
    return caret(f"createDataPartition(y{more})", data={"y": y})


def confusionMatrix(draw: Draw) -> Case:
    n, levels = draw.integer(5, 200), list("abcd")[: draw.choice([2, 2, 3, 4])]
    truth = draw.rng.choice(levels, n, p=draw.rng.dirichlet(np.full(len(levels), 2.0)))
    guess = np.where(draw.rng.random(n) < draw.rng.random(), truth, draw.rng.choice(levels, n))
    data = {name: pd.Series(pd.Categorical(v, levels)) for name, v in (("a", guess), ("b", truth))}
    more = draw.arguments(positive=["b"], mode=["prec_recall", "everything"])
    return caret(f"confusionMatrix(a, b{more})", data=data)


GENERATORS = {
    "confusionMatrix": confusionMatrix,
    "preProcess": preProcess,
    "createDataPartition": createDataPartition,
    "lda": lambda draw: discriminant(draw, "lda"),
    "qda": lambda draw: discriminant(draw, "qda"),
    "knn": knn,
}
