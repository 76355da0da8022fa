"""Where the label of each point goes. All lengths are in points."""

import numpy as np

from rparity.numerics.types import Floats

_MOST_REPELLED = 2000  # more labels than this have no room to move to
_GAPS = (3.0, 10.0, 20.0, 32.0, 46.0, 62.0)
_MARK = 3.0  # half the size of a point or an arrowhead
_ALONG_A_SHAFT = np.linspace(0.1, 1, 19)


def place_labels(
    placing: str, spots: Floats, halves: Floats, panel: Floats, origin: Floats, taken: list[Floats]
) -> Floats:
    """Return the middle of each label, given half its width and height.

    `placing` is ``"centred"`` on the spot, ``"above"`` it, or ``"outward"`` where an arrow from
    `origin` would go on. After ``"repelled "``, the last two move labels off each other, off the
    spots and arrows, and off the `taken` boxes. Those two also stay inside the `panel`.
    """
    if placing == "centred":
        return spots
    headings = np.broadcast_to([0.0, 1.0], spots.shape)
    marks = spots
    if placing.endswith("outward"):
        shafts = spots - origin
        headings = shafts / np.maximum(np.hypot(*shafts.T), 1e-9)[:, None]
        marks = origin + (shafts[:, None] * _ALONG_A_SHAFT[:, None]).reshape(-1, 2)
    if not placing.startswith("repelled") or len(spots) > _MOST_REPELLED:
        return _beside(spots, halves, headings, _GAPS[0], panel)
    boxes = np.vstack([np.hstack([marks, np.full(marks.shape, _MARK)]), *taken])
    return _find_room(spots, halves, headings, panel, boxes)


def _beside(
    spots: Floats, halves: Floats, headings: Floats, gaps: float | Floats, panel: Floats
) -> Floats:
    middles = spots + headings * gaps + np.clip(2 * headings, -1, 1) * halves
    return np.clip(middles, panel[0] + halves, panel[1] - halves)


def _find_room(
    spots: Floats, halves: Floats, headings: Floats, panel: Floats, boxes: Floats
) -> Floats:
    """Give each label in turn the nearest of some places around its spot that covers least."""
    turns, gaps = (grid.ravel() for grid in np.meshgrid(np.radians(range(-150, 181, 30)), _GAPS))
    effort = gaps / 4 + np.abs(turns)
    first = len(boxes)
    boxes = np.vstack([boxes, np.hstack([spots, halves])])
    for i, (spot, half) in enumerate(zip(spots, halves, strict=True)):
        angles = np.arctan2(headings[i, 1], headings[i, 0]) + turns
        around = np.column_stack([np.cos(angles), np.sin(angles)])
        places = _beside(spot, half, around, gaps[:, None], panel)
        near = boxes[: first + i]
        near = near[(np.abs(near[:, :2] - spot) < near[:, 2:] + 2 * half + _GAPS[-1]).all(axis=1)]
        covered = np.ones((len(places), len(near)))
        for axis in (0, 1):
            sizes = near[:, 2 + axis]
            reach = sizes + half[axis] - np.abs(places[:, axis, None] - near[:, axis])
            covered *= np.clip(reach, 0, 2 * np.minimum(sizes, half[axis]))
        boxes[first + i, :2] = places[(10 * covered.sum(axis=1) + effort).argmin()]
    return boxes[first:, :2]
