"""tidyr's and reshape2's long and wide tables."""

import ast
from collections.abc import Iterator
from typing import Any

from rparity.translate.emit.arguments import bound
from rparity.translate.emit.scope import Scope, facts
from rparity.translate.plain.operand import Operand, Site, quoted
from rparity.translate.python_tree import call, choice, code, literal, method
from rparity.translate.record import Untranslatable
from rparity.translate.syntax import tree
from rparity.translate.syntax.tree import Argument, Call, Constant, Name, Node, head, word
from rparity.translate.tidyverse.chains import Verb, column_name, piped
from rparity.translate.tidyverse.selection import as_function, selected, written_names

_ROW_BY_ROW = ".sort_index(kind='stable').reset_index(drop=True)"


def longer_in_parts(node: Call, scope: Scope) -> Node | None:
    """Rewrite a ``pivot_longer`` with several `names_to` as one with one, and ``separate``."""
    given = dict(node.arguments)
    names = given.get("names_to")
    if word(names) == ".value":
        raise Untranslatable("'.value' of pivot_longer is covered only beside another name")
    if not (isinstance(names, Call) and head(names) == "c" and len(names.values) > 1):
        return None
    if word(given.get("names_sep")) is None:
        raise Untranslatable("several names_to are covered only with a text as names_sep")
    own = [a for a in node.arguments if a.name not in ("names_to", "names_sep")]
    whole = Constant("whole name")
    long = Call(node.function, (*own, Argument("names_to", whole)), node.is_piped)
    made = tree.call("separate", long, whole, names, given["names_sep"])
    if ".value" not in map(word, names.values):
        return made
    if given.keys() & {"values_to", "values_drop_na"}:
        raise Untranslatable("'.value' of pivot_longer is covered only without options for values")
    numbers = Argument("value", tree.call("+", Name("value")))  # a mix with text stops here
    made = Call(Name("mutate"), (Argument(None, made), numbers))
    return Call(Name("pivot_wider"), (Argument(None, made), Argument("names_from", Name(".value"))))


def longer(node: Call, scope: Scope) -> ast.expr:
    """Translate ``pivot_longer``, which goes row by row, and ``gather``, column by column."""
    verb = Verb.of(node, scope)
    if verb.name == "gather":
        key = literal(column_name(verb.take("key") or Name("key"), "gather"))
        value = literal(column_name(verb.take("value") or Name("value"), "gather"))
    else:
        key, value = verb.text("names_to", default="name"), verb.text("values_to", default="value")
    drops = verb.flag("na.rm") or verb.flag("values_drop_na")
    is_factor = verb.name == "gather" and verb.flag("factor_key")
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
    if is_factor:
        template = "_x.pipe(lambda d: d.astype({_key: pd.CategoricalDtype(d[_key].unique())}))"
        made = code(template, _x=made, _key=key)
    if prefix is not None:
        template = "_x.replace({_key: '^' + _prefix}, '', regex=True)"
        made = code(template, _x=made, _key=key, _prefix=scope.python(prefix))
    if drops and not (is_by_row or facts(verb.frame).is_tibble):  # the rows keep their numbers
        made = code("_x.pipe(lambda d: r.at(d, d[_v].notna(), r.ALL))", _x=made, _v=value)
    elif drops:
        made = method(made, "dropna", subset=value, ignore_index=True)
    return verb.gives(made, is_rowwise=False, **{"is_tibble": True} if is_by_row else {})


def wider(node: Call, scope: Scope) -> ast.expr:
    """Translate ``pivot_wider``, which keeps the order of first appearance."""
    verb = Verb.of(node, scope)
    key, value = verb.option("names_from"), verb.option("values_from")
    sides = [key or Name("name"), value or Name("value"), verb.take("id_cols")]
    options = {
        name: scope.python(given)
        for name in ("values_fill", "names_prefix", "names_sep")
        if (given := verb.option(name))
    }
    summary = verb.option("values_fn")
    if isinstance(summary, Call) and head(summary) == "list" and len(summary.values) == 1:
        summary = summary.values[0]
    if summary is not None:
        options["values_fn"] = as_function(summary, [], scope)
    verb.finished()
    return verb.gives(_widened(verb, sides, options), is_tibble=True, groups=_kept(verb, sides))


