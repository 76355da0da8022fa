"""tidyr's and reshape2's long and wide tables, and tibble's row names."""

import ast
from collections.abc import Iterator
from dataclasses import replace

from rparity.translate.emit.arguments import bound
from rparity.translate.emit.scope import Scope, facts, with_facts
from rparity.translate.plain.operand import Operand, Site, quoted
from rparity.translate.plain.templates import forms
from rparity.translate.python_tree import call, choice, code, literal, method
from rparity.translate.record import Untranslatable
from rparity.translate.syntax import tree
from rparity.translate.syntax.tree import (
    Argument,
    Call,
    Constant,
    Name,
    Node,
    deparse,
    head,
    in_package,
    walk,
    word,
)
from rparity.translate.tidyverse.chains import Verb, column_name, fresh_rows, piped, renumbered
from rparity.translate.tidyverse.selection import selected, written_names

_ROW_BY_ROW = ".sort_index(kind='stable').reset_index(drop=True)"


def longer(node: Call, scope: Scope) -> ast.expr:
    """Translate ``pivot_longer``, which goes row by row, and ``gather``, column by column."""
    verb = Verb.of(node, scope)
    if verb.name == "gather":
        key = literal(column_name(verb.take("key") or Name("key"), "gather"))
        value = literal(column_name(verb.take("value") or Name("value"), "gather"))
    else:
        key, value = verb.text("names_to", default="name"), verb.text("values_to", default="value")
    drops = verb.flag("na.rm") or verb.flag("values_drop_na")
    columns, prefix = verb.option("cols"), verb.option("names_prefix")
    nodes = [columns] if columns else verb.unnamed() or [tree.call("everything")]
    if columns:
        verb.finished()
    is_by_row = verb.name != "gather"
    ending = f", ignore_index=False){_ROW_BY_ROW}" if is_by_row else ")"
    form = "{0}.reset_index(drop=True).pipe(lambda d, chosen: d.melt("
    form += (
        f"[name for name in d if name not in chosen(d)], chosen(d), {{2}}, {{3}}{ending}, {{1}})"
    )

    def rule(
        site: Site, x: Operand, chosen: Operand, key: Operand, value: Operand
    ) -> Iterator[str]:
        kept = site.result.columns[:-2].tolist()
        ids = f"id_vars={quoted(kept[0] if len(kept) == 1 else kept)}, " if kept else ""
        yield f"{x}.melt({ids}var_name={key}, value_name={value}{ending}"
        yield f"{x}.reset_index(drop=True).melt({ids}var_name={key}, value_name={value}{ending}"

    made: ast.expr = choice(
        form, [verb.frame, verb.lambda_(lambda d: selected(nodes, d, scope)), key, value], rule
    )
    if prefix is not None:
        template = "_x.replace({_key: '^' + _prefix}, '', regex=True)"
        made = code(template, _x=made, _key=key, _prefix=scope.python(prefix))
    made = method(made, "dropna", subset=value, ignore_index=True) if drops else made
    return verb.gives(made, **{"is_tibble": True} if is_by_row else {})


def wider(node: Call, scope: Scope) -> ast.expr:
    """Translate ``pivot_wider``, which keeps the order of first appearance, and ``spread``."""
    verb = Verb.of(node, scope)
    is_sorted = verb.name == "spread"
    get = verb.take if is_sorted else verb.option
    key = column_name(get("key", "names_from") or Name("name"), verb.name)
    value = column_name(get("value", "values_from") or Name("value"), verb.name)
    fill, prefix = verb.option("fill", "values_fill"), verb.option("names_prefix")
    verb.finished()
    ids = "[name for name in d if name not in (_key, _value)]"
    wide = f"d.pivot(index={ids}, columns=_key, values=_value)"
    wide += ".sort_index().sort_index(axis=1)" if is_sorted else "[list(d[_key].unique())]"
    wide += ".fillna(_fill)" if fill else ""
    wide += ".rename(columns=lambda name: r.paste0(_prefix, name))"
    wide += ".rename_axis(columns=None).reset_index()"
    if not is_sorted:
        wide = f"d[{ids}].drop_duplicates().merge({wide}, how='left')"
    options = {"_fill": fill, "_prefix": prefix or Constant("")}
    parts = {name: scope.python(node) for name, node in options.items() if node}

    def rule(site: Site, x: Operand, function: Operand) -> Iterator[str]:
        kept = [name for name in x.value.columns if name not in (key, value)]
        index = quoted(kept[0] if len(kept) == 1 else kept)
        start = f"{x}.pivot(index={index}, columns={quoted(key)}, values={quoted(value)})"
        for step in ("", ".fillna(0)"):
            yield f"{start}{step}.rename(columns=str).reset_index()"

    made = piped(verb.frame, code(f"lambda d: {wide}", _key=key, _value=value, **parts), rule)
    return verb.gives(made, groups=(), **{} if is_sorted else {"is_tibble": True})


def melt(node: Call, scope: Scope) -> ast.expr:
    """Translate reshape2's ``melt`` of a data frame or a matrix."""
    verb = Verb.of(node, scope)
    ids = verb.take("id.vars", "id", "id.var")
    options = [("id_vars", scope.python(ids))] if ids else []
    options += [
        (name.replace(".", "_"), scope.python(value))
        for name in ("variable.name", "value.name", "measure.vars", "varnames", "na.rm")
        if (value := verb.option(name))
    ]
    verb.finished()
    return method(code("r"), "melted", verb.frame, keywords=options)


