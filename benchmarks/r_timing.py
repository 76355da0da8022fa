"""Time R code on CRAN's libraries, which the conformance suite uses, and on the faster OpenBLAS."""

import multiprocessing
import os
import re
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any
from unittest.mock import patch

from benchmarks.repeats import median_seconds
from conformance.harness.live_r import harness, r, to_r

# The clock runs inside R, so that rpy2 adds nothing to R's time.
_R_TIMER = """function(code, data, seed) {
  code <- parse(text = code)
  scope <- list2env(data, parent = globalenv())
  set.seed(seed)
  sink(nullfile())
  on.exit(sink())
  suppressMessages(suppressWarnings({
    start <- Sys.time()
    eval(code, scope)
    end <- Sys.time()
  }))
  as.double(end) - as.double(start)
}"""


def seconds_in_r(code: str, data: dict[str, Any], seed: int) -> float:
    harness()
    for package in re.findall(r"(\w+)::", code):  # loading one is no part of the job
        r(f"suppressMessages(loadNamespace('{package}'))")
    timer, r_data = r(_R_TIMER), to_r(data)
    return median_seconds(lambda: timer(code, r_data, seed)[0])


def seconds_on_openblas(code: str, data: dict[str, Any], seed: int) -> float:
    return _openblas_worker().submit(seconds_in_r, code, data, seed).result()


def with_openblas() -> dict[str, str]:
    """Return the environment in which a new R runs on OpenBLAS, which lies beside it."""
    (library,) = Path(os.environ["R_HOME"]).parent.glob("libopenblasp-*.so")
    return {"LD_PRELOAD": str(library)}


@cache
def _openblas_worker() -> ProcessPoolExecutor:
    with patch.dict(os.environ, with_openblas()):
        worker = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
        if worker.submit(_sums_from_the_left).result():
            raise RuntimeError("the second R did not get OpenBLAS")
    return worker


def _sums_from_the_left() -> bool:
    return r("c(2^53, rep(1, 255)) %*% matrix(1, 256, 2)")[0] == 2.0**53
