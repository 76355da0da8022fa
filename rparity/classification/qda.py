"""``qda``: a normal distribution for each group, each with a covariance of its own."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.base.least_squares import LeastSquares
from rparity.classification.training import (
    Classified,
    Training,
    format_groups,
    is_unbiased,
    read_prior,
    require_plug_in,
)
from rparity.numerics.types import Array, Data, Floats
from rparity.values.arguments import as_flag, r_function
from rparity.values.generics import predict
from rparity.values.result import Result, component


class Qda(Result):
    """A quadratic discriminant analysis."""

    r_class = ("qda",)
    prior: pd.Series
    counts: pd.Series
    means: pd.DataFrame
    scaling: Floats  # (p, p, groups); each triangle makes its group's covariance the identity
    ldet: Floats  # the logarithm of the determinant of each covariance
    lev: Array
    N: int
    call: str | None = component(optional=True, default="")
    terms: str | None = component(optional=True, default=None)
    xlevels: dict[str, Any] | None = component(optional=True, default=None)
    na_action: pd.Series | None = component(optional=True, default=None)
    _training: Training

    def format(self, digits: int = 7) -> str:
        return format_groups(self, digits)


@r_function
def qda(
    x: Data,
    grouping: Data = None,
    prior: Data = None,
    method: str = "moment",
    CV: bool = False,
    nu: float | None = None,
    *,
    data: Data = None,
    subset: Data = None,
    na_action: Any = None,
) -> Any:
    """Learn known groups that differ in their covariances too, as R's ``MASS::qda`` does.

    Parameters
    ----------
    x, grouping, data, subset, na_action
        The rows and their groups, as in `lda`. Each group needs more rows than there are columns.
    prior, method, CV, nu
        As in `lda`.

    Returns
    -------
    Qda
        It works with `predict`. With `CV`, the result is `Classified`.

    References
    ----------
    Venables, W. N. and Ripley, B. D. (2002). Modern Applied Statistics with S, 4th edition.

    Examples
    --------
    >>> fit = qda([[-1], [0], [1], [-9], [0], [9]], ["narrow"] * 3 + ["wide"] * 3)
    >>> predict(fit, [[0.5], [6]])["class"].tolist()
    ['narrow', 'wide']
    """
    unbiased = is_unbiased("qda", method, nu)
    training = Training.of(x, grouping, data, subset, na_action)
    p, counts = training.data.shape[1], training.counts
    large = training.groups[counts > p].tolist()
    if small := [level for level in training.levels.tolist() if level not in large]:
        raise ValueError(
            f"some group is too small for 'qda': '{small[0]}' needs at least {p + 1} rows"
        )
    shares, means = training.prior(prior), training.means()
    scaling, ldet = np.empty((p, p, len(means))), np.empty(len(means))
    for k, rows in enumerate(training.by_group()):
        fit = LeastSquares.of((rows - means[k]) / np.sqrt(len(rows) - unbiased))
        if fit.rank < p:
            where = training.data.name_columns(np.isin(np.arange(p), fit.pivot[fit.rank :]))
            raise ValueError(
                f"rank deficiency in group {training.groups[k]}: {where} must vary there, and must "
                "not follow from the other columns"
            )
        scaling[:, :, k] = fit.solved(np.eye(p))
        ldet[k] = 2 * np.log(np.abs(np.diagonal(fit.compact))).sum()
    if not as_flag(CV, "CV"):
        return Qda(scaling=scaling, ldet=ldet, **training.components(shares, means))

    distances, own = _distances(training.data.values, means, scaling), training.codes
    every, freedom = np.arange(len(own)), (counts - unbiased)[own]
    growth = (counts / (counts - 1))[own]
    with np.errstate(all="ignore"):
        # Without a row, its group's determinant keeps this share (Sherman and Morrison's formula).
        left = np.maximum(1 - growth / freedom * distances[every, own], 1e-10)
        distances[every, own] *= growth**2 * (freedom - 1) / freedom / left
        distances[every, own] += p * np.log(freedom / (freedom - 1)) + np.log(left)
        costs = (distances + ldet) / 2 - np.log(shares)
    return training.classified(costs, training.data.index, call="", **training.of_formula)


def _distances(rows: Floats, means: Floats, scaling: Floats) -> Floats:
    """Return the squared Mahalanobis distance from each row to each group."""
    distances = np.empty((len(rows), len(means)))
    for k, mean in enumerate(means):
        scores = (rows - mean) @ np.ascontiguousarray(scaling[:, :, k])
        distances[:, k] = np.einsum("ij,ij->i", scores, scores)
    return distances


@predict.register(Qda)
@r_function
def predict_qda(
    object: Qda, newdata: Data = None, prior: Data = None, method: str = "plug-in"
) -> Classified:
    """Classify `newdata`, or the fit's own rows."""
    require_plug_in(method)
    rows, means = object._training.new_rows(newdata), np.asarray(object.means)
    shares = np.asarray(object.prior) if prior is None else read_prior(prior, len(means))
    with np.errstate(all="ignore"):
        costs = (_distances(rows.values, means, object.scaling) + object.ldet) / 2 - np.log(shares)
    return object._training.classified(costs, rows.index)
