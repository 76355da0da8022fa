"""``lm``: a linear model that adds up columns, fitted by Householder's QR decomposition."""

import math
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from rparity.base.indexing import ALL, at
from rparity.base.model_matrix import Design, design
from rparity.numerics.linalg.lapack import blas_threads_for
from rparity.numerics.types import Floats, Ints
from rparity.values.arguments import r_function
from rparity.values.generics import coef, fitted, predict
from rparity.values.labels import labels_at, r_matrix
from rparity.values.layout import lay_named_vector
from rparity.values.numbers import format_numbers
from rparity.values.result import Result, component
from rparity.values.vectors import make_frame, read, text_vector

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

    r_class: ClassVar[tuple[str, ...]] = ("lm",)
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
    model: Any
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
    from scipy.linalg.blas import dtrsv

    found = design(formula, data)
    response, *terms = found.variables
    if not formula.split("~")[0].strip() or found.variables[response].data.size != len(
        found.is_complete
    ):
        raise ValueError("the formula needs one numeric column on the left of ~")
    y = found.variables[response].numbers().ravel()[found.is_complete]
    if not len(y) or not (np.isfinite(y).all() and np.isfinite(found.values).all()):
        raise ValueError("NA/NaN/Inf in 'x': no complete rows are left, or a value is infinite")
    compact, effects = np.asfortranarray(found.values), y.copy()
    with blas_threads_for(compact.size * compact.shape[1]):
        first_entries, pivot, rank = _decompose(compact, effects)
        residuals = np.where(np.arange(len(y)) < rank, 0.0, effects)
        for j in reversed(range(min(rank, len(y) - 1))):
            _reflect(_normal(compact, first_entries, j), j, residuals[:, None])
    coefficients = np.full(len(pivot), np.nan)
    if rank:
        coefficients[pivot[:rank]] = dtrsv(compact[:rank, :rank], effects[:rank])
    names = pd.Index([*found.names, ""])
    of_effects = np.append(pivot[:rank], np.full(len(y) - rank, len(pivot)))
    dropped = np.flatnonzero(~found.is_complete)
    rows = data.index if isinstance(data, pd.DataFrame) else None
    intercept = "" if 0 in found.assign else " - 1"
    return Lm(
        coefficients=pd.Series(coefficients, names[:-1], copy=False),
        residuals=pd.Series(residuals, found.rows, copy=False),
        effects=pd.Series(effects, names.take(of_effects), copy=False),
        rank=rank,
        fitted_values=pd.Series(y - residuals, found.rows, copy=False),
        assign=np.array(found.assign),
        qr=Qr(
            qr=r_matrix(compact, found.rows, names.take(pivot)),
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
            k: text_vector(list(v))
            for k, v in found.levels.items()
            if found.variables[k].mode != "logical"
        },
        terms=f"`{response}` ~ {' + '.join(f'`{term}`' for term in terms) or '1'}{intercept}",
        model=_model(found),
        _levels=found.levels,
    )


def _model(found: Design) -> Any:
    """Return the variables on the complete rows: a frame or, if one is a matrix, a dict."""
    kept = found.variables
    if not found.is_complete.all():
        rows = np.flatnonzero(found.is_complete)
        kept = {
            name: read(at(its, rows + 1, ALL, drop=False)) if its.is_matrix else its.take(rows)
            for name, its in kept.items()
        }
    if any(array.data.size > len(found.rows) for array in kept.values()):
        return {name: replace(array, source=None).write() for name, array in kept.items()}
    return make_frame([array.as_vector() for array in kept.values()], list(kept), found.rows)


def _decompose(compact: Floats, effects: Floats) -> tuple[Floats, Ints, int]:
    """Reflect each column in turn onto an axis, in place. One that depends on others goes last."""
    n, p = compact.shape
    lengths = np.sqrt(np.einsum("ij,ij->j", compact, compact))
    pivot, first_entries, rank = np.arange(p), np.zeros(p), p
    for j in range(min(n, p)):
        column = compact[j:, j]
        while (length := math.sqrt(column @ column)) < _TOLERANCE * (
            lengths[pivot[j]] or 1
        ) and j < rank:
            compact[:, j:], pivot[j:] = np.roll(compact[:, j:], -1, axis=1), np.roll(pivot[j:], -1)
            rank -= 1
        if j == n - 1:  # no reflection is left to make, and R keeps the lengths that remain
            first_entries[j:] = np.abs(compact[j, j:])
        elif length:
            length = math.copysign(length, column[0])
            column *= 1 / length
            first_entries[j], column[0] = 1 + column[0], -length
            normal = _normal(compact, first_entries, j)
            _reflect(normal, j, compact[:, j + 1 :])
            if j < rank:
                _reflect(normal, j, effects[:, None])
    return first_entries, pivot, min(rank, n)


def _normal(compact: Floats, first_entries: Floats, j: int) -> Floats:
    normal = compact[:, j].copy()
    normal[:j], normal[j] = 0, first_entries[j]
    return normal


def _reflect(normal: Floats, j: int, columns: Floats) -> None:
    """Reflect whole columns, which must be in Fortran's order, in place."""
    from scipy.linalg.blas import dgemv, dger

    if normal[j] and columns.size:
        along = dgemv(-1 / normal[j], columns, normal, trans=1)
        dger(1.0, normal, along, a=columns, overwrite_a=True)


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
