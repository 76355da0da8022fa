"""Check a value against a recording of R, inside pytest or an autograder."""

import os
from collections.abc import Iterable
from typing import Any

from rparity.verify.checking import checked_rubric
from rparity.verify.compare import python_name
from rparity.verify.from_python import from_port
from rparity.verify.judge import judge_variable
from rparity.verify.recording import Recording, read_recording
from rparity.verify.report import verdict_text
from rparity.verify.settings import ALL, Settings

__all__ = ["assert_matches_r", "read_recording"]


def assert_matches_r(
    value: Any,
    recording: str | os.PathLike[str] | Recording,
    name: str,
    *,
    allow: str | Iterable[str] = (),
    rtol: float | None = None,
    atol: float | None = None,
    ignore: Iterable[str] = (),
) -> None:
    """Raise AssertionError unless `value` agrees with the last value of one of R's variables.

    The recording's rubric applies, with what is allowed here.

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
    rtol, atol : float, optional
        Each real number may differ by `atol` (0) plus `rtol` (1e-10) times its own size.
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
    tolerances = [{} if size is None else {key: size} for size in (rtol, atol)]
    given = Settings({ALL: set(causes)}, tolerances[0], tolerances[1], {key}, left_out)
    settings = checked_rubric(recording, given)
    if name not in recording.histories:
        name = next(known for known in recording.histories if python_name(known) == key)
    verdict = judge_variable(recording, name, from_port(value), settings)
    if verdict.failed or not verdict.compared:
        raise AssertionError(verdict_text(verdict) if verdict.failed else "nothing was compared")
