"""Densities, probabilities and quantiles of the usual distributions, from scipy."""

from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Any

import numpy as np

from rparity.base.operators import same_form
from rparity.values.columns import cycled
from rparity.values.vectors import read

_NEEDED: Any = Parameter.empty


def _family(name: str, in_scipy: Callable[..., Any], **parameters: Any) -> list[Callable[..., Any]]:
    """Return R's d, p and q functions. `in_scipy` turns R's parameters into a distribution."""

    def made(letter: str, first: str, what: str, **options: bool) -> Callable[..., Any]:
        listed = {first: _NEEDED, **parameters, **options}
        kind = Parameter.POSITIONAL_OR_KEYWORD
        signature = Signature(
            [Parameter(key, kind, default=value) for key, value in listed.items()]
        )

        def function(*args: Any, **named: Any) -> Any:
            from scipy import stats

            given = signature.bind(*args, **named)
            given.apply_defaults()
            arrays = [read(given.arguments[key]) for key in (first, *parameters)]
            n = max(array.data.size for array in arrays)
            x, *rest = (cycled(array.numbers().ravel("F"), n) for array in arrays)
            with np.errstate(all="ignore"):
                values = _computed(in_scipy(stats, *rest), letter, x, given.arguments)
            form = next(array for array in arrays if array.data.size == n)
            return same_form(form, "double", values)

        function.__name__ = function.__qualname__ = letter + name
        function.__doc__ = f"Return R's ``{letter}{name}``: the {what}."
        function.__signature__ = signature  # type: ignore[attr-defined]
        return function

    return [
        made("d", "x", "density", log=False),
        made("p", "q", "probability up to `q`", lower_tail=True),
        made("q", "p", "quantile", lower_tail=True),
    ]


def _computed(distribution: Any, letter: str, x: Any, given: dict[str, Any]) -> Any:
    if letter == "d":
        is_discrete = "pmf" in dir(distribution.dist)
        log_density = distribution.logpmf if is_discrete else distribution.logpdf
        density = distribution.pmf if is_discrete else distribution.pdf
        return log_density(x) if given["log"] else density(x)
    if letter == "p":
        return distribution.cdf(x) if given["lower_tail"] else distribution.sf(x)
    return distribution.ppf(x) if given["lower_tail"] else distribution.isf(x)


dnorm, pnorm, qnorm = _family("norm", lambda s, mean, sd: s.norm(mean, sd), mean=0, sd=1)
dunif, punif, qunif = _family("unif", lambda s, a, b: s.uniform(a, b - a), min=0, max=1)
dexp, pexp, qexp = _family("exp", lambda s, rate: s.expon(scale=1 / rate), rate=1)
dchisq, pchisq, qchisq = _family("chisq", lambda s, df: s.chi2(df), df=_NEEDED)
dt, pt, qt = _family("t", lambda s, df: s.t(df), df=_NEEDED)
df, pf, qf = _family("f", lambda s, df1, df2: s.f(df1, df2), df1=_NEEDED, df2=_NEEDED)
dbinom, pbinom, qbinom = _family("binom", lambda s, n, p: s.binom(n, p), size=_NEEDED, prob=_NEEDED)
dpois, ppois, qpois = _family("pois", lambda s, mean: s.poisson(mean), lambda_=_NEEDED)
