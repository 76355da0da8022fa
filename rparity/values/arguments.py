"""R's way with arguments: abbreviated names and choices, scalars, and the echoed call."""

import functools
import inspect
import json
import sys
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from numbers import Real
from types import FrameType
from typing import Any, NoReturn, ParamSpec, TypeVar

import numpy as np

from rparity.values.result import Result

Parameters = ParamSpec("Parameters")
Returned = TypeVar("Returned")
TRUTHS = dict.fromkeys(("TRUE", "true", "T", "True"), True)  # the texts that R takes for logicals
TRUTHS |= dict.fromkeys(("FALSE", "false", "F", "False"), False)


def r_function(function: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    """Let callers abbreviate the argument names of a public function, as R does.

    Keyword-only parameters stand for those after R's ``...`` and must be spelled out. If the
    function returns a result whose `call` is empty, that is filled in.
    """
    code = inspect.unwrap(function).__code__
    positional = code.co_varnames[: code.co_argcount]
    known = frozenset(code.co_varnames[: code.co_argcount + code.co_kwonlyargcount])
    takes_more = bool(code.co_flags & inspect.CO_VARKEYWORDS)
    name = function.__name__

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Returned:
        if not known.issuperset(kwargs):
            names = complete_names(kwargs, positional, known, takes_more)
            kwargs = dict(zip(names, kwargs.values(), strict=True))
        returned = function(*args, **kwargs)
        if isinstance(returned, Result) and vars(returned).get("call") == "":
            given = dict(zip(positional, args, strict=False)) | kwargs
            ordered = {key: given[key] for key in positional if key in given} | given
            vars(returned)["call"] = format_call(name, ordered)
        return returned

    return call


def complete_names(
    typed: Collection[str], leading: Sequence[str], known: Collection[str], takes_more: bool
) -> list[str]:
    """Return the parameter that each typed name stands for, by R's rules.

    Exact names come first. The `leading` parameters, those before R's ``...``, may be abbreviated.
    A name that matches none of the `known` ones stays, if the function `takes_more`.

    >>> complete_names(["cent", "iter.max"], ["x", "centers", "iter_max"], {"iter_max"}, False)
    ['centers', 'iter_max']
    """
    words = {name: name.replace(".", "_") for name in typed}
    completed: list[str] = []
    for name in typed:
        word = words[name]
        if word not in known and f"{word}_" in known:  # R's own name is a keyword of Python
            word = f"{word}_"
        elif word not in known:
            found = [p for p in leading if p.startswith(word) and p not in words.values()]
            if len(found) > 1:
                raise TypeError(
                    f"argument '{name}' matches multiple formal arguments: {', '.join(found)}"
                )
            if not found and not takes_more:
                names = [*leading, *sorted(set(known).difference(leading))]
                raise TypeError(f"unused argument ({name}): the arguments are {', '.join(names)}")
            word = found[0] if found else word
        if word in completed:
            raise TypeError(f'formal argument "{word}" matched by multiple actual arguments')
        completed.append(word)
    return completed


def format_call(function: str, arguments: Mapping[str, Any]) -> str:
    """Write a call as results echo it: options by value, and data by their variable's name.

    >>> format_call("agnes", {"x": [[1.5], [2.5]], "method": "ward"})
    'agnes(x = x, method = "ward")'
    """
    shown = (f"{name} = {_echo(name, value)}" for name, value in arguments.items())
    return f"{function}({', '.join(shown)})"


def variable_name(value: object) -> str | None:
    """Return the variable that holds `value` in the code that called rparity."""
    frame: FrameType | None = sys._getframe()
    while frame is not None and frame.f_globals.get("__name__", "").startswith(
        ("rparity.", "functools")
    ):
        frame = frame.f_back
    scopes = [] if frame is None else [frame.f_locals, frame.f_globals]
    held = (name for scope in scopes for name, other in scope.items() if other is value)
    return next((name for name in held if name[:1].isalpha()), None)


def _echo(name: str, value: Any) -> str:
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    if value is None or isinstance(value, int | float | np.generic):
        return str(value)
    return value.__name__ if inspect.isfunction(value) else variable_name(value) or name


def partial_match(typed: str, choices: Iterable[str]) -> str | None:
    """Return the choice that `typed` equals or alone begins, as R's ``pmatch`` does."""
    found = [choice for choice in choices if choice.startswith(typed)]
    if typed in found:
        return typed
    return found[0] if typed and len(found) == 1 else None


def match_choice(value: Any, choices: Sequence[str], name: str, error: str | None = None) -> str:
    """Complete an abbreviated choice, as R's ``match.arg`` does.

    `error` replaces ``match.arg``'s words for the functions where R has its own.

    >>> match_choice("gap", ["silhouette", "wss", "gap_stat"], "method")
    'gap_stat'
    """
    if not isinstance(value, str) and np.ndim(value) == 1:
        listed = list(value)  # one choice, or all of them as a help page lists them
        value = listed[0] if len(listed) == 1 or set(listed) == set(choices) else value
    if isinstance(value, str) and (choice := partial_match(value, choices)) is not None:
        return choice
    valid = ", ".join(f"“{choice}”" for choice in choices)
    if error is None:
        raise ValueError(f"'arg' should be one of {valid} (got {name}={value!r})")
    raise ValueError(f"{error} (got {name}={value!r}; choose one of {valid})")


def as_number(value: Any, name: str) -> float:
    """Return a single number. As in R, a vector of length one is one."""
    if isinstance(value, Real):
        return float(value)
    held = np.asarray(value)
    if held.size != 1 or held.dtype.kind not in "biuf":
        raise TypeError(f"'{name}' must be a single number (got {value!r})")
    return float(held.item())


def as_count(value: Any, name: str, *, least: int | None = None) -> int:
    """Return a whole number, dropping any fraction as R's ``as.integer`` does."""
    number = as_number(value, name)
    if not abs(number) < 2**63:
        raise ValueError(f"invalid '{name}' argument: it must be a finite number (got {value!r})")
    if least is not None and number < least:
        raise ValueError(f"invalid '{name}' argument: it must be at least {least} (got {value!r})")
    return int(number)


def as_flag(value: Any, name: str) -> bool:
    """Return True or False. Text counts as in R, where ``"FALSE"`` is false."""
    if isinstance(value, str):
        value = TRUTHS.get(value, value)
    if not isinstance(value, Real | np.bool_) or value != value:
        raise TypeError(f"invalid '{name}' argument: it must be True or False (got {value!r})")
    return bool(value)


def require_function(value: Any, name: str) -> Callable[..., Any]:
    """Refuse a function's name in quotes, which R would look up."""
    if not callable(value):
        raise TypeError(f"'{name}' must be a function, such as sd or r.mean (got {value!r})")
    return value


def refuse_argument(function: str, name: str, reason: str) -> NoReturn:
    """Refuse, by name, an argument of R's that is not implemented."""
    raise ValueError(f"{function}() does not support '{name}': {reason}")
