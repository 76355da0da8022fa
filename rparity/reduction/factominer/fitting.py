"""Weighted principal components, with rows and columns that are only projected onto them."""

from collections import Counter
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.extended import column_sums, total
from rparity.numerics.linalg.products import product
from rparity.numerics.linalg.singular import signed_svd
from rparity.numerics.types import Data, Floats, Ints
from rparity.reduction.components import matching_columns
from rparity.reduction.factominer.result import Categories, FactoPca, PcaCall, Points, Triplet
from rparity.values.columns import NUMERIC_KINDS, as_factor, column_kind, from_foreign
from rparity.values.conditions import warn
from rparity.values.data_matrix import as_data_matrix
from rparity.values.generics import predict
from rparity.values.labels import is_automatic, numbered, r_matrix, with_row_numbers
from rparity.values.numbers import as_text

_EIGENVALUES = pd.Index(
    ["eigenvalue", "percentage of variance", "cumulative percentage of variance"]
)


def fit_pca(
    X: Data,
    scale_unit: bool,
    ncp: int,
    supplementary: tuple[Data, Data, Data],
    weights: tuple[Data, Data],
    call: str,
) -> FactoPca:
    """Fit with `supplementary` rows, numeric columns and factors, and row and column `weights`."""
    table = own_table(X)
    extra_rows = positions(supplementary[0], table.index, "ind_sup")
    numeric = positions(supplementary[1], table.columns, "quanti_sup")
    factors = positions(supplementary[2], table.columns, "quali_sup")
    _prepare(table, factors)
    has_extra_columns = len(numeric) + len(factors) > 0
    index = with_row_numbers(table.index)
    rows = np.delete(np.arange(len(table)), extra_rows)
    columns = np.delete(np.arange(table.shape[1]), np.append(numeric, factors))
    if len(rows) < 2 or not len(columns):
        raise ValueError(
            f"a PCA needs two active rows and an active column (got {len(rows)} by {len(columns)})"
        )
    data = as_data_matrix(table.iloc[:, columns] if has_extra_columns else table, name="X")
    data.require_finite("infinite or missing values in 'x'")
    given_w = read_weights(weights[0], len(rows), "row_w")
    row_w, col_w = given_w / total(given_w), read_weights(weights[1], len(columns), "col_w")
    active = data.values[rows] if len(extra_rows) else data.values
    z, centre, spread = _standardised(active, row_w, scale_unit)
    k = min(ncp, len(rows) - 1, len(columns))
    svd = triplet(z, row_w, col_w, k)
    sizes, variances = svd.vs[:k], svd.vs * svd.vs
    if not variances.any():
        raise ValueError("a PCA needs a column that varies: all rows of 'X' are equal")

    def projected(points: Floats, labels: Any) -> Points:
        return _rows(points @ (svd.V * col_w[:, None]), (points * points) @ col_w, labels)

    names = index[rows] if len(extra_rows) else index
    kept = names if len(extra_rows) else table.index
    fit = FactoPca(
        eig=eigenvalue_table(variances, "comp "),
        var=_variables(svd.V * sizes, row_w @ (z * z), data.columns),
        ind=_rows(svd.U * sizes, (z * z) @ col_w, names),
        svd=svd,
        call=PcaCall(
            row_w=row_w,
            col_w=col_w,
            scale_unit=scale_unit,
            ncp=k,
            centre=centre,
            ecart_type=spread,
            X=table,
            row_w_init=given_w,
            call=call,
        ),
    )
    fit.var.contrib = _on_axes(100 * col_w[:, None] * svd.V * svd.V, data.columns)
    fit.ind.contrib = _on_axes(100 * row_w[:, None] * svd.U * svd.U, names)
    if len(extra_rows):
        fit.ind_sup = projected((data.values[extra_rows] - centre) / spread, index[extra_rows])
        fit.call.ind_sup = extra_rows + 1
    if len(numeric):
        fit.call.quanti_sup = extra = table.iloc[rows, numeric].set_axis(kept)
        others = _standardised(as_data_matrix(extra).values, row_w, scale_unit)[0]
        fit.quanti_sup = _variables(
            (others.T * row_w) @ svd.U, row_w @ (others * others), extra.columns
        )
    if len(factors):
        fit.call.quali_sup = groups = _categories(
            table.iloc[rows, factors].set_axis(kept), active, given_w
        )
        groups.numero, groups.barycentre.columns = factors + 1, data.columns
        fit.quali_sup = projected(
            (groups.barycentre.to_numpy() - centre) / spread, groups.barycentre.index
        )
        _test_categories(fit.quali_sup, groups, sizes, given_w.sum())
    return fit


