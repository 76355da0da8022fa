import numpy as np

from conformance.fuzz.draw import Draw
from conformance.harness.case import Case
from rparity.hierarchy.agnes import METHODS as AGNES_METHODS
from rparity.hierarchy.hclust import METHODS
from rparity.verify.compare import BITS


def _data(draw: Draw, missing: float = 0.1):
    return draw.data(rows=(2, draw.choice([12, 40, 200])), missing=missing)


def _hclust(draw: Draw) -> str:
    measure = draw.arguments(method=["manhattan", "maximum", "binary"])
    return f"hclust(dist(x{measure}), '{draw.choice(METHODS)}')"


def _tree(draw: Draw) -> str:
    return draw.choice([_hclust(draw), _hclust(draw), "agnes(x)", "diana(x)"])


def _twins(draw: Draw, function: str, more: str = "") -> Case:
    x = _data(draw)
    more += draw.arguments(
        metric=["euclidean", "manhattan"],
        stand=[True, False],
        keep__diss=[True, False],
        keep__data=[True, False],
    )
    call = f"{function}({draw.choice(['x', 'x', 'dist(x)'])}{more})"
    return Case(f"summary({call})" if draw.chance(0.3) else call, data={"x": x}, rules=BITS)


def hclust(draw: Draw) -> Case:
    x, call = _data(draw), _hclust(draw)
    if draw.chance(0.25):
        sizes = draw.rng.integers(1, 9, len(x)) / 2
        return Case(f"{call[:-1]}, members = sizes)", data={"x": x, "sizes": sizes}, rules=BITS)
    return Case(call, data={"x": x}, rules=BITS)


def agnes(draw: Draw) -> Case:
    more = f", method = '{draw.choice(AGNES_METHODS)}'"
    if draw.chance(0.9 if "flexible" in more else 0.5):
        weights = ["0.625", "0.3", "-0.2", "c(0.5, 0.7, -0.2)", "c(0.4, 0.5, 0.1, -0.3)"]
        more += f", par.method = {draw.choice(weights)}"
    return _twins(draw, "agnes", more)


def diana(draw: Draw) -> Case:
    return _twins(draw, "diana")


def cutree(draw: Draw) -> Case:
    x, tree = _data(draw, missing=0), _tree(draw)
    count = draw.choice([1, 1, 3])
    if draw.chance(0.5):
        name, cuts = "k", draw.rng.integers(1, len(x) + 2, count)
    else:
        name, cuts = "h", draw.rng.integers(0, 8, count) / 2
        tree = f"as.hclust({tree})" if draw.chance(0.8) else tree
    code = f"cutree({tree}, {name} = cuts)"
    return Case(code, data={"x": x, "cuts": cuts}, printed=count == 1 and "hclust" in tree)


def mona(draw: Draw) -> Case:
    values = draw.matrix(rows=(2, draw.choice([10, 40, 200])), columns=(2, 12), missing=0)
    x = (values > np.median(values, axis=0) - draw.choice([0, 1e-9])).astype(float)
    if draw.chance(0.9):
        x[:2] = np.where(np.ptp(x, axis=0) == 0, [[0], [1]], x[:2])
    if draw.chance(0.4):
        holed = draw.rng.random(x.shape[1]) < 0.5
        x[(draw.rng.random(x.shape) < 0.15) & holed] = np.nan
    x = draw.labelled(x)
    return Case("mona(x)", data={"x": x})


def as_hclust(draw: Draw) -> Case:
    return Case(f"as.hclust({_tree(draw)})", data={"x": _data(draw)}, rules=BITS)


def coef(draw: Draw) -> Case:
    return Case(f"coef({_tree(draw)})", data={"x": _data(draw)})


def cophenetic(draw: Draw) -> Case:
    x = draw.data(rows=(2, 60))
    return Case(f"cophenetic({_tree(draw)})", data={"x": x}, rules=BITS)


def as_dendrogram(draw: Draw) -> Case:
    more = draw.arguments(hang=[-1, 0, 0.1])
    return Case(f"as.dendrogram({_tree(draw)}{more})", data={"x": draw.data(rows=(2, 25))})


def mst(draw: Draw) -> Case:
    x = draw.data(rows=(2, draw.choice([12, 60, 300])), missing=0)
    port = draw.choice(["mst(dist(x))", "mst(x, diss=False)"])
    return Case("mst(dist(x))", port, data={"x": x}, printed=len(x) < 60)


def nj(draw: Draw) -> Case:
    measure = draw.arguments(method=["manhattan", "maximum"])
    return Case(f"nj(dist(x{measure}))", data={"x": _data(draw)}, rules=BITS)


def rect_hclust(draw: Draw) -> Case:
    x = draw.data(rows=(3, 25), missing=0)
    cut = f"k = {draw.integer(1, len(x))}{draw.arguments(which=[1, 2, 3])}"
    case = Case(f"tree <- {_hclust(draw)}; plot(tree); rect.hclust(tree, {cut})")
    fresh = "import matplotlib.pyplot as plt; plt.close('all'); "
    return Case(case.r, fresh + case.port, data={"x": x})


def fviz_dend(draw: Draw) -> Case:
    call, x = f"fviz_dend({_tree(draw)})", draw.data(rows=(3, 15), missing=0)
    segments = f"suppressWarnings({call})$layers[[1]]$data[1:4]"  # it warns of a flat tree's scale
    return Case(segments, f"{call}.data.iloc[:, :4]", data={"x": x})


def fviz_dist(draw: Draw) -> Case:
    more, x = draw.arguments(order=[True, False]), draw.data(rows=(2, 20))
    return Case(f"fviz_dist(dist(x){more})", data={"x": x}, printed=False)


GENERATORS = {
    function.__name__: function
    for function in (
        *(hclust, agnes, diana, cutree, mona, as_hclust, coef, cophenetic, as_dendrogram),
        *(mst, nj, rect_hclust, fviz_dend, fviz_dist),
    )
}
