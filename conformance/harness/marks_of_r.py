"""The marks that R draws: from a base plot's display list, or from a ggplot's ``layer_data``."""

from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd

from conformance.harness.marks import Marks
from conformance.harness.marks_of_layers import add_layer, is_dashed


def marks_of_r(found: dict[str, Any]) -> Marks:
    """Read the JSON data that ``marks.R`` writes."""
    return _of_entries(found["entries"]) if "entries" in found else _of_ggplot(found)


def _of_ggplot(found: dict[str, Any]) -> Marks:
    marks = Marks()
    for text in (found["titles"] or {}).values():
        marks.note("title", text[0] if text else None)
    for key in found["keys"]:
        for label, ink in zip(key["labels"], key["inks"], strict=True):
            marks.note("key", f"{(key['title'] or [''])[0]}: {label}", ink)
    for layer in found["layers"]:
        rows = pd.DataFrame(layer["rows"]).rename(columns={"colour": "color"})
        add_layer(marks, layer["geom"][0].removeprefix("Geom").lower(), rows)
    return marks


def _of_entries(entries: list[dict[str, Any]]) -> Marks:
    marks, key = Marks(), None
    for entry in entries:
        (name,) = entry["name"]
        if entry.get("labels") == ["<key>"]:
            key = []
        elif entry.get("labels") == ["</key>"]:
            _add_key(marks, key)
            key = None
        elif key is not None:
            key.append(entry)
        elif name in _READERS:
            _READERS[name](marks, entry)
    return marks


def _numbers(values: Any) -> Any:
    return np.array(values or [], dtype=float)


def _each(entry: dict[str, Any], name: str, otherwise: Any = "black") -> Any:
    return cycle(entry.get(name) or [otherwise])


def _pens(entry: dict[str, Any]) -> Any:
    pens = zip(_each(entry, "col"), _each(entry, "lty", 1), strict=False)
    return ((None if style in ("blank", 0) else ink, is_dashed(style)) for ink, style in pens)


def _new_panel(marks: Marks, _: dict[str, Any]) -> None:
    marks.panel += 1


def _series(marks: Marks, entry: dict[str, Any]) -> None:
    x, y, (kind,) = _numbers(entry["xy"]["x"]), _numbers(entry["xy"]["y"]), entry["type"]
    if kind in "pbo":
        looks = _each(entry, "col"), _each(entry, "pch", 1), _each(entry, "fill", None)
        for a, b, ink, symbol, fill in zip(x, y, *looks, strict=False):
            if symbol not in (None, ""):
                marks.point(a, b, ink)
                marks.point(a, b, fill if symbol in range(21, 26) else None, text="fill")
    if kind == "h":
        for a, b, ink in zip(x, y, _each(entry, "col"), strict=False):
            marks.line([a, a], [0, b], ink, next(_pens(entry))[1])
    elif kind in "sS":
        early, late = slice(1, None), slice(-1)
        x, y = x.repeat(2), y.repeat(2)
        marks.line(
            *(x[early], y[late]) if kind == "s" else (x[late], y[early]), *next(_pens(entry))
        )
    elif kind in "lboc":
        marks.line(x, y, *next(_pens(entry)))


def _rules(marks: Marks, entry: dict[str, Any]) -> None:
    pens = _pens(entry)
    if entry["a"]:
        pen = next(pens)
        marks.rule("intercept", entry["a"][0], *pen)
        marks.rule("slope", entry["b"][0], *pen)
    for direction in "hv":
        for value in entry[direction] or ():
            marks.rule(direction, value, *next(pens))


def _texts(marks: Marks, entry: dict[str, Any]) -> None:
    places = zip(_numbers(entry["xy"]["x"]), _numbers(entry["xy"]["y"]), strict=True)
    for place, label, ink in zip(places, _each(entry, "labels"), _each(entry, "col"), strict=False):
        marks.text(*place, f"{label:.15g}" if isinstance(label, float) else label, ink)


