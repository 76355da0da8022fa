"""The lines of a draft, with the R script's comments and blank lines between them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rparity.translate.syntax.parser import Comment
from rparity.translate.syntax.tree import Span

_INDENT = "    "


class Gap(NamedTuple):
    """A statement that was left for the user."""

    line: int
    reason: str


class Mark(NamedTuple):
    """How far a page had got, so that an attempt can be taken back."""

    lines: int
    gaps: int
    comments: int
    source_line: int


class Page:
    def __init__(self, source: str, comments: list[Comment]) -> None:
        self.lines: list[str] = []
        self.gaps: list[Gap] = []
        self._source, self._comments = source, comments
        self._comments_done = 0
        self._source_line = 0  # the last one that was written

    def write(self, line: str) -> None:
        self.lines.append(line)

    def comment(self, text: str) -> None:
        self.write(_one_line(text))

    def quote(self, span: Span, indent: str = "", remark: str = "") -> None:
        """Write a stretch of the R code as a comment, the comments inside it included."""
        for line in (self._source[span.start : span.end] + remark).split("\n"):
            self.comment(f"# {indent}{line}")
        list(self._comments_before(span.end_line))

    def mark(self) -> Mark:
        return Mark(len(self.lines), len(self.gaps), self._comments_done, self._source_line)

    def rewind(self, mark: Mark) -> None:
        del self.lines[mark.lines :], self.gaps[mark.gaps :]
        self._comments_done, self._source_line = mark.comments, mark.source_line

    def move_to(self, line: int) -> None:
        """Write the comments and the blank line that come before a line of the R code."""
        for comment in self._comments_before(line):
            self._space_before(comment.line)
            self.comment(comment.text)
        self._space_before(line)

    def finish(self, span: Span, start: int) -> None:
        """Put the comments from inside a statement at `start`, and one at its end after it."""
        for comment in self._comments_before(span.end_line + 1):
            if comment.line == span.end_line and len(self.lines) > start:
                self.lines[-1] += f"  {_one_line(comment.text)}"
            else:
                self.lines.insert(start, _one_line(comment.text))
                start += 1
        self._source_line = span.end_line

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        """Indent, under `header`, what is written meanwhile."""
        self.write(header)
        start = len(self.lines)
        self._source_line = len(self._source)  # no blank line at the top of a block
        yield
        if all(not line or line.lstrip().startswith("#") for line in self.lines[start:]):
            self.write("pass")
        self.lines[start:] = [line and _INDENT + line for line in self.lines[start:]]

    def take(self) -> str:
        """Return what has been written, and start afresh."""
        text = "\n".join(self.lines).strip("\n")
        self.lines.clear()
        return text

    def _comments_before(self, line: int) -> Iterator[Comment]:
        while self._comments_done < len(self._comments):
            comment = self._comments[self._comments_done]
            if comment.line >= line:
                return
            self._comments_done += 1
            yield comment

    def _space_before(self, line: int) -> None:
        if line > self._source_line + 1 and self.lines[-1:] not in ([], [""]):
            self.write("")
        self._source_line = line


def _one_line(text: str) -> str:
    """Keep a comment on its one line, whatever it holds."""
    return "".join(c if c.isprintable() or c == "\t" else " " for c in text).rstrip()
