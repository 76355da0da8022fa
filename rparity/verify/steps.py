"""What each top-level statement of R did, and which statements it rests on."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rparity.verify.roles import Origins, with_roles
from rparity.verify.value import Value


class Tree(NamedTuple):
    """The input of a call of ``hclust``."""

    method: str
    distances: Value


@dataclass(eq=False)
class Step:
    """One top-level statement."""

    line: int
    sets: dict[str, Value]
    prints: tuple[Value, ...] = ()
    text: str = ""  # what it wrote with cat
    echo: bool = False  # it prints only a variable, or a part of one
    calls: frozenset[str] = frozenset()
    verb: str = ""  # the function or the component that gave it its value
    draws: bool = False  # from the random stream as the statement before left it
    seeds: bool = False
    tree: Tree | None = None
    size: float = 0.0  # of the numbers that it or its ancestors read
    rows: int = 0  # the most rows without names in a value that it or they read
    height: int = 0  # the most observations in a value that it or they read
    place: int = 0  # in the order in which the statements ran
    ancestors: frozenset["Step"] = field(default_factory=frozenset)  # whose values reach it

    def lineage(self) -> list["Step"]:
        """Return the step and its ancestors, the latest first."""
        return [self, *sorted(self.ancestors, key=lambda step: -step.place)]

    def rests_on(self, *functions: str) -> bool:
        """Tell whether the step or an ancestor calls one of these."""
        return any(not step.calls.isdisjoint(functions) for step in (self, *self.ancestors))


def read_steps(entries: list[dict[str, Any]], values: list[Value]) -> Iterator[Step]:
    """Turn a recording's entries into steps that know their ancestors."""
    subscripts = {name for entry in entries for name in entry.get("subscripts", ())}
    setters: dict[str, Step] = {}
    for place, entry in enumerate(entries):
        read = {name: setters[name] for name in entry["reads"] if name in setters}
        parents = read.values()
        tree = entry.get("tree")
        step = Step(
            line=int(entry["line"]),
            sets={},
            text=str(entry.get("text", "")),
            echo=bool(entry.get("echo")),
            calls=frozenset(map(str, entry["calls"])),
            verb=str(entry["verb"]),
            draws=bool(entry.get("draws")),
            seeds=bool(entry.get("seeds")),
            tree=Tree(str(tree["method"]), values[tree["d"]]) if tree else None,
            size=max([float(entry["size"]), *(parent.size for parent in parents)]),
            rows=max([int(entry["rows"]), *(parent.rows for parent in parents)]),
            height=max([int(entry["height"]), *(parent.height for parent in parents)]),
            place=place,
            ancestors=frozenset(parents).union(*(parent.ancestors for parent in parents)),
        )
        inputs = [parent.sets[name] for name, parent in read.items()]
        origins = Origins(step.verb, step.calls, step.rows, inputs)
        step.sets = {
            name: with_roles(values[number], origins, is_subscript=name in subscripts)
            for name, number in entry["sets"].items()
        }
        step.prints = tuple(with_roles(values[number], origins) for number in entry["prints"])
        setters |= dict.fromkeys(step.sets, step)
        yield step


def with_dependants(steps: Iterable[Step], chosen: set[Step]) -> set[Step]:
    """Return the chosen steps, and all that rest on one of them."""
    return {step for step in steps if step in chosen or not chosen.isdisjoint(step.ancestors)}


def unseeded(steps: Iterable[Step]) -> set[Step]:
    """Return the steps that drew random numbers before any ``set.seed``."""
    found = set()
    for step in steps:
        if step.draws:
            found.add(step)
        if step.seeds:
            break
    return found
