"""Compile a port: without IPython's own lines, and so that its ``main`` shows its variables."""

import ast
import re
from types import CodeType

MAIN_VARIABLES = "__main_variables__"  # a dict that the port's namespace must hold

_CELL_MAGIC = re.compile(r"\s*%%(?!(time|timeit|capture)\b)")
_TIMED = re.compile(r"^(\s*)%time\s+")
_MAGIC = re.compile(r"^(\s*)(?:[%!?].*|[\w.]+\?\??\s*|\w+\s*=\s*[%!].*)$")
_KEEP = f"{MAIN_VARIABLES}.update(__import__('builtins').locals())"


def compiled(source: str, name: str, is_cell: bool) -> CodeType:
    tree = _without_magics(source, name) if is_cell else ast.parse(source, name)
    for node in tree.body:
        if isinstance(node, ast.FunctionDef) and node.name == "main":
            keep = ast.parse("\n" * (node.lineno - 1) + _KEEP).body
            node.body = [ast.copy_location(ast.Try(node.body, [], [], keep), node)]
    return compile(tree, name, "exec")


def _without_magics(cell: str, name: str) -> ast.Module:
    """Drop lines such as ``%matplotlib inline``: only those that Python itself stumbles on."""
    lines = [] if _CELL_MAGIC.match(cell) else cell.replace("\r\n", "\n").split("\n")
    while True:
        try:
            return ast.parse("\n".join(lines), name)
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
            plain = _MAGIC.sub(r"\1pass", _TIMED.sub(r"\1", lines[at]))
            if plain == lines[at]:
                raise
            lines[at] = plain
