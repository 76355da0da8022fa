"""The prose of an R Markdown or Quarto document, and the R code that knitr would run.

knitr decides what to run while it runs. Where reading alone cannot tell, a block carries a doubt.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rparity.files.kinds import is_document
from rparity.files.text import CannotRun, read_text
from rparity.translate.syntax.chunk_options import (
    Options,
    Unreadable,
    as_r_code,
    chunk_label,
    chunk_options,
    from_yaml,
    yaml_fields,
)
from rparity.translate.syntax.parser import RSyntaxError, parse
from rparity.translate.syntax.tree import (
    ASSIGNMENTS,
    Call,
    Constant,
    Name,
    Node,
    assigned_names,
    deparse,
    head,
    walk,
)

_OPENING = re.compile(r"([\t >]*)(`{3,})\s*\{(\w+)( *[ ,].*)?\}\s*")
_CLOSING = re.compile(r"([\t >]*`{3,})\s*")
_REFERENCE = re.compile(r"\s*<<.+>>\s*")
_INLINE = re.compile(r"(?<!^``)`r[ #]([^`]+)`", re.MULTILINE)
_INLINE_IN_QUARTO = re.compile(r"(?<!^``)`(?:r[ #]|\{r\} )([^`]+)`", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?\n)(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_BORROWS_CODE = ("ref.label", "child", "code", "file", "opts.label")
# Inline code matters to later chunks only if it assigns, or calls one of these.
_HAS_EFFECTS = re.compile(r"set\.seed|sample.*|r(norm|unif|binom)|kmeans|library|require|options")
_USES_FILES = re.compile(r"(read|write|save|file|dir).*|load|source|scan|list\.files|fread")
_SETS_UNSEEN = ("assign", "attach", "list2env", "load", "rm", "source")


@dataclass(frozen=True)
class Block:
    """A stretch of prose or of R code. Inline code follows the prose that holds it."""

    text: str
    first_line: int
    is_code: bool
    doubt: str | None = None  # why knitr may run this otherwise, or not at all
    allows_errors: bool = False  # the chunk has error=TRUE


def blocks(path: Path) -> list[Block]:
    """Split a file into prose and the R code that would run. A plain script is one block."""
    text = read_text(path)
    if not is_document(path):
        return [Block(text, 1, is_code=True)]
    return [block for block in _document(path, text) if block.text.strip()]


def r_code(path: Path) -> str:
    """Return a file's R code, with blank lines for its prose so that line numbers hold."""
    code = ""
    for block in blocks(path):
        if block.is_code:
            gap = block.first_line - 1 - code.count("\n")
            code += ("\n" * gap if gap > 0 or not code else "; ") + block.text
    return code + "\n"


def _document(path: Path, text: str) -> Iterator[Block]:
    lines = text.split("\n")
    knitting = _Knitting(is_quarto=path.suffix.lower() == ".qmd")
    shown = position = 0  # the lines before `shown` are in a block already
    if front := _FRONT_MATTER.match(text):
        position = front[0].count("\n") + 1
        if parameters := knitting.start(front[1], position):
            yield from (Block(front[0], 1, is_code=False), parameters)
            shown = position
    chunks = list(_chunks(path, lines, position))
    for start, opening, end in chunks:
        if opening and (label := chunk_label(opening[4] or "", _body(lines, start, opening, end))):
            knitting.labelled.setdefault(label, _body(lines, start, opening, end))
    for start, opening, end in chunks:
        inline = list(knitting.inline("\n".join(lines[position:start]), position + 1))
        if inline:
            yield Block("\n".join(lines[shown:start]), shown + 1, is_code=False)
            yield from inline
            shown = start
        if opening is None:
            break
        body = _body(lines, start, opening, end)
        position = end + bool(_CLOSING.fullmatch(lines[end]))
        if chunk := knitting.chunk(opening[3], opening[4] or "", body, start + 2):
            yield from (Block("\n".join(lines[shown:start]), shown + 1, is_code=False), chunk)
            shown = position
    yield Block("\n".join(lines[shown:]), shown + 1, is_code=False)


