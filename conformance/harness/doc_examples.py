"""Read the examples of a page in ``docs``."""

import re
from collections.abc import Iterator
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page: str) -> list[tuple[str, str]]:
    """Return the language and the code of each fenced block."""
    text = (DOCS / page).read_text("utf-8")
    return re.findall(r"^```(\w+)\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


def table_rows(page: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Yield each table row's chapter, and its cells by heading. A cell of code loses its ticks."""
    chapter, headings = "", None
    for line in (DOCS / page).read_text("utf-8").splitlines():
        cells = [re.sub(r"^`([^`]*)`$", r"\1", cell.strip()) for cell in line.split("|")[1:-1]]
        if not line.startswith("|"):
            chapter, headings = line[3:] if line.startswith("## ") else chapter, None
        elif headings is None:
            headings = cells
        elif not line.startswith("|--"):
            yield chapter, dict(zip(headings, cells, strict=True))