def tibble(node: Call, scope: Scope) -> ast.expr:
    """Translate ``tibble``, in which a column may use the earlier ones."""
    given = [Argument(key or deparse(value), value) for key, value in node.arguments if value]
    uses = ({word(inner) for inner in walk(value)} if value else set() for _, value in given)
    first = next(
        (i for i, used in enumerate(uses) if used & {key for key, _ in given[:i]}), len(given)
    )
    made: Node = Call(
        in_package("base", "data.frame"), (*given[:first], Argument("check.names", Name("FALSE")))
    )
    if first < len(given):
        made = Call(in_package("dplyr", "mutate"), (Argument(None, made), *given[first:]))
    return with_facts(fresh_rows(scope.python(made)), is_tibble=True)


def as_tibble(node: Call, scope: Scope) -> ast.expr:
    given = bound(node, "x rownames _name_repair")
    value = Argument(None, given["x"])
    made: Node = Call(in_package("base", "as.data.frame"), (value,), is_piped=True)
    if "rownames" in given and word(given["rownames"]) not in ("NA", "NULL"):
        made = Call(
            in_package("tibble", "rownames_to_column"),
            tree.call("", made, given["rownames"]).arguments,
        )
    repair = given.get("_name_repair")
    if isinstance(repair, Call) and head(repair) == "~":
        made = Call(
            in_package("stats", "setNames"), tree.call("", made, repair.values[0]).arguments
        )
    frame = choice(
        "{0}.rename(columns={{'.': 'value'}})", [scope.python(made)], lambda site, x: [f"{x}"]
    )
    return with_facts(fresh_rows(frame), is_tibble=True)


def rownames_to_column(node: Call, scope: Scope) -> ast.expr:
    verb = Verb.of(node, scope)
    name = scope.python(
        verb.take("var") or Constant("rowname" if verb.name != "rowid_to_column" else "rowid")
    )
    verb.finished()
    labels = "r.rownames(d)" if verb.name != "rowid_to_column" else "range(1, len(d) + 1)"
    form = f"{{0}}.pipe(lambda d: d.set_axis({labels})).reset_index(names={{1}})"
    return verb.gives(
        choice(form, [verb.frame, name], lambda site, x, name: [f"{x}.reset_index(names={name})"])
    )


def column_to_rownames(node: Call, scope: Scope) -> ast.expr:
    verb = Verb.of(node, scope)
    name = scope.python(verb.take("var") or Constant("rowname"))
    verb.finished()
    form = "{0}.pipe(lambda d, name: r.with_rownames(d.drop(columns=name), d[name]), {1})"
    plain = forms("{0}.set_index({1}).rename_axis(None)")
    return verb.gives(choice(form, [verb.frame, name], plain), is_tibble=False, groups=())


def remove_rownames(node: Call, scope: Scope) -> ast.expr:
    verb = Verb.of(node, scope)
    return verb.gives(fresh_rows(verb.frame))


def bind_cols(node: Call, scope: Scope) -> ast.expr:
    arguments = (*node.arguments, Argument("check.names", Name("FALSE")))
    first = scope.python(node.values[0])
    made = scope.python(Call(in_package("base", "data.frame"), arguments))
    return with_facts(renumbered(made), is_tibble=facts(first).is_tibble)


def nest(node: Call, scope: Scope) -> ast.expr:
    """Translate ``nest``, of a grouped frame or as ``nest(data = columns)``."""
    verb = Verb.of(replace(node, is_piped=True), scope)  # here "data" names the new column
    name, nodes = "data", [tree.call("-", Constant(key)) for key in verb.groups]
    if verb.arguments:
        (key, columns), *others = verb.arguments
        if others or (key or "").startswith(".") or not isinstance(columns, Node):
            raise Untranslatable("nest is covered only for one set of columns")
        name, nodes = key or name, [tree.call("c", columns)]
    chosen = verb.lambda_(lambda d: selected([*nodes] or [tree.call("everything")], d, scope))
    return verb.gives(call("r.nested", [verb.frame, chosen, literal(name)]), is_tibble=True)


def unnest(node: Call, scope: Scope) -> ast.expr:
    verb = Verb.of(node, scope)
    chosen = verb.take("cols")
    verb.finished()
    names = written_names([chosen], scope) if chosen else None
    if names is None or len(names) != 1:
        raise Untranslatable("unnest is covered only for one column, given by its name")
    return verb.gives(call("r.unnested", [verb.frame, literal(names[0])]), is_tibble=True)


def tribble(node: Call, scope: Scope) -> Node:
    """Rewrite a table that is typed row by row."""
    names = [word(n.values[0]) for n in node.values if isinstance(n, Call) and head(n) == "~"]
    cells = node.values[len(names) :]
    columns = (Argument(n, tree.call("c", *cells[j :: len(names)])) for j, n in enumerate(names))
    return Call(in_package("tibble", "tibble"), tuple(columns))


def add_row(node: Call, scope: Scope) -> Node:
    """Rewrite ``add_row`` as binding a new table below the first."""
    frame, *columns = node.arguments or [Argument(None, None)]
    if frame.value is None or not all(name and name[0] != "." for name, _ in columns):
        raise Untranslatable("add_row is covered only for named values, which go at the end")
    row = Call(in_package("tibble", "tibble"), tuple(columns))
    return Call(
        in_package("dplyr", "bind_rows"), (Argument(None, frame.value), Argument(None, row))
    )


def enframe(node: Call, scope: Scope) -> Node:
    given = bound(node, "x name value")
    labels = tree.call(
        "if",
        tree.call("is.null", tree.call("names", given["x"])),
        tree.call("seq_along", given["x"]),
        tree.call("names", given["x"]),
    )
    name, value = word(given.get("name")) or "name", word(given.get("value")) or "value"
    columns = [Argument(name, labels), Argument(value, tree.call("unname", given["x"]))]
    return Call(in_package("tibble", "tibble"), tuple(columns[name == "NULL" :]))
