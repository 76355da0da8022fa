"""factoextra's tables of a PCA: ``get_eigenvalue``, ``get_pca_var`` and ``get_pca_ind``."""

from typing import Any, ClassVar

import numpy as np
import pandas as pd

from rparity.numerics.types import Floats
from rparity.reduction.factominer.correspondence import Correspondence
from rparity.reduction.factominer.result import FactoPca
from rparity.reduction.loadings import Loadings
from rparity.reduction.prcomp import Prcomp
from rparity.reduction.princomp import Princomp
from rparity.values.arguments import r_function
from rparity.values.conditions import warn
from rparity.values.labels import index_of, numbered, r_matrix
from rparity.values.printing import format_matrix
from rparity.values.result import Result, component

Pca = Prcomp | Princomp | FactoPca
Axial = Pca | Correspondence  # any fit that has axes with eigenvalues


class _PcaTables(Result):
    _subject: ClassVar[str]
    _descriptions: ClassVar[tuple[str, ...]]

    def format(self, digits: int = 7) -> str:
        names = [f"${name}" for name in self][: len(self._descriptions)]
        cells = np.array([names, self._descriptions], dtype=object).T
        numbers = list(numbered("", len(cells)))
        table = format_matrix(cells, row_names=numbers, column_names=["Name", "Description"])
        return f"Principal Component Analysis Results for {self._subject}\n {'=' * 51}\n{table}"


class PcaVar(_PcaTables):
    """factoextra's results for the variables. Each table is variables by components."""

    r_class = ("factoextra", "pca_var")
    _subject = "variables"
    _descriptions = (
        "Coordinates for the variables",
        "Correlations between variables and dimensions",
        "Cos2 for the variables",
        "contributions of the variables",
    )

    coord: pd.DataFrame
    cor: pd.DataFrame
    cos2: pd.DataFrame
    contrib: pd.DataFrame


class PcaInd(_PcaTables):
    """factoextra's results for the individuals. Each table is rows by components."""

    r_class = ("factoextra", "pca_ind")
    _subject = "individuals"
    _descriptions = (
        "Coordinates for the individuals",
        "Cos2 for the individuals",
        "contributions of the individuals",
    )

    coord: pd.DataFrame
    cos2: pd.DataFrame
    contrib: pd.DataFrame
    dist: pd.Series | None = component(optional=True, default=None)  # only of FactoMineR's PCA


@r_function
def get_eigenvalue(X: Axial) -> pd.DataFrame:
    """Tabulate the components' variances, as R's ``factoextra::get_eigenvalue`` does.

    Parameters
    ----------
    X : Prcomp, Princomp, or the result of `PCA`, `CA` or `MCA`
        The fit.

    Returns
    -------
    DataFrame
        With ``eigenvalue``, ``variance.percent`` and ``cumulative.variance.percent``.

    References
    ----------
    Husson, F., Lê, S. and Pagès, J. (2010). Exploratory Multivariate Analysis by Example Using R.
    Chapman and Hall.

    Examples
    --------
    >>> from rparity import data, prcomp
    >>> get_eigenvalue(prcomp(data("USArrests"), scale=True))["variance.percent"].round().tolist()
    [62.0, 25.0, 9.0, 4.0]
    """
    variances = deviations(X) ** 2
    with np.errstate(all="ignore"):
        shares = variances * 100 / variances.sum()
    columns = ["eigenvalue", "variance.percent", "cumulative.variance.percent"]
    table = np.column_stack([variances, shares, shares.cumsum()])
    wrap: Any = r_matrix if isinstance(X, FactoPca | Correspondence) else pd.DataFrame  # as in R
    return wrap(table, numbered("Dim.", len(variances)), columns)


@r_function
def get_pca_var(res_pca: Pca) -> PcaVar:
    """Describe the variables of a PCA, as R's ``factoextra::get_pca_var`` does.

    Parameters
    ----------
    res_pca : Prcomp, Princomp or the result of `PCA`
        The principal components.

    Returns
    -------
    PcaVar
        With ``coord`` (loadings times standard deviations), ``cor`` (the same, and correlations
        only if the data were scaled), their squares ``cos2``, and ``contrib`` in percent.

    References
    ----------
    Husson, F., Lê, S. and Pagès, J. (2010). Exploratory Multivariate Analysis by Example Using R.
    Chapman and Hall.

    Examples
    --------
    >>> from rparity import data, prcomp
    >>> get_pca_var(prcomp(data("USArrests"), scale=True)).contrib["Dim.1"].round().tolist()
    [29.0, 34.0, 8.0, 30.0]
    """
    if isinstance(res_pca, FactoPca):
        return PcaVar(**res_pca.var)
    axes = axes_of(res_pca)
    k = np.shape(axes)[1]
    if k < len(deviations(res_pca)):
        warn(
            f"the fit was cut to {k} components. factoextra then pairs loadings with the wrong "
            "standard deviations, so its numbers differ. These are those of the uncut fit"
        )
    coord = np.asarray(axes) * deviations(res_pca)[:k]
    cos2 = coord * coord
    with np.errstate(all="ignore"):
        contrib = cos2 * 100 / cos2.sum(axis=0)
    wrap: Any = Loadings.of if isinstance(res_pca, Princomp) else r_matrix  # as in R
    tables = {"coord": coord, "cor": coord.copy(), "cos2": cos2, "contrib": contrib}
    return PcaVar(
        **{key: wrap(x, index_of(axes), numbered("Dim.", k)) for key, x in tables.items()}
    )


