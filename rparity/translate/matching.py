"""R's argument matching, on a Python signature: exact names, then prefixes, then positions."""

import inspect
import keyword
from dataclasses import dataclass
from inspect import Parameter

from rparity.translate.code import Untranslatable
from rparity.translate.syntax import Argument, Node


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
    parameters = signature.parameters.values()
    leading = [p.name for p in parameters if p.kind is Parameter.POSITIONAL_OR_KEYWORD]
    trailing = [p.name for p in parameters if p.kind is Parameter.KEYWORD_ONLY]
    takes = {p.kind for p in parameters}
    given = [(name, value) for name, value in arguments if value is not None]
    if len(given) < len(arguments):
        raise Untranslatable(f"an argument of {function} is left empty")
    taken: dict[int, str] = {}
    for exact in (True, False):
        for i, (name, _) in enumerate(given):
            if name is None or i in taken:
                continue
            typed = name.replace(".", "_")
            if exact:
                found = [
                    p
                    for p in leading + trailing
                    if p == typed or (p == f"{typed}_" and typed not in leading + trailing)
                ]
            else:
                found = [p for p in leading if p.startswith(typed) and p not in taken.values()]
            if len(found) > 1 or (found and found[0] in taken.values()):
                raise Untranslatable(
                    f"the argument '{name}' of {function} is ambiguous or repeated"
                )
            if found:
                taken[i] = found[0]
            elif not exact and Parameter.VAR_KEYWORD not in takes:
                raise Untranslatable(f"rparity's {function} has no argument '{name}'")
    free = [p for p in leading if p not in taken.values()]
    for i, (name, _) in enumerate(given):
        if name is None and free:
            taken[i] = free.pop(0)
        elif name is None and Parameter.VAR_POSITIONAL not in takes:
            raise Untranslatable(f"{function} is given too many arguments")
    for parameter in parameters:
        required = parameter.default is Parameter.empty and parameter.name in leading + trailing
        if required and parameter.name not in taken.values():
            raise Untranslatable(f"the argument '{parameter.name}' of {function} is missing")

    # Arguments go by position as long as R's did, or as far as further positional ones need it.
    where = {parameter: i for i, parameter in taken.items()}
    has_extra = any(name is None and i not in taken for i, (name, _) in enumerate(given))
    front: list[int] = []
    for name in leading:
        if name not in where or not (has_extra or not front or given[where[name]][0] is None):
            break
        front.append(where[name])
    matched = [Matched(given[i][1], taken[i], None) for i in front]
    matched += [
        Matched(value, taken.get(i), taken.get(i, name))
        for i, (name, value) in enumerate(given)
        if i not in front
    ]
    return matched


def is_keyword_name(name: str) -> bool:
    """Tell whether Python can write this name, unchanged, before an equals sign."""
    return name.isidentifier() and name.isascii() and not keyword.iskeyword(name) and name != "self"
