"""dplyr's verbs that choose and sort rows, and those that join or stack frames."""

import ast
from collections.abc import Iterator
from functools import reduce
from typing import Any

from rparity.translate.emit.scope import Scope, facts, with_facts
from rparity.translate.plain.operand import Operand, Site, quoted
from rparity.translate.plain.templates import forms
from rparity.translate.python_tree import call, choice, code, literal, method
from rparity.translate.record import Untranslatable
from rparity.translate.syntax import tree
from rparity.translate.syntax.tree import Argument, Call, Constant, Name, Node, head, word
from rparity.translate.tidyverse.chains import (
    Verb,
    as_mask,
    column_name,
    grouped,
    number,
    piped,
    renumbered,
)
from rparity.translate.tidyverse.selection import by_groups, selected


def filter_rows(node: Call, scope: Scope) -> ast.expr:
    verb = Verb.of(node, scope)
    groups = tuple(verb.groups)
    by_groups(verb)
    kept = _kept(verb, reduce(lambda a, b: tree.call("&", a, b), verb.unnamed()))
    return with_facts(kept, groups=groups)


def _kept(verb: Verb, test: Node) -> ast.expr:
    def mask(d: ast.expr) -> ast.expr:
        is_apart = verb.groups or verb.is_rowwise
        return as_mask(verb.computed(test, d) if is_apart else verb.scope.python(test), d)

    return verb.gives(renumbered(code("_x.loc[_mask]", _x=verb.frame, _mask=verb.lambda_(mask))))


def arrange(node: Call, scope: Scope) -> ast.expr:
    verb = Verb.of(node, scope)
    first = list(map(Name, verb.groups)) if verb.flag(".by_group") else []
    verb.refuse(".locale")
    # A name, as in ``decreasing = TRUE``, means nothing, and a constant key changes no order.
    keys = [v for _, v in verb.arguments if v and word(v) not in ("TRUE", "T", "FALSE", "F")]
    return verb.gives(renumbered(_sorted(verb, verb.frame, [*first, *keys])))


def _sorted(verb: Verb, frame: ast.expr, keys: list[Node]) -> ast.expr:
    """Sort as dplyr does: stably, text by code point, and NA last."""
    is_falling = [
        isinstance(k, Call) and head(k) in ("desc", "-") and len(k.values) == 1 for k in keys
    ]
    bare = [k.values[0] if falls else k for k, falls in zip(keys, is_falling, strict=True)]  # type: ignore[attr-defined]
    names = [key.name if isinstance(key, Name) else f"key {i}" for i, key in enumerate(bare)]
    whole = Verb(verb.name, code("d"), [], verb.scope)  # without groups
    computed = [
        (n, whole.column(key))
        for n, key in zip(names, bare, strict=True)
        if not isinstance(key, Name)
    ]
    made = method(frame, "assign", keywords=computed) if computed else frame
    options: dict[str, Any] = (
        {"ascending": [not falls for falls in is_falling] if len(keys) > 1 else False}
        if any(is_falling)
        else {}
    )
    made = method(
        made,
        "sort_values",
        literal(names if len(names) > 1 else names[0]),
        **options,
        kind="stable",
    )
    return method(made, "drop", columns=[name for name, _ in computed]) if computed else made


def slice_rows(node: Call, scope: Scope) -> ast.expr:
    verb = Verb.of(node, scope)
    given = verb.unnamed()
    index = given[0] if len(given) == 1 else tree.call("c", *given)
    is_run = isinstance(index, Call) and head(index) == ":" and number(index.values[0]) == 1
    is_one = isinstance(index, Constant) or head(index) in ("n", "which.max", "which.min")
    if verb.groups and (is_run or is_one):
        kept = _kept(verb, tree.call("%in%", tree.call("row_number"), index))
        return verb.gives(renumbered(_sorted(verb, kept, list(map(Name, verb.groups)))))

    def positions(d: ast.expr) -> ast.expr:  # one past the end is left out
        return code(
            "[int(i) - 1 for i in np.ravel(r.at(r.seq_len(len(_d)), _i)) if not np.isnan(i)]",
            _d=d,
            _i=scope.python(index),
        )

    if verb.groups:
        return verb.gives(verb.per_group(lambda d: code("_d.iloc[_i]", _d=d, _i=positions(d))))
    made = choice("{0}.iloc[{1}]", [verb.frame, verb.lambda_(positions)], _plain_slice)
    return verb.gives(renumbered(made))


def _plain_slice(site: Site, x: Operand, positions: Operand) -> Iterator[str]:
    places = x.value.index.get_indexer(site.result.index).tolist()
    yield f"{x}.iloc[{places[0] or ''}:{places[-1] + 1}]"
    yield f"{x}.iloc[{places}]" if len(places) <= 12 else ""


