"""Run a case on both sides and list every way in which they disagree."""

import copy
import pickle
import re
import sys
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from conformance.harness.case import Case
from conformance.harness.data import shared_data
from conformance.harness.drawing import Drawn, data_of, drawing_disagreements
from conformance.harness.outcome import Outcome, namespace, run_python
from conformance.harness.text import same_but_for_noise, text_difference
from rparity.numerics.stream import stream_restored
from rparity.verify.compare import BITS, compare
from rparity.verify.from_python import from_python
from rparity.verify.roles import Origins, with_roles


def disagreements(case: Case) -> list[str]:
    """List how a case's Python differs from live R."""
    return disagreements_with(case, live_answer(case))


def live_answer(case: Case) -> dict[str, Any]:
    """Run a case's R code, and return all that it gives as JSON data. Only this needs R."""
    from conformance.harness.live_r import ask_r, ask_r_to_draw

    if isinstance(case, Drawn):
        return ask_r_to_draw(case.r, data_of(case), case.seed)
    return ask_r(case.r, _inputs(case), case.seed, case.printed)


def _inputs(case: Case) -> dict[str, Any]:
    shared = {name: value for name, value in shared_data().items() if name in case.variables}
    return shared | dict(case.data)


def disagreements_with(
    case: Case, answer: dict[str, Any], shorten: Callable[[Outcome], Outcome] = lambda whole: whole
) -> list[str]:
    """List how a case's Python differs from R's answer. `shorten` picks what to compare of each."""
    if isinstance(case, Drawn):
        return drawing_disagreements(case, answer)
    data = _inputs(case)
    lent = copy.deepcopy(data)
    r = Outcome.of_answer(answer)
    with stream_restored():
        python = run_python(case.port, namespace(lent), case.seed, case.printed)
    if case.departure:
        case.departure.check(r, python)
        return []
    read = max(map(size_of, data.values()), default=0.0)
    found = compare_outcomes(case, shorten(r), shorten(python), read)
    found += [f"input {name} was modified" for name in data if _changed(data[name], lent[name])]
    is_plot = "ggplot" in python.value.classes
    if not is_plot and _changed(python.result, pickle.loads(pickle.dumps(python.result))):
        found.append("the result does not survive pickle")
    return found


def compare_outcomes(case: Case, r: Outcome, python: Outcome, read: float = 0.0) -> list[str]:
    """List the disagreements. `read` is the size of the data that the code read."""
    if case.refused is not None and case.refused != (r.error is not None):
        return [f"the case expects R to {'refuse' if case.refused else 'answer'}: {r.error}"]
    if r.error is not None or python.error is not None:
        agreed = r.error and python.error and _words(r.error) in _words(python.error)
        return [] if agreed else [f"error: {r.error!r} in R, {python.error!r} in Python"]

    calls = frozenset(re.findall(r"([\w.]+)\(", case.r))
    # All data of the cases has R's automatic row names, or names that are words.
    reference = with_roles(r.value, Origins(verb="", calls=calls, rows=sys.maxsize, inputs=[]))
    values = compare(reference, python.value, replace(case.rules, strict=True, read=read), "value")
    found = [str(difference) for difference in values.differences]
    for part in ("printed", "output", "messages"):
        texts = getattr(r, part), getattr(python, part)
        excused = values.prints_otherwise and same_but_for_noise(*texts, case.rules.rtol)
        if not excused and (diff := text_difference(*texts)):
            found.append(f"{part}:\n{diff}")
    warnings = [w for w in python.warnings if not any(part in w for part in case.our_warnings)]
    theirs = r.warnings if warnings else [w for w in r.warnings if w not in case.stray_warnings]
    if (
        len(warnings) != len(theirs)
        or not all(_words(a) in _words(b) for a, b in zip(theirs, warnings, strict=True))
        or not all(any(part in w for w in python.warnings) for part in case.our_warnings)
    ):
        found.append(f"warnings: {r.warnings[:5]} in R, {python.warnings[:5]} in Python")
    if r.stream != python.stream:
        found.append(f"random stream: at {r.stream[1]} in R, at {python.stream[1]} in Python")
    return found


def size_of(data: Any) -> float:
    """Return the size of an input, as the recorder measures what a statement reads."""
    numbers = (value for value in from_python(data).arrays() if value.is_numeric)
    return max((value.largest() * value.array.size**0.5 for value in numbers), default=0.0)


def _words(text: str) -> str:
    return " ".join(text.split())


def _changed(before: Any, after: Any) -> bool:
    differences = compare(from_python(before), from_python(after), BITS).differences
    return any(difference.kind != "incomparable" for difference in differences)
