"""``density``: a kernel estimate of one variable's density (Silverman 1986)."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from rparity.numerics.types import Data, Floats
from rparity.values.arguments import (
    as_count,
    as_flag,
    as_number,
    match_choice,
    r_function,
    variable_name,
)
from rparity.values.columns import as_series, column_kind, column_numbers
from rparity.values.generics import summary
from rparity.values.numbers import format_number
from rparity.values.result import Result

# Each kernel with a standard deviation of 1: the half-width of its support, and its shape there.
_KERNELS: dict[str, tuple[float, Callable[[Floats], Floats]]] = {
    "epanechnikov": (5**0.5, lambda u: 0.75 * (1 - u**2)),
    "rectangular": (3**0.5, lambda u: np.full_like(u, 0.5)),
    "triangular": (6**0.5, lambda u: 1 - u),
    "biweight": (7**0.5, lambda u: 15 / 16 * (1 - u**2) ** 2),
    "cosine": ((1 / 3 - 2 / np.pi**2) ** -0.5, lambda u: (1 + np.cos(np.pi * u)) / 2),
    "optcosine": ((1 - 8 / np.pi**2) ** -0.5, lambda u: np.pi / 4 * np.cos(np.pi * u / 2)),
}
_GRID_REACH = 4  # bandwidths beyond the ends of the estimate


class Density(Result):
    """The components of R's ``density`` object."""

    r_class = ("density",)

    x: Floats
    y: Floats
    bw: float
    n: int
    old_coords: bool = False
    call: str = ""
    data_name: str
    has_na: bool = False

    def format(self, digits: int = 7) -> str:
        data = f"Data: {self.data_name} ({self.n} obs.);"
        bandwidth = f"Bandwidth 'bw' = {format_number(self.bw, 4)}"
        table = summary(pd.DataFrame({"x": self.x, "y": self.y}))
        return f"\nCall:\n\t{self.call}\n\n{data}\t{bandwidth}\n\n{table}"


@r_function
def density(
    x: Data,
    bw: float | str = "nrd0",
    adjust: float = 1,
    kernel: str = "gaussian",
    *,
    n: int = 512,
    from_: float | None = None,
    to: float | None = None,
    cut: float = 3,
    na_rm: bool = False,
) -> Density:
    """Estimate the density of a variable, as R's ``stats::density`` does.

    Parameters
    ----------
    x : vector
        The sample.
    bw : float, "nrd0" or "nrd"
        The kernel's standard deviation, or Silverman's or Scott's rule for it.
    adjust : float
        Multiplies the bandwidth.
    kernel : str
        ``"gaussian"``, ``"epanechnikov"``, ``"rectangular"``, ``"triangular"``, ``"biweight"``,
        ``"cosine"`` or ``"optcosine"``.
    n : int
        The number of points.
    from_, to, cut : float
        The first and the last point; by default `cut` bandwidths beyond the data.
    na_rm : bool
        Whether to leave out missing values.

    Returns
    -------
    Density
        `plot`, `lines` and `polygon` draw it.

    Examples
    --------
    >>> round(density([1, 2, 4, 8]).bw, 3)
    1.654
    """
    column = as_series(np.ravel(x, "F") if np.ndim(x) == 2 else x)
    if column_kind(column) not in ("double", "integer"):
        raise TypeError("argument 'x' must be numeric")
    values = column_numbers(column)
    if np.isnan(values).any() and not as_flag(na_rm, "na_rm"):
        raise ValueError("'x' contains missing values: pass na_rm=True")
    count, values = int((~np.isnan(values)).sum()), values[np.isfinite(values)]
    width = _rule_of_thumb(values, bw) if isinstance(bw, str) else as_number(bw, "bw")
    width *= as_number(adjust, "adjust")
    if not width > 0:
        raise ValueError("'bw' is not positive.")
    first = values.min() - cut * width if from_ is None else as_number(from_, "from_")
    last = values.max() + cut * width if to is None else as_number(to, "to")
    places = np.linspace(first, last, as_count(n, "n", least=1))
    size = max(512, 2 ** int(np.ceil(np.log2(len(places)))))
    grid = np.linspace(first - _GRID_REACH * width, last + _GRID_REACH * width, size)
    lags = np.abs(np.arange(1 - size, size)) * (grid[-1] - grid[0]) / (size - 1)
    weights = _kernel(match_choice(kernel, ["gaussian", *_KERNELS], "kernel"), lags / width) / width
    heights = np.convolve(_binned(values, grid) / count, weights, "valid")
    name = column.name if isinstance(column.name, str) else variable_name(x) or "x"
    return Density(
        x=places, y=np.interp(places, grid, heights), bw=float(width), n=count, data_name=name
    )


def _rule_of_thumb(values: Floats, rule: str) -> float:
    rule = match_choice(rule.lower(), ("nrd0", "nrd"), "bw", "unknown bandwidth rule")
    if len(values) < 2:
        raise ValueError("need at least 2 points to select a bandwidth automatically")
    deviation = values.std(ddof=1)
    spread = min(deviation, np.ptp(np.quantile(values, [0.25, 0.75])) / 1.34)
    if rule == "nrd":
        return 1.06 * spread * len(values) ** -0.2
    return 0.9 * (spread or deviation or abs(values[0]) or 1) * len(values) ** -0.2


def _kernel(name: str, lags: Floats) -> Floats:
    if name == "gaussian":
        return np.exp(-(lags**2) / 2) / np.sqrt(2 * np.pi)
    reach, shape = _KERNELS[name]
    return np.where(lags < reach, shape(lags / reach) / reach, 0.0)


def _binned(values: Floats, grid: Floats) -> Floats:
    """Share each value between the two grid points around it, by its nearness to them."""
    size = len(grid)
    places = (values - grid[0]) / ((grid[-1] - grid[0]) / (size - 1))
    places = places[(places >= -1) & (places < size)]
    left = np.floor(places).astype(np.int64)
    share = places - left
    sums = np.bincount(left + 1, 1 - share, size + 2) + np.bincount(left + 2, share, size + 2)
    return sums[1:-1].astype(float)
