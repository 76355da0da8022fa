"""Time ``rparity grade`` on a class against just running its ports, and time ``rparity record``.

``python -m benchmarks.grading [SUBMISSIONS]`` runs these alone, by default on a class of 120.
"""

import os
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from benchmarks.timing import Timing
from rparity.numerics.threads import thread_count

_LABS = Path(__file__).parents[1] / "conformance" / "labs" / "library_ports.toml"
_MOST_AS_LONG = 1.2
_IN_RPARITY = """
from rparity import *
from rparity import r
iris = data("iris")
set_seed(1)
x = iris.iloc[:, 0:4]
km = kmeans(x, 3, nstart=25)
sizes = table(km.cluster)
crossed = table(km.cluster, iris.Species)
profile = aggregate(x, {"cluster": km.cluster}, r.mean)
"""
# As `grade` runs them: side by side, with one thread each.
_ONE_THREAD = {f"{name}_NUM_THREADS": "1" for name in ("OMP", "OPENBLAS", "MKL", "NUMBA")}


def _python(*words: str | Path) -> float:
    start = time.perf_counter()
    environment = os.environ | _ONE_THREAD
    subprocess.run([sys.executable, *words], env=environment, capture_output=True, check=True)
    return time.perf_counter() - start


def _grading(count: int = 120) -> Timing:
    """Half of the class uses rparity, and half scikit-learn. One in seven has another k."""
    labs = tomllib.loads(_LABS.read_text("utf-8"))
    lab = labs["kmeans_iris"]
    kinds = [code for port in lab["ports"] for code in (_IN_RPARITY, labs["preamble"] + port)]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "class").mkdir()
        (folder / "lab.R").write_text(lab["r"])
        ports = [folder / "class" / f"student_{number}.py" for number in range(count)]
        for number, code in enumerate(islice(cycle(kinds), count)):
            ports[number].write_text(code.replace("3, n", "4, n") if number % 7 == 6 else code)
        _python("-m", "rparity", "record", folder / "lab.R", "--allow", "labels")
        with ThreadPoolExecutor(thread_count()) as pool:
            list(pool.map(_python, ports[:2]))  # fills the caches
            start = time.perf_counter()
            list(pool.map(_python, ports))
            plain = time.perf_counter() - start
        grade = ("grade", folder / "lab.json", folder / "class", "--out", folder / "marks")
        graded = _python("-m", "rparity", *grade)
    ratio = f"{graded / plain:.2f} times as long as just running them (target {_MOST_AS_LONG})"
    return Timing(f"`rparity grade` of {count} submissions, {ratio}", graded, target=None)


def _recording() -> Timing:
    with tempfile.TemporaryDirectory() as name:
        script = Path(name, "lab.R")
        script.write_text("set.seed(1)\nx <- matrix(rnorm(3000 * 4), 3000)\nd <- dist(x)\n")
        seconds = _python("-m", "rparity", "record", script)
    return Timing("`rparity record` of a `dist` of 3,000 rows", seconds, target=None)


GRADING: dict[str, Callable[[], Timing]] = {"grade": partial(_grading, 30), "record": _recording}

if __name__ == "__main__":
    for timing in (_recording(), _grading(*map(int, sys.argv[1:]))):
        print(f"{timing.name}: {timing.ours:.2f} s")
