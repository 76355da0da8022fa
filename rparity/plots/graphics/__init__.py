"""R's base graphics on matplotlib."""

from rparity.plots.graphics.canvas import par
from rparity.plots.graphics.generic import plot
from rparity.plots.graphics.legend import legend
from rparity.plots.graphics.overlays import abline, lines, points, text, title
from rparity.plots.graphics.scatter import pairs

__all__ = ["abline", "legend", "lines", "pairs", "par", "plot", "points", "text", "title"]
