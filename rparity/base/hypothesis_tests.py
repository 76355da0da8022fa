"""The tests that labs run beside a method: ``t.test``, ``cor.test`` and ``chisq.test``."""

import math
import textwrap
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.combining import factor
from rparity.base.covariance import cor
from rparity.base.iteration import split
from rparity.base.tables import table
from rparity.numerics.types import Floats
from rparity.values.arguments import match_choice, refuse_argument
from rparity.values.conditions import warn
from rparity.values.formula import formula_sides
from rparity.values.numbers import format_number, format_numbers
from rparity.values.printing import format_vector
from rparity.values.result import Result, component
from rparity.values.vectors import RArray, make_frame, read

_EPSILON = float(np.finfo(np.float64).eps)


class Htest(Result):
    """A test's result. `data_name` is R's text of the data, which a translation passes on."""

    r_class = ("htest",)
    statistic: pd.Series
    parameter: pd.Series | None = component(optional=True, default=None)
    p_value: float
    conf_int: Floats | None = component(optional=True, default=None)
    estimate: pd.Series | None = component(optional=True, default=None)
    null_value: pd.Series | None = component(optional=True, default=None)
    stderr: float | None = component(optional=True, default=None)
    alternative: str | None = component(optional=True, default=None)
    method: str
    data_name: str
    _level: float = 0.95

    def format(self, digits: int = 7) -> str:
        numbers = {**self.statistic, **({} if self.parameter is None else self.parameter)}
        parts = [
            f"{name} = {format_number(value, max(1, digits - 2))}"
            for name, value in numbers.items()
        ]
        p = format_number(self.p_value, max(1, digits - 3))
        parts.append(f"p-value {'< 2.2e-16' if self.p_value < _EPSILON else f'= {p}'}")
        lines = [
            "",
            f"\t{self.method}",
            "",
            f"data:  {self.data_name}",
            *textwrap.wrap(", ".join(parts), 71),
        ]
        if self.null_value is not None and self.conf_int is not None:
            ((name, value),) = self.null_value.items()
            lines.append(
                f"alternative hypothesis: true {name} is not equal to {format_number(value)}"
            )
            lines.append(f"{format_number(100 * self._level)} percent confidence interval:")
            lines.append(f" {' '.join(format_numbers(self.conf_int, digits))}")
            lines += ["sample estimates:", format_vector(self.estimate, digits)]
        return "\n".join([*lines, ""])


def t_test(
    x: Any,
    y: Any = None,
    *,
    mu: float = 0,
    var_equal: bool = False,
    conf_level: float = 0.95,
    data: Any = None,
    data_name: str = "x",
) -> Htest:
    """Return R's two-sided ``t.test`` of one mean, or of two, also as ``"value ~ group"``."""
    from scipy.special import stdtr, stdtrit

    estimates, difference = ["mean of x", "mean of y"], "difference in means"
    if isinstance(x, str):
        groups, data_name = _groups(x, y if data is None else data)
        if len(groups) != 2:
            raise ValueError("grouping factor must have exactly 2 levels")
        x, y = groups.values()
        estimates = [f"mean in group {name}" for name in groups]
        difference += f" between {' and '.join(f'group {name}' for name in groups)}"

    samples = [
        values[~np.isnan(values)]
        for v in (x, y)
        if v is not None
        for values in [read(v).numbers().ravel()]
    ]
    if min(map(len, samples)) < 2:
        raise ValueError("not enough 'x' observations")
    sizes, means = np.array([len(s) for s in samples]), np.array([s.mean() for s in samples])
    variances, freedom = np.array([s.var(ddof=1) for s in samples]), float((sizes - 1).sum())
    if var_equal:
        variances[:] = ((sizes - 1) * variances).sum() / freedom
    shares = variances / sizes
    if y is not None and not var_equal:
        freedom = shares.sum() ** 2 / (shares**2 / (sizes - 1)).sum()
    error, centre = math.sqrt(shares.sum()), means[0] - means[1:].sum()
    if not error:
        raise ValueError("data are essentially constant")
    t, reach = (centre - mu) / error, stdtrit(freedom, (1 + conf_level) / 2) * error
    two = " Two Sample t-test" if var_equal else "Welch Two Sample t-test"
    return Htest(
        statistic=pd.Series({"t": t}),
        parameter=pd.Series({"df": freedom}),
        p_value=float(2 * stdtr(freedom, -abs(t))),
        conf_int=np.array([centre - reach, centre + reach]),
        estimate=pd.Series(means, estimates[: len(means)]),
        null_value=pd.Series({"mean" if y is None else difference: float(mu)}),
        stderr=error,
        alternative="two.sided",
        method="One Sample t-test" if y is None else two,
        data_name=data_name,
        _level=conf_level,
    )


def _groups(formula: str, data: Any) -> tuple[dict[str, Floats], str]:
    """Return the values in each group of ``"value ~ group"``, and R's name for these data."""
    response, terms = formula_sides(formula, data)
    if len(response) != 1 or len(terms) != 1:
        raise ValueError("'formula' missing or incorrect: write one column on each side")
    complete = data[[*response, *terms]].dropna()
    groups = split(read(complete[response[0]]).numbers(), factor(complete[terms[0]]))
    return groups, f"{response[0]} by {terms[0]}"


