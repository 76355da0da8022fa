"""psych, FactoMineR and the heat maps: what they draw, and how they refuse bad input."""

import matplotlib.pyplot as plt
import numpy as np
import pytest

from rparity import (
    KMO,
    PCA,
    corrplot,
    data,
    fa,
    fa_parallel,
    heatmap,
    pheatmap,
    plot,
    principal,
    runif,
    set_seed,
)
from rparity.plots.graphics.names import Names

IRIS, ARRESTS = data("iris"), data("USArrests")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: principal(IRIS), "Species"),
        (lambda: fa(ARRESTS.assign(same=1.0)), "column 'same'"),
        (lambda: fa(ARRESTS, 5), "5 factors are too many"),
        (lambda: fa(ARRESTS, 4, fm="ml"), "4 factors are too many"),
        (lambda: fa(ARRESTS, 2, rotate="cluster"), "rotate=cluster"),
        (lambda: fa(ARRESTS, n_iter=20), "n_iter"),
        (lambda: KMO(ARRESTS.assign(twice=2 * ARRESTS.Rape)), "linear function of the others"),
        (lambda: PCA(IRIS), "not quantitative:  Species"),
        (lambda: PCA(ARRESTS, quanti_sup=0), "numbers from 1 to 4"),
        (lambda: PCA(ARRESTS, row_w=[1, 2]), "50 positive numbers"),
        (lambda: heatmap(IRIS), "Species"),
        (lambda: heatmap(ARRESTS, RowSideColors=["red"]), "length nrow"),
        (lambda: pheatmap(ARRESTS, annotation_row=IRIS[["Species"]]), "index must hold the names"),
        (lambda: corrplot(ARRESTS.cov()), "is_corr=False"),
    ],
)
@pytest.mark.filterwarnings("ignore::rparity.RWarning")
def test_an_error_names_the_cause(call, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        call()


def test_parallel_analysis_draws_its_eigenvalues_and_leaves_the_stream():
    set_seed(1)
    fit = fa_parallel(ARRESTS, fa="pc", n_iter=3)
    heights = [line.get_ydata() for line in plt.gca().lines]
    assert any(np.array_equal(y, fit.pc_sim) for y in heights)
    assert any(np.array_equal(y, fit.pc_simr) for y in heights)
    assert runif(1) == pytest.approx(0.2655087)


def test_a_pca_draws_each_point_where_its_table_says():
    fit = PCA(IRIS, ind_sup=[1, 2], quanti_sup=1, quali_sup=5, graph=False)
    clouds = {"ind": (fit.ind, fit.ind_sup, fit.quali_sup), "var": (fit.var, fit.quanti_sup)}
    for choix, tables in clouds.items():
        ax = plot(fit, (1, 3), choix, habillage=5)
        for names, points in zip(ax.findobj(Names), tables, strict=True):
            assert np.array_equal(names.places, points.coord[["Dim.1", "Dim.3"]])


def test_annotations_follow_the_names_and_not_the_order():
    south = ARRESTS.Murder.gt(10).map({True: "high", False: "low"}).to_frame()[::-1]
    inks = {"Murder": {"high": "black", "low": "white"}}
    fit = pheatmap(ARRESTS, annotation_row=south, annotation_colors=inks)
    strip = plt.gcf().axes[0].collections[0].get_array()[:, 0, 0]
    assert np.array_equal(strip == 0, ARRESTS.Murder.iloc[fit.tree_row.order - 1] > 10)
