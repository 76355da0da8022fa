"""``lm``: a linear model that adds up columns, fitted by Householder's QR decomposition."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.base.model_matrix import design
from rparity.numerics.types import Floats, Ints
from rparity.values.arguments import r_function
from rparity.values.generics import coef, fitted, predict
from rparity.values.labels import labels_at, r_matrix
from rparity.values.layout import lay_named_vector
from rparity.values.numbers import format_numbers
from rparity.values.result import Result, component
from rparity.values.vectors import RArray, make_frame, text_vector

_TOLERANCE = 1e-7  # a column that keeps less of its length depends on the earlier ones


class Qr(Result):
    """The decomposition of the design, in LINPACK's compact form."""

    r_class = ("qr",)
    qr: pd.DataFrame
    qraux: Floats
    pivot: Ints
    tol: float
    rank: int


class Lm(Result):
    """A fitted linear model."""

    r_class = ("lm",)
    coefficients: pd.Series
    residuals: pd.Series
    effects: pd.Series
    rank: int
    fitted_values: pd.Series
    assign: Ints
    qr: Qr
    df_residual: int
    na_action: pd.Series | None = component(optional=True, default=None)
    contrasts: dict[str, str] | None = component(optional=True, default=None)
    xlevels: dict[str, Any]
    call: str = ""
    terms: str  # the formula, with each term written out
    model: pd.DataFrame
    _levels: dict[str, Any]

    def format(self, digits: int = 4) -> str:
        cells = format_numbers(self.coefficients.to_numpy(), digits)
        table = lay_named_vector(cells, self.coefficients.index.tolist(), gap=2)
        return f"\nCall:\n{self.call}\n\nCoefficients:\n{table}\n"


@r_function
def lm(formula: str, data: Any) -> Lm:
    """Fit a linear model by least squares, as R's ``stats::lm`` does.

    Parameters
    ----------
    formula : str
        One column, a ``~``, and columns joined by ``+`` and ``-``. A dot stands for all the other
        columns, and ``- 1`` removes the intercept. Interactions are not supported.
    data : DataFrame or dict
        Rows with a missing value are left out. In a dict, a term may be a matrix.

    Returns
    -------
    Lm
        It works with `summary`, `coef`, `fitted`, `residuals` and `predict`.

    Examples
    --------
    >>> coef(lm("y ~ x", {"x": [0, 1, 2], "y": [1, 3, 5]})).round(6).tolist()
    [1.0, 2.0]
    """
    from scipy.linalg import solve_triangular

    found = design(formula, data)
    response, *terms = found.variables
    if not formula.split("~")[0].strip() or found.variables[response].data.size != len(
        found.is_complete
    ):
        raise ValueError("the formula needs one numeric column on the left of ~")
    y = found.variables[response].numbers().ravel()[found.is_complete]
    if not len(y) or not (np.isfinite(y).all() and np.isfinite(found.values).all()):
        raise ValueError("NA/NaN/Inf in 'x': no complete rows are left, or a value is infinite")
    compact, first_entries, pivot, rank, effects = _decomposed(found.values, y)
    coefficients = np.full(len(pivot), np.nan)
    coefficients[pivot[:rank]] = solve_triangular(compact[:rank, :rank], effects[:rank])
    residuals = np.where(np.arange(len(y)) < rank, 0.0, effects)
    for j in reversed(range(rank)):
        _reflect(compact, first_entries, j, residuals)
    names = [found.names[j] for j in pivot]
    dropped = np.flatnonzero(~found.is_complete)
    rows = data.index if isinstance(data, pd.DataFrame) else None
    kept = {name: _rows_of(array, found.is_complete) for name, array in found.variables.items()}
    intercept = "" if 0 in found.assign else " - 1"
    return Lm(
        coefficients=pd.Series(coefficients, found.names),
        residuals=pd.Series(residuals, found.rows),
        effects=pd.Series(effects, names[:rank] + [""] * (len(y) - rank)),
        rank=rank,
        fitted_values=pd.Series(y - residuals, found.rows),
        assign=np.array(found.assign),
        qr=Qr(
            qr=r_matrix(compact, found.rows, names),
            qraux=first_entries,
            pivot=pivot + 1,
            tol=_TOLERANCE,
            rank=rank,
        ),
        df_residual=len(y) - rank,
        na_action=pd.Series(dropped + 1, list(map(str, labels_at(rows, dropped))))
        if len(dropped)
        else None,
        contrasts=dict.fromkeys(found.levels, "contr.treatment") or None,
        xlevels={
            k: text_vector(list(v)) for k, v in found.levels.items() if kept[k][0].mode != "logical"
        },
        terms=f"`{response}` ~ {' + '.join(f'`{term}`' for term in terms) or '1'}{intercept}",
        model=make_frame(
            [column for columns in kept.values() for column in columns],
            [
                name if len(its) == 1 else f"{name}.{j + 1}"
                for name, its in kept.items()
                for j in range(len(its))
            ],
            found.rows,
        ),
        _levels=found.levels,
    )