def kruskal_test(x: Any, g: Any = None, *, data: Any = None, data_name: str = "x and g") -> Htest:
    """Return R's ``kruskal.test`` of values and their groups, also as ``"value ~ group"``."""
    from scipy.stats import kruskal

    if isinstance(x, str):
        groups, data_name = _groups(x, g if data is None else data)
    else:
        groups, _ = _groups("x ~ g", make_frame([x, g], ["x", "g"], None))
    found = kruskal(*groups.values())
    return Htest(
        statistic=pd.Series({"Kruskal-Wallis chi-squared": found.statistic}),
        parameter=pd.Series({"df": len(groups) - 1}),
        p_value=float(found.pvalue),
        method="Kruskal-Wallis rank sum test",
        data_name=data_name,
    )


def bartlett_test(x: Any, g: Any = None, *, data: Any = None, data_name: str = "x and g") -> Htest:
    """Return R's ``bartlett.test`` of equal variances, also as ``"value ~ group"``."""
    from scipy.stats import bartlett

    if isinstance(x, str):
        groups, data_name = _groups(x, g if data is None else data)
    else:
        groups, _ = _groups("x ~ g", make_frame([x, g], ["x", "g"], None))
    if len(groups) < 2 or min(map(len, groups.values())) < 2:
        raise ValueError("there must be at least 2 observations in each group, and two groups")
    found = bartlett(*groups.values())
    parts = {"statistic": pd.Series({"Bartlett's K-squared": found.statistic})}
    parts |= {"parameter": pd.Series({"df": len(groups) - 1}), "p.value": float(found.pvalue)}
    method = "Bartlett test of homogeneity of variances"
    return Htest.of_list(parts | {"data.name": data_name, "method": method})


def correlation_t_test(r: Any, n: Any) -> tuple[Any, Any]:
    """Return the t statistics and two-sided p-values of correlations of `n` pairs."""
    from scipy.special import stdtr

    with np.errstate(all="ignore"):
        t = np.sqrt(n - 2) * r / np.sqrt(1 - r * r)
    return t, 2 * stdtr(n - 2, -np.abs(t))


def cor_test(
    x: Any, y: Any, *, method: str = "pearson", conf_level: float = 0.95, data_name: str = "x and y"
) -> Htest:
    """Return R's two-sided ``cor.test`` of Pearson's correlation."""
    from scipy.special import ndtri

    if not "pearson".startswith(method):
        refuse_argument("cor_test", "method", "for ranks, use scipy's spearmanr or kendalltau")
    pairs = np.column_stack([read(x).numbers(), read(y).numbers()])
    pairs = pairs[~np.isnan(pairs).any(axis=1)]
    if (n := len(pairs)) < 4:
        raise ValueError("not enough finite observations")
    r = np.float64(cor(pairs[:, 0], pairs[:, 1]))
    with np.errstate(divide="ignore"):
        (t, p), z = correlation_t_test(r, n), np.arctanh(r)
    return Htest(
        statistic=pd.Series({"t": t}),
        parameter=pd.Series({"df": n - 2}),
        p_value=float(p),
        conf_int=np.tanh(z + np.array([-1, 1]) * ndtri((1 + conf_level) / 2) / math.sqrt(n - 3)),
        estimate=pd.Series({"cor": r}),
        null_value=pd.Series({"correlation": 0.0}),
        alternative="two.sided",
        method="Pearson's product-moment correlation",
        data_name=data_name,
        _level=conf_level,
    )


def chisq_test(x: Any, y: Any = None, correct: bool = True, *, data_name: str = "x") -> Htest:
    """Return R's ``chisq.test`` of independence, for a two-way table or two vectors."""
    from scipy.special import chdtrc

    given = read(x if y is None else table(x, y))
    if not given.is_matrix or min(given.data.shape) < 2:
        raise ValueError("the table needs at least two rows and two columns")
    counts = given.numbers()
    n, rows, columns = counts.sum(), counts.sum(axis=1, keepdims=True), counts.sum(axis=0)
    expected = rows * columns / n
    gaps = counts - expected
    yates = min(0.5, np.abs(gaps).min()) if correct and counts.shape == (2, 2) else 0.0
    if (expected < 5).any():
        warn("Chi-squared approximation may be incorrect")
    statistic, freedom = (
        ((np.abs(gaps) - yates) ** 2 / expected).sum(),
        (len(rows) - 1) * (len(columns) - 1),
    )
    found = Htest(
        statistic=pd.Series({"X-squared": statistic}),
        parameter=pd.Series({"df": freedom}),
        p_value=float(chdtrc(freedom, statistic)),
        method="Pearson's Chi-squared test"
        + (" with Yates' continuity correction" if yates else ""),
        data_name=data_name,
    )
    found["observed"], found["expected"] = (
        given.write(),
        RArray("double", expected, given.names).write(),
    )
    found["residuals"] = given.holding("double", np.ravel(gaps / np.sqrt(expected), "F")).write()
    spread = np.sqrt(expected * (1 - rows / n) * (1 - columns / n))
    found["stdres"] = given.holding("double", np.ravel(gaps / spread, "F")).write()
    return found


def p_adjust(p: Any, method: str = "holm") -> Any:
    """Return R's ``p.adjust`` by the methods of Holm, Bonferroni, or Benjamini and Hochberg."""
    method = match_choice(method, ("holm", "bonferroni", "BH", "fdr", "none"), "method")
    vector = read(p).as_vector()
    order = np.argsort(vector.numbers(), kind="stable")[: (~vector.missing).sum()]
    rising, n, adjusted = vector.data[order], len(order), vector.data.copy()
    if method == "holm":
        rising = np.maximum.accumulate(np.arange(n, 0, -1) * rising)
    elif method in ("BH", "fdr"):
        rising = np.minimum.accumulate((n / np.arange(1, n + 1) * rising)[::-1])[::-1]
    adjusted[order] = np.minimum(rising * n if method == "bonferroni" else rising, 1)
    return RArray("double", adjusted, vector.names).write()