def slice_end(node: Call, scope: Scope) -> ast.expr:
    """Translate ``slice_head``, ``slice_tail``, ``slice_max`` and ``slice_min``."""
    verb = Verb.of(node, scope)
    if verb.name == "slice_head" and (share := verb.option("prop")):
        verb.finished()
        rows = tree.call("seq_len", tree.call("floor", tree.call("*", share, tree.call("n"))))
        return scope.python(tree.call("slice", tree.Translated(verb.frame), rows))
    n, end = verb.option("n") or Constant(1.0), verb.name.removeprefix("slice_")
    keys: list[Node] = list(map(Name, verb.groups))
    if end in ("max", "min"):
        by = verb.take("order_by")
        assert by is not None
        keys.append(tree.call("desc", by) if end == "max" else by)
        if verb.flag("with_ties", default=True):
            verb.finished()
            return verb.gives(renumbered(_extreme_rows(verb, by, keys, n)))
    verb.finished()
    made = _sorted(verb, verb.frame, keys) if keys else verb.frame
    made = grouped(made, verb.groups) if verb.groups else made
    return verb.gives(
        renumbered(method(made, "tail" if end == "tail" else "head", scope.python(n)))
    )


def _extreme_rows(verb: Verb, by: Node, keys: list[Node], n: Node) -> ast.expr:
    """Return the `n` rows that come first, and those that tie with them. NA comes last."""
    if head(n) == "-":
        raise Untranslatable(f"{verb.name} is covered only for a positive n")
    last = tree.call("+", tree.call("sum", tree.call("!", tree.call("is.na", by))), Constant(1.0))
    test = tree.call("<=", tree.call("coalesce", tree.call("min_rank", keys[-1]), last), n)

    def rows(d: ast.expr) -> ast.expr:
        return _sorted(verb, _kept(Verb(verb.name, d, [], verb.scope), test), keys)

    def rule(site: Site, x: Operand, function: Operand) -> Iterator[str]:
        end, name = "nlargest" if verb.name == "slice_max" else "nsmallest", quoted(word(by))
        if word(by) and (count := int(number(n) or 0)):
            yield f"{x}.{end}({count}, {name}, keep='all')"
            if verb.groups:
                order = [True] * len(verb.groups) + [verb.name == "slice_min"]
                start = f"{x}.sort_values({quoted([*verb.groups, word(by)])}, ascending={order})"
                yield f"{start}.groupby({quoted(verb.groups)}, observed=True).head({count})"

    return piped(verb.frame, verb.lambda_(rows), rule)


def top_n(node: Call, scope: Scope) -> ast.expr:
    verb = Verb.of(node, scope)
    n, by = verb.take("n"), verb.take("wt")
    verb.finished()
    if n is None:
        raise Untranslatable("top_n needs n")
    by = by or tree.call("last column")
    if verb.name == "top_frac":
        if not number(n):
            raise Untranslatable("top_frac is covered only for a positive number")
        n = tree.call("*", n, tree.call("n"))
    if isinstance(n, Call) and head(n) == "-":
        return _kept(verb, tree.call("<=", tree.call("min_rank", by), n.values[0]))
    test = tree.call("<=", tree.call("min_rank", tree.call("desc", by)), n)
    if verb.name == "top_n" and number(n) is None:  # it may be negative
        test = tree.call("|", test, tree.call("<=", tree.call("min_rank", by), tree.call("-", n)))
    return _kept(verb, test)


def sample_rows(node: Call, scope: Scope) -> ast.expr:
    """Translate ``sample_n``, ``sample_frac`` and ``slice_sample``."""
    verb = Verb.of(node, scope)
    replace = literal(verb.flag("replace"))
    share = verb.take("size") if verb.name == "sample_frac" else verb.option("prop")
    size = share or verb.take("size", "n") or Constant(1.0)
    verb.finished()
    count = (
        "_size"
        if share is None
        else "round(_size * len(_d))"
        if verb.name == "sample_frac"
        else "int(_size * len(_d))"
    )
    if verb.name == "slice_sample" and share is None and verb.groups:
        count = "_size if _replace else min(_size, len(_d))"  # a small group is taken whole
    template = f"r.sample_int(len(_d), {count}, _replace) - 1"

    def drawn(d: ast.expr) -> ast.expr:
        return code(template, _d=d, _size=scope.python(size), _replace=replace)

    if verb.groups:
        return verb.gives(verb.per_group(lambda d: code("_d.iloc[_i]", _d=d, _i=drawn(d))))
    return verb.gives(renumbered(code("_x.iloc[_i]", _x=verb.frame, _i=verb.lambda_(drawn))))


def distinct(node: Call, scope: Scope) -> ast.expr:
    verb = Verb.of(node, scope)
    keeps_all = verb.flag(".keep_all")
    names = [column_name(value, "distinct") for value in verb.unnamed()]
    names = names and list(dict.fromkeys([*verb.groups, *names]))
    frame = (
        code("_x[_names]", _x=verb.frame, _names=names) if names and not keeps_all else verb.frame
    )
    given = [literal(names)] if names and keeps_all else []
    return verb.gives(renumbered(method(frame, "drop_duplicates", *given)))


