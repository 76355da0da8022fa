"""The families of `glm`: how a response varies, and how its mean is linked to the terms."""

import math
from typing import Any

import numpy as np

from rparity.numerics.types import Floats
from rparity.values.arguments import refuse_argument
from rparity.values.result import Result

EPSILON = float(np.finfo(np.float64).eps)
_LINKS = {"binomial": ("logit", "probit"), "gaussian": ("identity",), "poisson": ("log",)}
_FAR_LOGIT, _FAR_PROBIT = 30, 8.125890664701906  # beyond, R holds a probability just inside 0 and 1


class Family(Result):
    """A distribution and a link."""

    r_class = ("family",)
    family: str
    link: str
    dispersion: float  # NA where it is estimated

    def format(self, digits: int = 7) -> str:
        return f"\nFamily: {self.family} \nLink function: {self.link} \n"

    def linkfun(self, mu: Floats) -> Floats:
        """Return the linear predictors of means."""
        if self.link == "probit":
            from scipy.special import ndtri

            return ndtri(mu)
        if self.link == "identity":
            return mu
        return np.log(mu / (1 - mu) if self.link == "logit" else mu)

    def linkinv(self, eta: Floats) -> Floats:
        """Return the means of linear predictors."""
        if self.link == "probit":
            from scipy.special import ndtr

            return ndtr(np.clip(eta, -_FAR_PROBIT, _FAR_PROBIT))
        if self.link == "logit":
            odds = np.exp(eta)
            odds[eta < -_FAR_LOGIT], odds[eta > _FAR_LOGIT] = EPSILON, 1 / EPSILON
            return odds / (1 + odds)
        return np.maximum(np.exp(eta), EPSILON) if self.link == "log" else eta

    def mu_eta(self, eta: Floats) -> Floats:
        """Return the slopes of the means."""
        if self.link == "probit":
            return np.maximum(np.exp(-eta * eta / 2) / math.sqrt(2 * math.pi), EPSILON)
        if self.link == "logit":
            odds = np.exp(eta)
            return np.where(np.abs(eta) > _FAR_LOGIT, EPSILON, odds / ((1 + odds) * (1 + odds)))
        return self.linkinv(eta) if self.link == "log" else np.ones(len(eta))

    def variance(self, mu: Floats) -> Floats:
        """Return the variances of responses with these means, apart from the dispersion."""
        if self.family == "gaussian":
            return np.ones(len(mu))
        return mu * (1 - mu) if self.family == "binomial" else mu

    def deviances(self, y: Floats, mu: Floats) -> Floats:
        """Return each row's part of the deviance."""
        if self.family == "gaussian":
            return (y - mu) ** 2
        rest = _log_ratio(1 - y, 1 - mu) if self.family == "binomial" else mu - y
        return 2 * (_log_ratio(y, mu) + rest)


def _log_ratio(y: Floats, mu: Floats) -> Floats:
    return y * np.log(np.where(y > 0, y / mu, 1.0))


def _family(name: str, link: str) -> Family:
    if link not in _LINKS[name]:
        refuse_argument(name, f"link={link}", f"its links here are {' and '.join(_LINKS[name])}")
    return Family(family=name, link=link, dispersion=math.nan if name == "gaussian" else 1.0)


def binomial(link: str = "logit") -> Family:
    """Return R's ``binomial`` family for `glm`, with the link ``"logit"`` or ``"probit"``."""
    return _family("binomial", link)


def gaussian(link: str = "identity") -> Family:
    """Return R's ``gaussian`` family for `glm`."""
    return _family("gaussian", link)


def poisson(link: str = "log") -> Family:
    """Return R's ``poisson`` family for `glm`."""
    return _family("poisson", link)


def as_family(family: Any) -> Family:
    """Read a family, its name, or the function that makes it."""
    if isinstance(family, Family):
        return family
    name = getattr(family, "__name__", family)
    if not isinstance(name, str) or name not in _LINKS:
        raise ValueError(
            f"'family' not recognized: choose one of {', '.join(_LINKS)} (got {name!r:.40}). "
            "It is the second argument, so write data= for the frame"
        )
    return _family(name, _LINKS[name][0])
