"""``wilcox.test``, and ``cor.test`` of values or of their ranks."""

import itertools
import math
from typing import Any

import numpy as np

from rparity.base.covariance import cor
from rparity.base.hypothesis_tests import (
    Htest,
    as_side,
    correlation_t_test,
    htest,
    interval_ends,
    p_of_tails,
    samples_of,
)
from rparity.base.statistics import rank
from rparity.numerics.types import Floats
from rparity.values.arguments import as_number, match_choice, refuse_argument
from rparity.values.conditions import warn
from rparity.values.formula import formula_columns
from rparity.values.vectors import read

_MOST_EXACT = 170  # values; the ways to order more of them overflow a double


def wilcox_test(
    x: Any,
    y: Any = None,
    alternative: str = "two.sided",
    mu: float = 0,
    paired: bool = False,
    exact: bool | None = None,
    correct: bool = True,
    *,
    data: Any = None,
    data_name: str = "x",
) -> Htest:
    """Return R's ``wilcox.test`` of one or two samples, of pairs, or of ``"value ~ group"``."""
    from scipy.special import ndtr

    side, mu = as_side(alternative), as_number(mu, "mu")
    named, data_name = samples_of(x, y, data, data_name, paired)
    first, *others = named.values()
    if not min(map(len, named.values())):
        raise ValueError("not enough (non-missing) observations")
    shifted, m = first - mu, len(first)
    ranks = np.asarray(rank(np.append(shifted, others) if others else abs(shifted[shifted != 0])))
    n, ties = len(ranks), _ties(ranks)
    if others:
        statistic, middle = ranks[:m].sum() - m * (m + 1) / 2, m * (n - m) / 2
        variance = m * (n - m) / 12 * (n + 1 - (ties**3 - ties).sum() / (n * (n - 1)))
    else:
        statistic, middle = ranks[shifted[shifted != 0] > 0].sum(), n * (n + 1) / 4
        variance = n * (n + 1) * (2 * n + 1) / 24 - (ties**3 - ties).sum() / 48
    if exact is None:
        exact = (max(m, n - m) if others else n) < 50
    obstacles = ["ties"] * bool(len(ties)) + ["zeroes"] * (n < m)
    for obstacle in obstacles if exact else ():
        warn(f"cannot compute exact p-value with {obstacle}")
    if exact and not obstacles:
        tails, ending = _tails(_rank_sums(n, m if others else None), statistic), "exact test"
    else:
        step, ending = (0.5, "test with continuity correction") if correct else (0.0, "test")
        with np.errstate(all="ignore"):
            tails = ndtr((np.array([1, -1]) * (statistic - middle) + step) / np.sqrt(variance))
    return htest(
        statistic={"W" if others else "V": float(statistic)},
        parameter=None,
        p_value=p_of_tails(tails[0], tails[1], side),
        null_value={"location shift" if others or paired else "location": mu},
        alternative=side,
        method=f"Wilcoxon {'rank sum' if others else 'signed rank'} {ending}",
        data_name=data_name,
    )


def _ties(values: Floats) -> Floats:
    """Return the size of each group of equal values."""
    sizes = np.unique(values, return_counts=True)[1]
    return sizes[sizes > 1].astype(np.float64)


def _tails(counts: Floats, statistic: float) -> Floats:
    """Return the chances of a statistic as low and as high, from the ways to get 0, 1, 2 and on."""
    place = round(statistic)
    return np.array([counts[: place + 1].sum(), counts[place:].sum()]) / counts.sum()


def _require_few(n: int, function: str) -> None:
    if n > _MOST_EXACT:
        refuse_argument(function, "exact", f"it takes at most {_MOST_EXACT} values, not {n}")


