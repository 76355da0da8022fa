"""dplyr's verbs that group rows, and that summarise or count the groups."""

import ast
from collections.abc import Iterator
from functools import partial
from typing import Any

from rparity.translate.emit.arguments import is_random
from rparity.translate.emit.rewriting import replaced
from rparity.translate.emit.scope import Scope, with_facts
from rparity.translate.plain.operand import Operand, Site, quoted
from rparity.translate.python_tree import call, choice, code, is_keyword_name, literal, method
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
from rparity.translate.tidyverse.across import Across, as_across, of_each, without_keys
from rparity.translate.tidyverse.chains import (
    GROUPING,
    Verb,
    column_name,
    fresh_rows,
    grouped,
    read_by,
    summary_method,
)
from rparity.translate.tidyverse.selection import applied, by_groups, written_names

_MOST_LISTED = 20  # a longer list of summaries is not written out
_METHODS = ("mean", "median", "sum", "std", "min", "max", "var")


def summarise(node: Call, scope: Scope) -> ast.expr:
    """Translate ``summarise``, ``reframe`` and the forms such as ``summarise_all``."""
    verb = Verb.of(node, scope)
    is_by, kept = by_groups(verb), word(verb.option(".groups")) or "drop_last"
    keys, summaries = verb.groups, as_across(verb)
    reads_keys = any(word(n) in keys for _, value in summaries if value for n in read_by(value))
    row = verb.lambda_(lambda d: _row(verb, summaries, d, keys if reads_keys else []))
    rule = _plain_summary(summaries, keys)
    if not keys:
        return verb.gives(choice("{0}.pipe({1})", [verb.frame, row], rule))
    order = ", sort=False" if is_by else ""
    form = f"{{0}}.groupby({{1}}, {GROUPING}{order}).apply({{2}}, include_groups=False)"
    form += ".reset_index({1}).reset_index(drop=True)"
    if reads_keys and not is_by:  # pandas keeps the keys from the function
        form = "r.stacked_groups({0}, {1}, {2})"
    made = choice(form, [verb.frame, literal(keys), row], rule)
    if is_by:
        return verb.gives(made, groups=())
    groups = {"drop_last": keys[:-1], "keep": keys}.get(kept, []) if verb.name != "reframe" else []
    return verb.gives(made, is_tibble=True, groups=tuple(groups))


def _row(verb: Verb, summaries: list[Argument], d: ast.expr, keys: list[str]) -> ast.expr:
    """Return the summaries of one group as a frame. Each of them sees those before it."""
    scope = verb.scope
    if not any(head(value) == "across" for _, value in summaries):
        return scope.python(_as_columns(summaries, scope))
    made = ast.Dict([], [])
    for key, value in summaries:
        assert value is not None
        write = partial(_summary, verb, value, keys)
        is_dependent = made.values and any(isinstance(n, Name) for n in read_by(value))
        if not is_dependent and not (made.values and head(value) == "across"):
            found = write(d)
        elif is_random(tree.call("c", *(its for _, its in summaries)), scope):
            raise Untranslatable("random numbers are not covered beside across")
        elif any(head(inner) == "n" for inner in tree.walk(value)):
            raise Untranslatable("give n() a name of its own before this summary")
        else:
            seen = ast.Dict([None, *made.keys], [call("r.as_list", [d]), *made.values])
            found = call(verb.lambda_(write), [seen])
        made.keys.append(None if head(value) == "across" else literal(key or deparse(value)))
        made.values.append(found)
    return call("r.tibble", [], [(None, made.values[0] if len(made.values) == 1 else made)])


def _summary(verb: Verb, node: Node, keys: list[str], d: ast.expr) -> ast.expr:
    if isinstance(node, Call) and head(node) == "across":
        return Across(verb, node).entries(without_keys(d, keys), partial(of_each, scope=verb.scope))
    return verb.scope.python(node)


def _as_columns(summaries: list[Argument], scope: Scope) -> Node:
    """Return a table of the summaries, with the earlier ones' code in place of their names."""
    made: dict[str, Argument] = {}
    for key, value in summaries:
        assert value is not None
        name = key or deparse(value)
        for earlier, (_, its) in made.items():
            if its and earlier in map(word, read_by(value)) and is_random(its, scope):
                raise Untranslatable(f"the random summary '{earlier}' is used again; use mutate")
            value = replaced(value, earlier, tree.call("(", its))
        made[name] = Argument(key or (None if deparse(value) == name else name), value)
    return Call(tree.in_package("tibble", "tibble columns"), tuple(made.values()))


def _plain_summary(summaries: list[Argument], keys: list[str]) -> Any:
    def rule(site: Site, x: Operand, *others: Operand) -> Iterator[str]:
        listed = quoted(keys[0] if len(keys) == 1 else keys)
        by = f"{x}.groupby({listed}, as_index=False, observed=True)"
        names = site.result.columns[len(keys) :].tolist()
        found: list[Any] = []
        for _, value in summaries:
            if head(value) != "across":
                is_count = head(value) == "n" and keys
                found.append((keys[0], "size") if is_count else value and summary_method(value))
                continue
            called = [word(n) for n in tree.walk(value)] if value else []
            hows = [how for how in _METHODS if how.replace("std", "sd") in called]
            width = len(names) - len(summaries) + 1
            found += [_source(n, x, hows) for n in names[len(found) : len(found) + width]]
            for how in hows if len(summaries) == 1 else ():
                for columns in ("", f"[{quoted(names)}]"):
                    yield f"{by}{columns}.{how}()" if keys else f"{x}{columns}.{how}().to_frame().T"
        if keys and all(found) and len(found) == len(names) <= _MOST_LISTED:
            pairs = list(zip(names, found, strict=True))
            if all(map(is_keyword_name, names)):
                yield f"{by}.agg({', '.join(f'{name}={how!r}' for name, how in pairs)})"
            yield f"{by}.agg(**{dict(pairs)!r})"

    return rule


