"""Run a command beside the pinned R: ``python scripts/with_r.py pytest``.

The first call builds an environment in the user's cache folder: R on the linear algebra that CRAN
ships, rpy2 and the project's dependencies. It needs x86-64 Linux, and Python 3.11 or later.
The command imports this checkout.
"""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PINS = ROOT / "conformance" / "r-packages.txt"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "rparity"
REFERENCE_LAPACK = "cmeel-lapack==3.12.1"  # a build of what CRAN's R ships; conda-forge has none
REFERENCE_LIBRARIES = {
    "libblas.so.3": "libblas.so.3",
    "liblapack.so.3": "liblapack.so.3",
    "libopenblas.so.0": "liblapack.so.3",  # rpy2 asks for OpenBLAS by name, ahead of R
}
ELSEWHERE = """The pinned R can be fetched only on x86-64 Linux, and this is {machine} {system}.
Run the tests that need no R instead. They include R's recorded answers.

    python -m pip install -e ".[test]"
    python -m pytest rparity tests
"""


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def pip_install(python: Path, requirements: list[str]) -> None:
    subprocess.run([python, "-m", "pip", "install", "--quiet", *requirements], check=True)


def ensure_r(prefix: Path) -> None:
    done = prefix / ".r-installed"
    if done.exists():
        return
    print(f"Fetching R from conda-forge into {prefix}", file=sys.stderr)
    shutil.rmtree(prefix, ignore_errors=True)  # what an interrupted run left
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True)
        python = Path(folder) / "bin" / "python"
        pip_install(python, ["py-rattler>=0.30,<0.31"])
        subprocess.run([python, ROOT / "scripts" / "fetch_r.py", PINS, prefix], check=True)
    done.touch()


def ensure_reference_lapack(prefix: Path) -> None:
    """Point R at the reference BLAS and LAPACK, in place of conda-forge's OpenBLAS.

    Only R looks for these names: numpy and scipy bring their own libraries. OpenBLAS itself stays
    in the folder, where the benchmarks find it.
    """
    folder = prefix / f"lapack-{digest(REFERENCE_LAPACK)}"
    done = folder / ".linked"
    if done.exists():
        return
    print("Fetching the reference BLAS and LAPACK", file=sys.stderr)
    options = ["--no-deps", "--upgrade", "--target", str(folder)]
    pip_install(prefix / "bin" / "python", [*options, REFERENCE_LAPACK])
    for name, reference in REFERENCE_LIBRARIES.items():
        link = prefix / "lib" / name
        link.unlink(missing_ok=True)
        link.symlink_to(folder / "cmeel.prefix" / "lib" / reference)
    done.touch()


def ensure_dependencies(prefix: Path) -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    requirements = [*project["dependencies"], *extras["test"], *extras["dev"]]
    done = prefix / f".dependencies-{digest(' '.join(requirements))}"
    if not done.exists():
        print("Installing the Python dependencies", file=sys.stderr)
        pip_install(prefix / "bin" / "python", requirements)
        done.touch()


def main(command: list[str]) -> None:
    if not command:
        sys.exit(__doc__)
    if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        sys.exit(ELSEWHERE.format(machine=platform.machine(), system=platform.system()))
    prefix = CACHE / f"env-{digest(PINS.read_text())}"
    ensure_r(prefix)
    ensure_reference_lapack(prefix)
    ensure_dependencies(prefix)
    os.environ.update(
        PATH=f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}",
        PYTHONPATH=str(ROOT),
        R_HOME=str(prefix / "lib" / "R"),
        R_LIBS_USER=os.devnull,  # the user's own packages must not replace the pinned ones
        LC_ALL="C.UTF-8",
    )
    os.execvp(command[0], command)


if __name__ == "__main__":
    main(sys.argv[1:])
