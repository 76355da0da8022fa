"""Check what the translator inferred of each variable against the value that it really has.

A false inference is a fault even in a program that happens not to rely on it.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.indexing import dollar
from rparity.translate.draft_lines import Page
from rparity.translate.kinds import Kind
from rparity.translate.scope import Scope
from rparity.translate.statements import Statements
from rparity.translate.syntax.parser import parse
from rparity.values.columns import as_series, column_kind
from rparity.values.labels import is_automatic
from rparity.values.vectors import is_frame

_AXES = {"scalar": 0, "vector": 1, "matrix": 2, "frame": 2}


def false_claims(source: str, values: dict[str, Any]) -> list[str]:
    script, comments = parse(source)
    scope = Scope.of(script, is_snippet=False)
    writer = Statements(Page(source, comments), scope)
    for statement in script:
        writer.top_level(statement)
    return [
        f"{name} was inferred to have {claim}"
        for name, kind in scope.kinds.items()
        if scope.names.get(name) in values
        for claim in _false(kind, values[scope.names[name]])
    ]


def _false(kind: Kind, x: Any) -> Iterator[str]:
    if kind.shape == "result" and not isinstance(x, kind.detail):
        yield f"the class {kind.detail}"
    elif kind.shape in _AXES and (
        np.ndim(x) != _AXES[kind.shape] or is_frame(x) != (kind.shape == "frame")
    ):
        yield f"the shape {kind.shape}"
    else:
        for name, part in kind.columns or ():
            yield from (f"{claim} in {name}" for claim in _false(part, dollar(x, name)))
        if kind.shape in _AXES:
            holds = _facts(kind, x).items()
            yield from (f"{f}={getattr(kind, f)}" for f, ok in holds if not ok and _says(kind, f))


def _says(kind: Kind, field: str) -> bool:
    return getattr(kind, field) is not None


def _facts(kind: Kind, x: Any) -> dict[str, bool]:
    is_pandas = isinstance(x, pd.Series | pd.DataFrame)
    cells = as_series(x if np.ndim(x) == 1 else np.ravel(x))
    mode, (low, high) = column_kind(cells), kind.bounds or (0, 0)
    is_number = mode in ("integer", "double")
    held = "pandas" if is_pandas else "numpy" if hasattr(x, "dtype") else "python"
    return {
        "mode": mode == kind.mode or (kind.mode == "number" and is_number) or not len(cells),
        "held": held == kind.held or (isinstance(x, str) and kind.held != "pandas"),
        "dims": all(d in (None, n) for d, n in zip(kind.dims or (), np.shape(x), strict=False)),
        "finite": bool(np.isfinite(cells).all() if is_number else cells.notna().all()),
        "named": kind.named == (is_pandas and not is_automatic(x.index)),
        "bounds": is_number and bool(cells.between(low, high).all()),
        "constant": tuple(cells) == kind.constants,
    }
