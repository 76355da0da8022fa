"""The public functions, and the R function that each stands for."""

import inspect
import re
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import rparity
from rparity import r
from rparity.base.tables import OneWayTable, Table
from rparity.plots.graphics.scatter import plot_xy
from rparity.translate.table import records
from rparity.values.result import Result

GENERICS = {
    name: getattr(rparity, name) for name in ("plot", "summary", "predict", "fitted", "coef")
}

# For each line "package function class ...": the function or its first method that exists, its
# package and its arguments. It runs apart, since loading proxy changes how R prints a dist.
_LOOK_UP = r"""
for (package in commandArgs(TRUE)) suppressMessages(loadNamespace(package))
for (words in strsplit(readLines("stdin"), " ")) {
  found <- get(words[2], asNamespace(words[1]))
  name <- words[2]
  for (class in words[-(1:2)]) {
    method <- getS3method(name, class, optional = TRUE, envir = asNamespace(words[1]))
    if (!is.null(method)) {
      found <- method
      name <- paste0(name, ".", class)
      break
    }
  }
  home <- if (is.primitive(found)) "base" else environmentName(environment(found))
  cat(home, name, setdiff(names(formals(args(found))), "..."), "\n")
}
"""


@dataclass(frozen=True)
class Original:
    package: str
    name: str
    arguments: tuple[str, ...]


def method_name(generic: str, kind: type) -> str:
    """Name the method that a class gets by the classes that it serves: ``plot(Hclust)``."""
    method = GENERICS[generic].dispatch(kind)
    kinds = [served for served, known in GENERICS[generic].registry.items() if known is method]
    served = "data" if list in kinds else ", ".join(sorted(known.__name__ for known in kinds))
    return f"{generic}({served})"


@cache
def public_functions() -> dict[str, Callable[..., Any]]:
    """Return every function by the name that a case calls it, but a generic as its methods."""
    found = {name: getattr(rparity, name) for name in rparity.PUBLIC if name not in GENERICS}
    found |= {f"r.{name}": getattr(r, name) for name in r.__all__}
    found |= {name: method for name, (method, _) in _methods().items()}
    found["plot(data)"] = plot_xy  # which the method hands its options to
    return {name: value for name, value in found.items() if inspect.isfunction(value)}


@cache
def pinned_versions() -> dict[str, str]:
    """Return the reference's R packages, in lower case, with their versions. R itself is base."""
    pins = (Path(__file__).parents[1] / "r-packages.txt").read_text()
    return {
        package: version.replace("_", "-")
        for package, version in re.findall(r"^r-(\w+)=(\S+)", pins, re.MULTILINE)
    }


@cache
def originals() -> dict[str, Original]:
    """Return R's side of each function and method that R has, apart from `rparity.r`."""
    runs = {record.runs: record for record in reversed(records()) if record.runs in rparity.PUBLIC}
    own = {r.runs: r for r in records() if r.runs == r.name.replace(".", "_") and r.runs in runs}
    asked = {
        name: [record.package, record.name]
        for name, record in (runs | own).items()
        if name in public_functions() and " " not in record.name  # R has no such helper
    }
    packages = sorted({package for package, _ in asked.values()})
    for name, (_, kind) in _methods().items():
        classes = ["default"] if name.endswith("(data)") else _r_classes(kind)
        asked[name] = ["stats", name.partition("(")[0], *classes]
    answer = subprocess.run(
        ["Rscript", "-e", _LOOK_UP, *packages],
        input="".join(" ".join(words) + "\n" for words in asked.values()),
        capture_output=True,
        text=True,
        check=True,
    )
    lines = map(str.split, answer.stdout.splitlines())
    return {
        name: Original(package, function, tuple(arguments))
        for name, (package, function, *arguments) in zip(asked, lines, strict=True)
        if function not in GENERICS  # else R has no method for that class
    }


def _methods() -> dict[str, tuple[Callable[..., Any], type]]:
    return {
        method_name(name, kind): (method, kind)
        for name, generic in GENERICS.items()
        for kind, method in generic.registry.items()
        if kind is not object
    }


def _r_classes(kind: type) -> list[str]:
    """Return R's classes of a result, and of its kinds: R has no method for ``twins`` itself."""
    if kind in (Table, OneWayTable):
        return ["table"]
    if kind is Result:
        return ["default"]
    return [name for known in (kind, *kind.__subclasses__()) for name in known.r_class]
