"""Stored recordings of each format version, which every later release must still read."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from rparity import dist, kmeans, set_seed, table
from rparity.cli import main
from rparity.testing import assert_matches_r, read_recording

VERSION_1 = Path(__file__).with_name("version_1.json")
X = pd.DataFrame({"u": [1, 2, 4, 8, 9, 11], "v": [3, 1, 4, 1, 5, 9]})


def test_version_1_opens_whole():
    set_seed(1)
    values = {
        "numbers": pd.Series([0.1, np.nan, np.nan, -np.inf], list("abcd")),
        "kinds": pd.Categorical(["y", None, "x"]),
        "frame": pd.DataFrame({"n": [1, 2], "s": ["ไข่", None]}, index=["p", "q"]),
        "x": X,
        "d": dist(X),
        "fit": kmeans(X, 2),
        "spread": X.std(),
        "tally": table(a=[1, 1, 2], b=["u", "v", "v"]),
    }
    recording = read_recording(VERSION_1)
    assert list(recording.variables) == list(values)
    assert (recording.printed_lines, recording.unseeded_line) == ([10], None)
    for name, value in values.items():
        assert_matches_r(value, recording, name)


def test_version_2_opens_whole():
    recording = read_recording(VERSION_1.with_name("version_2.json"))
    assert [step.line for step in recording.steps] == [1, 2, 3, 4, 5]
    assert (recording.files, recording.rubric.points) == (("marks.csv",), {"total": 2})
    assert (recording.steps[3].text, recording.steps[4].prints[0].array) == ("total 24 \n", [6])
    assert recording.steps[2].tree.distances.array.tolist() == [1, 9, 10, 8, 9, 1]
    assert_matches_r([1, 2, 10, 11], recording, "x")
    assert_matches_r([1, 1, 0, 0], recording, "groups")  # as its rubric allows


def test_a_failed_assertion_has_the_place_the_values_and_the_cause():
    with pytest.raises(AssertionError, match=r"(?s)\[1\] is 4.07\d+ in R, 3.71\d+ in .*ddof=1"):
        assert_matches_r(X.std(ddof=0), VERSION_1, "spread")
    assert_matches_r(X.std(ddof=0), VERSION_1, "spread", allow="divisor")


def _with(**changes):
    return json.dumps(json.loads(VERSION_1.read_bytes()) | changes)


def _with_value(**node):
    return _with(variables={"x": {"line": 1, "value": node}})


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (VERSION_1.read_text(encoding="utf-8")[:700], "cut short"),
        ("[" * 100_000, "cut short"),
        ("[]", "not a recording"),
        (_with(version=3), "upgrade rparity"),
        (_with(version="1"), "malformed"),
        (_with(variables=[]), "malformed"),
        (_with_value(type="double", values=["__import__('os')"]), "malformed"),
        (_with_value(type="double", values=[[1], [2]]), "malformed"),
        (
            _with_value(
                type="double", values=[1], attributes={"dim": {"type": "integer", "values": [9, 9]}}
            ),
            "malformed",
        ),
    ],
    ids=lambda value: value[:12],
)
def test_a_damaged_recording_is_refused(tmp_path, capsys, content, words):
    (tmp_path / "lab.json").write_text(content, encoding="utf-8")
    (tmp_path / "lab.py").write_text("x = 1")
    assert main(["verify", str(tmp_path / "lab.json"), str(tmp_path / "lab.py")]) == 2
    assert words in capsys.readouterr().err


@pytest.mark.parametrize(
    "flags",
    [
        ["--only", "y"],
        ["--allow", "sign"],
        ["--rtol", "y:1"],
        ["--atol", "nan"],
        ["--ignore", "fit$nope"],
        ["--points", "x:-1"],
    ],
)
def test_a_misspelt_flag_is_refused(flags):
    assert main(["verify", str(VERSION_1), __file__, *flags]) == 2
