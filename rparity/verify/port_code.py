"""Compile a port: without IPython's own lines, and so that it tells what each statement does."""

import ast
import re
import textwrap
from collections.abc import Iterator
from types import CodeType

from rparity.verify.port import Port

WATCHER = "__rparity__"  # the name of the `Watcher` that the port's namespace must hold

_CELL_MAGIC = re.compile(r"\s*%%(?!(time|timeit|capture)\b)")
_TIMED = re.compile(r"^(\s*)%time\s+")
_MAGIC = re.compile(
    r"^(\s*)(?:[%!?].*|[\w.]+\?\??\s*|\w+\s*=\s*[%!].*|(?:pip3?|conda|ls|cd)\s+[^\s=].*)$"
)
_BARE_MAGIC = re.compile(r"\s*(ls|pwd)\s*\Z")  # a whole cell that is valid Python too
_WINDOWS = re.compile(
    r"(tk|qt|gtk|wx|macosx|webagg|nbagg).*", re.IGNORECASE
)  # matplotlib's backends
_PRINTERS = ("print", "print_r", "display")
_CHANGES_ITS_ARGUMENT = ("fill_diagonal", "put", "putmask", "place", "copyto", "shuffle")
_CHANGES_IN_PLACE = re.compile(
    r"fit.*|append|extend|insert|pop|remove|sort|reverse|update|fill|add"
)
_OWN_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda, ast.comprehension)


def compiled(source: str, name: str, port: Port) -> CodeType:
    """Compile a script, or one cell of a notebook."""
    tree = _without_magics(source, name) if port.is_for_ipython else ast.parse(source, name)
    _without_windows(tree)
    # Anyone else's functions stay as they are, since they may be sent to other processes.
    for node in ast.walk(tree) if port.is_draft else list(_in_scope(tree)):
        if isinstance(node, ast.Call):
            _watch_printing(node)
    if port.is_notebook and tree.body and isinstance(last := tree.body[-1], ast.Expr):
        last.value = _tell("shown", last.value, like=last)  # as a notebook shows it
    tree.body = list(_watched(tree.body))
    return compile(ast.fix_missing_locations(tree), name, "exec")


def _without_windows(tree: ast.Module) -> None:
    """Make ``matplotlib.use("TkAgg")`` choose a backend that waits for no window to be closed."""
    for node in ast.walk(tree):
        match node:
            case ast.Call(
                func=ast.Attribute(attr="use" | "switch_backend"),
                args=[ast.Constant(value=str(backend)) as chosen],
            ) if _WINDOWS.fullmatch(backend):
                chosen.value = "Agg"


def _tell(method: str, *arguments: ast.expr, like: ast.AST) -> ast.Call:
    function = ast.Attribute(ast.Name(WATCHER, ast.Load()), method, ast.Load())
    return ast.copy_location(ast.Call(function, list(arguments), []), like)


def _watch_printing(call: ast.Call) -> None:
    function = call.func
    name = function.attr if isinstance(function, ast.Attribute) else getattr(function, "id", None)
    if name in _PRINTERS and len(call.args) == 1 and not isinstance(call.args[0], ast.Starred):
        call.func = _tell("printer", function, like=call)
    elif name == "show" and isinstance(function, ast.Attribute):
        function.value = _tell("plotted", function.value, like=call)


def _watched(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Follow each statement by a report. The statements of ``main`` count as top-level ones."""
    for statement in body:
        yield statement
        if isinstance(statement, ast.FunctionDef) and statement.name == "main":
            last_look = _report(statement, (), (), ())
            watched = ast.Try(list(_watched(statement.body)), [], [], [last_look])
            statement.body = [ast.copy_location(watched, statement)]
        elif isinstance(statement, ast.With | ast.Try) or _is_main_guard(statement):
            statement.body = list(_watched(statement.body))  # type: ignore[attr-defined]
            yield _report(statement, (), (), ())
        elif not _may_be_preamble(statement):
            yield _report(statement, *_targets(statement))


def _may_be_preamble(statement: ast.stmt) -> bool:
    """Tell a docstring or a ``__future__`` import, before which nothing else may stand."""
    if isinstance(statement, ast.ImportFrom):
        return statement.module == "__future__"
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _is_main_guard(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and "__name__" in ast.unparse(statement.test)


def _report(statement: ast.stmt, *names: tuple[str, ...]) -> ast.stmt:
    constants = (ast.Constant(group) for group in names)  # type: ignore[arg-type]
    return ast.copy_location(ast.Expr(_tell("after", *constants, like=statement)), statement)


def _targets(statement: ast.stmt) -> tuple[tuple[str, ...], ...]:
    """Return the names that a statement assigns, may change in place, and counts loops with."""
    nodes = list(_in_scope(statement))
    counters = {name for n in nodes if isinstance(n, ast.For) for name in ast.walk(n.target)}
    assigned, touched = set(), set()
    for node in nodes:
        if isinstance(node, ast.Name | ast.Subscript | ast.Attribute):
            is_deleted_part = isinstance(node.ctx, ast.Del) and not isinstance(node, ast.Name)
            if (isinstance(node.ctx, ast.Store) and node not in counters) or is_deleted_part:
                assigned.add(_base(node))
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            in_place = any(keyword.arg == "inplace" for keyword in node.keywords)
            if in_place or _CHANGES_IN_PLACE.fullmatch(node.func.attr):
                touched.add(_base(node.func))
            if node.args and node.func.attr in _CHANGES_ITS_ARGUMENT:
                touched.add(_base(node.args[0]))
    counted = {node.id for node in counters if isinstance(node, ast.Name)} - assigned
    return tuple(assigned), tuple(touched), tuple(counted)


def _in_scope(node: ast.AST) -> Iterator[ast.AST]:
    if not isinstance(node, _OWN_SCOPES):
        yield node
        for child in ast.iter_child_nodes(node):
            yield from _in_scope(child)


def _base(node: ast.expr) -> str:
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _without_magics(cell: str, name: str) -> ast.Module:
    """Drop lines such as ``%matplotlib inline``: only those that Python itself stumbles on."""
    if _CELL_MAGIC.match(cell) or _BARE_MAGIC.match(cell):
        return ast.parse("")
    cell = cell.replace("\r\n", "\n")
    lines = (textwrap.dedent(cell) if cell.lstrip("\n").startswith((" ", "\t")) else cell).split(
        "\n"
    )
    while True:
        try:
            return ast.parse("\n".join(lines), name)
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
            while at and lines[at - 1].endswith("\\"):
                at -= 1
            plain = _MAGIC.sub(r"\1pass", _TIMED.sub(r"\1", lines[at]))
            if plain == lines[at]:
                raise
            is_continued = lines[at].endswith("\\") and not plain.endswith("\\")
            lines[at] = plain
            while is_continued and (at := at + 1) < len(lines):
                is_continued, lines[at] = lines[at].endswith("\\"), ""
