"""Calls of rparity's functions and of the script's own."""

import ast
import inspect
from collections.abc import Sequence
from typing import Any

from rparity.translate.emit.arguments import (
    Matched,
    is_dots,
    is_random,
    match_arguments,
    require_one_order,
    too_lazy,
)
from rparity.translate.emit.formulas import formula_data, formula_text
from rparity.translate.emit.scope import Facts, Scope, facts, with_facts
from rparity.translate.emit.variables import function_value
from rparity.translate.plain.templates import piped, rule_of
from rparity.translate.python_tree import (
    Choice,
    Keywords,
    call,
    code,
    exact,
    literal,
    remark,
    with_role,
)
from rparity.translate.record import Record, Untranslatable
from rparity.translate.syntax.tree import (
    Argument,
    Call,
    Function,
    Name,
    Node,
    Translated,
    deparse,
    head,
    walk,
    word,
)
from rparity.translate.table import all_records
from rparity.values.arguments import partial_match

_KEEP_THE_CLASS = ("head", "tail", "na.omit", "unique", "droplevels", "round", "setNames")
_DATA_SECOND = (
    *("aggregate", "prcomp", "princomp", "plot", "boxplot", "pairs", "t.test", "kruskal.test"),
    *("lda", "qda", "bartlett.test"),
)
_NAME_COLUMNS = ("plot", "prcomp", "princomp")
_MODELS = ("lm", "glm", "manova", "aov", "model.matrix")  # their terms may be matrices
_TAKE_FUNCTIONS = ("FUN", "FUNcluster", "do.call what", "Reduce f")
_TAKE_NAMES = ("eclust FUNcluster",)  # a method's name, although it is called FUN


def library_call(record: Record, node: Call, scope: Scope) -> ast.expr:
    """Translate a call that hands values to the function that runs the record."""
    if record.runs is None:
        problem = f"rparity has no {record.name}: {record.instead}"
        raise Untranslatable(problem if record.instead else f"{record.name} is not covered here")
    if not record.in_order:
        require_one_order(record.name, node.values, scope)
    node = _without_ignored(record, _completed(record, _formula_first(record, node)), scope)
    matched = match_arguments(record.name, _with_optional_data(record), _with_empty_indices(node))
    values = [_argument(argument, record, matched, scope) for argument in matched]
    matched, values = _with_formula_data(record, matched, values, scope)
    _require_supported(record, matched, values)
    own = next((facts(value).function for value in values if facts(value).function), None)
    if own is not None:  # as in sapply(x, f, my.option = 1), which hands the option to f
        matched = [_handed_on(argument, own.signature) for argument in matched]
    if record.name == "na.omit" and values and not scope.script.is_snippet:
        # Ours keeps the index of a Series, whose gaps would then be taken for names.
        bare = verb(all_records()["without numbers"]["base"], values[:1])
        values[0] = with_facts(bare, facts(values[0]))
    made = verb(record, *split_arguments(matched, values), is_piped=node.is_piped)
    known = Facts(record.visible, is_ggplot=record.makes_ggplot, is_tibble=record.gives_tibble)
    if record.name in _KEEP_THE_CLASS and values and facts(values[0]).is_tibble:
        return with_facts(verb(all_records()["fresh numbers"]["base"], [made]), facts(values[0]))
    return with_facts(made, known)


def verb(
    record: Record, arguments: Sequence[ast.expr], keywords: Keywords = (), is_piped: bool = False
) -> ast.expr:
    """Return a call of the function that runs a record, with the record's plain forms."""
    assert record.runs is not None
    rules = [rule_of(form, record.signature) for form in record.plain]
    if is_piped:
        rules.append(piped)
    if record.runs.startswith("r.") and not rules:
        rules.append(lambda *operands, **named: ())  # so that rules further out can look inside
    return call(record.runs, arguments, keywords, rules)


