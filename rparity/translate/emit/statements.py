"""Translate statements, with the script's comments and blank lines between them."""

import ast
from collections import deque
from enum import Enum, auto

from rparity.translate import table
from rparity.translate.emit import functions
from rparity.translate.emit.assignment import assignment, load_if_only_maybe_set
from rparity.translate.emit.calls import library_call, verb
from rparity.translate.emit.expressions import condition, expression, rewritten
from rparity.translate.emit.housekeeping import closes_devices, is_housekeeping
from rparity.translate.emit.scope import Scope, Script, facts, with_facts
from rparity.translate.plain.iteration import plain_each
from rparity.translate.python_tree import call, code, remark, statements, with_role
from rparity.translate.record import Untranslatable
from rparity.translate.syntax import tree
from rparity.translate.syntax.parser import Comment
from rparity.translate.syntax.tree import (
    ASSIGNMENTS,
    LOOPS,
    Call,
    Function,
    Name,
    Node,
    assigned_names,
    children,
    head,
    package_of,
    walk,
    word,
)

_EVERY_ASSIGNMENT = (*ASSIGNMENTS, "<<-")
_NEED_STATEMENTS = ("{", "stop", "return", "try", "tryCatch", "print", *LOOPS)


class Use(Enum):
    """What becomes of a statement's value."""

    DROPPED = auto()
    PRINTED = auto()
    RETURNED = auto()


