"""Check a value against a recording of R, inside pytest or an autograder."""

import os
from collections.abc import Iterable
from typing import Any

from rparity.verify.compare import EXACT, python_name
from rparity.verify.from_python import from_port
from rparity.verify.judge import ALL, Settings, judge_variable, passed
from rparity.verify.recording import Recording, read_recording
from rparity.verify.report import verdict_text

__all__ = ["assert_matches_r", "read_recording"]


def assert_matches_r(
    value: Any,
    recording: str | os.PathLike[str] | Recording,
    name: str,
    *,
    allow: str | Iterable[str] = (),
    rtol: float = EXACT.rtol,
    atol: float = EXACT.atol,
    ignore: Iterable[str] = (),
) -> None:
    """Raise AssertionError unless `value` agrees with a variable that R recorded.

    Parameters
    ----------
    value : anything
        The port's value.
    recording : path or Recording
        A file from ``rparity record``, or what `read_recording` made of it.
    name : str
        R's variable, in R's spelling or Python's.
    allow : str or list of str
        Causes of a difference to accept, as for ``rparity verify --allow``.
    rtol, atol : float
        Real numbers may differ by `atol` plus `rtol` times the component's largest magnitude.
    ignore : list of str
        Components to leave out, such as ``"iter"`` or ``"silinfo$widths"``.
    """
    __tracebackhide__ = True
    if not isinstance(recording, Recording):
        recording = read_recording(recording)
    key = python_name(name)
    causes = allow.split(",") if isinstance(allow, str) else allow
    parts = [ignore] if isinstance(ignore, str) else ignore
    left_out = {f"{key}${python_name(part)}" for part in parts}
    settings = Settings({ALL: set(causes)}, {ALL: rtol}, {ALL: atol}, {key}, left_out)
    settings.check(recording)
    if name not in recording.variables:
        name = next(known for known in recording.variables if python_name(known) == key)
    verdict = judge_variable(recording, name, from_port(value), settings)
    if not passed([verdict]):
        raise AssertionError(verdict_text(verdict) if verdict.failed else "nothing was compared")
