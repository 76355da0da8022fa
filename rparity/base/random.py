"""``set_seed``, ``runif``, ``rnorm`` and ``sample``, on R's own stream."""

import math
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.jit import helper, kernel
from rparity.numerics.memory import require_memory
from rparity.numerics.stream import (
    distinct_indices,
    indices,
    random_seed,
    seed_stream,
    set_random_seed,
    uniforms,
)
from rparity.numerics.types import Bools, Data, Floats
from rparity.numerics.weighted_sampling import weighted_indices
from rparity.values.arguments import (
    as_count,
    as_flag,
    as_number,
    match_choice,
    r_function,
    refuse_argument,
)
from rparity.values.columns import cycled
from rparity.values.conditions import warn
from rparity.values.labels import is_automatic
from rparity.values.numbers import UNDEFINED

_BATCH = 4096  # normal numbers whose uniforms stay in the cache


@r_function
def set_seed(
    seed: int | None,
    kind: str | None = None,
    normal_kind: str | None = None,
    sample_kind: str | None = None,
) -> None:
    """Start R's random stream, as R's ``base::set.seed`` does.

    Parameters
    ----------
    seed : int or None
        None starts afresh from entropy.
    kind, normal_kind : str, optional
        Only R's defaults, ``"Mersenne-Twister"`` and ``"Inversion"``.
    sample_kind : {"Rejection", "Rounding"}, optional
        ``"Rounding"`` gives the samples of R before 3.6. As in R, it holds until changed.

    Examples
    --------
    >>> set_seed(1)
    >>> sample(10).tolist()
    [9, 4, 7, 1, 2, 5, 3, 10, 6, 8]
    """
    for name, given, ours in (
        ("kind", kind, "Mersenne-Twister"),
        ("normal_kind", normal_kind, "Inversion"),
    ):
        if given is not None and not ours.startswith(given) and given != "default":
            refuse_argument("set_seed", name, f'only R\'s default, "{ours}", is implemented')
    rounding = None
    if sample_kind is not None:
        choices = ("Rounding", "Rejection", "default")
        error = "'NA' is not a valid choice"
        rounding = match_choice(sample_kind, choices, "sample_kind", error) == "Rounding"
    if seed is not None and not abs(as_number(seed, "seed")) < 2**31:
        raise ValueError(f"supplied seed is not a valid integer: {seed} is beyond ±{2**31 - 1}")
    if rounding:
        warn("non-uniform 'Rounding' sampler used")
    seed_stream(None if seed is None else as_count(seed, "seed"), rounding)


def RNGkind(
    kind: str | None = None, normal_kind: str | None = None, sample_kind: str | None = None
) -> None:
    """Choose how `sample` draws, as R's ``RNGkind`` does. Naming a `kind` moves the stream."""
    state = random_seed()
    seed = int(uniforms(1)[0] * (2**32 - 1)) if kind else 0
    set_seed(seed if seed < 2**31 else seed - 2**32, kind, normal_kind, sample_kind)
    if kind is None:
        set_random_seed(np.append(random_seed()[0], state[1:]))


def RNGversion(vstr: str) -> None:
    """Draw as that version of R does, from 1.7 on. Before 3.6, `sample` drew in another way."""
    version = tuple(int(part) for part in vstr.split(".")[:2])
    if version < (1, 7):
        raise ValueError(f"the generator of R {vstr} is not implemented; give 1.7.0 or later")
    RNGkind("default", "default", "Rounding" if version < (3, 6) else "Rejection")


@r_function
def runif(n: int | Data, min: float | Data = 0, max: float | Data = 1) -> Floats:
    """Draw uniform numbers, as R's ``stats::runif`` does.

    Parameters
    ----------
    n : int
        How many. A vector stands for its length.
    min, max : float or vector
        The limits; vectors are recycled.

    Returns
    -------
    array

    Examples
    --------
    >>> set_seed(1)
    >>> runif(2).round(7).tolist()
    [0.2655087, 0.3721239]
    """
    count, low, high = _recycled(n, min, max)
    valid = np.isfinite(low) & np.isfinite(high) & (low <= high)
    drawing = valid & (low < high)
    if drawing.all():
        return _stretched(uniforms(count), low, high - low)
    return _draw_some(count, valid, drawing, low, high - low, uniforms)


@r_function
def rnorm(n: int | Data, mean: float | Data = 0, sd: float | Data = 1) -> Floats:
    """Draw normal numbers, as R's ``stats::rnorm`` does.

    Parameters
    ----------
    n : int
        How many. A vector stands for its length.
    mean, sd : float or vector
        Vectors are recycled.

    Returns
    -------
    array

    Examples
    --------
    >>> set_seed(1)
    >>> rnorm(2).round(7).tolist()
    [-0.6264538, 0.1836433]
    """
    count, centre, spread = _recycled(n, mean, sd)
    valid = ~np.isnan(centre) & np.isfinite(spread) & (spread >= 0)
    drawing = valid & np.isfinite(centre) & (spread > 0)
    if drawing.all():
        return _stretched(_normals(count), centre, spread)
    return _draw_some(count, valid, drawing, centre, spread, _normals)


