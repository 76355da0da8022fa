"""psych's ``alpha``: how well the items of a questionnaire measure one thing."""

import math
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.covariance import cor, cov
from rparity.numerics.types import Bools, Data, Floats
from rparity.reduction.psych.correlation_input import Correlations
from rparity.values.arguments import as_count, as_flag, r_function, refuse_argument
from rparity.values.conditions import message, warn
from rparity.values.data_matrix import as_data_matrix
from rparity.values.labels import per_row, r_matrix, r_names
from rparity.values.numbers import as_text, round_r, with_undefined
from rparity.values.printing import format_frame, format_matrix
from rparity.values.result import Result, component
from rparity.values.vectors import List, text_vector

_MEASURES = ["raw_alpha", "std.alpha", "G6(smc)", "average_r", "S/N"]
_ADVICE = "To do this, run the function again with the 'check.keys=TRUE' option"
_AGAINST = "were negatively correlated with the first principal component and"


class AlphaInterval(Result):
    """Feldt's 95% interval."""

    r_class = ("psych", "alpha.ci")
    lower_ci: pd.DataFrame
    alpha: pd.DataFrame
    upper_ci: pd.DataFrame
    r_bar: pd.DataFrame


class Alpha(Result):
    """The result of psych's ``alpha``."""

    r_class = ("psych", "alpha")
    total: pd.DataFrame  # one row
    alpha_drop: pd.DataFrame  # the same without each item
    item_stats: pd.DataFrame
    response_freq: pd.DataFrame | None
    keys_: List = component(r_name="keys")  # the items, with a minus before the reversed ones
    scores: Any
    nvar: int
    boot_ci: None = None
    boot: None = None
    feldt: AlphaInterval
    Unidim: dict[str, float]
    var_r: float
    Fit: dict[str, float]
    call: str = ""
    title: str | None

    def format(self, digits: int = 2) -> str:
        value, error = self.total.iloc[0][["raw_alpha", "ase"]]
        feldt = [self.feldt[name].iloc[0, 0] for name in ("lower.ci", "alpha", "upper.ci")]
        bounds = round_r([feldt, value + np.array([-1.96, 0, 1.96]) * error], digits)
        intervals = pd.DataFrame(bounds, ["Feldt", "Duhachek"], ["lower", "alpha", "upper"])
        title = f" {self.title}" if self.title else ""
        text = (
            f"\nReliability analysis {title}  \nCall: {self.call}\n\n"
            f" {format_frame(self.total, digits)}\n\n"
            f"    95% confidence boundaries \n{format_frame(intervals)}\n\n"
            f" Reliability if an item is dropped:\n{format_frame(self.alpha_drop, digits)}\n\n"
            f" Item statistics \n{format_frame(self.item_stats, digits)}"
        )
        if (shares := self.response_freq) is None:
            return text
        table = format_matrix(r_matrix(round_r(shares, digits), *shares.axes))
        return f"{text}\n\nNon missing response frequency for each item\n{table}"