class Statements:
    """Writes a script's statements. It holds the comments that are still to be placed."""

    def __init__(self, script: Script) -> None:
        self.comments: deque[Comment] = deque()
        self.line = 0  # the last line of R that has been written
        self.scope = Scope(
            script,
            expression,
            lambda function, scope: functions.anonymous(function, scope, self._body),
            lambda node, scope: self.statement(node, scope, Use.PRINTED),
        )

    def remarks_before(self, line: int) -> list[ast.stmt]:
        """Return the comments and the blank lines that come before a line of the R code."""
        made: list[ast.stmt] = []
        while self.comments and self.comments[0].line < line:
            comment = self.comments.popleft()
            if comment.line > self.line + 1:
                made.append(remark(""))
            made.append(remark(comment.text, ends_line=comment.line == self.line))
            self.line = max(self.line, comment.line)
        if line > self.line + 1:
            made.append(remark(""))
        self.line = line
        return made

    def skip_to(self, line: int) -> None:
        """Pass over a statement that is quoted whole, with the comments inside it."""
        while self.comments and self.comments[0].line < line:
            self.comments.popleft()
        self.line = line

    def statement(self, node: Node, scope: Scope, use: Use) -> list[ast.stmt]:
        """Translate a statement, after the functions that it defines on the way."""
        outer, scope.before = scope.before, []
        try:
            made = self._translated(rewritten(node, scope), scope, use)
            return [*scope.before, *made]
        finally:
            scope.before = outer

    def commented(self, node: Node, scope: Scope, use: Use) -> list[ast.stmt]:
        """Translate a statement, with the comments inside it above it and its own at its end."""
        made = self.statement(node, scope, use)
        if node.span is None:
            return made
        inside = []
        while self.comments and self.comments[0].line < node.span.end_line:
            inside.append(remark(self.comments.popleft().text))
        self.line = node.span.end_line
        return [*inside, *made]

    def _body(self, node: Node, scope: Scope) -> list[ast.stmt]:
        return self.statement(node, scope, Use.RETURNED)

    def _translated(self, node: Node, scope: Scope, use: Use) -> list[ast.stmt]:
        if isinstance(node, Call) and head(node) in ("break", "next") and not node.arguments:
            node = node.function  # R also takes break()
        if isinstance(node, Name) and node.name in ("break", "next") and scope.in_loop:
            return statements("break" if node.name == "break" else "continue")
        if not isinstance(node, Call):
            return self._used(scope.python(node), scope, use)
        name, values = head(node), node.values
        if scope.outer is None and not scope.in_loop and is_housekeeping(node, scope):
            return []
        if closes_devices(node):
            return self.statement(tree.call("graphics.off"), scope, use)
        if name == "{":
            return self._sequence(node, scope, use)
        if name == "if":
            return self._branch(node, scope, use)
        if name in LOOPS:
            return self._loop(node, scope)
        if name == "(" and head(values[0]) in _EVERY_ASSIGNMENT:
            made, value = self._assign(values[0], scope, is_used=True)
            return made + self._used(with_facts(value, visible=True), scope, use)
        if name in _EVERY_ASSIGNMENT:
            made, value = self._assign(node, scope, is_used=use is Use.RETURNED)
            return made + self._invisibly(value, scope, use)
        if name == "return" and scope.outer is not None and len(values) < 2:
            made = self.statement(values[0] if values else Name("NULL"), scope, Use.RETURNED)
            return made if isinstance(made[-1], ast.Return) else made + statements("return")
        record = scope.record(node)
        if record and record.name == "print" and values and use is Use.RETURNED:
            return self._print_and_return(node, scope)
        if record and record.name in ("try", "tryCatch"):
            return self._attempt(node, scope, use)
        if record and record.statement and (made_here := record.statement(node, scope)) is not None:
            return made_here or statements("pass") if scope.outer or scope.in_loop else made_here
        if record and record.name == "print":
            return [ast.Expr(print_call(node, scope))]
        if (
            record
            and (record.draws or record.prints)
            and not record.visible
            and use is Use.RETURNED
        ):
            scope.returns_visibly.add(False)  # R gives NULL, and ours what it drew on
            return [ast.Expr(scope.python(node))]
        return self._used(scope.python(node), scope, use)

    def _used(self, value: ast.expr, scope: Scope, use: Use) -> list[ast.stmt]:
        visible = facts(value).visible
        if use is Use.RETURNED:
            scope.returns_visibly.add(visible)
            scope.returned_groups.add(facts(value).groups)
            return [ast.Return(value)]
        if use is Use.PRINTED and visible is None:
            raise Untranslatable("whether R prints this function's value depends on how it ends")
        if use is Use.PRINTED and visible:
            value = verb(table.all_records()["print"]["base"], [value])
        return statements("pass") if isinstance(value, ast.Constant) else [ast.Expr(value)]

    def _invisibly(self, value: ast.expr, scope: Scope, use: Use) -> list[ast.stmt]:
        if use is not Use.RETURNED:
            return []
        return self._used(with_facts(value, visible=False), scope, use)

    def _sequence(self, braces: Call, scope: Scope, use: Use) -> list[ast.stmt]:
        made: list[ast.stmt] = []
        for place, inner in enumerate(braces.values):
            made += self.remarks_before(inner.span.line) if inner.span else []
            if isinstance(inner, Call) and head(inner) == "on.exit" and use is Use.RETURNED:
                rest = Call(braces.function, braces.arguments[place + 1 :], span=braces.span)
                return made + self._with_ending(rest, inner, scope)
            made += self.commented(inner, scope, use if inner is braces.values[-1] else Use.DROPPED)
        made += self.remarks_before(braces.span.end_line) if braces.span else []
        return made if braces.values else made + self._used(code("None"), scope, use)

    def _with_ending(self, rest: Call, ending: Call, scope: Scope) -> list[ast.stmt]:
        """Translate ``on.exit``, and the statements that follow it in the function."""
        if not ending.values or any(head(inner) == "on.exit" for inner in walk(rest)):
            raise Untranslatable("on.exit is covered only once in a function")
        body = self._sequence(rest, scope, Use.RETURNED)
        last = self.statement(ending.values[0], scope, Use.DROPPED)
        return statements("try:\n _body\nfinally:\n _last", _body=body, _last=last)

    def _print_and_return(self, node: Call, scope: Scope) -> list[ast.stmt]:
        """R's ``print`` gives its argument back, and ours does not."""
        (_, shown), *options = node.arguments
        assert shown is not None
        made: list[ast.stmt] = []
        if not isinstance(shown, Name):
            kept = Name(scope.new_name("shown"))
            made, _ = self._assign(tree.call("<-", kept, shown), scope, is_used=False)
            shown = kept
        printing = Call(node.function, (tree.Argument(None, shown), *options))
        made.append(ast.Expr(print_call(printing, scope)))
        return made + self._invisibly(scope.python(shown), scope, Use.RETURNED)

    def _attempt(self, node: Call, scope: Scope, use: Use) -> list[ast.stmt]:
        """Translate ``try(code)`` and ``tryCatch(code, error = function(e) ...)``."""
        (_, tried), *rest = node.arguments
        handlers = {key: value for key, value in rest if key != "silent"}
        handler = handlers.get("error", Function((), tree.call("invisible")))
        if tried is None or set(handlers) - {"error"} or not isinstance(handler, Function):
            raise Untranslatable(f"{head(node)} is covered only with a function for errors")
        told = {key for key, _ in handler.parameters}
        name = scope.new_name("error", reserve=False)
        handling = _with_message(handler.body, told, code(f"str({name})"))
        if any(word(inner) in told for inner in walk(handling)):
            raise Untranslatable("of an error, only its message is covered")
        if not (body := self.statement(tried, scope, use)):
            return []  # it only tries some housekeeping
        is_named = any(isinstance(inner, tree.Translated) for inner in walk(handling))
        caught = f"(TypeError, ValueError) as {name}" if is_named else "(TypeError, ValueError)"
        return statements(
            f"try:\n _tried\nexcept {caught}:\n _handled",
            _tried=body,
            _handled=self.statement(handling, scope, use) or statements("pass"),
        )

    def _assign(self, node: Node, scope: Scope, is_used: bool) -> tuple[list[ast.stmt], ast.expr]:
        """Return the statements of an assignment, and code for the value that it assigned."""
        assert isinstance(node, Call)
        target, source = node.values[0], rewritten(node.values[1], scope)
        name = word(target)
        if name and isinstance(source, Function) and head(node) != "<<-":
            defined, _ = functions.definition(name, source, scope, self._body)
            return [defined], scope.variable(name)
        package = package_of(source)
        is_alias = package and word(children(source)[-1]) == name  # as in select <- dplyr::select
        if name and package and is_alias and table.find(name, [], package):
            scope.script.preferred[name] = package
            return [], code("None")
        if name and _needs_statements(source, scope):
            inward = _assigning_inside(node, source)
            return self.statement(inward, scope, Use.DROPPED), scope.variable(name)
        if not name and (is_used or _needs_statements(source, scope)):  # work it out only once
            source = tree.call("<-", Name(scope.new_name("value")), source)
        made: list[ast.stmt] = []
        if head(source) in _EVERY_ASSIGNMENT:
            made, value = self._assign(source, scope, is_used=True)
        else:
            value = scope.python(source)
        made += assignment(
            Call(node.function, tree.call("", target, source).arguments), value, scope
        )
        return made, scope.variable(name) if name else value

    def _branch(self, node: Call, scope: Scope, use: Use) -> list[ast.stmt]:
        test, *branches = node.values
        load_if_only_maybe_set(node, scope)
        holds = condition(test, scope)
        yes, *no = (self.statement(b, scope, use) or statements("pass") for b in branches)
        if use is Use.RETURNED and not no and scope.returns_visibly == {True}:
            scope.returns_visibly.add(False)
        return [ast.If(holds, yes, no[0] if no else [])]

    def _loop(self, node: Call, scope: Scope) -> list[ast.stmt]:
        name, values = head(node), node.values
        load_if_only_maybe_set(values[-1], scope)
        parts: dict[str, object] = {"_test": code("True")}
        if name == "for":
            items = with_role(scope.python(values[1]), "listed")
            scope.made[word(values[0]) or ""] = facts(code("None"))
            parts["_counter"] = scope.variable(word(values[0]) or "")
            parts["_items"] = call("r.each", [items], rules=[plain_each])
        outer = scope.later, scope.in_loop
        scope.later, scope.in_loop = scope.later | assigned_names(node), True
        try:
            if name == "while":
                parts["_test"] = condition(values[0], scope)
            parts["_body"] = self.statement(values[-1], scope, Use.DROPPED)
        finally:
            scope.later, scope.in_loop = outer
        header = "for _counter in _items:" if name == "for" else "while _test:"
        return statements(f"{header}\n _body", **parts)


