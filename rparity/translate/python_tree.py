"""Python syntax trees, made from templates, with the two kinds of node that drafts add."""

import ast
import copy
import keyword
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any, TypeVar

Tree = TypeVar("Tree", bound=ast.AST)
Keywords = Sequence[tuple[str | None, ast.expr]]  # without a name, the value is unpacked with **
Rule = Callable[..., Iterable[str]]


class Remark(ast.Pass):
    """A comment or a blank line. It runs as ``pass``."""

    text = ""
    ends_line = False  # whether it stands at the end of the line before


class Choice(ast.expr):
    """An exact expression for which rules may propose plainer ones.

    `form` is the exact template, with ``{0}`` for the first of `operands`. A rule is called with
    the site and the operands, the last ones under the `names` that they have.
    """

    _fields = ("operands",)
    operands: list[ast.expr]
    form: str
    function: str  # what the exact form calls, such as "r.at"
    names: tuple[str, ...]
    rules: tuple[Rule, ...]
    # "listed" if a list or range will do; "owned" if its parts will be assigned to later; and
    # "statement" if it is the new value of its first operand.
    role = "value"
    key: object  # shared by the copies of this node


def remark(text: str, ends_line: bool = False) -> Remark:
    """Return a comment, kept on its one line whatever the text holds."""
    node = Remark()
    node.text = "".join(c if c.isprintable() or c == "\t" else " " for c in text).rstrip()
    node.ends_line = ends_line
    return node


def choice(
    form: str, operands: Sequence[ast.expr], *rules: Rule, function: str = "", names: Any = ()
) -> Choice:
    node = Choice(operands=list(operands))  # type: ignore[call-arg]
    node.form, node.rules, node.function, node.names = form, rules, function, tuple(names)
    node.key = object()
    return node


def with_role(node: ast.expr, role: str) -> ast.expr:
    if isinstance(node, Choice):
        node.role = role
    return node


def call(
    function: str | ast.expr,
    arguments: Sequence[ast.expr] = (),
    keywords: Keywords = (),
    rules: Sequence[Rule] = (),
) -> ast.expr:
    """Return a call. With `rules` it is a `Choice`, unless something in it is unpacked."""
    names = [name for name, _ in keywords]
    is_simple = all(name and is_keyword_name(name) for name in names)
    if rules and isinstance(function, str) and is_simple and not _unpacks(arguments):
        slots = [f"{{{i}}}" for i in range(len(arguments))]
        slots += [f"{name}={{{i}}}" for i, name in enumerate(names, start=len(arguments))]
        operands = [*arguments, *(value for _, value in keywords)]
        form = f"{function}({', '.join(slots)})"
        return choice(form, operands, *rules, function=function, names=names)
    callee = code(function) if isinstance(function, str) else function
    return ast.Call(callee, list(arguments), _keywords(keywords))


def method(
    owner: ast.expr, name: str, *arguments: ast.expr, keywords: Keywords = (), **more: Any
) -> ast.expr:
    """Return ``owner.name(...)``. The values in `more` may be plain Python values."""
    given = [*keywords, *((key, literal(value)) for key, value in more.items())]
    return call(ast.Attribute(owner, name, ast.Load()), arguments, given)


def literal(value: Any) -> ast.expr:
    """Return the tree of a constant, or of a list, tuple or dict of constants and trees."""
    if isinstance(value, ast.expr):
        return value
    if isinstance(value, list):
        return ast.List([literal(item) for item in value], ast.Load())
    if isinstance(value, tuple):
        return ast.Tuple([literal(item) for item in value], ast.Load())
    if isinstance(value, dict):
        return ast.Dict([literal(key) for key in value], [literal(v) for v in value.values()])
    if type(value) in (int, float) and value < 0:
        return ast.UnaryOp(ast.USub(), ast.Constant(-value))
    return ast.Constant(value)


def code(template: str, /, **parts: Any) -> ast.expr:
    """Return an expression, with `parts` in place of the names that they have.

    >>> ast.unparse(code("x * 2", x=code("a + b")))
    '(a + b) * 2'
    """
    (statement,) = statements(template, **parts)
    assert isinstance(statement, ast.Expr)
    return statement.value


