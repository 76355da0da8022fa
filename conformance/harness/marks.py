"""What a plot shows, as marks in the data's units, and how two sets of marks differ.

Two plots agree when each mark of one lies on a mark of the other with the same kind, colour and
text. So it does not matter in which order, or in how many pieces, a line was drawn.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from matplotlib.colors import to_hex, to_rgba

# As shares of the panel. A curve may have other corners than R's, so it has a pixel or so. A
# label stands beside its point by a distance that depends on the font, so it has about a line.
_EXACT, _CURVE, _LABEL = 1e-7, 3e-3, 0.04
_CORNERS_OF_A_CURVE = 40


@dataclass
class Marks:
    """Straight pieces (x0, y0, x1, y1, is curved) by panel, kind, colour and text.

    The kinds are ``point``, ``line``, ``area`` (its outline, by its fill), ``text``, ``rule`` (a
    line across the panel) and, without a place, ``word``, ``title``, ``tick`` and ``key``.
    """

    pieces: dict[tuple[int, str, str, str], list[Any]] = field(
        default_factory=lambda: defaultdict(list)
    )
    panel: int = 0

    def point(self, x: float, y: float, ink: Any, kind: str = "point", text: str = "") -> None:
        if np.isfinite([x, y]).all() and (code := ink_code(ink)):
            self.pieces[self.panel, kind, code, text].append([x, y, x, y, False])

    def line(self, x: Any, y: Any, ink: Any, dashed: bool = False, kind: str = "line") -> None:
        corners = np.column_stack([x, y]).astype(float)
        whole = np.isfinite(corners).all()
        curved = np.full(max(len(corners) - 1, 0), whole and len(corners) > _CORNERS_OF_A_CURVE)
        pieces = np.column_stack([corners[:-1], corners[1:], curved])
        pieces = pieces[np.isfinite(pieces).all(axis=1)]
        if len(pieces) and (code := ink_code(ink)):
            self.pieces[self.panel, kind, code, "dashed" if dashed else ""].extend(pieces)

    def polygon(self, x: Any, y: Any, fill: Any, ink: Any, dashed: bool = False) -> None:
        x, y = np.append(x, x[0]), np.append(y, y[0])
        self.line(x, y, fill, kind="area")
        if ink_code(ink) != ink_code(fill):
            self.line(x, y, ink, dashed)

    def box(self, x0: float, y0: float, x1: float, y1: float, *paint: Any) -> None:
        if x0 != x1 and y0 != y1:
            self.polygon([x0, x1, x1, x0], [y0, y0, y1, y1], *paint)

    def text(self, x: float, y: float, text: Any, ink: Any) -> None:
        if _words(text) and np.isfinite([x, y]).all():
            self.point(x, y, ink, "text", _words(text))
            self.note("word", text, ink)

    def rule(self, direction: str, value: float, ink: Any, dashed: bool) -> None:
        """Note a line by its ``h``, its ``v``, or its ``intercept`` and its ``slope``."""
        self.note("rule", f"{direction} {value + 0.0:.8g}{' dashed' if dashed else ''}", ink)

    def note(self, kind: str, text: Any, ink: Any = "black") -> None:
        if _words(text) and (code := ink_code(ink)):
            self.pieces[-1, kind, code, _words(text)] = []

    def by_panel_order(self) -> dict[tuple[int, str, str, str], list[Any]]:
        """Number the panels that hold marks, since R opens empty ones for its own ends."""
        order = [-1, *sorted({key[0] for key in self.pieces} - {-1})]
        return {(order.index(key[0]), *key[1:]): found for key, found in self.pieces.items()}


def ink_code(ink: Any) -> str:
    """Return a colour's code without its opacity, or nothing if it cannot be seen."""
    if ink is None or (isinstance(ink, float) and np.isnan(ink)) or not to_rgba(ink)[3]:
        return ""
    return to_hex(ink)


def _words(text: Any) -> str:
    return "" if text is None else " ".join(str(text).replace(r"\$", "$").split())


def differences(in_r: Marks, ours: Marks) -> Iterator[tuple[str, str]]:
    """Yield the kind of each group of marks that one side lacks, and a description."""
    sides = {"R": in_r.by_panel_order(), "Python": ours.by_panel_order()}
    places = defaultdict(list)
    for (panel, *_), pieces in [*sides["R"].items(), *sides["Python"].items()]:
        places[panel] += [piece[:2] for piece in pieces] + [piece[2:4] for piece in pieces]
    sizes = {panel: np.ptp(found, axis=0) for panel, found in places.items() if found}
    for name, other in (("R", "Python"), ("Python", "R")):
        for key, pieces in sides[name].items():
            panel, kind, ink, text = key
            if key not in sides[other]:
                yield kind, f"only {name} has a {kind} {text!r} in {ink} (panel {panel})"
            elif pieces:
                size = np.where(sizes[panel] > 0, sizes[panel], 1)
                stray = _stray(
                    np.array(pieces),
                    np.array(sides[other][key]),
                    size,
                    _LABEL if kind == "text" else _EXACT,
                )
                if stray is not None:
                    yield kind, f"only {name} has a {kind} {text!r} in {ink} at {stray}"


def _stray(pieces: Any, others: Any, size: Any, limit: float) -> Any:
    """Return a place on `pieces` that lies on none of `others`, if there is one."""
    starts, steps = others[:, :2] / size, (others[:, 2:4] - others[:, :2]) / size
    lengths = np.maximum((steps**2).sum(axis=1), 1e-300)
    for piece in pieces:
        places = (piece[:2] + np.outer([0, 0.37, 1], piece[2:4] - piece[:2])) / size
        offsets = places[:, None] - starts
        along = np.clip((offsets * steps).sum(axis=2) / lengths, 0, 1)
        gaps = np.linalg.norm(offsets - along[..., None] * steps, axis=2)
        missed = (gaps > np.where(others[:, 4] + piece[4], _CURVE, limit)).all(axis=1)
        if missed.any():
            return (places[missed][0] * size).round(6).tolist()
    return None
