import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import to_hex

from rparity import abline, data, image, legend, lines, pairs, par, plot, points, table, text
from rparity.plots.graphics.style import colour

iris = data("iris")


def test_a_factor_picks_palette_colours_by_level():
    ax = plot(iris.iloc[:, :2], col=iris.Species)
    (dots,) = ax.collections
    assert np.array_equal(dots.get_offsets(), iris.iloc[:, :2])
    assert [to_hex(c) for c in dots.get_edgecolors()[::50]] == ["#000000", "#df536b", "#61d04f"]
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("Sepal.Length", "Sepal.Width")


@pytest.mark.parametrize(
    ("name", "code"),
    [(10, "#df536b"), ("green", "#00ff00"), ("Grey 50", "#7f7f7f"), ("red3", "#cd0000")],
)
def test_colours_are_those_of_r(name, code):
    assert to_hex(colour(name)) == code


def test_limits_are_four_percent_wider_than_the_data_and_additions_keep_them():
    ax = plot([0, 100], [10, 20], type="n")
    points([500], [500])
    lines([-9, 9], [0, 0])
    abline(h=99)
    assert ax.get_xlim() == pytest.approx((-4, 104))
    assert ax.get_ylim() == pytest.approx((9.6, 20.4))


def test_each_plot_gets_a_new_figure_or_the_next_panel():
    assert plot([1, 2], type="n").figure is not plot([1, 2]).figure
    par(mfcol=(2, 2))
    axes = [plot([1, 2]) for _ in range(5)]
    assert [ax.get_subplotspec().num1 for ax in axes] == [0, 2, 1, 3, 0]
    assert len({ax.figure for ax in axes}) == 2


def test_an_empty_axes_of_the_user_is_drawn_on():
    _, ax = plt.subplots()
    assert plot([1, 2]) is ax


def test_margins_are_measured_in_lines():
    par(mar=(0, 0, 0, 0))
    assert plot([1, 2]).get_position().bounds == pytest.approx((0, 0, 1, 1))


def test_dollars_stay_text():
    label = r"$\frac{$ <b>"
    ax = plot([1, 2], main=label, xlab=label, sub=label)
    text([1], [1], [label])
    legend("top", [label], title=label, pch="$")
    ax.figure.canvas.draw()  # mathtext would raise here
    assert ax.get_title().replace(r"\$", "$") == label


def test_pairs_draws_column_j_against_column_i():
    panels = plot(iris)
    assert np.array_equal(panels[0, 2].collections[0].get_offsets(), iris.iloc[:, [2, 0]])
    assert panels[4, 4].texts[0].get_text() == "Species"


def test_boxes_stand_on_hinges():
    ax = plot(iris.Species[:6], [1, 2, 3, 4, 5, 30])
    heights = ax.collections[0].get_paths()[0].vertices[:, 1]
    assert (heights.min(), heights.max()) == (2, 5)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: points([1], [1]), "plot.new has not been called yet"),
        (lambda: plot([1, 2], [1]), "lengths differ"),
        (lambda: plot([np.nan]), "need finite 'ylim' values"),
        (lambda: plot([1], type="x"), "invalid plot type"),
        (lambda: plot([1], col="blurple"), "invalid color name"),
        (lambda: pairs(np.ones((3, 31))), "takes 30 columns"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_a_mosaic_has_tiles_in_proportion_to_the_counts():
    counts = table(a=[1, 1, 1, 2], b=[1, 1, 2, 2])
    areas = [tile.get_width() * tile.get_height() for tile in plot(counts).patches]
    assert np.divide(areas, sum(areas)) == pytest.approx([0.5, 0.25, 0, 0.25])


def test_spikes_stand_at_their_values():
    spikes = plot(table([4, 8, 8])).collections[0].get_segments()
    assert [spike[1].tolist() for spike in spikes] == [[4, 1], [8, 2]]


def test_an_image_finer_than_the_pixels_has_the_colours_of_a_coarse_one():
    def pixels(z):
        ax = image(z, col=["red", "blue", "green"], ax=plt.figure().subplots())
        ax.figure.canvas.draw()
        drawn = np.asarray(ax.figure.canvas.buffer_rgba())
        spots = ax.transAxes.transform([(x, y) for x in (0.25, 0.75) for y in (0.25, 0.75)])
        return [to_hex(drawn[-int(y), int(x)] / 255) for x, y in spots]

    coarse = np.array([[1, 2], [3, np.nan]])
    expected = ["#ff0000", "#0000ff", "#00ff00", "#ffffff"]
    assert pixels(coarse) == pixels(coarse.repeat(1500, axis=0)) == expected
