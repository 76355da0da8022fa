from collections.abc import Callable
from typing import Any

import numpy as np

import rparity
from conformance.fuzz.draw import SHAPES, Draw
from conformance.harness.case import Case
from rparity.numerics.linalg.singular import MOST_EXACT
from rparity.verify.compare import AXES, BITS, EXACT, FACTANAL, ITERATION, SIGNS

BOTH = [True, False]
FULL_RANK = ("normal", "blobs", "grid", "tenths", "duplicated", "scaled")


def has_null_component(x: Any) -> bool:
    known = np.nan_to_num(np.asarray(x))
    return bool(np.linalg.matrix_rank(known - known.mean(axis=0)) < min(known.shape))


def is_exact(x: Any) -> bool:
    """Tell whether the decomposition of `x` has R's bits, so that even its noise prints alike."""
    return min(x.shape) <= MOST_EXACT


def eigen(draw: Draw) -> Case:
    x = draw.matrix(missing=0.05)
    m = x.T @ x - draw.choice([0, 3]) * np.eye(x.shape[1])
    more = draw.arguments(symmetric=[True], only__values=BOTH)
    return Case(f"eigen(m{more})", data={"m": m}, rules=BITS)


def table(draw: Draw) -> Any:
    """Return small data of any kind or, now and then, many columns with a few strong factors."""
    if draw.chance(0.9):
        return draw.data(missing=0.05)
    n, p, q = draw.integer(26, 150), draw.integer(26, 60), draw.integer(1, 6)
    common = draw.rng.normal(size=(n, q)) @ draw.rng.normal(size=(q, p))
    return draw.labelled(common + draw.rng.normal(0, draw.choice([0.1, 1]), (n, p)))


def svd(draw: Draw) -> Case:
    x = table(draw)
    more = draw.arguments(nu=range(min(x.shape) + 1), nv=range(min(x.shape) + 1))
    return Case(f"svd(x{more})", data={"x": x}, printed=is_exact(x))


def tall_fit(draw: Draw, call: str, scores: str) -> Case:
    """Return a case on rows enough to be taken in blocks, keeping only the first scores."""
    x = draw.matrix(rows=(4000, 9000), columns=(9, 30), shapes=FULL_RANK, missing=0.05)
    code = f"f <- {call}; f${scores} <- head(f${scores}, 30); f"
    return Case(code, data={"x": x.cumsum(axis=1) if draw.chance(0.3) else x}, printed=False)


def prcomp(draw: Draw) -> Case:
    if draw.chance(0.05):
        return tall_fit(draw, f"prcomp(x{draw.arguments(center=BOTH, scale=BOTH)})", "x")
    x = table(draw)
    more = draw.arguments(retx=BOTH, center=BOTH, scale=BOTH, tol=[0.013, 0.37], rank__=[1, 2, 9])
    view = draw.choice(["{}", "{}", "summary({})"])
    rules = SIGNS if has_null_component(x) and not is_exact(x) else EXACT  # see the departures
    return Case(view.format(f"prcomp(x{more})"), data={"x": x}, rules=rules, printed=is_exact(x))


def princomp(draw: Draw) -> Case:
    if draw.chance(0.05):
        return tall_fit(draw, f"princomp(x{draw.arguments(cor=BOTH)})", "scores")
    x = draw.data(missing=0.05)
    varies = np.ptp(np.asarray(x), axis=0).all()  # R may analyse a constant's rounding noise
    more = draw.arguments(cor=BOTH if varies else [False], scores=BOTH, fix_sign=BOTH)
    view = draw.choice(["{}", "summary({})", "summary({}, loadings = TRUE)"])
    code = view.format(f"princomp(x{more})")
    return Case(code, data={"x": x})


def distances(draw: Draw, shapes: tuple[str, ...] = SHAPES, missing: float = 0.05) -> Any:
    x = draw.labelled(draw.matrix(rows=(8, 40), columns=(3, 6), shapes=shapes, missing=missing))
    return rparity.dist(x, draw.choice(["euclidean", "euclidean", "manhattan", "maximum"]))


def cmdscale(draw: Draw) -> Case:
    if draw.chance(0.05):  # objects enough for LAPACK to work in blocks
        x = draw.matrix(rows=(201, 400), columns=(3, 12), shapes=FULL_RANK, missing=0)
        d = f"dist(x{draw.arguments(method=['manhattan', 'maximum', 'canberra'])})"
        code = f"cmdscale({d}{draw.arguments(k=[1, 3], eig=BOTH)})"
        return Case(code, data={"x": x}, printed=False)
    d = distances(draw)
    squares = np.nan_to_num(d.full()) ** 2
    centring = np.eye(d.Size) - 1 / d.Size
    sizes = np.linalg.eigvalsh(-centring @ squares @ centring)[::-1]
    # Rounding noise decides the additive constant of Euclidean distances: see the departures.
    add = BOTH if sizes[-1] < -1e-3 * sizes[0] and np.all(d.values) else [False]
    more = draw.arguments(eig=BOTH, add=add, x__ret=BOTH, list__=BOTH)
    rules = AXES if "add = TRUE" in more else EXACT
    return Case(f"cmdscale(d, {draw.integer(1, 4)}{more})", data={"d": d}, rules=rules)


def started(draw: Draw) -> dict[str, Any]:
    """Return dissimilarities, as a dist or a square, and a rough configuration of them."""
    d = distances(draw, missing=0.1)
    y = draw.rng.normal(size=(d.Size, draw.integer(1, 3))) * np.nanmean(d.values)
    return {"d": d if draw.chance(0.8) else d.full(), "y": y}


