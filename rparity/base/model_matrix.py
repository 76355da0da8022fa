"""``model.matrix``: a formula's terms as numbers, with a column for each level of a factor."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from rparity.base.bare_names import as_column
from rparity.base.binding import as_data_frame
from rparity.base.combining import as_factor, factor, levels
from rparity.numerics.memory import require_memory
from rparity.numerics.types import Array, Bools, Floats
from rparity.values.arguments import r_function
from rparity.values.attributes import set_attribute
from rparity.values.formula import Term, model_terms, variables_of, written_terms
from rparity.values.labels import ROW_NUMBERS, is_automatic, labels_at, r_matrix
from rparity.values.names import make_name
from rparity.values.vectors import RArray, read, text_vector

_NO_INTERCEPT = re.compile(r"(-\s*1|[~+]\s*0)\s*(?=[-+]|$)")
_OF_GROUPS = ("factor", "character", "logical")
_Columns: TypeAlias = tuple[Array, list[str]]  # a block of the design, and its columns' names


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
    right: list[Term]

    def terms(self) -> str:
        """Return the formula with each term written out."""
        left = " + ".join(f"`{name}`" for name in list(self.variables)[: self.responses])
        right = " + ".join(":".join(f"`{name}`" for name in term) for term in self.right)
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


def design(
    formula: str,
    data: Any,
    known_levels: Mapping[str, Any] | None = None,
    *,
    drop_levels: bool = False,
    all_levels: bool = False,
    keep_rows: bool = False,
) -> Design:
    """Return the design. With `known_levels` it is for new rows, and `formula` is a fit's terms.

    `drop_levels` forgets the levels that no complete row has. `all_levels` leaves out no base.
    `keep_rows` keeps the incomplete rows, with NA where a value is missing.
    """
    data = data if isinstance(data, Mapping) else as_data_frame(data)
    if known_levels is None:
        response, terms = model_terms(formula, list(data))
        terms = [term for term in terms if term not in zip(response)]
    else:
        response, terms = [], _of_columns(written_terms(formula), list(data))
    variables = _variables(data, list(dict.fromkeys([*response, *variables_of(terms)])))
    n = len(data) if isinstance(data, pd.DataFrame) else len(next(iter(variables.values())).data)
    if any(len(array.data) != n for array in variables.values()):
        raise ValueError("variable lengths differ")
    is_complete = np.ones(n, bool)
    for array in variables.values():
        is_complete &= ~(array.missing.any(axis=1) if array.is_matrix else array.missing)
    has_intercept = not _NO_INTERCEPT.search(formula.strip())
    found_levels = dict(known_levels or {})
    for name in variables_of(terms):
        if name not in found_levels and variables[name].mode in _OF_GROUPS:
            found_levels[name] = _levels(
                name, variables[name], is_complete if drop_levels else None
            )
    blocks, names = ([np.ones((n, 1))], ["(Intercept)"]) if has_intercept else ([], [])
    assign, has_base = [0] if has_intercept else [], has_intercept
    for number, term in enumerate(terms, start=1):
        parts = []
        for name in term:
            array, label = variables[name], _label(str(name))
            if name not in found_levels:
                parts.append(_of_numbers(array, label))
                continue
            # A factor's first level is its base, if the model already has the rest of the term.
            rest = set(term) - {name}
            has_rest = not rest or any(rest <= set(other) for other in terms[: number - 1])
            skipped, has_base = int(has_base and has_rest and not all_levels), True
            codes, every = read(factor(array, found_levels[name])).data, found_levels[name]
            if (np.isnan(codes) & is_complete).any():
                raise ValueError(f"factor {name} has new levels")
            block = codes[:, None] == np.arange(1 + skipped, len(every) + 1)
            if keep_rows:
                block = np.where(np.isnan(codes)[:, None], np.nan, block)
            parts.append((block, [f"{label}{level}" for level in every[skipped:]]))
        block, labels = reduce(_crossed, parts)
        blocks.append(block)
        names += labels
        assign += [number] * len(labels)
    first = data if isinstance(data, pd.DataFrame) else data[next(iter(variables))]
    own_rows = first.index if isinstance(first, pd.DataFrame | pd.Series) else None
    rows = pd.Index(np.arange(n), name=ROW_NUMBERS) if is_automatic(own_rows) else own_rows
    assert rows is not None
    values = np.concatenate([block.T for block in blocks], dtype=np.float64).T  # column by column
    if not (keep_rows or is_complete.all()):
        values, rows = values[is_complete], rows[is_complete]
    return Design(
        values, names, assign, rows, is_complete, variables, found_levels, len(response), terms
    )


def _of_columns(terms: list[Term], columns: list[Any]) -> list[Term]:
    by_name = {str(column): column for column in columns}
    if absent := [name for name in variables_of(terms) if name not in by_name]:
        raise ValueError(f"object '{absent[0]}' not found: the columns are {', '.join(by_name)}")
    return [tuple(by_name[name] for name in term) for term in terms]


def _levels(name: str, array: RArray, kept_rows: Bools | None) -> Any:
    if array.levels is not None and array.levels.ordered:
        raise ValueError(f"'{name}' is an ordered factor, whose contrasts are not supported")
    if array.mode == "logical":
        return ["FALSE", "TRUE"]
    if kept_rows is None:
        return levels(as_factor(array))
    if len(used := levels(factor(array.take(np.flatnonzero(kept_rows))))) == 1:
        raise ValueError(
            f"contrasts can be applied only to factors with 2 or more levels: '{name}' has one"
        )
    return used


def _of_numbers(array: RArray, label: str) -> _Columns:
    block = array.numbers().reshape(len(array.data), -1)
    width = block.shape[1]
    suffixes = [""] if width == 1 else array.names[1] or list(range(1, width + 1))
    return block, [f"{label}{suffix}" for suffix in suffixes]


def _crossed(first: _Columns, second: _Columns) -> _Columns:
    """Multiply each column of one part by each of the other. The first part's run faster."""
    (a, of_a), (b, of_b) = first, second
    require_memory(16 * a.size * len(of_b), "an interaction", "Cross factors with fewer levels.")
    block = (a[:, None, :] * b[:, :, None]).reshape(len(a), len(of_a) * len(of_b))
    return block, [f"{one}:{other}" for other in of_b for one in of_a]


