"""Put the forms that the trial chose into a draft's tree, and tidy what that leaves."""

import ast
from collections.abc import Iterator
from typing import Any

from rparity.translate.plain.operand import InPlace
from rparity.translate.python_tree import (
    Choice,
    code,
    exact_form,
    literal,
    rebuilt,
    remark,
    statements,
)
from rparity.translate.trial.sites import PLACEHOLDER, Sites

_MAKE_NEW = ("drop", "sort_values", "dropna", "assign", "reset_index")


def plain_body(body: list[ast.stmt], sites: Sites | None) -> list[ast.stmt]:
    """Return statements without any `Choice`. One that never ran gets only forms that are sure."""
    reasons: list[str] = []

    def settled(node: ast.AST) -> Any:
        if isinstance(node, ast.Assign | ast.Expr | ast.Return):
            return list(simple_statement(node))
        return expression(node)

    def simple_statement(node: ast.Assign | ast.Expr | ast.Return) -> Iterator[ast.stmt]:
        reasons.clear()
        form = _chosen(node.value, sites)
        made = filled(form)[0] if isinstance(form, InPlace) else rebuilt(node, expression)
        if not _assigns_to_itself(made):
            yield made
        if reasons:
            yield remark(f"# {reasons[0]}", ends_line=True)

    def expression(node: ast.AST) -> ast.expr | None:
        if not isinstance(node, Choice):
            return None
        if form := _chosen(node, sites):
            return filled(form)[0].value  # type: ignore[attr-defined]
        operands = [rebuilt(operand, expression) for operand in node.operands]
        site = sites.by_key.get(node.key) if sites else None
        if site is None or not site.calls:
            return _sure_form(node, operands) or exact_form(node, operands)
        reasons.extend([site.why] if site.why else [])
        return exact_form(node, operands)

    def filled(form: str) -> list[ast.stmt]:
        assert sites is not None
        used = {node.id for node in ast.walk(ast.parse(form)) if isinstance(node, ast.Name)}
        operands = {name: sites.operands[name].node for name in used if PLACEHOLDER.fullmatch(name)}
        return statements(str(form), **{k: rebuilt(v, expression) for k, v in operands.items()})

    return [_Tidy().visit(tree) for tree in rebuilt(ast.Module(body, []), settled).body]


def _chosen(node: ast.expr | None, sites: Sites | None) -> str | None:
    site = sites.by_key.get(node.key) if sites and isinstance(node, Choice) else None
    return site.chosen if site else None


def _assigns_to_itself(node: ast.stmt) -> bool:
    is_alias = isinstance(node, ast.Assign) and isinstance(node.value, ast.Name)
    return is_alias and ast.unparse(node.targets[0]) == node.value.id  # type: ignore[attr-defined]


def _sure_form(node: Choice, operands: list[ast.expr]) -> ast.expr | None:
    """Return a plain form that constants alone show to be right."""
    if node.function == "r.each" and ast.unparse(operands[0]).startswith("np.arange("):
        return operands[0]
    numbers = [_number(operand) for operand in operands]
    if node.names or not numbers or None in numbers:
        return None
    if node.function == "r.c":
        return code("np.array(_items)", _items=[float(number or 0) for number in numbers])
    first, last = numbers[0], numbers[-1]
    if (
        node.function == "r.colon"
        and isinstance(first, int)
        and isinstance(last, int)
        and first <= last
    ):
        return code("np.arange(_first, _end)", _first=first, _end=last + 1)
    return None


def _number(node: ast.AST) -> int | float | None:
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        inner = _number(node.operand)
        return None if inner is None else -inner
    is_number = isinstance(node, ast.Constant) and type(node.value) in (int, float)
    return node.value if is_number else None  # type: ignore[attr-defined]


def _method(node: ast.AST) -> str | None:
    is_method = isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)
    return node.func.attr if is_method else None  # type: ignore[attr-defined]


class _Tidy(ast.NodeTransformer):
    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        """Take ``.T.T`` out."""
        self.generic_visit(node)
        inner = node.value
        is_twice = isinstance(inner, ast.Attribute) and inner.attr == node.attr == "T"
        return inner.value if isinstance(inner, ast.Attribute) and is_twice else node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        """Fold the ones that counting from 0 brings: ``(k + 1) - 1`` and ``4 + 1``."""
        self.generic_visit(node)
        signs = {ast.Add: 1, ast.Sub: -1}
        if type(node.op) not in signs or _number(node.right) != 1:
            return node
        left, change = node.left, signs[type(node.op)]
        if isinstance(number := _number(left), int):
            return literal(number + change)
        if not (isinstance(left, ast.BinOp) and type(left.op) in signs):
            return node
        if not isinstance(number := _number(left.right), int):
            return node
        total = signs[type(left.op)] * number + change
        made = ast.BinOp(left.left, ast.Add() if total > 0 else ast.Sub(), literal(abs(total)))
        return made if total else left.left

    def visit_Call(self, node: ast.Call) -> ast.AST:
        """Write ``(lambda k: f(k))(k)`` as ``f(k)``, and copy nothing that is new already."""
        self.generic_visit(node)
        match node.func:
            case ast.Attribute(value=made, attr="copy") if (_method(made) or "") in _MAKE_NEW:
                return made
        if isinstance(node.func, ast.Lambda) and not node.keywords:
            parameters = ast.unparse(node.func.args)
            # A function inside it must keep the value that the parameter has now.
            has_closure = any(isinstance(inner, ast.Lambda) for inner in ast.walk(node.func.body))
            if parameters == ", ".join(map(ast.unparse, node.args)) and not (
                parameters and has_closure
            ):
                return node.func.body
        return node
