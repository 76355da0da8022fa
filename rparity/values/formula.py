"""Formulas such as ``"~ a + b"`` or ``". ~ group"``. They only name columns: nothing is run."""

import re
from typing import Any

import pandas as pd

_TERM = re.compile(r"\s*([-+]?)\s*(?:`([^`]+)`|([^-+`~]+?))\s*(?=[-+]|$)")
_CBIND = re.compile(r"\s*cbind\((.*)\)\s*")


def formula_columns(formula: str, data: pd.DataFrame) -> list[Any]:
    """Return the columns that a one-sided formula names.

    >>> formula_columns("~ . - b", pd.DataFrame(columns=["a", "b", "c"]))
    ['a', 'c']
    """
    response, terms = formula_sides(formula, data)
    if response:
        raise ValueError(f"response not allowed in formula: remove what precedes ~ in {formula!r}")
    return terms


def formula_sides(formula: str, data: pd.DataFrame) -> tuple[list[Any], list[Any]]:
    """Return the columns on each side. A dot stands for all that the other side leaves."""
    if not isinstance(data, pd.DataFrame):
        raise TypeError(f"the formula {formula!r} needs a DataFrame as 'data'")
    return named_sides(formula, data.columns.tolist())


def named_sides(formula: str, data: list[Any]) -> tuple[list[Any], list[Any]]:
    """Return the names on each side, out of those in `data`."""
    if formula.count("~") != 1:
        raise ValueError(f"invalid formula {formula!r}: it needs exactly one ~")
    left, right = formula.split("~")
    if bound := _CBIND.fullmatch(left):
        left = bound[1].replace(",", "+")
    if left.strip() == ".":
        terms = _columns(right, data, [])
        return _columns(left, data, terms), terms
    response = _columns(left, data, [])
    return response, _columns(right, data, response)


def _columns(side: str, data: list[Any], taken: list[Any]) -> list[Any]:
    by_name = {str(column): column for column in data}
    chosen: list[Any] = []
    position = 0
    while side[position:].strip():
        if not (term := _TERM.match(side, position)):
            raise ValueError(f"invalid formula: cannot read {side[position:].strip()!r}")
        position = term.end()
        sign, quoted, bare = term.groups()
        if bare == ".":
            named = [column for column in data if column not in taken]
        elif (name := quoted or bare) in by_name:
            named = [by_name[name]]
        elif bare in ("0", "1"):  # an intercept, which none of these methods has
            continue
        else:
            raise ValueError(
                f"object '{name}' not found: a formula here takes only column names joined by + "
                f"and -. The columns are: {', '.join(by_name)}"
            )
        if sign == "-":
            chosen = [column for column in chosen if column not in named]
        else:
            chosen += [column for column in named if column not in chosen]
    return chosen
