"""The tidyverse's verbs that are short for other verbs, rewritten as those."""

from rparity.translate.emit.arguments import bound, is_random
from rparity.translate.emit.scope import Scope
from rparity.translate.record import Untranslatable
from rparity.translate.syntax.tree import (
    Argument,
    Call,
    Constant,
    Name,
    Node,
    call,
    head,
    in_package,
    word,
)
from rparity.translate.tidyverse.chains import column_name
from rparity.translate.tidyverse.selection import chosen_at, plucked, written_names


def _verb(name: str, frame: Node | None, *arguments: Argument) -> Call:
    return Call(in_package("dplyr", name), (Argument(None, frame), *arguments), is_piped=True)


def _unnamed(node: Call, options: str) -> tuple[list[Node], dict[str, Node]]:
    """Return the arguments that have no name, and the `options` that are given."""
    named = {key: value for key, value in node.arguments if key and value}
    if others := named.keys() - set(options.split()):
        raise Untranslatable(f"the argument '{min(others)}' of {head(node)} is not covered")
    return [value for key, value in node.arguments if value and not key], named


def _without(frame: Node, names: list[str], remove: Node | None) -> Node:
    if word(remove) in ("FALSE", "F") or not names:
        return frame
    return _verb("select", frame, *(Argument(None, call("-", Constant(name))) for name in names))


def separate(node: Call, scope: Scope) -> Node:
    """Rewrite tidyr's ``separate`` as a new column for each part of a text."""
    given = bound(node, "data col into sep remove")
    old, into = column_name(given.get("col"), "separate"), given.get("into")
    new = written_names([into], scope) if into else None
    sep = given.get("sep", Constant("[^[:alnum:]]+"))
    if not new or old in new or not isinstance(sep, Constant) or word(sep) is None:
        raise Untranslatable("separate is covered only for new names and a separator in quotes")
    parts = [
        Argument(name, call("str_split_i", Name(old), sep, Constant(float(place))))
        for place, name in enumerate(new, start=1)
        if name != "NA"
    ]
    made = _verb("mutate", given["data"], *parts, Argument(".after", Constant(old)))
    return _without(made, [old], given.get("remove"))


def unite(node: Call, scope: Scope) -> Node:
    """Rewrite tidyr's ``unite`` as a new column of pasted text."""
    values, given = _unnamed(node, "col sep remove")
    new = column_name(given.get("col") or values.pop(1), "unite")
    old = written_names(values[1:], scope)
    if not old or new in old:
        raise Untranslatable("unite is covered only for a new name and the names of columns")
    sep = Argument("sep", given.get("sep", Constant("_")))
    pasted = Call(Name("paste"), (*(Argument(None, Name(name)) for name in old), sep))
    made = _verb(
        "mutate", values[0], Argument(new, pasted), Argument(".before", call("c", *values[1:]))
    )
    return _without(made, old, given.get("remove"))


def add_count(node: Call, scope: Scope) -> Node:
    (frame, *keys), given = _unnamed(node, "name")
    name = word(given.get("name")) or ("nn" if "n" in map(word, keys) else "n")
    counted = Argument(name, call("n"))
    return _verb("mutate", frame, counted, *([Argument(".by", call("c", *keys))] if keys else []))


def filter_columns(node: Call, scope: Scope) -> Node:
    """Rewrite ``filter_all``, ``filter_at`` and ``filter_if``."""
    (frame, *chosen, test), _ = _unnamed(node, "")
    if not isinstance(test, Call) or head(test) not in ("all_vars", "any_vars"):
        raise Untranslatable(f"{head(node)} is covered only with all_vars or any_vars")
    columns = (
        call("where", *chosen) if head(node) == "filter_if" else call("c", *map(chosen_at, chosen))
    )
    name = "if_all" if head(test) == "all_vars" else "if_any"
    whole = call(name, columns if chosen else call("everything"), call("~", *test.values))
    return _verb("filter", frame, Argument(None, whole))


def group_by_at(node: Call, scope: Scope) -> Node:
    (frame, *chosen), _ = _unnamed(node, "")
    return _verb("group_by", frame, Argument(None, call("across", *map(chosen_at, chosen))))


def every_combination(node: Call, scope: Scope) -> Node:
    """Rewrite ``expand_grid`` and ``crossing``, in which the first column changes slowest."""
    sides = [Argument(key or word(value), value) for key, value in node.arguments]
    if head(node) == "crossing":
        sides = [Argument(key, call("crossed values", value)) for key, value in sides]
    options = Argument("stringsAsFactors", Name("FALSE"))
    return call("as_tibble", call("rev", Call(Name("expand.grid"), (*sides[::-1], options))))


def levels_first(node: Call, scope: Scope) -> Node:
    """Rewrite ``fct_relevel``."""
    (x, *first), _ = _unnamed(node, "")
    own = call("levels", call("as.factor", x))
    return call("factor", x, call("union", call("intersect", call("c", *first), own), own))


def levels_renamed(node: Call, scope: Scope) -> Node:
    """Rewrite ``fct_recode``, which writes ``new = "old"``."""
    (_, x), *pairs = node.arguments
    if not all(new and isinstance(old, Constant) for new, old in pairs):
        raise Untranslatable('fct_recode is covered only as new = "old"')
    swapped = (Argument(word(old), Constant(new or "")) for new, old in pairs)
    return _verb("recode", call("as.factor", x), *swapped)


def case_match(node: Call, scope: Scope) -> Node:
    """Rewrite ``case_match`` as ``case_when``."""
    (_, x), *cases = node.arguments
    if x is None or is_random(x, scope):
        raise Untranslatable("assign the first argument of case_match to a variable first")
    tested = [
        Argument(key, call("~", call("%in%", x, case.values[0]), *case.values[1:]))
        if not key and isinstance(case, Call) and head(case) == "~"
        else Argument(key, case)
        for key, case in cases
    ]
    return Call(in_package("dplyr", "case_when"), tuple(tested))


def set_names(node: Call, scope: Scope) -> Node:
    """Rewrite ``set_names``, which may name values by themselves."""
    given = bound(node, "x nm")
    if head(given.get("nm")) == "~" or ("nm" not in given and is_random(given["x"], scope)):
        raise Untranslatable("set_names is covered only for names that are values")
    return call("setNames", given["x"], given.get("nm", given["x"]))


def pluck(node: Call, scope: Scope) -> Node:
    (x, *path), _ = _unnamed(node, "")
    return plucked(x, path)
