import io

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import plotnine as p9
import pytest

import rparity as rp

POINTS = pd.DataFrame({"v": [0.0, 1, 5, 7]}, index=["a", "$b$", "<c>", "a long name"])
TREE = rp.hclust(rp.dist(POINTS))


def lines(ax):
    return ax.lines[0].get_xydata()


def bars(ax, part):
    """Return the two ends of each bar, from the top down."""
    return [path.vertices[:2, 0].tolist() for path in ax.collections[part].get_paths()][::-1]


@pytest.mark.parametrize(("hang", "leaf"), [(0.1, 0.4), (0, 1), (-1, 0)])
def test_dendrogram(hang, leaf):
    ax = rp.plot(TREE, hang=hang)
    brackets = lines(ax).reshape(3, 5, 2)[:, :4]
    assert np.allclose(brackets[0], [[1, leaf], [1, 1], [2, 1], [2, leaf]])
    assert brackets[2].tolist() == [[1.5, 1], [1.5, 7], [3.5, 7], [3.5, 2]]
    assert [text.get_text() for text in ax.texts[:4]] == ["a", r"\$b\$", "<c>", "a long name"]


def test_labels_can_be_replaced_or_left_out():
    assert [t.get_text() for t in rp.plot(TREE, labels=[4, 3, 2, 1], sub="").texts] == list("4321")
    assert not rp.plot(TREE, labels=False, sub="").texts


def test_a_branch_is_drawn_alone():
    ax = rp.plot(rp.as_dendrogram(TREE)[1], horiz=True)
    to_leaves = ax.lines[1].get_xydata()[[0, 1, 2, 4, 5, 6]]
    assert to_leaves.tolist() == [[2, 3.5], [2, 3], [0, 3], [2, 3.5], [2, 4], [0, 4]]


def test_boxes_enclose_the_clusters():
    ax = rp.plot(TREE)
    rp.rect_hclust(TREE, k=2)
    corners = [box.get_bbox().extents[[0, 2, 3]] for box in ax.patches]
    assert np.allclose(corners, [[0.66, 2.33, 4.5], [2.66, 4.33, 4.5]])


def test_banners():
    banner, dendrogram = rp.plot(rp.agnes(POINTS))
    assert bars(banner, 1) == [[1, 5.5], [5.5, 5.5], [2, 5.5]]
    assert banner.texts[0].get_text() == "Agglomerative Coefficient =  0.73"
    assert dendrogram.get_title() == "Dendrogram of  agnes(x = POINTS)"
    banner = rp.plot(rp.diana(POINTS), which_plots=1)
    assert banner.get_xlim() == (7, 0)
    assert bars(banner, 0) == [[7, 1], [7, 7], [7, 2]]
    assert banner.get_yticklabels()[0].get_text() == "a lon"


def test_banner_of_mona():
    ax = rp.plot(rp.mona(pd.DataFrame({"p": [1, 1, 1, 0], "q": [1, 1, 0, 0]})))
    assert bars(ax, 0) == [[0, 3], [0, 2], [0, 1]]
    assert [text.get_text().strip() for text in ax.texts] == ["p", "q"]


def test_spanning_tree_joins_the_given_points():
    ax = rp.plot(rp.mst([[0, 0], [5, 0], [1, 1]]), x1=[0, 5, 1], x2=[0, 0, 1])
    assert lines(ax).reshape(2, 3, 2)[:, :2].tolist() == [[[0, 0], [1, 1]], [[1, 1], [5, 0]]]


@pytest.mark.parametrize("kind", ["phylogram", "fan", "unrooted"])
def test_additive_tree_is_drawn_to_scale(kind):
    tree = rp.nj(rp.data("eurodist"))
    drawn = lines(rp.plot(tree, kind)).reshape(len(tree.edge), -1, 2)
    assert np.allclose(np.hypot(*(drawn[:, -2] - drawn[:, -3]).T), np.abs(tree.edge_length))


@pytest.mark.parametrize(
    "draw",
    [
        lambda d: rp.plot(rp.hclust(d)),
        lambda d: rp.plot(rp.as_dendrogram(rp.hclust(d)), horiz=True),
        lambda d: rp.plot(rp.nj(d)),
        lambda d: rp.plot(rp.nj(d), "unrooted"),
    ],
)
def test_no_label_is_clipped(draw):
    figure = draw(rp.dist(rp.data("mtcars"))).figure
    figure.canvas.draw()
    for text in figure.axes[0].texts:
        assert all(figure.bbox.contains(*corner) for corner in text.get_window_extent().corners())


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"h": 3, "rect": True, "rect_fill": True, "rect_border": "jco", "lower_rect": -1},
        {"k": 2, "horiz": True, "label_cols": "red", "sub": "$", "labels_track_height": 2},
        {"k": 2, "type": "circular", "palette": ["red", "blue"], "show_labels": False},
    ],
)
def test_fviz_dend_draws(options):
    plot = rp.fviz_dend(TREE, **options)
    assert plot.data["col"].nunique() == (2 if options else 1)
    plt.close(plot.draw())


def test_fviz_dend_takes_k_from_hcut():
    assert rp.fviz_dend(rp.hcut(POINTS, k=2), k=4).data["col"].nunique() == 2


def test_fviz_dist_draws_duplicate_labels_apart():
    plot = rp.fviz_dist(rp.dist(POINTS.set_axis(list("xx$$"))), gradient={"low": 2, "high": 4})
    assert plot.scales.get_scales("x").labels == ["x", "x", r"\$", r"\$"]
    plt.close(plot.draw())


@pytest.mark.parametrize("zoom", [None, (1, 8)])
def test_fviz_dist_repeats_one_tick_as_all_ticks_would_look(monkeypatch, zoom):
    d = rp.dist(rp.data("USArrests")[:35])

    def pixels():
        png = io.BytesIO()
        (rp.fviz_dist(d) + p9.coord_cartesian(xlim=zoom)).draw().savefig(png, format="raw")
        return png.getvalue()

    repeated = pixels()
    monkeypatch.setattr("rparity.plots.trees.fviz_dist._MOST_TICKS", 35)
    assert np.array_equal(*(np.frombuffer(raw, np.uint8) for raw in (repeated, pixels())))
