"""``somgrid``: the layout of a self-organising map's units."""

import math

import numpy as np
import pandas as pd

from rparity.numerics.memory import require_memory
from rparity.numerics.types import Floats
from rparity.values.arguments import as_count, as_flag, match_choice, r_function
from rparity.values.labels import r_matrix
from rparity.values.result import Result

_NEIGHBOURHOODS = ("bubble", "gaussian")


class Somgrid(Result):
    """R's ``somgrid`` object."""

    r_class = ("somgrid",)

    pts: pd.DataFrame  # x and y of each unit, x running fastest
    xdim: int
    ydim: int
    topo: str
    neighbourhood_fct: pd.Categorical  # of length one, as in R
    toroidal: bool

    def format(self, digits: int = 7) -> str:
        return f'{super().format(digits)}\nattr(,"class")\n[1] "somgrid"'

    def unit_distances(self) -> Floats:
        """Return the distances between all units: Euclidean if hexagonal, else the maximum norm."""
        x, y = np.asarray(self.pts, dtype=np.float64).T
        require_memory(48 * len(x) ** 2, f"a map of {len(x):,} units", "Use a smaller grid.")
        across, up = np.abs(x[:, None] - x), np.abs(y[:, None] - y)
        if self.toroidal:
            across, up = np.minimum(across, self.xdim - across), np.minimum(up, y.max() - up)
        if self.topo == "hexagonal":
            return np.sqrt(across * across + up * up)
        return np.maximum(across, up)


@r_function
def somgrid(
    xdim: int = 8,
    ydim: int = 6,
    topo: str = "rectangular",
    neighbourhood_fct: str = "bubble",
    toroidal: bool = False,
) -> Somgrid:
    """Lay out the units of a self-organising map, as R's ``kohonen::somgrid`` does.

    Parameters
    ----------
    xdim, ydim : int
        The number of units across and up.
    topo : {"rectangular", "hexagonal"}
        How the units are arranged.
    neighbourhood_fct : {"bubble", "gaussian"}
        Whether the units around a winner all learn alike, or less with their distance.
    toroidal : bool
        Join the opposite edges.

    Returns
    -------
    Somgrid
        With the units' coordinates ``pts``, and the five arguments.

    Examples
    --------
    >>> somgrid(2, 2).pts.to_numpy().tolist()
    [[1, 1], [2, 1], [1, 2], [2, 2]]
    """
    across, up = as_count(xdim, "xdim", least=1), as_count(ydim, "ydim", least=1)
    topo = match_choice(topo, ("rectangular", "hexagonal"), "topo")
    neighbourhood = match_choice(neighbourhood_fct, _NEIGHBOURHOODS, "neighbourhood_fct")
    require_memory(64 * across * up, f"a map of {across:,} x {up:,} units", "Use a smaller grid.")
    y, x = np.indices((up, across)).reshape(2, -1) + 1
    places = [x + 0.5 * (y % 2), math.sqrt(3) / 2 * y] if topo == "hexagonal" else [x, y]
    return Somgrid(
        pts=r_matrix(np.column_stack(places), None, ["x", "y"]),
        xdim=across,
        ydim=up,
        topo=topo,
        neighbourhood_fct=pd.Categorical([neighbourhood], _NEIGHBOURHOODS),
        toroidal=as_flag(toroidal, "toroidal"),
    )
