"""The colour schemes of gplots and corrplot."""

from typing import Any

import numpy as np

from rparity.plots.graphics.colour_codes import channels_of, codes
from rparity.plots.graphics.palettes import brewer_pal, colorRampPalette
from rparity.values.arguments import as_count, match_choice, r_function

_DIVERGING = ("RdBu", "BrBG", "PiYG", "PRGn", "PuOr", "RdYlBu")
_SEQUENTIAL = (
    *("Oranges", "Purples", "Reds", "Blues", "Greens", "Greys"),
    *("OrRd", "YlOrRd", "YlOrBr", "YlGn"),
)


def bluered(n: int) -> Any:
    """Return colours from blue to white to red, as R's ``gplots::bluered`` does.

    Parameters
    ----------
    n : int
        How many.

    Returns
    -------
    array of str

    Examples
    --------
    >>> bluered(3).tolist()
    ['#0000FF', '#FFFFFF', '#FF0000']
    """
    return _through(n, "blue", "white", "red")


def redgreen(n: int) -> Any:
    """Return colours from red to black to green, as R's ``gplots::redgreen`` does.

    Parameters
    ----------
    n : int
        How many.

    Returns
    -------
    array of str

    Examples
    --------
    >>> redgreen(3).tolist()
    ['#FF0000', '#000000', '#00FF00']
    """
    return _through(n, "red", "black", "green")


def greenred(n: int) -> Any:
    """Return colours from green to black to red, as R's ``gplots::greenred`` does.

    Parameters
    ----------
    n : int
        How many.

    Returns
    -------
    array of str

    Examples
    --------
    >>> greenred(3).tolist()
    ['#00FF00', '#000000', '#FF0000']
    """
    return _through(n, "green", "black", "red")


@r_function
def COL1(sequential: str = "Oranges", n: int = 200) -> Any:
    """Return colours from light to dark, as R's ``corrplot::COL1`` does.

    Parameters
    ----------
    sequential : str
        One of ColorBrewer's schemes, such as "Blues" or "YlOrBr".
    n : int
        How many.

    Returns
    -------
    array of str

    Examples
    --------
    >>> COL1("YlOrBr", 2).tolist()
    ['#FFFFE5', '#662506']
    """
    return colorRampPalette(brewer_pal(9, match_choice(sequential, _SEQUENTIAL, "sequential")))(n)


@r_function
def COL2(diverging: str = "RdBu", n: int = 200) -> Any:
    """Return colours that are white in the middle, as R's ``corrplot::COL2`` does.

    Parameters
    ----------
    diverging : {"RdBu", "BrBG", "PiYG", "PRGn", "PuOr", "RdYlBu"}
        The name of the colour scheme.
    n : int
        How many.

    Returns
    -------
    array of str

    Examples
    --------
    >>> COL2("RdBu", 3).tolist()
    ['#67001F', '#FFFFFF', '#053061']
    """
    scheme = list(brewer_pal(11, match_choice(diverging, _DIVERGING, "diverging")))
    return colorRampPalette([*scheme[:5], "#FFFFFF", *scheme[6:]])(n)


def _through(n: int, *stops: str) -> Any:
    """Return two even runs of colours. For an even `n`, the middle colour stands twice."""
    count = as_count(n, "n", least=2)
    low, middle, high = channels_of(list(stops))[:, :3] * 255
    half = (count + 1) // 2
    both = np.vstack([np.linspace(low, middle, half), np.linspace(middle, high, half)[count % 2 :]])
    return codes(*both.T / 255)
