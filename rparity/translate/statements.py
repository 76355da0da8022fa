"""Translate statements: one in Python for each in R."""

from dataclasses import replace
from typing import NamedTuple

from rparity.translate import functions, session
from rparity.translate.assignment import assignment
from rparity.translate.code import Binding, Code, Untranslatable, helper, literal
from rparity.translate.draft_lines import Gap, Page
from rparity.translate.expressions import Expressions
from rparity.translate.kinds import ANY, UNKNOWN, Kind
from rparity.translate.operators import condition
from rparity.translate.scope import NeedsDataset, Scope, merged
from rparity.translate.syntax.tree import (
    ASSIGNMENTS,
    LOOPS,
    Call,
    Function,
    Name,
    Node,
    assigned_names,
    call,
    head,
    walk,
    word,
)


class Use(NamedTuple):
    """What becomes of a statement's value."""

    returns: bool = False
    prints: bool = False


_DROPPED = Use()


class Statements:
    def __init__(self, page: Page, scope: Scope) -> None:
        self.page, self.scope = page, scope

    def top_level(self, node: Node) -> None:
        """Write a statement, and above it load the data sets that R has without ``data()``."""
        assert node.span
        self.page.move_to(node.span.line)
        scope = self.scope
        while True:
            mark, kinds = self.page.mark(), dict(scope.kinds)
            try:
                return self.statement(node, Use(prints=True))
            except NeedsDataset as needed:
                self.page.rewind(mark)
                scope.kinds = kinds
                self.page.write(session.load(needed.name, scope))

    def statement(self, node: Node, use: Use) -> None:
        assert node.span
        self.page.move_to(node.span.line)
        mark, kinds = self.page.mark(), dict(self.scope.kinds)
        try:
            self._translate(node, use)
        except Untranslatable as reason:
            self.page.rewind(mark)
            self.scope.kinds = kinds
            self._leave(node, str(reason))
        self.page.finish(node.span, mark.lines)

    def _translate(self, node: Node, use: Use) -> None:
        if isinstance(node, Name) and node.name in ("break", "next"):
            return self._jump(node.name)
        name = head(node) or ""
        if not isinstance(node, Call) or self.scope.defines(name):
            return self._show(self._expression(node), use)
        values = node.values
        if name == "{":
            self._sequence(node, use)
        elif name == "if":
            self._branch("if", values, use)
        elif name in LOOPS:
            self._loop(name, values)
            self.scope.returns_visibly &= not use.returns
        elif name == "(" and head(values[0]) in ASSIGNMENTS:
            self._show(self._assign(values[0], is_used=True), use)
        elif name in ASSIGNMENTS:
            value = self._assign(node, is_used=use.returns)
            if use.returns:
                self._show(replace(value, visible=False), use)
        elif name == "return" and self.scope.is_function and len(values) < 2:
            self._show(self._expression(values[0]) if values else Code("None"), Use(returns=True))
        elif name == "print" and values and use.returns:
            self._print_and_return(node)
        elif name == "stop":
            self._stop(node)
        elif name == "stopifnot":
            for test in values:
                holds = condition(self._expression(call("all", test)))
                self.page.write(f"assert {holds.text}")
        elif name in ("str", "kable") and len(node.arguments) == len(values) == 1 and use.prints:
            self._overview(name, self._expression(values[0]))
        elif session.manages(node):
            session.translate(node, self.scope, self.page)
        else:
            self._show(self._expression(node), use)
        return None

    def _expression(self, node: Node) -> Code:
        if any(head(inner) == "print" for inner in walk(node, False) if inner is not node):
            raise Untranslatable("the value of print is used")
        return Expressions(self.scope, self._anonymous)(node)

    def _show(self, code: Code, use: Use) -> None:
        if use.returns:
            self.scope.returns_visibly &= code.visible
            self.page.write(f"return {code.text}")
        else:
            self.page.write(f"print_r({code.text})" if use.prints and code.visible else code.text)

    def _sequence(self, braces: Call, use: Use) -> None:
        values = braces.values
        for inner in values:
            self.statement(inner, use if inner is values[-1] else _DROPPED)
        if braces.span:
            self.page.move_to(braces.span.end_line)

    def _print_and_return(self, node: Call) -> None:
        """R's ``print`` gives its argument back, and ours does not."""
        (key, shown), *options = node.arguments
        if key or shown is None:
            raise Untranslatable("the value of print is used")
        if not isinstance(shown, Name):
            kept = Name(self.scope.name_for(node, "shown"))
            self._assign(call("<-", kept, shown), is_used=False)
            shown = kept
        printing = Call(node.function, (*call("print", shown).arguments, *options))
        self.page.write(self._expression(printing).text)
        self._show(replace(self._expression(shown), visible=False), Use(returns=True))

    def _overview(self, name: str, shown: Code) -> None:
        """Show a table as Python users do. The text is not R's, but no value rests on it."""
        if name == "str" and shown.kind.shape != "frame":
            raise Untranslatable("str is covered only for what is known to be a data frame")
        self.page.write(f"{shown.atom}.info()" if name == "str" else f"print_r({shown.text})")

    def _stop(self, node: Call) -> None:
        parts = [self._expression(v) for key, v in node.arguments if v and key != "call."]
        is_plain = len(parts) == 1 and isinstance(parts[0].kind.constant, str)
        text = parts[0] if is_plain else helper("paste0", helper("c", *parts), 'collapse=""')
        self.page.write(f"raise ValueError({text.text})")

    def _assign(self, node: Node, is_used: bool) -> Code:
        """Write an assignment, and return code for the value that it assigned."""
        assert isinstance(node, Call)
        target, source = node.values
        name = word(target)
        if name and isinstance(source, Function):
            return self._define(name, source)
        if head(source) == "print":
            raise Untranslatable("the value of print is used")
        if is_used and not name and not isinstance(source, Name):  # work it out only once
            source = call("<-", Name(self.scope.name_for(node, "value")), source)
        is_chain = head(source) in ASSIGNMENTS
        value = self._assign(source, is_used=True) if is_chain else self._expression(source)
        if is_used and not name and word(source) in assigned_names(node):
            raise Untranslatable("the value of an assignment to a part of itself is used")
        self.page.write(assignment(node, value, Expressions(self.scope, self._anonymous)))
        return self.scope.variable(name) if name else value

    def _branch(self, keyword: str, values: list[Node], use: Use) -> None:
        test, yes, *no = values
        header = f"{keyword} {condition(self._expression(test)).text}:"
        before = dict(self.scope.kinds)
        with self.page.block(header):
            self.statement(yes, use)
        after_yes, self.scope.kinds = self.scope.kinds, before
        other = no[0] if no else None
        if isinstance(other, Call) and head(other) == "if" and not _has_function(other.values[0]):
            self._branch("elif", other.values, use)
        elif other:
            with self.page.block("else:"):
                self.statement(other, use)
        self.scope.join(after_yes)

    def _loop(self, name: str, values: list[Node]) -> None:
        """Translate the body again and again, until what is known at its top no longer shrinks."""
        scope, header, counter = self.scope, "while True:", {}
        if name == "for":
            items, each = _iteration(self._expression(values[1]))
            counter = {word(values[0]) or "": each}
            header = f"for {scope.spelled(*counter)} in {items}:"
        elif name == "while" and _has_function(values[0]):
            raise Untranslatable("a function inside the condition of while is not covered")
        outer_jumps, entry, mark = scope.jumps, dict(scope.kinds), self.page.mark()
        try:
            while True:
                scope.jumps, scope.kinds = [], entry | counter
                if name == "while":
                    header = f"while {condition(self._expression(values[0])).text}:"
                with self.page.block(header):
                    self.statement(values[-1], _DROPPED)
                reached = merged(entry, *scope.jumps, scope.kinds)
                if reached == entry:
                    break
                entry = reached
                self.page.rewind(mark)
        finally:
            scope.jumps = outer_jumps
        scope.kinds = entry

    def _jump(self, name: str) -> None:
        if self.scope.jumps is None:
            raise Untranslatable(f"{name} stands outside a loop")
        self.scope.jumps.append(dict(self.scope.kinds))
        self.page.write("break" if name == "break" else "continue")

    def _define(self, name: str, function: Function) -> Code:
        outer, spelled = self.scope, self.scope.spelled(name)
        parameters = functions.parameter_list(function, outer, self._expression)
        outer.kinds[name] = functions.kind_of(function, outer, visible=True)  # it may call itself
        self.scope = inner = outer.inside(function)
        try:
            with self.page.block(f"def {spelled}({parameters}):"):
                self.statement(function.body, Use(returns=True))
        finally:
            self.scope = outer
        outer.kinds[name] = functions.kind_of(function, outer, inner.returns_visibly)
        return outer.variable(name)

    def _anonymous(self, function: Function) -> Code:
        """Return a lambda or, for a longer body, the name of a function defined just above."""
        body = functions.single_expression(function)
        if body is None:
            return self._define(self.scope.name_for(function.body, "function"), function)
        parameters = functions.parameter_list(function, self.scope, self._expression)
        text = Expressions(self.scope.inside(function), self._anonymous)(body).text
        kind = functions.kind_of(function, self.scope, visible=True)
        return Code(f"lambda {parameters}".strip() + f": {text}", kind, Binding.LOOSEST)

    def _leave(self, node: Node, reason: str) -> None:
        """Keep the R code as a comment, and stop the script there."""
        assert node.span
        page, scope = self.page, self.scope
        page.gaps.append(Gap(node.span.line, reason))
        page.comment(f"# Not translated, because {reason}:")
        page.quote(node.span, indent="  ")
        page.write(f"raise NotImplementedError({literal(f'line {node.span.line}: {reason}')})")
        for name in sorted(assigned_names(node)):
            if name not in scope.kinds and name in scope.names:
                page.write(f"{scope.names[name]} = ...")
            scope.kinds[name] = UNKNOWN


def _iteration(items: Code) -> tuple[str, Kind]:
    """Return what a ``for`` goes through, and the kind of each item."""
    kind = items.known().kind
    each = Kind("scalar", kind.mode, "numpy", finite=kind.finite, bounds=kind.bounds)
    if items.listed is not None and kind.mode in ("integer", "character"):
        return items.listed, replace(each, held="python")
    if kind.shape == "vector" and kind.held == "numpy" and kind.is_numeric:
        return items.text, each
    return helper("each", items).text, ANY


def _has_function(node: Node) -> bool:
    return any(isinstance(inner, Function) or head(inner) == "replicate" for inner in walk(node))
