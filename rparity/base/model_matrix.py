"""``model.matrix``: a formula's terms as numbers, with a column for each level of a factor."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.binding import as_data_frame
from rparity.base.combining import as_factor, factor, levels
from rparity.numerics.types import Bools, Floats
from rparity.values.arguments import r_function
from rparity.values.attributes import set_attribute
from rparity.values.formula import named_sides
from rparity.values.labels import ROW_NUMBERS, is_automatic, labels_at, r_matrix
from rparity.values.names import make_name
from rparity.values.vectors import RArray, read, text_vector

_NO_INTERCEPT = re.compile(r"(-\s*1|[~+]\s*0)\s*(?=[-+]|$)")


@dataclass
class Design:
    """A formula's terms on the complete rows of some data."""

    values: Floats
    names: list[str]
    assign: list[int]  # each column's term, from 1; 0 for the intercept
    rows: pd.Index
    is_complete: Bools
    variables: dict[str, RArray]  # the response first
    levels: dict[str, Any]  # of the terms that are factors
    responses: int  # how many variables stand on the left of the formula

    def terms(self) -> str:
        """Return the formula with each term written out."""
        quoted = [f"`{name}`" for name in self.variables]
        left, right = " + ".join(quoted[: self.responses]), " + ".join(quoted[self.responses :])
        return f"{left} ~ {right or '1'}{'' if 0 in self.assign else ' - 1'}"

    def dropped(self, data: Any) -> pd.Series | None:
        """Return R's ``na.action``: the numbers of the incomplete rows, under their labels."""
        places = np.flatnonzero(~self.is_complete)
        rows = data.index if isinstance(data, pd.DataFrame) else None
        return pd.Series(places + 1, [*map(str, labels_at(rows, places))]) if len(places) else None

    def contrasts(self) -> dict[str, str] | None:
        """Return R's name for the coding of each factor."""
        return dict.fromkeys(self.levels, "contr.treatment") or None

    def xlevels(self) -> dict[str, Any]:
        """Return the levels of the terms that are factors or text."""
        return {
            term: text_vector(list(every))
            for term, every in self.levels.items()
            if self.variables[term].mode != "logical"
        }


def design(formula: str, data: Any, known_levels: Mapping[str, Any] | None = None) -> Design:
    """Return the design. With `known_levels` it is for new rows, and needs no response."""
    data = data if isinstance(data, Mapping) else as_data_frame(data)
    if known_levels is not None:
        formula = formula[formula.index("~") :]
    response, terms = named_sides(formula, list(data))
    variables = _variables(data, [*response, *terms])
    n = len(data) if isinstance(data, pd.DataFrame) else len(next(iter(variables.values())).data)
    if any(len(array.data) != n for array in variables.values()):
        raise ValueError("variable lengths differ")
    is_complete = np.ones(n, bool)
    for array in variables.values():
        is_complete &= ~(array.missing.any(axis=1) if array.is_matrix else array.missing)
    has_intercept = not _NO_INTERCEPT.search(formula.strip())
    blocks, names = ([np.ones((n, 1))], ["(Intercept)"]) if has_intercept else ([], [])
    assign, found_levels = [0] if has_intercept else [], {}
    for number, term in enumerate(terms, start=1):
        array, label = variables[term], _label(term)
        if array.mode in ("factor", "character", "logical"):
            if array.levels is not None and array.levels.ordered:
                raise ValueError(
                    f"'{term}' is an ordered factor, whose contrasts are not supported"
                )
            own = ["FALSE", "TRUE"] if array.mode == "logical" else levels(as_factor(array))
            every = found_levels[term] = (known_levels or {}).get(term, own)
            skipped = int(has_intercept or len(found_levels) > 1)  # the first level is the base
            codes = read(factor(array, every)).data
            if (np.isnan(codes) & is_complete).any():
                raise ValueError(f"factor {term} has new levels")
            blocks.append(codes[:, None] == np.arange(1 + skipped, len(every) + 1))
            suffixes = list(every[skipped:])
        else:
            blocks.append(array.numbers().reshape(n, -1))
            width = blocks[-1].shape[1]
            suffixes = [""] if width == 1 else array.names[1] or list(range(1, width + 1))
        names += [f"{label}{suffix}" for suffix in suffixes]
        assign += [number] * len(suffixes)
    first = data if isinstance(data, pd.DataFrame) else data[next(iter(variables))]
    own_rows = first.index if isinstance(first, pd.DataFrame | pd.Series) else None
    rows = pd.Index(np.arange(n), name=ROW_NUMBERS) if is_automatic(own_rows) else own_rows
    assert rows is not None
    values = np.concatenate([block.T for block in blocks], dtype=np.float64).T  # column by column
    if not is_complete.all():
        values, rows = values[is_complete], rows[is_complete]
    return Design(values, names, assign, rows, is_complete, variables, found_levels, len(response))


def new_design(terms: str, newdata: Any, levels: Mapping[str, Any]) -> tuple[Floats, Any]:
    """Return a fit's design for all new rows, with NA for the incomplete ones, and their index."""
    found = design(terms, newdata, levels)
    if found.is_complete.all():
        return found.values, found.rows
    values = np.full((len(found.is_complete), len(found.names)), np.nan)
    values[found.is_complete] = found.values
    return values, newdata.index if isinstance(newdata, pd.DataFrame) else None


def _variables(data: Any, names: list[str]) -> dict[str, RArray]:
    """Read the formula's columns. A frame of doubles is read at once, which is far quicker."""
    is_whole = isinstance(data, pd.DataFrame) and data.size and len(names) == data.shape[1]
    if is_whole and set(data.dtypes.tolist()) == {np.dtype(np.float64)}:
        columns = dict(zip(data.columns.tolist(), data.to_numpy().T, strict=True))
        return {name: RArray("double", columns[name]) for name in names}
    return {name: _variable(data[name], name) for name in names}


def _variable(values: Any, name: str) -> RArray:
    array = read(np.array(values) if type(values) is list and np.ndim(values) == 2 else values)
    if not array.data.size:
        raise ValueError("0 (non-NA) cases")
    if array.is_matrix and array.mode not in ("integer", "double"):
        raise TypeError(f"'{name}' has several columns, so all of them must be numeric")
    return array


def _label(term: str) -> str:
    """Write a term as R does: in backticks if it is neither a plain name nor code."""
    return term if make_name(term) == term or re.search(r"[(\[$]", term) else f"`{term}`"


@r_function
def model_matrix(object: str, data: Any) -> pd.DataFrame:
    """Turn a formula's terms into numbers, as R's ``stats::model.matrix`` does.

    Parameters
    ----------
    object : str
        A formula that adds and removes columns, such as ``"~ . - 1"``.
    data : DataFrame
        Rows with a missing value are left out.

    Returns
    -------
    DataFrame
        A factor has a column of 0 and 1 for each level but its first.

    Examples
    --------
    >>> model_matrix("~ g", pd.DataFrame({"g": ["a", "b"]})).columns.tolist()
    ['(Intercept)', 'gb']
    """
    found = design(object, data)
    matrix = r_matrix(found.values, found.rows, found.names)
    set_attribute(matrix, "assign", pd.Series(found.assign))
    return matrix
