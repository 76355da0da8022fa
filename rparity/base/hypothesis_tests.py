"""A test's result, and the tests of means and variances, such as ``t.test`` and ``var.test``."""

import math
import textwrap
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.combining import factor
from rparity.base.iteration import split
from rparity.base.lm_summary import format_p_values
from rparity.numerics.types import Floats
from rparity.values.arguments import as_number, match_choice
from rparity.values.formula import formula_sides
from rparity.values.labels import r_matrix
from rparity.values.layout import lay_matrix
from rparity.values.numbers import format_number, format_numbers
from rparity.values.printing import format_vector
from rparity.values.result import Result, component
from rparity.values.vectors import RArray, make_frame, read

_EPSILON = float(np.finfo(np.float64).eps)
_ADJUSTMENTS = ("holm", "bonferroni", "BH", "fdr", "none")
_RELATIONS = {"two.sided": "not equal to", "less": "less than", "greater": "greater than"}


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
        parts = [
            f"{name} = {text}"
            for numbers in (self.statistic, self.parameter)
            if numbers is not None
            for name, text in zip(
                numbers.index, format_numbers(numbers.to_numpy(), max(1, digits - 2)), strict=True
            )
        ]
        p = format_number(self.p_value, max(1, digits - 3))
        parts.append(f"p-value {'< 2.2e-16' if self.p_value < _EPSILON else f'= {p}'}")
        lines = ["", f"\t{self.method.strip()}", "", f"data:  {self.data_name}"]
        lines += textwrap.wrap(" ".join(", ".join(parts).split()), 71, break_on_hyphens=False)
        if self.null_value is not None and self.alternative is not None:
            ((name, value),) = self.null_value.items()
            claim = f"{_RELATIONS[self.alternative]} {format_number(value)}"
            lines.append(f"alternative hypothesis: true {name} is {claim}")
        if self.conf_int is not None:
            lines.append(f"{format_number(100 * self._level)} percent confidence interval:")
            lines.append(f" {' '.join(format_numbers(self.conf_int, digits))}")
        if self.estimate is not None:
            lines += ["sample estimates:", format_vector(self.estimate, digits)]
        return "\n".join([*lines, ""])


def htest(level: float = 0.95, **parts: Any) -> Htest:
    """Make a result with these components, in this order. A dict stands for a named vector."""
    made = Htest.of_list(
        {
            name.replace("_", "."): pd.Series(value) if isinstance(value, dict) else value
            for name, value in parts.items()
        }
    )
    made._level = level
    return made


def as_side(alternative: str) -> str:
    """Complete the name of an alternative hypothesis."""
    return match_choice(alternative, list(_RELATIONS), "alternative")


def p_of_tails(lower: float, upper: float, side: str) -> float:
    """Return the p-value, from the chances of a statistic as low and of one as high."""
    both = np.minimum(2 * np.minimum(lower, upper), 1)
    return float({"less": lower, "greater": upper, "two.sided": both}[side])


def interval_ends(conf_level: float, side: str) -> Floats:
    """Return the chances at which a confidence interval starts and ends."""
    if not 0 < (level := as_number(conf_level, "conf_level")) < 1:
        raise ValueError(f"'conf.level' must be a single number between 0 and 1 (got {level})")
    ends = {"less": (0, level), "greater": (1 - level, 1)}
    return np.array(ends.get(side, ((1 - level) / 2, (1 + level) / 2)), np.float64)


def t_test(
    x: Any,
    y: Any = None,
    alternative: str = "two.sided",
    mu: float = 0,
    paired: bool = False,
    var_equal: bool = False,
    conf_level: float = 0.95,
    *,
    data: Any = None,
    data_name: str = "x",
) -> Htest:
    """Return R's ``t.test`` of one mean, of pairs, or of two means, also as ``"value ~ group"``."""
    from scipy.special import stdtr, stdtrit

    side, mu = as_side(alternative), as_number(mu, "mu")
    named, data_name = samples_of(x, y, data, data_name, paired)
    estimates, null = [f"mean of {name}" for name in named], "difference in means"
    method = " Two Sample t-test" if var_equal else "Welch Two Sample t-test"
    if isinstance(x, str):
        estimates = [f"mean in group {name}" for name in named]
        null += f" between {' and '.join(f'group {name}' for name in named)}"
    elif paired:
        estimates, null, method = ["mean difference"], "mean difference", "Paired t-test"
    elif y is None:
        null, method = "mean", "One Sample t-test"
    sizes, means, variances = _moments(named)
    freedom = float((sizes - 1).sum())
    if var_equal:
        variances[:] = ((sizes - 1) * variances).sum() / freedom
    shares = variances / sizes
    error, centre = math.sqrt(shares.sum()), means[0] - means[1:].sum()
    if error <= 10 * _EPSILON * np.abs(means).max():
        raise ValueError("data are essentially constant")
    if len(named) == 2 and not var_equal:
        freedom = shares.sum() ** 2 / (shares**2 / (sizes - 1)).sum()
    t, ends = (centre - mu) / error, interval_ends(conf_level, side)
    reach = np.where(ends % 1, stdtrit(freedom, ends), [-np.inf, np.inf])
    return htest(
        conf_level,
        statistic={"t": t},
        parameter={"df": freedom},
        p_value=p_of_tails(stdtr(freedom, t), stdtr(freedom, -t), side),
        conf_int=centre + reach * error,
        estimate=pd.Series(means, estimates),
        null_value={null: mu},
        stderr=error,
        alternative=side,
        method=method,
        data_name=data_name,
    )


