"""Making tibbles, their row names, and tables inside tables."""

import ast
from dataclasses import replace

from rparity.translate.emit.arguments import bound
from rparity.translate.emit.scope import Facts, Scope, facts, with_facts
from rparity.translate.plain.building import plain_data_frame, plain_named
from rparity.translate.plain.templates import forms
from rparity.translate.python_tree import call, choice, is_keyword_name, literal
from rparity.translate.record import Untranslatable
from rparity.translate.syntax import tree
from rparity.translate.syntax.tree import (
    Argument,
    Call,
    Constant,
    Node,
    deparse,
    head,
    in_package,
    walk,
    word,
)
from rparity.translate.tidyverse.chains import Verb, fresh_rows
from rparity.translate.tidyverse.selection import selected, written_names


def tibble(node: Call, scope: Scope) -> ast.expr:
    """Translate ``tibble``, in which a column may use the earlier ones."""
    given = [argument for argument in node.arguments if argument.value]
    names = [key or deparse(value) for key, value in given]
    if option := {".name_repair", ".rows"}.intersection(names):
        raise Untranslatable(f"the argument '{min(option)}' of tibble is not covered")
    uses = ({word(inner) for inner in walk(value)} if value else set() for _, value in given)
    first = next((i for i, used in enumerate(uses) if used & set(names[:i])), len(given))
    made: Node = Call(in_package("tibble", "tibble columns"), tuple(given[:first]))
    if first < len(given):
        made = Call(in_package("dplyr", "mutate"), (Argument(None, made), *given[first:]))
    return with_facts(scope.python(made), is_tibble=True)


def columns(node: Call, scope: Scope) -> ast.expr:
    """Translate the columns of a tibble. One without a name is named by its code."""
    given = [(key, deparse(v), scope.python(v)) for key, v in node.arguments if v]
    return _side_by_side("r.tibble", given)


def bind_cols(node: Call, scope: Scope) -> ast.expr:
    if ".name_repair" in dict(node.arguments):
        raise Untranslatable("the argument '.name_repair' of bind_cols is not covered")
    given = [(key, "", scope.python(value)) for key, value in node.arguments if value]
    first, made = facts(given[0][2]), _side_by_side("r.bind_cols", given)
    if first.is_tibble:
        made = fresh_rows(made)
    return with_facts(made, is_tibble=first.is_tibble, groups=first.groups)


def _side_by_side(function: str, given: list[tuple[str | None, str, ast.expr]]) -> ast.expr:
    """Return a call with columns, each of which has a name or a text that stands for one."""
    keywords: list[tuple[str | None, ast.expr]] = []
    while given and (key := given[-1][0]) and is_keyword_name(key) and key not in dict(keywords):
        keywords.insert(0, (key, given.pop()[2]))
    implied = [("implied", literal(True))]
    first = [
        call("r.named", [literal(key or text), value], [] if key else implied, [plain_named])
        if key or text
        else value
        for key, text, value in given
    ]
    return call(function, first, keywords, [plain_data_frame])


def as_tibble(node: Call, scope: Scope) -> ast.expr:
    given = bound(node, "x rownames _name_repair")
    made = given["x"]
    if "rownames" in given and word(given["rownames"]) != "NULL":
        made = tree.call("as.data.frame", made)
        if word(given["rownames"]) == "NA":  # the rows keep their names
            return with_facts(scope.python(made), Facts(is_tibble=True))
        made = Call(
            in_package("tibble", "rownames_to_column"),
            tree.call("", made, given["rownames"]).arguments,
        )
    plain = forms("{0}", "pd.DataFrame({0})", "pd.DataFrame({0}).reset_index(drop=True)")
    frame = call("r.as_tibble", [scope.python(made)], rules=[plain])
    repair = given.get("_name_repair")
    if isinstance(repair, Call) and head(repair) == "~":
        frame = scope.python(tree.call("setNames", tree.Translated(frame), repair.values[0]))
    elif word(repair) == "unique":
        frame = fresh_rows(call("r.bind_cols", [scope.python(made)]))
    elif repair is not None and word(repair) != "check_unique":
        raise Untranslatable("this '.name_repair' of as_tibble is not covered")
    return with_facts(frame, Facts(is_tibble=True))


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
    return verb.gives(
        call("r.unnested", [verb.frame, literal(names[0])]), is_tibble=True, is_rowwise=False
    )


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
    first = tree.call("remove_rownames", frame.value)
    return Call(in_package("dplyr", "bind_rows"), (Argument(None, first), Argument(None, row)))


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
