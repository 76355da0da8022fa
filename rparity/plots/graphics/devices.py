"""Drawing to files: ``png``, ``jpeg``, ``tiff``, ``svg``, ``pdf`` and ``dev_off``."""

import copy
import re
from os import PathLike
from pathlib import Path
from typing import Any

from rparity.plots.graphics.settings import Device, devices
from rparity.values.arguments import as_number, match_choice, r_function

_PAGE_NUMBER = re.compile(r"%(\d*)d")
_PER_INCH = {"in": 1.0, "cm": 2.54, "mm": 25.4}
_SCREEN_DPI = 72
Place = str | PathLike[str] | None


@r_function
def png(
    filename: Place = "Rplot%03d.png",
    width: float = 480,
    height: float = 480,
    units: str = "px",
    pointsize: float = 12,
    bg: Any = "white",
    res: float | None = None,
) -> None:
    """Send the plots that follow to a PNG file, as R's ``grDevices::png`` does.

    The file is written by `dev_off`.

    Parameters
    ----------
    filename : path
        ``%d`` or ``%03d`` in it stands for the page's number. Without one, the last page is kept.
    width, height : float
        The size of the picture.
    units : {"px", "in", "cm", "mm"}
        The unit of the width and the height.
    pointsize : float
        The size of text.
    bg : colour
        The colour of the background.
    res : float, optional
        Pixels to the inch; 72 by default.

    Examples
    --------
    >>> from rparity import plot
    >>> png(None, width=800, height=600)
    >>> (plot([1, 2]).figure.get_size_inches() * 72).round().tolist()
    [800.0, 600.0]
    >>> dev_off()
    """
    _open("png", filename, _inches(width, height, units, res), res, ps=pointsize, bg=bg)


@r_function
def jpeg(
    filename: Place = "Rplot%03d.jpeg",
    width: float = 480,
    height: float = 480,
    units: str = "px",
    pointsize: float = 12,
    *,
    bg: Any = "white",
    res: float | None = None,
) -> None:
    """Send the plots that follow to a JPEG file, as R's ``grDevices::jpeg`` does.

    Parameters
    ----------
    filename, width, height, units, pointsize, bg, res
        As in `png`.

    Examples
    --------
    >>> jpeg(None)
    >>> dev_off()
    """
    _open("jpeg", filename, _inches(width, height, units, res), res, ps=pointsize, bg=bg)


@r_function
def tiff(
    filename: Place = "Rplot%03d.tiff",
    width: float = 480,
    height: float = 480,
    units: str = "px",
    pointsize: float = 12,
    *,
    bg: Any = "white",
    res: float | None = None,
) -> None:
    """Send the plots that follow to a TIFF file, as R's ``grDevices::tiff`` does.

    Parameters
    ----------
    filename, width, height, units, pointsize, bg, res
        As in `png`.

    Examples
    --------
    >>> tiff(None)
    >>> dev_off()
    """
    _open("tiff", filename, _inches(width, height, units, res), res, ps=pointsize, bg=bg)


@r_function
def svg(
    filename: Place = "Rplot%03d.svg", width: float = 7, height: float = 7, pointsize: float = 12
) -> None:
    """Send the plots that follow to an SVG file, as R's ``grDevices::svg`` does.

    Parameters
    ----------
    filename, width, height, pointsize
        As in `png`, with the size in inches.

    Examples
    --------
    >>> svg(None)
    >>> dev_off()
    """
    _open("svg", filename, _inches(width, height), ps=pointsize)


@r_function
def pdf(
    file: Place = "Rplots.pdf",
    width: float = 7,
    height: float = 7,
    onefile: bool = True,
    *,
    family: str = "",
    bg: Any = "transparent",
    pointsize: float = 12,
) -> None:
    """Send the plots that follow to the pages of a PDF file, as R's ``grDevices::pdf`` does.

    The file is written by `dev_off`.

    Parameters
    ----------
    file : path or None
        None draws nowhere.
    width, height : float
        In inches.
    onefile : bool
        If False, each page has its own file, as in `png`.
    family : {"sans", "serif", "mono"}
        The font.
    bg, pointsize
        As in `png`.

    Examples
    --------
    >>> from rparity import plot
    >>> pdf(None, width=4, height=3)
    >>> plot([1, 2]).figure.get_size_inches().tolist()
    [4.0, 3.0]
    >>> dev_off()
    """
    kind = "book" if onefile else "pdf"
    _open(kind, file, _inches(width, height), ps=pointsize, bg=bg, family=family)


