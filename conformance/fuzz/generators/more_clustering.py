from dataclasses import replace

import numpy as np

from conformance.cases.mclust import mixture
from conformance.fuzz.draw import Draw
from conformance.harness.case import Case
from rparity import dist

UNTIED = ["normal", "blobs", "scaled"]


def radius(draw: Draw, x) -> float:
    """Return a small distance of the data, so that ties at the radius are common."""
    exact = float(np.quantile(dist(x), draw.choice([0.02, 0.05, 0.1, 0.3]), method="lower"))
    return draw.choice([exact, round(exact, 1), 1.01 * exact])


def dbscan(draw: Draw) -> Case:
    x = draw.data(rows=draw.choice([(3, 60), (60, 300)]), missing=0)
    more = draw.arguments(minPts=[1, 2, 3, 4, 8], borderPoints=[False])
    more += draw.choice(["", "", ", weights = w"])
    data = {"x": x, "eps": radius(draw, x), "w": draw.rng.integers(0, 4, len(x)) / 2}
    call = f"dbscan({draw.choice(['x', 'x', 'dist(x)'])}, eps{more})"
    return Case(f"dbscan::{call}", Case(call).port, data=data)


def fpc_dbscan(draw: Draw) -> Case:
    x = draw.data(rows=(3, 120), columns=(2, 5), missing=0)
    more = draw.arguments(MinPts=[1, 2, 3, 4, 8], seeds=[True, False])
    call = f"dbscan({draw.choice(['x, eps', 'dist(x), eps, method = ' + repr('dist')])}{more})"
    return Case(f"fpc::{call}", f"fpc_{Case(call).port}", data={"x": x, "eps": radius(draw, x)})


def kNNdist(draw: Draw) -> Case:
    x = draw.data(rows=(3, 120), missing=0)
    k, more = draw.integer(1, min(len(x) - 1, 7)), draw.arguments(all=[True])
    call = f"kNNdist({draw.choice(['x', 'x', 'dist(x)'])}, {k}{more})"
    return Case(f"dbscan::{call}", Case(call).port, data={"x": x}, printed=False)


