"""One artist for the labels of a heat map's rows or columns, or of a tanglegram's leaves.

matplotlib's ticks take some milliseconds each, and a heat map has up to hundreds of labels. This
module loads matplotlib, so import it only when drawing.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.font_manager import FontProperties
from matplotlib.transforms import Bbox

from rparity.numerics.types import Floats, Ints
from rparity.plots.graphics.fonts import find_fonts_for
from rparity.plots.graphics.parameters import font_families

_GAP = 3.5  # points between the cells and the labels
_MIDDLE = 0.35  # of the letters above their baseline, as a share of the font's size


class MarginLabels(Artist):
    """Plain texts for the `places` on one axis, at a `side` of the plot: left, right or below."""

    def __init__(
        self, places: Ints, texts: Sequence[str], size: float, angle: float, side: str
    ) -> None:
        super().__init__()
        self.places, self.texts, self.angle, self.side = places, texts, angle % 360, side
        find_fonts_for("".join(text for text in texts if not text.isascii()))
        self.font = FontProperties(family=font_families(), size=size)
        self.set_clip_on(False)

    def draw(self, renderer: Any) -> None:
        if not self.get_visible():
            return
        pen, height = renderer.new_gc(), renderer.get_canvas_width_height()[1]
        pen.set_foreground("black")
        for text, (x, y), _ in self._baselines(renderer, with_ends=False):
            y = height - y if renderer.flipy() else y
            renderer.draw_text(pen, x, y, text, self.font, self.angle)
        pen.restore()

    def get_window_extent(self, renderer: Any = None) -> Bbox:
        """Return the room that the labels take, which a notebook must not crop."""
        ax: Any = self.axes
        if renderer is None or not (lines := self._baselines(renderer, with_ends=True)):
            return ax.bbox
        ends = np.array([(start, end) for _, start, end in lines]).reshape(-1, 2)
        size = renderer.points_to_pixels(self.font.get_size_in_points())
        return Bbox([ends.min(axis=0), ends.max(axis=0)]).padded(size / 2)

    def _baselines(self, renderer: Any, *, with_ends: bool) -> list[tuple[str, Floats, Floats]]:
        """Return each label in view, with the pixels at which its baseline starts and ends.

        Measuring a text is slow, so the ends are right only if they are asked for.
        """
        ax: Any = self.axes
        gap, size = map(renderer.points_to_pixels, (_GAP, self.font.get_size_in_points()))
        along = np.array([math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))])
        spots = ax.transData.transform(np.column_stack([self.places, self.places]))
        if self.side == "below":
            is_shown = (ax.bbox.x0 <= spots[:, 0]) & (spots[:, 0] <= ax.bbox.x1)
            spots[:, 1] = ax.bbox.y0 - gap - abs(along[0]) * size / 2
            before = 0.5 if self.angle == 0 else 1.0 if self.angle < 180 else 0.0
        else:
            is_shown = (ax.bbox.y0 <= spots[:, 1]) & (spots[:, 1] <= ax.bbox.y1)
            is_left = self.side == "left"
            spots[:, 0], before = (ax.bbox.x0 - gap, 1.0) if is_left else (ax.bbox.x1 + gap, 0.0)
        spots -= _MIDDLE * size * np.array([-along[1], along[0]])
        lines = []
        for i in np.flatnonzero(is_shown).tolist():
            if text := self.texts[i]:
                measure = renderer.get_text_width_height_descent
                length = along * (measure(text, self.font, False)[0] if before or with_ends else 0)
                start = spots[i] - before * length
                lines.append((text, start, start + length))
        return lines
