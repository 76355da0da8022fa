"""One artist for the names of many points.

A matplotlib ``Text`` takes about a millisecond to make and lay out, and a plot of a course's data
may name thousands of rows. This module loads matplotlib, so import it only when drawing.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from rparity.numerics.types import Floats
from rparity.plots.graphics.fonts import find_fonts_for, plain
from rparity.plots.graphics.parameters import font_families
from rparity.plots.graphics.placing import place_labels

_MOST_WRITTEN = 300  # more names than this overlap, so they are stamped, which is rougher


def is_only_measuring(renderer: Any) -> bool:
    """Tell whether matplotlib has muted all drawing, as it does while it lays a figure out."""
    return getattr(renderer.draw_text, "__wrapped__", None) is RendererBase.draw_text


class Names(Artist):
    """Plain texts at the rows of `places`. Those whose points lie outside the plot are left out.

    `placing` is one of the ways of `place_labels`.
    """

    zorder = 3

    def __init__(
        self, places: Floats, texts: Sequence[str], inks: Any, size: float, placing: str = "centred"
    ) -> None:
        super().__init__()
        self.places, self.texts, self.placing = places, texts, placing
        self.inks = np.broadcast_to(inks, (len(texts), 4))
        find_fonts_for("".join(text for text in texts if not text.isascii()))
        self.font = FontProperties(family=font_families(), size=size)
        self.boxes = np.empty((0, 4))  # once drawn: each name's middle and half size, in points
        self._placed_for = np.empty((0, 2))
        self.set_in_layout(False)

    def draw(self, renderer: Any) -> None:
        ax: Any = self.axes
        point, size = renderer.points_to_pixels(1.0), self.font.get_size_in_points()
        spots = ax.transData.transform(self.places) / point
        panel = ax.bbox.get_points() / point
        shown = np.flatnonzero(((panel[0] - 0.5 <= spots) & (spots <= panel[1] + 0.5)).all(axis=1))
        if not self.get_visible() or not len(shown):
            return
        spots, texts = spots[shown], [self.texts[i] for i in shown.tolist()]
        # A name's width is close enough to the sum of its letters' to centre it.
        widths = {
            letter: renderer.get_text_width_height_descent(letter, self.font, False)[0] / point
            for letter in set("".join(texts))
        }
        if not np.array_equal(spots, self._placed_for):
            halves = np.array([(sum(map(widths.__getitem__, t)) / 2, 0.55 * size) for t in texts])
            others = [a.boxes for a in ax.artists if isinstance(a, Names) and a is not self]
            origin = ax.transData.transform((0, 0)) / point
            middles = place_labels(self.placing, spots, halves, panel, origin, others)
            self.boxes, self._placed_for = np.hstack([middles, halves]), spots
        if is_only_measuring(renderer):
            return
        middles, halves = self.boxes[:, :2], self.boxes[:, 2:]
        nearest = np.clip(spots, middles - halves, middles + halves)
        is_far = np.hypot(*(nearest - spots).T) > size
        starts, inks = (
            middles - np.column_stack([halves[:, 0], halves[:, 1] * 0.6]),
            self.inks[shown],
        )
        pen = renderer.new_gc()
        pen.set_linewidth(0.4)
        for i in np.flatnonzero(is_far):
            pen.set_foreground(tuple(inks[i]))
            renderer.draw_path(pen, Path([spots[i], nearest[i]]), Affine2D().scale(point))
        if len(texts) > _MOST_WRITTEN and all(map(str.isascii, texts)):
            self._stamp(renderer, pen, texts, starts, inks, widths)
        else:
            self._write(renderer, pen, texts, starts * point, inks)
        pen.restore()

    def _write(
        self, renderer: Any, pen: Any, texts: list[str], starts: Floats, inks: Floats
    ) -> None:
        height = renderer.get_canvas_width_height()[1]
        for text, (x, y), ink in zip(texts, starts, inks.tolist(), strict=True):
            if text:
                pen.set_foreground(tuple(ink))
                renderer.draw_text(
                    pen, x, height - y if renderer.flipy() else y, text, self.font, 0
                )

    def _stamp(
        self,
        renderer: Any,
        pen: Any,
        texts: list[str],
        starts: Floats,
        inks: Floats,
        widths: dict[str, float],
    ) -> None:
        """Draw each letter as a marker, which is shaped once however often it appears."""
        letters = list("".join(texts))
        lengths = np.array(list(map(len, texts)))
        owners = np.arange(len(texts)).repeat(lengths)
        edges = np.cumsum([0.0, *map(widths.__getitem__, letters)])
        places = starts[owners]
        places[:, 0] += edges[:-1] - edges[np.cumsum(lengths) - lengths][owners]
        looks = pd.DataFrame(inks[owners]).assign(letter=np.array(letters, dtype=object))
        shapes = {c: TextPath((0, 0), plain(c), prop=self.font) for c in widths if c.strip()}
        to_pixels = Affine2D().scale(renderer.points_to_pixels(1.0))
        pen.set_linewidth(0)
        for (*colour, letter), at in looks.groupby(list(looks), sort=False).indices.items():
            if letter in shapes:
                path = Path(places[at])
                renderer.draw_markers(pen, shapes[letter], to_pixels, path, to_pixels, colour)
