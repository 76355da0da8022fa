"""The report of ``rparity verify``, for people and as JSON."""

import math
from collections import Counter
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from rparity.verify.causes import CAUSES
from rparity.verify.recording import Recording
from rparity.verify.verdicts import Finding, Judgement, Note, Verdict

_MOST_FINDINGS, _MOST_NAMED = 12, 12
_TINY, _CLOSE = 1e-8, 1e-3
_MARGIN = " " * 10


class _Advice(NamedTuple):
    words: str = ""
    flag: str = ""  # a sentence that offers one, for readers who have a command line

    def text(self, offers_flags: bool) -> str:
        return ". ".join(filter(None, self)) if offers_flags else self.words


def report_text(judgement: Judgement, recording: Recording) -> str:
    verdicts = judgement.verdicts
    first = next((verdict for verdict in verdicts if verdict.failed), None)
    lines: list[str] = []
    for verdict in verdicts:
        if verdict.follows is not None:
            continue
        text = verdict_text(verdict, is_first=verdict is first and judgement.counts.differing > 1)
        if followers := [later.label for later in verdicts if later.follows is verdict]:
            text += f"\n{_MARGIN}  so these differ too: {_listed(followers)}"
        if text not in lines[-1:]:  # as the values that a loop prints
            lines.append(text)
    counts = Counter(verdict.status for verdict in verdicts)
    lines += ["", ", ".join(f"{status}: {count}" for status, count in counts.items())]
    return "\n".join([*lines, conclusion(judgement, recording)])


def conclusion(judgement: Judgement, recording: Recording) -> str:
    """Return the verdict line."""
    counts = judgement.counts
    if judgement.errors:
        outcome = "ERROR: the port raised an error."
    elif judgement.passed:
        outcome = f"PASS: the port gives the answers of R {recording.r_version}."
    elif counts.differing:
        outcome = f"FAIL: the port differs from R {recording.r_version}."
    else:
        outcome = "FAIL: nothing was compared."
    return f"{outcome} Unchecked: {counts.unchecked} of R's {len(judgement.verdicts)} results."


def verdict_text(verdict: Verdict, is_first: bool = False, offers_flags: bool = True) -> str:
    status = verdict.status.upper() if verdict.failed else verdict.status
    mark = f"  <- the first difference, at line {verdict.line} of R" if is_first else ""
    lines = [f"{status:{len(_MARGIN)}}{verdict.label}: {verdict.description}{mark}"]
    return f"\n{_MARGIN}  ".join(lines + details(verdict, offers_flags))


def details(verdict: Verdict, offers_flags: bool = True) -> list[str]:
    """Return the lines that stand under a verdict."""
    lines = []
    findings = sorted(verdict.findings, key=lambda finding: finding.allowed)
    for reasons, alike in groupby(
        findings[:_MOST_FINDINGS], partial(_reasons, verdict, offers_flags)
    ):
        lines += [*(str(finding.difference) for finding in alike), *reasons]
    if len(findings) > _MOST_FINDINGS:
        lines.append(f"and {len(findings) - _MOST_FINDINGS} more; --json lists them all")
    for note in verdict.notes:
        fix = note.fix or CAUSES[note.cause].fix
        advice = _Advice(f"fix: {fix}", note.flag and f"To accept it: {note.flag}")
        lines += [f"cause: {_note_text(note)}", advice.text(offers_flags)]
    if verdict.lacking:
        parts = [path.partition("$")[2] or path for path in verdict.lacking]
        lines.append(f"not compared: {_listed(parts)}")
    return lines


def _reasons(verdict: Verdict, offers_flags: bool, finding: Finding) -> list[str]:
    word = "allowed" if finding.allowed else "cause"
    lines = [f"  {word}: {CAUSES[cause].found}" for cause in finding.causes]
    advice = "" if finding.allowed else _advice(verdict, finding).text(offers_flags)
    return [*lines, f"  {advice}"] if advice else lines


def report_json(judgement: Judgement, recording: Recording) -> dict[str, Any]:
    report = {
        "passed": judgement.passed,
        "r_version": recording.r_version,
        **judgement.counts._asdict(),
        "printed_only": len(recording.printed_lines),
        "printed_lines": recording.printed_lines,
        "variables": [_verdict_json(verdict) for verdict in judgement.variables.values()],
        "results": [_verdict_json(verdict) for verdict in judgement.verdicts],
    }
    return report | {"error": "\n".join(judgement.errors)} if judgement.errors else report


def _verdict_json(verdict: Verdict) -> dict[str, Any]:
    notes = {note.cause: _note_text(note) for note in verdict.notes}
    return {
        "name": verdict.variable,
        "line": verdict.line,
        "status": verdict.status,
        "description": verdict.description,
        "follows": verdict.follows and verdict.follows.label,
        "causes": notes,
        "unseeded": notes.get("unseeded"),
        "not_compared": verdict.lacking,
        "differences": [_finding_json(verdict, finding) for finding in verdict.findings],
    }


def _finding_json(verdict: Verdict, finding: Finding) -> dict[str, Any]:
    difference = finding.difference
    return {
        "path": difference.path,
        "kind": difference.kind,
        "text": difference.text,
        "place": difference.place,
        "r": _json_value(difference.r_value),
        "python": _json_value(difference.python_value),
        "size": difference.size,
        "causes": {cause: CAUSES[cause].found for cause in finding.causes},
        "advice": _advice(verdict, finding).text(offers_flags=True) or None,
        "allowed": finding.allowed,
    }


def _json_value(value: float | str | None) -> float | str | None:
    if isinstance(value, float) and math.isinf(value):
        return "Inf" if value > 0 else "-Inf"
    return value


def _listed(words: list[str]) -> str:
    words = list(dict.fromkeys(words))
    more = f" and {len(words) - _MOST_NAMED} more" if len(words) > _MOST_NAMED else ""
    return ", ".join(words[:_MOST_NAMED]) + more


def _note_text(note: Note) -> str:
    return ". ".join(filter(None, [CAUSES[note.cause].found, note.detail]))


def _advice(verdict: Verdict, finding: Finding) -> _Advice:
    difference = finding.difference
    scope = f"{verdict.variable}:" if verdict.variable else ""
    if finding.causes:
        fixes = "; ".join(CAUSES[cause].fix for cause in finding.causes)
        return _Advice(f"fix: {fixes}", f"To accept it: --allow {scope}{','.join(finding.causes)}")
    if difference.kind == "missing" and verdict.variable:
        return _Advice(flag=f"to leave it out: --ignore '{difference.path}'")
    if not difference.size or difference.reference.type != "double":
        return _Advice()
    theirs, ours = difference.reference.array, difference.port.array
    if max(difference.reference.largest(), difference.size) < _TINY:
        flag = f"--atol {scope}{_above(difference.size)}"
        return _Advice("both are tiny", f"If they are rounding noise: {flag}")
    with np.errstate(all="ignore"):
        share = float(np.nanmax(np.abs(theirs - ours) / np.abs(theirs), initial=0.0))
    if 0 < share < _CLOSE:
        return _Advice("they are close", f"If that is enough: --rtol {scope}{_above(share)}")
    return _Advice()


def _above(size: float) -> str:
    return f"1e{math.floor(math.log10(size)) + 1}"