def _rows_of(array: RArray, kept: Any) -> list[RArray]:
    columns = (
        [RArray(array.mode, values) for values in array.data.T] if array.is_matrix else [array]
    )
    return [column.take(np.flatnonzero(kept)) for column in columns]


def _decomposed(x: Floats, y: Floats) -> tuple[Floats, Floats, Ints, int, Floats]:
    """Reflect each column in turn onto an axis. One that depends on the others moves to the end."""
    compact, effects, (n, p) = np.array(x, order="F"), y.copy(), x.shape
    pivot, lengths, first_entries, rank = np.arange(p), np.linalg.norm(x, axis=0), np.zeros(p), p
    for j in range(min(n, p)):
        while j < rank and np.linalg.norm(compact[j:, j]) < _TOLERANCE * (lengths[pivot[j]] or 1):
            compact[:, j:], pivot[j:] = np.roll(compact[:, j:], -1, axis=1), np.roll(pivot[j:], -1)
            rank -= 1
        length = np.copysign(np.linalg.norm(compact[j:, j]), compact[j, j])
        if j < n - 1 and length:
            compact[j:, j] /= length
            first_entries[j], compact[j, j] = 1 + compact[j, j], -length
            _reflect(compact, first_entries, j, compact[:, j + 1 :])
            if j < rank:
                _reflect(compact, first_entries, j, effects)
    return compact, first_entries, pivot, min(rank, n), effects


def _reflect(compact: Floats, first_entries: Floats, j: int, values: Floats) -> None:
    if first_entries[j]:
        vector = np.append(first_entries[j], compact[j + 1 :, j])
        values[j:] -= np.multiply.outer(vector, vector @ values[j:] / vector[0])


def residuals(object: Any) -> Any:
    """Return what a linear model leaves unexplained, as R's ``stats::residuals`` does.

    Parameters
    ----------
    object : Lm
        The result of `lm`.

    Returns
    -------
    Series

    Examples
    --------
    >>> residuals(lm("y ~ 1", {"y": [1, 3]})).round(6).tolist()
    [-1.0, 1.0]
    """
    return object["residuals"]


@coef.register
def coef_lm(object: Lm) -> pd.Series:
    return object.coefficients.copy()


@fitted.register
def fitted_lm(object: Lm) -> pd.Series:
    return object.fitted_values.copy()


@predict.register
def predict_lm(object: Lm, newdata: Any = None) -> pd.Series:
    if newdata is None:
        return object.fitted_values.copy()
    found = design(object.terms, newdata, object._levels)
    if not found.is_complete.all():
        raise ValueError("'newdata' has missing values; drop those rows first")
    return pd.Series(found.values @ object.coefficients.fillna(0).to_numpy(), found.rows)
