"""dplyr's verbs that choose, make and summarise columns."""

import ast
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from rparity.translate.emit.rewriting import replaced
from rparity.translate.emit.scope import Scope, with_facts
from rparity.translate.emit.variables import as_column
from rparity.translate.plain.indexing import plain_member
from rparity.translate.plain.operand import Operand, Site, quoted
from rparity.translate.plain.templates import forms
from rparity.translate.python_tree import (
    call,
    choice,
    code,
    function_of,
    is_keyword_name,
    literal,
    method,
)
from rparity.translate.record import Untranslatable
from rparity.translate.syntax import tree
from rparity.translate.syntax.tree import (
    Argument,
    Call,
    Name,
    Node,
    Translated,
    deparse,
    head,
    word,
)
from rparity.translate.tidyverse.chains import (
    GROUPING,
    Verb,
    column_name,
    grouped,
    number,
    piped,
    summary_method,
)
from rparity.translate.tidyverse.selection import applied, selected, written_names


def select(node: Call, scope: Scope) -> ast.expr:
    verb = Verb.of(node, scope)
    nodes = [value for _, value in verb.arguments if value]
    if verb.name == "select_if":
        nodes = [tree.call("where", *nodes)]
    made = _picked(verb, nodes)
    if verb.groups:  # they cannot be dropped
        kept = verb.lambda_(
            lambda d: code(
                "[k for k in _keys if k not in _names] + _names",
                _keys=verb.groups,
                _names=selected(nodes, d, scope),
            )
        )
        made = choice("{0}.loc[:, {1}]", [verb.frame, kept], _plain_selection)
    new_names = {column_name(value, "select"): key for key, value in verb.arguments if key}
    return verb.gives(method(made, "rename", columns=new_names) if new_names else made)


def _picked(verb: Verb, nodes: list[Node]) -> ast.expr:
    if (names := written_names(nodes, verb.scope)) is not None:
        return code("_x[_names]", _x=verb.frame, _names=names)
    is_dropping = all(isinstance(n, Call) and head(n) == "-" and len(n.values) == 1 for n in nodes)
    if is_dropping and (names := written_names([n.values[0] for n in nodes], verb.scope)):  # type: ignore[attr-defined]
        return method(verb.frame, "drop", columns=names[0] if len(names) == 1 else names)
    chosen = verb.lambda_(lambda d: selected(nodes, d, verb.scope))
    return choice("{0}.loc[:, {1}]", [verb.frame, chosen], _plain_selection)


def _plain_selection(site: Site, x: Operand, chosen: Operand) -> Iterator[str]:
    kept = site.result.columns.tolist()
    dropped = [name for name in x.value.columns if name not in kept]
    if len(dropped) <= 3 < len(kept):
        yield f"{x}.drop(columns={quoted(dropped[0] if len(dropped) == 1 else dropped)})"
    if len(kept) > 3:
        yield f"{x}.loc[:, {quoted(kept[0])}:{quoted(kept[-1])}]"
        yield f"{x}.select_dtypes('number')" if len(kept) > 6 else ""
    yield f"{x}[{quoted(kept)}]" if len(kept) <= 20 else f"{x}.drop(columns={quoted(dropped)})"


def relocate(node: Call, scope: Scope) -> ast.expr:
    verb = Verb.of(node, scope)
    before, after = verb.option(".before"), verb.option(".after")
    return verb.gives(_moved(verb, verb.unnamed(), before, after))


def _moved(verb: Verb, moved: list[Node], before: Node | None, after: Node | None) -> ast.expr:
    """Put some columns first, or else before or after another."""
    if before is None and after is None:
        return _picked(verb, [*moved, tree.call("everything")])
    edge = tree.call("first of" if before else "last of", before or after)
    leading: list[Node] = [tree.call(":", tree.Constant(1.0), edge)]
    leading += [tree.call("-", column) for column in (*moved, before) if column]
    return _picked(verb, [*leading, *moved, tree.call("everything")])


