"""dplyr's and stringr's functions of vectors, as plainer R."""

import ast
import re
from collections.abc import Callable
from functools import cache

from rparity.translate.emit.arguments import bound, is_random, too_lazy
from rparity.translate.emit.calls import verb
from rparity.translate.emit.rewriting import replaced
from rparity.translate.emit.scope import Scope
from rparity.translate.plain.templates import forms
from rparity.translate.python_tree import call, code, literal
from rparity.translate.record import Untranslatable
from rparity.translate.syntax import tree
from rparity.translate.syntax.parser import parse
from rparity.translate.syntax.tree import Argument, Call, Constant, Function, Name, Node, head, word
from rparity.translate.table import all_records


def meaning(parameters: str, template: str) -> Callable[[Call, Scope], Node]:
    """Return a rewriting into base R. A parameter that may be left out is written ``n=1``."""
    defaults = dict(part.partition("=")[::2] for part in parameters.split())

    def rewrite(node: Call, scope: Scope) -> Node:
        given = {name: _parsed(text) for name, text in defaults.items() if text}
        given |= bound(node, " ".join(defaults))
        if missing := defaults.keys() - given.keys():
            raise Untranslatable(f"the argument '{min(missing)}' of {head(node)} is missing")
        made = _parsed(template)
        scope.script.take_in([inner for inner in tree.walk(made) if isinstance(inner, Function)])
        uses = [inner.name for inner in tree.walk(made) if isinstance(inner, Name)]
        if any(uses.count(name) > 1 and is_random(value, scope) for name, value in given.items()):
            raise too_lazy(head(node) or "")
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
    if head(node) == "row_number" and node.values:
        return scope.python(meaning("x", "base::rank(x, 'keep', 'first')")(node, scope))
    if not scope.frames or node.values:
        raise Untranslatable(f"{head(node)} is covered only inside a verb, and without arguments")
    count = verb(all_records()["nrow"]["base"], [scope.frames[-1]])
    return count if head(node) == "n" else code("np.arange(1, _count + 1)", _count=count)


def case_when(node: Call, scope: Scope) -> ast.expr:
    tests: list[ast.expr] = []
    values: list[ast.expr] = []
    default: list[ast.expr] = []
    for key, case in sorted(node.arguments, key=lambda argument: argument.name == ".default"):
        if case is None or default:
            continue
        if key == ".default":
            default = [scope.python(case)]
        elif key or not (isinstance(case, Call) and head(case) == "~" and len(case.values) == 2):
            raise Untranslatable("case_when is covered only for formulas with two sides")
        elif word(case.values[0]) in ("TRUE", "T") and tests:
            default = [scope.python(case.values[1])]
        else:
            tests.append(scope.python(case.values[0]))
            values.append(scope.python(case.values[1]))
    plain = forms("np.select({0}, {1}, {2})" if default else "np.select({0}, {1}, np.nan)")
    return call("r.case_when", [literal(tests), literal(values), *default], rules=[plain])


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


def last_column(node: Call, scope: Scope) -> ast.expr:
    return code("_d.iloc[:, -1]", _d=scope.frames[-1])


def recode(node: Call, scope: Scope) -> ast.expr:
    """Translate dplyr's ``recode``, whose arguments are named by the old values."""
    (_, x), *pairs = node.arguments
    if x is None or not all(key and key != ".missing" and value for key, value in pairs):
        raise Untranslatable("recode is covered only as old = new")
    new = {key: scope.python(value) for key, value in pairs if value}
    default = [("default", new.pop(".default"))] if ".default" in new else []
    return call("r.recode", [scope.python(x), literal(new)], default)


def replace_na(node: Call, scope: Scope) -> Node:
    """Rewrite tidyr's ``replace_na`` of a vector, or of the columns that a list names."""
    given = bound(node, "data replace")
    filled = meaning("x y", "base::replace(x, base::is.na(x), y)")
    new = given.get("replace")
    if not (isinstance(new, Call) and head(new) == "list"):
        return filled(tree.call("replace_na", given.get("data"), new), scope)
    columns = (Argument(k, tree.call("replace_na", Name(k or ""), v)) for k, v in new.arguments)
    return Call(Name("mutate"), (Argument(None, given["data"]), *columns))


def column_named(node: Call, scope: Scope) -> ast.expr:
    """Translate ``sym(name)`` and ``get(name)`` where bare names are columns."""
    if not scope.frames or len(node.values) != 1:
        raise Untranslatable(f"{head(node)} needs a fixed name; keep such values in a list")
    return verb(all_records()["[["]["base"], [scope.frames[-1], scope.python(node.values[0])])


def without_unquoting(node: Call, scope: Scope) -> Node | None:
    """Leave out rlang's ``!!``, which is no negation inside a verb."""
    inner = node.values[0]
    if not (scope.frames and isinstance(inner, Call) and head(inner) == "!"):
        return None
    if not any(head(part) in ("sym", "as.name") for part in tree.walk(inner)):
        raise Untranslatable("!! is covered only before sym(name)")
    return inner.values[0]


def fixed_pattern(node: Call, scope: Scope) -> Node:
    """Rewrite stringr's ``fixed`` and ``regex`` as a pattern."""
    given = bound(node, "pattern ignore_case")
    pattern, ignores_case = given.get("pattern"), word(given.get("ignore_case", Name("FALSE")))
    if not isinstance(pattern, Constant) or ignores_case not in ("TRUE", "T", "FALSE", "F"):
        raise Untranslatable(f"{head(node)} is covered only for a text in quotes")
    text = str(pattern.value)
    text = re.sub(r"[][{}()*+?.^$|\\]", r"\\\g<0>", text) if head(node) == "fixed" else text
    return Constant(f"(?i){text}" if ignores_case in ("TRUE", "T") else text)


def n_distinct(node: Call, scope: Scope) -> Node:
    given = bound(node, "x na_rm")
    if (drops := word(given.get("na_rm", Name("FALSE")))) not in ("TRUE", "T", "FALSE", "F"):
        raise Untranslatable("n_distinct is covered only for one vector or frame")
    x = tree.call("na.omit", given["x"]) if drops in ("TRUE", "T") else given["x"]
    return meaning("x", "base::NROW(base::unique(x))")(tree.call("n_distinct", x), scope)
