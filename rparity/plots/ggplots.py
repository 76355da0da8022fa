"""What the ``fviz_*`` plots share: factoextra's themes and palettes, on plotnine."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from rparity.numerics.types import Data
from rparity.plots.graphics.fonts import fallback_families, plain
from rparity.plots.graphics.palettes import BREWER, brewer_pal, gray_colors
from rparity.plots.graphics.parameters import font_families
from rparity.plots.graphics.style import colour
from rparity.values.arguments import match_choice, refuse_argument
from rparity.values.conditions import warn

if TYPE_CHECKING:
    from plotnine import ggplot

# The journal palettes that labs ask for by name.
_PALETTES = {
    "jco": "0073C2 EFC000 868686 CD534C 7AA6DC 003C67 8F7700 3B3B3B A73030 4A6990",
    "npg": "E64B35 4DBBD5 00A087 3C5488 F39B7F 8491B4 91D1C2 DC0000 7E6148 B09C85",
    "aaas": "3B4992 EE0000 008B45 631879 008280 BB0021 5F559B A20056 808180 1B1919",
    "lancet": "00468B ED0000 42B540 0099B4 925E9F FDAF91 AD002A ADB6B6 1B1919",
    "nejm": "BC3C29 0072B5 E18727 20854E 7876B1 6F99AD FFDC91 EE4C97",
    "jama": "374E55 DF8F44 00A1D5 B24745 79AF97 6A6599 80796B",
    "d3": "1F77B4 FF7F0E 2CA02C D62728 9467BD 8C564B E377C2 7F7F7F BCBD22 17BECF",
    "uchicago": "800000 767676 FFA319 8A9045 155F83 C16622 8F3931 58593F 350E20",
    "ucscgb": "FF0000 FF9900 FFCC00 00FF00 6699FF CC33FF 99991E 999999 FF00CC CC0000",
    "startrek": "CC0C00 5C88DA 84BD00 FFCD00 7C878E 00B5E2 00AF66",
    "futurama": "FF6F00 C71000 008EA0 8A4198 5A9599 FF6348 84D7E1 FF95A8 3D3B25 ADE2D0",
    "tron": "FF410D 6EE2FF F7C530 95CC5E D0DFE6 F79D1E 748AA6",
    "igv": "5050FF CE3D32 749B58 F0E685 466983 BA6338 5DB1DD 802268 6BD76B D595A7",
    "locuszoom": "D43F3A EEA236 5CB85C 46B8DA 357EBD 9632B8 B8B8B8",
    "simpsons": "FED439 709AE1 8A9197 D2AF81 FD7446 D5E4A2 197EC0 F05C3B 46732E 71D0F5",
    "rickandmorty": "FAFD7C 82491E 24325F B7E4F9 FB6467 526E2D E762D7 E89242 FAE48B A6EEE6",
}
_FONTS = {
    **dict.fromkeys(("font_main", "font_title"), "plot_title"),
    **dict.fromkeys(("font_submain", "font_subtitle"), "plot_subtitle"),
    **{"font_x": "axis_title_x", "font_y": "axis_title_y", "font_caption": "plot_caption"},
    **{"font_tickslab": "axis_text", "font_legend": "legend_text"},
}
FINISHING = (  # the options that `finish` takes
    *("main", "title", "submain", "subtitle", "caption", "xlab", "ylab", "xlim", "ylim"),
    *("legend", "legend_title", "ggtheme", "xtickslab_rt", "x_text_angle", *_FONTS),
)


def group_colours(palette: Data, n: int) -> list[str]:
    """Return `n` colours: ggplot2's even hues, a journal or Brewer palette, or the user's own."""
    from mizani.palettes import hue_pal

    if palette is None or (isinstance(palette, str) and palette in ("default", "hue")):
        return [code.upper() for code in hue_pal()(n)]

    if isinstance(palette, str) and palette in _PALETTES:
        palette = [f"#{code}" for code in _PALETTES[palette].split()]
    elif isinstance(palette, str) and palette in BREWER:
        palette = brewer_pal(min(max(n, 3), BREWER[palette][1]), palette)
    return [colour(value) for value in np.resize(np.array(palette, dtype=object), n)]


def scale_colours(palette: Data, n: int) -> list[str]:
    """Return the colours of a scale. As in R, the name of an unknown palette changes nothing."""
    if not isinstance(palette, str):
        return group_colours(palette, n)
    if palette in ("grey", "gray"):
        return np.ravel(gray_colors(n, 0.8, 0.2)).tolist()
    try:
        return group_colours(palette, n)
    except ValueError:
        warn(f"there is no palette or colour {palette!r}, so the groups have the usual colours")
        return group_colours(None, n)


def finish(
    plot: ggplot,
    function: str,
    *,
    title: object = None,
    xlab: object = None,
    ylab: object = None,
    ggtheme: Any = None,
    options: dict[str, Any] | None = None,
) -> ggplot:
    """Add the titles and the theme, and apply what the user passed through R's ``...``.

    `options` may hold ggpubr's ``main``, ``title``, ``submain``, ``subtitle``, ``caption``,
    ``xlab``, ``ylab``, ``xlim``, ``ylim``, ``legend``, ``legend_title``, ``ggtheme``,
    ``xtickslab_rt`` and the fonts such as ``font_main``. Any other is refused by name.
    `ggtheme` is a plotnine theme, or the name of one such as ``"minimal"``.
    """
    import matplotlib.pyplot as plt
    import plotnine as p9

    # Start the backend now. If it started inside plotnine's drawing context, a notebook would
    # leave that context no longer showing matplotlib's figures.
    plt.draw_if_interactive()
    rest = dict(options or {})
    texts = {
        "title": rest.pop("main", rest.pop("title", title)),
        "subtitle": rest.pop("submain", rest.pop("subtitle", None)),
        "caption": rest.pop("caption", None),
        "x": rest.pop("xlab", xlab),
        "y": rest.pop("ylab", ylab),
    } | dict.fromkeys(("color", "fill", "shape"), rest.pop("legend_title", None))
    plot += p9.labs(**{key: plain(text or "") for key, text in texts.items() if text is not None})
    theme = rest.pop("ggtheme", ggtheme) or "classic"
    if isinstance(theme, str):
        names = [name.removeprefix("theme_") for name in dir(p9) if name.startswith("theme_")]
        theme = getattr(p9, f"theme_{match_choice(theme, names, 'ggtheme')}")
    plot += theme() if isinstance(theme, type) else theme
    white = p9.element_rect(fill="white", color="white")
    plot += p9.theme(plot_title=p9.element_text(ha="left"), plot_background=white)
    plot += p9.theme(**_text_styles(rest))
    if (legend := rest.pop("legend", None)) is not None:
        sides = ("top", "bottom", "left", "right", "none")
        place: Any = match_choice(legend, sides, "legend") if isinstance(legend, str) else legend
        plot += p9.theme(legend_position=place)
    for axis in "xy":
        if (limits := rest.pop(f"{axis}lim", None)) is not None:
            setattr(vars(plot.coordinates)["limits"], axis, tuple(limits))
    if (turn := rest.pop("xtickslab_rt", rest.pop("x_text_angle", None))) is not None:
        plot += p9.theme(
            axis_text_x=p9.element_text(rotation=turn, ha="right" if turn % 90 else "center")
        )
    if fallback_families:
        plot += p9.theme(text=p9.element_text(family=font_families()))
    for name in rest:
        refuse_argument(function, name, "add plotnine's scales or theme() to the plot instead")
    return plot


def _text_styles(options: dict[str, Any]) -> dict[str, Any]:
    """Take ggpubr's fonts out of `options`. Each holds a size, a face and a colour in any order."""
    import plotnine as p9

    styles = {}
    for name in _FONTS.keys() & options.keys():
        style: dict[str, Any] = {}
        for part in map(str, np.ravel(options.pop(name))):
            if part.replace(".", "").isdecimal():
                style["size"] = float(part)
            elif part in ("plain", "bold", "italic", "bold.italic"):
                style["weight"] = "bold" if "bold" in part else "normal"
                style["style"] = "italic" if "italic" in part else "normal"
            else:
                style["color"] = colour(part)
        styles[_FONTS[name]] = p9.element_text(**style)
    return styles