def print_call(node: Call, scope: Scope) -> ast.expr:
    return library_call(table.all_records()["print"]["base"], node, scope)


def _with_message(node: Node, errors: set[str | None], message: ast.expr) -> Node:
    """Put `message` in place of ``e$message`` and ``conditionMessage(e)``."""
    if not isinstance(node, Call):
        return node
    parts = [word(value) for value in node.values]
    is_member = head(node) == "$" and parts[-1] == "message"
    if (is_member or head(node) == "conditionMessage") and parts[0] in errors:
        return tree.Translated(message)
    given = (tree.Argument(k, v and _with_message(v, errors, message)) for k, v in node.arguments)
    return Call(node.function, tuple(given), node.is_piped, span=node.span)


def _needs_statements(node: Node, scope: Scope) -> bool:
    """Tell whether a value is worked out by code that no Python expression can hold."""
    node = rewritten(node, scope)
    if not isinstance(node, Call):
        return False
    if head(node) in ("if", "{", "(") and (head(node) != "{" or len(node.values) == 1):
        parts = node.values[1:] if head(node) == "if" else node.values
        return any(_needs_statements(part, scope) for part in parts)
    return head(node) in _NEED_STATEMENTS and not scope.defines(head(node) or "")


def _assigning_inside(node: Call, source: Node) -> Node:
    """Move ``x <- `` from before braces or a branch to the statements that end them."""
    assert isinstance(source, Call)

    def assigning(value: Node) -> Node:
        made = Call(node.function, tree.call("", node.values[0], value).arguments)
        made.span = value.span
        return made

    name, values = head(source), source.values
    if name == "if":
        return tree.call("if", values[0], *map(assigning, [*values[1:], Name("NULL")][:2]))
    if name in ("{", "("):
        return tree.call("{", *values[:-1], assigning(values[-1] if values else Name("NULL")))
    if name == "print":
        shown = Call(source.function, (tree.Argument(None, node.values[0]), *source.arguments[1:]))
        return tree.call("{", assigning(values[0]), shown)
    if name == "tryCatch":
        parts = [
            tree.Argument(key, Function(value.parameters, assigning(value.body)))
            if isinstance(value, Function)
            else tree.Argument(key, value and assigning(value))
            for key, value in source.arguments
        ]
        return Call(source.function, tuple(parts))
    if name == "try":
        raise Untranslatable("the value of try is not covered; use tryCatch")
    return source if name in ("stop", "return") else tree.call("{", source, assigning(Name("NULL")))
