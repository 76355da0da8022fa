"""Write a section as a notebook: its lesson, each R line above its Python cell, and exercises."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, TypeAlias

from rparity.files.notebook import notebook_text
from rparity.lectures.folder import write_folder
from rparity.lectures.sections import Section, Step

Cells: TypeAlias = Iterator[tuple[Literal["markdown", "code"], str]]

_DRAWS = re.compile(r"(plot\w*|biplot)\(")
_ADDS = re.compile(r"(points|lines|abline|text|legend|rect_hclust)\(")
_ASK_FOR_SOURCE = 'input("Where is rparity? Give git+URL, or the name of a wheel file: ")'
_INSTALL = """\
# This cell installs rparity where it is missing, as on Colab.
import importlib.util
import subprocess
import sys

if importlib.util.find_spec("rparity") is None:
    source = {source}
    subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", "--", source], check=True)
    importlib.invalidate_caches()

from rparity.lectures.exercises import check_answer"""
_SOLUTIONS = """\
<details><summary>Show a solution in R and in Python</summary>

```r
{0.r}
```

```python
{0.python}
```

</details>"""


def write_notebooks(chosen: list[Section], folder: Path, source: str | None, force: bool) -> None:
    """Write a notebook for each section. `source` is what pip installs rparity from."""
    files = {
        f"{section.name}.ipynb": notebook_text(_cells(section, source)).encode()
        for section in chosen
    }
    write_folder(folder, files, force)


def _cells(section: Section, source: str | None) -> Cells:
    lesson = section.lesson
    yield "code", _INSTALL.format(source=repr(source) if source else _ASK_FOR_SOURCE)
    yield "markdown", f"# {section.title}\n\n{lesson.method}\n\n## The code\n\n{section.note}"
    yield from _code_cells(section.steps)
    yield "markdown", f"## How to read the result\n\n{section.reading}"
    if lesson.mistake:
        yield "markdown", f"## A mistake on the slide\n\n{lesson.mistake}"
    for number, exercise in enumerate(lesson.exercises, start=1):
        yield "markdown", f"## Exercise {number}\n\n{exercise.question}"
        yield "code", f'answer = ...\ncheck_answer("{section.name}", {number}, answer)'
        yield "markdown", _SOLUTIONS.format(exercise)


def _code_cells(steps: tuple[Step, ...]) -> Cells:
    groups: list[list[Step]] = []
    for step in steps:  # a notebook shows a figure when its cell ends, so additions join it
        if _ADDS.match(step.python):
            groups[-1].append(step)
        else:
            groups.append([step])
    for group in groups:
        above = [f"**Take care in Python.** {step.trap}" for step in group if step.trap]
        if group[0].r:
            above.insert(0, "```r\n" + "\n".join(step.r for step in group) + "\n```")
        if above:
            yield "markdown", "\n\n".join(above)
        hush = ";" if _DRAWS.match(group[0].python) else ""  # or a list of axes would show too
        yield "code", "\n".join(step.python for step in group) + hush
