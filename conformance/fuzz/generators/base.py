from functools import partial

import numpy as np
import pandas as pd

from conformance.fuzz.draw import Draw
from conformance.harness.case import Case, correlating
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


def association(function: str, draw: Draw) -> Case:
    x = draw.matrix(missing=0.4)
    y = draw.choice(["", ", y"])
    uses = ["everything", "complete.obs", "pairwise", "na.or.complete", "all.obs"]
    methods = {} if function == "var" else {"method": ["pearson", "kendall", "spearman"]}
    code = f"{function}(x{y}{draw.arguments(use=uses, **methods)})"
    other = draw.data(rows=(len(x), len(x)), shapes=["normal", "grid"], missing=0.3)
    return correlating(Case(code, data={"x": draw.labelled(x), "y": other}), x, other)


def sd(draw: Draw) -> Case:
    code = f"sd(x{draw.arguments(na__rm=[True, False])})"
    return Case(code, data={"x": draw.matrix(rows=(1, 300), missing=0.3)}, rules=BITS)


def summary(draw: Draw) -> Case:
    return Case("summary(x)", data={"x": draw.data(missing=0.3)})


def apply(draw: Draw) -> Case:
    function = draw.choice(["mean", "sd", "var", "sum"])
    code = f"apply(x, {draw.integer(1, 2)}, {function}{draw.arguments(na__rm=[True])})"
    return Case(code, data={"x": draw.data(missing=0.3)}, rules=BITS)


def _grouped(draw: Draw) -> pd.DataFrame:
    values = draw.matrix(columns=(3, 3), shapes=["grid"], missing=0.3)
    frame = pd.DataFrame(values, columns=["a", "b", "w"])
    words = pd.Series(draw.rng.choice(["b", "B", "a b", "_z", "é", "10", "9"], len(frame)))
    return frame.assign(b=words.astype("category") if draw.chance(0.5) else words)


def table(draw: Draw) -> Case:
    code = (
        f"table(a = x$a{draw.choice(['', ', b = x$b'])}{draw.arguments(useNA=['ifany', 'always'])})"
    )
    return Case(code, data={"x": _grouped(draw)})


def xtabs(draw: Draw) -> Case:
    formula, more = draw.choice(["~ a + b", "w ~ b", "~ ."]), draw.arguments(addNA=[True, False])
    return Case(f"xtabs({formula}, x{more})", f"xtabs('{formula}', x{more})", {"x": _grouped(draw)})


def aggregate(draw: Draw) -> Case:
    formula, function = draw.choice(["w ~ a + b", ". ~ b"]), draw.choice(["mean", "sd", "sum"])
    r, python = (f"aggregate({f}, x, {function})" for f in (formula, repr(formula)))
    return Case(r, python, {"x": _grouped(draw)})


def matrix(draw: Draw) -> Case:
    sizes = range(1, 7)
    more = draw.arguments(nrow=sizes, ncol=sizes, byrow=[True])
    return Case(f"matrix({draw.choice(['runif', 'rnorm'])}({draw.integer(1, 12)}){more})")


def na_omit(draw: Draw) -> Case:
    return Case("na.omit(x)", data={"x": _grouped(draw)}, printed=False)


GENERATORS = {
    generator.__name__: generator
    for generator in (
        dist,
        scale,
        sample,
        print_r,
        sd,
        summary,
        apply,
        table,
        xtabs,
        aggregate,
        matrix,
        na_omit,
    )
} | {name: partial(association, name) for name in ("cov", "cor", "var")}
