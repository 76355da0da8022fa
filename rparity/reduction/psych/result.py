"""What psych's results share: a ``Call``, and components whose order depends on the input."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, ParamSpec, Self, TypeVar

from rparity.values.arguments import format_call, refuse_argument
from rparity.values.result import Result, component

Parameters = ParamSpec("Parameters")
Returned = TypeVar("Returned", bound="PsychResult")


def optional() -> Any:
    """Declare a component that R creates only for some inputs."""
    return component(optional=True, default=None)


class PsychResult(Result):
    """A list of R's class ``psych``."""

    _order: tuple[str, ...] = ()
    Call: str = optional()

    @classmethod
    def of(cls, parts: dict[str, Any]) -> Self:
        """Make a result whose components stand in the order of `parts`."""
        return cls(**parts, _order=tuple(cls._r_names[name] for name in parts))

    def keys(self) -> list[str]:
        places = {name: place for place, name in enumerate(self._order)}
        return sorted(super().keys(), key=lambda name: places.get(name, len(places)))


def echoing(function: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    """Fill in the ``Call`` of the result."""
    names = list(inspect.signature(function).parameters)

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Returned:
        result = function(*args, **kwargs)
        given = dict(zip(names, args, strict=False)) | kwargs
        ordered = {name: given[name] for name in names if name in given}
        result.Call = format_call(function.__name__, ordered)
        return result

    return call


def refuse_unless_default(function: str, **pairs: tuple[Any, Any]) -> None:
    """Refuse each argument whose value, the first of its pair, is not its default."""
    for name, (value, default) in pairs.items():
        if value is not default and (default is None or value != default):
            refuse_argument(function, name, f"leave it at {default!r}")