@r_function
def dev_new(*, width: float | None = None, height: float | None = None) -> None:
    """Start a new figure with the default settings, as R's ``grDevices::dev.new`` does.

    Parameters
    ----------
    width, height : float, optional
        The size of the figures that follow, in inches.

    Examples
    --------
    >>> from rparity import plot
    >>> dev_new(width=8, height=4)
    >>> plot([1, 2]).figure.get_size_inches().tolist()
    [8.0, 4.0]
    >>> dev_off()
    """
    sized = width is not None or height is not None
    devices.append(Device(inches=_inches(width or 7, height or 7) if sized else None))


def dev_off() -> None:
    """Write the open file and go back to the one before, as R's ``grDevices::dev.off`` does.

    If no file is open, the settings of `par` return to their defaults.

    Examples
    --------
    >>> from rparity import par
    >>> old = par(mfrow=(2, 2))
    >>> dev_off()
    >>> par("mfrow")
    (1, 1)
    """
    device = devices.pop()
    if not devices:
        devices.append(Device())
    if device.format is None:
        return
    import matplotlib.pyplot as plt

    # Plots of plotnine, or of matplotlib itself, belong in the file too.
    new = [plt.figure(n) for n in plt.get_fignums() if n not in device.earlier_figures]
    pages = [page for page in device.pages if page not in new] + new
    try:
        if device.path is not None:
            _write(device, device.path, pages)
    finally:
        for page in pages:
            plt.close(page)


def dev_copy() -> None:
    """Copy the current plot into the file that was just opened, as R's ``dev.copy`` does."""
    import matplotlib.pyplot as plt

    if not plt.get_fignums():
        raise ValueError(
            "cannot copy from the null device: no plot is open; for a ggplot, use ggsave"
        )
    devices[-1].pages.append(copy.deepcopy(plt.gcf()))


def graphics_off() -> None:
    """Write and close all open files, as R's ``grDevices::graphics.off`` does.

    Examples
    --------
    >>> graphics_off()
    """
    for _ in list(devices):
        dev_off()


def _inches(width: Any, height: Any, units: str = "in", res: Any = None) -> tuple[float, float]:
    units = match_choice(units, ("px", *_PER_INCH), "units")
    if units != "px" and res is not None and res != res:
        raise ValueError("'res' must be specified unless 'units = \"px\"'")
    per_inch = _PER_INCH.get(units) or _dpi(res)
    size = as_number(width, "width") / per_inch, as_number(height, "height") / per_inch
    if not min(size) > 0:
        raise ValueError(f"invalid 'width' or 'height' (got {width} and {height})")
    return size


def _dpi(res: Any) -> float:
    return _SCREEN_DPI if res is None or res != res else as_number(res, "res")


def _open(
    kind: str, path: Place, inches: tuple[float, float], res: Any = None, **given: Any
) -> None:
    import matplotlib.pyplot as plt

    if path is not None and not Path(path).expanduser().absolute().parent.is_dir():
        raise ValueError(f"could not open file '{path}': its folder does not exist")
    place = None if path is None else str(Path(path).expanduser().absolute())
    earlier = tuple(plt.get_fignums())
    devices.append(Device(place, kind, inches, _dpi(res), given, earlier_figures=earlier))


def _write(device: Device, path: str, pages: list[Any]) -> None:
    from matplotlib.backends.backend_pdf import PdfPages

    def named(number: int) -> str:
        return _PAGE_NUMBER.sub(lambda found: format(number, f"{found[1]}d"), path)

    for page in pages:
        page.set_size_inches(device.inches)
    if device.format == "book":
        with PdfPages(named(1)) as book:
            for page in pages:
                book.savefig(page)
        return
    for name, page in {named(i): page for i, page in enumerate(pages, start=1)}.items():
        page.savefig(name, format=device.format, dpi=device.dpi)
