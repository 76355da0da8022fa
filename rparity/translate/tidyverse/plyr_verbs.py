"""plyr's verbs. Several have dplyr's names, and take their place if plyr is attached last."""

import ast

from rparity.translate.emit.arguments import bound
from rparity.translate.emit.scope import Scope, facts, with_facts
from rparity.translate.python_tree import call, literal
from rparity.translate.record import Untranslatable
from rparity.translate.syntax import tree
from rparity.translate.syntax.tree import (
    Argument,
    Call,
    Constant,
    Name,
    Node,
    Translated,
    head,
    word,
)
from rparity.translate.tidyverse.chains import Verb, column_name
from rparity.translate.tidyverse.pivots import formula_keys


def without_groups(node: Call, scope: Scope) -> ast.expr:
    """Translate ``summarise``, ``mutate`` and ``arrange``, which know nothing of dplyr's groups."""
    verb = Verb.of(node, scope)
    known = facts(verb.frame)
    whole = Argument(None, Translated(with_facts(verb.frame, groups=(), is_rowwise=False)))
    if verb.name == "arrange":  # it sorts text as R's order does, and drops the rows' names
        order = tree.call("with", Name("."), Call(Name("order"), tuple(verb.arguments)))
        rows = tree.call("{", tree.call("[", Name("."), order, None))
        made = scope.python(tree.call("remove_rownames", tree.call("%>%", whole.value, rows)))
    else:
        made = scope.python(Call(tree.in_package("dplyr", verb.name), (whole, *verb.arguments)))
    is_summary = verb.name.startswith("summari")
    return (
        with_facts(made, known, visible=True)
        if not is_summary
        else with_facts(made, is_tibble=False)
    )


def ddply(node: Call, scope: Scope) -> ast.expr:
    verb = Verb.of(node, scope)
    keys, function = _keys(verb.take(".variables")), verb.take(".fun")
    verb.refuse(".drop", ".parallel", ".progress", ".inform")
    if function is None:
        raise Untranslatable("ddply needs a function")
    if word(function) in ("summarise", "summarize", "mutate"):
        function = tree.in_package("dplyr", word(function) or "")
    verb.frame = with_facts(verb.frame, groups=())

    def computed(d: ast.expr) -> ast.expr:
        frames, scope.frames = scope.frames, scope.frames[:-1]  # only the function sees columns
        try:
            return scope.python(Call(function, (Argument(None, Translated(d)), *verb.arguments)))
        finally:
            scope.frames = frames

    given = [verb.frame, literal(keys), verb.lambda_(computed)]
    return call("r.stacked_groups", given, [("as_plyr", literal(True))])


def count(node: Call, scope: Scope) -> Node:
    given = bound(node, "df vars")
    if "vars" not in given:
        raise Untranslatable("plyr's count is covered only for a data frame and its columns")
    counted = tree.call("", given["df"], given["vars"], Name("summarise")).arguments
    return Call(tree.in_package("plyr", "ddply"), (*counted, Argument("freq", tree.call("n"))))


def rename(node: Call, scope: Scope) -> Node:
    """Rewrite ``rename`` and ``revalue``, which write ``c(old = "new")``."""
    given = bound(node, "x replace")
    pairs = given.get("replace")
    if not (isinstance(pairs, Call) and head(pairs) == "c"):
        raise Untranslatable(f'plyr\'s {head(node)} is covered only as c(old = "new")')
    x = Argument(None, given["x"])
    if head(node) == "revalue":
        return Call(tree.in_package("dplyr", "recode"), (x, *pairs.arguments))
    swapped = (
        Argument(column_name(new, "rename"), Constant(old or "")) for old, new in pairs.arguments
    )
    return Call(tree.in_package("dplyr", "rename"), (x, *swapped))


def _keys(node: Node | None) -> list[str]:
    """Return the columns that are written as ``.(a, b)``, ``c("a", "b")`` or ``~ a + b``."""
    keys = [node]
    if isinstance(node, Call):
        keys = list(formula_keys(node) if head(node) == "~" else node.values)
    if head(node) not in (".", "~") and not all(isinstance(key, Constant) for key in keys):
        raise Untranslatable("ddply is covered only for the names of columns")
    return [column_name(key, "ddply") for key in keys]
