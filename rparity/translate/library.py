"""Which of our functions stands for each of R's, and what kind of value it returns."""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import rparity
from rparity import r
from rparity.core.result import Result
from rparity.translate.kinds import ANY, NUMBER, Kind

_R_ORIGINAL = re.compile(r"``\w+::([\w.]+)``")
_NOT_FUNCTIONS_IN_R = ("rparity.r.operators", "rparity.r.indexing")
_ALIASES = {"row.names": "rownames", "proportions": "prop.table", "as.double": "as.numeric"}
_GENERICS = ("summary", "predict", "fitted", "coef", "plot")
_INVISIBLE = ("set.seed", "print", "cat")
_SCALARS = ("mean", "median", "prod")
_WHOLE_SCALARS = ("length", "nlevels")
_ELEMENTWISE = ("sqrt", "exp", "log", "log2", "log10", "floor", "ceiling", "sin", "cos")


@dataclass(frozen=True)
class Known:
    """A function that a translation may call."""

    text: str  # as the translation writes it
    function: Callable[..., Any]

    @property
    def returns(self) -> str:
        """Return the name of the annotated return type."""
        annotation = inspect.unwrap(self.function).__annotations__.get("return")
        return str(getattr(annotation, "__name__", annotation))


@cache
def _functions() -> dict[str, Known]:
    found = {}
    for name in rparity.__all__:
        function = getattr(rparity, name)
        summary = (function.__doc__ or "").partition("\n\n")[0]
        original = inspect.isfunction(function) and _R_ORIGINAL.search(summary)
        if original and original[1].replace(".", "_") == name.removesuffix("_r"):
            found[original[1]] = Known(name, function)
    for name in r.__all__:
        function = getattr(r, name)
        is_ours = name in ("colon", "each") or name.startswith("with_")
        if (
            inspect.isfunction(function)
            and function.__module__ not in _NOT_FUNCTIONS_IN_R
            and not is_ours
        ):
            found[name if name.startswith("seq_") else name.replace("_", ".")] = Known(
                f"r.{name}", function
            )
    return found


def lookup(r_name: str) -> Known | None:
    return _functions().get(_ALIASES.get(r_name, r_name))


def lacks_method(known: Known, cls: type) -> bool:
    """Tell whether a generic, such as ``summary``, would refuse this kind of result."""
    generic: Any = known.function
    return known.text in _GENERICS and generic.dispatch(cls) is generic.dispatch(object)


def is_visible(r_name: str, known: Known) -> bool:
    """Tell whether R prints the function's value when a call stands alone."""
    draws = known.function.__module__.startswith("rparity.plots") and known.returns != "ggplot"
    return not draws and r_name not in _INVISIBLE


def kind_returned(r_name: str, known: Known, given: dict[str, Kind]) -> Kind:
    """Return what a call gives, from the kinds of its arguments by parameter name."""
    first = next(iter(given.values()), ANY)
    if known.returns == "ggplot":
        return Kind("ggplot")
    returned = getattr(rparity, known.returns, None)
    if isinstance(returned, type) and issubclass(returned, Result):
        rows = first if first.shape in ("frame", "matrix") else ANY
        return Kind("result", None, rows.held, (rows.extent(0),), None, rows.named, detail=returned)
    if r_name in _SCALARS:
        return NUMBER
    if r_name == "sd":
        return replace(NUMBER, held="python")
    if r_name in ("sum", "min", "max"):
        return replace(
            NUMBER, mode="double" if len(given) == 1 and first.mode == "double" else "integer"
        )
    if r_name in _WHOLE_SCALARS or (
        r_name in ("nrow", "ncol") and first.shape in ("frame", "matrix")
    ):
        return replace(NUMBER, mode="integer", finite=True)
    if r_name in ("runif", "rnorm", "numeric"):
        count = first.constant if type(first.constant) is int else None
        return Kind("vector", "double", "numpy", (count,), len(given) == 1 or None, named=False)
    if r_name in _ELEMENTWISE and first.shape in ("scalar", "vector", "matrix"):
        held = "numpy" if first.shape == "scalar" else first.held
        return Kind(first.shape, "double", held, first.dims, None, first.named)
    if r_name in ("read.csv", "read.csv2", "read.table", "data.frame", "as.data.frame"):
        return Kind("frame", held="pandas")
    return _matrix_returned(r_name, first, given)


def _matrix_returned(r_name: str, first: Kind, given: dict[str, Kind]) -> Kind:
    is_table = first.shape in ("frame", "matrix")
    if r_name == "scale" and is_table:
        return Kind("matrix", "double", first.held, first.dims, None, first.named)
    if r_name == "as.matrix" and is_table:
        return Kind("matrix", first.mode, first.held, first.dims, first.finite, first.named)
    if r_name in ("cov", "cor", "var") and is_table and "y" not in given:
        return Kind("matrix", "double", "pandas", (first.extent(1), first.extent(1)))
    if r_name == "matrix" and "dimnames" not in given:
        sizes = [given.get(side, ANY).constant for side in ("nrow", "ncol")]
        dims = tuple(size if type(size) is int else None for size in sizes)
        values = given.get("data", ANY)
        mode = values.mode if values.is_numeric else None
        return Kind("matrix", mode, "numpy", dims, values.finite if mode else None, named=False)
    return ANY
