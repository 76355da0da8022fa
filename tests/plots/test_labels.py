"""Legends, labels and titles: what R's numbers do not show."""

import io
import warnings
from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.text import Text

import rparity
from rparity import data, fviz_cluster, fviz_pca_biplot, fviz_pca_ind, fviz_pca_var, plot, prcomp
from rparity.plots.graphics.names import Names
from rparity.plots.graphics.settings import INLINE

iris = data("iris")
FIT = prcomp(iris.iloc[:, :4])


def drawn(plot):
    figure = plot.draw()
    figure.draw_without_rendering()
    return figure


@pytest.mark.parametrize(
    ("function", "option"),
    [(fviz_pca_ind, "habillage"), (fviz_pca_ind, "col_ind"), (fviz_pca_biplot, "habillage")],
)
def test_fourteen_groups_have_one_legend_inside_the_figure(function, option):
    groups = [f"g{i % 14:02}" for i in range(150)]
    figure = drawn(function(FIT, **{option: groups}))
    texts = [text for text in figure.findobj(Text) if text.get_text() in ("color", *groups)]
    assert sorted(text.get_text() for text in texts) == sorted(set(groups))
    assert all(figure.bbox.contains(*text.get_window_extent().max) for text in texts)
    assert all(figure.bbox.contains(*text.get_window_extent().min) for text in texts)


def test_repelled_variables_cover_neither_each_other_nor_an_arrowhead():
    (names,) = drawn(fviz_pca_var(prcomp(data("mtcars"), scale=True), repel=True)).findobj(Names)
    for a, b in combinations(names.boxes, 2):
        assert (np.abs(a[:2] - b[:2]) >= a[2:] + b[2:]).any()
    tips = names.axes.transData.transform(names.places) * 72 / names.figure.dpi
    for box in names.boxes:
        assert (np.abs(tips - box[:2]) > box[2:]).any(axis=1).all()


def test_letters_that_the_usual_font_lacks_come_from_another():
    word = "\u1d81\u1d8d"  # of matplotlib's own fonts, only the STIX and serif ones have these
    rows = iris.iloc[:5, :2].set_axis([word, *"abcd"])
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "Glyph")
        plot([1, 2], xlab=word).figure.canvas.draw()
        rparity.barplot([1], names_arg=[word])
        plt.gcf().canvas.draw()
        fviz_pca_ind(prcomp(rows), title=word).draw().savefig(io.BytesIO())


def test_titles_name_the_variables_of_the_caller():
    heights, fit = np.array([1.0, 2.0]), FIT
    assert plot(heights).get_ylabel() == "heights"
    assert rparity.hist(heights).xname == "heights"
    assert plot(fit).get_title() == "fit"


def test_titles_show_no_placeholders():
    widths = rparity.silhouette([1, 1, 2], rparity.dist([0, 1, 5]))
    assert plot(widths).get_title("left") == "Silhouette plot"
    assert plot(rparity.hclust(rparity.dist([0, 1, 5]))).get_xlabel().strip() == ""
    apart = rparity.dist([0, 1, 5])
    assert plot(rparity.hclust(apart)).get_xlabel() == "apart"


def test_a_notebook_adds_to_the_plot_of_the_cell_before_and_echoes_no_axes(monkeypatch):
    ax = plot([1, 2])
    plt.close("all")  # as a notebook does after each cell
    monkeypatch.setattr(plt, "get_backend", lambda: "inline")
    assert rparity.points([1], [2]) is ax
    assert plt.gcf() is ax.figure
    for shown in (ax, rparity.pairs(iris), plot(rparity.pam(iris.iloc[:, :4], 2))):
        assert shown._ipython_display_() is None


def test_a_constant_column_is_named():
    rows = iris.iloc[:, :4].assign(flat=1.0)
    with pytest.raises(ValueError, match=r"constant column \(flat\)"):
        fviz_cluster({"data": rows, "cluster": iris.Species})


OTHER_VALUES = {"adj": 0, "ann": False, "bg": "tan", "bty": "l", "family": "serif", "las": 2}
OTHER_VALUES |= {"mgp": (2, 0.5, 0), "tck": 0.05, "tcl": 1, "xpd": True, "srt": 30, "lty": 2}
OTHER_VALUES |= {"xaxs": "i", "yaxs": "i", "xaxt": "n", "yaxt": "n", "pty": "s", "ps": 20}
OTHER_VALUES |= {"mar": (2, 2, 2, 2), "oma": (2, 2, 2, 2), "mai": (1, 1, 1, 1), "omi": (1, 1, 1, 1)}


@pytest.mark.parametrize("name", sorted({*INLINE, *OTHER_VALUES}))
def test_each_setting_of_par_changes_the_picture(name):
    def pixels():
        figure = plot([1, 2, 3], type="b", main="a", sub="b").figure
        rparity.text([2, 3.2], [2, 2], ["in", "out"])
        figure.set_dpi(40)
        figure.canvas.draw()
        return np.array(figure.canvas.buffer_rgba())

    before = pixels()
    rparity.par(**{name: OTHER_VALUES.get(name, 3)})
    assert (pixels() != before).any()
