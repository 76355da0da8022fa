"""psych's first look at a table: ``describe`` and ``corr.test``."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.base.covariance import cor
from rparity.base.hypothesis_tests import correlation_t_test, p_adjust
from rparity.base.patterns import abbreviate
from rparity.numerics import extended
from rparity.numerics.types import Floats
from rparity.values.arguments import format_call, r_function
from rparity.values.columns import NUMERIC_KINDS, column_kind, column_numbers
from rparity.values.labels import r_matrix, r_names
from rparity.values.names import make_unique
from rparity.values.numbers import UNDEFINED, as_text, round_r
from rparity.values.printing import FRAME_STYLES, STYLE, format_frame, format_r
from rparity.values.quartiles import quantiles
from rparity.values.result import Result
from rparity.values.vectors import read

_STATISTICS = ("n", "mean", "sd", "median", "trimmed", "mad", "min", "max", "range")


def describe(
    x: Any, *, skew: bool = True, ranges: bool = True, trim: float = 0.1, IQR: bool = False
) -> pd.DataFrame:
    """Return psych's ``describe``. A star marks a column that is described by its levels' codes."""
    frame = pd.DataFrame(x) if np.ndim(x) == 2 else pd.DataFrame(np.asarray(x)[:, None])
    names = r_names(frame.columns) or [f"X{j + 1}" for j in range(frame.shape[1])]
    columns = [column for _, column in frame.items()]
    with np.errstate(all="ignore"):
        rows = [_described(column_numbers(column), trim) for column in columns]
    labels = [
        name if column_kind(column) in NUMERIC_KINDS else f"{name}*"
        for name, column in zip(names, columns, strict=True)
    ]
    table = pd.DataFrame(rows, labels, [*_STATISTICS, "skew", "kurtosis", "se"], np.float64)
    if not skew:
        table = table.drop(columns=["trimmed", "mad", "skew", "kurtosis"])
    if not ranges:
        table = table.drop(columns=list(_STATISTICS[3:]), errors="ignore")
    if IQR:
        known = (values[~np.isnan(values)] for values in map(column_numbers, columns))
        table["IQR"] = [np.ptp(quantiles(values, [0.25, 0.75])) for values in known]
    table.insert(0, "vars", np.arange(1, len(table) + 1))
    table.attrs[STYLE] = "describe"
    return table


def _described(values: Floats, trim: float) -> list[float]:
    ordered = np.sort(values[~np.isnan(values)])
    if not (n := len(ordered)):
        centres = [UNDEFINED, np.nan, np.nan, UNDEFINED, np.nan]
        return [0, *centres, np.inf, -np.inf, -np.inf, np.nan, np.nan, np.nan]
    mean = extended.mean(values[~np.isnan(values)])
    median, cut = (ordered[(n - 1) // 2] + ordered[n // 2]) / 2, int(n * trim)
    gaps = ordered - mean
    squares = gaps * gaps
    sd = np.sqrt(squares.sum() / (n - 1)) if n > 1 else np.nan
    trimmed = extended.mean(ordered[cut : n - cut]) if trim < 0.5 else median
    skew = float(squares @ gaps) / (n * sd**3)
    kurtosis = float(squares @ squares) / (n * sd**4) - 3
    return [
        *(n, mean, sd, median, trimmed, 1.4826 * np.median(np.abs(ordered - median))),
        *(ordered[0], ordered[-1], ordered[-1] - ordered[0]),
        *(skew, kurtosis, sd / np.sqrt(n)),
    ]


def _format_description(table: pd.DataFrame, digits: int = 2) -> str:
    numbers = table.select_dtypes("float")
    return format_frame(table.assign(**{n: round_r(c, digits) for n, c in numbers.items()}))


FRAME_STYLES["describe"] = _format_description


class CorrTest(Result):
    """Correlations and their tests. Above its diagonal, `p` is adjusted for the number of tests."""

    r_class = ("psych", "corr.test")

    r: pd.DataFrame
    n: Any
    t: pd.DataFrame
    p: pd.DataFrame
    p_adj: Any
    se: pd.DataFrame
    sef: Any
    adjust: str
    sym: bool
    ci: pd.DataFrame
    ci2: pd.DataFrame
    ci_adj: pd.DataFrame
    stars: pd.DataFrame
    Call: str

    def format(self, digits: int = 2) -> str:
        r, p = (
            format_r(read(m).holding("double", round_r(m, digits)).write())
            for m in (self.r, self.p)
        )
        return (
            f"Call:{self.Call}\nCorrelation matrix \n{r}\nSample Size \n{format_r(self.n)}\n"
            "Probability values (Entries above the diagonal are adjusted for multiple tests.) \n"
            f"{p}\n\n To see confidence intervals of the correlations, print with the short=FALSE "
            "option"
        )


@r_function
def corr_test(
    x: Any,
    *,
    use: str = "pairwise",
    method: str = "pearson",
    adjust: str = "holm",
    alpha: float = 0.05,
) -> CorrTest:
    """Return psych's ``corr.test`` of all the pairs of columns."""
    from scipy.special import ndtri

    data = read(x)
    names, present = data.names[1], 1.0 - data.missing
    r, n = np.asarray(cor(x, use=use, method=method)), present.T @ present
    below = np.triu_indices(len(r), 1)[::-1]
    with np.errstate(all="ignore"):
        se, z = np.sqrt((1 - r * r) / (n - 2)), np.arctanh(r[below])
    t, p = correlation_t_test(r, n)
    raw, adjusted = p[below], p_adjust(p[below], adjust)
    p.T[below] = adjusted
    tests = (
        len(raw) - np.argsort(np.argsort(-np.abs(z), kind="stable"))
        if adjust == "holm"
        else len(raw)
    )
    errors = 1 / np.sqrt(n[below] - 3)
    reach, wider = (ndtri(1 - alpha / (2 * count)) * errors for count in (1, tests))
    short = abbreviate(names, 5).tolist() if names else ["NA"] * len(r)
    pairs = make_unique([f"{short[j]}-{short[i]}" for i, j in zip(*below, strict=True)])
    ends = {"lower": np.tanh(z - reach), "r": r[below], "upper": np.tanh(z + reach), "p": raw}
    marks = np.select([p < 0.001, p < 0.01, p < 0.05], ["***", "**", "*"], " ")
    stars = np.vectorize(as_text, otypes=[object])(round_r(r, 2)) + marks.astype(object)
    is_even = n.min() == n.max()

    def square(values: Any) -> pd.DataFrame:
        return r_matrix(values, names, names)

    return CorrTest(
        r=square(r),
        n=n.max() if is_even else square(n),
        t=square(t),
        p=square(p),
        p_adj=square(p) if adjust == "none" else p.T[np.tril_indices(len(r), -1)],
        se=square(se),
        sef=errors[0] if is_even else errors,
        adjust=adjust,
        sym=True,
        ci=pd.DataFrame(ends, pairs),
        ci2=pd.DataFrame(ends | {"p.adj": adjusted}),
        ci_adj=pd.DataFrame({"lower.adj": np.tanh(z - wider), "upper.adj": np.tanh(z + wider)}),
        stars=square(stars),
        Call=format_call("corr_test", {"x": x}),
    )
