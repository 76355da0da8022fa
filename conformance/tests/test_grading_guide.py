"""Follow docs/grading.md: write its files, run its commands, and expect its output."""

import doctest
import shlex
import subprocess
import sys

from conformance.harness.doc_examples import blocks

PROGRAMS = {"python": [sys.executable], "rparity": [sys.executable, "-m", "rparity"]}
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def test_the_guide_works_as_written(tmp_path):
    statuses = []
    for language, text in blocks("grading.md"):
        first, rest = text[2:].split("\n", 1)
        if language == "text":
            assert (tmp_path / first).read_text("utf-8-sig") == rest
            continue
        if language != "console":
            (tmp_path / first).parent.mkdir(exist_ok=True)
            (tmp_path / first).write_text(text, "utf-8")
            continue
        program, *words = shlex.split(first)
        ran = subprocess.run(
            PROGRAMS[program] + words, cwd=tmp_path, capture_output=True, text=True, check=False
        )
        shown = ran.stdout + ran.stderr
        assert doctest.OutputChecker().check_output(rest, shown, LOOSELY), shown
        statuses.append(ran.returncode)
    assert statuses == [0, 0, 1, 0, 0]
