"""dplyr's, purrr's and stringr's functions of vectors, as plainer R or as comprehensions."""

import ast
from collections.abc import Callable
from functools import cache

from rparity.translate.emit.arguments import bound
from rparity.translate.emit.calls import verb
from rparity.translate.emit.rewriting import replaced
from rparity.translate.emit.scope import Scope, with_facts
from rparity.translate.plain.templates import forms
from rparity.translate.python_tree import call, code, with_role
from rparity.translate.record import Untranslatable
from rparity.translate.syntax import tree
from rparity.translate.syntax.parser import parse
from rparity.translate.syntax.tree import Argument, Call, Constant, Name, Node, head, word
from rparity.translate.table import all_records
from rparity.translate.tidyverse.selection import as_function


def meaning(parameters: str, template: str) -> Callable[[Call, Scope], Node]:
    """Return a rewriting into base R. A parameter that may be left out is written ``n=1``."""
    defaults = dict(part.partition("=")[::2] for part in parameters.split())

    def rewrite(node: Call, scope: Scope) -> Node:
        given = {name: _parsed(text) for name, text in defaults.items() if text}
        given |= bound(node, " ".join(defaults))
        if missing := defaults.keys() - given.keys():
            raise Untranslatable(f"the argument '{min(missing)}' of {head(node)} is missing")
        made = _parsed(template)
        for name in given:  # in two steps, since an argument may hold a parameter's name
            made = replaced(made, name, Name(f"<{name}>"))
        for name, value in given.items():
            made = replaced(made, f"<{name}>", value)
        return made

    return rewrite


@cache
def _parsed(text: str) -> Node:
    (node,), _ = parse(text)
    for inner in tree.walk(node):
        inner.span = None
    return node


def row_count(node: Call, scope: Scope) -> ast.expr:
    """Translate ``n()`` and ``row_number()``."""
    if not scope.frames or node.values:
        raise Untranslatable(f"{head(node)} is covered only inside a verb, and without arguments")
    count = verb(all_records()["nrow"]["base"], [scope.frames[-1]])
    return count if head(node) == "n" else code("np.arange(1, _count + 1)", _count=count)


def case_when(node: Call, scope: Scope) -> Node:
    """Rewrite ``case_when`` as nested ``ifelse``, in which a test that is NA counts as false."""
    made = next((value for key, value in node.arguments if key == ".default" and value), Name("NA"))
    for key, case in reversed(node.arguments):
        if key == ".default":
            continue
        if not (isinstance(case, Call) and head(case) == "~" and len(case.values) == 2):
            raise Untranslatable("case_when is covered only for formulas with two sides")
        test, value = case.values
        holds = tree.call("%in%", test, Name("TRUE"))
        made = value if word(test) in ("TRUE", "T") else tree.call("ifelse", holds, value, made)
    return made


def mapping(node: Call, scope: Scope) -> ast.expr:
    """Translate ``map``, ``map2``, ``walk`` and the forms that name a type, such as ``map_dbl``."""
    stem, _, kind = (head(node) or "").partition("_")
    arity = 2 if stem.endswith("2") else 1
    label = next((value for key, value in node.arguments if key == ".id"), None)
    given = [a for a in node.arguments if a.name in (None, ".x", ".y", ".f") and a.value]
    given.sort(key=lambda argument: {".x": -2, ".y": -1}.get(argument.name or "", 0))
    if len(given) <= arity:
        raise Untranslatable(f"{head(node)} needs values and a function")
    more = [*given[arity + 1 :], *(a for a in node.arguments if a not in given and a.name != ".id")]
    values = [with_role(scope.python(value), "listed") for _, value in given[:arity] if value]
    function = as_function(given[arity].value or Constant(""), more, scope, arity)
    is_vector = kind in ("dbl", "int", "chr", "lgl")
    if arity == 2:
        made = call("r.mapply", [function, *values], [("SIMPLIFY", code(str(is_vector)))])
    else:
        made = verb(all_records()["lapply"]["base"], [*values, function])
        made = (
            verb(all_records()["map to vector"]["purrr"], [*values, function])
            if is_vector
            else made
        )
    if kind in ("df", "dfr"):
        options = [("id", scope.python(label))] if label else []
        return with_facts(
            call(
                "r.stacked_by_name", [made], options, [forms("pd.concat({0}, ignore_index=True)")]
            ),
            is_tibble=True,
        )
    return with_facts(made, visible=not stem.startswith("walk"))


def glimpse(node: Call, scope: Scope) -> Node:
    return Call(tree.call("::", Name("utils"), Name("str")), (Argument(None, node.values[0]),))


def replace_all(node: Call, scope: Scope) -> Node:
    """Rewrite ``str_replace_all``, which also takes ``c(pattern = replacement, ...)``."""
    given = bound(node, "string pattern replacement")
    made, pattern = given["string"], given["pattern"]
    pairs: list[tuple[Node, Node | None]] = [(pattern, given.get("replacement"))]
    if "replacement" not in given and isinstance(pattern, Call) and head(pattern) == "c":
        pairs = [(Constant(key or ""), value) for key, value in pattern.arguments]
    for old, new in pairs:
        made = tree.call("gsub", old, new, made)
    return made