def rename_with(node: Call, scope: Scope) -> ast.expr:
    """Translate ``rename_with`` and the forms such as ``rename_at``."""
    verb = Verb.of(node, scope)
    verb.ungrouped()
    columns = verb.take(".vars") if verb.name == "rename_at" else None
    function = verb.take(".fn", ".funs") or Name("identity")
    columns = columns or verb.take(".cols")
    verb.finished()

    def renamed(d: ast.expr) -> ast.expr:
        old = selected([columns], d, scope) if columns else code("r.colnames(_d)", _d=d)
        new = scope.python(applied(function, [Translated(old)], []))
        if columns is None:
            return call("r.with_colnames", [d, new])
        return code("_d.rename(columns=dict(zip(_old, _new)))", _d=d, _old=old, _new=new)

    return verb.gives(piped(verb.frame, verb.lambda_(renamed)))


def _by_groups(verb: Verb) -> bool:
    """Group the frame for this verb alone, if it has a ``.by``."""
    by = verb.option(".by")
    if by is None:
        return False
    if (keys := written_names([by], verb.scope)) is None:
        raise Untranslatable("'.by' is covered only for the names of columns")
    verb.frame = with_facts(verb.frame, groups=tuple(keys))
    return True


def rename(node: Call, scope: Scope) -> ast.expr:
    verb = Verb.of(node, scope)
    if not all(key for key, _ in verb.arguments):
        raise Untranslatable("rename is covered only as new = old")
    if any(number(value) for _, value in verb.arguments):
        pairs = {
            key: code("_d.columns[_j]", _d=code("d"), _j=int(number(v) or 0) - 1)
            if number(v)
            else literal(column_name(v, "rename"))
            for key, v in verb.arguments
        }
        names = ast.Dict(list(pairs.values()), [literal(key) for key in pairs])
        return verb.gives(
            code("_x.pipe(lambda d: d.rename(columns=_names))", _x=verb.frame, _names=names)
        )
    new_names = {column_name(value, "rename"): key or "" for key, value in verb.arguments}
    groups = tuple(new_names.get(name, name) for name in verb.groups)
    return verb.gives(method(verb.frame, "rename", columns=new_names), groups=groups)


def pull(node: Call, scope: Scope) -> ast.expr:
    verb = Verb.of(node, scope)
    chosen = verb.take("var")
    verb.finished()
    key = word(chosen) or number(chosen)
    if key is None and chosen is not None:
        raise Untranslatable("pull is covered only for a column's name or position")
    if key is None:
        return code("_x.iloc[:, -1].reset_index(drop=True)", _x=verb.frame)
    return _item(verb.frame, literal(key if isinstance(key, str) else int(key)))


def _item(frame: ast.expr, key: ast.expr) -> ast.expr:
    return call("r.item", [frame, key], rules=[plain_member])


def mutate(node: Call, scope: Scope) -> ast.expr:
    """Translate ``mutate``, ``transmute``, ``add_column`` and the forms such as ``mutate_all``."""
    verb = Verb.of(node, scope)
    before, after, is_by = verb.option(".before"), verb.option(".after"), _by_groups(verb)
    arguments = _as_across(verb)
    made = verb.frame
    pending: list[tuple[str, ast.expr]] = []
    for key, value in [*arguments, Argument(None, None)]:
        if key == ".keep":
            raise Untranslatable(f"the argument '{key}' of {verb.name} is not covered")
        is_plain = value is not None and head(value) != "across" and word(value) != "NULL"
        if is_plain and value and (key or deparse(value)) not in dict(pending):
            pending.append((key or deparse(value), verb.column(value)))
            continue
        made, pending = method(made, "assign", keywords=pending) if pending else made, []
        if is_plain and value:
            pending.append((key or deparse(value), verb.column(value)))
        elif isinstance(value, Call):
            made = _mutate_across(verb, made, value)
        elif value is not None:
            made = method(made, "drop", columns=key, errors="ignore")
    if verb.name == "transmute":
        names = [*verb.groups, *(key or deparse(value) for key, value in arguments)]
        made = code("_x[_names]", _x=made, _names=list(dict.fromkeys(names)))
    if before or after:
        new: list[Node] = [tree.Constant(key or deparse(value)) for key, value in arguments]
        made = _moved(Verb(verb.name, made, [], scope), new, before, after)
    return verb.gives(made, **{"groups": ()} if is_by else {})