def var_test(
    x: Any,
    y: Any = None,
    ratio: float = 1,
    alternative: str = "two.sided",
    conf_level: float = 0.95,
    *,
    data: Any = None,
    data_name: str = "x and y",
) -> Htest:
    """Return R's ``var.test`` of two variances, also as ``"value ~ group"``."""
    from scipy.special import fdtr, fdtrc, fdtri

    side, ratio = as_side(alternative), as_number(ratio, "ratio")
    named, data_name = samples_of(x, y, data, data_name)
    if len(named) != 2:
        raise TypeError("var_test needs two samples")
    sizes, _, variances = _moments(named)
    above, below = sizes - 1
    with np.errstate(all="ignore"):
        estimate = variances[0] / variances[1]
        interval = estimate / fdtri(above, below, 1 - interval_ends(conf_level, side))
    f = estimate / ratio
    return htest(
        conf_level,
        statistic={"F": f},
        parameter={"num df": above, "denom df": below},
        p_value=p_of_tails(fdtr(above, below, f), fdtrc(above, below, f), side),
        conf_int=interval,
        estimate={"ratio of variances": estimate},
        null_value={"ratio of variances": ratio},
        alternative=side,
        method="F test to compare two variances",
        data_name=data_name,
    )


def oneway_test(formula: str, data: Any = None, *, var_equal: bool = False) -> Htest:
    """Return R's ``oneway.test`` of equal means in ``"value ~ group"``, by Welch's method."""
    from scipy.special import fdtrc

    groups, data_name = _groups(formula, data)
    if (k := len(groups)) < 2:
        raise ValueError("not enough groups")
    sizes, means, variances = _moments(groups)
    below = float(sizes.sum() - k)
    with np.errstate(all="ignore"):
        weights = sizes / (((sizes - 1) * variances).sum() / below if var_equal else variances)
        shares = weights / weights.sum()
        f = (weights * (means - shares @ means) ** 2).sum() / (k - 1)
    if not var_equal:
        unevenness = ((1 - shares) ** 2 / (sizes - 1)).sum() / (k * k - 1)
        f, below = f / (1 + 2 * (k - 2) * unevenness), 1 / (3 * unevenness)
    return htest(
        statistic={"F": f},
        parameter={"num df": k - 1.0, "denom df": below},
        p_value=float(fdtrc(k - 1, below, f)),
        method="One-way analysis of means" + " (not assuming equal variances)" * (not var_equal),
        data_name=data_name.replace(" by ", " and "),
    )


def samples_of(
    x: Any, y: Any, data: Any, data_name: str, paired: bool = False
) -> tuple[dict[str, Floats], str]:
    """Return one sample or two, without NA, and R's name for them. Pairs give their differences."""
    if isinstance(x, str):
        if paired:
            raise ValueError("cannot use 'paired' in formula method: pass the two vectors")
        groups, data_name = _groups(x, y if data is None else data)
        if len(groups) != 2:
            raise ValueError("grouping factor must have exactly 2 levels")
        return groups, data_name
    given = {
        name: read(v).numbers().ravel("F") for name, v in (("x", x), ("y", y)) if v is not None
    }
    if paired:
        if y is None or len(given["x"]) != len(given["y"]):
            raise ValueError("'x' and 'y' must have the same length in a paired test")
        given = {"x": given["x"] - given["y"]}
    return {name: values[~np.isnan(values)] for name, values in given.items()}, data_name


def _moments(samples: dict[str, Floats]) -> Any:
    """Return the samples' sizes, means and variances."""
    for name, values in samples.items():
        if len(values) < 2:
            raise ValueError(f"not enough '{name}' observations")
    sizes = np.array([len(values) for values in samples.values()])
    return sizes, *np.transpose([(v.mean(), v.var(ddof=1)) for v in samples.values()])


def _groups(formula: str, data: Any) -> tuple[dict[str, Floats], str]:
    """Return the values in each group of ``"value ~ group"``, and R's name for these data."""
    response, terms = formula_sides(formula, data)
    if len(response) != 1 or len(terms) != 1:
        raise ValueError("'formula' missing or incorrect: write one column on each side")
    complete = data[[*response, *terms]].dropna()
    values, labels = (complete[name].array for name in (*response, *terms))
    is_factor = isinstance(labels, pd.Categorical)
    groups = split(
        read(values).numbers(), labels.remove_unused_categories() if is_factor else factor(labels)
    )
    return groups, f"{response[0]} by {terms[0]}"


