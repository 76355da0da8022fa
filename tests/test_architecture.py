"""The rules of docs/architecture.md that a program can hold."""

import ast
import builtins
import graphlib
import importlib
import inspect
import pkgutil
import subprocess
import sys
from pathlib import Path

import pytest

import rparity
from rparity.numerics import jit

PACKAGE = Path(rparity.__file__).parent
# A folder imports only from those before it in this list.
FOLDERS = [
    *("numerics", "values", "files", "base"),
    *(
        "proximity",
        "partition",
        "hierarchy",
        "reduction",
        "validation",
        "anomaly",
        "classification",
    ),
    *(
        "datasets",
        "plots",
        "r",
        "__init__",
        "verify",
        "translate",
        "lectures",
    ),
    *("testing", "sklearn", "cli", "__main__"),
]
SOURCES = [path for path in sorted(PACKAGE.rglob("*.py")) if path.parent.name != "ports"]


def imported_modules(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            inside = PACKAGE.parent / node.module.replace(".", "/")
            for alias in node.names:
                is_module = any(inside.glob(f"{alias.name}.py")) or (inside / alias.name).is_dir()
                yield f"{node.module}.{alias.name}" if is_module else node.module


def test_imports_point_one_way():
    backwards = []
    for path in SOURCES:
        own = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for module in imported_modules(path):
            top, part, *_ = [*module.split("."), None]
            if top == "rparity":
                wrong = FOLDERS.index(part or "__init__") > FOLDERS.index(own)
            else:
                wrong = top in ("rpy2", "conformance", "benchmarks", "pytest")
                wrong |= top == "sklearn" and own != "sklearn"
            if wrong:
                backwards.append(f"{path.relative_to(PACKAGE)} imports {module}")
    assert not backwards


def test_no_files_import_each_other_in_a_circle():
    graph = {}
    for path in SOURCES:
        parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
        graph[".".join(parts).removesuffix(".__init__")] = set(imported_modules(path))
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) > len(SOURCES)


def test_kernels_call_only_kernels_of_their_own_file():
    """numba's cache would keep a stale copy of a callee from another file."""
    kernels = 0
    for found in pkgutil.walk_packages(rparity.__path__, "rparity."):
        names = vars(importlib.import_module(found.name))
        for callee in filter(jit._is_callee, names.values()):
            kernels += 1
            function = inspect.unwrap(callee)
            used = [function.__globals__.get(name) for name in function.__code__.co_names]
            homes = {other.__module__ for other in filter(jit._is_callee, used)}
            assert homes <= {function.__module__, "rparity.numerics.intrinsics"}, function.__name__
    assert kernels > 50


def test_the_star_import_hides_no_builtin():
    assert not set(rparity.__all__) & set(vars(builtins))


@pytest.mark.parametrize("heavy", ["matplotlib", "plotnine", "scipy", "numba", "lark"])
def test_the_star_import_loads_nothing_heavy(heavy):
    code = f"import sys; from rparity import *; sys.exit({heavy!r} in sys.modules)"
    assert (
        subprocess.run([sys.executable, "-c", code], cwd=PACKAGE.parent, check=False).returncode
        == 0
    )