def term_labels(terms: str) -> list[str]:
    """Return R's name for each term on the right of a fit's `terms`."""
    return [":".join(map(_label, term)) for term in written_terms(terms)]


class WithTerms(pd.DataFrame):  # type: ignore[misc]
    """A frame with a formula's terms. It remembers the one `given`, which `glm` keeps."""

    given: Any = None


def with_terms(data: Any, terms: Mapping[str, Any], without: Sequence[str] = ()) -> Any:
    """Return a formula's data: the columns of `data` but those `without`, and the `terms` it lacks.

    >>> with_terms(pd.DataFrame({"y": [1, 100]}), {"log10(y)": [0, 2]}, ["y"]).columns.tolist()
    ['log10(y)']
    """
    held = data if isinstance(data, Mapping) else as_data_frame(data)
    added = {name: values for name, values in terms.items() if name not in held}
    if not added:
        return data
    if isinstance(held, Mapping) or any(np.shape(v)[1:] > (1,) for v in added.values()):
        return {name: held[name] for name in held if name not in without} | added
    if uneven := [name for name, values in added.items() if len(read(values).data) != len(held)]:
        raise ValueError(f"variable lengths differ (found for '{uneven[0]}')")
    columns = {name: as_column(read(v).as_vector().write(), held) for name, v in added.items()}
    found = WithTerms(held.drop(columns=list(without), errors="ignore").assign(**columns))
    found.given = data
    return found


def new_design(terms: str, newdata: Any, levels: Mapping[str, Any]) -> tuple[Floats, Any]:
    """Return a fit's design for all new rows, with NA where a value is missing, and their index."""
    found = design(terms, newdata, levels, keep_rows=True)
    return found.values, found.rows


def _variables(data: Any, names: list[str]) -> dict[str, RArray]:
    """Read the formula's columns. A frame of doubles is read at once, which is far quicker."""
    is_whole = isinstance(data, pd.DataFrame) and data.size and len(names) == data.shape[1]
    if is_whole and set(data.dtypes.tolist()) == {np.dtype(np.float64)}:
        columns = dict(zip(data.columns.tolist(), data.to_numpy().T, strict=True))
        return {name: RArray("double", columns[name]) for name in names}
    return {name: _variable(data[name], name) for name in names}


def _variable(values: Any, name: str) -> RArray:
    if type(values) is pd.Series:  # its labels are not needed, and take long to read
        values = values.reset_index(drop=True)
    array = read(np.array(values) if type(values) is list and np.ndim(values) == 2 else values)
    if not array.data.size:
        raise ValueError("0 (non-NA) cases")
    if array.is_matrix and array.mode not in ("integer", "double"):
        raise TypeError(f"'{name}' has several columns, so all of them must be numeric")
    return array


def _label(term: str) -> str:
    """Write a term as R does: in backticks if it is neither a plain name nor code."""
    return term if make_name(term) == term or re.search(r"[(\[$]| [<>=!]=? ", term) else f"`{term}`"


@r_function
def model_matrix(object: str, data: Any) -> pd.DataFrame:
    """Turn a formula's terms into numbers, as R's ``stats::model.matrix`` does.

    Parameters
    ----------
    object : str
        A formula that adds, removes and crosses columns, such as ``"~ . - 1"``.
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
