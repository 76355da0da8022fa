"""Live R through rpy2. Without R this module raises: conformance never passes by skipping."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from conformance.harness.outcome import Outcome
from rparity.proximity.triangle import Dist
from rparity.values.columns import column_kind, column_numbers
from rparity.values.labels import is_r_matrix, r_names
from rparity.values.numbers import as_text
from rparity.verify.from_r import snapshot_source

try:
    import rpy2.rinterface as ri
except ImportError as missing:
    raise ImportError(
        "The conformance suite needs R and rpy2. Run: python scripts/with_r.py pytest"
    ) from missing


def r(code: str) -> Any:
    """Evaluate R code in the global environment."""
    ri.initr(interactive=False)  # as under Rscript
    return ri.evalr(code)


@cache
def harness() -> Any:
    """Attach the packages, and return the R function that runs a case."""
    return r((Path(__file__).parent / "harness.R").read_text())(r(snapshot_source()))


def run_r(code: str, data: Any, seed: int | None, printed: bool) -> Outcome:
    """Run code on a dict of data or in an R environment. Without a seed, the stream goes on."""
    return Outcome.of_answer(ask_r(code, data, seed, printed))


def ask_r(code: str, data: Any, seed: int | None, printed: bool) -> dict[str, Any]:
    """Return what `run_r` finds, as plain JSON data."""
    run = harness()
    return json.loads(run(code, to_r(data), to_r(seed), printed)[0])


def ask_r_to_draw(code: str, data: dict[str, Any], seed: int) -> dict[str, Any]:
    """Return a base plot's display list or a ggplot's built layers, as plain JSON data."""
    return json.loads(_drawing_harness()(code, to_r(data), seed)[0])


@cache
def _drawing_harness() -> Any:
    harness()
    return r((Path(__file__).parent / "marks.R").read_text())


def to_r(x: Any) -> Any:
    """Hand a Python value to R bit for bit: a frame, matrix, vector, `Dist` or dict of them."""
    if x is None or isinstance(x, ri.Sexp):
        return ri.NULL if x is None else x
    if isinstance(x, Mapping):
        return _structure(ri.ListSexpVector([to_r(item) for item in x.values()]), names=list(x))
    if isinstance(x, Dist):
        labelled = {"class": x.r_class} | x.r_attributes() | {"Labels": r_names(x.Labels)}
        return _structure(to_r(x.values), **labelled)
    if isinstance(x, pd.DataFrame) and is_r_matrix(x):
        names = [r_names(x.index), r_names(x.columns)]
        dimnames = ri.ListSexpVector([to_r(axis) for axis in names]) if any(names) else None
        return _structure(to_r(x.to_numpy()), dimnames=dimnames)
    if isinstance(x, pd.DataFrame):
        columns = ri.ListSexpVector([_vector(column) for _, column in x.items()])
        rows = r_names(x.index) or r(".set_row_names")(len(x))
        frame = {"names": r_names(x.columns), "row.names": rows, "class": "data.frame"}
        return _structure(columns, **frame)
    if isinstance(x, pd.Series):
        return _structure(_vector(x), names=r_names(x.index))
    if isinstance(x, np.ndarray) and x.ndim > 1:
        return _structure(_vector(pd.Series(x.ravel(order="F"))), dim=x.shape)
    return _vector(pd.Series([x] if np.ndim(x) == 0 else x))


def _structure(x: Any, **attributes: Any) -> Any:
    given = {name: to_r(value) for name, value in attributes.items() if value is not None}
    return r("structure")(x, **given)


def _vector(column: pd.Series) -> Any:
    kind = column_kind(column)
    if kind == "character":
        texts = [ri.NA_Character if pd.isna(item) else as_text(item) for item in column]
        return ri.StrSexpVector(texts)
    numbers = np.array(column_numbers(column))
    numbers.view(np.uint64)[np.isnan(numbers)] = 0x7FF0_0000_0000_07A2  # R's NA
    doubles = ri.FloatSexpVector.from_memoryview(memoryview(numbers))
    if kind in ("double", "integer", "logical"):
        return r(f"as.{kind}")(doubles)
    levels = [as_text(level) for level in column.dtype.categories]
    classes = ["factor"] if kind == "factor" else ["ordered", "factor"]
    return _structure(r("as.integer")(doubles), **{"levels": levels, "class": classes})