@r_function
def alpha(
    x: Data,
    keys: Data = None,
    cumulative: bool = False,
    title: str | None = None,
    max: int = 10,
    na_rm: bool = True,
    *,
    check_keys: bool = False,
    warnings: bool = True,
) -> Alpha:
    """Measure the reliability of the mean of some items, as R's ``psych::alpha`` does.

    Parameters
    ----------
    x : DataFrame
        The answers, with a column for each item. Each pair of items uses the rows that it has.
    keys : vector, optional
        The names of the items to reverse, or 1 or -1 for each item.
    cumulative : bool
        Whether a score is the sum of the answers, and not their mean.
    title : str, optional
        For the printed text.
    max : int
        Count the answers only if there are at most so many different ones. An item with a wider
        range is not counted.
    na_rm : bool
        False is only for complete answers, since R then drops each item that has a gap.
    check_keys : bool
        Reverse the items that go against the first principal component.
    warnings : bool
        Whether to warn of such items.

    Returns
    -------
    Alpha
        ``total`` has Cronbach's ``raw_alpha``, and ``alpha_drop`` has it without each item.

    References
    ----------
    Cronbach, L. J. (1951). Coefficient alpha and the internal structure of tests. Psychometrika,
    16, 297-334.

    Examples
    --------
    >>> answers = {"a": [1, 2, 4, 5, 3], "b": [2, 1, 5, 4, 3], "c": [1, 3, 3, 5, 4]}
    >>> alpha(answers).total["raw_alpha"].round(3).tolist()
    [0.872]
    """
    from scipy.special import fdtri

    data = as_data_matrix(x)
    (n, p), given = data.shape, data.values
    if p < 2 or n < 3 or np.isinf(given).any():
        raise ValueError(f"alpha needs two items and three rows of finite answers (got {n} by {p})")
    if n == p and np.allclose(given, given.T):
        refuse_argument("alpha", "x", "pass the answers, and not their correlations")
    if not as_flag(na_rm, "na_rm") and np.isnan(given).any():
        refuse_argument("alpha", "na_rm", "leave it at True, or drop the items that have gaps")
    names = r_names(data.columns) or [f"V{j + 1}" for j in range(p)]
    use = "pairwise" if np.isnan(given).any() else "everything"
    spread = np.array(cov(given, use=use))
    if (is_flat := ~(spread.diagonal() > 0) | np.isnan(spread).any(axis=0)).any():
        raise ValueError(f"{data.name_columns(is_flat)} must vary, and share rows with the others")
    r = np.array(cor(given, use=use))
    Correlations(r, None, n, None).require_full_rank()
    if keys is None:
        is_reversed = _against_the_rest(r, names, as_flag(check_keys, "check_keys"), warnings)
    else:
        is_reversed = _read_keys(keys, names)
    signs = np.where(is_reversed, -1, 1)
    values = np.where(is_reversed, np.nanmax(given) + np.nanmin(given) - given, given)
    spread, r = spread * np.outer(signs, signs), r * np.outer(signs, signs)
    counts = (~np.isnan(values)).sum(axis=1)
    with np.errstate(invalid="ignore"):
        scores = np.nansum(values, axis=1) / (1 if as_flag(cumulative, "cumulative") else counts)
    *measures, error, variance, median = _reliability(spread, r, n)
    total = [*measures, error, np.nanmean(scores), np.nanstd(scores, ddof=1), median]
    labels = [f"{name}-" if sign < 0 else name for name, sign in zip(names, signs, strict=True)]
    raw, mean_r = measures[0], measures[3]
    lower, upper = 1 - (1 - raw) * fdtri(n - 1, (n - 1) * (p - 1), [0.975, 0.025])
    ends = {"lower_ci": lower, "alpha": raw, "upper_ci": upper, "r_bar": raw / (p - raw * (p - 1))}
    misfit = ((r - mean_r) ** 2).sum()
    return Alpha(
        total=pd.DataFrame([total], [""], [*_MEASURES, "ase", "mean", "sd", "median_r"]),
        alpha_drop=pd.DataFrame(
            [_without(spread, r, j, n) for j in range(p)],
            labels,
            [*_MEASURES, "alpha se", "var.r", "med.r"],
        ),
        item_stats=pd.DataFrame(_item_statistics(values, scores, spread, r), labels),
        response_freq=_frequencies(given, names, as_count(max, "max")),
        keys_=List(
            [
                text_vector(
                    ["-" * (s < 0) + name for name, s in zip(names, signs.tolist(), strict=True)]
                )
            ]
        ),
        scores=per_row(scores, data.index),
        nvar=p,
        feldt=AlphaInterval(**{k: pd.DataFrame({"raw_alpha": [v]}, [""]) for k, v in ends.items()}),
        Unidim={"Unidim": 1 - misfit / (r * r).sum()},
        var_r=variance,
        Fit={"Fit.off": 1 - (misfit - p * (1 - mean_r) ** 2) / ((1 - r) ** 2).sum()},
        title=title,
    )


