"""R's answers to the cases, recorded so that they can be checked where there is no R.

Each module of cases has one compressed file, with a line of JSON for each case. To keep the files
small, the random stream is kept as a digest, and a large answer as a sample.
"""

import hashlib
import json
import lzma
import math
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from conformance.harness.case import Case
from conformance.harness.check import disagreements_with
from conformance.harness.drawing import Drawn
from conformance.harness.outcome import Outcome
from rparity.numerics.types import Bools, Floats
from rparity.verify.from_r import from_r
from rparity.verify.value import Value

STORE = Path(__file__).parents[2] / "tests" / "parity" / "recorded"
_LARGE = 10_000  # characters of JSON
_WHOLE_ROWS = 40
_SAMPLED_ROWS = 16
_SAMPLED_LINES = 12
_NEARLY_LARGEST = 1 - 1e-6  # so that rounding does not choose between equally large numbers


def keys_of(cases: list[Case]) -> list[str]:
    """Name each case by what R is asked. Cases that differ only in their data are numbered."""
    seen: Counter[str] = Counter()
    keys = []
    for case in cases:
        asked = json.dumps([case.r, case.seed, case.printed, isinstance(case, Drawn)])
        seen[asked] += 1
        keys.append(f"{_digest(asked)}-{seen[asked]}")
    return keys


def write_store(module: str, cases: list[Case], answers: list[dict[str, Any]]) -> None:
    lines = (
        json.dumps({"key": key} | _entry(case, answer), separators=(",", ":")) + "\n"
        for key, case, answer in zip(keys_of(cases), cases, answers, strict=True)
    )
    STORE.mkdir(parents=True, exist_ok=True)
    (STORE / f"{module}.jsonl.xz").write_bytes(lzma.compress("".join(lines).encode()))


@cache
def read_store(module: str) -> dict[str, dict[str, Any]]:
    """Return a module's entries by their keys; none if it has not been recorded."""
    path = STORE / f"{module}.jsonl.xz"
    lines = lzma.decompress(path.read_bytes()).splitlines() if path.exists() else []
    return {entry["key"]: entry for entry in map(json.loads, lines)}


def recorded_disagreements(case: Case, entry: dict[str, Any]) -> list[str]:
    """List how a case's Python differs from what `write_store` kept of R's answer."""

    def shorten(outcome: Outcome) -> Outcome:
        outcome = replace(outcome, stream=_short_stream(outcome.stream))
        if not entry["sampled"]:
            return outcome
        return replace(outcome, value=_sampled(outcome.value), printed=_start(outcome.printed))

    return disagreements_with(case, entry["answer"], shorten)


def _entry(case: Case, answer: dict[str, Any]) -> dict[str, Any]:
    if isinstance(case, Drawn) or case.departure:  # a departure's own check may read any part
        return {"sampled": False, "answer": answer}
    answer = answer | {"stream": _short_stream(answer["stream"])}
    if sampled := len(json.dumps(answer)) > _LARGE:
        answer |= {"value": _sampled_json(answer["value"]), "printed": _start(answer["printed"])}
    return {"sampled": sampled, "answer": answer}


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _short_stream(stream: list[int]) -> list[int]:
    """Keep the stream's kind and position, and a digest of its state."""
    if len(stream) <= 3:
        return stream
    return [*stream[:2], int(_digest(json.dumps(stream)), 16)]


def _start(text: str) -> str:
    return "\n".join(text.split("\n")[:_SAMPLED_LINES])


def _is_kept(numbers: Floats) -> Bools:
    """Mark evenly spaced rows, NA, and each column's largest number, which scales the tolerance."""
    sizes = np.where(np.isfinite(numbers), np.abs(numbers), 0.0)
    kept = np.isnan(numbers) | (sizes > _NEARLY_LARGEST * sizes.max(axis=0, initial=0.0))
    rows = len(numbers)
    kept[:: 1 if rows <= _WHOLE_ROWS else math.ceil(rows / _SAMPLED_ROWS)] = True
    return kept


def _sampled(value: Value) -> Value:
    """Set the numbers outside the sample to zero. Shapes and names are kept."""
    array = value.array
    if value.is_numeric and array.ndim:
        array = np.where(_is_kept(array), array, 0.0)
    return replace(
        value,
        array=array,
        items=tuple(map(_sampled, value.items)),
        attributes={name: _sampled(inner) for name, inner in value.attributes.items()},
    )


def _sampled_json(node: dict[str, Any]) -> dict[str, Any]:
    """Drop from R's snapshot the doubles that `_sampled` will not look at."""
    if node["type"] == "list":
        return node | {"values": [_sampled_json(item) for item in node["values"]]}
    value = from_r(node)
    if value.type != "double":  # dates and times are read as text
        return node
    kept = _is_kept(value.array).ravel(order="F")
    values = [number if keep else 0 for number, keep in zip(node["values"], kept, strict=True)]
    return node | {"values": values}
