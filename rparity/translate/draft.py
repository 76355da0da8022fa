"""A whole translation: a script, a snippet, or a notebook that keeps a document's prose."""

import ast
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import rparity
from rparity.core.files import CannotRun
from rparity.core.notebook import notebook_text
from rparity.translate.parser import RSyntaxError, parse
from rparity.translate.statements import Gap, Statements
from rparity.verify.documents import Block, blocks, r_code

LARGEST = 1_000_000  # characters of R code; a long lab has 20,000

_IMPORTS = {
    "replace": "from dataclasses import replace\n",
    "np": "import numpy as np",
    "p9": "import plotnine as p9",
}


@dataclass(frozen=True)
class Draft:
    text: str
    gaps: list[Gap]


def translate_code(source: str, *, is_snippet: bool = False) -> Draft:
    """Translate R code into a Python script."""
    (code,), gaps = _translate(source, [source.count("\n") + 1], is_snippet)
    imports = _imports(code)
    # A comment on a file's first two lines could be read as its encoding.
    if imports or re.search(r"#.*coding", "\n".join(code.split("\n")[:2])):
        code = f"{imports}\n\n{code}"
    return Draft(f"{code}\n", gaps)


def translate_file(path: Path, as_notebook: bool) -> Draft:
    """Translate a script or a document. As a script, a document keeps its prose as comments."""
    parts, source = blocks(path), r_code(path)
    try:
        if not as_notebook:
            return translate_code(_with_prose_as_comments(source, parts))
        chunks = [block for block in parts if block.is_code]
        codes, gaps = _translate(source, [b.first_line + b.text.count("\n") for b in chunks], False)
    except RSyntaxError as error:
        raise CannotRun(f"{path}, {error}") from None
    cells: list[tuple[Literal["markdown", "code"], str]] = [("code", _imports("\n".join(codes)))]
    for block in parts:
        cells.append(("code", codes.pop(0)) if block.is_code else ("markdown", block.text.strip()))
    if len(cells) > 1 and cells[1][0] == "markdown":
        cells[:2] = cells[1::-1]  # the title comes before the imports
    return Draft(notebook_text(cell for cell in cells if cell[1]), gaps)


def _translate(source: str, last_lines: list[int], is_snippet: bool) -> tuple[list[str], list[Gap]]:
    """Return the Python for each stretch of the source that ends at one of `last_lines`."""
    if len(source) > LARGEST:
        raise CannotRun(f"the R code has {len(source):,} characters; the limit is {LARGEST:,}")
    script, comments = parse(source)
    writer = Statements(source, script, comments, is_snippet)
    pending, codes = script[::-1], []
    for last_line in last_lines:
        while pending and pending[-1].span and pending[-1].span.line <= last_line:
            writer.top_level(pending.pop())
        writer.comments_before(last_line + 1)
        codes.append("\n".join(writer.output.lines).strip("\n"))
        writer.output.lines.clear()
    return codes, writer.output.gaps


def _with_prose_as_comments(source: str, parts: list[Block]) -> str:
    lines = source.split("\n")
    for block in (block for block in parts if not block.is_code):
        for number, text in enumerate(block.text.split("\n"), start=block.first_line - 1):
            lines += [""] * (number + 1 - len(lines))
            lines[number] = f"# {text}" if text.strip() else ""
    return "\n".join(lines)


def _imports(code: str) -> str:
    try:
        tree = ast.parse(code)
        compile(tree, "translation", "exec")
    except (SyntaxError, RecursionError, MemoryError) as error:
        raise CannotRun(f"the code is nested more deeply than Python allows ({error})") from None
    nodes = list(ast.walk(tree))
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    own = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    own |= {n.name for n in nodes if isinstance(n, ast.FunctionDef)}
    own |= {n.arg for n in nodes if isinstance(n, ast.arg)}
    lines = [line for name, line in _IMPORTS.items() if name in used]
    ours = sorted(
        (used - own) & {*rparity.__all__, "r"}, key=lambda n: (not n[0].isupper(), n.lower())
    )
    if ours:
        one_line = f"from rparity import {', '.join(ours)}"
        wrapped = "from rparity import (\n" + "".join(f"    {name},\n" for name in ours) + ")"
        lines.append(one_line if len(one_line) <= 88 else wrapped)
    return "\n".join(lines).strip()