def _grouped(x: Any, g: Any, data: Any, data_name: str) -> tuple[dict[str, Floats], str]:
    """Return the groups of a formula, a list, or values and labels, and R's name for them."""
    if isinstance(x, str):
        return _groups(x, g if data is None else data)
    if g is None:  # a list or a frame, with a sample in each part
        samples = [read(x[name]).numbers() for name in (x if hasattr(x, "keys") else range(len(x)))]
        x, g = np.concatenate(samples), np.repeat(np.arange(len(samples)), [*map(len, samples)])
    return _groups("x ~ g", make_frame([x, g], ["x", "g"], None))[0], data_name


def kruskal_test(x: Any, g: Any = None, *, data: Any = None, data_name: str = "x and g") -> Htest:
    """Return R's ``kruskal.test`` of values and their groups, also as ``"value ~ group"``."""
    from scipy.stats import kruskal

    groups, data_name = _grouped(x, g, data, data_name)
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

    groups, data_name = _grouped(x, g, data, data_name)
    if len(groups) < 2 or min(map(len, groups.values())) < 2:
        raise ValueError("there must be at least 2 observations in each group, and two groups")
    found = bartlett(*groups.values())
    return htest(
        statistic={"Bartlett's K-squared": found.statistic},
        parameter={"df": len(groups) - 1},
        p_value=float(found.pvalue),
        data_name=data_name,
        method="Bartlett test of homogeneity of variances",
    )


def correlation_t_test(r: Any, n: Any) -> tuple[Any, Any]:
    """Return the t statistics and two-sided p-values of correlations of `n` pairs."""
    from scipy.special import stdtr

    with np.errstate(all="ignore"):
        t = np.sqrt(n - 2) * r / np.sqrt(1 - r * r)
    return t, 2 * stdtr(n - 2, -np.abs(t))


class PairwiseHtest(Result):
    """A p-value for each pair of groups."""

    r_class = ("pairwise.htest",)
    method: str
    data_name: str
    p_value: pd.DataFrame
    p_adjust_method: str

    def format(self, digits: int = 7) -> str:
        p = self.p_value.to_numpy()
        texts = np.where(
            np.isnan(p), "-", np.reshape(format_p_values(p.ravel(), max(1, digits - 5)), p.shape)
        )
        names = (axis.tolist() for axis in self.p_value.axes)
        return (
            f"\n\tPairwise comparisons using {self.method} \n\ndata:  {self.data_name} \n\n"
            f"{lay_matrix(texts.T.tolist(), *names, right=False)}\n\n"
            f"P value adjustment method: {self.p_adjust_method} "
        )


def pairwise_t_test(
    x: Any, g: Any, p_adjust_method: str = "holm", *, data_name: str = "x and g"
) -> PairwiseHtest:
    """Return R's ``pairwise.t.test`` of all pairs of groups, with their pooled variance."""
    from scipy.special import stdtr

    groups, method = (
        _grouped(x, g, None, "")[0],
        match_choice(p_adjust_method, _ADJUSTMENTS, "method"),
    )
    sizes, means, variances = _moments(groups)
    freedom, names = (sizes - 1).sum(), list(groups)
    errors = np.sqrt((sizes - 1) @ variances / freedom * (1 / sizes[1:, None] + 1 / sizes[:-1]))
    p = 2 * stdtr(freedom, -np.abs(means[1:, None] - means[:-1]) / errors)
    is_pair = np.tri(len(p), dtype=bool)
    p[is_pair], p[~is_pair] = p_adjust(p[is_pair], method), np.nan
    return PairwiseHtest(
        method="t tests with pooled SD",
        data_name=data_name,
        p_value=r_matrix(p, names[1:], names[:-1]),
        p_adjust_method=method,
    )


def p_adjust(p: Any, method: str = "holm") -> Any:
    """Return R's ``p.adjust`` by the methods of Holm, Bonferroni, or Benjamini and Hochberg."""
    method = match_choice(method, _ADJUSTMENTS, "method")
    vector = read(p).as_vector()
    order = np.argsort(vector.numbers(), kind="stable")[: (~vector.missing).sum()]
    rising, n, adjusted = vector.data[order], len(order), vector.data.copy()
    if method == "holm":
        rising = np.maximum.accumulate(np.arange(n, 0, -1) * rising)
    elif method in ("BH", "fdr"):
        rising = np.minimum.accumulate((n / np.arange(1, n + 1) * rising)[::-1])[::-1]
    adjusted[order] = np.minimum(rising * n if method == "bonferroni" else rising, 1)
    return RArray("double", adjusted, vector.names).write()
