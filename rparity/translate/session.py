"""The calls that manage R's session. Of these, only ``data`` has work to do in Python."""

from rparity.datasets import NAMES
from rparity.translate.code import Untranslatable, literal
from rparity.translate.draft_lines import Page
from rparity.translate.kinds import dataset_kind
from rparity.translate.rewriting import QUIETING
from rparity.translate.scope import Scope
from rparity.translate.syntax.tree import Call, Node, deparse, head, word

_NOT_NEEDED = ("library", "require", "install.packages", "?", "help", "View", "graphics.off")
_HARMLESS_OPTIONS = ("warn", "repr.plot.width", "repr.plot.height")


def manages(node: Node) -> bool:
    """Tell whether a statement is one that `translate` takes."""
    if not isinstance(node, Call):
        return False
    name = head(node)
    if name in QUIETING and len(node.values) == 1:
        return head(node.values[0]) in _NOT_NEEDED
    if name == "options":
        return all(key in _HARMLESS_OPTIONS for key, _ in node.arguments)
    is_knitr = deparse(node.function).removeprefix("knitr::") == "opts_chunk$set"
    return is_knitr or name in ("data", "rm", *_NOT_NEEDED)


def translate(node: Call, scope: Scope, page: Page) -> None:
    plain = [word(value) or "" for key, value in node.arguments if key is None]
    named = {key: value for key, value in node.arguments if key}
    if head(node) == "data":
        if not plain or set(plain) - set(NAMES) or set(named) - {"package"}:
            raise Untranslatable(f"rparity bundles only {', '.join(NAMES)}")
        if scope.is_function:
            raise Untranslatable("inside a function, data sets a variable outside it")
        for name in plain:
            page.write(load(name, scope))
        return
    if head(node) == "rm":
        if named and (set(named) != {"list"} or deparse(named["list"]) != "ls()"):
            raise Untranslatable("this form of rm is not covered")
        scope.kinds = {} if named else {k: v for k, v in scope.kinds.items() if k not in plain}
    assert node.span
    page.quote(node.span, remark=" (not needed)")


def load(name: str, scope: Scope) -> str:
    """Return the statement that loads a bundled data set."""
    scope.kinds[name] = dataset_kind(name)
    return f"{scope.spelled(name)} = data({literal(name)})"
