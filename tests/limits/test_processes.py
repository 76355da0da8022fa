"""Threads, workers, a memory cap, a read-only install and a pipe."""

import io
import os
import shutil
import subprocess
import sys
import textwrap
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import rparity as rp
from rparity.numerics.threads import map_tasks

PACKAGE = Path(rp.__file__).parent
X = np.random.default_rng(0).normal(size=(900, 4))
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs fork, signals or a terminal")

WORK = """
import numpy as np
import rparity as rp

def work(seed):
    rp.set_seed(seed)
    x = rp.matrix(rp.rnorm(4000), ncol=4)  # large enough for the thread pool
    fit = rp.kmeans(x, 3, nstart=20, iter_max=50)
    return fit.tot_withinss, rp.agnes(x).ac, rp.pam(x, 2).id_med.tolist()
"""


def python(folder, *parts, **environment):
    """Run a script in a fresh process, and return what it wrote to its two pipes."""
    script = folder / "script.py"
    script.write_text("\n".join(map(textwrap.dedent, parts)), encoding="utf-8")
    env = os.environ | {"PYTHONPATH": str(PACKAGE.parent), "RPARITY_THREADS": "2"} | environment
    done = subprocess.run(
        [sys.executable, script], env=env, cwd=folder, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stderr
    return done.stdout, done.stderr


def test_calls_from_several_threads_give_the_same_results():
    jobs = [
        lambda: rp.agnes(X).height,
        lambda: rp.pam(X, 4).clustering,
        lambda: rp.kmeans(X, X[:5], iter_max=99).cluster,
        lambda: rp.cor(X.T).to_numpy(),
        lambda: rp.prcomp(X).x,
        lambda: rp.cmdscale(rp.dist(X[:300])),
    ]
    expected = [job() for job in jobs]
    with ThreadPoolExecutor(6) as pool:
        for found, alone in zip(pool.map(lambda job: job(), jobs * 4), expected * 4, strict=True):
            np.testing.assert_allclose(found, alone, rtol=0, atol=1e-12)


def test_threads_take_turns_at_the_one_stream():
    rp.set_seed(1)
    expected = np.sort(rp.runif(200 * 5000))
    rp.set_seed(1)
    with ThreadPoolExecutor(4) as pool:
        drawn = np.concatenate(list(pool.map(rp.runif, [5000] * 200)))
    np.testing.assert_array_equal(np.sort(drawn), expected)


@pytest.mark.parametrize("method", [pytest.param("fork", marks=posix), "spawn"])
def test_multiprocessing_workers_give_the_parents_results(tmp_path, method):
    main = f"""
        if __name__ == "__main__":
            import multiprocessing
            expected = [work(1), work(2)]  # which starts the parent's threads before the fork
            with multiprocessing.get_context({method!r}).Pool(2) as pool:
                print(pool.map_async(work, [1, 2]).get(200) == expected)
    """
    assert python(tmp_path, WORK, main)[0] == "True\n"


def test_joblib_workers_give_the_parents_results_and_take_read_only_maps(tmp_path):
    main = """
        from joblib import Parallel, delayed
        print(Parallel(2)(delayed(work)(seed) for seed in (1, 2)) == [work(1), work(2)])
        x = np.random.default_rng(0).normal(size=(200, 3))
        [tree] = Parallel(2, max_nbytes=1)([delayed(rp.hclust)(rp.dist(x))])
        print(np.array_equal(tree.merge, rp.hclust(rp.dist(x)).merge))
    """
    assert python(tmp_path, WORK, main)[0] == "True\nTrue\n"


@posix
def test_forked_workers_each_get_their_own_stream(tmp_path):
    script = """
        import multiprocessing
        import rparity as rp

        def distinct_draws():
            context = multiprocessing.get_context("fork")
            queue = context.Queue()
            for _ in range(3):
                context.Process(target=lambda: queue.put(tuple(rp.runif(3)))).start()
            return len({queue.get(timeout=100) for _ in range(3)} | {tuple(rp.runif(3))})

        rp.runif(1)
        print(distinct_draws())
        rp.set_seed(1)
        print(distinct_draws())
    """
    assert python(tmp_path, script)[0].split() == ["4", "4"]


@pytest.mark.skipif(sys.platform != "linux", reason="caps the address space")
def test_under_a_memory_cap_large_jobs_are_refused_and_small_ones_run(tmp_path):
    script = """
        import resource, time
        import numpy as np, psutil
        import rparity as rp

        rows = np.random.default_rng(0).normal(size=(1_000_000, 2))
        small = rp.agnes(rows[:900]).ac
        given = rp.dist(rows[:9000])  # fits, but its square does not
        cap = psutil.Process().memory_info().vms + 300_000_000
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
        jobs = [rp.dist, rp.agnes, lambda x: rp.pam(x, 3), lambda x: rp.cmdscale(rp.dist(x))]
        calls = [(job, x) for job in jobs for x in (rows, rows[:20_000])]
        calls += [(job, given) for job in (rp.as_matrix, rp.hclust)]
        for job, x in [*calls, (lambda d: rp.cmdscale(d, eig=True), given)]:
            start = time.process_time()
            try:
                job(x)
            except ValueError as refusal:
                print(time.process_time() - start, refusal)
        assert rp.agnes(rows[:900]).ac == small
    """
    refusals = python(tmp_path, script)[0].splitlines()
    assert len(refusals) == 11
    for refusal in refusals:
        assert float(refusal.split()[0]) < 5
        assert "B of memory" in refusal
        assert "clara" in refusal or "sample" in refusal


def test_an_install_with_no_writable_cache_compiles_in_memory(tmp_path):
    installed = tmp_path / "site" / "rparity"
    shutil.copytree(PACKAGE, installed, ignore=shutil.ignore_patterns("__pycache__"))
    # A file in a folder's place stops even root, whom permissions do not.
    blocked = tmp_path / "blocked"
    for path in [
        blocked,
        *(init.with_name("__pycache__") for init in installed.rglob("__init__.py")),
    ]:
        path.touch()
    before = set(tmp_path.rglob("*")) | {tmp_path / "script.py"}
    output, errors = python(
        tmp_path,
        "import rparity as rp; print(rp.__file__, rp.cutree(rp.hclust(rp.dist([0, 1, 5])), 2))",
        PYTHONPATH=str(installed.parent),
        RPARITY_KERNELS="compiled",
        **dict.fromkeys(
            ["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR", "LOCALAPPDATA"], str(blocked)
        ),
    )
    assert (output, errors) == (f"{installed / '__init__.py'} [1 1 2]\n", "")
    assert set(tmp_path.rglob("*")) == before


def test_importing_everything_loads_no_heavy_library_and_shadows_no_builtin(tmp_path):
    script = """
        import builtins, sys
        import rparity
        print(set(rparity.__all__) & set(dir(builtins)))
        heavy = {"matplotlib", "plotnine", "scipy.linalg", "scipy.stats", "tqdm", "lark", "rpy2"}
        print(heavy & set(sys.modules))
    """
    assert python(tmp_path, script)[0].split() == ["set()", "set()"]


@pytest.mark.parametrize("terminal", [True, False])
def test_a_progress_bar_shows_in_a_terminal_and_never_in_a_pipe(monkeypatch, terminal):
    class Stream(io.StringIO):
        def isatty(self):
            return terminal

    monkeypatch.setattr(sys, "stderr", Stream())
    map_tasks(time.sleep, [0.4, 1.6], work=1e9, label="waiting")
    assert ("waiting" in sys.stderr.getvalue()) if terminal else not sys.stderr.getvalue()
