"""The places in a draft where plain Python may stand, and what the trial learns at each."""

import ast
import copy
import inspect
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache
from typing import Any

from rparity.translate.plain import indexing, operators
from rparity.translate.plain.operand import InPlace, Operand, Unchecked
from rparity.translate.python_tree import Choice, call, code, rebuilt
from rparity.translate.trial.sameness import CLOSE, DIFFERENT, LOSSY, SAME, Likeness, likeness

PLACEHOLDER = re.compile(r"_\d+_")
_CHECKS = 8  # how often a site in a loop is tried beside its exact form, unless it is suspect
_UNSET = object()


class Level(IntEnum):
    """How much a site's plain form may differ from the exact one."""

    FREE = 0  # so little that it may not show further on
    STRICT = 1  # not at all
    OFF = 2  # the exact form stays


@dataclass
class Sites:
    """All the sites of a draft."""

    values: dict[str, Any]  # the names that drafts use, and the latest value of every operand
    output: io.StringIO
    step: int = 0  # the one that is running
    by_key: dict[object, "Site"] = field(default_factory=dict)
    operands: dict[str, Operand] = field(default_factory=dict)

    def __iter__(self) -> Iterator["Site"]:
        return iter(self.by_key.values())

    def of(self, node: Choice) -> "Site":
        if node.key not in self.by_key:
            self.by_key[node.key] = Site(node, self, [self._operand(o) for o in node.operands])
        return self.by_key[node.key]

    def watched(self, tree: ast.stmt) -> ast.stmt:
        """Return code that hands the operands of each `Choice` to its site."""

        def handed_over(node: ast.AST) -> ast.AST | None:
            if not isinstance(node, Choice):
                return None
            name = f"__site_{id(node.key)}"
            self.values[name] = self.of(node)
            return call(code(name), [rebuilt(operand, handed_over) for operand in node.operands])

        return rebuilt(tree, handed_over)

    def _operand(self, node: ast.expr) -> Operand:
        parts = self.of(node).operands if isinstance(node, Choice) else []
        operand = Operand(node, f"_{len(self.operands)}_", self.values, parts)
        self.operands[operand.placeholder] = operand
        return operand


