"""The report of ``rparity verify``, for people and as JSON."""

import math
from collections import Counter
from typing import Any

import numpy as np

from rparity.values.conditions import listing
from rparity.verify.diagnosis import CAUSES
from rparity.verify.judge import Finding, Verdict, passed
from rparity.verify.recording import Recording

_MOST_FINDINGS = 12
_TINY, _CLOSE = 1e-8, 1e-3


def report_text(verdicts: list[Verdict], recording: Recording) -> str:
    lines = [verdict_text(verdict) for verdict in verdicts]
    counts = Counter(verdict.status for verdict in verdicts)
    lines += ["", ", ".join(f"{status}: {count}" for status, count in counts.items())]
    if shown := recording.printed_lines:
        lines.append(
            f"Not checked: {len(shown)} R {'results were' if len(shown) > 1 else 'result was'} "
            f"only printed ({listing('line', shown, 10)}). Assign a result to have it compared."
        )
    if passed(verdicts):
        lines.append(f"PASS: the port gives the answers of R {recording.r_version}.")
    elif any(verdict.failed for verdict in verdicts):
        lines.append(f"FAIL: the port differs from R {recording.r_version}.")
    else:
        lines.append("FAIL: nothing was compared.")
    return "\n".join(lines)


def verdict_text(verdict: Verdict) -> str:
    status = verdict.status.upper() if verdict.failed else verdict.status
    lines = [f"{status:8}{verdict.name}: {verdict.description}"]
    findings = sorted(verdict.findings, key=lambda finding: finding.allowed)
    for finding in findings[:_MOST_FINDINGS]:
        lines.append(f"{'':8}  {finding.difference}")
        for cause in finding.causes:
            lines.append(
                f"{'':8}    {'allowed' if finding.allowed else 'cause'}: {CAUSES[cause][0]}"
            )
        if not finding.allowed and (advice := _advice(verdict.name, finding)):
            lines.append(f"{'':8}    {advice}")
    if len(findings) > _MOST_FINDINGS:
        lines.append(f"{'':8}  and {len(findings) - _MOST_FINDINGS} more; --json lists them all")
    if verdict.unseeded_line:
        lines.append(f"{'':8}  cause: {_unseeded(verdict.unseeded_line)}")
    return "\n".join(lines)


def report_json(verdicts: list[Verdict], recording: Recording) -> dict[str, Any]:
    return {
        "passed": passed(verdicts),
        "r_version": recording.r_version,
        "printed_only": len(recording.printed_lines),
        "printed_lines": recording.printed_lines,
        "variables": [
            {
                "name": verdict.name,
                "status": verdict.status,
                "description": verdict.description,
                "unseeded": verdict.unseeded_line and _unseeded(verdict.unseeded_line),
                "differences": [_finding_json(verdict.name, f) for f in verdict.findings],
            }
            for verdict in verdicts
        ],
    }


def _finding_json(name: str, finding: Finding) -> dict[str, Any]:
    difference = finding.difference
    return {
        "path": difference.path,
        "kind": difference.kind,
        "text": difference.text,
        "place": difference.place,
        "r": _json_value(difference.r_value),
        "python": _json_value(difference.python_value),
        "size": difference.size,
        "causes": {cause: CAUSES[cause][0] for cause in finding.causes},
        "advice": _advice(name, finding),
        "allowed": finding.allowed,
    }


def _json_value(value: float | str | None) -> float | str | None:
    if isinstance(value, float) and math.isinf(value):
        return "Inf" if value > 0 else "-Inf"
    return value


def _unseeded(line: int) -> str:
    return (
        f"R used random numbers on line {line} with no set.seed before it, so no port can match "
        "what rests on them. Call set.seed in R, and set_seed with the same number in the port."
    )


def _advice(name: str, finding: Finding) -> str | None:
    difference = finding.difference
    if finding.causes:
        fixes = "; ".join(CAUSES[cause][1] for cause in finding.causes)
        return f"fix: {fixes}. To accept it: --allow {name}:{','.join(finding.causes)}"
    if difference.kind in ("missing", "incomparable"):
        return f"to leave it out: --ignore '{difference.path}'"
    if difference.size is None or difference.reference.type != "double":
        return None
    values = difference.reference.array
    largest = np.abs(values[np.isfinite(values)]).max(initial=0.0)
    if max(largest, difference.size) < _TINY:
        return f"both are tiny. If they are rounding noise: --atol {name}:{_above(difference.size)}"
    if difference.size < _CLOSE * largest:
        return (
            f"they are close. If that is enough: --rtol {name}:{_above(difference.size / largest)}"
        )
    return None


def _above(size: float) -> str:
    return f"1e{math.floor(math.log10(size)) + 1}"
