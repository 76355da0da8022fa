"""Generics such as ``plot``: whether one of our methods takes a call."""

import inspect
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
        if inspect.getfullargspec(inspect.unwrap(method)).varkw:
            return  # it hands further arguments on
        methods = [method]
    elif name == "plot" and subject.shape != "scalar":  # a scalar is a formula
        is_data = subject.shape in ("vector", "matrix", "frame")
        methods = [plot_xy, *([] if is_data else generic.registry.values())]
    else:
        return
    parameters = [word for method in methods for word in inspect.signature(method).parameters]
    for typed in (argument.name for argument in matched if argument.name):
        if not any(word.startswith(typed.replace(".", "_")) for word in parameters):
            raise Untranslatable(f"rparity's {name} has no argument '{typed}' for this")