def fanny(draw: Draw) -> Case:
    x = draw.data(rows=(6, 50), shapes=[*UNTIED, "grid", "tenths", "duplicated"], missing=0.1)
    more = draw.arguments(
        memb__exp=[1.2, 1.5, 3], metric=["man", "SqEuclidean"], stand=[True], maxit=[5, 100]
    )
    k = draw.integer(2, min(len(x) // 2 - 1, 5))
    code = f"fanny({draw.choice(['x', 'x', 'dist(x)'])}, {k}{more})"
    shown = draw.choice(["fit", "summary(fit)"])
    # For a cluster that no object is nearest to, R gives a stray number: a departure of ours.
    trim = "length(fit$silinfo$clus.avg.widths) <- fit$k.crisp"
    trim += "; if (fit$k.crisp == 1) fit$silinfo <- NULL"
    port = Case(f"fit = {code}; {shown}").port
    return Case(f"fit <- {code}; {trim}; {shown}", port, data={"x": x})


def Mclust(draw: Draw) -> Case:
    x = draw.data(rows=(40, 120), columns=(1, 4), shapes=["normal", "blobs", "blobs"], missing=0)
    case = mixture(f"x, 1:{draw.integer(2, 4)}", data={"x": draw.choice([x, x, x.round(1)])})
    # An uncertainty is 1 less a probability, so its last bit is that of 1, however small it is.
    # The signs of two models' axes are a listed departure.
    r = (
        "fit$uncertainty <- 1 - fit$uncertainty; if (fit$modelName %in% c('EVE', 'VVE')) "
        "fit$parameters$variance$orientation <- abs(fit$parameters$variance$orientation)"
    )
    python = (
        "fit.uncertainty = 1 - fit.uncertainty; shape = fit.parameters['variance']\n"
        "if fit.modelName in ('EVE', 'VVE'): shape['orientation'] = abs(shape['orientation'])"
    )
    return replace(case, r=f"{case.r}; {r}; fit", python=f"{case.port}\n{python}\nfit")


def mclustBIC(draw: Draw) -> Case:
    """Compare every BIC and the classification, with ties, gaps and nearly empty components.

    R takes minutes on badly scaled data, and collinear data are a listed departure.
    """
    shapes = ["normal", "blobs", "blobs", "grid", "tenths", "duplicated", "wide"]
    x = draw.data(rows=(12, 100), columns=(1, 5), shapes=shapes, missing=0.05)
    case = mixture(f"x, 1:{draw.integer(2, 9)}", data={"x": x}, printed=False)
    parts = "'BIC', 'modelName', 'classification'"
    port = f"{case.port}; {{name: fit[name] for name in ({parts})}}"
    return replace(case, r=f"{case.r}[c({parts})]", python=port)


def labels(draw: Draw, n: int) -> np.ndarray:
    k = draw.integer(3, min(n // 2, 6))
    return (
        draw.rng.permutation(np.append(np.arange(k + 1) % k, draw.rng.integers(k, size=n - k - 1)))
        + 1
    )


def adjustedRandIndex(draw: Draw) -> Case:
    n = draw.integer(6, 300)
    data = {"a": labels(draw, n), "b": labels(draw, n)}
    return Case("mclust::adjustedRandIndex(a, b)", "adjustedRandIndex(a, b)", data=data)


def cluster_stats(draw: Draw) -> Case:
    x = draw.data(rows=(8, 40), shapes=[*UNTIED, "grid", "tenths"], columns=(2, 5), missing=0)
    flags = dict.fromkeys(("noisecluster", "G2", "G3", "aggregateonly"), (True, False))
    flags |= dict.fromkeys(("silhouette", "wgap", "sepindex", "sepwithnoise"), (True, False))
    more = draw.arguments(sepprob=[0.3], **flags)
    call = f"cluster.stats(dist(x), {draw.choice(['a', 'a, b'])}{more})"
    data = {"x": x, "a": labels(draw, len(x)), "b": labels(draw, len(x))}
    return Case(f"fpc::{call}", Case(call).port, data=data)


def hkmeans(draw: Draw) -> Case:
    x = draw.data(rows=(8, 80), columns=(2, 5), shapes=[*UNTIED, "tenths"], missing=0)
    more = draw.arguments(
        hc__metric=["manhattan"], hc__method=["average", "complete"], km__algorithm=["Lloyd"]
    )
    return Case(f"hkmeans(x, {draw.integer(2, 5)}{more})", data={"x": x})


def eclust(draw: Draw) -> Case:
    x = draw.data(rows=(12, 50), columns=(2, 5), shapes=[*UNTIED, "tenths"], missing=0)
    method = draw.choice(["kmeans", "pam", "clara", "fanny", "hclust", "agnes", "diana"])
    more = draw.arguments(stand=[True], seed=[7], hc_method=["average"], hc_metric=["manhattan"])
    code = f"eclust(x, '{method}', {draw.integer(2, 4)}, graph = FALSE{more})"
    return Case(code, data={"x": x}, printed=method not in ("clara", "hclust", "agnes", "diana"))


def get_clust_tendency(draw: Draw) -> Case:
    x = draw.data(rows=(8, 80), columns=(2, 5), shapes=[*UNTIED, "tenths", "grid"], missing=0)
    code = f"get_clust_tendency(x, {draw.integer(2, len(x) - 1)}, FALSE{draw.arguments(seed=[7])})"
    return Case(f"options(factoextra.warn_hopkins = FALSE); {code}", Case(code).port, data={"x": x})


GENERATORS = {
    generator.__name__: generator
    for generator in (
        *(dbscan, fpc_dbscan, kNNdist, fanny, Mclust, mclustBIC, adjustedRandIndex, cluster_stats),
        *(hkmeans, eclust, get_clust_tendency),
    )
}
