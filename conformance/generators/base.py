import numpy as np
import pandas as pd

from conformance.case import Case
from conformance.draw import Draw
from rparity.proximity.dist import METHODS
from rparity.verify.compare import BITS


def dist(draw: Draw) -> Case:
    more = draw.arguments(method=METHODS, diag=[True], upper=[True], p=[0.5, 1, 2, 3])
    return Case(f"dist(x{more})", data={"x": draw.data(missing=0.3)}, rules=BITS)


def scale(draw: Draw) -> Case:
    x = draw.data(rows=(1, 300), missing=0.3)
    code = f"scale(x{draw.arguments(center=[True, False], scale=[True, False])})"
    return Case(code, data={"x": x}, rules=BITS, printed=isinstance(x, pd.DataFrame))


def sample(draw: Draw) -> Case:
    n = draw.choice([3, 20, 250, 1000])
    weights = draw.matrix(rows=(n, n), columns=(1, 1), shapes=["grid", "tenths"], missing=0)[:, 0]
    prob = draw.choice(["", ", prob = w"])
    code = f"sample({n}, {draw.integer(0, 25)}{draw.arguments(replace=[True, False])}{prob})"
    return Case(code, data={"w": weights})


def print_r(draw: Draw) -> Case:
    values = draw.matrix(rows=(1, 12), missing=0.3) * 10.0 ** draw.integer(-9, 9)
    values = np.round(values, draw.integer(0, 12))
    x = values[:, 0] if draw.chance(0.3) else draw.labelled(values)
    digits = draw.integer(1, 10)
    return Case(f"print(x, digits = {digits}); NULL", f"print_r(x, {digits})", data={"x": x})


GENERATORS = {"dist": dist, "scale": scale, "sample": sample, "print_r": print_r}