def _source(name: str, x: Operand, hows: list[str]) -> tuple[str, str] | None:
    """Guess the column and pandas' method that a summary of ``across`` comes from."""
    column, _, label = (name, "", "") if name in x.value else name.rpartition("_")
    how = hows[0] if len(hows) == 1 else label.replace("sd", "std")
    return (column, how) if how in hows else None


def _key_name(key: str | None, value: Node | None) -> str:
    if not key and value and any(word(n) in (".data", "sym") for n in tree.walk(value)):
        raise Untranslatable("grouping is covered only for the names of columns")
    return key or word(value) or deparse(value)


def group_by(node: Call, scope: Scope) -> ast.expr:
    """Only note the groups: the verbs that follow group the rows themselves."""
    verb = Verb.of(node, scope)
    verb.refuse(".drop", ".dots")
    keys = verb.groups if verb.flag(".add") or verb.flag("add") else []
    verb.arguments = [key for argument in verb.arguments for key in _grouping(argument, scope)]
    computed = [a for a in verb.arguments if a.name or word(a.value) is None]
    keys += [_key_name(key, value) for key, value in verb.arguments]
    made = with_facts(verb.frame, groups=(), is_rowwise=False)
    if computed:
        made = method(
            made, "assign", keywords=[(k or deparse(v), verb.column(v)) for k, v in computed if v]
        )
    return verb.gives(fresh_rows(made), is_tibble=True, groups=tuple(dict.fromkeys(keys)))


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
    return verb.gives(verb.frame, groups=(), is_rowwise=False)


def count(node: Call, scope: Scope) -> ast.expr:
    """Translate ``count`` and ``tally``."""
    verb = Verb.of(node, scope)
    is_sorted, given_name = verb.flag("sort"), verb.option("name")
    weights, drops = verb.option("wt"), verb.flag(".drop", default=True)
    verb.arguments = [key for argument in verb.arguments for key in _grouping(argument, scope)]
    columns = [_key_name(key, value) for key, value in verb.arguments]
    new = [(k or deparse(v), verb.column(v)) for k, v in verb.arguments if v and (k or not word(v))]
    if new:
        verb.frame = verb.gives(method(verb.frame, "assign", keywords=new))
    keys = list(dict.fromkeys([*verb.groups, *columns]))
    name = scope.python(given_name) if given_name else literal("nn" if "n" in keys else "n")
    if not drops and len(keys) != 1:
        raise Untranslatable("'.drop' of count is covered only for one column")
    if weights and not keys:
        raise Untranslatable(f"'wt' of {verb.name} needs groups; use summarise")
    if not keys:
        return verb.gives(code("pd.DataFrame({_name: [len(_x)]})", _name=name, _x=verb.frame))
    groups = method(verb.frame, "groupby", literal(keys), observed=False, dropna=False)
    groups = grouped(verb.frame, keys) if drops else groups
    counts = method(groups, "size")
    if weights:
        counts = code("_groups[_wt].sum()", _groups=groups, _wt=column_name(weights, verb.name))
    made = method(counts, "reset_index", keywords=[("name", name)])
    if is_sorted:
        made = method(made, "sort_values", name, ascending=False, kind="stable", ignore_index=True)
    return verb.gives(made, groups=tuple(verb.groups if verb.name == "count" else verb.groups[:-1]))


def rowwise(node: Call, scope: Scope) -> ast.expr:
    """Only note that the verbs that follow work on each row apart."""
    verb = Verb.of(node, scope)
    verb.finished()
    verb.ungrouped()
    return verb.gives(fresh_rows(verb.frame), is_tibble=True, is_rowwise=True)


def do(node: Call, scope: Scope) -> ast.expr:
    """Translate ``do(code)``, and ``do(name = code)``, which makes a column of lists."""
    verb = Verb.of(node, scope)
    names = [key for key, _ in verb.arguments]
    if not verb.groups or not (all(names) or names == [None]):
        raise Untranslatable("do is covered only for groups")

    def values(d: ast.expr) -> ast.expr:
        group = Translated(with_facts(d, groups=()))
        made = {k: scope.python(replaced(v, ".", group)) for k, v in verb.arguments if v}
        return made.get(None) or literal(made)

    if not all(names):
        return verb.gives(verb.per_group(values))
    made = call("r.rows_by_group", [verb.frame, literal(verb.groups), verb.lambda_(values)])
    return verb.gives(made, is_tibble=True, groups=(), is_rowwise=True)


def group_modify(node: Call, scope: Scope) -> ast.expr:
    verb = Verb.of(node, scope)
    function = verb.take(".f")
    verb.finished()
    if not verb.groups or function is None or head(function) != "~":
        raise Untranslatable("group_modify is covered only for groups and a formula")

    def modified(d: ast.expr) -> ast.expr:
        rows = with_facts(without_keys(d, verb.groups), is_tibble=True)
        return scope.python(applied(function, [Translated(rows)], []))

    return verb.gives(verb.per_group(modified))


def group_split(node: Call, scope: Scope) -> ast.expr:
    verb = Verb.of(node, scope)
    keys = verb.groups or [column_name(value, verb.name) for value in verb.unnamed()]
    if not keys:
        raise Untranslatable("group_split needs groups")
    template = "r.list(*[rows.reset_index(drop=True) for _, rows in _groups])"
    return code(template, _groups=grouped(verb.frame, keys))
