"""R's base graphics on matplotlib."""

from rparity.plots.graphics.canvas import par
from rparity.plots.graphics.generic import plot

__all__ = ["par", "plot"]
