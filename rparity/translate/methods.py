"""Generics such as ``plot``: whether one of our methods takes a call."""

import inspect
from collections.abc import Callable
from typing import Any

from rparity.plots.graphics.scatter import plot_xy
from rparity.translate.code import Code, Untranslatable
from rparity.translate.library import Known
from rparity.translate.matching import Matched

_GENERICS = ("summary", "predict", "fitted", "coef", "plot")


def require_method(name: str, known: Known, matched: list[Matched], codes: list[Code]) -> None:
    """Refuse a class that a generic has no method for, or an argument that its method lacks."""
    generic: Any = known.function
    if known.text not in _GENERICS or not codes:
        return
    subject = codes[0].kind
    if subject.shape == "result":
        method = generic.dispatch(subject.detail)
        if method is generic.dispatch(object):
            raise Untranslatable(f"rparity's {name} has no method for {subject.detail.__name__}")
    elif name == "plot" and subject.shape != "scalar":  # a scalar is a formula
        method = None if subject.shape in ("any", "unknown") else plot_xy
    else:
        return
    methods = [method] if method else [plot_xy, *_specific(generic)]
    for argument in matched:
        if argument.name and not any(_takes(method, argument.name) for method in methods):
            raise Untranslatable(f"rparity's {name} has no argument '{argument.name}' for this")


def _specific(generic: Any) -> list[Callable[..., Any]]:
    """Return the methods that list all their arguments."""
    return [method for method in generic.registry.values() if not _takes(method, "**")]


def _takes(method: Callable[..., Any], typed: str) -> bool:
    return any(
        parameter.kind is parameter.VAR_KEYWORD or name.startswith(typed.replace(".", "_"))
        for name, parameter in inspect.signature(method).parameters.items()
    )
