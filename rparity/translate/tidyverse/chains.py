"""What the verbs share: the frame that they work on, and code that names its columns."""

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from rparity.translate.emit.scope import Facts, Scope, facts, with_facts
from rparity.translate.emit.variables import as_column, within
from rparity.translate.plain.indexing import plain_member
from rparity.translate.plain.operand import Operand, Site
from rparity.translate.plain.templates import forms
from rparity.translate.python_tree import call, choice, literal, method
from rparity.translate.record import Untranslatable
from rparity.translate.syntax import tree
from rparity.translate.syntax.tree import Argument, Call, Constant, Node, head, word

GROUPING = "observed=True, dropna=False"
_DATA_NAMES = (".data", "data", "x", ".tbl", "tbl", "df")
_NOT_BY_ROW = ("summari", "reframe", "slice", "sample", "top_", "tally", "do")
_OF_A_ROW = ("mean", "sum", "min", "max", "sd", "var", "median", "prod", "which.max", "which.min")
_NAME_THEIR_COLUMNS = ("mutate", "transmute", "summari", "select", "rename")  # "data" may be one


@dataclass
class Verb:
    """A call of a verb, taken apart."""

    name: str
    frame: ast.expr
    arguments: list[Argument]  # all but the frame
    scope: Scope

    @classmethod
    def of(cls, node: Call, scope: Scope) -> "Verb":
        given = [argument for argument in node.arguments if argument.value is not None]
        named = [a for a in given if a.name in _DATA_NAMES and not node.is_piped]
        first = next((a for a in given if a.name is None), None) or next(iter(named), None)
        own = ".data" if (head(node) or "").startswith(_NAME_THEIR_COLUMNS) else "data"
        first = next((a for a in named if a.name in (".data", own)), first)
        if first is None or first.value is None:
            raise Untranslatable(f"{head(node)} needs a data frame")
        rest = [argument for argument in given if argument is not first]
        made = cls(head(node) or "", scope.python(first.value), rest, scope)
        if made.is_rowwise and made.name.startswith(_NOT_BY_ROW):
            raise Untranslatable(f"{made.name} is not covered after rowwise; ungroup first")
        return made

    @property
    def groups(self) -> list[str]:
        return list(facts(self.frame).groups)

    @property
    def is_rowwise(self) -> bool:
        return facts(self.frame).is_rowwise

    def option(self, *names: str | None) -> Node | None:
        """Take a named argument out of the others."""
        found = next((a for a in self.arguments if a.name in names), None)
        self.arguments = [argument for argument in self.arguments if argument is not found]
        return found and found.value

    def take(self, *names: str) -> Node | None:
        """Take the argument of that name, or else the next one that has no name."""
        return self.option(*names) or self.option(None)

    def flag(self, name: str, default: bool = False) -> bool:
        node = self.option(name)
        if node is not None and word(node) not in ("TRUE", "T", "FALSE", "F"):
            raise Untranslatable(f"'{name}' of {self.name} must be TRUE or FALSE")
        return default if node is None else word(node) in ("TRUE", "T")

    def text(self, *names: str, default: str) -> ast.expr:
        node = self.option(*names)
        return literal(default) if node is None else self.scope.python(node)

    def unnamed(self) -> list[Node]:
        """Return the remaining arguments, none of which may have a name."""
        if key := next((key for key, _ in self.arguments if key), None):
            raise Untranslatable(f"the argument '{key}' of {self.name} is not covered")
        return [value for _, value in self.arguments if value]

    def finished(self) -> None:
        if self.unnamed():
            raise Untranslatable(f"{self.name} is given too many arguments")

    def ungrouped(self) -> None:
        if self.groups:
            raise Untranslatable(f"{self.name} of grouped data is not covered")

    def refuse(self, *names: str) -> None:
        """Refuse options that would otherwise pass for the names of new columns."""
        if key := next((key for key, _ in self.arguments if key in names), None):
            raise Untranslatable(f"the argument '{key}' of {self.name} is not covered")

    def per_group(self, write: Callable[[ast.expr], ast.expr]) -> ast.expr:
        """Return the frame that `write` makes of each group, one below another."""
        return call("r.stacked_groups", [self.frame, literal(self.groups), self.lambda_(write)])

    def lambda_(self, write: Callable[[ast.expr], ast.expr]) -> ast.expr:
        """Return ``lambda d: ...``, whose body `write` makes from the name ``d``."""
        return within(self.frame, self.scope, lambda: write(self.scope.frames[-1]))

    def gives(self, made: ast.expr, **changed: Any) -> ast.expr:
        """Return the verb's value, with the facts of its frame apart from those `changed`."""
        known = facts(self.frame)
        kept = Facts(is_tibble=known.is_tibble, groups=known.groups, is_rowwise=known.is_rowwise)
        return with_facts(made, kept, **changed)

    def column(self, node: Node) -> ast.expr:
        """Return a function that computes a column."""
        return self.lambda_(lambda d: self.computed(node, d))

    def computed(self, node: Node, d: ast.expr) -> ast.expr:
        """Return a column of `d`, computed for each group apart if there are groups."""
        if self.is_rowwise:
            return self._computed_by_row(node, d)
        if not self.groups:
            return as_column(self.scope.python(node), d)
        inner = within(d, self.scope, lambda: self.scope.python(node))
        return call("r.per_group", [d, literal(self.groups), inner], rules=[_plain_transform(node)])

    def _computed_by_row(self, node: Node, d: ast.expr) -> ast.expr:
        if isinstance(node, Call) and head(node) in _OF_A_ROW and node.values:
            (_, cells), *options = node.arguments
            is_constant = all(word(value) in ("TRUE", "T", "FALSE", "F") for _, value in options)
            if isinstance(cells, Call) and head(cells) == "c_across" and is_constant:
                table = tree.call("pick", *cells.values or [tree.call("everything")])
                whole = tree.call("apply", table, Constant(1.0), node.function)
                whole.arguments += tuple(options)
                return as_column(self.scope.python(whole), d)
        if any(head(inner) in ("n", "row_number") for inner in tree.walk(node)):
            raise Untranslatable("n and row_number are not covered after rowwise")
        return call("r.per_row", [d, within(d, self.scope, lambda: self.scope.python(node))])


