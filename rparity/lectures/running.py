"""Run a section's Python statements, and keep what each prints and draws."""

import contextlib
import io
import signal
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from typing import Any

from rparity.lectures.sections import Section, Step
from rparity.numerics.threads import thread_count
from rparity.values.conditions import RWarning

_DPI = 100
_MOST_WORKERS = 4  # each loads the plotting libraries and the kernels again


@dataclass
class Shown:
    """A step with its output. A plot belongs to the last step that changed it."""

    step: Step
    text: str = ""
    plots: list[bytes] = field(default_factory=list)


def run_sections(sections: list[Section]) -> Iterator[list[Shown]]:
    """Yield each section's steps, in order. Drawing holds the GIL, so processes share the work."""
    workers = min(len(sections), thread_count(), _MOST_WORKERS)
    pool = ProcessPoolExecutor(workers, initializer=_prepare)
    try:
        yield from pool.map(_run_section, sections)
    finally:
        pool.shutdown(cancel_futures=True)


def _prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # on Ctrl-C, end without a traceback


def _run_section(section: Section) -> list[Shown]:
    """Run the steps in a fresh namespace."""
    import matplotlib.pyplot as plt

    plt.switch_backend("agg")
    names: dict[str, Any] = {}
    shown: list[Shown] = []
    drawn_by: dict[Any, Shown] = {}

    def note_changes() -> None:
        for figure in map(plt.figure, plt.get_fignums()):
            if figure.stale:
                drawn_by[figure], figure.stale = shown[-1], False

    with _instead_of_show(note_changes):
        for step in section.steps:
            shown.append(Shown(step))
            shown[-1].text = _output_of(step.python, names)
            note_changes()
    for figure, owner in drawn_by.items():
        png = io.BytesIO()
        figure.savefig(png, format="png", dpi=_DPI, pil_kwargs={"compress_level": 3})
        owner.plots.append(png.getvalue())
    plt.close("all")
    return shown


def _output_of(code: str, names: dict[str, Any]) -> str:
    with (
        contextlib.redirect_stdout(io.StringIO()) as output,
        contextlib.redirect_stderr(output),
        warnings.catch_warnings(record=True) as caught,
    ):
        warnings.simplefilter("always", RWarning)
        exec(code, names)
    for text in dict.fromkeys(str(w.message) for w in caught if w.category is RWarning):
        print(f"Warning: {text}", file=output)
    return output.getvalue().rstrip("\n")


@contextlib.contextmanager
def _instead_of_show(collect: Callable[[], None]) -> Iterator[None]:
    """Collect a ggplot's figure at the moment when it would open a window."""
    import matplotlib.pyplot as plt

    show = plt.show
    vars(plt)["show"] = lambda *args, **options: collect()
    try:
        yield
    finally:
        plt.show = show