@r_function
def get_pca_ind(res_pca: Pca) -> PcaInd:
    """Describe the rows of a PCA, as R's ``factoextra::get_pca_ind`` does.

    Parameters
    ----------
    res_pca : Prcomp, Princomp or the result of `PCA`
        The principal components.

    Returns
    -------
    PcaInd
        With ``coord`` (the scores), ``cos2`` (each component's share of a row's squared length)
        and ``contrib`` (each row's share of a component, in percent).

    References
    ----------
    Husson, F., Lê, S. and Pagès, J. (2010). Exploratory Multivariate Analysis by Example Using R.
    Chapman and Hall.

    Examples
    --------
    >>> from rparity import data, prcomp
    >>> round(float(get_pca_ind(prcomp(data("USArrests"))).cos2.loc["Ohio"].sum()), 6)
    1.0
    """
    if isinstance(res_pca, FactoPca):
        return PcaInd(**res_pca.ind)
    scores = scores_of(res_pca)
    coord = np.array(scores, dtype=np.float64)
    (n, k), squares = coord.shape, coord * coord
    with np.errstate(all="ignore"):
        rebuilt = coord @ np.asarray(axes_of(res_pca))[:, :k].T  # a user may have scaled the axes
        cos2 = squares / (rebuilt * rebuilt).sum(axis=1, keepdims=True)
        contrib = squares * (100 / n / deviations(res_pca)[:k] ** 2)
    tables = {"coord": coord, "cos2": cos2, "contrib": contrib}
    index = index_of(scores)
    return PcaInd(**{key: r_matrix(x, index, numbered("Dim.", k)) for key, x in tables.items()})


def deviations(fit: Axial) -> Floats:
    """Return the components' standard deviations."""
    if isinstance(fit, FactoPca | Correspondence):
        return np.sqrt(fit.eig.iloc[:, 0].to_numpy())
    return np.asarray(_checked(fit)["sdev"], dtype=np.float64)


def axes_of(fit: Pca) -> Any:
    """Return the loadings, under whichever name."""
    if isinstance(fit, FactoPca):
        return r_matrix(fit.svd.V.copy(), fit.var.coord.index, fit.var.coord.columns)
    return fit["rotation" if isinstance(_checked(fit), Prcomp) else "loadings"]


def scores_of(fit: Pca) -> Any:
    """Return the scores, under whichever name."""
    if isinstance(fit, FactoPca):
        return fit.ind.coord
    scores = fit["x" if isinstance(_checked(fit), Prcomp) else "scores"]
    if scores is None:
        raise ValueError("the object has no scores: refit with retx=True or scores=True")
    return scores


def is_scaled(fit: Pca) -> bool:
    """Tell whether the variables were given variance 1."""
    if isinstance(fit, FactoPca):
        return fit.call.scale_unit
    return fit.scale is not False and bool((np.asarray(fit.scale) != 1).any())


def groups_in(fit: FactoPca, column: int | str) -> pd.Series:
    """Return the active rows' values in a column as a factor, by its name or number from 1."""
    names = fit.call.X.columns
    name = (
        column
        if isinstance(column, str) or not 1 <= column <= len(names)
        else names[int(column) - 1]
    )
    if name not in names:
        raise ValueError(f"'habillage' must be one of the fit's columns (got {column!r})")
    extra = [] if fit.call.ind_sup is None else fit.call.ind_sup - 1
    return fit.call.X[name].iloc[np.delete(np.arange(len(fit.call.X)), extra)].astype("category")


def _checked(fit: Pca) -> Pca:
    if not isinstance(fit, Pca):
        kind = (getattr(fit, "r_class", None) or [type(fit).__name__])[0]
        raise TypeError(
            f"An object of class : {kind} can't be handled: pass a prcomp, princomp or PCA fit"
        )
    return fit
