"""Between sRGB and the CIE's L*a*b*. Each row is a colour."""

import numpy as np

from rparity.numerics.types import Floats

# The chromaticities of sRGB's red, green and blue, and of daylight (D65) as R has it.
_CORNERS = np.array([[0.64, 0.33], [0.30, 0.60], [0.15, 0.06], [0.3137, 0.3291]])
_XYZ = np.column_stack([_CORNERS, 1 - _CORNERS.sum(axis=1)]) / _CORNERS[:, 1:]
_WHITE = _XYZ[3]
_TO_XYZ = np.linalg.solve(_XYZ[:3].T, _WHITE)[:, None] * _XYZ[:3] / _WHITE  # white gives 1, 1, 1
_FROM_ROOTS = np.array([[0, 500, 0], [116, -500, 200], [0, 0, -200]])
_BLACK = np.array([16, 0, 0])
_KNEE, _SLOPE = 6 / 29, 841 / 108  # below the knee, a straight line replaces the cube root


def to_lab(rgb: Floats) -> Floats:
    xyz = np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92) @ _TO_XYZ
    roots = np.where(xyz > _KNEE**3, np.cbrt(xyz), _SLOPE * xyz + 4 / 29)
    return roots @ _FROM_ROOTS - _BLACK


def from_lab(lab: Floats) -> Floats:
    roots = (lab + _BLACK) @ np.linalg.inv(_FROM_ROOTS)
    xyz = np.where(roots > _KNEE, roots**3, (roots - 4 / 29) / _SLOPE)
    light = np.clip(xyz @ np.linalg.inv(_TO_XYZ), 0, 1)
    rgb = np.where(light > 0.0031308, 1.055 * light ** (1 / 2.4) - 0.055, 12.92 * light)
    return rgb.round(5)  # R rounds so too
