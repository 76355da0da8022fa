"""Write Python syntax trees as text, with double quotes and lines of at most 88 letters."""

import ast
import copy
import textwrap
from collections.abc import Iterator, Sequence

from rparity.translate.python_tree import Remark, rebuilt

WIDTH = 88
_INDENT = "    "
_LONG_CHAIN = 3  # so many calls of methods get a line each, even if they would fit on one


def laid_out(body: Sequence[ast.stmt], indent: str = "") -> list[str]:
    lines: list[str] = []
    for node in body:
        _add_statement(node, indent, lines)
    return lines


def text(node: ast.AST) -> str:
    """Write a tree on one line."""
    return ast.unparse(rebuilt(node, _spelled_out)).strip()


def _spelled_out(node: ast.AST) -> ast.AST | None:
    """Return a string or a number as a name that holds its text, which ``unparse`` leaves alone."""
    if isinstance(node, ast.JoinedStr):
        parts = "".join(map(_part_of_f_string, node.values))
        is_plain = all(isinstance(part, ast.Constant) for part in node.values)
        written = f'"{parts}"'.replace("{{", "{").replace("}}", "}") if is_plain else f'f"{parts}"'
        return ast.Name(written, ast.Load())
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return ast.Name(f'"{_escaped(node.value)}"', ast.Load())
    if isinstance(node, ast.Constant) and isinstance(node.value, float) and node.value >= 1e5:
        short = f"{node.value:.0e}".replace("+0", "").replace("+", "")
        return ast.Name(short, ast.Load()) if float(short) == node.value else None
    if isinstance(node, ast.Call) and any(isinstance(arg, ast.NamedExpr) for arg in node.args):
        bare = [  # an argument's ``:=`` needs no brackets
            ast.Name(text(arg)[1:-1], ast.Load()) if isinstance(arg, ast.NamedExpr) else arg
            for arg in node.args
        ]
        return ast.Name(text(ast.Call(node.func, bare, node.keywords)), ast.Load())
    return None


def _escaped(value: str) -> str:
    return "".join('\\"' if letter == '"' else repr(letter)[1:-1] for letter in value)


def _part_of_f_string(part: ast.expr) -> str:
    if isinstance(part, ast.FormattedValue):
        spec = "".join(map(_part_of_f_string, part.format_spec.values)) if part.format_spec else ""  # type: ignore[attr-defined]
        return f"{{{ast.unparse(part.value)}{':' if spec else ''}{spec}}}"
    assert isinstance(part, ast.Constant)
    return _escaped(str(part.value)).replace("{", "{{").replace("}", "}}")


def _add_statement(node: ast.stmt, indent: str, lines: list[str]) -> None:
    if isinstance(node, Remark):
        if node.ends_line and lines and lines[-1]:
            lines[-1] += f"  {node.text}"
        elif node.text or (lines and lines[-1] and not lines[-1].endswith(":")):
            lines.append(node.text and indent + node.text)
    elif isinstance(node, ast.If):
        _add_branch(node, "if", indent, lines)
    elif isinstance(node, ast.While):
        _add_block(_wrapped(node.test, indent, "while ", ":"), node.body, indent, lines)
    elif isinstance(node, ast.For):
        header = _wrapped(node.iter, indent, f"for {text(node.target)} in ", ":")
        _add_block(header, node.body, indent, lines)
    elif isinstance(node, ast.FunctionDef):
        _add_block([f"{indent}def {node.name}({text(node.args)}):"], node.body, indent, lines)
        lines.append("")
    elif isinstance(node, ast.Try):
        _add_block([f"{indent}try:"], node.body, indent, lines)
        for handler in node.handlers:
            assert handler.type is not None
            caught = text(handler.type) + (f" as {handler.name}" if handler.name else "")
            _add_block([f"{indent}except {caught}:"], handler.body, indent, lines)
        if node.finalbody:
            _add_block([f"{indent}finally:"], node.finalbody, indent, lines)
    elif isinstance(node, ast.Assign):
        lines += _wrapped(node.value, indent, f"{text(node.targets[0])} = ")
    elif isinstance(node, ast.Return | ast.Expr) and node.value:
        lines += _wrapped(node.value, indent, "return " if isinstance(node, ast.Return) else "")
    else:
        lines.append(indent + text(node))