def statements(template: str, /, **parts: Any) -> list[ast.stmt]:
    """Return statements. A line that holds only a name can stand for a list of statements."""

    def filled(node: ast.AST) -> Any:
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Name):
            block = parts.get(node.value.id)
            return list(block) if isinstance(block, list) else None
        if not (isinstance(node, ast.Name) and node.id in parts):
            return None
        part = literal(parts[node.id])
        is_target = isinstance(node.ctx, ast.Store) and isinstance(part, ast.Name)
        return ast.Name(part.id, ast.Store()) if is_target else part  # type: ignore[attr-defined]

    return rebuilt(_parsed(template), filled).body


def function_of(parameters: str, body: ast.expr) -> ast.expr:
    """Return a lambda."""
    return code(f"lambda {parameters}: _body_", _body_=body)


def rebuilt(node: Tree, replace: Callable[[ast.AST], Any]) -> Tree:
    """Copy a tree. Where `replace` returns a node or a list of nodes, that takes the place."""
    if (replacement := replace(node)) is not None:
        return replacement
    made = type(node).__new__(type(node))
    vars(made).update(vars(node))
    for field, value in ast.iter_fields(node):
        if isinstance(value, ast.AST):
            setattr(made, field, rebuilt(value, replace))
        elif isinstance(value, list):
            setattr(made, field, list(_rebuilt_items(value, replace)))
    return made


def exact_form(node: Choice, operands: Sequence[ast.expr]) -> ast.expr:
    slots = {f"_{i}_": operand for i, operand in enumerate(operands)}
    return code(node.form.format(*slots), **slots)


def exact(node: Tree) -> Tree:
    """Return a tree in which every `Choice` has its exact form."""

    def settled(inner: ast.AST) -> ast.AST | None:
        if not isinstance(inner, Choice):
            return None
        return exact_form(inner, [exact(operand) for operand in inner.operands])

    return rebuilt(node, settled)


def names_read(nodes: Iterable[ast.AST]) -> set[str]:
    """Return the variables that code reads, apart from the parameters and locals of functions."""
    found: set[str] = set()
    for node in nodes:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            found.add(node.id)
        inner = names_read(ast.iter_child_nodes(node))
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            inner -= {part.arg for part in ast.walk(node.args) if isinstance(part, ast.arg)}
        if isinstance(node, ast.FunctionDef):
            inner -= names_set(node.body) - names_set([node]).difference([node.name])
        found |= inner
    return found


def names_set(nodes: Iterable[ast.AST]) -> set[str]:
    """Return the variables that code sets, those that its functions declare global included."""
    found: set[str] = set()
    for node in nodes:
        if isinstance(node, ast.FunctionDef):
            declared = (part for part in ast.walk(node) if isinstance(part, ast.Global))
            found |= {node.name, *(name for part in declared for name in part.names)}
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            found.add(node.id)
        elif not isinstance(node, ast.Lambda | ast.comprehension):
            found |= names_set(ast.iter_child_nodes(node))
    return found


def compiled(body: Sequence[ast.stmt]) -> Any:
    module = ast.fix_missing_locations(ast.Module(list(body), []))
    for node in ast.walk(module):  # parts of several templates have clashing positions
        if "lineno" in node._attributes:
            vars(node).update(lineno=1, end_lineno=1, col_offset=0, end_col_offset=0)
    return compile(module, "<draft>", "exec")


def is_keyword_name(name: str) -> bool:
    """Tell whether Python can write this name, unchanged, before an equals sign."""
    return name.isidentifier() and name.isascii() and not keyword.iskeyword(name) and name != "self"


def _keywords(keywords: Keywords) -> list[ast.keyword]:
    return [
        ast.keyword(name, value)
        if name is None or is_keyword_name(name)
        else ast.keyword(None, literal({name: value}))
        for name, value in keywords
    ]


def _unpacks(arguments: Sequence[ast.expr]) -> bool:
    return any(isinstance(argument, ast.Starred) for argument in arguments)


def _rebuilt_items(items: list[Any], replace: Callable[[ast.AST], Any]) -> Iterator[Any]:
    for item in items:
        made = rebuilt(item, replace) if isinstance(item, ast.AST) else copy.copy(item)
        yield from made if isinstance(made, list) else [made]


@cache
def _parsed(template: str) -> ast.Module:
    return ast.parse(template)
