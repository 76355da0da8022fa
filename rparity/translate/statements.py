"""Translate statements: one in Python for each in R, with the comments between them."""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from inspect import Parameter
from itertools import count
from typing import NamedTuple

from rparity.datasets import NAMES
from rparity.translate.code import Binding, Code, Untranslatable, helper, literal
from rparity.translate.expressions import Expressions
from rparity.translate.kinds import ANY, UNKNOWN, Kind, dataset_kind
from rparity.translate.laziness import draws, require_one_order, uses_all_at_once
from rparity.translate.operators import condition
from rparity.translate.parser import Comment
from rparity.translate.scope import Scope, UserFunction, merged, python_names
from rparity.translate.syntax import Call, Function, Name, Node, assigned_names, head, walk, word

_ASSIGNMENTS = ("<-", "=")
_LOOPS = ("for", "while", "repeat")
_INDENT = "    "


class Gap(NamedTuple):
    """A statement that was left for the user."""

    line: int
    reason: str


@dataclass
class _Output:
    """What has been written for a block. A trial pass over a loop throws its own away."""

    lines: list[str] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)


class Statements:
    def __init__(self, source: str, script: list[Node], comments: list[Comment], is_snippet: bool):
        self.source, self.comments = source, comments
        self.variables: set[str] = set().union(*map(assigned_names, script))
        self.scope = Scope(python_names(script), is_snippet)
        self.output = _Output()
        self.next_comment = 0
        self.last_line = 0
        self.exits: list[dict[str, Kind]] | None = None  # the kinds at a loop's break and next
        self.returns_visibly = True

    def top_level(self, node: Node) -> None:
        self.comments_before(node.span.line if node.span else 0)
        start = len(self.output.lines)
        self.statement(node)
        loads = [
            f"{self.scope.spelled(name)} = data({literal(name)})"
            for name in dict.fromkeys(self.scope.to_load)
        ]
        start += self.output.lines[start:][:1] == [""]
        self.output.lines[start:start] = loads
        self.scope.kinds = {
            name: dataset_kind(name) for name in self.scope.to_load
        } | self.scope.kinds
        self.scope.to_load.clear()

    def comments_before(self, line: int) -> None:
        while (
            self.next_comment < len(self.comments) and self.comments[self.next_comment].line < line
        ):
            comment = self.comments[self.next_comment]
            self._space_before(comment.line)
            self._write(_comment(comment.text))
            self.next_comment += 1

    def statement(self, node: Node, returns: bool = False, prints: bool = True) -> None:
        """Write one statement. If it `returns`, its value is the function's."""
        assert node.span
        self.comments_before(node.span.line)
        self._space_before(node.span.line)
        before = (
            len(self.output.lines),
            len(self.output.gaps),
            self.next_comment,
            dict(self.scope.kinds),
        )
        try:
            self._translate(node, returns, prints)
        except Untranslatable as reason:
            del self.output.lines[before[0] :], self.output.gaps[before[1] :]
            self.next_comment, self.scope.kinds = before[2:]
            self._leave(node, str(reason))
        self._trailing_comments(node, before[0])
        self.last_line = node.span.end_line

    def _translate(self, node: Node, returns: bool, prints: bool) -> None:
        name, values = head(node), node.values if isinstance(node, Call) else []
        if name == "{":
            for inner in values:
                is_last = inner is values[-1]
                self.statement(inner, returns and is_last, prints and is_last)
        elif name == "if":
            self._branch(values, returns, prints, "if")
        elif name in _LOOPS:
            self._loop(name, values)
            self.returns_visibly &= not returns
        elif name == "(" and head(values[0]) in _ASSIGNMENTS:
            self._show(self._assign(values[0]), returns, prints)
        elif name in _ASSIGNMENTS:
            self._show(replace(self._assign(node), visible=False), returns, False, done=True)
        elif isinstance(node, Name) and node.name in ("break", "next") and self.exits is not None:
            self.exits.append(dict(self.scope.kinds))
            self._write("break" if node.name == "break" else "continue")
        elif name == "return" and self.scope.local is not None and len(values) < 2:
            self._show(self._expression(values[0]) if values else Code("None"), True, False)
        elif name == "print" and values and returns and isinstance(values[0], Name):
            self._write(self._expression(node).text)  # R's print gives its argument back
            self._show(replace(self._expression(values[0]), visible=False), True, False)
        elif name in ("library", "require", "rm", "data") and isinstance(node, Call):
            self._session(name, node)
        else:
            self._show(self._expression(node), returns, prints)

    def _expression(self, node: Node) -> Code:
        if any(head(inner) == "print" for inner in walk(node, False) if inner is not node):
            raise Untranslatable("the value of print is used")
        return Expressions(self.scope, self._anonymous)(node)

    def _show(self, code: Code, returns: bool, prints: bool, done: bool = False) -> None:
        if returns:
            self.returns_visibly &= code.visible
            self._write(f"return {code.text}")
        elif prints and code.visible:
            self._write(f"print_r({code.text})")
        elif not done:
            self._write(code.text)

    def _assign(self, node: Node) -> Code:
        """Write an assignment, and return code for the value that it assigned."""
        assert isinstance(node, Call)
        target, source = node.values
        if isinstance(source, Function) and (name := word(target)):
            return self._define(name, self.scope.spelled(name), source)
        if head(source) == "print":
            raise Untranslatable("the value of print is used")
        value = self._assign(source) if head(source) in _ASSIGNMENTS else self._expression(source)
        require_one_order("an assignment", node.values, self.scope)
        name, whole = Expressions(self.scope, self._anonymous).replaced(target, value)
        is_alias = whole.text.isidentifier() and whole.kind.shape in ("vector", "matrix", "frame")
        self._write(f"{self.scope.spelled(name)} = {whole.text}{'.copy()' * is_alias}")
        self.scope.kinds[name] = whole.kind
        return (
            self._expression(target)
            if word(target) is None
            else Code(self.scope.spelled(name), whole.kind)
        )

    def _session(self, name: str, node: Call) -> None:
        """Translate the calls that manage R's session: only ``data`` has work to do in Python."""
        plain = [word(value) for key, value in node.arguments if key is None]
        named = {key: value for key, value in node.arguments if key}
        if name == "data":
            if (
                not plain
                or not set(plain) <= set(NAMES)
                or set(named) - {"package"}
                or self.scope.local is not None
            ):
                raise Untranslatable(f"rparity bundles only {', '.join(NAMES)}")
            for dataset in map(str, plain):
                self._write(f"{self.scope.spelled(dataset)} = data({literal(dataset)})")
                self.scope.kinds[dataset] = dataset_kind(dataset)
            return
        if name == "rm":
            if named and (set(named) != {"list"} or head(named["list"]) != "ls"):
                raise Untranslatable("this form of rm is not covered")
            self.scope.kinds = (
                {} if named else {k: v for k, v in self.scope.kinds.items() if k not in plain}
            )
        self._quote(node, "", " (not needed)")

    def _branch(self, values: list[Node], returns: bool, prints: bool, word: str) -> None:
        test, yes, *no = values
        self._write(f"{word} {condition(self._expression(test)).text}:")
        before = dict(self.scope.kinds)
        self._indented(lambda: self.statement(yes, returns, prints))
        after_yes, self.scope.kinds = self.scope.kinds, before
        if (
            no
            and isinstance(no[0], Call)
            and head(no[0]) == "if"
            and not _has_function(no[0].values[0])
        ):
            self._branch(no[0].values, returns, prints, "elif")
        elif no:
            self._write("else:")
            self._indented(lambda: self.statement(no[0], returns, prints))
        self.scope.kinds = merged(after_yes, self.scope.kinds)

    def _loop(self, name: str, values: list[Node]) -> None:
        """Translate the body again and again, until what is known at its top no longer shrinks."""
        counter, header, each = "", "while True:", ANY
        if name == "for":
            counter = word(values[0]) or ""
            items, each = _iteration(self._expression(values[1]))
            header = f"for {self.scope.spelled(counter)} in {items}:"
        elif name == "while" and _has_function(values[0]):
            raise Untranslatable("a function inside the condition of while is not covered")
        outer_exits, entry = self.exits, dict(self.scope.kinds)
        start = len(self.output.lines), len(self.output.gaps), self.next_comment, self.last_line
        try:
            while True:
                self.exits, self.scope.kinds = [], entry | ({counter: each} if counter else {})
                if name == "while":
                    header = f"while {condition(self._expression(values[0])).text}:"
                self._write(header)
                self._indented(lambda: self.statement(values[-1], prints=False))
                reached = entry
                for kinds in (*self.exits, self.scope.kinds):
                    reached = merged(reached, kinds)
                if reached == entry:
                    break
                entry = reached
                del self.output.lines[start[0] :], self.output.gaps[start[1] :]
                self.next_comment, self.last_line = start[2:]
        finally:
            self.exits = outer_exits
        self.scope.kinds = entry

    def _define(self, name: str | None, spelled: str, function: Function) -> Code:
        parameters, signature = self._parameters(function)
        if name:  # so that it can call itself
            self.scope.kinds[name] = self._function_kind(function, signature, True)
        self._write(f"def {spelled}({parameters}):")
        outer = self.scope, self.exits, self.returns_visibly
        self.scope, self.exits, self.returns_visibly = (
            self.scope.inside(function, self.variables),
            None,
            True,
        )
        try:
            self._indented(lambda: self.statement(function.body, returns=True, prints=False))
            kind = self._function_kind(function, signature, self.returns_visibly)
        finally:
            self.scope, self.exits, self.returns_visibly = outer
        if name:
            self.scope.kinds[name] = kind
        return Code(spelled, kind)

    def _anonymous(self, function: Function) -> Code:
        """Return a lambda or, for a longer body, the name of a function defined just above."""
        body = function.body
        while isinstance(body, Call) and head(body) in ("{", "return") and len(body.values) == 1:
            body = body.values[0]
        statements = ("{", "return", "print", *_ASSIGNMENTS, *_LOOPS)
        if any(head(node) in statements or isinstance(node, Function) for node in walk(body)):
            taken = "\n".join([*self.output.lines, *self.scope.names.values()])
            spelled = next(name for i in count(1) if (name := f"function_{i}") not in taken)
            return self._define(None, spelled, function)
        parameters, signature = self._parameters(function)
        text = Expressions(self.scope.inside(function, self.variables), self._anonymous)(body).text
        kind = self._function_kind(function, signature, True)
        return Code(f"lambda {parameters}".strip() + f": {text}", kind, Binding.LOOSEST)

    def _function_kind(
        self, function: Function, signature: inspect.Signature, visible: bool
    ) -> Kind:
        random, eager = draws(function.body, self.scope), uses_all_at_once(function, self.scope)
        return Kind("function", detail=UserFunction(signature, visible, random, eager))

    def _parameters(self, function: Function) -> tuple[str, inspect.Signature]:
        texts: list[str] = []
        parameters = []
        for name, default in function.parameters:
            if name == "...":
                raise Untranslatable("functions with ... are not covered")
            spelled = self.scope.spelled(name or "")
            fixed = ("TRUE", "FALSE", "NULL", "NA", "Inf", "T", "F", "c", "-", ":")
            if default and any(
                isinstance(n, Name) and (n.name not in fixed or n.name in self.variables)
                for n in walk(default)
            ):
                raise Untranslatable("R works out this default at each call, and Python only once")
            if default is None and any("=" in text for text in texts):
                raise Untranslatable("Python needs the parameters with defaults to come last")
            texts.append(
                spelled if default is None else f"{spelled}={self._expression(default).text}"
            )
            parameters.append(
                Parameter(
                    spelled, Parameter.POSITIONAL_OR_KEYWORD, default=default or Parameter.empty
                )
            )
        return ", ".join(texts), inspect.Signature(parameters)

    def _leave(self, node: Node, reason: str) -> None:
        """Keep the R code as a comment, and stop the script there."""
        assert node.span
        self.output.gaps.append(Gap(node.span.line, reason))
        self._write(_comment(f"# Not translated, because {reason}:"))
        self._quote(node, "  ", "")
        self._write(f"raise NotImplementedError({literal(f'line {node.span.line}: {reason}')})")
        for name in sorted(assigned_names(node)):
            if name not in self.scope.kinds and self.scope.names.get(name, "").isidentifier():
                self._write(f"{self.scope.names[name]} = ...")
            self.scope.kinds[name] = UNKNOWN
        while (
            self.comments[self.next_comment :][:1]
            and self.comments[self.next_comment].line < node.span.end_line
        ):
            self.next_comment += 1  # the quotation has them

    def _quote(self, node: Node, indent: str, remark: str) -> None:
        assert node.span
        for line in (self.source[node.span.start : node.span.end] + remark).split("\n"):
            self._write(_comment(f"# {indent}{line}"))

    def _trailing_comments(self, node: Node, start: int) -> None:
        """Put the comments from inside a statement above it, and one at its end after it."""
        assert node.span
        lines = self.output.lines
        while self.next_comment < len(self.comments):
            comment = self.comments[self.next_comment]
            if comment.line > node.span.end_line:
                return
            self.next_comment += 1
            if comment.line == node.span.end_line and len(lines) > start:
                lines[-1] += f"  {_comment(comment.text)}"
            else:
                lines.insert(len(lines) if head(node) == "{" else start, _comment(comment.text))
                start += 1

    def _indented(self, write: Callable[[], None]) -> None:
        lines = self.output.lines
        start = len(lines)
        self.last_line = len(self.source)  # no blank line at the top of a block
        write()
        if all(not line or line.lstrip().startswith("#") for line in lines[start:]):
            lines.append("pass")
        lines[start:] = [line and _INDENT + line for line in lines[start:]]

    def _space_before(self, line: int) -> None:
        if line > self.last_line + 1 and self.output.lines[-1:] not in ([], [""]):
            self._write("")
        self.last_line = line

    def _write(self, line: str) -> None:
        self.output.lines.append(line)


def _iteration(items: Code) -> tuple[str, Kind]:
    """Return what a ``for`` goes through, and the kind of each item."""
    kind = items.known().kind
    if re.fullmatch(r"np\.arange\([^()]*\)", items.text):
        return items.text.removeprefix("np.a"), Kind("scalar", "integer", "python", finite=True)
    if kind.shape == "vector" and kind.held == "numpy":
        return items.text, Kind("scalar", kind.mode, "numpy", finite=kind.finite)
    return helper("each", items).text, ANY


def _has_function(node: Node) -> bool:
    return any(isinstance(inner, Function) for inner in walk(node))


def _comment(text: str) -> str:
    """Keep a comment on its one line, whatever it holds."""
    return "".join(c if c.isprintable() or c == "\t" else " " for c in text).rstrip()
