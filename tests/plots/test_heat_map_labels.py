"""A heat map's labels are one artist, so nothing of matplotlib's own places them."""

import io
import re

import matplotlib.pyplot as plt
import pytest

from rparity import data, heatmap, pheatmap

X = data("USArrests").iloc[:6].rename(index={"Alaska": "$5 or $6"})


def written():
    page = io.StringIO()
    with plt.rc_context({"svg.fonttype": "none"}):
        plt.savefig(page, format="svg")
    return re.findall(r">([^<>]+)</text>", page.getvalue())


def test_labels_are_plain_text_in_the_order_of_the_cells():
    drawn = heatmap(X)
    assert written() == [*X.index[drawn.rowInd - 1], *X.columns[drawn.colInd - 1]]


@pytest.mark.parametrize("angle", [0, 45, 90, 270, 315])
def test_labels_lie_beside_the_cells_and_on_the_page(angle):
    pheatmap(X, angle_col=angle)
    figure, cells = plt.gcf(), plt.gca()
    renderer = figure.canvas.get_renderer()
    rows, columns = (labels.get_window_extent(renderer) for labels in cells.artists)
    assert cells.bbox.x1 < rows.x0 + 5 < rows.x1 < figure.bbox.x1
    assert 0 < columns.y0 < columns.y1 - 5 < cells.bbox.y0
