"""Finding R, and ending what a script started."""

import sys
import tracemalloc

import psutil
import pytest

from rparity.files.text import CannotRun
from rparity.verify import rscript
from rparity.verify.processes import run_process
from rparity.verify.rscript import find_rscript


def installed(home):
    program = home / "bin" / ("Rscript.exe" if sys.platform == "win32" else "Rscript")
    program.parent.mkdir(parents=True)
    program.touch(0o755)
    return program


def test_rscript_is_sought_from_the_installers_folders_up_to_the_flag(tmp_path, monkeypatch):
    for name in ("R_HOME", "LOCALAPPDATA"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PATH", str(tmp_path / "path" / "bin"))
    monkeypatch.setenv("ProgramFiles", str(tmp_path))
    monkeypatch.setattr(rscript, "_MACOS_HOME", str(tmp_path / "framework"))
    with pytest.raises(CannotRun, match="--rscript"):
        find_rscript()
    for home in ("framework", "R/R-4.9.1", "R/R-4.10.0", "home", "path"):
        program = installed(tmp_path / home)
        if home == "home":
            monkeypatch.setenv("R_HOME", str(tmp_path / home))
        assert find_rscript() == program
    own = installed(tmp_path / "own")
    assert find_rscript(own) == find_rscript(tmp_path / "own") == own
    with pytest.raises(CannotRun, match="not a program"):
        find_rscript(tmp_path / "absent")


@pytest.mark.parametrize("own_session", [False, True])
def test_a_time_out_ends_the_scripts_own_processes_too(tmp_path, own_session):
    code = (
        "import pathlib, subprocess, sys, time\n"
        "sleeper = [sys.executable, '-c', 'import time; time.sleep(60)']\n"
        f"child = subprocess.Popen(sleeper, start_new_session={own_session})\n"
        "pathlib.Path('child.txt').write_text(str(child.pid))\n"
        "time.sleep(60)"
    )
    assert "still running" in run_process([sys.executable, "-c", code], tmp_path, 1.5)
    try:
        child = psutil.Process(int((tmp_path / "child.txt").read_text()))
        _, alive = psutil.wait_procs([child], timeout=0.5)
        assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)
    except psutil.NoSuchProcess:
        pass


def test_only_the_end_of_stderr_is_kept(tmp_path):
    code = "import sys; sys.stderr.write('x' * 50_000_000); sys.exit('the cause')"
    tracemalloc.start()
    problem = run_process([sys.executable, "-c", code], tmp_path, 60)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert problem.endswith("the cause")
    assert peak < 5_000_000
    assert not list(tmp_path.iterdir())
