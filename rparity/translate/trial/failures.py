"""Say why a step failed, in terms of the lab and never in those of numpy or pandas."""

import dis
import traceback
from contextlib import suppress
from types import FrameType

from rparity.base.classes import class_

_HELPERS = ("call", "function", "operate", "running", "wrapper", "<lambda>")
_LONGEST = 300
_SYNTAX = {
    "at": "indexing",
    "item": "indexing",
    **dict.fromkeys(("put", "put_item", "put_dollar"), "assignment"),
}


def cause_of(error: Exception) -> str:
    """Return the message of an error that we or the lab raised on purpose, or else what failed."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    assert last is not None
    is_raised = dis.opname[last.tb_frame.f_code.co_code[last.tb_lasti]] == "RAISE_VARARGS"
    is_draft = last.tb_frame.f_code.co_filename == "<draft>"
    text = " ".join(str(error).split())[:_LONGEST]
    if is_draft and isinstance(error, AssertionError):
        return "a condition of stopifnot does not hold in Python"
    is_ours = is_draft or _package(last.tb_frame) == "rparity"
    if (is_raised and is_ours and text) or type(error).__name__ == "PlotnineError":
        return text
    if isinstance(error, NameError):
        return f"the variable {error.name or ''} has no value yet"
    if "unexpected keyword argument" in text:
        return f"rparity does not cover the argument {text.rpartition(' ')[2]} here"
    if any(_package(frame) == "plotnine" for frame in frames):
        return "plotnine cannot draw this plot"
    ours = (frame for frame in frames if _package(frame) == "rparity" and _is_public(frame))
    if (frame := next(ours, None)) is not None:
        name = frame.f_code.co_name
        return f"rparity's {_SYNTAX.get(name, name)} does not cover these values{_kind(frame)}"
    if isinstance(error, KeyError):
        return f"a column is not there: {text}"
    return "this needs a kind of value that the statement is not given, such as a data frame"


def _package(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__", "")).partition(".")[0]


def _is_public(frame: FrameType) -> bool:
    name = frame.f_code.co_name
    is_trial = frame.f_globals["__name__"].startswith("rparity.translate")
    return not (is_trial or name in _HELPERS or name.startswith("_"))


def _kind(frame: FrameType) -> str:
    """Name R's class of a function's first argument, if it has one."""
    with suppress(Exception):
        return f" (the first is of class {class_(frame.f_locals[frame.f_code.co_varnames[0]])[0]})"
    return ""
