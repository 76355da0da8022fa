"""Correspondence analysis of a table of counts, and of the indicators of several factors."""

from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.extended import column_sums, total
from rparity.numerics.memory import require_memory
from rparity.numerics.types import Data, Floats, Ints
from rparity.reduction.factominer.correspondence import Ca, CaCall, Mca, Profiles
from rparity.reduction.factominer.fitting import (
    eigenvalue_table,
    own_table,
    positions,
    read_weights,
    triplet,
    with_prefix,
)
from rparity.values.columns import NUMERIC_KINDS, as_factor, column_kind
from rparity.values.conditions import listing, warn
from rparity.values.data_matrix import as_data_matrix
from rparity.values.labels import numbered, r_labels, r_matrix, with_row_numbers
from rparity.values.numbers import as_text

_ANSWERS = ("y", "Y", "n", "N")  # levels that R shows with their factor's name


def fit_ca(X: Data, ncp: int, row_sup: Data, col_sup: Data, row_w: Data, call: str) -> Ca:
    """Fit a table of counts. Its supplementary rows and columns are only placed on the axes."""
    table = own_table(X)
    kinds = {name: column_kind(column) for name, column in table.items()}
    if wrong := [name for name, kind in kinds.items() if kind not in NUMERIC_KINDS]:
        said = "".join(f"\nThe following variables are not quantitative:  {name}" for name in wrong)
        raise ValueError(f"{said}\nDrop them, or make them the index. For factors, use MCA")
    data = as_data_matrix(table, name="X")
    extra_rows = positions(row_sup, table.index, "row_sup")
    extra_columns = positions(col_sup, table.columns, "col_sup")
    used = data.values.copy()
    used[np.ix_(extra_rows, extra_columns)] = 0  # where both are supplementary, no count is needed
    replace(data, values=used).require_finite("infinite or missing values in 'x'")
    rows = np.delete(np.arange(data.shape[0]), extra_rows)
    columns = np.delete(np.arange(data.shape[1]), extra_columns)
    weights, index = read_weights(row_w, len(rows), "row_w"), with_row_numbers(table.index)
    block = data.values[np.ix_(rows, columns)]
    has_row = _has_counts(block.sum(axis=1), index[rows], "rows")
    columns = columns[_has_counts(block.sum(axis=0), table.columns[columns], "columns")]
    rows = rows[has_row]
    places = (rows, columns), (extra_rows, extra_columns)
    fit = _analyse(data.values, (index, table.columns), places, weights[has_row], ncp)
    is_whole = (len(rows), len(columns)) == table.shape
    fit.call.X = table.copy() if is_whole else table.set_axis(index).iloc[rows, columns]
    fit.call.Xtot, fit.call.call = table, call
    return fit


def _has_counts(sums: Floats, labels: pd.Index, noun: str) -> Any:
    if (sums < 0).any():
        raise ValueError(f"'X' must hold counts, but its {noun} sum to as little as {sums.min():g}")
    if not sums.all():
        names = ", ".join(np.array(r_labels(labels, len(labels)))[sums == 0])
        warn(f"The {noun} {names} sum at 0. They were suppressed from the analysis")
    return sums > 0


