"""``rparity grade``, against a stored recording whose lab reads marks.csv."""

import csv
import json
import os
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import psutil
import pytest

from rparity.cli import main
from rparity.files.notebook import notebook_text
from rparity.verify.grading import submissions

VERSION_2 = Path(__file__).with_name("version_2.json")
READ = "x = [int(n) for n in open('marks.csv').read().split()[1:]]\n"
RIGHT = READ + "total = sum(x)\ngroups = [1, 1, 0, 0]\n"


@pytest.fixture
def lab(tmp_path):
    shutil.copy(VERSION_2, tmp_path / "lab.json")
    (tmp_path / "marks.csv").write_text("mark\n1\n2\n10\n11\n")
    (tmp_path / "class").mkdir()
    return tmp_path


def hand_in(lab, files):
    for name, code in files.items():
        (lab / "class" / name).parent.mkdir(exist_ok=True, parents=True)
        (lab / "class" / name).write_bytes(code if isinstance(code, bytes) else code.encode())


def command(lab, *flags, source="class"):
    return ["grade", f"{lab}/lab.json", f"{lab}/{source}", "--out", f"{lab}/out", *flags]


def sheet(lab):
    with (lab / "out" / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row[0]: row[1:] for row in csv.reader(file)}


def test_a_class_is_marked_by_the_rubric_and_no_submission_stops_it(lab, capsys):
    alone = (
        "import os\nassert sorted(os.listdir()) == ['marks.csv', 'submission.py']\n"
        "open('marks.csv', 'w').close()\n"
    )
    cells = [READ, "1 / 0", "!pip install a \\\n  b\nget_ipython().system('x')", "total = 24"]
    hand_in(
        lab,
        {
            "สมชาย ใจดี/lab.py": RIGHT + alone,
            "=1+1.py": READ + "totl = 24\nraise ValueError('<script>alert(1)</script>')",
            "cells.ipynb": notebook_text(("code", cell) for cell in cells),
            "crash.py": READ + "total = 24\nimport os; os._exit(3)",
            "latin.py": b"x = '\xe9'",
            "slow.py": READ + "while True: pass",
            "essay.docx": "",
            ".ipynb_checkpoints/cells.ipynb": "",
        },
    )
    assert main(command(lab, "--timeout", "3")) == 0
    assert sheet(lab) == {
        "submission": ["score", "out_of", "x", "total", "groups"],
        "'=1+1.py": ["1", "4", "1", "0", "0"],
        "cells.ipynb": ["3", "4", "1", "2", "0"],
        "crash.py": ["3", "4", "1", "2", "0"],
        "latin.py": ["0", "4", "0", "0", "0"],
        "slow.py": ["1", "4", "1", "0", "0"],
        "สมชาย ใจดี/lab.py": ["4", "4", "1", "2", "1"],
    }
    assert (lab / "out" / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert "Skipped essay.docx: not a .py or .ipynb file" in capsys.readouterr().err
    pages = {path.name: path.read_text("utf-8") for path in (lab / "out").rglob("*.html")}
    assert len(pages) == 7
    assert not any("<script" in page for page in pages.values())
    assert "=1+1.py, line 3: ValueError: &lt;script&gt;" in pages["=1+1_py.html"]
    assert "The port calls it totl" in pages["=1+1_py.html"]
    for words in ("ran out of time", "ZeroDivisionError", "essay.docx", ".ipynb_checkpoints"):
        assert words in pages["class.html"]
    assert (lab / "marks.csv").stat().st_size
    assert main(command(lab)) == 2
    assert "pass --force" in capsys.readouterr().err


def test_the_feedback_says_what_a_submission_can_open_and_import(lab):
    hand_in(lab, {"a.py": "open('C:/Users/me/marks.csv')", "b.py": "import my_helpers"})
    assert main(command(lab)) == 0
    pages = {path.name: path.read_text("utf-8") for path in (lab / "out").rglob("*.html")}
    assert "exactly these paths: marks.csv." in pages["a_py.html"]
    assert "imports my_helpers, which the grading computer does not have" in pages["class.html"]


def test_a_students_own_verify_judges_by_the_same_rubric(lab, capsys):
    (lab / "mine.py").write_text(RIGHT)
    assert main(["verify", str(lab / "lab.json"), str(lab / "mine.py")]) == 0
    assert "allowed   groups" in capsys.readouterr().out


def test_names_in_a_zip_are_only_labels(lab):
    with zipfile.ZipFile(lab / "class.zip", "w") as archive:
        archive.writestr("../../out.py", RIGHT)
        archive.writestr(f"{lab}/OUT.py", READ)
        archive.writestr("__MACOSX/._a.py", "")
    before = set(lab.parent.rglob("*"))
    assert main(command(lab, source="class.zip")) == 0
    assert [row[0] for row in sheet(lab).values()] == ["score", "4", "1"]
    assert all(path.is_relative_to(lab / "out") for path in set(lab.parent.rglob("*")) - before)


def test_a_name_that_the_locale_cannot_write_stops_nothing(lab):
    with zipfile.ZipFile(lab / "class.zip", "w") as archive:
        archive.writestr("สมชาย.py", RIGHT)
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    grade = [sys.executable, "-m", "rparity", *command(lab, source="class.zip")]
    subprocess.run(grade, env=os.environ | locale, check=True)
    assert sheet(lab)["สมชาย.py"][0] == "4"
    assert len(list((lab / "out" / "feedback").iterdir())) == 1


def test_a_zip_past_the_limit_or_cut_short_is_refused(lab, monkeypatch, capsys):
    with zipfile.ZipFile(lab / "class.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.py", " " * 100_000)
    monkeypatch.setattr(submissions, "LARGEST_ZIP", 10_000)
    assert main(command(lab, source="class.zip")) == 2
    assert "the limit is" in capsys.readouterr().err
    (lab / "class.zip").write_bytes((lab / "class.zip").read_bytes()[:-30])
    assert main(command(lab, source="class.zip")) == 2
    assert "nor a whole zip" in capsys.readouterr().err
    assert not (lab / "out").exists()


def test_data_that_is_not_beside_the_recording_must_be_given(lab, capsys):
    hand_in(lab, {"a.py": RIGHT})
    (lab / "data").mkdir()
    (lab / "marks.csv").rename(lab / "data" / "marks.csv")
    assert main(command(lab)) == 2
    assert "give it with --data" in capsys.readouterr().err
    assert main(command(lab, "--data", f"{lab}/data")) == 0
    assert sheet(lab)["a.py"][0] == "4"


def test_a_recording_cannot_name_a_file_outside_its_folder(lab, capsys):
    hand_in(lab, {"a.py": RIGHT})
    content = json.loads(VERSION_2.read_bytes()) | {"files": ["../marks.csv"]}
    (lab / "lab.json").write_text(json.dumps(content))
    assert main(command(lab)) == 2
    assert "outside the lab's folder" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to catch")
@pytest.mark.parametrize("kind", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_keeps_the_marks_and_ends_every_process(lab, kind):
    told = lab / "workers.txt"
    endless = (
        "import multiprocessing, os, pathlib, time\n"
        "worker = multiprocessing.get_context('fork').Process(target=time.sleep, args=(60,))\n"
        "worker.start()\n"
        f"pathlib.Path({str(told)!r}).write_text(f'{{os.getpid()}} {{worker.pid}}')\n"
        "time.sleep(60)"
    )
    hand_in(lab, {"a.py": RIGHT, "b.py": endless, "c.py": RIGHT})
    (lab / "temp").mkdir()
    grading = subprocess.Popen(
        [sys.executable, "-m", "rparity", *command(lab, "--jobs", "1")],
        env=os.environ | {"TMPDIR": str(lab / "temp")},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while grading.poll() is None and not (told.exists() and told.read_text()):
        time.sleep(0.05)
    running = [psutil.Process(int(pid)) for pid in told.read_text().split()]
    grading.send_signal(kind)
    assert grading.wait(30) == 2
    assert list(sheet(lab)) == ["submission", "a.py"]
    assert "the run was stopped" in (lab / "out" / "class.html").read_text("utf-8")
    _, alive = psutil.wait_procs(running, timeout=0.5)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)
    assert not list((lab / "temp").iterdir())
