"""A Python port, and what it was seen to do."""

import keyword
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

from rparity.files.kinds import is_notebook
from rparity.files.notebook import python_cells
from rparity.verify.value import Value

Event: TypeAlias = tuple[Any, ...]  # its kind, and what `Trace.note` takes for that kind

_DRAFT_MARK = "# Translated from R by rparity"
_FIRST_LINES = 12
_FLAG = re.compile(r"^# (NOT TRANSLATED|WAITING|NOT NEEDED) \(R line (\d+)\)", re.MULTILINE)


@dataclass(frozen=True)
class Port:
    """The code of a script or a notebook."""

    path: Path
    cells: list[str]  # a script is one cell

    @classmethod
    def read(cls, path: Path) -> "Port":
        return cls(path, python_cells(path))

    @property
    def is_notebook(self) -> bool:
        return is_notebook(self.path)

    @cached_property
    def is_draft(self) -> bool:
        """Tell whether ``rparity translate`` wrote it, so that it follows R step by step."""
        lines = next(filter(str.strip, self.cells), "").splitlines()[:_FIRST_LINES]
        return any(line.startswith(_DRAFT_MARK) for line in lines)

    @cached_property
    def flags(self) -> dict[int, str]:
        """Return the lines of R that a draft says it does not run, each with its flag."""
        found = _FLAG.findall("\n".join(self.cells)) if self.is_draft else []
        # Where statements share a line, a gap outweighs housekeeping.
        return {int(line): flag for flag, line in sorted(found, key=lambda f: f[0] != "NOT NEEDED")}

    @property
    def sources(self) -> dict[str, str]:
        """Return each piece of code under the name that it has in a traceback."""
        if not self.is_notebook:
            return {str(self.path): self.cells[0]}
        return {f"cell {number}": cell for number, cell in enumerate(self.cells, start=1)}


@dataclass
class Trace:
    """What a port did, as far as it got."""

    sets: dict[str, list[Value]] = field(default_factory=dict)  # each variable's values, in order
    others: dict[str, Value] = field(default_factory=dict)  # its other variables, at the end
    prints: list[Value] = field(default_factory=list)
    text: str = ""  # what a draft wrote
    errors: list[str] = field(default_factory=list)  # each as it would follow the file's name
    has_ended: bool = False

    def note(self, event: Event) -> None:
        match event:
            case ("set", name, value):
                self.sets.setdefault(name, []).append(value)
            case ("other", name, value):
                self.others[name] = value
            case ("print", value):
                self.prints.append(value)
            case ("text", text):
                self.text += text
            case ("error", text):
                self.errors.append(text)
            case ("end",):
                self.has_ended = True


def port_names(r_names: Iterable[str]) -> dict[str, list[str]]:
    """Return the Python names that can stand for each R variable, the plain one first.

    Dots become underscores. A trailing underscore marks a name that Python reserves, that would
    hide a function, or that another variable has taken.
    """
    names = sorted(r_names, key=lambda name: (not name.isidentifier(), name))
    spelled = {name: re.sub(r"^(?=\d)|[^\w\u0080-\U0010ffff]", "_", name) for name in names}
    taken: set[str] = set()
    plain = {}
    for name, word in spelled.items():
        while word in taken or keyword.iskeyword(word):
            word += "_"
        plain[name] = word
        taken.add(word)
    return {
        name: [word, *([] if f"{word}_" in taken else [f"{word}_"])] for name, word in plain.items()
    }
