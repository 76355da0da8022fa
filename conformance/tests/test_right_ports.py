"""Right ports pass: those in scikit-learn, scipy and pandas, with only what is free allowed."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from conformance.harness.right_ports import LIBRARY_PORTS
from rparity.verify.judge import judge_port
from rparity.verify.port import Port
from rparity.verify.recording import read_recording
from rparity.verify.report import report_text

# Some of the labs, as release 0.1.0 recorded them.
VERSION_1 = [
    replace(right, name=f"{right.name}-version-1", recording=partial(read_recording, stored))
    for stored in sorted((Path(__file__).parents[1] / "stored" / "version_1").iterdir())
    for right in LIBRARY_PORTS
    if right.name.startswith(f"{stored.stem}-")
]


@pytest.mark.parametrize("right", LIBRARY_PORTS + VERSION_1, ids=lambda right: right.name)
def test_a_right_port_passes(right):
    port, recording = Port(Path("lab.py"), [right.code]), right.recording()
    judgement = judge_port(recording, port, right.trace(port), right.settings)
    assert judgement.passed, "\n".join([report_text(judgement, recording), *judgement.errors])
    assert all(verdict.compared for verdict in judgement.variables.values())