def own_call(node: Call, scope: Scope) -> ast.expr:
    """Translate a call of a function that the script has made."""
    name = head(node) or "a function"
    is_named = word(node.function) is not None
    function = scope.variable(name) if is_named else scope.python(node.function)
    known = [inner.made[name].function for inner in scope.chain() if name in inner.made]
    own = next(filter(None, known), None) if is_named else facts(function).function
    require_one_order(name, node.values, scope)
    arguments = [Argument(_spelled(key, scope), value) for key, value in node.arguments]
    if own is None:
        matched = [Matched(value, None, key) for key, value in arguments if value]
    else:
        matched = match_arguments(name, own.signature, arguments)
    for argument in matched:
        is_sure = own is not None and not own.random and argument.parameter in own.used
        if is_random(argument.value, scope) and not is_sure:
            raise too_lazy(name)
        if own and argument.parameter in own.hidden and _is_function(argument.value, scope):
            raise Untranslatable(f"{name} calls the function that it gets as {argument.parameter}")
    values = [_value(argument.value, scope) for argument in matched]
    if any(facts(value).groups for value in values) and _functions_use_groups(scope):
        raise Untranslatable(f"{name} would not see the groups of its data; group them inside it")
    made = call(function, *split_arguments(matched, values))
    is_drawing = deparse(node.function).endswith("$points3d")  # of the value of scatterplot3d
    gives = Facts(own.visible, groups=own.groups) if own else Facts(visible=not is_drawing)
    return with_facts(made, gives)


def _functions_use_groups(scope: Scope) -> bool:
    """Tell whether a function of the script has a verb of dplyr, which heeds its data's groups."""
    bodies = (node.body for node in scope.script.nodes if isinstance(node, Function))
    records = (scope.record(inner) for body in bodies for inner in walk(body))
    return any(record and record.package == "dplyr" and record.emit for record in records)


def split_arguments(
    matched: list[Matched], values: list[ast.expr]
) -> tuple[list[ast.expr], Keywords]:
    """Return the positional arguments and the keywords. R's ``...`` gives some of each."""
    pairs = list(zip(matched, values, strict=True))
    keywords: Any = [(argument.keyword, value) for argument, value in pairs if argument.keyword]
    if any(is_dots(argument.value) for argument in matched):
        keywords.append((None, code("kwargs")))
    return [value for argument, value in pairs if not argument.keyword], keywords


def as_option(value: ast.expr) -> ast.expr:
    """Write a vector of constants as a list, where nothing computes with it."""
    if isinstance(value, Choice) and value.function == "r.c" and not value.names:
        try:
            items = [ast.literal_eval(exact(operand)) for operand in value.operands]
        except ValueError:
            return with_role(value, "listed")
        if items and None not in items and len({isinstance(item, str) for item in items}) == 1:
            return literal(items)
    return with_role(value, "listed")


def function_argument(node: Node, scope: Scope) -> ast.expr:
    """Translate an argument that must be a function. R passes over other variables there."""
    name = word(node)
    if name and (scope.defines(name) or any(name in inner.local for inner in scope.chain())):
        return scope.variable(name)
    called = Call(node, (Argument(None, Name("value")),))
    record = scope.record(called)
    if record and record.rewrite and not record.runs:  # only a call of it can be translated
        function = Function((Argument("value", None),), called)
        scope.script.take_in([function])
        return scope.python(function)
    return (name and function_value(name, scope)) or scope.python(node)


def _completed(record: Record, node: Call) -> Call:
    """Spell out a plot's abbreviated arguments. R has before its dots many that we have after."""
    if record.only_in_r is None or not (record.draws or record.makes_ggplot):
        return node
    own, handed_on = record.signature.parameters, record.only_in_r

    def whole(name: str | None) -> str | None:
        typed = (name or "").replace(".", "_")
        is_handed_on = name in handed_on or typed in handed_on or name in record.ignores
        meant = None if is_handed_on else partial_match(typed, own)
        return name if meant in (None, typed) else meant

    named = (Argument(whole(name), value) for name, value in node.arguments)
    return Call(node.function, tuple(named), node.is_piped)


def _without_ignored(record: Record, node: Call, scope: Scope) -> Call:
    ignored = [name for name, _ in node.arguments if name and _is_ignored(name, record)]
    if not ignored:
        return node
    listed = ", ".join(filter(None, ignored))
    scope.before.append(
        remark(f"# Left out of {record.name}, with no effect on results: {listed}.")
    )
    kept = tuple(argument for argument in node.arguments if argument.name not in ignored)
    return Call(node.function, kept, node.is_piped)


def _is_ignored(name: str, record: Record) -> bool:
    if name in record.ignores or record.only_in_r is None:
        return name in record.ignores
    known = (*record.signature.parameters, *record.only_in_r)
    return not any(other.replace(".", "_").startswith(name.replace(".", "_")) for other in known)


