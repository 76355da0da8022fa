from typing import Any

import numpy as np

from benchmarks.job import Job, Peer, blobs
from conformance.harness.case import Case
from conformance.harness.data import gaussian_blobs
from rparity import cmdscale, dist
from rparity.verify.compare import AXES, FACTANAL, ITERATION


def close(ours: Any, theirs: Any) -> bool:
    return np.allclose(ours, theirs, rtol=0, atol=1e-8 * np.abs(np.asarray(ours)).max())


def sklearn_pca(x: Any) -> Any:
    from sklearn.decomposition import PCA

    return PCA().fit_transform(x)


def sklearn_classical(x: Any) -> Any:
    from sklearn.manifold import ClassicalMDS

    return ClassicalMDS().fit_transform(x)


def sklearn_nonmetric(x: Any) -> Any:
    from sklearn.manifold import MDS

    return MDS(metric_mds=False, init="classical_mds").fit_transform(x)


def scores_of(name: str) -> dict[str, Any]:
    """Compare the whole fit, but only its first scores."""
    shorten = f"result${name} <- head(result${name}, 200); result"
    return {
        "part": (shorten, Case(shorten).port),
        "peers": [Peer("scikit-learn", sklearn_pca, lambda fit, theirs: close(fit[name], theirs))],
    }


def ill_conditioned() -> dict[str, Any]:
    rng = np.random.default_rng(0)
    mix = np.linalg.qr(rng.normal(size=(24, 24)))[0]
    return {"x": rng.normal(size=(200_000, 24)) * np.logspace(0, -6, 24) @ mix}


def started() -> dict[str, Any]:
    d = dist(gaussian_blobs(600, 7))
    return {"d": d, "y": cmdscale(d)}


def apart(n: int) -> Any:
    return lambda: {"d": dist(gaussian_blobs(n, 9), "manhattan")}


def answers() -> dict[str, Any]:
    rng = np.random.default_rng(0)
    common = rng.normal(size=(3000, 5)) @ rng.normal(size=(5, 30))
    return {"x": common + 2 * rng.normal(size=common.shape)}


def array(n: int, p: int) -> Any:
    return lambda: {"x": np.ascontiguousarray(gaussian_blobs(n, p))}


CLASSICAL = Peer("scikit-learn", sklearn_classical, lambda a, b: close(abs(a), abs(b)))
NONMETRIC = Peer("scikit-learn", sklearn_nonmetric, lambda a, b: close(abs(a.points), abs(b)))

JOBS = [
    Job("prcomp, 90,000 × 80", Case("prcomp(x)"), blobs(90_000, 80), 5, **scores_of("x")),
    Job("prcomp, 170 × 5", Case("prcomp(x)"), blobs(170, 5), 1, **scores_of("x"), has_r_bits=True),
    Job("prcomp, 500 × 12", Case("prcomp(x)"), blobs(500, 12), **scores_of("x"), has_r_bits=True),
    Job(
        "prcomp, ill-conditioned, 200,000 × 24",
        Case("prcomp(x)"),
        ill_conditioned,
        **scores_of("x"),
        has_r_bits=True,
    ),
    Job(
        "princomp, 90,000 × 80",
        Case("princomp(x)"),
        blobs(90_000, 80),
        15,
        **scores_of("scores"),
        has_r_bits=True,
    ),
    Job(
        "cmdscale(dist(x)), 1,900 × 9",
        Case("cmdscale(dist(x))", rules=AXES),
        blobs(1900, 9),
        10,
        [CLASSICAL],
    ),
    Job(
        "cmdscale, Manhattan, all eigenvalues, 1,200 × 9",
        Case("cmdscale(dist(x, 'manhattan'), eig = TRUE)", rules=AXES),
        blobs(1200, 9),
    ),
    Job(
        "isoMDS, 330 × 7",
        Case("isoMDS(dist(x))", rules=ITERATION),
        blobs(330, 7),
        3,
        [NONMETRIC],
    ),
    Job("sammon, 600 objects", Case("sammon(d, y)", rules=ITERATION), started),
    Job("Shepard, 600 objects", Case("Shepard(d, y)"), started),
    Job("factanal, 3,000 × 30", Case("factanal(x, 5, scores = 'reg')", rules=FACTANAL), answers),
    Job("som, 2,000 × 8, 10 × 10 units", Case("som(x, somgrid(10, 10, 'hex'))"), array(2000, 8)),
    Job("get_pca_ind, 20,000 × 12", Case("get_pca_ind(prcomp(x))$cos2"), blobs(20_000, 12)),
    Job(
        "eigen, 500 × 500",
        Case("eigen(m)$values"),
        lambda: {"m": np.cov(answers()["x"][:500])},
        has_r_bits=True,
    ),
    Job("svd, 3,000 × 30", Case("svd(x)"), answers, 1),
    Job("svd, 20,000 × 20", Case("svd(x)$d"), array(20_000, 20), has_r_bits=True),
    *(
        Job(f"cmdscale of a dist, {n:,} objects", Case("cmdscale(d)"), apart(n), has_r_bits=True)
        for n in (300, 1000)
    ),
    Job(
        "cmdscale of a dist, 12,000 objects (576 MB)",
        Case("cmdscale(d)"),
        apart(12_000),
        in_r=False,
    ),
]
