"""GPArotation's functions, which rotate a matrix of loadings (Bernaards and Jennrich 2005)."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.eigen import NOT_FINITE
from rparity.base.random import rnorm
from rparity.numerics.types import Data, Floats
from rparity.reduction import rotation_criteria as criteria
from rparity.reduction.gradient_projection import descend
from rparity.reduction.loadings import Loadings, format_blanked
from rparity.reduction.rotation import row_lengths
from rparity.values.arguments import as_count, as_flag, as_number, r_function, refuse_argument
from rparity.values.data_matrix import as_data_matrix
from rparity.values.labels import r_matrix
from rparity.values.numbers import as_text, round_r
from rparity.values.printing import format_matrix
from rparity.values.result import Result, component

# Each method's title and criterion, and the name of the criterion's one option.
_METHODS: dict[str, tuple[str, Any, str | None]] = {
    "varimax": ("Varimax", criteria.varimax, None),
    "quartimax": ("Quartimax", criteria.quartimax, None),
    "quartimin": ("Quartimin", criteria.oblimin, None),
    "oblimin": ("Oblimin", criteria.oblimin, "gam"),
    "bentler": ("Bentler", criteria.bentler, None),
    "geomin": ("Geomin", criteria.geomin, "delta"),
    "infomax": ("Infomax", criteria.infomax, None),
    "cf": ("Crawford-Ferguson", criteria.crawford_ferguson, "kappa"),
}
_OBLIMINS = {0: "Quartimin", 0.5: "Biquartimin"}


class GPArotation(Result):
    """Rotated loadings. They are printed with the largest factor first, but not stored so."""

    r_class = ("GPArotation",)

    loadings: Loadings
    Phi: pd.DataFrame | None = component(optional=True)  # the correlations of oblique factors
    Th: Floats  # the new axes
    Tinit: Floats
    Table: pd.DataFrame  # a row for each step
    method: str
    methodName: str
    methodArgs: Any = component(optional=True)
    orthogonal: bool
    convergence: bool
    algorithm: str = "bb"
    fwindow: int = 10
    Gq: pd.DataFrame  # the gradient of the criterion at the loadings
    call: str | None = component(optional=True, default=None)
    n_obs: None = component(optional=True, default=None)
    correlation: None = component(optional=True, default=None)
    _unrotated: pd.DataFrame

    def r_attributes(self) -> dict[str, Any]:
        return {"A_unrotated": self._unrotated}

    def format(self, digits: int = 3, *, sortLoadings: bool = True, cutoff: float = 0.1) -> str:
        values, names = np.asarray(self.loadings), self.loadings.columns
        phi = np.eye(len(names)) if self.Phi is None else np.asarray(self.Phi)
        if sortLoadings:
            order = np.argsort(-(values * (values @ phi)).sum(axis=0), kind="stable")
            signs = np.where(values.sum(axis=0) < 0, -1, 1)
            values = (values * signs)[:, order]
            phi = (phi * np.outer(signs, signs))[np.ix_(order, order)]
        kind = "Orthogonal" if self.orthogonal else "Oblique"
        ending = "converged" if self.convergence else "NOT converged"
        shown = round_r(values, digits)
        rows = _sizes(shown, phi, self.orthogonal) | _simplicities(values)
        measures = r_matrix(round_r(list(rows.values()), digits), list(rows), names)
        text = (
            f"{kind} rotation method {self.method} {ending}."
            f"{format_blanked(r_matrix(shown, *self.loadings.axes), digits, cutoff)}\n\n"
            f"{format_matrix(measures)}"
        )
        if self.orthogonal:
            return text
        return f"{text}\n\nPhi:\n{format_matrix(r_matrix(round_r(phi, digits), names, names))}"


def _sizes(values: Floats, phi: Floats, is_orthogonal: bool) -> dict[str, Floats]:
    sizes = (values * (values @ phi)).sum(axis=0)
    shares = {"Proportion Var": sizes / len(values), "Cumulative Var": sizes.cumsum() / len(values)}
    return {"SS loadings": sizes} | (shares if is_orthogonal else {})


def _simplicities(values: Floats) -> dict[str, Floats]:
    """Return two measures of how few variables each factor rests on."""
    p, shares = len(values), values * values / (values * values).sum(axis=0)
    return {
        "AUC": np.sort(shares, axis=0)[::-1].cumsum(axis=0).mean(axis=0),
        "FSI": (p * (shares * shares).sum(axis=0) - 1) / (p - 1),
    }


@r_function
def GPForth(
    A: Data,
    Tmat: Data = None,
    normalize: bool = False,
    eps: float = 1e-5,
    maxit: int = 2000,
    method: str = "varimax",
    methodArgs: Any = None,
) -> GPArotation:
    """Rotate loadings and keep the factors uncorrelated, as R's ``GPArotation::GPForth`` does.

    The method is that of Jennrich (2001), *Psychometrika* 66, 289-306.

    Parameters
    ----------
    A : DataFrame or matrix
        Loadings, with a row for each variable.
    Tmat : matrix, optional
        The axes to start from, such as those of `Random_Start`.
    normalize : bool
        Give each row unit length while rotating.
    eps, maxit : numbers
        Stop when the gradient is shorter than `eps`, or after `maxit` steps.
    method : {"varimax", "quartimax", "quartimin", "oblimin", "bentler", "geomin", "infomax", "cf"}
        The criterion of simple structure.
    methodArgs : dict, optional
        ``gam`` for oblimin, ``delta`` for geomin, or ``kappa`` for Crawford and Ferguson's.

    Returns
    -------
    GPArotation
        With the rotated ``loadings``, the axes ``Th``, and a ``Table`` of the steps.

    Examples
    --------
    >>> GPForth([[0.6, 0.5], [0.7, 0.6], [0.7, -0.6], [0.5, -0.2]]).convergence
    True
    """
    return _as_general(rotate_by(A, Tmat, normalize, eps, maxit, method, methodArgs, False))


@r_function
def GPFoblq(
    A: Data,
    Tmat: Data = None,
    normalize: bool = False,
    eps: float = 1e-5,
    maxit: int = 2000,
    method: str = "quartimin",
    methodArgs: Any = None,
) -> GPArotation:
    """Rotate loadings and let the factors correlate, as R's ``GPArotation::GPFoblq`` does.

    The method is that of Jennrich (2002), *Psychometrika* 67, 7-19.

    Parameters
    ----------
    A, Tmat, normalize, eps, maxit, method, methodArgs
        As for `GPForth`.

    Returns
    -------
    GPArotation
        With the rotated ``loadings``, and the correlations ``Phi`` of the factors.

    Examples
    --------
    >>> GPFoblq([[0.6, 0.5], [0.7, 0.6], [0.7, -0.6], [0.5, -0.2]]).Phi.shape
    (2, 2)
    """
    return _as_general(rotate_by(A, Tmat, normalize, eps, maxit, method, methodArgs, True))


@r_function
def Varimax(
    A: Data, Tmat: Data = None, normalize: bool = False, *, eps: float = 1e-5, maxit: int = 2000
) -> GPArotation:
    """Use varimax, as R's ``GPArotation::Varimax`` does. Rows are not normalised unasked.

    Parameters
    ----------
    A, Tmat, normalize, eps, maxit
        As for `GPForth`.

    Returns
    -------
    GPArotation
        With the rotated ``loadings``.

    Examples
    --------
    >>> Varimax([[0.6, 0.5], [0.7, 0.6], [0.7, -0.6]]).orthogonal
    True
    """
    return rotate_by(A, Tmat, normalize, eps, maxit, "varimax", None, False)


@r_function
def quartimax(
    A: Data, Tmat: Data = None, normalize: bool = False, *, eps: float = 1e-5, maxit: int = 2000
) -> GPArotation:
    """Give each variable few large loadings, as R's ``GPArotation::quartimax`` does.

    Parameters
    ----------
    A, Tmat, normalize, eps, maxit
        As for `GPForth`.

    Returns
    -------
    GPArotation
        With the rotated ``loadings`` of uncorrelated factors.

    Examples
    --------
    >>> quartimax([[0.6, 0.5], [0.7, 0.6], [0.7, -0.6]]).method
    'Quartimax'
    """
    return rotate_by(A, Tmat, normalize, eps, maxit, "quartimax", None, False)


@r_function
def quartimin(
    A: Data, Tmat: Data = None, normalize: bool = False, *, eps: float = 1e-5, maxit: int = 2000
) -> GPArotation:
    """Rotate obliquely by direct quartimin, as R's ``GPArotation::quartimin`` does.

    Parameters
    ----------
    A, Tmat, normalize, eps, maxit
        As for `GPForth`.

    Returns
    -------
    GPArotation
        With the rotated ``loadings``, and the correlations ``Phi`` of the factors.

    Examples
    --------
    >>> quartimin([[0.6, 0.5], [0.7, 0.6], [0.7, -0.6]]).orthogonal
    False
    """
    return rotate_by(A, Tmat, normalize, eps, maxit, "quartimin", None, True)


@r_function
def oblimin(
    A: Data,
    Tmat: Data = None,
    gam: float = 0,
    normalize: bool = False,
    *,
    eps: float = 1e-5,
    maxit: int = 2000,
) -> GPArotation:
    """Rotate obliquely by direct oblimin, as R's ``GPArotation::oblimin`` does.

    Parameters
    ----------
    A, Tmat, normalize, eps, maxit
        As for `GPForth`.
    gam : float
        Larger values let the factors correlate more. At 0, this is `quartimin`.

    Returns
    -------
    GPArotation
        With the rotated ``loadings``, and the correlations ``Phi`` of the factors.

    Examples
    --------
    >>> oblimin([[0.6, 0.5], [0.7, 0.6], [0.7, -0.6]]).method
    'Oblimin Quartimin'
    """
    return rotate_by(A, Tmat, normalize, eps, maxit, "oblimin", {"gam": gam}, True)


@r_function
def Random_Start(k: int = 2) -> Floats:
    """Draw axes to start a rotation from, as R's ``GPArotation::Random.Start`` does.

    All orthogonal matrices are equally likely (Stewart 1980).

    Parameters
    ----------
    k : int
        The number of factors.

    Returns
    -------
    array
        An orthogonal matrix of `k` rows and columns.

    Examples
    --------
    >>> Random_Start(3).shape
    (3, 3)
    """
    k = as_count(k, "k", least=1)
    axes, triangle = np.linalg.qr(np.reshape(rnorm(k * k), (k, k)).T)
    return axes * np.sign(triangle.diagonal())


def rotate_by(
    A: Data,
    Tmat: Data,
    normalize: bool,
    eps: float,
    maxit: int,
    method: str,
    options: Any,
    is_oblique: bool,
) -> GPArotation:
    """Rotate by one of the methods, with the arguments as the user gave them."""
    data = as_data_matrix(A, name="A")
    data.require_finite(NOT_FINITE)
    if (k := data.shape[1]) < 2:
        raise ValueError("rotation does not make sense for single factor models")
    start = np.eye(k) if Tmat is None else np.array(as_data_matrix(Tmat, name="Tmat").values)
    if start.shape != (k, k):
        raise ValueError(f"non-conformable arguments: 'Tmat' must have {k} rows and columns")
    title, criterion = _criterion(method, dict(options or {}), *data.shape)
    values = (
        data.values / row_lengths(data.values) if as_flag(normalize, "normalize") else data.values
    )
    eps = as_number(eps, "eps")
    maxit = as_count(maxit, "maxit", least=0)
    path = descend(values, criterion, is_oblique, start, eps, maxit)
    steps = [
        (i, at.value, np.log10(at.steepness) / 2, length) for i, (at, length) in enumerate(path)
    ]
    end, names = path[-1][0], data.columns
    phi = end.axes.T @ end.axes if is_oblique else np.eye(k)
    return GPArotation(
        loadings=Loadings.of(data.values @ end.turn, data.index, names).with_covariance(phi),
        Phi=r_matrix(phi, names, names) if is_oblique else None,
        Th=end.axes.copy(),
        Tinit=start,
        Table=r_matrix(np.array(steps[: maxit + 1]), None, ["iter", "f", "log10(s)", "alpha"]),
        method=title,
        methodName=method,
        methodArgs=dict(options) if options else None,
        orthogonal=not is_oblique,
        convergence=len(path) <= maxit + 1,
        Gq=r_matrix(end.of_pattern, data.index),
        call="",
        _unrotated=r_matrix(np.array(values), data.index, names),
    )


def _criterion(
    method: str, options: dict[str, Any], p: int, k: int
) -> tuple[str, criteria.Criterion]:
    if method not in _METHODS:
        refuse_argument("GPArotation", f"method={method}", f"choose one of {', '.join(_METHODS)}")
    title, criterion, option = _METHODS[method]
    for name in options.keys() - {option}:
        refuse_argument("GPArotation", f"methodArgs={name}", f"{method} has no such option")
    options = {name: as_number(value, name) for name, value in options.items()}
    if method == "oblimin":
        gam = options.get("gam", 0)
        title += " " + _OBLIMINS.get(gam, f"gamma ={as_text(gam)}")
    if method == "cf":
        kappa = options.get("kappa", 0)
        named = {1: "Factor Parsimony", (k - 1) / (p + k - 2): "Parsimax", k / (2 * p): "Equamax"}
        named |= {1 / p: f"{title} Varimax", 0: f"{title} Quartimax/Quartimin"}
        title = named.get(kappa, f"{title}: kappa={as_text(kappa)}")
    return title, partial(criterion, **options)


def _as_general(fit: GPArotation) -> GPArotation:
    """List the components as the two general functions do: no call, a bare Phi and some NULLs."""
    parts: dict[str, Any] = {}
    for name in fit:
        parts[name] = fit[name]
        if name == "methodName":
            parts["methodArgs"] = None
    del parts["call"]
    if fit.Phi is not None:
        parts["Phi"] = r_matrix(fit.Phi.to_numpy())
    listed = GPArotation.of_list(parts | {"n.obs": None, "correlation": None})
    listed._unrotated = fit._unrotated
    return listed