def spread(node: Call, scope: Scope) -> ast.expr:
    """Translate ``spread``, which sorts, and whose `fill` also takes the place of NA."""
    verb = Verb.of(node, scope)
    key, value, fill = verb.take("key"), verb.take("value"), verb.take("fill")
    verb.finished()
    options = {"name_of_na": literal("<NA>"), "sort": literal(True)}
    groups = _kept(verb, [key, value])
    if fill is not None:
        options["values_fill"] = scope.python(fill)
        filled = {column_name(value, "spread"): scope.python(fill)}
        kept = choice("{0}.fillna({1})", [verb.frame, literal(filled)], lambda site, x, _: [f"{x}"])
        verb.frame = verb.gives(kept)
    return verb.gives(_widened(verb, [key, value], options), groups=groups)


def complete(node: Call, scope: Scope) -> ast.expr:
    """Translate ``complete`` as a join to every combination of some columns' values."""
    verb = Verb.of(node, scope)
    verb.ungrouped()
    fill = verb.option("fill")
    keys = [column_name(key, "complete") for key in verb.unnamed()]

    def completed(d: ast.expr) -> ast.expr:
        grid = Call(Name("crossing"), tuple(Argument(key, Name(key)) for key in keys))
        by = tree.call("c", *map(Constant, keys))
        made = tree.call("full_join", grid, tree.Translated(d), by)
        return scope.python(tree.call("replace_na", made, fill) if fill else made)

    return verb.gives(piped(verb.frame, verb.lambda_(completed)), is_tibble=True)


def dcast(node: Call, scope: Scope) -> ast.expr:
    """Translate reshape2's ``dcast``, whose formula names the rows and then the columns."""
    given = bound(node, "data formula fun_aggregate fill value_var")
    formula, summary = given.get("formula"), given.get("fun_aggregate")
    if not (isinstance(formula, Call) and head(formula) == "~" and len(formula.values) == 2):
        raise Untranslatable("dcast is covered only for a formula with two sides")
    rows, columns = (tree.call("c", *formula_keys(side)) for side in formula.values)
    verb = Verb("dcast", scope.python(given["data"]), [], scope)
    value = given.get("value_var") or tree.call("guessed value")
    options = {"sort": literal(True)}
    if summary is not None:
        options["values_fn"] = as_function(summary, [], scope)
        options["values_fill"] = scope.python(
            Call(summary, tree.call("", tree.call("numeric")).arguments)
        )
    if "fill" in given:
        options["values_fill"] = scope.python(given["fill"])
    return _widened(verb, [columns, value, rows], options)


def formula_keys(side: Node) -> list[Node]:
    """Return the names of the columns that a formula adds up, as texts."""
    if isinstance(side, Call) and head(side) in ("+", "~"):
        return [key for value in side.values for key in formula_keys(value)]
    if (word(side) or ".").strip(".") == "":
        raise Untranslatable("this formula is covered only for the names of columns")
    return [Constant(word(side) or "")]


def _kept(verb: Verb, sides: list[Node | None]) -> tuple[str, ...]:
    """Return the groups that are left when the columns of the names and values are gone."""
    gone = {word(inner) for side in sides[:2] if side for inner in tree.walk(side)}
    return tuple(key for key in verb.groups if key not in gone)


def _widened(verb: Verb, sides: list[Any], options: dict[str, ast.expr]) -> ast.expr:
    """Return a wide frame from the columns of its names, of its values, and perhaps of its rows."""

    def wide(d: ast.expr) -> ast.expr:
        chosen = [selected([side], d, verb.scope) for side in sides if side]
        return call("r.widened", [d, *chosen], list(options.items()))

    def rule(site: Site, x: Operand, function: Operand) -> Iterator[str]:
        key, value = (
            (written_names([side], verb.scope) or [word(side) or ""])[0] for side in sides[:2]
        )
        kept = [name for name in site.result.columns if name in x.value]
        index = quoted(kept[0] if len(kept) == 1 else kept)
        places = f"index={index}, columns={quoted(key)}, values={quoted(value)}"
        starts = [f"pivot({places})"]
        for how in ("first", "sum", "mean", "count") if "values_fn" in options else ("first",):
            for order in ("", ", sort=False"):
                starts.append(f"pivot_table({places}, aggfunc={how!r}, observed=True{order})")
        for start in starts if key and value else ():
            for step in ("", ".fillna(0)"):
                yield f"{x}.{start}{step}.rename(columns=str).reset_index()"

    return piped(verb.frame, verb.lambda_(wide), rule)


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
