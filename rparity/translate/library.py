"""Which of our functions stands for each of R's, and what kind of value it returns."""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import rparity
from rparity import r
from rparity.values.result import Result

_R_ORIGINAL = re.compile(r"``\w+::([\w.]+)``")
_NOT_FUNCTIONS_IN_R = ("rparity.base.operators", "rparity.base.indexing")
_ALIASES = {"row.names": "rownames", "proportions": "prop.table", "as.double": "as.numeric"}
_INVISIBLE = ("set_seed", "print_r", "r.cat", "r.message")


@dataclass(frozen=True)
class Known:
    """A function that a translation may call."""

    text: str  # as the translation writes it
    function: Callable[..., Any]

    @property
    def is_verb(self) -> bool:
        return self.text.startswith("r.")

    @property
    def returns(self) -> str:
        """Return the name of the annotated return type."""
        annotation = _annotation(self.function)
        return str(getattr(annotation, "__name__", annotation))

    @property
    def result_class(self) -> type[Result] | None:
        return returned_class(self.function)

    @property
    def draws(self) -> bool:
        """Tell whether this is a function of base graphics."""
        return self.function.__module__.startswith("rparity.plots") and self.returns != "ggplot"

    @property
    def is_visible(self) -> bool:
        """Tell whether R prints the function's value when a call stands alone."""
        return not self.draws and self.text not in _INVISIBLE


def returned_class(function: Callable[..., Any]) -> type[Result] | None:
    """Return the class of result that a function always gives, if there is one."""
    annotation = _annotation(function)
    cls = getattr(rparity, annotation, None) if isinstance(annotation, str) else annotation
    return cls if isinstance(cls, type) and issubclass(cls, Result) else None


def _annotation(function: Callable[..., Any]) -> Any:
    return inspect.unwrap(function).__annotations__.get("return")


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
        is_ours = is_ours or getattr(function, "__module__", None) in _NOT_FUNCTIONS_IN_R
        if inspect.isfunction(function) and not is_ours:
            r_name = name if name.startswith("seq_") else name.replace("_", ".")
            found[r_name] = Known(f"r.{name}", function)
    return found


def lookup(r_name: str) -> Known | None:
    return _functions().get(_ALIASES.get(r_name, r_name))