def _add_branch(node: ast.If, word: str, indent: str, lines: list[str]) -> None:
    _add_block(_wrapped(node.test, indent, f"{word} ", ":"), node.body, indent, lines)
    if len(node.orelse) == 1 and isinstance(node.orelse[0], ast.If):
        _add_branch(node.orelse[0], "elif", indent, lines)
    elif node.orelse:
        _add_block([f"{indent}else:"], node.orelse, indent, lines)


def _add_block(header: list[str], body: list[ast.stmt], indent: str, lines: list[str]) -> None:
    lines += header
    for node in body:
        _add_statement(node, indent + _INDENT, lines)
    while not lines[-1]:
        lines.pop()
    if all(isinstance(node, Remark) for node in body):
        lines.append(f"{indent}{_INDENT}pass")


def _wrapped(
    node: ast.expr, indent: str, before: str = "", after: str = "", is_enclosed: bool = False
) -> list[str]:
    """Write an expression between two texts. Only one that `is_enclosed` may simply break."""
    line = f"{indent}{before}{text(node)}{after}"
    links = _links(node)
    if len(line) <= WIDTH and (len(links) <= _LONG_CHAIN or len(line) < WIDTH * 0.75):
        return [line]
    inner = indent + _INDENT
    if isinstance(node, ast.BinOp | ast.BoolOp) or len(links) > 2 or _starts_with_a_sum(links):
        if is_enclosed and not before:
            *lines, last = _broken(node, links, indent)
            return [*lines, last + after]
        one = [inner + text(node)]
        is_short = len(one[0]) <= WIDTH and len(links) <= _LONG_CHAIN
        broken = one if is_short else _broken(node, links, inner)
        if _starts_with_a_sum(links) and len(links) == 2:
            closing = _wrapped(links[1], indent, "", after)
            closing[0] = f"{indent}){closing[0].strip()}"
            return [f"{indent}{before}(", *_wrapped(links[0], inner, is_enclosed=True), *closing]
        return [f"{indent}{before}(", *broken, f"{indent}){after}"]
    if isinstance(node, ast.Lambda):
        return _wrapped(node.body, indent, f"{before}lambda {text(node.args)}: ", after)
    if isinstance(node, ast.ListComp | ast.DictComp):
        whole = text(node)
        loop = " ".join(map(text, node.generators))
        body = whole[1 : whole.rindex(loop)].strip()
        parts = [f"{inner}{body}", f"{inner}{loop}"]
        return [f"{indent}{before}{whole[0]}", *parts, f"{indent}{whole[-1]}{after}"]
    brackets = _brackets(node)
    if brackets is None or not brackets[1]:
        return [line]
    opening, items, closing_mark = brackets
    return [f"{indent}{before}{opening}", *_items(items, inner), f"{indent}{closing_mark}{after}"]


def _brackets(node: ast.expr) -> tuple[str, list[tuple[str, ast.expr]], str] | None:
    """Return the opening of a call or a list, its items with what precedes each, and its end."""
    if isinstance(node, ast.Call):
        named = [(f"{k.arg}=" if k.arg else "**", k.value) for k in node.keywords]
        opening = text(ast.Call(node.func, [], [])).removesuffix(")")
        return opening, [*(("", value) for value in node.args), *named], ")"
    if isinstance(node, ast.List):
        return "[", [("", value) for value in node.elts], "]"
    if isinstance(node, ast.Dict):
        pairs = zip(node.keys, node.values, strict=True)
        return "{", [(f"{text(key)}: " if key else "**", value) for key, value in pairs], "}"
    if isinstance(node, ast.Subscript) and not isinstance(node.slice, ast.Tuple | ast.Slice):
        opening = text(ast.Subscript(node.value, ast.Name("", ast.Load()), ast.Load()))
        return opening.removesuffix("]"), [("[]", node.slice)], "]"
    return None