def own_table(X: Data) -> pd.DataFrame:
    """Return a copy of the data as a plain frame, whose columns have names."""
    table = X.copy() if type(X) is pd.DataFrame else pd.DataFrame(from_foreign(X), copy=True)
    if is_automatic(table.columns):
        table.columns = numbered("V", table.shape[1])
    table.attrs = {}
    return table


def eigenvalue_table(variances: Floats, prefix: str) -> pd.DataFrame:
    """Return the component ``eig``."""
    shares = 100 * variances / variances.sum()
    table = np.column_stack([variances, shares, shares.cumsum()])
    return r_matrix(table, numbered(prefix, len(shares)), _EIGENVALUES.view())


@predict.register
def predict_facto_pca(object: FactoPca, newdata: Data) -> Points:
    """Place new rows on the axes, as if they were supplementary rows."""
    given = object.call
    rows = as_data_matrix(matching_columns(newdata, object.var.coord.index), name="newdata")
    z = (rows.values - given.centre) / given.ecart_type
    coord = z @ (object.svd.V * given.col_w[:, None])
    return _rows(coord, (z * z) @ given.col_w, rows.index)


def positions(given: Data, labels: pd.Index, name: str) -> Ints:
    """Return places from 0, for numbers from 1 or for names."""
    if given is None:
        return np.zeros(0, np.int64)
    chosen = np.ravel(given)
    places = (
        chosen.astype(np.int64) - 1 if chosen.dtype.kind in "iuf" else labels.get_indexer(chosen)
    )
    if ((places < 0) | (places >= len(labels))).any():
        raise ValueError(
            f"'{name}' must hold names, or numbers from 1 to {len(labels)} (got {given!r})"
        )
    return places


def _prepare(table: pd.DataFrame, factors: Ints) -> None:
    """Make factors of the categorical columns, and fill the others' gaps with their means."""
    if (
        not len(factors)
        and (cells := table.to_numpy()).dtype.kind in "fi"
        and not np.isnan(cells).any()
    ):
        return
    kinds = [column_kind(column) for _, column in table.items()]
    wrong = [j for j, kind in enumerate(kinds) if j not in factors and kind not in NUMERIC_KINDS]
    if wrong:
        said = "".join(
            f"\nThe following variables are not quantitative:  {table.columns[j]}" for j in wrong
        )
        raise ValueError(f"{said}\nDrop them, or name them in quali_sup")
    gaps = [j for j in np.flatnonzero(table.isna().any()) if j not in factors]
    if gaps:
        warn(
            "Missing values are imputed by the mean of the variable: you should use the imputePCA "
            "function of the missMDA package"
        )
    for j in gaps:
        column = table.iloc[:, j].astype(np.float64)
        table.isetitem(j, column.fillna(column.mean()))
    made = {j: as_factor(table.iloc[:, j]).remove_unused_categories() for j in factors}
    seen = Counter(as_text(level) for factor in made.values() for level in factor.categories)
    seen.update(_counted(len(table) if made else 0))  # R also marks levels that are row numbers
    for j, factor in made.items():
        name = table.columns[j]
        if factor.isna().any():
            raise ValueError(f"the factor '{name}' has missing values: give them a level")
        if kinds[j] in NUMERIC_KINDS:
            warn(f"'{name}' holds numbers, for which R's eta2 is wrong. This is that of a factor")
        elif any(seen[as_text(level)] > 1 for level in factor.categories):
            table.isetitem(j, with_prefix(factor, f"{name}_"))
        else:
            table.isetitem(j, factor)


