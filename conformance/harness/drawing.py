"""Cases for plots: R and Python must draw the same marks."""

import contextlib
import copy
import io
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import matplotlib.pyplot as plt

from conformance.harness.case import Case
from conformance.harness.data import shared_data
from conformance.harness.marks import differences
from conformance.harness.marks_of_python import marks_of_python
from conformance.harness.marks_of_r import marks_of_r
from conformance.harness.outcome import compile_code, namespace
from rparity import RWarning
from rparity.numerics.stream import seed_stream, stream_restored
from rparity.plots.graphics.settings import reset_graphics

ECHOED_CODE = {"title": "R's titles echo its code, and ours show Python's names"}


@dataclass(frozen=True)
class Drawn(Case):
    """Plotting code. `apart` gives a reason for each kind of mark that differs from R's.

    Such a kind must differ, so that a reason cannot outlive its cause. Echoed code may also agree.
    """

    apart: Mapping[str, str] = field(default_factory=dict)


def drawn(r: str, python: str | None = None, **options: Any) -> Drawn:
    return Drawn(r, python, **options)


def data_of(case: Case) -> dict[str, Any]:
    shared = {name: value for name, value in shared_data().items() if name in case.r + case.port}
    return shared | dict(case.data)


@contextlib.contextmanager
def python_plot(case: Case, code: str | None = None) -> Iterator[Any]:
    """Run a case's Python, or other `code` on its data; give the last value; close the figures."""
    try:
        with (
            stream_restored(),
            warnings.catch_warnings(),
            contextlib.redirect_stdout(io.StringIO()),
        ):
            warnings.simplefilter("ignore", RWarning)
            seed_stream(case.seed, rounding=False)
            yield compile_code(code or case.port)(namespace(copy.deepcopy(data_of(case))))
    finally:
        plt.close("all")
        reset_graphics()


def drawing_disagreements(case: Drawn, answer: dict[str, Any]) -> list[str]:
    in_r = marks_of_r(answer)
    with python_plot(case) as shown:
        found = list(differences(in_r, marks_of_python(shown)))
    needless = case.apart.keys() - {kind for kind, _ in found}
    needless -= {kind for kind, reason in ECHOED_CODE.items() if case.apart.get(kind) == reason}
    return [
        *([] if in_r.pieces else ["R drew nothing"]),
        *(f"the {kind} marks agree, so they are not apart" for kind in sorted(needless)),
        *(description for kind, description in found if kind not in case.apart),
    ]