@r_function
def sample(x: int | Data, size: int | None = None, replace: bool = False, prob: Data = None) -> Any:
    """Draw a sample or a permutation, as R's ``base::sample`` does.

    Parameters
    ----------
    x : int, vector or DataFrame
        A single number n means 1 to n, so subtract 1 before using the result with ``iloc``.
        Of a DataFrame, as in R, the columns are drawn.
    size : int, optional
        How many; by default, as many as `x` has.
    replace : bool
        Whether an item can be drawn again.
    prob : vector, optional
        A weight for each item.

    Returns
    -------
    array, or a pandas object if `x` is one

    Examples
    --------
    >>> set_seed(1)
    >>> sample(100, 5, replace=True).tolist()
    [68, 39, 1, 34, 87]
    """
    items = x if isinstance(x, pd.Series | pd.DataFrame | pd.Categorical) else np.ravel(x)
    n = items.shape[-1]
    first = np.asarray(items).item() if n == 1 and items.ndim == 1 else None
    counted = isinstance(first, Real) and not isinstance(first, bool) and 1 <= float(first) < 2**52
    n = as_count(first, "x") if counted else n
    count = n if size is None else as_count(size, "size", least=0)
    require_memory(16 * count, f"a sample of {count:,}", "Draw fewer.")
    if count and not n:
        raise ValueError("invalid first argument: there is nothing to sample from")
    if prob is not None:
        drawn = weighted_indices(n, count, as_flag(replace, "replace"), prob)
    else:
        drawn = indices(n, count) if as_flag(replace, "replace") else distinct_indices(n, count)[0]
    if counted:
        return drawn + 1
    if isinstance(items, pd.DataFrame):
        return items.iloc[:, drawn]
    if isinstance(items, pd.Series) and is_automatic(items.index):
        return items.iloc[drawn].reset_index(drop=True)  # or assigning it would undo the shuffle
    return items.take(drawn)


def _recycled(n: Data, first: Data, second: Data) -> tuple[int, Floats, Floats]:
    """Return the count and two parameters, each a single value or recycled to that count."""
    if np.size(n) == 1 and not as_number(n, "n") >= 0:
        raise ValueError(f"invalid arguments: 'n' must not be negative or missing (got {n})")
    count = as_count(n, "n") if np.size(n) == 1 else int(np.size(n))
    require_memory(24 * count, f"drawing {count:,} numbers", "Draw fewer.")
    a, b = (np.ravel(np.asarray(given, dtype=np.float64), order="F") for given in (first, second))
    if a.size != 1 or b.size != 1:
        a, b = (cycled(values if values.size else np.nan, count) for values in (a, b))
    return count, a, b


def _draw_some(
    count: int, valid: Bools, drawing: Bools, offset: Floats, factor: Floats, draw: Any
) -> Floats:
    """Spend random numbers only where the parameters leave something to chance."""
    values = cycled(np.where(valid, offset, UNDEFINED), count)
    where = cycled(drawing, count)
    values[where] += cycled(factor, count)[where] * draw(int(where.sum()))
    if count and not valid.all():
        warn("NAs produced")
    return values


def _stretched(drawn: Floats, offset: Floats, factor: Floats) -> Floats:
    drawn *= factor
    drawn += offset
    return drawn


def _normals(count: int) -> Floats:
    drawn = np.empty(count)
    for start in range(0, count, _BATCH):
        batch = drawn[start : start + _BATCH]
        _invert_normal(uniforms(2 * len(batch)), batch)
    return drawn


# Wichura's algorithm AS 241 (1988): numerators and denominators, highest power first.
# fmt: off
_CENTRE = (
    (2509.0809287301227, 33430.57558358813, 67265.7709270087, 45921.95393154987,
     13731.69376550946, 1971.5909503065513, 133.14166789178438, 3.3871328727963665),
    (5226.495278852854, 28729.085735721943, 39307.89580009271, 21213.794301586597,
     5394.196021424751, 687.1870074920579, 42.31333070160091, 1.0),
)
_NEAR_TAIL = (
    (0.0007745450142783414, 0.022723844989269184, 0.2417807251774506, 1.2704582524523684,
     3.6478483247632045, 5.769497221460691, 4.630337846156546, 1.4234371107496835),
    (1.0507500716444169e-09, 0.0005475938084995345, 0.015198666563616457, 0.14810397642748008,
     0.6897673349851, 1.6763848301838038, 2.053191626637759, 1.0),
)
_FAR_TAIL = (
    (2.0103343992922881e-07, 2.7115555687434876e-05, 0.0012426609473880784, 0.026532189526576124,
     0.29656057182850487, 1.7848265399172913, 5.463784911164114, 6.657904643501103),
    (2.0442631033899397e-15, 1.421511758316446e-07, 1.8463183175100548e-05, 0.0007868691311456133,
     0.014875361290850615, 0.1369298809227358, 0.599832206555888, 1.0),
)
# fmt: on


@helper
def _polynomial(coefficients: tuple[float, ...], r: float) -> float:
    a, b, c, d, e, f, g, h = coefficients
    return ((((((a * r + b) * r + c) * r + d) * r + e) * r + f) * r + g) * r + h


@kernel
def _invert_normal(pairs: Floats, drawn: Floats) -> None:
    """Join each two uniforms into one finer probability, and take its normal quantile."""
    for i in range(len(drawn)):  # the centre's formula for all, since that vectorises
        pairs[2 * i] = (np.floor(2**27 * pairs[2 * i]) + pairs[2 * i + 1]) / 2**27
        q = pairs[2 * i] - 0.5
        r = 0.180625 - q * q
        drawn[i] = q * _polynomial(_CENTRE[0], r) / _polynomial(_CENTRE[1], r)
    for i in range(len(drawn)):
        p = pairs[2 * i]
        q = p - 0.5
        if abs(q) <= 0.425:
            continue
        r = math.sqrt(-math.log(p if q < 0 else 0.5 - p + 0.5))
        tail, r = (_NEAR_TAIL, r - 1.6) if r <= 5 else (_FAR_TAIL, r - 5)
        drawn[i] = math.copysign(_polynomial(tail[0], r) / _polynomial(tail[1], r), q)