def _formula_first(record: Record, node: Call) -> Call:
    """Take the name off ``formula =``, which is the first argument of R's method for formulas."""
    named = [a for a in node.arguments if a.name == "formula" and head(a.value) == "~"]
    if not named or "formula" in record.signature.parameters:
        return node
    others = (argument for argument in node.arguments if argument is not named[0])
    return Call(node.function, (Argument(None, named[0].value), *others))


def _frame_beside_formula(record: Record, matched: list[Matched]) -> Node | None:
    """Return the frame whose columns a plot's other arguments may name, as in ``col = Species``."""
    if record.name not in _NAME_COLUMNS or head(matched[0].value) != "~":
        return None
    frames = [m.value for m in matched if m.keyword == "data"]
    frames += [m.value for m in matched[1:2] if not m.keyword]
    return frames[0] if frames and isinstance(frames[0], Name) else None


def _value(node: Node, scope: Scope) -> ast.expr:
    return ast.Starred(code("args"), ast.Load()) if is_dots(node) else scope.python(node)


def _argument(argument: Matched, record: Record, every: list[Matched], scope: Scope) -> ast.expr:
    if head(argument.value) == "~":
        return literal(formula_text(argument.value))
    keys = {argument.parameter, f"{record.name} {argument.parameter}"}
    if keys.intersection(_TAKE_FUNCTIONS) and keys.isdisjoint(_TAKE_NAMES):
        return function_argument(argument.value, scope)
    frame = _frame_beside_formula(record, every)
    if frame is not None and frame is not argument.value:
        with scope.columns_of(scope.python(frame)):
            return as_option(_value(argument.value, scope))
    value = _value(argument.value, scope)
    is_option = argument.keyword or (argument is not every[0] and argument.parameter)
    return as_option(value) if is_option or record.draws or record.name.endswith("apply") else value


def _with_empty_indices(node: Call) -> Sequence[Argument]:
    """Keep the empty places of ``lapply(tables, "[", , 2)``, which elsewhere mean nothing."""
    if not any(word(value) == "[" for value in node.values):
        return node.arguments
    return [Argument(name, value or Translated(code("r.ALL"))) for name, value in node.arguments]


def _with_optional_data(record: Record) -> inspect.Signature:
    """A formula's variables need no frame in R. The draft makes one."""
    parameters = record.signature.parameters.values()
    return inspect.Signature(
        [
            p.replace(default=None) if p.name == "data" and record.name in _MODELS else p
            for p in parameters
        ]
    )


def _with_formula_data(
    record: Record, matched: list[Matched], values: list[ast.expr], scope: Scope
) -> tuple[list[Matched], list[ast.expr]]:
    """Give a formula a frame in which each of its terms is a column."""
    formula = next((m.value for m in matched if head(m.value) == "~"), None)
    if formula is None:
        return matched, values
    places = [i for i, m in enumerate(matched) if "data" in (m.parameter, m.keyword)]
    if not places and record.name in _DATA_SECOND:
        places = [i for i, m in enumerate(matched) if i == 1 and not m.keyword]
    if not places:
        data = Matched(formula, "data", "data")
        return [*matched, data], [
            *values,
            formula_data(formula, None, scope, record.name in _MODELS),
        ]
    values[places[0]] = formula_data(
        formula, matched[places[0]].value, scope, record.name in _MODELS
    )
    return matched, values


def _require_supported(record: Record, matched: list[Matched], values: list[ast.expr]) -> None:
    for argument, value in zip(matched, values, strict=True):
        name = argument.parameter or argument.keyword
        if name in record.refuses:
            parameter = record.signature.parameters.get(name or "")
            if not (
                parameter and isinstance(value, ast.Constant) and value.value == parameter.default
            ):
                raise Untranslatable(f"rparity's {record.name} does not support '{name}'")


def _handed_on(argument: Matched, signature: inspect.Signature) -> Matched:
    if argument.parameter or not argument.keyword:
        return argument
    found = [name for name in signature.parameters if name.startswith(argument.keyword)]
    found = [name for name in found if name.rstrip("_") == argument.keyword] or found
    if found[:1] == list(signature.parameters)[:1]:
        raise Untranslatable(f"'{argument.keyword}' names the first parameter of the function")
    return argument._replace(keyword=found[0]) if len(found) == 1 else argument


def _spelled(key: str | None, scope: Scope) -> str | None:
    return key and scope.script.spellings.get(key, key.replace(".", "_"))


def _is_function(node: Node, scope: Scope) -> bool:
    name = word(node)
    if name is None:
        return isinstance(node, Function)
    return scope.defines(name) or (not scope.known(name) and bool(function_value(name, scope)))