def isoMDS(draw: Draw) -> Case:
    if draw.chance(0.25):
        return Case("isoMDS(d)", data={"d": distances(draw)}, rules=ITERATION)
    data = started(draw)
    more = draw.arguments(maxit=[0, 1, 6, 80], trace=BOTH, tol=[1e-2, 1e-6], p=[1, 2, 3])
    return Case(f"isoMDS(d, y, {data['y'].shape[1]}{more})", data=data, rules=ITERATION)


def sammon(draw: Draw) -> Case:
    if draw.chance(0.25):
        return Case("sammon(d)", data={"d": distances(draw)}, rules=ITERATION)
    data = started(draw)
    more = draw.arguments(niter=[0, 7, 200], trace=BOTH, magic=[0.05, 0.8], tol=[0, 1e-2])
    return Case(f"sammon(d, y, {data['y'].shape[1]}{more})", data=data, rules=ITERATION)


def Shepard(draw: Draw) -> Case:
    d = distances(draw, missing=0.2)
    x = draw.matrix(rows=(d.Size, d.Size), shapes=("normal", "grid", "scaled"), missing=0)
    return Case(f"Shepard(d, x{draw.arguments(p=[1, 2, 3])})", data={"d": d, "x": x})


def factor_data(draw: Draw, q: int) -> np.ndarray:
    """Return rows that `q` common factors partly explain, rounded to ratings half the time."""
    n, p = draw.integer(30, 200), draw.integer(3, 12)
    x = draw.rng.normal(size=(n, q)) @ draw.rng.normal(size=(q, p)) + draw.rng.normal(size=(n, p))
    return (x.round() if draw.chance(0.5) else x) * 10.0 ** draw.rng.integers(-2, 3, p)


def factanal(draw: Draw) -> Case:
    more = draw.arguments(
        scores=["regression", "Bartlett"], rotation=["none", "promax"], lower=[0.001, 0.1]
    )
    q = draw.integer(1, 4)
    x = draw.labelled(factor_data(draw, q))  # for more factors than these, see the departures
    return Case(f"factanal(x, {draw.integer(1, q)}{more})", data={"x": x}, rules=FACTANAL)


def varimax(draw: Draw) -> Case:
    x = draw.matrix(rows=(6, 20), shapes=("normal", "blobs"), missing=0) / 3
    return Case(f"varimax(x{draw.arguments(normalize=BOTH, eps=[1e-2, 1e-9])})", data={"x": x})


def promax(draw: Draw) -> Case:
    x = draw.matrix(rows=(8, 20), columns=(1, 4), shapes=("normal",), missing=0) / 3
    return Case(f"promax(x{draw.arguments(m=[2, 3, 2.5])})", data={"x": x})


def som(draw: Draw) -> Case:
    x = draw.matrix(rows=(12, 60), missing=0.2)
    layout = draw.arguments(topo=["hexagonal"], neighbourhood__fct=["gaussian"], toroidal=BOTH)
    more = draw.arguments(
        radius=[0, 1, 2.5],
        maxNA__fraction=[0, 0.4],
        keep__data=BOTH,
        dist__fcts=["sumofsquares", "euclidean", "manhattan", "tanimoto"],
    )
    x = (x > np.nanmean(x)) * 1.0 if "tanimoto" in more else x
    across, up = draw.integer(2, 4), draw.integer(1, 4)
    init = draw.rng.random((across * up, x.shape[1]))
    more += ", init = init" * bool(np.isnan(x).any() or draw.chance(0.2))  # see the departures
    code = f"som(x, somgrid({across}, {up}{layout}), {draw.integer(1, 20)}{more})"
    return Case(code, data={"x": x, "init": init})


def of_a_pca(function: str, **choices: list[Any]) -> Callable[[Draw], Case]:
    """Return a generator that applies one of factoextra's functions to a fit of full rank."""

    def generate(draw: Draw) -> Case:
        x = draw.matrix(rows=(10, 40), columns=(3, 6), shapes=("normal", "blobs"), missing=0)
        fit = draw.choice(["prcomp(x)", "prcomp(x, scale = TRUE)", "princomp(x, cor = TRUE)"])
        choice = f", '{draw.choice(['var', 'ind'])}'" if function == "fviz_contrib" else ""
        code = f"{function}({fit}{choice}{draw.arguments(**choices)})".replace("[", "c(")
        data = {"x": draw.labelled(x)}
        return Case(code.replace("]", ")"), data=data, printed=function.startswith("get_"))

    return generate


PLANES = [[1, 2], [3, 1], [2, 3]]
GENERATORS = {
    name: of_a_pca(name, **choices)
    for name, choices in {
        "get_eigenvalue": {},
        "get_pca_var": {},
        "get_pca_ind": {},
        "fviz_eig": {"choice": ["eigenvalue"], "ncp": [2, 4]},
        "fviz_contrib": {"axes": [2, *PLANES], "top": [2]},
        "fviz_pca_ind": {"axes": PLANES, "col__ind": ["cos2", "red"]},
        "fviz_pca_var": {"axes": PLANES, "col__var": ["contrib"]},
        "fviz_pca_biplot": {"axes": PLANES, "label": ["var"]},
    }.items()
} | {
    function.__name__: function
    for function in (
        eigen,
        svd,
        prcomp,
        princomp,
        cmdscale,
        isoMDS,
        sammon,
        Shepard,
        factanal,
        varimax,
        promax,
        som,
    )
}