def _rank_sums(n: int, size: int | None) -> Floats:
    """Count the subsets of 1 to `n`, of one `size` or of any, by their sum above the least."""
    _require_few(n, "wilcox_test")
    counts = np.zeros((n + 1, n * (n + 1) // 2 + 1))  # by size and by sum
    counts[0, 0] = 1
    for added in range(1, n + 1):
        counts[1 : added + 1, added:] += counts[:added, :-added]
    return counts.sum(axis=0) if size is None else counts[size, size * (size + 1) // 2 :]


def cor_test(
    x: Any,
    y: Any = None,
    alternative: str = "two.sided",
    method: str = "pearson",
    exact: bool | None = None,
    conf_level: float = 0.95,
    *,
    data: Any = None,
    data_name: str = "x and y",
) -> Htest:
    """Return R's ``cor.test`` of two vectors, or of ``"~ a + b"``."""
    from scipy.special import ndtri, stdtr

    side = as_side(alternative)
    method = match_choice(method, ("pearson", "kendall", "spearman"), "method")
    if isinstance(x, str):
        frame = y if data is None else data
        if len(names := formula_columns(x, frame)) != 2:
            raise ValueError("invalid formula: write two columns after the ~")
        x, y, data_name = frame[names[0]], frame[names[1]], f"{names[0]} and {names[1]}"
    a, b = (read(values).numbers().ravel("F") for values in (x, y))
    if len(a) != len(b):
        raise ValueError(f"'x' and 'y' must have the same length (got {len(a)} and {len(b)})")
    is_complete = ~(np.isnan(a) | np.isnan(b))
    a, b, n = a[is_complete], b[is_complete], int(is_complete.sum())
    if n < 3:
        raise ValueError("not enough finite observations")
    r, last = np.float64(cor(a, b, method=method)), {}
    parameter, tied = None, (_ties(a), _ties(b))
    if method == "pearson":
        t, parameter = correlation_t_test(r, n)[0], {"df": n - 2}
        name, title, statistic = "cor", "Pearson's product-moment correlation", {"t": t}
        tails = stdtr(n - 2, [t, -t])
        if n > 3:
            with np.errstate(all="ignore"):
                ends = np.arctanh(r) + ndtri(interval_ends(conf_level, side)) / math.sqrt(n - 3)
            last = {"conf_int": np.tanh(ends)}
    else:
        is_kendall = method == "kendall"
        exact = (n < 50 or not is_kendall) if exact is None else exact
        exact = exact and (is_kendall or n <= 1290) and not np.isnan(r)
        if exact and any(map(len, tied)):
            exact = False
            warn("Cannot compute exact p-value with ties")
        statistic, tails = _kendall(r, n, exact, *tied) if is_kendall else _spearman(r, n, exact)
        name = "tau" if is_kendall else "rho"
        title = f"{method.title()}'s rank correlation {name}"
    return htest(
        conf_level,
        statistic=statistic,
        parameter=parameter,
        p_value=p_of_tails(tails[0], tails[1], side),
        estimate={name: r},
        null_value={"correlation" if name == "cor" else name: 0.0},
        alternative=side,
        method=title,
        data_name=data_name,
        **last,
    )


def _kendall(tau: float, n: int, exact: bool, t: Floats, u: Floats) -> tuple[dict[str, Any], Any]:
    """Return the statistic and its tails. `t` and `u` are the sizes of the ties (Kendall 1948)."""
    from scipy.special import ndtr

    pairs = n * (n - 1)
    if exact:
        _require_few(n, "cor_test")
        counts, concordant = np.ones(1), float(round((tau + 1) * pairs / 4))
        for size in range(2, n + 1):
            counts = np.convolve(counts, np.ones(size))
        return {"T": concordant}, _tails(counts, concordant)
    of_t, of_u = t * (t - 1), u * (u - 1)
    variance = (pairs * (2 * n + 5) - of_t @ (2 * t + 5) - of_u @ (2 * u + 5)) / 18
    variance += of_t.sum() * of_u.sum() / (2 * pairs)
    variance += (of_t @ (t - 2)) * (of_u @ (u - 2)) / (9 * pairs * (n - 2))
    with np.errstate(all="ignore"):
        z = tau * np.sqrt((pairs - of_t.sum()) * (pairs - of_u.sum()) / variance) / 2
    return {"z": z}, ndtr([z, -z])


def _spearman(rho: float, n: int, exact: bool) -> tuple[dict[str, Any], Any]:
    """Return the sum of the squared differences in rank, and the tails of `rho`."""
    from scipy.special import stdtr

    s = (n**3 - n) * (1 - rho) / 6
    if not exact:
        t = correlation_t_test(rho, n)[0]
        return {"S": s}, stdtr(n - 2, [t, -t])
    if n <= 9:
        orders = np.array(list(itertools.permutations(range(n))))
        counts = np.bincount(((orders - np.arange(n)) ** 2).sum(axis=1))
        return {"S": s}, _tails(counts.astype(np.float64), s)[::-1]
    return {"S": s}, [_edgeworth(round(own), n) for own in (s, (n**3 - n) / 3 - s)]


def _edgeworth(s: int, n: int) -> float:
    """Return the chance of a sum as high as `s`, by the series of Best and Roberts (1975)."""
    from scipy.special import ndtr

    x, b = (6 * (s - 1) / (n**3 - n) - 1) * math.sqrt(n - 1), 1 / n
    series = [
        0.2274 + 0.2531 * b + 0.1745 * b**2,
        -0.0758 + 0.1033 * b + 0.3932 * b**2,
        -0.0879 * b - 0.0151 * b**2,
        0.0072 * b - 0.0831 * b**2,
        0.0131 * b**2,
        -0.00046 * b**2,
    ]
    correction = x * b * np.polyval(series[::-1], x * x) * math.exp(-x * x / 2)
    return float(np.clip(ndtr(-x) + correction, 0, 1))
