"""The rubric: what a port is allowed, and what each of R's variables is worth."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from rparity.files.text import CannotRun
from rparity.verify.causes import ALLOWANCES
from rparity.verify.compare import EXACT, Rules, python_name
from rparity.verify.value import Value

ALL = ""  # as a key of `Settings`' tables: every variable


@dataclass
class Settings:
    """What the user allows. Variables go by their Python spelling."""

    allow: dict[str, set[str]] = field(default_factory=dict)
    rtol: dict[str, float] = field(default_factory=dict)
    atol: dict[str, float] = field(default_factory=dict)
    only: set[str] = field(default_factory=set)
    ignore: set[str] = field(default_factory=set)  # variables, or components such as fit$iter
    points: dict[str, float] = field(default_factory=dict)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Settings":
        def sizes(key: str) -> dict[str, float]:
            return {name: float(size) for name, size in stored.get(key, {}).items()}

        return cls(
            allow={name: set(map(str, causes)) for name, causes in stored.get("allow", {}).items()},
            rtol=sizes("rtol"),
            atol=sizes("atol"),
            only=set(map(str, stored.get("only", ()))),
            ignore=set(map(str, stored.get("ignore", ()))),
            points=sizes("points"),
        )

    def to_json(self) -> dict[str, Any]:
        stored = {part.name: getattr(self, part.name) for part in fields(self)}
        stored["allow"] = {name: sorted(causes) for name, causes in self.allow.items()}
        stored |= {"only": sorted(self.only), "ignore": sorted(self.ignore)}
        return {key: part for key, part in stored.items() if part}

    def over(self, rubric: "Settings") -> "Settings":
        """Add these flags to a recording's rubric. Where both give a number, the flag counts."""
        names = {*self.allow, *rubric.allow}
        return Settings(
            {name: {*self.allow.get(name, ()), *rubric.allow.get(name, ())} for name in names},
            rubric.rtol | self.rtol,
            rubric.atol | self.atol,
            self.only or rubric.only,
            self.ignore | rubric.ignore,
            rubric.points | self.points,
        )

    def check(self, histories: Mapping[str, list[Value]]) -> None:
        """Refuse a misspelt name, which would otherwise change silently what is compared."""
        known = {python_name(name) for name in histories}
        named = {*self.allow, *self.rtol, *self.atol, *self.only, *self.points}
        named |= {re.split(r"[$\[]", path)[0] for path in self.ignore}
        if unknown := sorted(named - known - {ALL}):
            raise CannotRun(
                f"R has no variable {', '.join(unknown)}. It has: {', '.join(histories)}"
            )
        for ignored in sorted(self.ignore - known):
            paths = {
                path
                for name, values in histories.items()
                for value in values
                if ignored.startswith(python_name(name))
                for path in _paths(value, python_name(name))
            }
            if ignored not in paths:
                parent = ignored.rpartition("$")[0] + "$"
                others = sorted(path for path in paths if path.startswith(parent))[:30]
                raise CannotRun(f"R has no component {ignored}. It has: {', '.join(others)}")
        if unknown := sorted(set().union(*self.allow.values()) - set(ALLOWANCES)):
            choices = ", ".join(ALLOWANCES)
            raise CannotRun(f"cannot allow {', '.join(unknown)}: choose from {choices}")
        sizes = (*self.rtol.values(), *self.atol.values(), *self.points.values())
        if not all(0 <= size < float("inf") for size in sizes):
            raise CannotRun("a tolerance or a number of points must be finite, and not negative")

    def rules(self, name: str, read: float = 0.0) -> Rules:
        return Rules(
            rtol=self.rtol.get(name, self.rtol.get(ALL, EXACT.rtol)),
            atol=self.atol.get(name, self.atol.get(ALL, EXACT.atol)),
            read=read,
        )

    def allowed(self, name: str, only_by_name: set[str]) -> set[str]:
        """Return the allowed causes. Those `only_by_name` need a flag that names the variable."""
        own = self.allow.get(name, set()) if name != ALL else set()
        return (self.allow.get(ALL, set()) - only_by_name) | own

    def worth(self, r_name: str) -> float:
        return self.points.get(python_name(r_name), self.points.get(ALL, 1.0))

    def leaves_out(self, path: str) -> bool:
        path = python_name(path)
        return any(re.match(rf"{re.escape(ignored)}($|[$\[])", path) for ignored in self.ignore)

    def skips(self, r_name: str) -> bool:
        """Tell whether a whole variable is left out."""
        return self.leaves_out(r_name) or bool(self.only and python_name(r_name) not in self.only)


def _paths(value: Value, path: str) -> Iterator[str]:
    names = value.names[-1] or [""] * len(value.items)
    for position, (name, item) in enumerate(zip(names, value.items, strict=False), start=1):
        inner = f"{path}${python_name(name)}" if name else f"{path}[[{position}]]"
        yield inner
        yield from _paths(item, inner)