def _counted(n: int) -> list[str]:
    return [str(number) for number in range(1, n + 1)]


def with_prefix(factor: pd.Categorical, prefix: str) -> pd.Categorical:
    return factor.rename_categories([prefix + as_text(level) for level in factor.categories])


def read_weights(given: Data, count: int, name: str) -> Floats:
    weights = np.ones(count) if given is None else np.array(given, dtype=np.float64).ravel()
    if len(weights) != count or not (np.isfinite(weights) & (weights > 0)).all():
        raise ValueError(f"'{name}' must hold {count} positive numbers, one for each active one")
    return weights


def _standardised(values: Floats, row_w: Floats, scale: bool) -> tuple[Floats, Floats, Floats]:
    """Return the centred and scaled columns, with their weighted means and deviations."""
    shares = (row_w / total(row_w))[None]
    centre = product(shares, values)[0]
    centred = values - centre
    if not scale:
        return centred, centre, np.ones(len(centre))
    spread = np.sqrt(product(shares, centred * centred)[0])
    spread[spread <= 1e-16] = 1
    return centred / spread, centre, spread


def triplet(z: Floats, row_w: Floats, col_w: Floats, k: int) -> Triplet:
    """Decompose the weighted data. Of two or more axes, each has loadings with a positive sum."""
    down, across = np.sqrt(row_w / total(row_w))[:, None], np.sqrt(col_w)[:, None]
    weighted = z * across.T * down
    if z.shape[1] < len(z):
        left, sizes, right = signed_svd(weighted)
    else:
        right, sizes, left = (part.T for part in signed_svd(weighted.T))
    left, right = left[:, :k], right[:k].T
    signs = np.where((column_sums(right) < 0) & (k > 1), -1.0, 1.0)
    return Triplet(vs=sizes[: len(z) - 1], U=left * signs / down, V=right * signs / across)


def _on_axes(values: Floats, names: Any) -> pd.DataFrame:
    return r_matrix(values, names, numbered("Dim.", values.shape[1]))


def _rows(coord: Floats, squares: Floats, names: Any) -> Points:
    with np.errstate(all="ignore"):
        cos2 = coord * coord / squares[:, None]
    return Points(
        coord=_on_axes(coord, names),
        cos2=_on_axes(cos2, names),
        dist=pd.Series(np.sqrt(squares), names),
    )


def _variables(coord: Floats, variances: Floats, names: Any) -> Points:
    with np.errstate(all="ignore"):
        cor = coord / np.sqrt(variances)[:, None]
    return Points(
        coord=_on_axes(coord, names), cor=_on_axes(cor, names), cos2=_on_axes(cor * cor, names)
    )


def _categories(factors: pd.DataFrame, active: Floats, weights: Floats) -> Categories:
    """Return the weight and the centre of each level that an active row has."""
    names, members, counts = [], [], []
    for name, column in factors.items():
        factor = as_factor(column).remove_unused_categories()
        levels = [as_text(level) for level in factor.categories]
        if levels[0] in {"y", "Y", "n", "N", *_counted(len(factors))}:
            levels = [f"{name}.{level}" for level in levels]
        names += levels
        counts.append(len(levels))
        members.append((factor.codes == np.arange(len(levels))[:, None]) * weights)
    within = np.vstack(members)
    sizes = within.sum(axis=1)
    centres = pd.DataFrame(within @ active / sizes[:, None], names)
    return Categories(
        quali_sup=factors, modalite=np.array(counts), nombre=sizes, barycentre=centres, numero=None
    )


def _test_categories(points: Points, groups: Categories, sizes: Floats, n: float) -> None:
    """Add each level's distance from 0 in standard errors, and each factor's share of an axis."""
    scores, counts = points.coord.to_numpy() / sizes, groups.nombre[:, None]
    with np.errstate(all="ignore"):
        points.v_test = _on_axes(
            scores * np.sqrt(counts * (n - 1) / (n - counts)), points.coord.index
        )
    between = np.add.reduceat(
        counts * scores * scores / n, groups.modalite.cumsum() - groups.modalite
    )
    points.eta2 = _on_axes(between, groups.quali_sup.columns)
