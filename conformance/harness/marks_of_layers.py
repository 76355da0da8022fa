"""The marks of a built layer. ggplot2 and plotnine give their layers the same columns."""

from typing import Any

import numpy as np
import pandas as pd

from conformance.harness.marks import Marks

_PATHS = ("line", "path", "step", "smooth", "density", "density2d", "density_2d", "freqpoly")
_BOXES = ("bar", "col", "histogram", "rect", "tile", "raster")
_TEXTS = ("text", "label", "textrepel", "labelrepel", "text_repel", "label_repel", "names")
_FIVE_NUMBERS = ("ymin", "lower", "middle", "upper", "ymax")


def is_dashed(line_type: Any) -> bool:
    return line_type not in (1, "1", "solid", "-", None)


def add_layer(marks: Marks, geom: str, rows: pd.DataFrame) -> None:
    """Add the marks of one layer. A geom that is not known here is an error."""
    if geom == "blank" or rows.empty:
        return
    for name, otherwise in (("color", None), ("fill", None), ("linetype", 1), ("alpha", 1)):
        if name not in rows:
            rows = rows.assign(**{name: otherwise})
    for (panel, _), group in rows.groupby(["PANEL", "group"], observed=True):
        marks.panel = int(panel)
        first = group.iloc[0]
        fill = None if first["alpha"] == 0 else first["fill"]
        if geom in _PATHS or geom in ("area", "ribbon"):
            if geom not in ("path", "density2d", "density_2d"):
                group = group.sort_values("x", kind="stable")
            for side in ("ymin", "ymax") if geom == "ribbon" else ("y",):
                ink = fill if geom in ("area", "ribbon") else first["color"]
                marks.line(group["x"], group[side], ink, is_dashed(first["linetype"]))
        elif geom == "polygon":
            marks.polygon(group["x"].to_numpy(), group["y"].to_numpy(), fill, first["color"])
        else:
            for row in group.to_dict("records"):
                _add_row(marks, geom, row)


def _add_row(marks: Marks, geom: str, row: dict[str, Any]) -> None:
    row = {name: np.nan if value is None else value for name, value in row.items()}
    pen = row["color"], is_dashed(row["linetype"])
    if geom in ("point", "jitter", "dots"):
        marks.point(row["x"], row["y"], row["color"])
    elif geom in _TEXTS:
        label = row["label"]
        shown = f"{label:.15g}" if isinstance(label, float) else label
        marks.text(row["x"], row["y"], shown, row["color"])
    elif geom == "segment":
        marks.line([row["x"], row["xend"]], [row["y"], row["yend"]], *pen)
    elif geom in ("errorbar", "linerange", "pointrange"):
        marks.line([row["x"]] * 2, [row["ymin"], row["ymax"]], *pen)
    elif geom in _BOXES:
        fill = None if row["alpha"] == 0 else row["fill"]
        marks.box(row["xmin"], row["ymin"], row["xmax"], row["ymax"], fill, *pen)
    elif geom == "boxplot":
        for name in _FIVE_NUMBERS:
            marks.point(row["x"], row[name], row["fill"], text=name)
    elif geom == "hline":
        marks.rule("h", row["yintercept"], *pen)
    elif geom == "vline":
        marks.rule("v", row["xintercept"], *pen)
    elif geom == "abline":
        marks.rule("intercept", row["intercept"], *pen)
        marks.rule("slope", row["slope"], *pen)
    else:
        raise NotImplementedError(f"no marks are defined for the geom {geom!r}")
