"""What is known of one R function. The translator, the parity table and the reference read it."""

import ast
import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

import rparity
from rparity.translate.python_tree import Rule
from rparity.translate.syntax.tree import Call, Node


class Untranslatable(Exception):
    """A statement is left to the user. The message says why."""


@dataclass(frozen=True)
class Record:
    """One function of an R package. Each default is the one that cannot give a wrong draft."""

    name: str
    runs: str | None = None  # our function, as a draft writes it: "kmeans" or "r.round"
    package: str = ""  # filled in from the file that lists the record
    random: bool = True  # it may draw random numbers
    in_order: bool = False  # R works out all its arguments, from left to right
    visible: bool = True  # R prints its value when a call stands alone
    prints: bool = False  # it writes text itself
    draws: str | None = None  # "plot" starts a base plot, and "overlay" adds to the current one
    shows_names: bool = False  # its drawing shows the names of a vector
    makes_ggplot: bool = False  # it gives a ggplot, or something to add to one
    gives_tibble: bool = False
    reads: str | None = None  # the parameter that names a file to read
    writes: str | None = None  # the parameter that names a file to write
    refuses: tuple[str, ...] = ()  # the parameters that ours takes only at their defaults
    ignores: tuple[str, ...] = ()  # R's arguments that change only looks or progress reports
    # For a function that passes over arguments that it does not know: those that only R knows.
    only_in_r: tuple[str, ...] | None = None
    # Plain Python that may give the same value: rules, or templates (see `plain.templates`).
    plain: tuple[Rule | str, ...] = ()
    # For a function that takes code and not values. Each is called with the call and its `Scope`,
    # and may return None to leave the call to the usual way.
    rewrite: Callable[[Call, Any], Node | None] | None = None  # gives simpler R
    emit: Callable[[Call, Any], ast.expr | None] | None = None  # gives a Python expression
    statement: Callable[[Call, Any], list[ast.stmt] | None] | None = None  # gives statements
    instead: str | None = None  # for one that we lack: what a Python user can do

    @property
    def function(self) -> Callable[..., Any]:
        assert self.runs is not None
        return attrgetter(self.runs)(rparity)

    @property
    def signature(self) -> inspect.Signature:
        return inspect.signature(self.function)


def ours(names: str, **facts: Any) -> Iterator[Record]:
    """Make records for R functions that have our name, with underscores for their dots."""
    for name in names.split():
        word = name.replace(".", "_")
        yield Record(name, word if word in rparity.PUBLIC else f"r.{word}", **facts)


def pure(names: str, *plain: Rule | str, **facts: Any) -> Iterator[Record]:
    """Make such records for functions that draw no random numbers."""
    return ours(names, random=False, plain=plain, **facts)


def plots(names: str, draws: str = "plot", **facts: Any) -> Iterator[Record]:
    """Make such records for base graphics."""
    return ours(names, **{"random": False, "visible": False, "draws": draws} | facts)


def special(names: str, **facts: Any) -> Iterator[Record]:
    """Make records for functions that take code, and that no function of ours runs."""
    facts.setdefault("random", False)
    return (Record(name, **facts) for name in names.split())


def lacking(names: str, instead: str) -> Iterator[Record]:
    """Make records for functions that we lack, with advice for the flag."""
    return (Record(name, instead=instead) for name in names.split())
