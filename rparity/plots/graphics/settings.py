"""What base graphics remember between calls: ``par``, the grid of panels, and open files."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from rparity.numerics.types import Ints

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

POINT_SIZE = 11.0  # of text at cex = 1
PALETTE = ("black", "#DF536B", "#61D04F", "#2297E6", "#28E2E5", "#CD0BBC", "#F5C710", "gray62")

# R's graphical parameters, with their defaults. These may also be given to a single call.
INLINE: dict[str, Any] = {
    **{"adj": 0.5, "ann": True, "bg": "transparent", "bty": "o", "family": "", "fg": "black"},
    **{"cex": 1.0, "cex_axis": 1.0, "cex_lab": 1.0, "cex_main": 1.2, "cex_sub": 1.0},
    **dict.fromkeys(("col", "col_axis", "col_lab", "col_main", "col_sub"), "black"),
    **{"font": 1, "font_axis": 1, "font_lab": 1, "font_main": 2, "font_sub": 1},
    **{"las": 0, "lty": "solid", "lwd": 1.0, "mgp": (3.0, 1.0, 0.0), "pch": 1, "srt": 0.0},
    **{"tck": np.nan, "tcl": -0.5, "xaxs": "r", "xaxt": "s", "xpd": False},
    **{"yaxs": "r", "yaxt": "s"},
}
DEFAULTS: dict[str, Any] = INLINE | {
    **{"ask": False, "new": False, "ps": 12, "pty": "m", "mfrow": (1, 1), "mfcol": (1, 1)},
    **{"mar": (5.1, 4.1, 4.1, 2.1), "oma": (0.0, 0.0, 0.0, 0.0)},
}


@dataclass
class Device:
    """The screen, or a file that is being drawn to. As in R, each has its own settings."""

    path: str | None = None
    format: str | None = None  # None for the screen
    inches: tuple[float, float] | None = None
    dpi: float | None = None
    given: dict[str, Any] = field(default_factory=dict)  # the settings that are not the default
    panels: Ints = field(default_factory=lambda: np.ones((1, 1), np.int64))  # numbered from 1
    widths: Any = None
    heights: Any = None
    page: Figure | None = None  # the page being filled, and how many of its panels are used
    used: int = 0
    last: Axes | None = None
    pages: list[Figure] = field(default_factory=list)  # of a file
    earlier_figures: tuple[int, ...] = ()  # the numbers of those that were open before the file

    def divide(self, panels: Ints, widths: Any = None, heights: Any = None) -> None:
        self.panels, self.widths, self.heights, self.page = panels, widths, heights, None


devices = [Device()]  # the last is the current one
current_palette = list(PALETTE)


def setting(name: str) -> Any:
    return devices[-1].given.get(name, DEFAULTS[name])


def font_size(cex: float = 1.0) -> float:
    """Return the size of text in points. As in R, it shrinks in a grid of panels."""
    fewer, more = sorted(devices[-1].panels.shape)
    shrink = 0.66 if more > 2 else 0.83 if fewer == 2 else 1.0
    return POINT_SIZE * setting("cex") * setting("ps") / 12 * shrink * cex


def line_height() -> float:
    """Return the height of a line of a margin, in points."""
    return 1.3 * font_size()


@contextmanager
def scaled_by(factor: float) -> Iterator[None]:
    """Draw text and symbols smaller or larger for a while."""
    given = devices[-1].given
    earlier = dict(given)
    given["cex"] = setting("cex") * factor
    try:
        yield
    finally:
        given.clear()
        given.update(earlier)


def reset_graphics() -> None:
    """Forget all settings and open files, as a new session would."""
    devices[:] = [Device()]
    current_palette[:] = PALETTE
