import io

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.path import Path
from plotnine import geom_vline

from rparity import (
    NbClust,
    clara,
    clusGap,
    clusplot,
    data,
    dist,
    fviz_cluster,
    fviz_nbclust,
    fviz_silhouette,
    kmeans,
    pam,
    plot,
    princomp,
    silhouette,
)
from rparity.plots.graphics.names import Names

IRIS, RUSPINI = data("iris").iloc[:, :4], data("ruspini")


def texts(ax):
    return [text.get_text() for text in ax.texts]


def intercepts(figure):
    lines = [layer.geom for layer in figure.layers if isinstance(layer.geom, geom_vline)]
    return [line.data["xintercept"].item() for line in lines]


def test_a_pam_gives_its_clusplot_and_its_silhouette():
    fit = pam(IRIS, 4)
    plane, bars = plot(fit)
    scores = princomp(IRIS, cor=True).scores.iloc[:, :2].to_numpy()
    for cluster, (points, ellipse) in enumerate(zip(plane.collections, plane.patches), start=1):  # noqa: B905
        own = scores[fit.clustering == cluster]
        assert np.allclose(points.get_offsets(), own)
        centre = ellipse.get_xy()[:-1].mean(axis=0)
        assert Path(ellipse.get_xy()).contains_points(centre + 0.99 * (own - centre)).all()
    assert "These two components explain 95.81 % of the point variability." in texts(plane)
    lengths = [path.vertices[1, 0] for path in bars.collections[0].get_paths()]
    assert lengths == fit.silinfo.widths["sil_width"].tolist()
    assert {"n = 150", "1 :  50  |  0.77", "Average silhouette width :  0.49"} <= set(texts(bars))


def test_which_plots_and_what_a_fit_has_kept():
    assert plot(clara(IRIS, 3), which=1, main="Mine").get_title() == "Mine"
    of_dist = pam(dist(IRIS), 3)
    assert plot(of_dist).get_title("left").startswith("Silhouette plot of pam(")
    assert len(plot(of_dist, which_plots=1).patches) == 3
    with pytest.raises(ValueError, match="no diss nor data found"):
        clusplot(pam(IRIS, 3, keep_data=False))
    with pytest.raises(ValueError, match="takes 1"):
        plot(of_dist, which_plots=3)


def test_clusplot_colours_by_density_and_joins_only_separate_ellipses():
    ax = clusplot(pam(RUSPINI, 4), color=True, shade=True, labels=4, lines=1)
    inks = [to_hex(patch.get_edgecolor()).upper() for patch in ax.patches]
    assert inks == ["#2297E6", "#CD0BBC", "#DF536B", "#61D04F"]  # as R draws them
    assert len(ax.collections[-1].get_segments()) == 6
    assert len(clusplot(IRIS, data("iris").Species).collections[-1].get_segments()) == 2
    assert len(clusplot(pam(RUSPINI, 9), color=True, add=True).patches) == 3 + 9


def test_silhouette_colours_go_by_cluster_or_follow_their_objects():
    widths = silhouette([2, 2, 1, 1, 1], dist([0, 1, 7, 9, 8]))
    for col, expected in (
        (["red", "blue"], "rrrbb"),
        (["blue", "red", "blue", "red", "red"], "rrbbr"),
    ):
        fills = plot(widths, col=col).collections[0].get_facecolors()
        assert "".join("r" if fill[0] else "b" for fill in fills) == expected


def test_the_gap_plot_has_bars_of_one_standard_error():
    gap = clusGap(RUSPINI, pam, 5, 4)
    bars = np.array(plot(gap).containers[0].lines[2][0].get_segments())
    assert np.allclose(bars[:, :, 1].mean(axis=1), gap.Tab["gap"])
    assert np.allclose(np.ptp(bars[:, :, 1], axis=1), 2 * gap.Tab["SE.sim"])


def test_nbclust_plots_its_graphical_indices():
    result = NbClust(RUSPINI, max_nc=7, method="ward.D2")
    *_, values, bends = plot(result)
    assert np.allclose(
        values.collections[0].get_offsets()[:, 1], result.All_index["Dindex"], atol=5e-5
    )
    assert max(bends.collections[0].get_offsets().tolist(), key=lambda at: at[1])[0] == 4


def test_fviz_nbclust_marks_the_best_k_and_takes_more_layers():
    assert intercepts(fviz_nbclust(RUSPINI, pam)) == [4]
    assert intercepts(fviz_nbclust(RUSPINI, pam, "wss") + geom_vline(xintercept=3)) == [3]
    rule = {"method": "globalmax"}
    figure = fviz_nbclust(IRIS, pam, "gap", k_max=6, nboot=3, maxSE=rule)
    assert intercepts(figure) == [figure.data["gap"].argmax() + 1]


@pytest.mark.parametrize("kind", ["convex", "confidence", "t", "norm", "euclid"])
def test_fviz_cluster_outlines_each_cluster(kind):
    figure = fviz_cluster(pam(IRIS, 3), geom="point", ellipse_type=kind, palette="jco").draw()
    outlines = figure.axes[0].collections[0]
    assert len(outlines.get_paths()) == 3
    assert np.allclose(outlines.get_facecolors()[:, 3], 0.2)


def test_lone_points_and_awkward_labels_are_drawn():
    x = (
        RUSPINI.head(7)
        .set_axis([rf"$\x{i}$ <b>" for i in range(7)])
        .set_axis(["$a^$", "b"], axis=1)
    )
    for figure in (
        fviz_cluster(kmeans(x, 5), x, repel=True).draw(),
        fviz_silhouette(pam(x, 2), label=True, print_summary=False).draw(),
        clusplot(pam(x, 5), labels=2).figure,
        plot(silhouette(pam(x, 2)), max_strlen=20).figure,
    ):
        figure.savefig(io.BytesIO(), format="png")  # as mathematics, these would not parse
        shown = [text.get_text() for text in figure.findobj(plt.Text)]
        shown = [text.replace(r"\$", "$") for text in shown]
        shown += [text for names in figure.findobj(Names) for text in names.texts]
        assert r"$\x0$ <b>" in shown


@pytest.mark.parametrize("colouring", ["am", "wt"])
def test_dots_draw_the_points_and_colours_of_geom_point(colouring):
    import plotnine as p9

    from rparity.plots.geoms import geom_dots

    cars = data("mtcars").astype({"am": "category"})
    plot = p9.ggplot(cars, p9.aes("hp", "mpg", color=colouring, shape="am"))
    ours, theirs = (
        (plot + geom()).draw().axes[0].collections for geom in (geom_dots, p9.geom_point)
    )
    assert len(ours) == len(theirs) == 2
    for dots, points in zip(ours, theirs, strict=True):
        assert np.array_equal(dots.get_offsets(), points.get_offsets())
        assert (dots.get_facecolor() == points.get_facecolor()).all()
        assert (len(dots.get_facecolor()) == 1) == (colouring == "am")
