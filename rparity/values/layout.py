"""How R lays out cells of text on an 80-column page. Nothing here ends in a newline."""

import unicodedata
from collections.abc import Iterator, Sequence

WIDTH = 80
MAX_PRINT = 99_999


def text_width(text: str) -> int:
    """Return the columns that `text` takes: CJK letters take two, and combining marks none."""
    if text.isascii():
        return len(text)
    return sum(
        0
        if unicodedata.category(letter) in ("Mn", "Me", "Cf")
        else 1 + (unicodedata.east_asian_width(letter) in "WF")
        for letter in text
    )


def widest(texts: Sequence[str]) -> int:
    """Return the width of the widest text."""
    return max(map(len if "".join(texts).isascii() else text_width, texts), default=0)


def pad(texts: Sequence[str], width: int | None = None, *, right: bool = False) -> list[str]:
    """Pad texts to `width`, or to the widest, aligned to the left or to the `right`."""
    width = widest(texts) if width is None else width
    justify = str.rjust if right else str.ljust
    if "".join(texts).isascii():
        return [justify(text, width) for text in texts]
    return [justify(text, width + len(text) - text_width(text)) for text in texts]


def lay_vector(cells: Sequence[str], *, right: bool = True) -> str:
    """Lay out a vector without names, each line led by ``[i]``."""
    cells = pad(cells, right=right)
    label_width = len(f"[{len(cells)}]")
    across = max(1, (WIDTH - label_width) // (text_width(cells[0]) + 1))
    return "\n".join(
        f"{f'[{start + 1}]':>{label_width}} {' '.join(cells[start : start + across])}"
        for start in range(0, len(cells), across)
    )


def lay_named_vector(cells: Sequence[str], names: Sequence[str], gap: int = 1) -> str:
    """Lay out a vector with its names above it."""
    width = max(widest(cells), widest(names))
    across = max(1, WIDTH // (width + gap))
    rows = pad(names, width, right=True), pad(cells, width, right=True)
    space = " " * gap
    return "\n".join(
        space.join(row[start : start + across]) + space
        for start in range(0, len(cells), across)
        for row in rows
    )


def lay_matrix(
    columns: Sequence[Sequence[str]],
    row_names: Sequence[str] | None,
    column_names: Sequence[str] | None,
    *,
    right: bool = True,
    row_title: str | None = None,
    column_title: str | None = None,
    n_rows: int | None = None,
) -> str:
    """Lay out a matrix, given column by column, in as many blocks as the page needs.

    Missing names become ``[1,]`` and ``[,1]``. The titles are the names of the dimensions.
    `n_rows` is the whole matrix's height, where that is not the columns' length.
    """
    if row_names is None:
        shown = len(columns[0]) if columns else n_rows or 0
        label_width = len(f"[{(n_rows or shown) + 1},]")
        labels = [f"[{i + 1},]".rjust(label_width) for i in range(shown)]
    else:
        labels, label_width = list(row_names), widest(row_names)
    if row_title is not None:
        title_width = text_width(row_title)
        indent = 2 if title_width < label_width + 2 else title_width - label_width
        labels, label_width = [" " * indent + label for label in labels], label_width + indent
    margin = pad([row_title or "", *labels], label_width)
    if column_names is None:
        column_names = [f"[,{j + 1}]" for j in range(len(columns))]
    padded = [
        pad([name, *cells], right=right) for name, cells in zip(column_names, columns, strict=True)
    ]
    lines = []
    for block in _blocks(padded, label_width):
        if column_title is not None:
            lines.append(f"{'':{label_width}}{column_title}")
        lines.extend(map(" ".join, zip(margin, *block, strict=True)))
    return "\n".join(lines)


def _blocks(columns: Sequence[list[str]], label_width: int) -> Iterator[list[list[str]]]:
    block: list[list[str]] = []
    used = label_width
    for column in columns:
        needed = text_width(column[0]) + 1
        if block and used + needed >= WIDTH:
            yield block
            block, used = [], label_width
        block.append(column)
        used += needed
    yield block
