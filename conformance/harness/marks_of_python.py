"""The marks that Python draws: from matplotlib's artists, or from plotnine's built layers."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib import collections, lines, offsetbox, patches
from matplotlib.legend import Legend
from plotnine.scales.scale_discrete import scale_discrete

from conformance.harness.marks import Marks
from conformance.harness.marks_of_layers import add_layer
from rparity.plots.graphics.names import Names


def marks_of_python(shown: Any) -> Marks:
    """Draw a ggplot, or else all open figures, and return their marks."""
    marks = Marks()
    if hasattr(shown, "layers"):
        shown.draw().draw_without_rendering()
        _add_ggplot(marks, shown)
        return marks
    for figure in map(plt.figure, plt.get_fignums()):
        figure.draw_without_rendering()
        for title in figure.texts:
            marks.note("title", title.get_text())
        for ax in figure.axes:
            marks.panel += 1
            _add_axes(marks, ax)
    return marks


def _add_ggplot(marks: Marks, plot: Any) -> None:
    built = plot._build_objs
    labels = built.layout.set_xy_labels(plot.labels)
    for name in ("title", "subtitle", "caption", "x", "y"):
        element = f"axis_title_{name}" if name in "xy" else f"plot_{name}"
        if not plot.theme.T.is_blank(element):
            marks.note("title", getattr(labels, name))
    for scale in built.scales:
        aesthetic = scale.aesthetics[0]
        mapped = any(
            aesthetic in layer.mapping and layer.show_legend is not False for layer in built.layers
        )
        mapped &= getattr(plot.guides, aesthetic, None) != "none"
        is_discrete = isinstance(scale, scale_discrete)
        if aesthetic in ("color", "fill") and scale.guide and mapped and is_discrete:
            title, breaks = scale.name or getattr(labels, aesthetic), scale.get_bounded_breaks()
            for label, ink in zip(scale.get_labels(breaks), scale.map(breaks), strict=True):
                marks.note("key", f"{title or ''}: {label}", ink)
    for layer in built.layers:
        geom, rows = type(layer.geom).__name__.removeprefix("geom_"), layer.data
        if geom == "matrix":
            geom, rows = "tile", _cells(rows, layer.geom.params["shades"])
        add_layer(marks, geom, rows)


def _cells(rows: pd.DataFrame, shades: Any) -> pd.DataFrame:
    y, x = np.indices(shades.shape).reshape(2, -1) + 0.5
    return rows.iloc[shades.ravel()].assign(xmin=x, xmax=x + 1, ymin=y, ymax=y + 1)


def _add_axes(marks: Marks, ax: Any) -> None:
    for title in (ax.get_title(), ax.get_title("left"), ax.get_xlabel(), ax.get_ylabel()):
        marks.note("title", title)
    for each in (ax, *ax.child_axes):
        for axis in (each.xaxis, each.yaxis):
            for place, label in zip(axis.get_ticklocs(), axis.get_ticklabels(), strict=False):
                if any(map(str.isalpha, label.get_text())):
                    marks.note("tick", f"{label.get_text()} at {place:.6g}")
    for text in ax.texts:
        if text.get_gid() in ("sub", "margin"):
            marks.note("title", text.get_text())
        else:
            marks.text(*getattr(text, "xy", text.get_position()), text.get_text(), text.get_color())
    for names in ax.findobj(Names):
        for place, text, ink in zip(names.places, names.texts, names.inks, strict=True):
            marks.text(*place, text, ink)
    for line in ax.lines:
        _add_line(marks, ax, line)
    for patch in ax.patches:
        _add_patch(marks, patch)
    for collection in ax.collections:
        _add_collection(marks, collection)
    for key in ax.findobj(Legend):
        for area, text in zip(key.findobj(offsetbox.DrawingArea), key.get_texts(), strict=True):
            for sample in area.get_children():
                marks.note("key", text.get_text(), _ink_of_sample(sample))


def _ink_of_sample(sample: Any) -> Any:
    if isinstance(sample, patches.Patch):
        return sample.get_facecolor()
    if sample.get_linestyle() != "None":
        return sample.get_color()
    return None if sample.get_marker() == "None" else sample.get_markeredgecolor()


def _add_line(marks: Marks, ax: Any, line: Any) -> None:
    pen = line.get_color(), line.is_dashed()
    if isinstance(line, lines.AxLine):
        x, y = line.get_xy1()
        other = line.get_xy2()
        slope = line.get_slope() if other is None else (other[1] - y) / (other[0] - x)
        marks.rule("intercept", y - x * slope, *pen)
        marks.rule("slope", slope, *pen)
    elif line.get_transform() is ax.get_yaxis_transform("grid"):
        marks.rule("h", line.get_ydata()[0], *pen)
    elif line.get_transform() is ax.get_xaxis_transform("grid"):
        marks.rule("v", line.get_xdata()[0], *pen)
    elif line.get_linestyle() != "None":
        marks.line(*line.get_path().vertices.T, *pen)
    elif line.get_marker() != "None":
        for place in line.get_xydata():
            marks.point(*place, line.get_markeredgecolor())


def _add_patch(marks: Marks, patch: Any) -> None:
    pen = patch.get_edgecolor(), patch.get_linestyle() not in ("solid", "-")
    if isinstance(patch, patches.FancyArrowPatch):
        marks.line(*np.transpose(patch._posA_posB), *pen)
    elif isinstance(patch, patches.Rectangle):
        marks.box(*patch.get_bbox().extents, patch.get_facecolor(), *pen)
    else:
        for ring in patch.get_path().to_polygons(patch.get_patch_transform()):
            marks.polygon(*ring.T, patch.get_facecolor(), *pen)


def _add_collection(marks: Marks, collection: Any) -> None:
    def nth(values: Any, i: int) -> Any:
        return values[i % len(values)] if len(values) else None

    if collection.get_gid() == "rug":
        return  # R draws it as an axis' ticks
    inks, fills = collection.get_edgecolor(), collection.get_facecolor()
    if isinstance(collection, collections.PathCollection):
        for i, place in enumerate(np.ma.filled(collection.get_offsets(), np.nan)):
            marks.point(*place, nth(inks, i))
            if len(fills) and not np.array_equal(nth(fills, i), nth(inks, i)):
                marks.point(*place, nth(fills, i), text="fill")
        return
    for i, path in enumerate(collection.get_paths()):
        pen = nth(inks, i), nth(collection.get_linestyle(), i)[1] is not None
        if isinstance(collection, collections.LineCollection):
            marks.line(*path.vertices.T, *pen)
        elif np.ptp(path.vertices, axis=0).all():
            marks.polygon(*path.vertices.T, nth(fills, i), *pen)
