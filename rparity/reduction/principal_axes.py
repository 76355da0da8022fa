"""The axes that `prcomp` finds: R's singular vectors, by a shorter way for large, tall data."""

from dataclasses import dataclass, replace

import numpy as np

from rparity.base.eigen import NOT_FINITE
from rparity.base.scale import standardise
from rparity.numerics.extended import column_means
from rparity.numerics.linalg.centred_products import (
    is_small,
    project,
    qr_factor,
    quick_means,
    scatter,
)
from rparity.numerics.linalg.products import product
from rparity.numerics.linalg.singular import MOST_EXACT, signed_svd
from rparity.numerics.types import Data, Floats
from rparity.values.data_matrix import DataMatrix

_TALL = 3  # rows per column, from which LAPACK itself starts with a QR factorisation
_MOST_CANCELLATION = 1e3  # sums of products then still give each variance to 13 digits
_COLLINEAR = 1e22  # with more cancellation, rounding noise has a say in the signs


@dataclass(frozen=True, slots=True)
class PrincipalAxes:
    """The singular values and right vectors of standardised data."""

    centres: Floats | None
    spreads: Floats | None
    singular_values: Floats
    vectors: Floats  # (p, min(n, p))
    standardised: Floats | None = None  # the data, where they were decomposed by R's own steps

    def scores(self, values: Floats, k: int) -> Floats:
        """Return the first `k` scores of the data's `values`."""
        vectors = self.vectors[:, :k]
        if self.standardised is not None and self.vectors.shape[1] <= MOST_EXACT:
            return product(self.standardised, vectors)
        centres = np.zeros(len(vectors)) if self.centres is None else self.centres
        weights = vectors if self.spreads is None else vectors / self.spreads[:, None]
        return project(values, centres, weights)


def principal_axes(data: DataMatrix, center: Data, scale: Data) -> PrincipalAxes:
    """Standardise as `scale` does, and decompose."""
    n, p = data.shape
    is_tall = p > MOST_EXACT and n >= _TALL * p and not is_small(data.values)
    return (_tall_axes if is_tall else _direct_axes)(data, center, scale)


def _direct_axes(data: DataMatrix, center: Data, scale: Data) -> PrincipalAxes:
    """Decompose the standardised data themselves, by the very steps that R takes."""
    values = data.by_column().T
    centres, spreads = standardise(values, center, scale)
    _check_spreads(data, spreads)
    data.require_finite(NOT_FINITE)
    return replace(_decompose(values, centres, spreads), standardised=values)


def _tall_axes(data: DataMatrix, center: Data, scale: Data) -> PrincipalAxes:
    """Decompose 2p rows that stand for all of them.

    LAPACK's signs follow from the first p rows and the sums of products alone. So the other rows
    give way to a triangle with the same sums: their Cholesky factor where that is accurate, and
    else their QR factor.
    """
    values, (n, p) = data.values, data.shape
    own_means, own_spreads = (isinstance(v, bool | np.bool_) and bool(v) for v in (center, scale))
    centres, spreads = standardise(np.zeros((1, p)), center, scale)  # reads any given vectors
    if own_means:
        centres = quick_means(values, column_means)
    origin = np.zeros(p) if centres is None else centres
    products = scatter(values[p:], origin)
    with np.errstate(all="ignore"):
        head = values[:p] - origin
        squares = products.diagonal() + (head * head).sum(axis=0)
    if not np.isfinite(squares).all():
        return _direct_axes(data, center, scale)
    if own_spreads:
        spreads = np.sqrt(squares / (n - 1))
    _check_spreads(data, spreads)
    divisors = np.ones(p) if spreads is None else spreads

    def attempt(triangle: Floats, most_cancellation: float) -> PrincipalAxes | None:
        axes = _decompose(np.vstack([head, triangle]) / divisors, centres, spreads)
        uncancelled = (squares / divisors**2) @ axes.vectors**2
        return axes if (uncancelled / most_cancellation <= axes.singular_values**2).all() else None

    cholesky = _cholesky_factor(products)
    return (
        (None if cholesky is None else attempt(cholesky, _MOST_CANCELLATION))
        or attempt(qr_factor(values[p:], origin), _COLLINEAR)
        or _direct_axes(data, center, scale)
    )


def _cholesky_factor(products: Floats) -> Floats | None:
    if products.diagonal().min() < 1e-280:  # some products have underflowed
        return None
    try:
        return np.linalg.cholesky(products, upper=True).astype(np.float64)
    except np.linalg.LinAlgError:
        return None


def _decompose(rows: Floats, centres: Floats | None, spreads: Floats | None) -> PrincipalAxes:
    if not np.isfinite(rows).all():
        raise ValueError(f"{NOT_FINITE}: the data overflow, or 'center' or 'scale' is not finite")
    _, singular_values, right = signed_svd(rows, with_left=False)
    return PrincipalAxes(centres, spreads, singular_values, right.T)


def _check_spreads(data: DataMatrix, spreads: Floats | None) -> None:
    if spreads is not None and not spreads.all():
        raise ValueError(
            "cannot rescale a constant/zero column to unit variance: "
            f"drop {data.name_columns(spreads == 0)}, or do not scale"
        )