class Site:
    def __init__(self, node: Choice, sites: Sites, operands: list[Operand]) -> None:
        self.node, self.sites, self.operands = node, sites, operands
        self.level = Level.STRICT if node.role == "owned" else Level.FREE
        self._values: list[Any] = []  # of the operands, in the call that is under way
        self._result: Any = _UNSET
        self._error: Exception | None = None
        self.forget()

    def forget(self) -> None:
        self.forms: list[str] | None = None  # those that have agreed at every call, the best first
        self.steps: list[int] = []  # those in which it ran
        self.calls = 0
        self.worst = SAME  # of the best form
        self.why = ""  # why the exact form stays

    @property
    def chosen(self) -> str | None:
        return self.forms[0] if self.forms else None

    @property
    def is_doubtful(self) -> bool:
        """Tell whether its plain form is not known to have given the very same value."""
        return self.chosen is not None and (self.worst > SAME or self.calls > _CHECKS)

    @property
    def result(self) -> Any:
        if self._result is _UNSET:
            start = self.sites.output.tell()
            values = self._values
            try:
                result = self._run(self._exact_text())
            except Exception as error:
                self._error = error
                raise
            self._values, self._result = (
                values,
                result,
            )  # a function that it called may have come here
            self._printed = _since(self.sites.output, start) if self._prints() else ""
            self._hand_over()
        return self._result

    def __call__(self, *values: Any) -> Any:
        """Return the value of the best plain form that agrees, or else the exact value."""
        self.calls += 1
        if self.sites.step not in self.steps:
            self.steps.append(self.sites.step)
        self._values = [_Replay(v) if self._is_own_function(v) else v for v in values]
        self._result, self._error = _UNSET, None
        self._hand_over()
        if self.forms is None:
            self.forms = [] if self.level is Level.OFF else self._proposals()
        if not self.forms or isinstance(self.chosen, Unchecked):
            return self._exact_value()
        if self.calls > _CHECKS and self.level is Level.FREE:
            with suppress(Exception):
                return self._run(self.forms[0])
        return self._tried()

    def _exact_value(self) -> Any:
        value = self.result
        if not self.forms and not self.why:
            self.why = self._why_exact()
        return value

    def _tried(self) -> Any:
        exact, values, printed = self.result, self._values, self._printed
        allowed = LOSSY if self.level is Level.FREE else SAME
        agreeing: dict[str, tuple[Any, Likeness]] = {}
        for form in self.forms or ():
            self._values = values
            value, found = (
                (exact, SAME) if isinstance(form, Unchecked) else self._try(form, exact, printed)
            )
            if found <= allowed:
                agreeing[form] = value, found
        # A form that loses something comes after all that do not.
        self.forms = sorted(agreeing, key=lambda form: agreeing[form][1] > CLOSE)
        if not self.forms:
            return self._exact_value()
        value, found = agreeing[self.forms[0]]
        self.worst = max(self.worst, found)
        return value

    def _try(self, form: str, exact: Any, printed: str) -> tuple[Any, Likeness]:
        output = self.sites.output
        start = output.tell()
        for replay in (value for value in self._values if isinstance(value, _Replay)):
            replay.rewind()
        try:
            self._hand_over()
            value = self._run(form)
            is_same_text = not self._prints() or _since(output, start) == printed
            return value, likeness(exact, value) if is_same_text else DIFFERENT
        except Exception:
            return None, DIFFERENT
        finally:
            output.seek(start)
            output.truncate()

    def _run(self, form: str) -> Any:
        values = self.sites.values
        if not isinstance(form, InPlace):
            return eval(_compiled(form, "eval"), values)
        first = self.operands[0].placeholder
        values[first] = changed = copy.copy(values[first])
        with suppress(AttributeError):
            values[first] = changed = changed.copy()  # pandas' shallow copy may share its memory
        exec(_compiled(form, "exec"), values)
        return changed

    def _proposals(self) -> list[str]:
        count = len(self.operands) - len(self.node.names)
        named = dict(zip(self.node.names, self.operands[count:], strict=True))
        forms: list[str] = []
        for rule in self.node.rules:
            try:
                for form in rule(self, *self.operands[:count], **named):
                    forms += [form] if form and form not in forms else []
            except Exception:  # the rule does not fit these values, or the exact call fails
                if self._error is not None:
                    raise self._error from None
        return forms

    def _why_exact(self) -> str:
        for module, names in ((indexing, _INDEXING), (operators, _OPERATORS)):
            if self.node.function.removeprefix("r.") in names:
                with suppress(Exception):
                    count = len(self.operands) - len(self.node.names)
                    return module.why_exact(self, *self.operands[:count])
        return ""

    def _hand_over(self) -> None:
        for operand, value in zip(self.operands, self._values, strict=True):
            self.sites.values[operand.placeholder] = value

    def _exact_text(self) -> str:
        return self.node.form.format(*self.operands)

    def _prints(self) -> bool:
        return self.node.function in ("print_r", "r.cat")

    def _is_own_function(self, value: Any) -> bool:
        is_own = inspect.isfunction(value) and value.__code__.co_filename == "<draft>"
        is_tried = self.calls <= _CHECKS or self.level is not Level.FREE
        return is_own and is_tried and bool(self.node.rules) and self.forms != []


_INDEXING = ("at", "item", "dollar", "put", "put_item", "put_dollar")
_OPERATORS = (
    *("add", "subtract", "multiply", "divide", "power", "modulo", "floor_divide", "matmul"),
    *("equal", "not_equal", "less", "less_equal", "greater", "greater_equal"),
    *("logical_and", "logical_or", "logical_not", "negative"),
)
SYNTAX = frozenset(
    f"r.{name}"
    for name in (*_INDEXING, *_OPERATORS, "colon", "column", "is_in", "is_true", "both", "either")
)


class _Replay:
    """The script's function, which gives its results again when another form is tried.

    So it is not run twice, and draws no random numbers twice.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._results: list[Any] = []
        self._again: Iterator[Any] | None = None

    def rewind(self) -> None:
        self._again = iter(self._results)

    def __call__(self, *args: Any, **options: Any) -> Any:
        if self._again is not None:
            return next(self._again)
        self._results.append(self._function(*args, **options))
        return self._results[-1]


def _since(output: io.StringIO, start: int) -> str:
    output.seek(start)
    return output.read()


@cache
def _compiled(form: str, mode: str) -> Any:
    return compile(str(form), "<form>", mode)