def _corners(entry: dict[str, Any]) -> Any:
    sides = [_numbers(entry[name]) for name in ("x0", "y0", "x1", "y1")]
    count = max(map(len, sides)) if all(map(len, sides)) else 0
    return np.transpose([np.resize(side, count) for side in sides])


def _segments(marks: Marks, entry: dict[str, Any]) -> None:
    for (x0, y0, x1, y1), pen in zip(_corners(entry), _pens(entry), strict=False):
        marks.line([x0, x1], [y0, y1], *pen)


def _boxes(marks: Marks, entry: dict[str, Any]) -> None:
    fills = _each(entry, "fill", None)
    for corners, fill, pen in zip(_corners(entry), fills, _pens(entry), strict=False):
        marks.box(*corners, fill, *pen)


def _polygon(marks: Marks, entry: dict[str, Any]) -> None:
    fill, pen = next(_each(entry, "fill", None)), next(_pens(entry))
    marks.polygon(_numbers(entry["x"]), _numbers(entry["y"]), fill, *pen)


def _tree(marks: Marks, entry: dict[str, Any]) -> None:
    """R draws an ``hclust`` in one routine, so its branches are worked out as ?hclust says."""
    heights, (hang,), pen = entry["height"], entry["hang"], next(_pens(entry))
    forks: list[tuple[float, float]] = []
    for children, top in zip(np.reshape(entry["merge"], (2, -1)).T, heights, strict=True):
        leaf_end = top - hang * np.ptp(heights) if hang >= 0 else 0.0
        ends = [forks[i - 1] if i > 0 else (entry["x"][-i - 1], leaf_end) for i in children]
        (left, low_left), (right, low_right) = ends
        marks.line([left, left, right, right], [low_left, top, top, low_right], *pen)
        forks.append(((left + right) / 2, top))
        for i, end in zip(children, ends, strict=True):
            if i < 0:
                marks.text(*end, entry["labels"][-i - 1], pen[0])


def _cells(marks: Marks, entry: dict[str, Any]) -> None:
    x, y = entry["x"], entry["y"]
    for (j, i), level in np.ndenumerate(_numbers(entry["z"]).reshape(len(y) - 1, -1)):
        if not np.isnan(level):
            marks.box(x[i], y[j], x[i + 1], y[j + 1], entry["fill"][int(level)], None)


def _titles(marks: Marks, entry: dict[str, Any]) -> None:
    for name in ("main", "sub", "xlab", "ylab", "labels"):
        for text in entry.get(name) or ():
            marks.note("title", text)


def _ticks(marks: Marks, entry: dict[str, Any]) -> None:
    for place, label in zip(entry["at"] or (), entry["labels"] or (), strict=False):
        if isinstance(label, str) and any(map(str.isalpha, label)):
            marks.note("tick", f"{label} at {place:.6g}")


def _add_key(marks: Marks, entries: list[dict[str, Any]]) -> None:
    *_, labels = sorted((e["labels"] for e in entries if e["name"] == ["C_text"]), key=len)
    for entry in entries:
        is_swatch = entry["name"] == ["C_rect"] and len(entry["x0"]) == len(labels) > 1
        if is_swatch or entry["name"] in (["C_plotXY"], ["C_segments"]):
            inks = _each(entry, "fill" if is_swatch else "col")
            for label, ink in zip(labels, inks, strict=False):
                marks.note("key", label, ink)


_READERS = {
    "C_plot_new": _new_panel,
    "C_plotXY": _series,
    "C_abline": _rules,
    "C_text": _texts,
    "C_segments": _segments,
    "C_arrows": _segments,
    "C_rect": _boxes,
    "C_polygon": _polygon,
    "C_dend": _tree,
    "C_image": _cells,
    "C_title": _titles,
    "C_mtext": _titles,
    "C_axis": _ticks,
}
