import hashlib
import importlib.util
import json
import subprocess

import pytest

from conformance.harness.scripts import exercises_script
from rparity import data, mona
from rparity.cli import main
from rparity.files.notebook import python_cells
from rparity.lectures.exercises import check_answer
from rparity.lectures.lessons import ANSWERS, lessons
from rparity.lectures.sections import sections


def test_every_section_has_a_whole_lesson():
    assert list(lessons()) == [section.name for section in sections()]
    for section in sections():
        assert len(section.lesson.exercises) == 2
        assert 0 < len(section.lesson.traps) == sum(bool(step.trap) for step in section.steps)


def test_the_answers_are_of_the_present_exercises():
    digest = hashlib.sha256(exercises_script().encode()).hexdigest()
    recorded = json.loads(ANSWERS.read_bytes())["script"]["sha256"]
    assert recorded == digest, "run scripts/record_lectures.py exercises"


@pytest.mark.parametrize(
    ("answer", "words"), [(59, "Right."), (58, "not R's answer"), (..., "Replace the three dots")]
)
def test_an_answer_is_judged_without_an_error(answer, words, capsys):
    check_answer("clustering_04_find_k_zoo", 2, answer)
    assert words in capsys.readouterr().out


def test_a_wrong_answer_gets_its_fix_and_no_flag_of_the_command_line(capsys):
    check_answer("clustering_07_mona_exam", 1, mona(data("exam").iloc[:, :3]).order - 1)
    check_answer("clustering_04_find_k_iris", 2, 0.503)
    printed = capsys.readouterr().out
    assert "fix: add 1\n" in printed
    assert printed.endswith("they are close\n")


@pytest.mark.parametrize("is_given", [True, False])
def test_the_first_cell_installs_rparity_where_it_is_missing(tmp_path, monkeypatch, is_given):
    source, commands = 'my "own" folder\'s/rparity.whl', []
    flags = ["--install-from", source] if is_given else []
    assert main(["lecture", "cohesion", "--notebooks", str(tmp_path), *flags]) == 0
    first = python_cells(tmp_path / "clustering_08_cohesion.ipynb")[0]
    monkeypatch.setattr(subprocess, "run", lambda command, check: commands.append(command))
    exec(first, {})
    assert not commands
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    exec(first, {} if is_given else {"input": lambda prompt: source})
    assert [command[1:] for command in commands] == [
        ["-m", "pip", "install", "--quiet", "--", source]
    ]
