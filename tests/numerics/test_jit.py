"""The two tiers of a kernel, and the cache."""

import io
import math
import os
import subprocess
import sys
import threading

import numpy as np
import pytest

from rparity.numerics import jit, threads

LAB = """
import hashlib, sys
import numpy as np
from rparity import *
x = scale(data("USArrests"))
set_seed(1)
d = dist(x, "minkowski", p=3)
parts = [d, hclust(d).height, kmeans(x, 3).centers, prcomp(x).x, cmdscale(d), cor(x), rnorm(99)]
parts += [fanny(x, 2).membership, sammon(d, trace=False).points, isoMDS(d, trace=False).points]
parts.append(silhouette(np.arange(50) % 3, dist(x)))
print(hashlib.sha256(b"".join(np.asarray(part).tobytes() for part in parts)).hexdigest())
print(sys.modules.get("numba") is not None)
"""
ONE_KERNEL = """
import sys, rparity
print(rparity.cutree(dict(merge=[[-1, -2], [-3, 1]], height=[1, 2]), 2), "numba" in sys.modules)
"""


def run(code, **environment):
    done = subprocess.run(
        [sys.executable, "-W", "error", "-c", code],
        env=os.environ | {"RPARITY_KERNELS": ""} | environment,
        capture_output=True,
        text=True,
        check=False,
    )
    assert not done.stderr
    return done.stdout.splitlines()


def test_a_short_lab_needs_no_numba_and_has_the_compiled_bits(tmp_path):
    bits, imported = run(LAB, NUMBA_CACHE_DIR=str(tmp_path))
    assert imported == "False"
    assert run(LAB, RPARITY_KERNELS="compiled") == [bits, "True"]
    without = "import sys; sys.modules['numba'] = None\n" + LAB
    assert run(without, RPARITY_KERNELS="compiled") == [bits, "False"]


def test_eigen_leaves_scipy_linalg_unloaded_and_usable():
    code = """
import sys, rparity
print(rparity.eigen([[2, 1], [1, 2]]).values, "scipy.linalg" in sys.modules)
import scipy.linalg.cython_lapack
print("dstemr" in scipy.linalg.cython_lapack.__pyx_capi__, scipy.linalg.eigvalsh([[2, 1], [1, 2]]))
"""
    assert run(code) == ["[3. 1.] False", "True [1. 3.]"]


@jit.inlined
def _lower_sum(square):
    total = 0.0
    for i in range(len(square)):
        for value in square[i, : i + 1]:
            total += value
    return total


@jit.helper
def _twice_lower_sum(square):
    return 2 * _lower_sum(square)


def test_an_inlined_helper_counts_no_references():
    numba = pytest.importorskip("numba")
    inner, outer = jit.compiled(_lower_sum), jit.compiled(_twice_lower_sum)
    assert numba.njit(lambda square: outer(square))(np.ones((3, 3))) == 12
    (compiled,) = inner.overloads.values()
    assert not compiled.target_context.enable_nrt


def test_cached_kernels_load_without_the_compiler():
    run(ONE_KERNEL, RPARITY_KERNELS="compiled")
    asked = ONE_KERNEL + "print('numba.np.arraymath' in sys.modules)"
    assert run(asked, RPARITY_KERNELS="compiled") == ["[1 1 2] True", "False"]


@pytest.mark.parametrize("damaged", ["*.nbi", "*.nbc"])
def test_a_damaged_cache_is_rebuilt(tmp_path, damaged):
    settings = {"RPARITY_KERNELS": "compiled", "NUMBA_CACHE_DIR": str(tmp_path)}
    run(ONE_KERNEL, **settings)
    files = sorted(tmp_path.rglob(damaged))
    assert len(files) > 1
    for number, path in enumerate(files):
        path.write_bytes(path.read_bytes()[: 100 * number])
    assert run(ONE_KERNEL, **settings) == ["[1 1 2] True"]
    assert all(path.stat().st_size > 500 for path in files)


def test_a_full_disk_does_not_stop_a_call(tmp_path):
    pytest.importorskip("resource")
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
    settings = {"RPARITY_KERNELS": "compiled", "PYTHONDONTWRITEBYTECODE": "1"}
    assert run(full + ONE_KERNEL, NUMBA_CACHE_DIR=str(tmp_path), **settings) == ["[1 1 2] True"]


def at_the_edges(x, zero):
    return x[0] / zero, 1 / math.sqrt(zero), math.sqrt(-x[0]), math.log(zero), math.exp(1e3 * x[0])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("tier", ["plain", "compiled"])
def test_neither_tier_raises_or_warns_at_the_edges(monkeypatch, tier):
    monkeypatch.setenv("RPARITY_KERNELS", tier)
    found = jit.kernel(at_the_edges)(np.ones(1), 0.0)
    assert repr(found) == "(inf, inf, nan, -inf, inf)"


def test_large_work_compiles_at_once_and_says_so(monkeypatch, capsys, tmp_path):
    from numba.core import config

    monkeypatch.delenv("RPARITY_KERNELS", raising=False)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(config, "CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    kernel = jit.kernel(at_the_edges)
    with jit.expecting(1e9), jit.aside():
        kernel(np.ones(1), 0.0)
    assert kernel.dispatcher is None
    with jit.expecting(1e9):
        kernel(np.ones(1), 0.0)
    assert kernel.dispatcher is not None
    assert "rparity is compiling" in capsys.readouterr().err


def test_a_job_that_may_run_plain_stays_on_the_calling_thread(monkeypatch):
    monkeypatch.setattr(threads, "thread_count", lambda: 2)
    for is_running in (False, True):
        monkeypatch.setattr(jit.Kernel, "numba_is_running", is_running)
        used = threads.map_tasks(lambda _: threading.get_ident(), range(2), work=1e6)
        assert (threading.get_ident() in used) != is_running


def test_only_a_notebooks_own_stream_counts_as_watched(monkeypatch):
    from ipykernel.iostream import OutStream

    class Unconnected(OutStream):
        __module__ = OutStream.__module__

        def __init__(self):
            pass

        def close(self):
            pass

    monkeypatch.setattr(sys, "stderr", io.StringIO())
    assert not jit.is_watched()
    monkeypatch.setattr(sys, "stderr", Unconnected())
    assert jit.is_watched()


def test_an_unknown_tier_is_refused(monkeypatch):
    monkeypatch.setenv("RPARITY_KERNELS", "fast")
    with pytest.raises(ValueError, match="plain or compiled"):
        jit.kernel(at_the_edges)(np.ones(1), 0.0)
