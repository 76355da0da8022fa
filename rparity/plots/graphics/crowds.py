"""Thousands of labels as one collection of outlines, which draws far faster than a Text each."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from rparity.numerics.types import Floats

if TYPE_CHECKING:
    from matplotlib.axes import Axes

CROWD = 500  # more labels than this overlap so much that nobody edits or reads them one by one


def draw_crowd(ax: Axes, places: Floats, labels: Sequence[str], ink: str, size: float) -> None:
    """Centre each label, `size` points high, on its row of the (n, 2) `places`."""
    from matplotlib.collections import PathCollection
    from matplotlib.font_manager import FontProperties
    from matplotlib.path import Path
    from matplotlib.textpath import text_to_path
    from matplotlib.transforms import Affine2D

    em = text_to_path.FONT_SCALE
    font = FontProperties(size=em)
    letters = sorted(set("".join(labels)))
    number = {letter: i for i, letter in enumerate(letters)}
    shapes = [text_to_path.get_text_path(font, letter) for letter in letters]
    outlines = [np.reshape(vertices, (-1, 2)) for vertices, _ in shapes]
    codes = [np.asarray(kinds, Path.code_type) for _, kinds in shapes]
    # A letter's advance is what it adds to the width of text that goes on after it.
    widths = [
        text_to_path.get_text_width_height_descent(f"|{c}|", font, False)[0] for c in ("", *letters)
    ]
    advances = np.subtract(widths[1:], widths[0])

    def outline(label: str) -> Path:
        spelled = [number[letter] for letter in label]
        ends = np.cumsum(advances[spelled])
        starts = ends - advances[spelled] - ends[-1] / 2
        moved = [
            outlines[i] + (start, -0.35 * em) for i, start in zip(spelled, starts, strict=True)
        ]
        return Path(np.concatenate(moved), np.concatenate([codes[i] for i in spelled]))

    shown = [i for i, label in enumerate(labels) if label]
    crowd = PathCollection(
        [outline(labels[i]) for i in shown],
        offsets=places[shown],
        offset_transform=ax.transData,
        facecolors=ink,
        linewidths=0,
        transform=Affine2D().scale(size / em / 72) + ax.figure.dpi_scale_trans,
    )
    ax.add_collection(crowd, autolim=False).set_in_layout(False)
