"""What a whole script prints: in R, and as its translation."""

import contextlib
import io
import warnings
from typing import Any

from conformance.harness.live_r import r, run_r

_AS_AT_THE_PROMPT = """for (statement in parse(text = .source)) {
  shown <- withVisible(eval(statement, .scope))
  if (shown$visible) print(shown$value)
}"""


def new_scope() -> Any:
    """Return an empty R environment that has magrittr's pipe."""
    return r("new.env(parent = list2env(list(`%>%` = magrittr::`%>%`), parent = globalenv()))")


def printed_by_r(source: str) -> str:
    outcome = run_r(_AS_AT_THE_PROMPT, {".source": source, ".scope": new_scope()}, 0, False)
    assert outcome.error is None, outcome.error
    return outcome.output


def run_draft(text: str) -> tuple[dict[str, Any], str]:
    """Return a translation's variables, and what it prints."""
    names: dict[str, Any] = {}
    with (
        contextlib.redirect_stdout(io.StringIO()) as output,
        warnings.catch_warnings(action="ignore"),
    ):
        exec(text, names)
    return names, output.getvalue()
