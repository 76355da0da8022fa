"""A whole translation: a script, a snippet, or a notebook that keeps a document's prose."""

import ast
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ruff.__main__ import find_ruff_bin  # type: ignore[import-untyped]

import rparity
from rparity.files.notebook import notebook_text
from rparity.files.text import CannotRun
from rparity.translate.draft_lines import Gap, Page
from rparity.translate.scope import Scope
from rparity.translate.statements import Statements
from rparity.translate.syntax.documents import Block, blocks, r_code
from rparity.translate.syntax.parser import parse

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
    text = _laid_out(f"{_imports(code)}\n\n{code}")
    # A comment on a file's first two lines could be read as its encoding.
    names_coding = re.search(r"#.*coding", "\n".join(text.split("\n")[:2]))
    return Draft("\n\n" * bool(names_coding) + text, gaps)


def translate_file(path: Path, as_notebook: bool) -> Draft:
    """Translate a script or a document. As a script, a document keeps its prose as comments."""
    parts, source = blocks(path), r_code(path)
    if not as_notebook:
        return translate_code(_with_prose_as_comments(source, parts))
    chunks = [block for block in parts if block.is_code]
    codes, gaps = _translate(source, [b.first_line + b.text.count("\n") for b in chunks], False)
    cells: list[tuple[Literal["markdown", "code"], str]] = [
        ("code", _laid_out(_imports("\n".join(codes))).strip())
    ]
    for block in parts:
        cells.append(
            ("code", _laid_out(codes.pop(0)).strip())
            if block.is_code
            else ("markdown", block.text.strip())
        )
    if len(cells) > 1 and cells[1][0] == "markdown":
        cells[:2] = cells[1::-1]  # the title comes before the imports
    return Draft(notebook_text(cell for cell in cells if cell[1]), gaps)


def _translate(source: str, last_lines: list[int], is_snippet: bool) -> tuple[list[str], list[Gap]]:
    """Return the Python for each stretch of the source that ends at one of `last_lines`."""
    if len(source) > LARGEST:
        raise CannotRun(f"the R code has {len(source):,} characters; the limit is {LARGEST:,}")
    script, comments = parse(source)
    page = Page(source, comments)
    writer = Statements(page, Scope.of(script, is_snippet))
    pending, codes = script[::-1], []
    for last_line in last_lines:
        while pending and pending[-1].span and pending[-1].span.line <= last_line:
            writer.top_level(pending.pop())
        page.move_to(last_line + 1)
        codes.append(page.take())
    return codes, page.gaps


def _laid_out(code: str) -> str:
    """Wrap long lines and space the code, as ``ruff format`` does."""
    command = [find_ruff_bin(), "format", "--isolated", "--no-cache", "-"]
    done = subprocess.run(command, input=code.encode(), capture_output=True, check=True)
    return done.stdout.decode()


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
        lines.append(f"from rparity import {', '.join(ours)}")
    return "\n".join(lines).strip()
