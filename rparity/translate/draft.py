"""A whole translation: a script, a snippet, or a notebook that keeps a document's prose."""

import ast
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

import rparity
from rparity.files.notebook import notebook_text
from rparity.files.text import CannotRun
from rparity.translate.data_export import export_data_sets
from rparity.translate.layout import WIDTH, laid_out
from rparity.translate.python_tree import compiled, exact, names_read, names_set, remark, statements
from rparity.translate.steps import Job, Step, exact_steps, mark_waiting
from rparity.translate.syntax.documents import Block, blocks
from rparity.translate.trial.process import SECONDS, Findings, with_trial, without_trial

_IMPORTS = {
    "warnings": "import warnings\n",
    "np": "import numpy as np",
    "pd": "import pandas as pd",
    "p9": "import plotnine as p9",
}


class Gap(NamedTuple):
    """A statement that was left for the user, or at which the trial stopped."""

    line: int
    reason: str


@dataclass(frozen=True)
class Draft:
    text: str
    gaps: list[Gap]  # the statements that are flagged
    waiting: list[Gap]  # those that need a flagged one
    stops: list[Gap]  # where the trial left code out
    steps: list[Step]


def translate_code(source: str, *, is_snippet: bool = False, seconds: float = SECONDS) -> Draft:
    """Translate R code into a Python script. With 0 `seconds`, there is no trial run."""
    job = Job([Block(source, 1, is_code=True)], Path.cwd(), is_snippet)
    return _translated(job, False, seconds, None)


def translate_file(
    path: Path, as_notebook: bool, seconds: float = SECONDS, destination: Path | None = None
) -> Draft:
    """Translate a script or a document. As a script, a document keeps its prose as comments.

    The data sets that only R has are written into the folder `destination`, if there is one.
    """
    job = Job(blocks(path), path.resolve().parent, exports=destination and destination.resolve())
    return _translated(job, as_notebook, seconds, job.exports)


def _translated(job: Job, as_notebook: bool, seconds: float, destination: Path | None) -> Draft:
    try:
        steps, script = exact_steps(job)
        compiled([exact(tree) for step in steps for tree in step.body])
    except (SyntaxError, RecursionError, MemoryError) as error:
        raise CannotRun(f"the code is nested more deeply than Python allows ({error})") from None
    export_data_sets(steps, script.exports, destination or job.folder, may_write=bool(destination))
    findings = with_trial(job, steps, seconds) if seconds else without_trial(steps)
    for step, body, flag in zip(steps, findings.bodies, findings.flags, strict=True):
        step.body, step.flag = body, flag
    mark_waiting(steps)
    top = "\n".join([*([] if job.is_snippet else _header(findings)), *_imports(steps)])
    write = _notebook if as_notebook else _script
    return Draft(
        write(top, job.blocks, steps),
        [Gap(step.line, step.flag) for step in steps if step.flag],
        [Gap(step.line, step.waits) for step in steps if step.waits],
        [Gap(*stop) for stop in findings.stops],
        steps,
    )


def _header(findings: Findings) -> list[str]:
    words = "Translated from R by rparity."
    if findings.checked:
        files = ", ".join(findings.files_read) or "the data that the lab loads or makes"
        words += (
            f" A trial run checked the plain Python on {files}. Check it again for other data: "
            "pandas skips missing values where R does not."
        )
    words += "".join(f" The trial left out R line {n}: {why}." for n, why in findings.stops)
    return [remark(f"# {line}").text for line in textwrap.wrap(words, WIDTH - 2)]


def _imports(steps: list[Step]) -> list[str]:
    running = [tree for step in steps if step.runs for tree in step.body]
    later = [tree for step in steps if step.waits for tree in step.body]
    waiting = names_read(later) - names_read(running)
    used = (names_read(running) | waiting) - names_set(running + later)
    used |= {"warnings"} if any(step.flag for step in steps) else set()

    def note(*names: str) -> str:
        return "  # noqa: F401 (for the WAITING lines)" if waiting.intersection(names) else ""

    lines = [line + note(name) for name, line in _IMPORTS.items() if name in used]
    ours = sorted(used & {*rparity.PUBLIC, "r"}, key=lambda n: (not n[0].isupper(), n.lower()))
    line = f"from rparity import {', '.join(ours)}{note(*ours)}"
    if len(line) > WIDTH:
        line = "\n".join(["from rparity import (", *(f"    {n},{note(n)}" for n in ours), ")"])
    return [*lines, line] if ours else lines


def _script(top: str, parts: list[Block], steps: list[Step]) -> str:
    texts = [top]
    for number, block in enumerate(parts):
        prose = (remark(f"# {line}".rstrip()).text for line in block.text.strip().split("\n"))
        texts.append(_code(steps, number) if block.is_code else "\n".join(prose))
    if re.match(r"(#.*\n|\n)*def ", "\n".join(texts[1:])):
        texts[0] += "\n"  # as is usual between the imports and a function
    text = "\n\n".join(filter(None, texts)) + "\n"
    # A comment on a file's first two lines could be read as its encoding.
    names_coding = re.search(r"#.*coding", "\n".join(text.split("\n")[:2]))
    return f"# Translated from R by rparity.\n#\n{text}" if names_coding else text


def _notebook(top: str, parts: list[Block], steps: list[Step]) -> str:
    cells: list[tuple[Literal["markdown", "code"], str]] = [("code", top)]
    for number, block in enumerate(parts):
        is_code = block.is_code
        cells.append(
            ("code", _code(steps, number)) if is_code else ("markdown", block.text.strip())
        )
    if len(cells) > 1 and cells[1][0] == "markdown":
        cells[:2] = cells[1::-1]  # the title comes before the imports
    return notebook_text(cell for cell in cells if cell[1])


def _code(steps: list[Step], block: int) -> str:
    trees = [tree for step in steps if step.block == block for tree in _written(step)]
    return "\n".join(laid_out(trees)).strip("\n")


def _written(step: Step) -> Iterator[ast.stmt]:
    """Yield a step's statements, or the comments that stand for it. `verify` reads their marks."""
    yield from step.remarks
    source = step.source.split("\n") if step.source else []
    if step.flag:
        yield remark(f"# NOT TRANSLATED (R line {step.line}): {step.flag}")
        yield from (remark(f"#   {line}") for line in source)
        yield from statements("warnings.warn(_text)", _text=f"R line {step.line} is not translated")
    elif step.waits:
        yield remark(f"# WAITING (R line {step.line}): {step.waits}")
        yield from (remark(f"# {line}") for line in laid_out(step.body))
    elif source and not step.body:
        yield remark(f"# NOT NEEDED (R line {step.line}): {source[0]}")
        yield from (remark(f"#   {line}") for line in source[1:])
    else:
        is_function = any(isinstance(tree, ast.FunctionDef) for tree in step.body)
        is_explained = bool(step.remarks) and bool(vars(step.remarks[-1]).get("text"))
        yield from [remark("")] if is_function and not is_explained else []
        yield from step.body