def _body(lines: list[str], start: int, opening: re.Match[str], end: int) -> list[str]:
    """Return a chunk's lines without the indent of its header."""
    indent = opening[1]
    return [
        line.removeprefix(indent) if line.startswith(indent) else line.lstrip(indent)
        for line in lines[start + 1 : end]
    ]


def _chunks(
    path: Path, lines: list[str], position: int
) -> Iterator[tuple[int, re.Match[str] | None, int]]:
    """Yield where each chunk opens, its header and where it ends; at last, the document's end."""
    while position < len(lines):
        if not (opening := _OPENING.fullmatch(lines[position])):
            position += 1
            continue
        fence, end, loose_end = opening[1] + opening[2], None, None
        for at in range(position + 1, len(lines)):
            closing = _CLOSING.fullmatch(lines[at])
            if closing and closing[1] == fence:
                end = at
                break
            if lines[at].startswith(fence + "{") and _OPENING.fullmatch(lines[at]):
                end = loose_end or at
                break
            loose_end = loose_end or (at if closing else None)
        if (end := end or loose_end) is None:
            raise CannotRun(f"{path}, line {position + 1}: this code chunk is never closed")
        yield position, opening, end
        position = end
    yield len(lines), None, len(lines)


@dataclass
class _Knitting:
    """What the code so far has told knitr."""

    is_quarto: bool
    defaults: Options = field(default_factory=dict)
    switches: dict[str, bool] = field(default_factory=dict)  # variables known to be TRUE or FALSE
    labelled: dict[str, list[str]] = field(default_factory=dict)  # the code of each chunk
    has_ended: bool = False
    has_moved: bool = False  # to another working directory
    doubt: str | None = None  # about everything from here on

    def start(self, front_matter: str, last_line: int) -> Block | None:
        """Take the document's options, and return the code that makes its ``params``."""
        try:
            fields = yaml_fields(front_matter)
            if self.is_quarto:
                knitr = fields.get("knitr")
                self.defaults = from_yaml(fields.get("execute"))
                self.defaults |= from_yaml(isinstance(knitr, dict) and knitr.get("opts_chunk"))
        except Unreadable:
            if re.search(r"^(params|execute|knitr):", front_matter, re.MULTILINE):
                self.doubt = "the document's front matter could not be read"
            return None
        if not isinstance(given := fields.get("params"), dict):
            return None
        values = {name: _parameter(entry) for name, entry in given.items()}
        self.switches = {f"params${name}": v for name, v in values.items() if isinstance(v, bool)}
        return Block(f"params <- {as_r_code(values)}", last_line, is_code=True)

    def chunk(self, engine: str, header: str, body: list[str], first_line: int) -> Block | None:
        """Return a chunk's code, unless it is certain not to run in R."""
        if self.has_ended or engine.lower() != "r":
            return None
        doubt = self.doubt
        try:
            own = chunk_options(header, body)
        except Unreadable:
            own, doubt = {}, "the chunk's options could not be read"
        options = self.defaults | own
        runs = self._truth(options.get("eval", Name("TRUE")))
        named = options.get("engine", Constant("r"))
        if runs is False or (isinstance(named, Constant) and str(named.value).lower() != "r"):
            return None
        if runs is None or not isinstance(named, Constant):
            name = "eval" if runs is None else "engine"
            doubt = f"only R can tell what the option {name} lets this chunk run"
        other = options.get("ref.label")
        if isinstance(other, Constant) and "".join(self.labelled.get(str(other.value), ())).strip():
            body = [line for line in self.labelled[str(other.value)] if not line.startswith("#| ")]
            del options["ref.label"]
        borrowed = [f"{name}=" for name in _BORROWS_CODE if name in options]
        borrowed += [line.strip() for line in body if _REFERENCE.fullmatch(line)]
        if borrowed:
            doubt = f"the chunk takes code or options from elsewhere, by {borrowed[0]}"
            body = [f"# {line}" for line in body or [header.strip(" ,")]]
            self.switches.clear()
        elif not "".join(body).strip() and "read_chunk" in self.defaults:
            doubt, body = "the chunk may take its code from read_chunk()", [f"# {header.strip()}"]
        code = "\n".join(body)
        statements = _statements(code)
        calls = {head(node) or "" for statement in statements for node in walk(statement)}
        if self.has_moved and any(map(_USES_FILES.fullmatch, calls)):
            doubt = doubt or "root.dir makes knitr look for files in another folder"
        self._follow(statements, is_certain=doubt is None)
        allows_errors = self._truth(options.get("error", Name("FALSE"))) is not False
        return Block(code, first_line, True, doubt, allows_errors)

    def inline(self, prose: str, first_line: int) -> Iterator[Block]:
        """Yield the inline code that later chunks can depend on."""
        pattern = _INLINE_IN_QUARTO if self.is_quarto else _INLINE
        for found in pattern.finditer("" if self.has_ended else prose):
            code = found[1].strip()
            statements = _statements(code)
            self._follow(statements, is_certain=True)
            calls = {head(node) or "" for statement in statements for node in walk(statement)}
            if any(map(assigned_names, statements)) or any(map(_HAS_EFFECTS.fullmatch, calls)):
                if any(head(statement) not in ASSIGNMENTS for statement in statements):
                    code = f"invisible({{{code}}})"
                line = first_line + prose.count("\n", 0, found.start())
                yield Block(code, line, True, self.doubt)

    def _truth(self, node: Node | None) -> bool | None:
        """Return the value of a condition, or None if it takes R to tell."""
        if isinstance(node, Call) and head(node) in ("!", "(", "isTRUE") and len(node.values) == 1:
            inner = self._truth(node.values[0])
            return inner if inner is None or head(node) != "!" else not inner
        known = {"TRUE": True, "T": True, "FALSE": False, "F": False} | self.switches
        return known.get(deparse(node))

    def _follow(self, statements: list[Node], is_certain: bool) -> None:
        for statement in statements:
            for node in walk(statement):
                if isinstance(node, Call):
                    self._obey(node, is_certain and node is statement)
            value = None
            if isinstance(statement, Call) and head(statement) in ASSIGNMENTS and is_certain:
                value = self._truth(statement.values[1])
            changed = assigned_names(statement)
            self.switches = {
                name: known
                for name, known in self.switches.items()
                if name.partition("$")[0] not in changed
            }
            if value is not None and isinstance(statement, Call):
                self.switches[deparse(statement.values[0])] = value

    def _obey(self, call: Call, is_certain: bool) -> None:
        """Take note of a call that steers knitr."""
        name = deparse(call.function).removeprefix("knitr::")
        given = dict(call.arguments)
        if name == "knit_exit":
            self.has_ended |= is_certain
            self.doubt = "knit_exit() may have ended the document before this"
        elif name in ("opts_chunk$set", "opts_chunk$restore", "opts_chunk$merge"):
            is_plain = name.endswith("set") and None not in given
            for option in ("eval", "error", "engine"):
                if option in given or (option == "eval" and not is_plain):
                    value = given.get(option) if is_certain else None
                    truth = self._truth(value)  # its value now counts, and not that at the chunk
                    fixed = None if truth is None else Name(str(truth).upper())
                    self.defaults[option] = value if isinstance(value, Constant) else fixed
        elif name == "opts_knit$set" and "root.dir" in given:
            self.has_moved = True
        elif name == "opts_hooks$set":
            self.doubt = "opts_hooks may change the options of this chunk"
        elif name == "read_chunk":
            self.defaults["read_chunk"] = None
        elif name in _SETS_UNSEEN or name == "<<-":
            self.switches.clear()


def _parameter(entry: Any) -> Any:
    return entry["value"] if isinstance(entry, dict) and "value" in entry else entry


def _statements(code: str) -> list[Node]:
    with suppress(RSyntaxError):  # the translator reports it, with its line
        return parse(code)[0]
    return []