def as_mask(test: ast.expr, d: ast.expr) -> ast.expr:
    return call("r.as_mask", [test, d], rules=[lambda site, test, d: [f"{test}"]])


def renumbered(frame: ast.expr) -> ast.expr:
    """Number the rows afresh, as the verbs that pick or sort rows do."""
    return call("r.renumbered", [frame], rules=[forms("{0}", "{0}.reset_index(drop=True)")])


def piped(frame: ast.expr, function: ast.expr, *rules: Any) -> ast.expr:
    """Return ``frame.pipe(function)``, for which `rules` may propose a method."""
    return choice("{0}.pipe({1})", [frame, function], *rules)


def fresh_rows(frame: ast.expr) -> ast.expr:
    """Drop the rows' names, which a tibble does not have."""
    return choice("{0}.reset_index(drop=True)", [frame], lambda site, x: [f"{x}"])


def grouped(frame: ast.expr, keys: list[str]) -> ast.expr:
    return method(
        frame, "groupby", literal(keys[0] if len(keys) == 1 else keys), observed=True, dropna=False
    )


def column_name(node: Node | None, verb: str) -> str:
    if (name := word(node)) is None:
        raise Untranslatable(f"{verb} is covered only for the names of columns here")
    return name


def number(node: Node | None) -> float | None:
    is_number = isinstance(node, Constant) and isinstance(node.value, int | float)
    return node.value if is_number else None  # type: ignore[union-attr]


def summary_method(node: Node) -> tuple[str, str] | None:
    """Return the column and pandas' method for a summary such as ``mean(x, na.rm = TRUE)``."""
    methods = {"sd": "std", "n_distinct": "nunique", "length": "size"}
    methods |= {
        name: name for name in ("mean", "median", "sum", "min", "max", "var", "first", "last")
    }
    if not isinstance(node, Call) or head(node) not in methods or not node.values:
        return None
    is_plain = all(key == "na.rm" for key, _ in node.arguments[1:])
    name = word(node.values[0])
    return (name, methods[head(node) or ""]) if name and is_plain else None


def _plain_transform(node: Node) -> Any:
    def rule(site: Site, d: Operand, keys: Operand, compute: Operand) -> Iterator[str]:
        if found := summary_method(node):
            yield f"{d}.groupby({keys}, observed=True)[{found[0]!r}].transform({found[1]!r})"
        if head(node) == "n":
            yield f"{d}.groupby({keys}, observed=True).transform('size')"

    return rule


def item(frame: ast.expr, key: ast.expr) -> ast.expr:
    return call("r.item", [frame, key], rules=[plain_member])


def read_by(node: Node) -> list[Node]:
    """Return the names and constants of some code, apart from those of the functions it calls."""
    return [n for v in node.values for n in read_by(v)] if isinstance(node, Call) else [node]