def _analyse(
    values: Floats,
    labels: tuple[pd.Index, pd.Index],
    places: tuple[tuple[Ints, Ints], tuple[Ints, Ints]],
    weights: Floats,
    ncp: int,
) -> Ca:
    """Decompose the active rows and columns of `places`, and place the supplementary ones."""
    (rows, columns), (extra_rows, extra_columns) = places
    if min(len(rows), len(columns)) < 2:
        raise ValueError(
            f"a correspondence analysis needs two active rows and columns that hold counts "
            f"(got {len(rows)} by {len(columns)})"
        )
    counts = values[np.ix_(rows, columns)]
    whole = total((counts * weights[:, None]).ravel("F"))
    shares = counts * (weights / whole)[:, None]
    across, down = column_sums(shares), column_sums(shares.T)
    ratios = shares / down[:, None] / across - 1
    size = min(len(rows), len(columns)) - 1
    svd = triplet(ratios, down, across, k := min(ncp, size))
    if not svd.vs[0] > 1e-14:
        raise ValueError("the rows of 'X' are all in the same proportions, so there are no axes")
    squares = ratios * ratios
    names = [
        own if len(kept) == len(own) else own[kept]
        for own, kept in zip(labels, places[0], strict=True)
    ]
    fit = Ca(
        eig=eigenvalue_table(svd.vs[:size] ** 2, "dim "),
        call=CaCall(
            X=None,
            marge_col=pd.Series(across, names[1]),
            marge_row=pd.Series(down, names[0]),
            ncp=k,
            row_w=weights,
            call="",
            Xtot=None,
            N=whole,
        ),
        row=_active(svd.U, svd.vs[:k], down, squares @ across, names[0]),
        col=_active(svd.V, svd.vs[:k], across, down @ squares, names[1]),
        svd=svd,
    )
    if len(extra_rows):
        others = values[np.ix_(extra_rows, columns)]
        fit.row_sup = _placed(others, across, svd.V, labels[0][extra_rows])
        fit.call.row_sup = extra_rows + 1
    if len(extra_columns):
        others = values[np.ix_(rows, extra_columns)].T * weights
        fit.col_sup = _placed(others, down, svd.U, labels[1][extra_columns])
        fit.call.col_sup = extra_columns + 1
    return fit


def _on_axes(values: Floats, names: Any) -> pd.DataFrame:
    return r_matrix(values, names, numbered("Dim ", values.shape[1]))


def _active(axes: Floats, sizes: Floats, masses: Floats, squares: Floats, names: Any) -> Profiles:
    coord = axes * sizes
    with np.errstate(all="ignore"):
        cos2 = coord * coord / squares[:, None]
    return Profiles(
        coord=_on_axes(coord, names),
        contrib=_on_axes(100 * masses[:, None] * axes * axes, names),
        cos2=_on_axes(cos2, names),
        inertia=masses * squares,
    )


def _placed(counts: Floats, centre: Floats, axes: Floats, names: Any) -> Profiles:
    """Put profiles at the weighted means of the other side's standard coordinates."""
    with np.errstate(all="ignore"):
        profiles = counts / counts.sum(axis=1, keepdims=True)
        coord, squares = profiles @ axes, (profiles - centre) ** 2 @ (1 / centre)
        cos2 = coord * coord / squares[:, None]
    return Profiles(coord=_on_axes(coord, names), cos2=_on_axes(cos2, names))


