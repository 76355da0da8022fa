"""Each plot from the fit to a PNG of the same size, since that is what a user waits for."""

import io
from typing import Any

from benchmarks.job import Job, blobs
from conformance.harness.case import Case


def as_png(drawn: Any) -> None:
    import matplotlib.pyplot as plt

    figures = [drawn.draw()] if hasattr(drawn, "layers") else map(plt.figure, plt.get_fignums())
    for figure in figures:
        figure.savefig(io.BytesIO(), format="png", dpi=100)
    plt.close("all")


def drawn(name: str, code: str, n: int) -> Job:
    in_r = f"png(tempfile(), 650, 650, res = 100); p <- {code}; if (inherits(p, 'ggplot')) print(p)"
    python = f"from benchmarks.jobs.plots import as_png; as_png({Case(code).port})"
    return Job(f"{name} as PNG, {n:,} × 5", Case(f"{in_r}; dev.off(); NULL", python), blobs(n, 5))


JOBS = [
    drawn("plot of two columns", "plot(x$V1, x$V2)", 170),
    drawn("plot of two columns", "plot(x$V1, x$V2)", 100_000),
    drawn("pairs", "pairs(x)", 2000),
    drawn("plot of a pam", "plot(pam(x, 4))", 170),
    drawn("plot of a pam", "plot(pam(x, 4))", 2000),
    drawn("plot of an agnes", "plot(agnes(x))", 170),
    drawn("plot of an agnes", "plot(agnes(x))", 1500),
    drawn("biplot", "biplot(prcomp(x))", 170),
    drawn("biplot", "biplot(prcomp(x))", 3000),
    drawn("fviz_cluster", "fviz_cluster(kmeans(x, 4), x)", 170),
    drawn("fviz_dend", "fviz_dend(hcut(x, 4))", 170),
    drawn("fviz_pca_biplot", "fviz_pca_biplot(prcomp(x))", 170),
]
