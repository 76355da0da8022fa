"""The built package, used from outside the checkout and with no R."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_a_wheel_built_from_the_sdist_runs_the_lecture(tmp_path):
    def run(*command, **environment):
        done = subprocess.run(
            command,
            cwd=tmp_path,
            env=os.environ | environment,
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", "dist", ROOT)
    (wheel,) = (tmp_path / "dist").glob("*.whl")
    run(
        sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", "site", wheel
    )

    alone = {"PYTHONPATH": str(tmp_path / "site"), "PATH": ""}
    command = tmp_path / "site" / "bin" / "rparity"
    assert "R>  iris.pam <- pam(" in run(command, "lecture", "pam_iris", **alone)
    assert (tmp_path / "lecture" / "clustering_05_pam_iris_1.png").exists()
    assert "x = np.arange(1, 4)" in run(command, "translate", "-e", "x <- 1:3", **alone)
    for resource in ("verify/record.R", "datasets/CREDITS.md", "py.typed"):
        assert (tmp_path / "site" / "rparity" / resource).exists()
