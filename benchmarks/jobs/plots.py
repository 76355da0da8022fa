"""Each plot from the fit to a PNG of the same size, since that is what a user waits for."""

import io
from functools import partial
from typing import Any

import numpy as np

from benchmarks.job import Job, Peer, blobs
from conformance.harness.case import Case


def as_png(drawn: Any) -> None:
    import matplotlib.pyplot as plt

    figures = [drawn.draw()] if hasattr(drawn, "layers") else map(plt.figure, plt.get_fignums())
    for figure in figures:
        figure.savefig(io.BytesIO(), format="png", dpi=100)
    plt.close("all")


def drawn(name: str, code: str, n: int, port: str | None = None, bare: Any = None) -> Job:
    """Make a job. `bare` draws the same marks with matplotlib alone, which is then the peer."""
    in_r = f"png(tempfile(), 650, 650, res = 100); p <- {code}; if (inherits(p, 'ggplot')) print(p)"
    python = f"from benchmarks.jobs.plots import as_png; as_png({Case(code, port).port})"
    case = Case(f"{in_r}; dev.off(); NULL", python)
    peers = [] if bare is None else [Peer("matplotlib", partial(_bare, bare), _both_drew)]
    return Job(f"{name} as PNG, {n:,} × 5", case, blobs(n, 5), peers=peers, is_plot=True)


def _both_drew(ours: None, theirs: None) -> bool:
    """A picture is not returned. The marks are compared with R's in the conformance suite."""
    return ours is theirs


def _bare(draw: Any, x: Any) -> None:
    import matplotlib.pyplot as plt

    ax = plt.figure(figsize=(6.5, 6.5)).add_subplot(xlabel="x", ylabel="y")
    draw(ax, x.to_numpy())
    as_png(None)


def _bare_biplot(ax: Any, x: Any) -> None:
    u, d, vt = np.linalg.svd(x - x.mean(axis=0), full_matrices=False)
    over = ax.figure.add_subplot(facecolor="none")
    over.xaxis.tick_top()
    over.yaxis.tick_right()
    for panel, places in ((ax, u[:, :2]), (over, vt.T[:, :2] * d[:2])):
        panel.axis(np.abs(places).max() * np.array([-1, 1, -1, 1]))
        for i, place in enumerate(places, start=1):
            panel.text(*place, str(i), ha="center", va="center")
    for tip in 0.8 * places:
        over.annotate("", tip, (0, 0), arrowprops={"arrowstyle": "->"})


def _bare_scatter(ax: Any, x: Any) -> None:
    ax.scatter(x[:, 0], x[:, 1], facecolors="none", edgecolors="black")


# Each is timed small and large: its name, its code, the large size, and matplotlib's own way.
_OF_DATA = [
    ("hist", "hist(x$V1)", 1_000_000, lambda ax, x: ax.hist(x[:, 0], edgecolor="black")),
    ("plot of a density", "plot(density(x$V1))", 1_000_000, None),
    ("barplot", "barplot(x$V1)", 5000, lambda ax, x: ax.bar(range(len(x)), x[:, 0])),
    ("boxplot", "boxplot(x)", 200_000, lambda ax, x: ax.boxplot(x)),
    ("matplot", "matplot(x, type = 'l')", 5000, lambda ax, x: ax.plot(x)),
    ("image", "image(as.matrix(x))", 50_000, lambda ax, x: ax.pcolormesh(x.T)),
    ("qqnorm", "qqnorm(x$V1)", 100_000, None),
]


JOBS = [
    *(drawn(name, code, 170, bare=bare) for name, code, _, bare in _OF_DATA),
    *(drawn(name, code, large) for name, code, large, _ in _OF_DATA),
    drawn("plot of two columns", "plot(x$V1, x$V2)", 170, bare=_bare_scatter),
    drawn("plot of two columns", "plot(x$V1, x$V2)", 100_000),
    drawn("pairs", "pairs(x)", 2000),
    drawn("plot of a pam", "plot(pam(x, 4))", 170),
    drawn("plot of a pam", "plot(pam(x, 4))", 2000),
    drawn("plot of an agnes", "plot(agnes(x))", 170),
    drawn("plot of an agnes", "plot(agnes(x))", 1500),
    drawn("biplot", "biplot(prcomp(x))", 170, bare=_bare_biplot),
    drawn("biplot", "biplot(prcomp(x))", 3000),
    drawn("fviz_cluster", "fviz_cluster(kmeans(x, 4), x)", 170),
    drawn("fviz_dend", "fviz_dend(hcut(x, 4))", 170),
    drawn("fviz_pca_biplot", "fviz_pca_biplot(prcomp(x))", 170),
    drawn("fviz_cluster", "fviz_cluster(kmeans(x, 4), x)", 3000),
    drawn("fviz_pca_biplot", "fviz_pca_biplot(prcomp(x))", 5000),
    drawn("fviz_dist", "fviz_dist(dist(x))", 170),
    drawn("fviz_dist", "fviz_dist(dist(x))", 1500),
    *(
        drawn(
            "autoplot",
            "{loadNamespace('ggfortify'); ggplot2::autoplot(prcomp(x))}",
            n,
            "autoplot(prcomp(x))",
        )
        for n in (170, 20_000)
    ),
]
