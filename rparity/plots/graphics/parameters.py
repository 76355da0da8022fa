"""R's graphical parameters, which every base plot takes besides its own arguments."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
import pandas as pd

from rparity.plots.graphics.canvas import current_plot, fit_margins, opened, set_titles
from rparity.plots.graphics.fonts import fallback_families
from rparity.plots.graphics.generic import named_in_plot, plot
from rparity.plots.graphics.settings import INLINE, devices, font_size, line_height, setting
from rparity.plots.graphics.style import colour, text_look
from rparity.values.arguments import match_choice, r_function
from rparity.values.conditions import warn

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Returned = TypeVar("Returned")

_TITLES = ("main", "sub", "xlab", "ylab")
_OF_A_NEW_PLOT = (*_TITLES, "xlim", "ylim", "axes", "frame_plot", "asp")
_OF_MARKS = ("col", "bg", "cex", "pch", "lty", "lwd", "font", "srt", "xpd")
_INHERITED = ("col", "pch", "lty", "lwd", "font", "srt", "xpd")  # from par, if left at 1 or False
# Labs give these to any plot, although only some plots take them. R warns and goes on.
_OF_OTHER_PLOTS = {"hang", "horiz", "lab", "label", "labels", "type", "leaflab", "data", "which"}
_OF_OTHER_PLOTS |= {"nodePar", "edgePar", "title", "color", "names", "border", "add"}
_OF_ALL_PLOTS: set[str] = set()  # the parameters of every `graphical` function
_FAMILIES = {"serif": "serif", "mono": "monospace"}
BOXES = {  # R's `bty`: the sides that each letter's shape has
    "o": ("left", "bottom", "top", "right"),
    "l": ("left", "bottom"),
    "7": ("top", "right"),
    "c": ("left", "bottom", "top"),
    "u": ("left", "bottom", "right"),
    "]": ("bottom", "top", "right"),
    "n": (),
}


def graphical(function: Callable[..., Returned]) -> Callable[..., Returned]:
    """Make an `r_function` that also takes the graphical parameters which it does not name.

    As in R, those hold like a ``par`` for the one call.
    """
    signature = inspect.signature(function)
    own = signature.parameters
    _OF_ALL_PLOTS.update(own)
    hands_on = any(p.kind is p.VAR_KEYWORD for p in own.values())
    handed_on = (*_OF_MARKS, *_OF_A_NEW_PLOT) if hands_on else ()
    extra = [name for name in (*INLINE, *_OF_A_NEW_PLOT) if name not in (*own, *handed_on)]
    inherited = [
        name
        for name in _INHERITED
        if name in own and own[name].kind is own[name].KEYWORD_ONLY and own[name].default in (0, 1)
    ]
    matched = r_function(function)

    @functools.wraps(function)
    def call(*args: Any, **options: Any) -> Returned:
        device = devices[-1]
        options = {name.replace(".", "_"): value for name, value in options.items()}
        if "frame" in options:  # R completes this one, and labs count on it
            options["frame_plot"] = options.pop("frame")
        if not hands_on and options.keys() - {*own, *extra}:
            options = _without_strays(options, [*own], extra)
        taken = {name: options.pop(name) for name in extra if name in options}
        taken = {name: value for name, value in taken.items() if value is not None}
        options = {name: device.given[name] for name in inherited if name in device.given} | options
        inline = {name: _first(name, taken.pop(name)) for name in INLINE if name in taken}
        outside = {name: device.given[name] for name in inline if name in device.given}
        device.given.update(inline)
        earlier = set(device.last.get_children()) if device.last and _unclipped() else set()
        opened.append([])
        try:
            returned = matched(*args, **options)
            for ax in opened[-1]:
                _dress(ax, taken)
            if _unclipped() or fallback_families or "family" in device.given:
                for ax in opened[-1] or filter(None, [options.get("ax") or device.last]):
                    _finish_marks(ax, earlier)
            return returned
        finally:
            opened.pop()
            for name in inline:
                device.given.pop(name, None)
            device.given.update(outside)

    named = [p for p in own.values() if p.kind is not p.VAR_KEYWORD]
    added = [inspect.Parameter(n, inspect.Parameter.KEYWORD_ONLY, default=None) for n in extra]
    if hands_on:
        named, added = list(own.values()), []
    elif "frame_plot" in (*own, *extra):
        added.append(inspect.Parameter("frame", inspect.Parameter.KEYWORD_ONLY, default=None))
    vars(call)["__signature__"] = signature.replace(parameters=[*named, *added])
    return call


def _without_strays(options: dict[str, Any], own: list[str], extra: list[str]) -> dict[str, Any]:
    """Complete the abbreviated names, and pass over those that belong to other plots."""
    kept = {}
    for name, value in options.items():
        meant = [other for other in own if other.startswith(name) and other not in options]
        if name in own or name in extra:
            kept[name] = value
        elif not meant and (name in _OF_OTHER_PLOTS or _is_for_another_method(name)):
            warn(f'"{name}" is not a graphical parameter')
        else:
            kept[meant[0] if len(meant) == 1 else name] = value
    return kept


def _is_for_another_method(name: str) -> bool:
    """Tell whether `plot` was given this name, which it would take for a value of another class."""
    if name == "log" or not any(name in names for names in named_in_plot):
        return False
    methods = vars(plot)["registry"].values()
    return name in _OF_ALL_PLOTS or any(name in inspect.signature(m).parameters for m in methods)


def _first(name: str, value: Any) -> Any:
    return value if name == "mgp" or np.ndim(value) == 0 else np.ravel(value).tolist()[0]


def _unclipped() -> bool:
    return bool(pd.isna(setting("xpd")) or setting("xpd"))


def _finish_marks(ax: Axes, earlier: set[Any]) -> None:
    from matplotlib.text import Text

    if _unclipped():
        for artist in set(ax.get_children()) - earlier:
            artist.set_clip_on(False)
    if fallback_families or setting("family"):
        for text in ax.figure.findobj(Text):
            text.set_fontfamily(font_families())


def font_families() -> list[str]:
    return [_FAMILIES.get(setting("family"), "sans-serif"), *fallback_families]


def _dress(ax: Axes, taken: dict[str, Any]) -> None:
    """Apply to a new plot the settings that are not the default, and what its function lacks."""
    given = devices[-1].given
    if not given and not taken:
        return
    set_titles(ax, *map(taken.get, _TITLES))
    if not setting("ann"):
        ax.set(title="", xlabel="", ylabel="")
        for text in [text for text in ax.texts if text.get_gid() == "sub"]:
            text.remove()
    for name, axis in (("x", ax.xaxis), ("y", ax.yaxis)):
        if f"{name}lim" in taken:
            ax.set(**{f"{name}lim": widened(taken[f"{name}lim"], name)})
        if setting(f"{name}axt") == "n" or not taken.get("axes", True):
            axis.set_ticks([])
        style_ticks(ax, name)
        if "mgp" in given:
            axis.labelpad = (setting("mgp")[0] - setting("mgp")[1] - 1.5) * line_height()
    if "bty" in given or "frame_plot" in taken or "axes" in taken:
        show_box(ax, taken.get("frame_plot", taken.get("axes", True)), taken.get("axes", True))
    if "fg" in given:
        ax.spines[:].set_color(colour(setting("fg")))
        ax.tick_params(color=colour(setting("fg")))
    if setting("pty") == "s":
        ax.set_box_aspect(1)
    if taken.get("asp", 0) > 0:
        ax.set_aspect(taken["asp"])
    if given.keys() & {"cex_axis", "cex_lab", "cex_main"}:
        fit_margins(ax)


def style_ticks(ax: Axes, name: Any) -> None:
    """Apply the settings for the ticks of the axis ``"x"`` or ``"y"``."""
    given, ticks = devices[-1].given, {}
    if "las" in given:
        ticks["labelrotation"] = 90.0 if given["las"] in {"x": (2, 3), "y": (0, 3)}[name] else 0.0
    if "cex_axis" in given:
        ticks["labelsize"] = font_size(0.9 * given["cex_axis"])
    if "mgp" in given:
        ticks["pad"] = (given["mgp"][1] - 0.6) * line_height()
    if given.keys() & {"tck", "tcl"}:
        side = min(ax.bbox.size) * 72 / ax.figure.dpi
        length = given["tck"] * side if "tck" in given else given["tcl"] * line_height() / 2
        ax.tick_params(name, length=abs(length), direction="in" if length > 0 else "out")
    ax.tick_params(name, **ticks)
    if given.keys() & {"col_axis", "font_axis"}:
        look = text_look(0.9 * setting("cex_axis"), setting("col_axis"), setting("font_axis"))
        for label in (ax.xaxis if name == "x" else ax.yaxis).get_ticklabels():
            label.set(**look)


def show_box(ax: Axes | None, boxed: Any, has_axes: Any) -> None:
    """Show the sides of the box that ``bty`` asks for, and those that carry the axes."""
    box = BOXES[match_choice(setting("bty").lower(), list(BOXES), "bty")]
    for side, spine in current_plot(ax).spines.items():
        spine.set_visible(bool((boxed and side in box) or (has_axes and side in BOXES["l"])))


def widened(ends: Any, name: str, log: bool = False) -> tuple[float, float]:
    """Return the ends of the axis ``"x"`` or ``"y"``, with 4% more on each side as in R."""
    if np.size(ends) != 2 or not np.isfinite(np.asarray(ends, dtype=float)).all():
        raise ValueError(f"need finite '{name}lim' values")
    low, high = np.log(np.ravel(ends)) if log else np.ravel(ends).astype(float)
    share = 0.0 if setting(f"{name}axs") == "i" else 0.04
    margin = share * (high - low) if high != low else 0.4 * abs(low) or 1.0
    wider = np.array([low - margin, high + margin])
    return tuple((np.exp(wider) if log else wider).tolist())
