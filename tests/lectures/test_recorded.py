"""The ports against R's recorded results. scripts/record_lectures.py makes those again."""

import hashlib
import json
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

from conformance.harness.scripts import LECTURE_PAIRS
from rparity.verify.checking import trace_here
from rparity.verify.judge import judge_port
from rparity.verify.port import Port
from rparity.verify.recording import read_recording
from rparity.verify.report import report_text
from rparity.verify.settings import Settings


@pytest.mark.parametrize(("script", "port"), LECTURE_PAIRS, ids=lambda path: path.name)
def test_port_gives_the_recorded_results(script, port, monkeypatch):
    stored = Path(__file__).with_name("recorded") / f"{script.stem}.json"
    digest = hashlib.sha256(script.read_bytes()).hexdigest()
    assert json.loads(stored.read_bytes())["script"]["sha256"] == digest, "record it again"

    monkeypatch.setattr(plt, "show", lambda: None)
    recording, code = read_recording(stored), Port.read(port)
    settings = Settings()
    judgement = judge_port(recording, code, trace_here(recording, code), settings)
    assert judgement.passed, report_text(judgement, recording)
