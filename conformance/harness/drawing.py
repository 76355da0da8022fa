"""Cases for plots whose content R does not return: both sides must draw them without a word."""

from dataclasses import dataclass
from typing import Any

import matplotlib.pyplot as plt

from conformance.harness.case import Case


@dataclass(frozen=True)
class Drawn(Case):
    """A case that compares no numbers."""


def render(shown: Any) -> None:
    """Draw a ggplot, or else all open figures, down to the pixels."""
    figures = [shown.draw()] if hasattr(shown, "layers") else map(plt.figure, plt.get_fignums())
    for figure in figures:
        figure.canvas.draw()


def drawn(r: str, python: str | None = None, **options: Any) -> Drawn:
    """Make a case of plotting statements, which ``"; "`` separates."""
    *before, last = Case(r, python).port.split("; ")
    statements = ["from conformance.harness.drawing import render", *before, f"render({last})"]
    in_r = f"pdf(NULL); shown <- {{{r}}}; if (inherits(shown, 'ggplot')) print(shown); dev.off()"
    return Drawn(f"{in_r}; NULL", "; ".join(statements), **options)
