"""R's argument matching, on a Python signature: exact names, then prefixes, then positions."""

import inspect
import keyword
from dataclasses import dataclass
from inspect import Parameter

from rparity.translate.code import Untranslatable, literal
from rparity.translate.syntax.tree import Argument, Node


@dataclass(frozen=True)
class Matched:
    """One of a call's arguments, and how Python must pass it."""

    value: Node
    parameter: str | None  # None for what goes to R's ``...``
    name: str | None  # the keyword to write, if any; R's own spelling for ``...``


def match_arguments(
    function: str, signature: inspect.Signature, arguments: tuple[Argument, ...]
) -> list[Matched]:
    """Return the arguments in the order in which to write them."""
    given = [(name, value) for name, value in arguments if value is not None]
    if len(given) < len(arguments):
        raise Untranslatable(f"an argument of {function} is left empty")
    names = [name for name, _ in given]
    taken = _by_name(function, signature, names)
    _add_by_position(function, signature, names, taken)
    front = _positional(signature, names, taken)
    return [Matched(given[i][1], taken[i], None) for i in front] + [
        Matched(value, taken.get(i), taken.get(i, name))
        for i, (name, value) in enumerate(given)
        if i not in front
    ]


def _parameters(signature: inspect.Signature, *kinds: object) -> list[str]:
    return [name for name, parameter in signature.parameters.items() if parameter.kind in kinds]


def _by_name(
    function: str, signature: inspect.Signature, names: list[str | None]
) -> dict[int, str]:
    """Return the parameter of each named argument that has one, by the argument's position."""
    leading = _parameters(signature, Parameter.POSITIONAL_OR_KEYWORD)
    every = leading + _parameters(signature, Parameter.KEYWORD_ONLY)
    typed = {i: name.replace(".", "_") for i, name in enumerate(names) if name}
    taken: dict[int, str] = {}

    def take(i: int, found: list[str]) -> None:
        if len(found) > 1 or found[0] in taken.values():
            raise Untranslatable(
                f"the argument '{names[i]}' of {function} is ambiguous or repeated"
            )
        taken[i] = found[0]

    for i, word in typed.items():
        if found := [p for p in (word, f"{word}_") if p in every][:1]:
            take(i, found)
    for i in sorted(typed.keys() - taken.keys()):
        if found := [p for p in leading if p.startswith(typed[i]) and p not in taken.values()]:
            take(i, found)
        elif not _parameters(signature, Parameter.VAR_KEYWORD):
            raise Untranslatable(f"rparity's {function} has no argument '{names[i]}'")
    return taken


def _add_by_position(
    function: str, signature: inspect.Signature, names: list[str | None], taken: dict[int, str]
) -> None:
    leading = _parameters(signature, Parameter.POSITIONAL_OR_KEYWORD)
    free = [name for name in leading if name not in taken.values()]
    unnamed = [i for i, name in enumerate(names) if name is None]
    if len(unnamed) > len(free) and not _parameters(signature, Parameter.VAR_POSITIONAL):
        raise Untranslatable(f"{function} is given too many arguments")
    taken.update(zip(unnamed, free, strict=False))
    for name in leading + _parameters(signature, Parameter.KEYWORD_ONLY):
        if signature.parameters[name].default is Parameter.empty and name not in taken.values():
            raise Untranslatable(f"the argument '{name}' of {function} is missing")


def _positional(
    signature: inspect.Signature, names: list[str | None], taken: dict[int, str]
) -> list[int]:
    """Arguments go by position as long as R's did, or as far as further unnamed ones need it."""
    where = {parameter: i for i, parameter in taken.items()}
    has_extra = any(name is None and i not in taken for i, name in enumerate(names))
    front: list[int] = []
    for name in _parameters(signature, Parameter.POSITIONAL_OR_KEYWORD):
        if name not in where or not (has_extra or not front or names[where[name]] is None):
            break
        front.append(where[name])
    return front


def is_keyword_name(name: str) -> bool:
    """Tell whether Python can write this name, unchanged, before an equals sign."""
    return name.isidentifier() and name.isascii() and not keyword.iskeyword(name) and name != "self"


def keyword_text(name: str | None, text: str) -> str:
    """Write an argument, with its name if it has one."""
    if name and not is_keyword_name(name):
        return f"**{{{literal(name)}: {text}}}"
    return f"{name}={text}" if name else text
