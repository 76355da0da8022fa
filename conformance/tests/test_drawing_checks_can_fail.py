"""The comparison of drawings catches planted faults, and each option changes the picture."""

import ast
from dataclasses import replace

import matplotlib.pyplot as plt
import numpy as np
import pytest
from plotnine.exceptions import PlotnineError

from conformance.harness.check import disagreements
from conformance.harness.discovery import collect
from conformance.harness.drawing import Drawn, drawn, python_plot

CLUSTERS = drawn("fviz_cluster(pam(USArrests, 3), geom = 'point', ellipse.type = 'confidence')")
BARS = drawn("fviz_silhouette(pam(ruspini, 3))")
LINES = drawn("plot(cloud); abline(h = 0.5, v = 1); abline(0, 2)")
KEY = drawn("plot(cloud); legend('top', legend = c('a', 'b'), col = 2:3, pch = 1)")


def changed(case, before, after):
    assert before in case.port
    return replace(case, python=case.port.replace(before, after))


def with_layer(case, geom, change):
    """Return the case with the data of its first layer of one geom changed."""
    layer = f"next(k for k in p.layers if type(k.geom).__name__ == '{geom}')"
    return replace(case, python=f"p = {case.port}; k = {layer}; d = k._data; k._data = {change}; p")


PLANTED = {
    "x and y swapped": (
        replace(CLUSTERS, python=f"p = {CLUSTERS.port}; p.mapping.update(x='y', y='x'); p"),
        "point",
    ),
    "silhouette bars upside down": (
        with_layer(BARS, "geom_rect", "d.assign(sil_width=-d.sil_width)"),
        "area",
    ),
    "h and v swapped": (changed(LINES, "h = 0.5, v = 1", "v = 0.5, h = 1"), "rule"),
    "slope negated": (changed(LINES, "abline(0, 2)", "abline(0, -2)"), "rule"),
    "legend colours reversed": (changed(KEY, "np.arange(2, 4)", "[3, 2]"), "key"),
    "confidence ellipse three times too large": (
        with_layer(
            CLUSTERS,
            "geom_polygon",
            "d.assign(**{a: 3 * d[a] - 2 * d.groupby('cluster')[a].transform('mean') "
            "for a in 'xy'})",
        ),
        "area",
    ),
}


@pytest.mark.parametrize("case", [CLUSTERS, BARS, LINES, KEY], ids=lambda case: case.r)
def test_the_plots_agree_before_a_fault_is_planted(case):
    assert not disagreements(case)


@pytest.mark.parametrize("fault", PLANTED)
def test_a_planted_fault_is_caught(fault):
    case, kind = PLANTED[fault]
    assert any(f"has a {kind}" in found for found in disagreements(case))


# The options that leave the picture as it is, in R too, or that only hand over the data.
NO_CHANGE = {
    "check": "the tree is always checked",
    "useRaster": "it says how a PDF stores the cells",
    "y_mar": "our margins fit their labels",
    "graph": "it draws other figures than the one that the case returns",
    "geom_text_repel seed": "our labels are placed without random numbers",
    **dict.fromkeys(("arrange_plots nrow", "arrange_plots ncol"), "the case's page has one plot"),
    "plot(hclust) horiz": "R warns, and draws the tree upright",
    "r.named implied": "it is about the data's names",
    "r.plotcluster method": "every choice but the default is refused",
    "diss": "a dist is known for one without it",
    "dist": "it hands over the data",
    "verbose": "it is about printing",
    "quiet": "it is about printing",
    **dict.fromkeys(("keep_diss", "keep_data"), "they say what a fit holds"),
    **dict.fromkeys(("col_ind_sup", "col_quanti_sup"), "these fits have no supplementary parts"),
    **{
        f"outlier_{name}": "for DBSCAN alone"
        for name in ("color", "shape", "pointsize", "labelsize")
    },
}


def options_to_try():
    """Yield each function's keywords, each with the cases that give it, and their code without."""
    found = {}
    for cases in collect("conformance.cases", "CASES").values():
        for case in (case for case in cases if isinstance(case, Drawn)):
            tree = ast.parse(case.port)
            for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
                first = call.args[0] if call.args else None
                method = ast.unparse(first.func) if isinstance(first, ast.Call) else ""
                name = ast.unparse(call.func)
                name = f"plot({method})" if name == "plot" else name
                for keyword in (given := call.keywords):
                    call.keywords = [other for other in given if other is not keyword]
                    found.setdefault((name, keyword.arg), []).append((case, ast.unparse(tree)))
                call.keywords = given
    for (name, option), trials in found.items():
        if option not in NO_CHANGE and f"{name} {option}" not in NO_CHANGE:
            yield pytest.param(trials, id=f"{name} {option}")


PICTURES = {}


def picture(case, code):
    if code not in PICTURES:
        with python_plot(case, code) as shown:
            is_ggplot = hasattr(shown, "layers")
            figures = [shown.draw()] if is_ggplot else list(map(plt.figure, plt.get_fignums()))
            PICTURES[code] = hash(b"".join(map(pixels, figures)))
    return PICTURES[code]


def pixels(figure):
    from matplotlib.backends.backend_agg import FigureCanvasAgg

    figure.set_dpi(40)
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return np.asarray(canvas.buffer_rgba()).tobytes()


@pytest.mark.parametrize("trials", list(options_to_try()))
def test_an_option_changes_the_picture(trials):
    for case, without in trials:
        whole = picture(case, case.port)
        try:
            if picture(case, without) != whole:
                return
        except (TypeError, ValueError, PlotnineError):  # the plot cannot be drawn without it
            return
    pytest.fail(f"the same picture as {trials[0][1]}")