def _as_across(verb: Verb) -> list[Argument]:
    """Return the arguments, with those of the older forms such as ``mutate_if`` as ``across``."""
    _, _, form = verb.name.partition("_")
    if form not in ("all", "if", "at"):
        return verb.arguments
    columns: Any = tree.call("everything") if form == "all" else verb.take(".predicate", ".vars")
    columns = tree.call("where", columns) if form == "if" else columns
    given = (Argument(None, columns), Argument(None, verb.take(".funs")), *verb.arguments)
    return [Argument(None, Call(Name("across"), given))]


def _across(verb: Verb, node: Call, d: ast.expr, write: Any) -> ast.expr:
    """Return a dict with an entry for each chosen column and function, which `write` makes."""
    parts = Verb(verb.name, verb.frame, list(node.arguments), verb.scope)
    columns, functions = parts.take(".cols") or tree.call("everything"), parts.take(".fns")
    pattern = parts.option(".names")
    if functions is None or not (pattern is None or isinstance(pattern, tree.Constant)):
        raise Untranslatable("this form of across is not covered")
    listed = [Argument(None, functions)]
    if isinstance(functions, Call) and head(functions) in ("list", "funs", "c"):
        listed = list(functions.arguments)
        if head(functions) == "funs":
            listed = [
                Argument(k, tree.call("~", v) if isinstance(v, Call) else v) for k, v in listed
            ]
    listed = [Argument(k, Name(word(v) or "") if word(v) else v) for k, v in listed]
    if len(listed) > 1 and all(key or word(v) for key, v in listed) and head(functions) != "list":
        listed = [Argument(key or word(v), v) for key, v in listed]
    if len(listed) > 1 and not all(key for key, _ in listed):
        raise Untranslatable("several functions in across need names")
    keyless = (
        code("_d.drop(columns=_keys, errors='ignore')", _d=d, _keys=verb.groups)
        if verb.groups
        else d
    )
    names = selected([columns], keyless, verb.scope)
    made = {k: write(partial(applied, v, more=parts.arguments)) for k, v in listed if v}
    if pattern is not None:
        text = re.sub(r"\{\.?col\}", "{0}", re.sub(r"\{\.?fn\}", "{1}", word(pattern) or ""))
        if re.search(r"[{}]", re.sub(r"\{[01]\}", "", text)):
            raise Untranslatable("'.names' is covered only with {.col} and {.fn}")
        template = (
            "{_text.format(name, label): value for name in _names for label, value in _pairs}"
        )
        return code(
            template, _text=text, _names=names, _pairs=tuple((k or 1, v) for k, v in made.items())
        )
    if None in made:
        return code("{name: _value for name in _names}", _value=made[None], _names=names)
    template = "{name + '_' + label: value for name in _names for label, value in _values.items()}"
    if verb.name.endswith(("_all", "_if", "_at")):  # these go function by function
        template = "{name + '_' + label: value(name) "
        template += "for label, value in _values.items() for name in _names}"
        made = {label: function_of("name", value) for label, value in made.items()}
    return code(template, _names=names, _values=made)


