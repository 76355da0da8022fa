"""``lda``: Fisher's linear discriminants, by two singular value decompositions."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.classification.training import (
    Classified,
    Training,
    format_groups,
    is_unbiased,
    read_prior,
    require_plug_in,
)
from rparity.numerics.extended import variances
from rparity.numerics.linalg.products import product
from rparity.numerics.linalg.singular import signed_svd
from rparity.numerics.types import Array, Data, Floats
from rparity.values.arguments import as_count, as_flag, as_number, r_function
from rparity.values.conditions import warn
from rparity.values.generics import coef, predict
from rparity.values.labels import numbered, r_matrix
from rparity.values.numbers import round_r
from rparity.values.printing import format_r, format_vector
from rparity.values.result import Result, component


class Lda(Result):
    """A linear discriminant analysis."""

    r_class = ("lda",)
    prior: pd.Series
    counts: pd.Series
    means: pd.DataFrame
    scaling: pd.DataFrame  # a column of coefficients for each discriminant
    lev: Array
    svd: Floats  # each discriminant's spread between the groups, over that within them
    N: int
    call: str | None = component(optional=True, default="")
    terms: str | None = component(optional=True, default=None)
    xlevels: dict[str, Any] | None = component(optional=True, default=None)
    na_action: pd.Series | None = component(optional=True, default=None)
    _training: Training

    def format(self, digits: int = 7) -> str:
        text = format_groups(self, digits)
        text += f"\n\nCoefficients of linear discriminants:\n{format_r(self.scaling, digits)}"
        if len(self.svd) > 1:
            shares = round_r(self.svd**2 / (self.svd**2).sum(), 4)
            names = list(self.scaling.columns)
            text += f"\n\nProportion of trace:\n{format_vector(shares, digits, names=names)}"
        return text


@r_function
def lda(
    x: Data,
    grouping: Data = None,
    prior: Data = None,
    tol: float = 1e-4,
    method: str = "moment",
    CV: bool = False,
    nu: float | None = None,
    *,
    data: Data = None,
    subset: Data = None,
    na_action: Any = None,
) -> Any:
    """Find the combinations of columns that part known groups best, as R's ``MASS::lda`` does.

    Parameters
    ----------
    x : DataFrame, matrix or formula
        Numeric columns, or a formula such as ``"Species ~ ."``, whose terms may be factors.
    grouping : vector
        Each row's group. After a formula, the second argument is `data`.
    prior : vector, optional
        The probability of each group, in the order of the levels. By default, its share of rows.
    tol : float
        A spread within the groups that is below this counts as none.
    method : {"moment", "mle"}
        Whether the variances are unbiased, or those of maximum likelihood.
    CV : bool
        Whether to classify each row by a fit to all the other rows, and return only that.
    nu : None
        Refused, as are R's robust methods.
    data : DataFrame
        The columns of the formula.
    subset : vector, optional
        The rows of `data` to use: booleans, or positions from 0.
    na_action : {"na_omit", "na_fail"}
        Whether the rows of `data` with a missing value are left out, or refused.

    Returns
    -------
    Lda
        It works with `predict`, `plot` and `coef`. With `CV`, the result is `Classified`.

    References
    ----------
    Venables, W. N. and Ripley, B. D. (2002). Modern Applied Statistics with S, 4th edition.

    Examples
    --------
    >>> fit = lda([[1], [2], [3], [7], [8], [9]], list("aaabbb"))
    >>> predict(fit, [[4], [6]])["class"].tolist()
    ['a', 'b']
    """
    unbiased, tol = is_unbiased("lda", method, nu), as_number(tol, "tol")
    training = Training.of(x, grouping, data, subset, na_action)
    n, size = len(training.codes), len(training.groups)
    if empty := [level for level in training.levels.tolist() if level not in training.groups]:
        many = len(empty) > 1
        warn(f"group{'s' * many} {' '.join(empty)} {'are' if many else 'is'} empty")
    if not 1 < size < n:
        raise ValueError(
            f"infinite or missing values in 'x': lda needs two groups or more, and more rows than "
            f"groups (got {size} and {n} rows)"
        )
    shares, means = training.prior(prior), training.means()
    freedom = n - size if unbiased else n
    sphering = _sphering(training, means, freedom, tol)
    if as_flag(CV, "CV"):
        costs = _left_out_distances(training, means, sphering, freedom) / 2
        with np.errstate(divide="ignore"):
            costs -= np.log(shares)
        return training.classified(costs, training.data.index, call="", **training.of_formula)
    centred = means - product(shares[None], means)
    weights = np.sqrt(n * shares * (1 / (size - unbiased)))
    _, spreads, axes = signed_svd(weights[:, None] * product(centred, sphering), with_left=False)
    rank = int((spreads > tol * spreads[0]).sum())
    if not rank:
        raise ValueError("group means are numerically identical, so nothing parts the groups")
    scaling = product(sphering, axes[:rank].T)
    return Lda(
        scaling=r_matrix(scaling, training.data.columns, numbered("LD", rank)),
        svd=spreads[:rank],
        **training.components(shares, means),
    )


def _sphering(training: Training, means: Floats, freedom: int, tol: float) -> Floats:
    """Return the matrix after which the covariance within the groups is the identity."""
    within = training.data.values - means[training.codes]
    spreads = np.sqrt(variances(within))
    if (is_flat := ~(spreads >= tol)).any():
        places = " ".join(format_vector(np.flatnonzero(is_flat) + 1).split()[1:])
        subject = (
            f"variables {places} appear" if is_flat.sum() > 1 else f"variable {places} appears"
        )
        where = training.data.name_columns(is_flat)
        raise ValueError(f"{subject} to be constant within groups: rescale or leave out {where}")
    _, lengths, axes = signed_svd(np.sqrt(1 / freedom) * (within * (1 / spreads)), with_left=False)
    rank = int((lengths > tol).sum())
    if not rank:
        raise ValueError(f"rank = 0: variables are numerically constant, by tol={tol}")
    if rank < len(spreads):
        warn("variables are collinear")
    return (1 / spreads)[:, None] * axes[:rank].T * (1 / lengths[:rank])


def _left_out_distances(
    training: Training, means: Floats, sphering: Floats, freedom: int
) -> Floats:
    """Return each row's squared distances to the means of a fit without it.

    Leaving a row out changes the covariance by one product, which Sherman and Morrison's formula
    takes out of its inverse.
    """
    codes, rows = training.codes, np.arange(len(training.codes))
    if (is_alone := training.counts == 1).any():
        raise ValueError(
            f"CV needs two rows in each group: '{training.groups[is_alone][0]}' has one"
        )
    if len(codes) - len(means) <= sphering.shape[1]:
        raise ValueError(
            f"CV needs more rows than columns and groups together, or each fit is singular: there "
            f"are {len(codes)} rows, {len(sphering)} columns and {len(means)} groups"
        )
    middle = means.mean(axis=0)
    scores, centres = (training.data.values - middle) @ sphering, (means - middle) @ sphering
    own = scores - centres[codes]
    growth = (training.counts / (training.counts - 1))[codes]
    squares = np.einsum("ij,ij->i", own, own)
    left = 1 - growth / freedom * squares
    distances = np.empty((len(codes), len(means)))
    with np.errstate(all="ignore"):
        for k, centre in enumerate(centres):
            gaps = scores - centre
            mixed = np.einsum("ij,ij->i", gaps, own)
            distances[:, k] = np.einsum("ij,ij->i", gaps, gaps) + growth / freedom * mixed**2 / left
        distances[rows, codes] = growth**2 * squares / left
    return distances * ((freedom - 1) / freedom)


@predict.register(Lda)
@r_function
def predict_lda(
    object: Lda,
    newdata: Data = None,
    prior: Data = None,
    dimen: int | None = None,
    method: str = "plug-in",
) -> Classified:
    """Classify `newdata`, or the fit's own rows, by the first `dimen` discriminants."""
    require_plug_in(method)
    rows, means = object._training.new_rows(newdata), np.asarray(object.means)
    shares = np.asarray(object.prior) if prior is None else read_prior(prior, len(means))
    count = len(object.svd) if dimen is None else as_count(dimen, "dimen", least=1)
    scaling, middle = np.asarray(object.scaling)[:, :count], shares @ means
    with np.errstate(all="ignore"):
        scores, centres = (rows.values - middle) @ scaling, (means - middle) @ scaling
        costs = (centres**2).sum(axis=1) / 2 - np.log(shares) - scores @ centres.T
    x = r_matrix(scores, rows.index, numbered("LD", scores.shape[1]))
    return object._training.classified(costs, rows.index, x=x)


@coef.register
def coef_lda(object: Lda) -> pd.DataFrame:
    return object.scaling.copy()