def drop_na(node: Call, scope: Scope) -> ast.expr:
    verb = Verb.of(node, scope)
    if not (nodes := verb.unnamed()):
        return verb.gives(renumbered(method(verb.frame, "dropna")))
    dropped = verb.lambda_(lambda d: method(d, "dropna", subset=selected(nodes, d, scope)))
    return verb.gives(renumbered(piped(verb.frame, dropped)))


def fill(node: Call, scope: Scope) -> ast.expr:
    """Translate tidyr's ``fill``, which puts the last known value in place of NA."""
    verb = Verb.of(node, scope)
    verb.ungrouped()
    direction = word(verb.option(".direction") or Constant("down"))
    if direction not in ("down", "up"):
        raise Untranslatable("fill is covered only downwards and upwards")
    nodes, how = verb.unnamed(), "ffill" if direction == "down" else "bfill"
    template = f"_d.assign(**_d[_names].{how}())"
    filled = verb.lambda_(lambda d: code(template, _d=d, _names=selected(nodes, d, scope)))
    return verb.gives(piped(verb.frame, filled))


def join(node: Call, scope: Scope) -> ast.expr:
    """Translate the joins. Rows keep the order of the first frame, then of the second."""
    verb = Verb.of(node, scope)
    other, by = verb.take("y"), verb.take("by")
    suffixes = verb.option("suffix")
    verb.option("relationship")
    if word(verb.option("multiple")) not in (None, "all"):
        raise Untranslatable(f"'multiple' of {verb.name} is covered only as \"all\"")
    verb.finished()
    if other is None:
        raise Untranslatable(f"{verb.name} needs two data frames")
    y, keys = scope.python(other), _keys(by)
    if renamed := {right: left for left, right in keys.items() if left != right}:
        if suffixes is None:  # its own column may have the name of the first frame's key
            aside = {left: f"{left}.y" for left in keys if left not in keys.values()}
            plain = forms("{0}.rename(columns={1})")
            form = "{0}.rename(columns={2})"
            y = choice(form, [y, literal(renamed), literal(renamed | aside)], plain)
        else:
            y = method(y, "rename", columns=renamed)
    on = quoted(list(keys)) if keys else "d.columns"
    ends = (
        literal((".x", ".y")) if suffixes is None else code("list(_s)", _s=scope.python(suffixes))
    )
    how = verb.name.removesuffix("_join").replace("full", "outer")
    if how in ("semi", "anti"):
        test = f"d.merge(y.filter({on}).drop_duplicates(), how='left', indicator=True)"
        test += "['_merge'].to_numpy()"
        made = code(
            f"_x.pipe(lambda d, y: d[{test} {'==' if how == 'semi' else '!='} 'both'], _y)",
            _x=verb.frame,
            _y=y,
        )
        return verb.gives(renumbered(made))
    form = "{0}.assign(left_row=lambda d: range(len(d)))"
    form += ".merge({1}.assign(right_row=lambda d: range(len(d))), "
    form += f"how={how!r}, on={{2}}, suffixes={{3}})"
    form += ".sort_values(['left_row', 'right_row'], ignore_index=True)"
    form += ".drop(columns=['left_row', 'right_row'])"

    def rule(site: Site, x: Operand, y: Operand, on: Operand, ends: Operand) -> Iterator[str]:
        start = f"{x}.merge({y}, how={how!r}" + (f", on={on}" if keys else "")
        yield from (f"{start})", f"{start}, suffixes={ends})")

    return verb.gives(choice(form, [verb.frame, y, literal(list(keys) or None), ends], rule))


def _keys(by: Node | None) -> dict[str, str]:
    """Return the keys' names in the second frame, by their names in the first."""
    if by is None:
        return {}
    given = (
        by.arguments
        if isinstance(by, Call) and head(by) in ("c", "join_by")
        else [Argument(None, by)]
    )
    keys = {}
    for key, value in given:
        if isinstance(value, Name) and head(by) != "join_by":
            raise Untranslatable("'by' is covered only as names in quotes")
        if isinstance(value, Call) and head(value) == "==":
            key, value = word(value.values[0]), value.values[1]
        keys[key or column_name(value, "by")] = column_name(value, "by")
    return keys


def bind_rows(node: Call, scope: Scope) -> ast.expr:
    label = next((value for key, value in node.arguments if key == ".id"), None)
    given = [(key, scope.python(value)) for key, value in node.arguments if value and key != ".id"]
    if not given:
        raise Untranslatable("bind_rows needs data frames")
    is_named = all(key for key, _ in given)
    parts = literal(dict(given) if is_named else [value for _, value in given])
    parts = given[0][1] if len(given) == 1 and not is_named else parts
    options = [("id", scope.python(label))] if label else []
    plain = forms("pd.concat({0}, ignore_index=True)", "pd.concat({0})")
    made = call("r.stacked_by_name", [parts], options, [plain])
    first = facts(given[0][1])
    return with_facts(made, is_tibble=first.is_tibble or len(given) == 1, groups=first.groups)