def fit_mca(
    X: Data, ncp: int, supplementary: tuple[Data, Data, Data], row_w: Data, call: str
) -> Mca:
    """Fit factors, with `supplementary` rows, numeric columns and factors."""
    table = own_table(X)
    extra_rows = positions(supplementary[0], table.index, "ind_sup")
    numeric = positions(supplementary[1], table.columns, "quanti_sup")
    extra = positions(supplementary[2], table.columns, "quali_sup")
    active = np.delete(np.arange(table.shape[1]), np.append(numeric, extra))
    if not len(active) or len(table) - len(extra_rows) < 2:
        raise ValueError(f"an MCA needs two active rows and an active factor (got {table.shape})")
    factors = _factors(table, np.append(active, extra), len(active))
    names = pd.Index(
        _category_names(factors[: len(active)]) + _category_names(factors[len(active) :])
    )
    sizes = np.array([len(factor.categories) for _, factor in factors])
    require_memory(
        40 * len(table) * sizes.sum(), "the table of indicators", "drop factors of many levels"
    )
    indicators = np.hstack([f.codes[:, None] == np.arange(len(f.categories)) for _, f in factors])
    rows, count = np.delete(np.arange(len(table)), extra_rows), int(sizes[: len(active)].sum())
    weights, index = read_weights(row_w, len(rows), "row_w"), with_row_numbers(table.index)
    members = weights @ indicators[rows]
    if not members[:count].all():
        absent = listing("level", names[:count][members[:count] == 0])
        raise ValueError(f"only supplementary rows have the {absent}")
    if (size := min(count - len(active), len(rows) - 1)) < 1:
        raise ValueError("an MCA needs an active factor with two levels")
    places = (rows, np.arange(count)), (extra_rows, np.arange(count, len(names)))
    ca = _analyse(indicators * 1.0, (index, names), places, weights, min(ncp, size))
    ca.row.inertia = ca.col.inertia = None
    fit = Mca(
        eig=eigenvalue_table(ca.svd.vs[:size] ** 2, "dim "),
        call=ca.call,
        ind=ca.row,
        var=ca.col,
        svd=ca.svd,
        ind_sup=ca.row_sup,
        quali_sup=ca.col_sup,
    )
    fit.call.X, fit.call.call, fit.call.quali = table, call, active + 1
    fit.call.Xtot, fit.call.ind_sup = (
        pd.DataFrame(indicators * 1, table.index, names),
        ca.call.row_sup,
    )
    _test(fit.var, members[:count], sizes[: len(active)], table.columns[active], weights.sum())
    if fit.quali_sup is not None:
        _test(
            fit.quali_sup,
            members[count:],
            sizes[len(active) :],
            table.columns[extra],
            weights.sum(),
        )
        fit.call.quali_sup = extra + 1
    if len(numeric):
        data = as_data_matrix(table.iloc[rows, numeric], refusal="'quanti_sup' must be numeric")
        data.require_finite("infinite or missing values in 'quanti_sup'")
        shares = weights / weights.sum()
        centred = data.values - shares @ data.values
        with np.errstate(all="ignore"):
            coord = (centred.T * shares) @ fit.svd.U / np.sqrt(shares @ centred**2)[:, None]
        fit.quanti_sup, fit.call.quanti_sup = (
            Profiles(coord=_on_axes(coord, data.columns)),
            numeric + 1,
        )
    return fit


def _factors(table: pd.DataFrame, places: Ints, n_active: int) -> list[tuple[Any, Any]]:
    """Make factors of these columns, in place. A level that two of them share gets their names."""
    made = []
    for j in places:
        name, column = table.columns[j], table.iloc[:, j]
        if column_kind(column) in ("double", "integer", "other"):
            raise TypeError(
                f"'{name}' is not a factor: use astype('category'), or name it in quanti_sup"
            )
        factor = as_factor(column).remove_unused_categories()
        factor = factor.rename_categories([as_text(level) for level in factor.categories.tolist()])
        made.append((name, factor))
    seen = Counter(level for _, factor in made for level in factor.categories.tolist())
    has_gaps = [(factor.codes < 0).any() for _, factor in made]
    for i, (name, factor) in enumerate(made):
        if any(seen[level] > 1 for level in factor.categories.tolist()):
            factor = with_prefix(factor, f"{name}_")
        if any(has_gaps[:n_active] if i < n_active else has_gaps[n_active:]):  # R then sorts all
            factor = as_factor(pd.Series(factor, dtype=object).fillna(f"{name}.NA"))
        made[i] = name, factor
        table.isetitem(places[i], factor)
    return made


def _category_names(factors: list[tuple[Any, Any]]) -> list[str]:
    return [
        f"{name}.{level}" if level in _ANSWERS and len(factors) > 1 else level
        for name, factor in factors
        for level in factor.categories.tolist()
    ]


def _test(points: Profiles, members: Floats, sizes: Ints, factors: pd.Index, n: float) -> None:
    """Add each level's distance from 0 in standard errors, and each factor's share of an axis."""
    coord, counts = points.coord.to_numpy(), members[:, None]
    with np.errstate(all="ignore"):
        points.v_test = _on_axes(
            coord * np.sqrt(counts * (n - 1) / (n - counts)), points.coord.index
        )
    points.eta2 = _on_axes(np.add.reduceat(counts * coord**2 / n, sizes.cumsum() - sizes), factors)