def columns_tested(node: Call, scope: Scope) -> ast.expr:
    """Translate ``if_all`` and ``if_any``."""
    if not scope.frames:
        raise Untranslatable(f"{head(node)} is covered only inside a verb")
    verb = Verb(head(node) or "", scope.frames[-1], [], scope)
    tests = _across(verb, node, verb.frame, partial(_of_each, scope=scope))
    joiner = "r.logical_and" if verb.name == "if_all" else "r.logical_or"
    plain = forms(f"pd.DataFrame({{1}}).{verb.name.removeprefix('if_')}(axis=1)")
    return call("r.Reduce", [code(joiner), tests], rules=[plain])


def _of_each(function: Any, scope: Scope) -> ast.expr:
    """Translate a function's call on the column ``name`` of the innermost frame."""
    return scope.python(function([Translated(_item(scope.frames[-1], code("name")))]))


def _mutate_across(verb: Verb, frame: ast.expr, node: Call) -> ast.expr:
    def column(function: Any) -> ast.expr:
        d = verb.scope.frames[-1]
        if not verb.groups:
            return as_column(_of_each(function, verb.scope), d)
        inner = verb.lambda_(lambda _: _of_each(function, verb.scope))
        return call("r.per_group", [d, literal(verb.groups), inner])

    changed = verb.lambda_(
        lambda d: code("_d.assign(**_new)", _d=d, _new=_across(verb, node, d, column))
    )
    return piped(frame, changed)


def summarise(node: Call, scope: Scope) -> ast.expr:
    verb = Verb.of(node, scope)
    is_by, kept = _by_groups(verb), word(verb.option(".groups")) or "drop_last"
    keys, summaries = verb.groups, _with_earlier_summaries(_as_across(verb))

    def row(d: ast.expr) -> ast.expr:
        made: list[tuple[str | None, ast.expr]] = []
        for key, value in summaries:
            if isinstance(value, Call) and head(value) == "across":
                made.append((None, _across(verb, value, d, partial(_of_each, scope=scope))))
            elif value is not None:
                made.append((key, scope.python(value)))
        return call("r.data_frame", [], [*made, ("check_names", literal(False))])

    rule = _plain_summary(summaries, keys)
    if not keys:
        return verb.gives(
            choice("{0}.pipe({1}).reset_index(drop=True)", [verb.frame, verb.lambda_(row)], rule)
        )
    order = ", sort=False" if is_by else ""
    form = f"{{0}}.groupby({{1}}, {GROUPING}{order}).apply({{2}}, include_groups=False)"
    form += ".reset_index({1}).reset_index(drop=True)"
    made = choice(form, [verb.frame, literal(keys), verb.lambda_(row)], rule)
    if is_by:
        return verb.gives(made, groups=())
    groups = {"drop_last": keys[:-1], "keep": keys}.get(kept, [])
    return verb.gives(made, is_tibble=True, groups=tuple(groups))


def _with_earlier_summaries(arguments: list[Argument]) -> list[Argument]:
    """Name each summary, and put the earlier ones' code in place of their names."""
    made: list[Argument] = []
    for key, value in arguments:
        assert value is not None
        name = key or deparse(value)
        for earlier, its in made:
            value = (
                replaced(value, earlier or "", tree.call("(", its))
                if head(its) != "across"
                else value
            )
        made.append(Argument(name, value))
    return made


def _plain_summary(summaries: list[Argument], keys: list[str]) -> Any:
    def rule(site: Site, x: Operand, *others: Operand) -> Iterator[str]:
        listed = quoted(keys[0] if len(keys) == 1 else keys)
        by = f"{x}.groupby({listed}, as_index=False, observed=True)"
        names = site.result.columns[len(keys) :].tolist()
        first = summaries[0].value
        if isinstance(first, Call) and head(first) == "across":
            for name in ("mean", "median", "sum", "std", "min", "max", "var"):
                if name.replace("std", "sd") in deparse(first):
                    yield f"{by}.{name}()" if keys else f"{x}.{name}().to_frame().T"
                    yield (
                        f"{by}[{quoted(names)}].{name}()"
                        if keys
                        else f"{x}[{quoted(names)}].{name}().to_frame().T"
                    )
            return
        found = [
            (keys[0], "size") if head(v) == "n" and keys else v and summary_method(v)
            for _, v in summaries
        ]
        if keys and all(found):
            pairs = list(zip(names, found, strict=True))
            if all(map(is_keyword_name, names)):
                yield f"{by}.agg({', '.join(f'{name}={how!r}' for name, how in pairs)})"
            yield f"{by}.agg(**{dict(pairs)!r})"

    return rule


