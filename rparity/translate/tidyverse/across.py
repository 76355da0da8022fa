"""``across`` and its kin, which apply functions to each of some columns."""

import ast
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from rparity.translate.emit.scope import Scope
from rparity.translate.emit.variables import as_column
from rparity.translate.plain.templates import forms
from rparity.translate.python_tree import call, choice, code, function_of, literal
from rparity.translate.record import Untranslatable
from rparity.translate.syntax import tree
from rparity.translate.syntax.tree import Argument, Call, Name, Node, Translated, head, word
from rparity.translate.tidyverse.chains import Verb, item, piped, read_by
from rparity.translate.tidyverse.selection import applied, chosen_at, selected

_OLDER_FORMS = ("_all", "_if", "_at")


def as_across(verb: Verb) -> list[Argument]:
    """Return the arguments, with those of the older forms such as ``mutate_if`` as ``across``."""
    if not verb.name.endswith(_OLDER_FORMS):
        return verb.arguments
    columns: Any = tree.call("everything")
    if verb.name.endswith(("_if", "_at")):
        columns = verb.take(".predicate", ".vars")
        columns = tree.call("where", columns) if verb.name.endswith("_if") else chosen_at(columns)
    functions = verb.take(".funs")
    if verb.name == "mutate_at" and verb.groups:  # here positions count the keys too
        columns = tree.call("c", columns, *(tree.call("-", tree.Constant(k)) for k in verb.groups))
    given = (Argument(None, columns), Argument(None, functions), *verb.arguments)
    return [Argument(None, Call(Name("across"), given))]


class Across:
    """A call of ``across``, taken apart."""

    def __init__(self, verb: Verb, node: Call) -> None:
        parts = Verb(verb.name, verb.frame, list(node.arguments), verb.scope)
        self.verb, self.is_older = verb, verb.name.endswith(_OLDER_FORMS) and verb.name != "if_all"
        self.columns = parts.take(".cols") or tree.call("everything")
        self.functions = self._labelled(parts.take(".fns") or tree.call("~", Name(".x")))
        self.pattern = parts.option(".names")
        self.more = parts.arguments
        if not (self.pattern is None or isinstance(self.pattern, tree.Constant)):
            raise Untranslatable("'.names' is covered only as text in quotes")

    @property
    def keeps_names(self) -> bool:
        return self.pattern is None and None in self.functions

    @property
    def goes_in_turn(self) -> bool:
        """Tell whether a function may read a column that it changed before, as in ``mutate_at``."""
        formulas = (f for f in self.functions.values() if head(f) == "~")
        names = {n.name for f in formulas for n in read_by(f) if isinstance(n, Name)}
        return self.is_older and self.keeps_names and bool(names - {".", ".x", "TRUE", "T", "NA"})

    def entries(self, d: ast.expr, write: Callable[[Any], ast.expr]) -> ast.expr:
        """Return a dict with an entry for each chosen column and function, which `write` makes."""
        names = selected([self.columns], d, self.verb.scope)
        made = {k: write(partial(applied, v, more=self.more)) for k, v in self.functions.items()}
        if self.pattern is not None:
            text = re.sub(r"\{\.?fn\}", "{1}", word(self.pattern) or "")
            text = re.sub(r"\{\.?col\}", "{0}", text)
            if re.search(r"[{}]", re.sub(r"\{[01]\}", "", text)):
                raise Untranslatable("'.names' is covered only with {.col} and {.fn}")
            pairs = tuple((label or 1, value) for label, value in made.items())
            template = "{_text.format(name, k): value for name in _names for k, value in _pairs}"
            return code(template, _text=text, _names=names, _pairs=pairs)
        if None in made:
            return code("{name: _value for name in _names}", _value=made[None], _names=names)
        if not self.is_older:
            template = "{name + '_' + k: value for name in _names for k, value in _made.items()}"
            return code(template, _names=names, _made=made)
        # The older forms go function by function, and leave out the name of a single column.
        template = "{(name + '_' + k if len(_names) > 1 else k): value(name) "
        template += "for k, value in _made.items() for name in _names}"
        made = {label: function_of("name", value) for label, value in made.items()}
        return code(template, _names=names, _made=made)

    def _labelled(self, given: Node) -> dict[str | None, Node]:
        """Return the functions by the labels that end their columns' names."""
        is_list = isinstance(given, Call) and head(given) in ("list", "funs", "c")
        listed = given.arguments if isinstance(given, Call) and is_list else [Argument(None, given)]
        found: dict[str | None, Node] = {}
        for place, (label, function) in enumerate(listed, start=1):
            if function is None:
                continue
            if head(given) == "funs" and isinstance(function, Call):
                function = tree.call("~", function)
            if not self.is_older:
                label = label or (str(place) if is_list else None)
            elif label is None and len(listed) > 1:
                label = _own_label(function, head(given)) or f"fn{place}"
            if label in found:
                raise Untranslatable("several functions in across need names")
            found[label] = Name(word(function) or "") if word(function) else function
        return found


