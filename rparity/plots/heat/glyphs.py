"""The shapes that stand for correlations in `corrplot`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from rparity.numerics.types import Floats

if TYPE_CHECKING:
    from matplotlib.axes import Axes

METHODS = ("circle", "square", "ellipse", "number", "shade", "color", "pie")
SQUARE = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])
_TURN = np.linspace(0, 2 * np.pi, 49)
_CIRCLE = np.column_stack([np.sin(_TURN), np.cos(_TURN)]) / 2


def add_shapes(ax: Axes, shapes: Floats, fill: Any, edge: Any, lwd: float = 1) -> None:
    """Draw (shapes, corners, 2) polygons."""
    from matplotlib.collections import PolyCollection

    look = {"facecolors": fill, "edgecolors": edge, "linewidths": 0.75 * lwd, "clip_on": False}
    ax.add_collection(PolyCollection(shapes, **look), autolim=False)  # type: ignore[arg-type]


def draw_glyphs(ax: Axes, method: str, places: Floats, r: Floats, inks: Floats, edge: Any) -> None:
    """Draw a shape at each place, for values from -1 to 1. With no `edge`, it has one colour."""
    at, sizes = places[:, None], np.sqrt(np.abs(r))[:, None, None]
    edge = inks if edge is None else edge
    if method == "circle":
        add_shapes(ax, at + 0.9 * sizes * _CIRCLE, inks, edge)
    elif method == "square":
        add_shapes(ax, at + sizes * SQUARE, inks, edge)
    elif method == "ellipse":  # Murdoch and Chow (1996)
        half = np.arccos(r.clip(-1, 1))[:, None] / 2
        add_shapes(ax, at + 0.45 * np.cos(np.dstack([_TURN + half, _TURN - half])), inks, edge)
    elif method == "pie":  # Friendly (2002)
        angles = r[:, None] * _TURN
        arcs = 0.425 * np.dstack([np.sin(angles), np.cos(angles)])
        add_shapes(ax, at + 0.85 * _CIRCLE, "none", "black")
        add_shapes(ax, np.hstack([at, at + arcs]), inks, "black")
    elif method in ("color", "shade"):
        add_shapes(ax, at + SQUARE, inks, edge)
    if method == "shade":
        hatches = np.array([[[-1, 1], [1, -1]], [[0, 1], [1, 0]], [[-1, 0], [0, -1]]]) / 2
        add_shapes(ax, (at[r < 0, None] + hatches).reshape(-1, 2, 2), "none", "white")