def group_by(node: Call, scope: Scope) -> ast.expr:
    """Only note the groups: the verbs that follow group the rows themselves."""
    verb = Verb.of(node, scope)
    keys = verb.groups if verb.flag(".add") else []
    verb.arguments = [key for argument in verb.arguments for key in _grouping(argument, scope)]
    computed = [a for a in verb.arguments if a.name or word(a.value) is None]
    keys += [key or word(value) or deparse(value) for key, value in verb.arguments]
    made = with_facts(verb.frame, groups=())
    if computed:
        made = method(
            made, "assign", keywords=[(k or deparse(v), verb.column(v)) for k, v in computed if v]
        )
    return verb.gives(
        choice("{0}.reset_index(drop=True)", [made], lambda site, x: [f"{x}"]),
        is_tibble=True,
        groups=tuple(keys),
    )


def _grouping(argument: Argument, scope: Scope) -> list[Argument]:
    """Write out the columns of an ``across`` that lists them."""
    if not (isinstance(argument.value, Call) and head(argument.value) in ("across", "pick")):
        return [argument]
    if len(argument.value.values) != 1 or not (
        names := written_names(argument.value.values, scope)
    ):
        raise Untranslatable("grouping is covered only for the names of columns")
    return [Argument(None, Name(name)) for name in names]


def ungroup(node: Call, scope: Scope) -> ast.expr:
    verb = Verb.of(node, scope)
    verb.finished()
    return verb.gives(verb.frame, groups=())


def count(node: Call, scope: Scope) -> ast.expr:
    """Translate ``count`` and ``tally``."""
    verb = Verb.of(node, scope)
    is_sorted, name = verb.flag("sort"), verb.text("name", default="n")
    weights = verb.option("wt")
    columns = [key or word(value) or deparse(value) for key, value in verb.arguments]
    new = [(k or deparse(v), verb.column(v)) for k, v in verb.arguments if v and (k or not word(v))]
    if new:
        verb.frame = verb.gives(method(verb.frame, "assign", keywords=new))
    keys = list(dict.fromkeys([*verb.groups, *columns]))
    if weights and not keys:
        raise Untranslatable(f"'wt' of {verb.name} needs groups; use summarise")
    if not keys:
        return verb.gives(code("pd.DataFrame({_name: [len(_x)]})", _name=name, _x=verb.frame))
    groups = grouped(verb.frame, keys)
    counts = method(groups, "size")
    if weights:
        counts = code("_groups[_wt].sum()", _groups=groups, _wt=column_name(weights, verb.name))
    made = method(counts, "reset_index", keywords=[("name", name)])
    if is_sorted:
        made = method(made, "sort_values", name, ascending=False, kind="stable", ignore_index=True)
    return verb.gives(made, groups=tuple(verb.groups if columns else verb.groups[:-1]))


def do(node: Call, scope: Scope) -> ast.expr:
    """Translate ``do(name = code)``, which keeps a value for each group in a column of lists."""
    verb = Verb.of(node, scope)
    if not verb.groups or not all(key and value for key, value in verb.arguments):
        raise Untranslatable("do is covered only for groups, as do(name = code)")

    def row(d: ast.expr) -> ast.expr:
        cells = {
            key: scope.python(replaced(value, ".", Translated(d)))
            for key, value in verb.arguments
            if value
        }
        return literal(cells)

    made = call("r.rows_by_group", [verb.frame, literal(verb.groups), verb.lambda_(row)])
    return verb.gives(made, is_tibble=True, groups=())
