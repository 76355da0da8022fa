"""Whole ggplots: several on a page, and one in a file."""

import math
import operator
from collections.abc import Mapping
from functools import reduce
from pathlib import Path
from typing import Any

from rparity.values.arguments import as_count, match_choice, r_function

_PER_INCH = {"in": 1.0, "cm": 2.54, "mm": 25.4}


def arrange_plots(*plots: Any, nrow: int | None = None, ncol: int | None = None) -> Any:
    """Set ggplots in a grid, row by row, with plotnine's ``|`` and ``/``.

    Parameters
    ----------
    *plots : ggplots or compositions, or lists or dicts of them
        The plots of the page, in order.
    nrow, ncol : int, optional
        By default the grid is about square.

    Returns
    -------
    plotnine composition

    Examples
    --------
    >>> from plotnine import ggplot
    >>> len(arrange_plots([ggplot(), ggplot(), ggplot(), ggplot()], ncol=2))
    2
    """
    from plotnine.composition import Stack

    from rparity.plots.geoms import Page

    listed: list[Any] = []
    for each in plots:
        each = list(each.values()) if isinstance(each, Mapping) else each
        listed += each if isinstance(each, list | tuple) else [each]
    if not listed:
        raise ValueError("there are no plots to arrange")
    usual = (
        math.sqrt(len(listed)) if nrow is None else len(listed) / as_count(nrow, "nrow", least=1)
    )
    columns = math.ceil(usual) if ncol is None else as_count(ncol, "ncol", least=1)
    rows = [reduce(operator.or_, listed[i : i + columns]) for i in range(0, len(listed), columns)]
    return Page(list(rows[0]) if len(rows) == 1 and isinstance(rows[0], Stack) else rows)


@r_function
def ggsave(
    filename: str | Path,
    plot: Any,
    device: str | None = None,
    *,
    scale: float = 1,
    width: float | None = None,
    height: float | None = None,
    units: str = "in",
    dpi: float = 300,
    bg: str | None = None,
) -> None:
    """Write a ggplot, or several on a page, to a file, as R's ``ggplot2::ggsave`` does.

    Parameters
    ----------
    filename : path
        The file to write. Its ending chooses the format.
    plot : ggplot or composition
        The plot to save.
    device : str, optional
        The format, such as ``"png"``; by default the file's ending.
    scale, width, height : float, optional
        The size, 7 inches each way by default, and a factor for it.
    units : {"in", "cm", "mm", "px"}
        The unit of the width and the height.
    dpi : float
        The number of pixels to the inch.
    bg : colour, optional
        The colour of the background.

    Examples
    --------
    >>> import tempfile
    >>> from plotnine import ggplot
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     ggsave(f"{folder}/empty.png", ggplot(), width=2, height=1)
    """
    import plotnine as p9

    from rparity.plots.graphics.style import colour

    per_inch = _PER_INCH.get(match_choice(units, [*_PER_INCH, "px"], "units"), dpi)
    across, up = (scale * (7 if size is None else size / per_inch) for size in (width, height))
    look = p9.theme(figure_size=(across, up), dpi=int(dpi))
    if bg is not None:
        look += p9.theme(plot_background=p9.element_rect(fill=colour(bg), color=colour(bg)))
    sized = plot + look if isinstance(plot, p9.ggplot) else plot & look
    sized.draw().savefig(filename, format=device, dpi=dpi)
