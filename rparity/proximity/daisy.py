"""``daisy``: dissimilarities of rows whose columns may be of mixed types."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.extended import column_means
from rparity.numerics.types import Data, Floats
from rparity.proximity.dissimilarity import Dissimilarity
from rparity.proximity.dist import Points
from rparity.proximity.gower import gower
from rparity.proximity.pairing import Pairing
from rparity.values.arguments import as_flag, match_choice, partial_match, r_function
from rparity.values.columns import as_factor, column_kind, column_numbers, from_foreign
from rparity.values.conditions import listing, warn
from rparity.values.data_matrix import as_data_matrix
from rparity.values.labels import r_names

_LETTERS = {"double": "I", "integer": "I", "logical": "A", "factor": "N", "ordered": "O"}
_STATED = {"asymm": "A", "symm": "S", "ordratio": "T"}  # a later one overrides an earlier
_NOT_DATA = "x is not a dataframe or a numeric matrix."


@r_function
def daisy(
    x: Data,
    metric: str | None = None,
    stand: bool = False,
    type: Mapping[str, Any] | None = None,
    weights: Data = None,
    warnBin: bool | None = None,
    warnAsym: bool | None = None,
    warnConst: bool | None = None,
    warnType: bool = True,
) -> Dissimilarity:
    """Compute dissimilarities of rows with mixed columns, as R's ``cluster::daisy`` does.

    Parameters
    ----------
    x : DataFrame or numeric matrix
        Numbers are interval scaled, categoricals nominal or ordinal, and booleans asymmetric
        binary. As in R, text must first be made categorical. Values may be missing.
    metric : {"euclidean", "manhattan", "gower"}, optional
        Euclidean by default, but always Gower's if a column is not interval scaled.
    stand : bool
        Centre each column and divide it by its mean absolute deviation. Gower's metric always
        scales by the range instead.
    type : dict, optional
        The columns, by name or by number from 1, that are ``"asymm"`` or ``"symm"`` binary, or
        that enter by rank (``"ordratio"``) or by logarithm (``"logratio"``).
    weights : vector, optional
        For each column, in Gower's metric only.
    warnBin, warnAsym, warnConst : bool, optional
        Whether to warn of two-valued numeric columns, of booleans, and of constant columns.
    warnType : bool
        The default for those three.

    Returns
    -------
    Dissimilarity
        A `Dist` with attributes ``Size``, ``Labels``, ``Metric`` and, for Gower's, ``Types``.

    References
    ----------
    Gower, J. C. (1971). A general coefficient of similarity and some of its properties. Biometrics,
    27, 857-874.

    Examples
    --------
    >>> pets = pd.DataFrame({"legs": [4, 2, 0], "coat": pd.Categorical(["fur", "down", "fur"])})
    >>> np.asarray(daisy(pets)).tolist()
    [0.75, 0.5, 0.75]
    """
    warn_binary, warn_logical, warn_constant = (
        as_flag(warnType if flag is None else flag, name)
        for name, flag in (("warnBin", warnBin), ("warnAsym", warnAsym), ("warnConst", warnConst))
    )
    frame, index = _read_frame(x)
    n, p = frame.shape
    columns = [column for _, column in frame.items()]
    stated = _read_types(type, frame)
    _check_binary([columns[j] for j in stated["symm"] + stated["asymm"]])
    kinds = [column_kind(column) for column in columns]
    rows = np.full((n, p), np.nan, order="F")
    for j, column in enumerate(columns):
        if kinds[j] != "other":
            rows[:, j] = column_numbers(column)
    _transform(rows, stated["ordratio"], stated["logratio"])
    if (stated["ordratio"] or stated["logratio"]) and r_names(frame.columns) is None:
        warn(
            "'logratio' and 'ordratio' were applied. R skips them where the columns have no "
            "names, and gives other numbers"
        )

    given = {j: letter for name, letter in _STATED.items() for j in stated[name]}
    types = [given.get(j) or _LETTERS.get(kind, "") for j, kind in enumerate(kinds)]
    if warn_binary and n > 9:
        two_valued = [j for j in range(p) if types[j] == "I" and _count_values(rows[:, j]) == 2]
        if two_valued:
            warn(f"binary variable(s) {_numbers(two_valued)} treated as interval scaled")
    logical = [j for j in range(p) if kinds[j] == "logical" and j not in given]
    if warn_logical and logical:
        plural = "s" * (len(logical) > 1)
        warn(f"setting 'logical' variable{plural} {_numbers(logical)} to type 'asymm'")
    if invalid := [j for j in range(p) if not types[j]]:
        found = "character" if kinds[invalid[0]] == "character" else columns[invalid[0]].dtype
        raise TypeError(
            f"invalid type {found} for column numbers {_numbers(invalid)}: drop "
            f"{listing('column', frame.columns[invalid])}, or convert with .astype('category')"
        )

    chosen = metric and match_choice(metric, ("euclidean", "manhattan", "gower"), "metric")
    if chosen != "gower" and set(types) == {"I"}:
        rows = _standardise(rows, warn_constant) if as_flag(stand, "stand") else rows
        values = Points.of(rows, chosen or "euclidean", as_cluster=True).pairs("daisy")
        return Dissimilarity(values, n, index, Metric=chosen or "euclidean")
    if chosen not in (None, "gower"):
        warn('with mixed variables, metric "gower" is used automatically')
    lows = np.fmin.reduce(rows, axis=0, initial=np.inf)
    for _ in range((lows == np.inf).sum() + np.isinf(lows).all()):  # R seeks each range, then all
        warn("no non-missing arguments to min; returning Inf")
        warn("no non-missing arguments to max; returning -Inf")
    values = gower(rows, types, _read_weights(weights, p), Pairing.triangle(n), "daisy")
    return Dissimilarity(values, n, index, Metric="mixed", Types=types)


def _read_frame(x: Data) -> tuple[pd.DataFrame, pd.Index | None]:
    x = from_foreign(x)
    if np.ndim(x) != 2 or not np.shape(x)[1]:
        raise TypeError(f"{_NOT_DATA} It needs rows and columns (got shape {np.shape(x)}).")
    if isinstance(x, pd.DataFrame):
        return x, x.index
    if np.asarray(x).dtype.kind == "b":
        raise TypeError(f"{_NOT_DATA} It is logical: pass pd.DataFrame(x).")
    return pd.DataFrame(as_data_matrix(x, refusal=_NOT_DATA).values, copy=False), None


def _read_types(type: Mapping[str, Any] | None, frame: pd.DataFrame) -> dict[str, list[int]]:
    """Return the positions of the columns of each kind that R heeds."""
    if type and not isinstance(type, Mapping):
        raise TypeError("invalid ‘type’; must be named list, such as {'asymm': ['smoker']}")
    names, positions = r_names(frame.columns) or [], {}
    for kind, given in (type or {}).items():
        wanted = np.ravel(given)
        if wanted.dtype.kind in "iuf":
            if not ((wanted >= 1) & (wanted <= frame.shape[1])).all():
                raise ValueError(f"type${kind} must be in 1:ncol(x), counted from 1 (got {given})")
            positions[kind] = [int(number) - 1 for number in wanted]
        elif wanted.dtype.kind == "b":
            raise TypeError(f"type${kind} must contain column names or numbers")
        elif unknown := [name for name in wanted.tolist() if name not in names]:
            raise ValueError(
                f"type${kind} has invalid column names: no {listing('column', unknown)}"
            )
        else:
            positions[kind] = [names.index(name) for name in wanted.tolist()]
    keys = {kind: partial_match(kind, positions) for kind in (*_STATED, "logratio")}
    if unheeded := [kind for kind in positions if kind not in keys.values()]:
        warn(f"{listing('type', unheeded)}: no effect, as in R; convert such columns yourself")
    return {kind: [] if key is None else positions[key] for kind, key in keys.items()}


def _check_binary(columns: list[pd.Series]) -> None:
    levels = [as_factor(column).categories.tolist() for column in columns]
    for column, found in zip(columns, levels, strict=True):
        if len(found) > 2:
            raise ValueError(
                f"at least one binary variable has more than 2 levels. Column {column.name!r} has "
                f"{len(found)}."
            )
    if any(len(found) < 2 for found in levels):
        warn("at least one binary variable has not 2 different levels.")
    for column, found in zip(columns, levels, strict=True):
        numbers = pd.to_numeric(pd.Series(found, dtype=object), errors="coerce")
        if numbers.isna().any():
            warn(f"NAs introduced by coercion: column {column.name!r} enters by its levels' order")
        if not set(numbers.dropna()) <= {0, 1}:
            raise ValueError(
                "at least one binary variable has values not in {0,1,NA}: column "
                f"{column.name!r} has {found}"
            )


def _transform(rows: Floats, ranked: list[int], logged: list[int]) -> None:
    if ranked:  # R ranks the values of all these columns together
        codes = pd.factorize(rows[:, ranked].ravel(), sort=True)[0].reshape(len(rows), len(ranked))
        rows[:, ranked] = np.where(codes < 0, np.nan, codes + 1)
    if logged:
        if (rows[:, logged] < 0).any():
            warn("NaNs produced: a 'logratio' column has negative values")
        with np.errstate(all="ignore"):
            rows[:, logged] = np.log10(rows[:, logged])


def _standardise(rows: Floats, warn_constant: bool) -> Floats:
    with np.errstate(all="ignore"):
        centred = rows - column_means(rows, skip_na=True)
        spreads = column_means(np.abs(centred), skip_na=True)
        constant = np.flatnonzero(spreads == 0).tolist()
        if warn_constant and constant:
            warn(f"‘x’ has constant columns {_numbers(constant)}; these are standardized to 0")
        return centred / np.where(spreads == 0, 1, spreads)


def _read_weights(weights: Data, p: int) -> Floats:
    given = as_data_matrix(1.0 if weights is None else weights, name="weights").values.ravel()
    if len(given) not in (1, p):
        raise ValueError(f"'weights' must be of length p (or 1): got {len(given)} for {p} columns")
    return np.resize(given, p)


def _count_values(column: Floats) -> int:
    return len(pd.unique(column[~np.isnan(column)]))


def _numbers(positions: list[int]) -> str:
    return ", ".join(str(position + 1) for position in positions)
