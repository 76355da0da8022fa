"""The arguments of ``c``, ``cbind`` and their kin, whose names become names in the result."""

from typing import NamedTuple

from rparity.translate.code import Code, Untranslatable, literal
from rparity.translate.matching import Matched, is_keyword_name
from rparity.translate.syntax.tree import Name, deparse, head

NAMING = ("c", "list", "cbind", "rbind", "data.frame", "as.data.frame")
_NOT_COVERED = ("recursive", "use.names", "deparse.level", "check.rows", "fix.empty.names")
_ARRAYS = ("scalar", "vector", "matrix")
_LONGEST_NAME = 60  # from here on R may break the text into lines


class _Named(NamedTuple):
    name: str | None
    text: str
    implied: bool = False  # the name is only the argument's own R text


def naming_arguments(function: str, matched: list[Matched], codes: list[Code]) -> list[str]:
    """Write the arguments in order: by keyword where Python allows, and else as ``r.named``."""
    pairs = list(zip(matched, codes, strict=True))
    is_option = function == "data.frame"
    options = [f"{m.parameter}={code.text}" for m, code in pairs if m.parameter and is_option]
    may_be_frame = function != "rbind" and not all(code.kind.shape in _ARRAYS for code in codes)
    parts = [
        _named(function, m, code, may_be_frame)
        for m, code in pairs
        if not (m.parameter and is_option)
    ]
    taken = {"row_names", "check_names"}
    keywords: list[str] = []
    while function != "as.data.frame" and parts:
        name, text, implied = parts[-1]
        if not name or implied or name in taken or not is_keyword_name(name):
            break
        keywords.insert(0, f"{name}={text}")
        taken.add(name)
        parts.pop()
    positional = [
        f"r.named({literal(name)}, {text}{', implied=True' * implied})" if name else text
        for name, text, implied in parts
    ]
    return positional + keywords + options


def _named(function: str, argument: Matched, code: Code, may_be_frame: bool) -> _Named:
    """Find the name that R gives an argument: its own, or else at times its text."""
    name, node, kind = argument.name, argument.value, code.kind
    if name in _NOT_COVERED:
        raise Untranslatable(f"rparity's {function} has no argument '{name}'")
    if function == "as.data.frame":
        is_whole = kind.shape in ("frame", "matrix") or head(node) in ("list", "lapply")
        return _Named(None if is_whole else deparse(node), code.text, implied=not is_whole)
    if name or function in ("c", "list") or kind.shape == "frame":
        return _Named(name, code.text)
    names_columns = function == "data.frame" or may_be_frame
    if kind.shape == "matrix" and not (names_columns and kind.extent(1) in (1, None)):
        return _Named(None, code.text)
    if not (names_columns or isinstance(node, Name)):
        return _Named(None, code.text)
    if len(deparse(node)) > _LONGEST_NAME:
        raise Untranslatable(
            f"R cuts a long argument's text to name a column; name it in {function}"
        )
    # A vector's variable name is as good as a given one, except for the rows of a data frame.
    is_given = isinstance(node, Name) and kind.shape in ("scalar", "vector") and function != "rbind"
    return _Named(deparse(node), code.text, implied=not is_given)
