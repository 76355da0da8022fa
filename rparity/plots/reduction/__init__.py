"""Plots of components, configurations and maps."""

from rparity.plots.reduction.biplot import biplot
from rparity.plots.reduction.screeplot import screeplot

__all__ = ["biplot", "screeplot"]
