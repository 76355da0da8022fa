"""Right ports pass: those in scikit-learn, scipy and pandas, with only what is free allowed."""

from pathlib import Path

import pytest

from conformance.harness.right_ports import LIBRARY_PORTS
from rparity.verify.judge import judge_port
from rparity.verify.port import Port
from rparity.verify.report import report_text


@pytest.mark.parametrize("right", LIBRARY_PORTS, ids=lambda right: right.name)
def test_a_right_port_passes(right):
    port, recording = Port(Path("lab.py"), [right.code]), right.recording()
    judgement = judge_port(recording, port, right.trace(port), right.settings)
    assert judgement.passed, "\n".join([report_text(judgement, recording), *judgement.errors])
    assert all(verdict.compared for verdict in judgement.variables.values())
