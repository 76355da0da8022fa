"""The rows and columns that a formula, ``subset`` and ``na.action`` pick from a frame."""

import functools
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Bools, Data, Ints
from rparity.values.arguments import Parameters, Returned, match_choice
from rparity.values.columns import as_series, column_kind, from_foreign
from rparity.values.conditions import listing
from rparity.values.formula import formula_columns
from rparity.values.labels import r_matrix, with_row_numbers

_MINUS = re.compile(r"(`[^`]*`)|-")
_ACTIONS = ("na_omit", "na_exclude", "na_fail", "na_pass")


@dataclass(frozen=True)
class ModelFrame:
    """Numeric columns, and the rows of them that have no missing value."""

    chosen: pd.DataFrame
    complete: Bools
    padded: bool  # whether scores get a row of NA for each incomplete row

    @classmethod
    def of(
        cls, formula: str, data: Data, subset: Data, na_action: Any, refusal: str
    ) -> "ModelFrame":
        """Select from `data`. `refusal` is R's error for a column that is not numeric."""
        frame = from_foreign(data)
        chosen = frame[formula_columns(formula, frame)]
        chosen.index = with_row_numbers(chosen.index)
        kinds = {name: column_kind(column) for name, column in chosen.items()}
        if others := [name for name, kind in kinds.items() if kind not in ("double", "integer")]:
            raise TypeError(f"{refusal}: leave out {listing('column', others)}")
        # In R a missing value counts even in a column that the formula subtracts.
        mentioned = frame[
            formula_columns(_MINUS.sub(lambda found: found[1] or "+", formula), frame)
        ]
        if subset is not None:
            rows = subset_rows(subset, len(frame))
            chosen, mentioned = chosen.iloc[rows], mentioned.iloc[rows]
        named = getattr(na_action, "__name__", na_action or "na_omit")
        action = match_choice(str(named).replace(".", "_"), _ACTIONS, "na_action")
        known = mentioned.notna().to_numpy(dtype=bool) | (action == "na_pass")
        if action == "na_fail" and not known.all():
            where = listing("column", mentioned.columns[~known.all(axis=0)])
            raise ValueError(f"missing values in object: they are in {where}")
        return cls(chosen, known.all(axis=1), action == "na_exclude")

    @property
    def rows(self) -> pd.DataFrame:
        """Return the rows to fit."""
        return self.chosen if self.complete.all() else self.chosen[self.complete]

    @property
    def na_action(self) -> pd.Series | None:
        """Return R's record of the dropped rows: their numbers, from 1, under their labels."""
        dropped = np.flatnonzero(~self.complete)
        return pd.Series(dropped + 1, self.chosen.index[dropped.tolist()]) if len(dropped) else None

    def scores(self, fitted: pd.DataFrame | None) -> pd.DataFrame | None:
        """Return the scores of `rows` as R reports them."""
        if fitted is None:
            return None
        if self.padded:
            values = np.full((len(self.chosen), fitted.shape[1]), np.nan)
            values[self.complete] = fitted
            fitted = r_matrix(values, self.chosen.index, fitted.columns)
        return fitted


def formula_form(function: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    """Read leading arguments as R does once the first is a formula: the second is `data`."""

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Returned:
        if not (args and isinstance(args[0], str)):
            return function(*args, **kwargs)
        if len(args) > 2:
            raise TypeError("after a formula and its data, arguments must be named")
        untyped: Any = function
        return untyped(**dict(zip(("formula", "data"), args, strict=False)), **kwargs)

    return call


def subset_rows(subset: Data, n: int) -> Ints:
    """Return the positions that a mask, or Python's positions from 0, select among `n` rows."""
    chosen = as_series(subset, "subset")
    kind = column_kind(chosen)
    if kind == "logical" and len(chosen) == n:
        return np.flatnonzero(chosen.to_numpy(dtype=bool, na_value=False))
    if kind == "integer" and chosen.between(0, n - 1).all():
        return chosen.to_numpy(dtype=np.int64)
    raise ValueError(f"'subset' must be {n} booleans, or row positions from 0 to {n - 1}")


def refuse_without_formula(function: str, **arguments: Any) -> None:
    """Refuse the arguments that mean something only beside a formula."""
    for name, value in arguments.items():
        if value is not None:
            raise TypeError(f"{function}() takes '{name}' only with a formula, such as \"~ a + b\"")
