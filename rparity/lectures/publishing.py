"""``rparity lecture``: the sections as text, as one page with its plots, or as notebooks."""

import base64
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

from rparity.files.notebook import notebook_text
from rparity.files.text import CannotRun
from rparity.lectures.folder import check_folder, write_folder
from rparity.lectures.running import Shown, run_sections
from rparity.lectures.sections import Section, Step, sections

_DRAWS = re.compile(r"(plot\w*|biplot|screeplot|pairs)\(")
_ADDS = re.compile(r"(points|lines|abline|text|legend|rect_hclust)\(")


def chosen_sections(words: Sequence[str], seed: int) -> list[Section]:
    """Return the sections whose names contain every one of `words`."""
    every = sections(seed)
    chosen = [section for section in every if all(word in section.name for word in words)]
    if not chosen:
        names = ", ".join(section.name for section in every)
        raise CannotRun(f"no section's name has {' and '.join(words)}. They are: {names}")
    return chosen


def write_page(chosen: list[Section], folder: Path, seed: int, force: bool) -> Path:
    """Run the sections, print each step, and write the plots and ``index.html``."""
    from jinja2 import Environment, PackageLoader

    check_folder(folder, ["index.html"], force)
    files: dict[str, bytes] = {}
    parts = []
    for section, shown in zip(chosen, run_sections(chosen), strict=True):
        print(f"\n=== {section.title} ===\n")
        for step in shown:
            _print_step(step)
        plots = (png for step in shown for png in step.plots)
        files |= {f"{section.name}_{i}.png": png for i, png in enumerate(plots, start=1)}
        parts.append((section, shown))
    templates = Environment(loader=PackageLoader(__package__, "."), autoescape=True)
    templates.filters["base64"] = lambda png: base64.b64encode(png).decode()
    files["index.html"] = (
        templates.get_template("page.html").render(parts=parts, seed=seed).encode()
    )
    write_folder(folder, files, force)
    return folder / "index.html"


def write_notebooks(chosen: list[Section], folder: Path, force: bool) -> None:
    """Write a notebook for each section, with the R line above each Python cell."""
    files = {f"{section.name}.ipynb": notebook_text(_cells(section)).encode() for section in chosen}
    write_folder(folder, files, force)


def _print_step(shown: Shown) -> None:
    for prompt, code in (("R>  ", shown.step.r), ("Py> ", shown.step.python)):
        for line in code.splitlines():
            print(prompt + line)
    print(f"{shown.text}\n" if shown.text else "", flush=True)


def _cells(section: Section) -> Iterator[tuple[Literal["markdown", "code"], str]]:
    yield "markdown", f"# {section.title}\n\n{section.note}"
    cells: list[list[Step]] = []
    for step in section.steps:  # a notebook shows a figure when its cell ends, so additions join it
        if _ADDS.match(step.python):
            cells[-1].append(step)
        else:
            cells.append([step])
    for steps in cells:
        if steps[0].r:
            yield "markdown", "```r\n" + "\n".join(step.r for step in steps) + "\n```"
        hush = ";" if _DRAWS.match(steps[0].python) else ""  # or the Axes' repr would show too
        yield "code", "\n".join(step.python for step in steps) + hush
