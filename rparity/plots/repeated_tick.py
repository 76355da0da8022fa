"""Many labels on an axis for the price of one tick. This module loads matplotlib."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from matplotlib.artist import Artist
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from rparity.plots.graphics.names import is_only_measuring
from rparity.plots.graphics.parameters import font_families

_BY_THE_PANEL = {"x": {"y": 0, "va": "top"}, "y": {"x": 0, "ha": "right"}}


class RepeatedTick(Artist):
    """The `labels` at 1, 2 and so on of the ``"x"`` or ``"y"`` axis, drawn like its only tick.

    plotnine takes milliseconds to make and style each tick. So the axis has just the tick of the
    longest label, which takes the theme's look and the room. With other ticks, nothing is added.
    """

    def __init__(self, axis_name: str, labels: Sequence[str]) -> None:
        super().__init__()
        self.axis_name, self.labels = axis_name, labels
        self.set_in_layout(False)

    def draw(self, renderer: Any) -> None:
        axis = getattr(self.axes, f"{self.axis_name}axis")
        own = list(enumerate(self.labels, start=1))
        shown = list(zip(axis.get_ticklocs(), axis.get_ticklabels(), strict=False))
        if len(shown) != 1 or (model := (shown[0][0], shown[0][1].get_text())) not in own:
            return
        if is_only_measuring(renderer):
            return
        (tick,), (low, high) = axis.get_major_ticks(1), sorted(axis.get_view_interval())
        tick.label1.set(**_BY_THE_PANEL[self.axis_name])
        for place, label in own:
            if low <= place <= high and place != model[0]:
                tick.update_position(place)
                tick.label1.set_text(label)
                tick.label1.draw(renderer)
                tick.tick1line.draw(renderer)
        tick.update_position(model[0])
        tick.label1.set_text(model[1])


def one_tick(labels: Sequence[str]) -> dict[str, Any]:
    """Return a scale's ``breaks`` and ``labels`` for just the longest label that is in view."""
    font = FontProperties(family=font_families())
    measure = text_to_path.get_text_width_height_descent
    letters = {letter: measure(letter, font, False)[0] for letter in set("".join(labels))}
    widths = {i: sum(map(letters.__getitem__, label)) for i, label in enumerate(labels, start=1)}
    return {"breaks": partial(_widest, widths), "labels": partial(_labels_at, labels)}


def _widest(widths: dict[int, float], limits: tuple[float, float]) -> list[int]:
    in_view = [place for place in widths if min(limits) <= place <= max(limits)]
    return sorted(in_view, key=widths.__getitem__)[-1:]


def _labels_at(labels: Sequence[str], places: Sequence[float]) -> list[str]:
    return [labels[round(place) - 1] for place in places]
