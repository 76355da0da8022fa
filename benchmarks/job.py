"""What a benchmark job is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from conformance.harness.case import Case
from conformance.harness.data import gaussian_blobs


@dataclass(frozen=True)
class Peer:
    """Another Python library's way to do a job. It is imported inside `run`."""

    name: str
    run: Callable[..., Any]  # takes the job's data by keyword
    same_answer: Callable[[Any, Any], bool]  # of our result and the peer's


@dataclass(frozen=True)
class Job:
    """A conformance case to time, on data that is made only when the job runs."""

    name: str
    case: Case
    data: Callable[[], dict[str, Any]]
    target: float = 2.0  # the speed that we aim at, as a multiple of R's
    peers: Sequence[Peer] = ()
    # Where the result is too large to compare whole: R and Python code for a part of `result`.
    part: tuple[str, str] | None = None
    in_r: bool = True  # False where R has no such function, so that only our time is reported
    has_r_bits: bool = False  # of CRAN's linear algebra: the target is then against that R
    is_plot: bool = False  # then there is no result to compare, and the memory is matplotlib's


def blobs(n: int, p: int) -> Callable[[], dict[str, Any]]:
    """Return a maker of the usual input: `x`, a frame of seven Gaussian blobs."""
    return lambda: {"x": gaussian_blobs(n, p)}


def tied(n: int, p: int, levels: int = 3) -> Callable[[], dict[str, Any]]:
    return lambda: {"x": np.random.default_rng(0).integers(0, levels, (n, p)).astype(float)}


def unclustered(n: int, p: int) -> Callable[[], dict[str, Any]]:
    return lambda: {"x": np.random.default_rng(0).normal(size=(n, p))}


EVERY_997TH = ("as.vector(result)[seq(1, length(result), 997)]", "np.ravel(result, 'F')[::997]")
