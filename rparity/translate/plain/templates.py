"""Plain forms that a record writes as text, such as ``"frame: {x}.shape[1]"``.

The braces name parameters, or count the values of R's ``...`` from 0. A template applies to a call
whose arguments it uses, all but any constant TRUE or FALSE; the trial tells whether those matter.
Only a variable may stand in it twice.
A word before a colon says what the first argument must be.
"""

import inspect
import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from rparity.translate.plain.operand import Operand, Site, Unchecked
from rparity.translate.python_tree import Rule
from rparity.values.vectors import is_frame, is_list

_KINDS: dict[str, Callable[[Any], bool]] = {
    "": lambda x: True,
    "frame": is_frame,
    "table": lambda x: isinstance(x, pd.DataFrame),
    "series": lambda x: isinstance(x, pd.Series),
    "pandas": lambda x: isinstance(x, pd.Series | pd.DataFrame),
    "array": lambda x: isinstance(x, np.ndarray),
    "grid": lambda x: isinstance(x, np.ndarray) and x.ndim == 2,
    "matrix": lambda x: not (is_list(x) or is_frame(x)) and np.ndim(x) == 2,
    "vector": lambda x: not is_list(x) and np.ndim(x) == 1,
    "scalar": lambda x: bool(np.isscalar(x)),
    "list": is_list,
}
_FORM = re.compile(r"(?:(\w+): )?(.*)")
_FIELD = re.compile(r"\{(\w+)\}")


def rule_of(form: Rule | str, signature: inspect.Signature) -> Rule:
    if not isinstance(form, str):
        return form
    found = _FORM.fullmatch(form)
    assert found is not None
    is_of_kind, template = _KINDS[found[1] or ""], found[2]

    def rule(site: Site, *operands: Operand, **named: Operand) -> Iterator[str]:
        given = _by_name(signature, operands, named)
        fields = set(_FIELD.findall(template))
        unused = [given[name] for name in given.keys() - fields]
        is_whole = all(isinstance(o.value, bool) and o.is_literal for o in unused)
        is_twice = any(
            template.count(f"{{{name}}}") > 1 and not o.name for name, o in given.items()
        )
        if (
            not is_twice
            and fields <= given.keys()
            and is_whole
            and is_of_kind(next(iter(given.values())).value)
        ):
            yield _FIELD.sub(lambda field: f"{given[field[1]]}", template)

    return rule


def forms(*templates: str) -> Rule:
    """Return a rule that proposes these templates, in which ``{0}`` is the first operand."""
    return lambda site, *operands, **named: [template.format(*operands) for template in templates]


def piped(site: Site, first: Operand, *operands: Operand, **named: Operand) -> Iterator[str]:
    """Keep a pipe a pipe, where its value is a pandas object."""
    if first.is_table or first.is_series:
        rest = [*(f"{o}" for o in operands), *(f"{key}={o}" for key, o in named.items())]
        yield Unchecked(f"{first}.pipe({', '.join([site.node.function, *rest])})")


def _by_name(
    signature: inspect.Signature, operands: tuple[Operand, ...], named: dict[str, Operand]
) -> dict[str, Operand]:
    given: dict[str, Operand] = {}
    for name, value in signature.bind(*operands, **named).arguments.items():
        if isinstance(value, tuple):
            given |= {str(i): operand for i, operand in enumerate(value)}
        else:
            given |= value if isinstance(value, dict) else {name: value}
    return given
