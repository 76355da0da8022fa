"""``rparity lecture``: the sections as text, and as one page with its plots."""

import base64
import html
import re
from collections.abc import Sequence
from pathlib import Path

from rparity.files.text import CannotRun
from rparity.lectures.folder import check_folder, write_folder
from rparity.lectures.running import Shown, run_sections
from rparity.lectures.sections import Section, sections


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
    templates.filters["paragraphs"] = _paragraphs
    files["index.html"] = (
        templates.get_template("side_by_side.html").render(parts=parts, seed=seed).encode()
    )
    write_folder(folder, files, force)
    return folder / "index.html"


def _print_step(shown: Shown) -> None:
    for prompt, code in (("R>  ", shown.step.r), ("Py> ", shown.step.python)):
        for line in code.splitlines():
            print(prompt + line)
    print(f"{shown.text}\n" if shown.text else "", flush=True)


def _paragraphs(text: str) -> str:
    """Return a lesson's text as HTML."""
    marked = re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(text))
    return "\n".join(f"<p>{paragraph}</p>" for paragraph in marked.split("\n\n"))
