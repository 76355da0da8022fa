"""The code in users' files: scripts, R Markdown and Quarto documents, and notebooks."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from rparity.files.text import CannotRun, read_text

_FENCE = re.compile(r"([ \t>]*)(`{3,})(.*)")
_R_HEADER = re.compile(r"\s*\{[rR]([\s,].*)?\}\s*")
_EVAL_IN_HEADER = re.compile(r"\beval\s*=\s*(\w+)")
_EVAL_IN_BODY = re.compile(r"^#\|\s*eval\s*[:=]\s*(\w+)", re.MULTILINE)
_EVAL_IN_YAML = re.compile(r"\A---\n(?:(?!---\n).*\n)*?\s+eval:\s*(\w+)")
_EVAL_IN_SETUP = re.compile(r"^[^#\n]*opts_chunk\$set\([^)]*\beval\s*=\s*(\w+)", re.MULTILINE)


@dataclass(frozen=True)
class Block:
    """A stretch of prose or of R code."""

    text: str
    first_line: int
    is_code: bool


def is_document(path: Path) -> bool:
    return path.suffix.lower() in (".rmd", ".qmd")


def is_notebook(path: Path) -> bool:
    return path.suffix.lower() == ".ipynb"


def blocks(path: Path) -> list[Block]:
    """Split a file into prose and the R code that would run. A plain script is one block."""
    text = read_text(path)
    if not is_document(path):
        return [Block(text, 1, is_code=True)]
    lines = text.split("\n")
    found: list[Block] = []
    runs_by_default = _runs(_EVAL_IN_YAML.search(text), True)
    prose_start = position = 0
    while position < len(lines):
        opening = _FENCE.fullmatch(lines[position])
        start = position = position + 1
        if not opening or "`" in opening[3]:
            continue
        indent, ticks, header = opening.groups()
        while position < len(lines) and not _closes(lines[position], ticks):
            position += 1
        is_r = _R_HEADER.fullmatch(header)
        if is_r and position == len(lines):
            raise CannotRun(f"{path}, line {start}: this code chunk is never closed")
        code = "\n".join(line.removeprefix(indent) for line in lines[start:position])
        position += 1
        option = _EVAL_IN_BODY.search(code) or _EVAL_IN_HEADER.search(header)
        if is_r and _runs(option, runs_by_default):
            prose = "\n".join(lines[prose_start : start - 1])
            found += [Block(prose, prose_start + 1, False), Block(code, start + 1, True)]
            prose_start = position
            runs_by_default = _runs(_EVAL_IN_SETUP.search(code), runs_by_default)
    found.append(Block("\n".join(lines[prose_start:]), prose_start + 1, False))
    return [block for block in found if block.text.strip()]


def r_code(path: Path) -> str:
    """Return a file's R code, with blank lines for its prose so that line numbers hold."""
    code = ""
    for block in blocks(path):
        if block.is_code:
            code += "\n" * (block.first_line - 1 - code.count("\n")) + block.text
    return code + "\n"


def python_cells(script: Path) -> list[str]:
    """Return the code of a notebook's cells, with none for its prose. A script is one cell."""
    text = read_text(script)
    if not is_notebook(script):
        return [text]
    try:
        cells = json.loads(text)["cells"]
        return ["".join(cell["source"]) if cell["cell_type"] == "code" else "" for cell in cells]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise CannotRun(f"{script} is not a Jupyter notebook, or is cut short") from None


def _closes(line: str, ticks: str) -> bool:
    fence = _FENCE.fullmatch(line)
    return bool(fence and len(fence[2]) >= len(ticks) and not fence[3].strip())


def _runs(option: re.Match[str] | None, default: bool) -> bool:
    return default if option is None else option[1].lower() not in ("false", "f", "no")