def _against_the_rest(r: Floats, names: list[str], reverses: bool, warns: bool) -> Bools:
    """Return the items to reverse, and say what R says of those that should be."""
    axis = np.linalg.eigh(r)[1][:, -1]
    is_against = axis * math.copysign(1, axis.sum()) < 0
    if is_against.any() and warns and reverses:
        warn(
            f"Some items {_AGAINST} were automatically reversed.\n"
            " This is indicated by a negative sign for the variable name."
        )
    elif is_against.any() and warns:
        warn(f"Some items {_AGAINST} probably \nshould be reversed.  \n{_ADVICE}")
        items = " ".join(np.array(names)[is_against])
        print(
            f"Some items ( {items} ) {_AGAINST} \nprobably should be reversed.  \n{_ADVICE}", end=""
        )
    return is_against & reverses


def _read_keys(keys: Data, names: list[str]) -> Bools:
    given = np.ravel(keys).tolist()
    if len(given) == len(names) and set(given) <= {1, -1}:
        return np.array(given) < 0
    if not set(given) <= set(names):
        raise ValueError(f"'keys' must name items, or hold 1 or -1 for each (got {keys!r})")
    return np.isin(names, given)


def _reliability(spread: Floats, r: Floats, n: int) -> list[float]:
    """Return `_MEASURES`, alpha's standard error, and the correlations' variance and median."""
    spread = spread / spread.trace()  # so that no power overflows
    p, whole, own = len(spread), spread.sum(), spread.trace()
    pairs, square = r[np.triu_indices(p, 1)], spread @ spread
    # Duhachek and Iacobucci's (2004) variance of alpha.
    inner = whole * (square.trace() + own * own) - 2 * own * square.sum()
    return [
        (1 - own / whole) * p / (p - 1),
        (1 - p / r.sum()) * p / (p - 1),
        1 - (1 / np.linalg.inv(r).diagonal()).sum() / r.sum(),
        pairs.mean(),
        p * pairs.mean() / (1 - pairs.mean()),
        math.sqrt(max(2 * p * p / ((p - 1) ** 2 * whole**3) * inner / n, 0)),
        pairs.var(ddof=1) if p > 2 else math.nan,
        float(np.median(pairs)),
    ]


def _without(spread: Floats, r: Floats, item: int, n: int) -> list[float]:
    if len(spread) > 2:
        others = np.ix_(*[np.arange(len(r)) != item] * 2)
        return _reliability(spread[others], r[others], n)
    c = r[0, 1]  # one item has no alpha, and R gives these in its place
    return [spread[0, 1] / spread[1 - item, 1 - item], c, c * c, c, c / (1 - c), math.nan, 0, c]


def _item_statistics(values: Floats, scores: Floats, spread: Floats, r: Floats) -> dict[str, Any]:
    own = spread.diagonal()
    common, with_rest = r - np.diag(1 / np.linalg.inv(r).diagonal()), spread.sum(axis=0) - own
    if common.sum() < 0:
        warn("NaNs produced: the items have nothing in common, so some may need to be reversed")
    with np.errstate(invalid="ignore"):
        return {
            "n": (~np.isnan(values)).sum(axis=0),
            "raw.r": np.ravel(cor(scores, values, use="pairwise")),
            "std.r": r.sum(axis=0) / np.sqrt(r.sum()),
            "r.cor": with_undefined(common.sum(axis=0) / np.sqrt(common.sum())),
            "r.drop": with_rest / np.sqrt(own) / np.sqrt(spread.sum() - 2 * with_rest - own),
            "mean": np.nanmean(values, axis=0),
            "sd": np.sqrt(own),
        }


def _frequencies(values: Floats, names: list[str], most: int) -> pd.DataFrame | None:
    kept = np.flatnonzero(np.nanmax(values, axis=0) - np.nanmin(values, axis=0) <= most)
    values, names = values[:, kept], [names[j] for j in kept]
    is_missing = np.isnan(values)
    answers = np.unique(values[~is_missing])
    if len(kept) < 2 or len(answers) + is_missing.any() > most:
        message("Number of categories should be increased  in order to count frequencies. ")
        return None
    shares = [(values == answer).sum(axis=0) / (~is_missing).sum(axis=0) for answer in answers]
    table = np.column_stack([*shares, 1 - (~is_missing).mean(axis=0)])
    return r_matrix(table, names, [*map(as_text, answers.tolist()), "miss"])
