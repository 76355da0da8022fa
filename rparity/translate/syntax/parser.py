"""Parse R source into syntax trees and comments."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from lark import Lark, Token, UnexpectedInput, v_args
from lark.exceptions import VisitError
from lark.visitors import Transformer_NonRecursive

from rparity.translate.syntax.tree import (
    Argument,
    Call,
    Constant,
    Function,
    Name,
    Node,
    Span,
    call,
    children,
    head,
    word,
)

DEEPEST = 60  # levels of nesting; labs stay under 15

_LEVELS = (
    "? | = | <- <<- := | -> ->> | ~ | or | and | ! | == != < > <= >= | + - | * / | % |> | : "
    "| sign | ^"
)
_PRECEDENCE = {
    symbol: rank
    for rank, level in enumerate(_LEVELS.split(" | "))
    for symbol in {"or": "| ||", "and": "& &&"}.get(level, level).split()
}
_RIGHT_TO_LEFT = ("=", "<-", "<<-", ":=", "^")
_SYNTAX = ("if", "for", "while", "repeat", "(", "{", "<-", "=", "<<-", "$", "::", ":::")
_HEADERS = ("IF", "FOR", "WHILE", "FUNCTION", "LAMBDA")
_UNFINISHED = ("OPERATOR", "SIGN", "NOT", "EQUALS", "ACCESS", "ELSE", "REPEAT", *_HEADERS)
_RAW = re.compile(r"""[rR]["'](-*).(.*).\1["']""", re.DOTALL)
_ESCAPE = re.compile(
    r"\\(?:([0-7]{1,3})|x([0-9a-fA-F]{1,2})|[uU]\{([0-9a-fA-F]{1,8})\}|u([0-9a-fA-F]{1,4})|U([0-9a-fA-F]{1,8})|(.))",
    re.DOTALL,
)
_LETTERS = dict(zip("abfnrtv\\\"'` \n", "\a\b\f\n\r\t\v\\\"'` \n", strict=True))


class RSyntaxError(ValueError):
    def __init__(self, line: int | None, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")


class Comment(NamedTuple):
    line: int
    text: str


def parse(source: str) -> tuple[list[Node], list[Comment]]:
    """Return the top-level statements, and all comments."""
    comments: list[Comment] = []
    try:
        parser = _grammar().parse_interactive()
        last = None
        for last in _with_statement_ends(_grammar().lex(source), comments):
            parser.feed_token(last)
        return _Builder().transform(parser.feed_eof(last)), comments
    except UnexpectedInput as error:
        found = getattr(error, "token", None) or getattr(error, "char", "")
        what = "end of line" if found == "\n" else repr(str(found)) if found else "end of input"
        raise RSyntaxError(error.line, f"unexpected {what}") from None
    except VisitError as error:
        raise error.orig_exc from None


@cache
def _grammar() -> Lark:
    class KeepLayout:
        always_accept = ("NEWLINE", "COMMENT")

        def process(self, stream: Iterator[Token]) -> Iterator[Token]:
            return stream

    options: dict[str, Any] = {"parser": "lalr", "lexer": "basic", "postlex": KeepLayout()}
    return Lark.open("r.lark", rel_to=__file__, propagate_positions=True, **options)


def _with_statement_ends(tokens: Iterable[Token], comments: list[Comment]) -> Iterator[Token]:
    """Set comments aside, and turn a line break into an end only where R's statement is whole."""
    brackets: list[str] = []
    previous, whole, line_break = "", False, None
    for token in tokens:
        if token.type == "COMMENT":
            comments.append(Comment(token.line or 0, str(token)))
        elif token.type == "NEWLINE":
            if whole and brackets[-1:] in ([], ["{"]):
                line_break = line_break or token
        else:
            if line_break and not (token.type == "ELSE" and brackets):
                yield Token.new_borrow_pos("_END", "\n", line_break)
            whole, line_break = token.type not in _UNFINISHED, None
            if token in ("(", "[", "[[", "{"):
                brackets += ["header"] if previous in _HEADERS else list(token)
            elif token in (")", "]", "}") and brackets:
                whole = brackets.pop() != "header"
            if len(brackets) > DEEPEST:
                raise _too_deep(token.line)
            previous = token.type
            yield token


def _too_deep(line: int | None) -> RSyntaxError:
    return RSyntaxError(line, f"the code is nested more than {DEEPEST} levels deep")


@v_args(meta=True)
class _Builder(Transformer_NonRecursive[Token, list[Node]]):
    def start(self, meta: Any, statements: list[Node]) -> list[Node]:
        for statement in statements:
            level, depth = [statement], 0
            while level := [child for node in level for child in children(node)]:
                if (depth := depth + 1) > DEEPEST:
                    raise _too_deep(statement.span and statement.span.line)
        return statements

    def statement(self, meta: Any, items: list[Any]) -> Node:
        node = self.chain(meta, items)
        node.span = Span(meta.start_pos, meta.end_pos, meta.line, meta.end_line)
        return node

    def chain(self, meta: Any, items: list[Any]) -> Node:
        return _climb(deque(items), 0, 0)

    def leaf(self, meta: Any, items: list[Token]) -> Node:
        return _leaf(items[0])

    def parenthesis(self, meta: Any, items: list[Node]) -> Node:
        return call("(", *items)

    def block(self, meta: Any, statements: list[Node]) -> Node:
        return call("{", *statements)

    def argument(self, meta: Any, items: list[Any]) -> Argument:
        name = word(_leaf(items[0])) if items and isinstance(items[0], Token) else None
        value = items[-1] if items and isinstance(items[-1], Node) else None
        if value:
            value.span = Span(meta.start_pos, meta.end_pos, meta.line, meta.end_line)
        return Argument(name, value)

    parameter = argument

    def call(self, meta: Any, items: list[Any]) -> Node:
        function, *arguments = items
        if name := word(function):  # `if`(a) could lack the parts that the syntax ensures
            function = Name(f"`{name}`" if name in _SYNTAX else name)
        return Call(function, () if arguments == [(None, None)] else tuple(arguments))

    def index(self, meta: Any, items: list[Any]) -> Node:
        return Call(Name("["), (Argument(None, items[0]), *items[1:]))

    def index2(self, meta: Any, items: list[Any]) -> Node:
        return Call(Name("[["), (Argument(None, items[0]), *items[1:]))

    def member(self, meta: Any, items: list[Any]) -> Node:
        owner, access, part = items
        return call(str(access), owner, _leaf(part) if isinstance(part, Token) else part)

    def function(self, meta: Any, items: list[Any]) -> Node:
        return Function(tuple(items[1:-1]), items[-1])

    def branch(self, meta: Any, items: list[Any]) -> Node:
        return call(str(items[0]), *(item for item in items if isinstance(item, Node)))

    while_loop = repeat_loop = branch

    def for_loop(self, meta: Any, items: list[Any]) -> Node:
        return call("for", _leaf(items[1]), *items[3:])


def _climb(items: deque[Any], least: int, depth: int) -> Node:
    """Take operands and operators from the left, as long as they bind at least so tightly."""
    left = items.popleft()
    if isinstance(left, Token):
        if depth > DEEPEST:
            raise _too_deep(left.line)
        rank = _PRECEDENCE["sign" if left in ("+", "-") else left]
        left = call(str(left), _climb(items, rank + 1, depth + 1))
    while items:
        symbol = "^" if items[0] == "**" else str(items[0])
        rank = _PRECEDENCE["%" if symbol.startswith("%") else symbol]
        if rank < least:
            break
        token = items.popleft()
        if depth > DEEPEST:
            raise _too_deep(token.line)
        if rank == _PRECEDENCE["=="] == _PRECEDENCE.get(head(left) or ""):
            raise RSyntaxError(token.line, f"unexpected {symbol!r}: comparisons do not chain")
        right = _climb(items, rank + (symbol not in _RIGHT_TO_LEFT), depth + 1)
        if symbol == "|>":
            if not isinstance(right, Call):
                raise RSyntaxError(token.line, "the pipe operator requires a function call as RHS")
            left = piped(left, right, "_")
        elif symbol in ("->", "->>"):
            left = call("<-" if symbol == "->" else "<<-", right, left)
        else:
            left = call(symbol, left, right)
    return left


def piped(value: Node, into: Call, placeholder: str) -> Call:
    """Return the call with `value` for its placeholder, or else as its first argument."""
    held = [isinstance(v, Name) and v.name == placeholder for _, v in into.arguments]
    filled = [
        Argument(argument.name, value) if is_held else argument
        for argument, is_held in zip(into.arguments, held, strict=True)
    ]
    if any(held):
        return Call(into.function, tuple(filled), is_piped=held[0])
    return Call(into.function, (Argument(None, value), *filled), is_piped=True)


def _leaf(token: Token) -> Node:
    if token.type == "NAME":
        return Name(_unescape(token) if token.startswith("`") else str(token))
    if token.type == "STRING":
        raw = _RAW.fullmatch(token)
        return Constant(raw[2] if raw else _unescape(token))
    digits = token.rstrip("Li")
    value = float.fromhex(digits) if digits[:2].lower() == "0x" else float(digits)
    if token.endswith("i"):
        return Constant(value * 1j)
    return Constant(int(value) if token.endswith("L") and value.is_integer() else value)


def _unescape(token: Token) -> str:
    def letter(found: re.Match[str]) -> str:
        octal, *hexadecimal, plain = found.groups()
        if plain in _LETTERS:
            return _LETTERS[plain]
        code = (
            0 if plain else int(octal, 8) if octal else int("".join(filter(None, hexadecimal)), 16)
        )
        is_byte = octal or hexadecimal[0]
        if not 0 < code < (0x80 if is_byte else 0x110000) or 0xD800 <= code < 0xE000:
            raise RSyntaxError(token.line, f"the escape {found[0]!r} names no character")
        return chr(code)

    return _ESCAPE.sub(letter, token[1:-1])