def _items(items: list[tuple[str, ast.expr]], indent: str) -> list[str]:
    if items[0][0] == "[]":  # an index, which a comma would turn into a tuple
        return _wrapped(items[0][1], indent, is_enclosed=True)
    texts = [f"{before}{text(value)}" for before, value in items]
    if len(line := indent + ", ".join(texts)) <= WIDTH:
        return [line]
    if all(
        not before and len(its) < 24 and " " not in its
        for (before, _), its in zip(items, texts, strict=True)
    ):
        return textwrap.wrap(
            ", ".join(texts) + ",",
            WIDTH,
            initial_indent=indent,
            subsequent_indent=indent,
            break_long_words=False,
            break_on_hyphens=False,
        )
    comma = "," if len(items) > 1 else ""
    return [
        line for before, value in items for line in _wrapped(value, indent, before, comma, True)
    ]


def _broken(node: ast.expr, links: list[ast.expr], indent: str) -> list[str]:
    """Write a sum with a line for each term, or a chain with a line for each method."""
    if isinstance(node, ast.BinOp | ast.BoolOp):
        return [line for sign, term in _terms(node) for line in _term(term, indent, sign)]
    first = _term(links[0], indent, "") if _starts_with_a_sum(links) else _wrapped(links[0], indent)
    return first + [line for link in links[1:] for line in _wrapped(link, indent)]


def _terms(node: ast.expr) -> Iterator[tuple[str, ast.expr]]:
    if isinstance(node, ast.BoolOp):
        sign = "and " if isinstance(node.op, ast.And) else "or "
        yield from ((sign if i else "", value) for i, value in enumerate(node.values))
    elif isinstance(node, ast.BinOp):
        is_run = isinstance(node.left, ast.BinOp) and type(node.left.op) is type(node.op)
        is_run = is_run and not isinstance(node.op, ast.Pow)
        yield from _terms(node.left) if is_run else [("", node.left)]
        blank = ast.Name("", ast.Load())
        yield f"{text(ast.BinOp(blank, node.op, blank))} ", node.right


def _term(node: ast.expr, indent: str, sign: str) -> list[str]:
    loose = (ast.BinOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.UnaryOp, ast.Lambda)
    if isinstance(node, loose):
        return _wrapped(node, indent, f"{sign}(", ")")
    return _wrapped(node, indent, sign)


def _links(node: ast.expr) -> list[ast.expr]:
    """Cut ``a.f().g()[0]`` into ``a``, ``.f()`` and ``.g()[0]``."""
    chain, blank = [node], ast.Name("", ast.Load())
    while isinstance(chain[-1], ast.Call | ast.Subscript | ast.Attribute):
        chain.append(chain[-1].func if isinstance(chain[-1], ast.Call) else chain[-1].value)
    links = [chain.pop()]
    while chain:
        outer = chain.pop()
        is_module = isinstance(links[-1], ast.Name) and links[-1].id in ("np", "pd", "p9", "r")
        is_used = bool(chain) and not isinstance(chain[-1], ast.Attribute)
        if isinstance(outer, ast.Attribute) and is_used and not is_module:
            links.append(blank)
        field = "func" if isinstance(outer, ast.Call) else "value"
        link = copy.copy(outer)
        setattr(link, field, links[-1])
        links[-1] = link
    return links


def _starts_with_a_sum(links: list[ast.expr]) -> bool:
    loose = (ast.BinOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.UnaryOp)
    return len(links) > 1 and isinstance(links[0], loose)
