"""New public names, which the flat namespace takes in."""

import rparity.plots.graphics.data  # noqa: F401
from rparity.base.density import Density, density
from rparity.base.jitter import jitter
from rparity.base.pretty import pretty
from rparity.plots.aesthetics import aes_columns, aes_values
from rparity.plots.ggscatter import geom_text_repel
from rparity.plots.graphics.bars import barplot, pie
from rparity.plots.graphics.boxplot import Boxes, boxplot
from rparity.plots.graphics.canvas import layout
from rparity.plots.graphics.colour_codes import adjustcolor, col2rgb, gray, hcl, hsv, rgb
from rparity.plots.graphics.curves import curve, qqline, qqnorm, qqplot
from rparity.plots.graphics.devices import dev_new, dev_off, graphics_off, jpeg, pdf, png, svg, tiff
from rparity.plots.graphics.histogram import Histogram, hist
from rparity.plots.graphics.margins import axis, box, grid, mtext, plot_new
from rparity.plots.graphics.matrices import image, matlines, matplot
from rparity.plots.graphics.palettes import (
    brewer_pal,
    cm_colors,
    colorRampPalette,
    gray_colors,
    hcl_colors,
    heat_colors,
    palette,
    rainbow,
    terrain_colors,
    topo_colors,
)
from rparity.plots.graphics.shapes import arrows, polygon, rect, rug, segments
from rparity.plots.pages import arrange_plots, ggsave
from rparity.plots.reduction.autoplot import autoplot
from rparity.plots.reduction.fviz_bars import fviz_cos2

__all__ = [
    "Boxes",
    "Density",
    "Histogram",
    "adjustcolor",
    "aes_columns",
    "aes_values",
    "arrange_plots",
    "arrows",
    "autoplot",
    "axis",
    "barplot",
    "box",
    "boxplot",
    "brewer_pal",
    "cm_colors",
    "col2rgb",
    "colorRampPalette",
    "curve",
    "density",
    "dev_new",
    "dev_off",
    "fviz_cos2",
    "geom_text_repel",
    "ggsave",
    "graphics_off",
    "gray",
    "gray_colors",
    "grid",
    "hcl",
    "hcl_colors",
    "heat_colors",
    "hist",
    "hsv",
    "image",
    "jitter",
    "jpeg",
    "layout",
    "matlines",
    "matplot",
    "mtext",
    "palette",
    "pdf",
    "pie",
    "plot_new",
    "png",
    "polygon",
    "pretty",
    "qqline",
    "qqnorm",
    "qqplot",
    "rainbow",
    "rect",
    "rgb",
    "rug",
    "segments",
    "svg",
    "terrain_colors",
    "tiff",
    "topo_colors",
]