def _own_label(function: Node, holder: str | None) -> str | None:
    if isinstance(function, Call) and head(function) == "~":
        return head(function.values[0])
    return word(function) if holder == "funs" or not isinstance(function, Name) else None


def without_keys(d: ast.expr, keys: list[str]) -> ast.expr:
    """Return a frame, or a dict of columns, without those that it is grouped by."""
    plain = forms("{0}.drop(columns={1})")
    return (
        choice("r.at({0}, [name not in {1} for name in {0}])", [d, literal(keys)], plain)
        if keys
        else d
    )


def _inside(node: Call, scope: Scope) -> Verb:
    """Return the verb in whose code a call stands."""
    if not scope.frames:
        raise Untranslatable(f"{head(node)} is covered only inside a verb")
    return Verb(head(node) or "", scope.frames[-1], [], scope)


def as_value(node: Call, scope: Scope) -> ast.expr:
    """Translate ``pick``, ``c_across``, and an ``across`` that is handed to a function."""
    verb = _inside(node, scope)
    d = without_keys(verb.frame, verb.groups)
    if verb.name == "across" and len(node.values) > 1:
        entries = Across(verb, node).entries(d, partial(of_each, scope=scope))
        return call("r.tibble", [], [(None, entries)])
    names = selected(node.values or [tree.call("everything")], d, scope)
    if verb.name == "c_across":
        return code("r.unlist(r.at(_d, _names), use_names=False)", _d=verb.frame, _names=names)
    return code("_d[_names]", _d=verb.frame, _names=names)


def columns_tested(node: Call, scope: Scope) -> ast.expr:
    """Translate ``if_all`` and ``if_any``."""
    verb = _inside(node, scope)
    d = without_keys(verb.frame, verb.groups)
    tests = Across(verb, node).entries(d, partial(of_each, scope=scope))
    joiner = "r.logical_and" if verb.name == "if_all" else "r.logical_or"
    plain = forms(f"pd.DataFrame({{1}}).{verb.name.removeprefix('if_')}(axis=1)")
    return call("r.Reduce", [code(joiner), tests], rules=[plain])


def of_each(function: Any, scope: Scope) -> ast.expr:
    """Translate a function's call on the column ``name`` of the innermost frame."""
    return scope.python(function([Translated(item(scope.frames[-1], code("name")))]))


def assigned_across(verb: Verb, frame: ast.expr, node: Call) -> ast.expr:
    """Return a frame with the columns that an ``across`` in ``mutate`` makes."""

    def column(function: Any) -> ast.expr:
        d = verb.scope.frames[-1]
        if not (verb.groups or verb.is_rowwise):
            return as_column(of_each(function, verb.scope), d)
        inner = verb.lambda_(lambda _: of_each(function, verb.scope))
        if verb.is_rowwise:
            return call("r.per_row", [d, inner])
        return call("r.per_group", [d, literal(verb.groups), inner])

    def in_turn(function: Any) -> ast.expr:
        made: Any = verb.lambda_(lambda _: column(function))  # assign calls it later
        return function_of(f"{made.args.args[0].arg}, name=name", made.body)

    def changed(d: ast.expr) -> ast.expr:
        across, keys = Across(verb, node), [] if verb.name == "mutate_at" else verb.groups
        entries = across.entries(without_keys(d, keys), in_turn if across.goes_in_turn else column)
        return code("_d.assign(**_new)", _d=d, _new=entries)

    return piped(frame, verb.lambda_(changed))
