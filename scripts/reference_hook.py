"""A MkDocs hook for what mkdocstrings cannot read from the source.

``<!-- methods of plot -->`` lists a generic's methods, which have no public names.
``<!-- verbs of maths -->`` tabulates the functions that `rparity.r` takes from those modules, many
of which are made at import.
"""

import inspect
import re
import textwrap
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import rparity
from rparity import r
from rparity.plots.graphics.data import plot_data
from rparity.plots.graphics.scatter import plot_xy
from rparity.translate.table import records


def on_page_markdown(markdown: str, **_: Any) -> str:
    writers = {"methods": methods_of, "verbs": verbs_of}
    marker = r"<!-- (methods|verbs) of ([\w ]+) -->"
    return re.sub(marker, lambda found: writers[found[1]](found[2]), markdown)


def methods_of(generic: str) -> str:
    served = defaultdict(list)
    for kind, method in getattr(rparity, generic).registry.items():
        if kind is not object:
            served[method] += _public_names(kind)
    sections, plain = [], []
    for method, kinds in served.items():
        signature = _signature(inspect.unwrap(plot_xy if method is plot_data else method))
        about = inspect.getdoc(method) or ""
        if len(signature.parameters) == 1 and not about:
            plain += kinds
            continue
        subject = "a vector, matrix or frame" if "ndarray" in kinds else " or ".join(sorted(kinds))
        written = re.sub(r"<function (\w+) at \w+>", r"\1", f"{generic}{signature}")
        call = textwrap.fill(written, 88, subsequent_indent="    ")
        sections.append(f"#### `{generic}` of {subject}\n\n```python\n{call}\n```\n\n{about}")
    without = f"`{generic}` takes no options for: {', '.join(sorted(plain))}." if plain else ""
    return "\n\n".join([without, *sorted(sections)])


def verbs_of(modules: str) -> str:
    rows = ["| Call | In R | Meaning |", "|---|---|---|"]
    for name in sorted(r.__all__, key=str.lower):
        verb = getattr(r, name)
        if callable(verb) and verb.__module__.rpartition(".")[2] in modules.split():
            about = inspect.getdoc(verb).partition("\n\n")[0].replace("\n", " ")
            found = [record for record in records() if record.runs in (name, f"r.{name}")]
            in_r = ", ".join(f"`{its.name}`" for its in found if " " not in its.name).replace(
                "|", "\\|"
            )
            rows.append(
                f"| `r.{name}{_signature(verb)}` | {in_r} | {about.removeprefix('Return ')} |"
            )
    return "\n".join(rows)


def _signature(function: Callable[..., Any]) -> inspect.Signature:
    parameters = inspect.signature(function).parameters.values()
    return inspect.Signature([p.replace(annotation=p.empty) for p in parameters])


def _public_names(kind: type) -> list[str]:
    """Name a class as users meet it: the base class Twins is Agnes and Diana."""
    if kind.__name__ in rparity.PUBLIC or not kind.__module__.startswith("rparity."):
        return [kind.__name__]
    return [sub.__name__ for sub in kind.__subclasses__() if sub.__name__ in rparity.PUBLIC]
