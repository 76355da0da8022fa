"""R's packages graphics and grDevices, and the plots and colours of others."""

import ast
from collections.abc import Callable

from rparity.translate.emit import session, stand_ins
from rparity.translate.emit.calls import library_call
from rparity.translate.emit.formulas import terms
from rparity.translate.emit.scope import Scope, with_facts
from rparity.translate.emit.subsets import rows_first
from rparity.translate.ggplot.pages import is_plot
from rparity.translate.ggplot.values import UNKNOWN, arguments_of, constant, mathematics_as_text
from rparity.translate.plot_arguments import (
    OF_ANY_PLOT,
    OF_DATA,
    OF_FORMULAS,
    OF_HISTOGRAMS,
    OF_PAR,
    OF_POINTS,
)
from rparity.translate.python_tree import remark
from rparity.translate.record import Record, Untranslatable, lacking, ours, plots, pure, special
from rparity.translate.syntax.tree import (
    Argument,
    Call,
    Constant,
    Function,
    Name,
    Node,
    deparse,
    head,
    word,
)
from rparity.translate.syntax.tree import call as r_call
from rparity.translate.table import all_records
from rparity.translate.tidyverse.vectors import meaning


def _curve_of_a_function(node: Call, scope: Scope) -> Node | None:
    """Make a function of the code in ``x`` that ``curve`` takes."""
    (name, value), *rest = node.arguments or [Argument("", None)]
    if name not in (None, "expr") or value is None or isinstance(value, Function):
        return None
    is_named = isinstance(value, Name) and value.name != "x"
    body = Call(value, (Argument(None, Name("x")),)) if is_named else value
    return Call(node.function, (Argument(name, Function((Argument("x", None),), body)), *rest))


def _simpler_plot(node: Call, scope: Scope) -> Node | None:
    """Rewrite the plot of a function or a ggplot, and the panels that R adds once it is open."""
    if node.values and _is_function(node.values[0], scope):
        return Call(Name("curve"), node.arguments)
    if "subset" in dict(node.arguments):
        looks = (value for name, value in node.arguments if name in ("col", "bg", "pch", "cex"))
        if any(constant(value) is UNKNOWN for value in looks):  # R picks their rows too
            raise Untranslatable("a subset is covered where all points look alike; pick rows first")
        return rows_first(node, scope)
    if len(node.values) == 1 and is_plot(node.values[0], scope):
        return r_call("print", *node.values)
    late = [
        argument for argument in node.arguments if argument.name in ("panel.first", "panel.last")
    ]
    rest = Call(node.function, tuple(a for a in node.arguments if a not in late))
    return r_call("{", rest, *(argument.value for argument in late)) if late else None


def _is_function(node: Node, scope: Scope) -> bool:
    if not isinstance(node, Name):
        return isinstance(node, Function)
    if known := scope.known(node.name):
        return known.function is not None
    may_be_data = scope.may_exist(node.name) or scope.frames or scope.script.attached_frames
    return node.name in ("sin", "cos", "tan", "exp", "log", "sqrt", "dnorm") and not may_be_data


def _boxes_of_a_formula(node: Call, scope: Scope) -> Node | None:
    """Rewrite a ``subset``, and ``a * b`` or ``a:b``, which give the same boxes as ``a + b``."""

    def added(part: Node) -> Node:
        if isinstance(part, Call) and head(part) == "~":
            return r_call("~", *part.values[:-1], added(part.values[-1]))
        if isinstance(part, Call) and head(part) in ("+", "*", ":"):
            return r_call("+", *map(added, part.values))
        return part

    for i, (name, value) in enumerate(node.arguments):
        if value and head(value) == "~" and deparse(added(value)) != deparse(value):
            changed = (*node.arguments[:i], Argument(name, added(value)), *node.arguments[i + 1 :])
            return Call(node.function, changed)
    return rows_first(node, scope)


def _bars_of_a_formula(node: Call, scope: Scope) -> Node | None:
    """Rewrite ``barplot(y ~ group, data)`` as the bars of a table."""
    (_, formula), *rest = node.arguments or [Argument(None, None)]
    if not (isinstance(formula, Call) and head(formula) == "~" and len(formula.values) == 2):
        return None
    if "subset" in dict(rest):
        return rows_first(node, scope)
    heights, groups = formula.values[0], terms(formula.values[1])
    if head(heights) == "cbind":
        raise Untranslatable("give barplot a matrix in place of this formula")
    table: Node = r_call("tapply", heights, r_call("list", *groups), Name("sum"))
    data = [a for a in rest if a.name == "data"] or [a for a in rest[:1] if not a.name]
    table = r_call("with", data[0].value, table) if data else table
    axes = ("ylab", "xlab") if constant(dict(rest).get("horiz")) is True else ("xlab", "ylab")
    titles = zip(axes, map(Constant, map(deparse, (groups[-1], heights))), strict=True)
    rest += [Argument(*title) for title in titles if title[0] not in dict(rest)]
    return Call(node.function, (Argument(None, table), *(a for a in rest if a not in data)))


def _other_device(function: str, kept: str) -> Callable[[Call, Scope], Node]:
    """Return a rewriting as a device that we have. Its ending is added to the file's name."""

    def rewrite(node: Call, scope: Scope) -> Node:
        given = arguments_of(node, "file width height")
        file = given.get("file") or given.get("filename") or Constant("Rplot%03d")
        scope.before.append(remark(f"# {function} stands in for {head(node)}."))
        if not (word(file) or "").endswith(f".{function}"):
            file = r_call("paste0", file, Constant(f".{function}"))
        own = (Argument(name, given[name]) for name in kept.split() if name in given)
        return Call(Name(function), (Argument(None, file), *own))

    return rewrite


def _opening_its_file(node: Call, scope: Scope) -> Node | None:
    """Rewrite ``dev.copy(png, file)`` as the call that opens the file, and then the copying."""
    if not node.arguments:
        return None
    device = next((a for a in node.arguments if a.name in (None, "device")), None)
    if device is None or not isinstance(device.value, Name):
        raise Untranslatable("dev.copy needs the name of a device, such as png")
    opening = Call(device.value, tuple(a for a in node.arguments if a is not device))
    return r_call("{", opening, Call(node.function, ()))


def _as_text(node: Call, scope: Scope) -> Node:
    """Rewrite ``expression``, which labs use for the titles of plots, as plain text."""
    texts = [Constant(mathematics_as_text(value)) for value in node.values]
    return texts[0] if len(texts) == 1 else r_call("c", *texts)


def _as_text_with_values(node: Call, scope: Scope) -> Node:
    """Rewrite ``bquote``, which labs use for a title that holds a value, as in ``k == .(k)``."""
    values: list[Node] = []

    def marked(part: Node) -> Node:
        if not isinstance(part, Call):
            return part
        if head(part) == ".":
            values.append(part.values[0])
            return Constant("\0")
        return Call(part.function, tuple(Argument(k, v and marked(v)) for k, v in part.arguments))

    first, *texts = map(Constant, mathematics_as_text(marked(node.values[0])).split("\0"))
    return r_call(
        "paste0", first, *(part for pair in zip(values, texts, strict=True) for part in pair)
    )


def _no_clicks(node: Call, scope: Scope) -> Node:
    """Under Rscript and knitr nobody can click, so R goes straight on."""
    return r_call("integer", Constant(0.0)) if head(node) == "identify" else Name("NULL")


def _palette(node: Call, scope: Scope) -> ast.expr:
    """R prints the palette only when it is not given a new one."""
    made = library_call(all_records()["palette"]["grDevices"], node, scope)
    return with_facts(made, visible=not node.values)


def _named(name: str, runs: str, **facts: object) -> Record:
    return Record(name, runs, **{"random": False} | facts)  # type: ignore[arg-type]


_OTHER_SYMBOLS = ("squares", "rectangles", "stars", "thermometers", "boxplots")
_WINDOW = "par(usr = c(xlim + c(-0.04, 0.04) * diff(xlim), ylim + c(-0.04, 0.04) * diff(ylim)))"
_GRAPHICS = [
    *plots("plot", rewrite=_simpler_plot, only_in_r=OF_ANY_PLOT, ignores=("ask",)),
    *plots("curve", rewrite=_curve_of_a_function, only_in_r=(*OF_POINTS, "xname")),
    *plots("pairs", only_in_r=(*OF_POINTS, "horInd", "verInd"), rewrite=rows_first),
    *plots("matplot image", only_in_r=OF_POINTS),
    *plots("hist", only_in_r=OF_HISTOGRAMS),
    *plots("plot.new"),
    *plots("pie", shows_names=True, only_in_r=OF_DATA),
    *plots("barplot", shows_names=True, only_in_r=OF_FORMULAS, rewrite=_bars_of_a_formula),
    *plots("boxplot", shows_names=True, only_in_r=OF_FORMULAS, rewrite=_boxes_of_a_formula),
    _named("frame", "plot_new", visible=False, draws="plot"),
    *plots("matlines", "overlay", only_in_r=OF_POINTS),
    *special("matpoints", draws="overlay", rewrite=stand_ins.named("matlines", type="p")),
    *plots("lines", "overlay", only_in_r=OF_POINTS, rewrite=stand_ins.without_formula),
    *plots("points text", "overlay", only_in_r=OF_DATA, rewrite=stand_ins.without_formula),
    *plots("abline title legend", "overlay", only_in_r=OF_DATA),
    *special("plot.default", draws="plot", rewrite=stand_ins.named("plot")),
    *special("boxplot.matrix", draws="plot", rewrite=stand_ins.named("boxplot")),
    *special("plot.window", draws="overlay", rewrite=meaning("xlim ylim", _WINDOW)),
    *plots("segments arrows rect polygon rug axis box grid mtext", "overlay", only_in_r=()),
    *pure("par", visible=False, only_in_r=OF_PAR, ignores=("lab",)),
    *pure("layout", visible=False, ignores=("respect",)),
    *special("identify locator", rewrite=_no_clicks),
    *plots("dotchart", shows_names=True, only_in_r=(*OF_POINTS, "groups", "gdata")),
    *plots("contour", only_in_r=OF_POINTS),
    *plots("panel.smooth", "overlay", only_in_r=(*OF_POINTS, "span", "iter")),
    *pure("strwidth", ignores=("font",)),
    *special("mosaicplot", rewrite=stand_ins.mosaic),
    *plots("filled.contour", only_in_r=OF_POINTS),
    *plots("persp", statement=stand_ins.drawn_alone, emit=stand_ins.no_value, only_in_r=()),
    *plots("symbols", only_in_r=(*OF_POINTS, *_OTHER_SYMBOLS)),
    *plots("stripchart", random=True, only_in_r=(*OF_POINTS, "at")),
    *special(
        "smoothScatter sunflowerplot",
        draws="plot",
        rewrite=stand_ins.drawn_as(
            "A plot of translucent points",
            "x y=NULL main=NULL xlab=NULL ylab=NULL",
            "plot(x, y, main = main, xlab = xlab, ylab = ylab, pch = 16, col = '#08519C40')",
        ),
    ),
    *plots("stars", statement=stand_ins.drawn_alone, emit=stand_ins.no_value, only_in_r=()),
    *special("layout.show", statement=session.not_needed),
    *lacking("coplot", "draw it with matplotlib"),
]
_DEVICES = [
    *pure("png jpeg tiff svg", visible=False, writes="filename", only_in_r=()),
    *pure("pdf", visible=False, writes="file", only_in_r=()),
    *special("bmp", rewrite=_other_device("png", "width height units res")),
    *special("postscript cairo_ps cairo_pdf", rewrite=_other_device("pdf", "width height")),
    *pure("dev.new", visible=False, only_in_r=()),
    *pure("dev.off graphics.off", visible=False),
    *pure("dev.copy", visible=False, draws="overlay", rewrite=_opening_its_file),
    *special("x11 X11 windows quartz win.graph", statement=session.not_needed),
    *special("devAskNewPage setEPS dev.hold dev.flush", statement=session.not_needed),
    *pure("rgb hsv hcl gray adjustcolor col2rgb colorRampPalette"),
    *pure("rainbow heat.colors terrain.colors topo.colors cm.colors gray.colors hcl.colors"),
    *pure("chull boxplot.stats"),
    *special(
        "extendrange",
        rewrite=meaning(
            "x f=0.05", "range(x, na.rm = TRUE) + c(-f, f) * diff(range(x, na.rm = TRUE))"
        ),
    ),
    *special("dev.interactive", rewrite=meaning("orNone=FALSE", "FALSE")),
    *pure("palette", emit=_palette),
    *pure("colors"),
    _named("colours", "r.colors"),
    _named("grey", "gray"),
    _named("grey.colors", "gray_colors"),
]

_OF_SHOWTEXT = (
    "showtext.auto showtext_auto showtext_begin showtext_end showtext_opts font.add font_add "
    "font_add_google"
)
_VIRIDIS = [
    *pure("viridis"),
    *(
        Record(name, random=False, rewrite=stand_ins.named("viridis", option=name))
        for name in ("magma", "inferno", "plasma")
    ),
]
PACKAGES = {
    "graphics": _GRAPHICS,
    "grDevices": _DEVICES,
    "scatterplot3d": [*plots("scatterplot3d", only_in_r=())],
    "rgl": [
        *plots("plot3d", only_in_r=()),
        *plots("text3d", "overlay", only_in_r=()),
        *special("open3d par3d view3d rglwidget", statement=session.not_needed),
    ],
    "colorspace": [*pure("rainbow_hcl")],
    "viridisLite": _VIRIDIS,
    "showtext": [*special(_OF_SHOWTEXT, statement=session.not_needed)],
    "extrafont": [*special("loadfonts font_import", statement=session.not_needed)],
    "viridis": _VIRIDIS,
    "RColorBrewer": [*pure("brewer.pal")],
    "car": [
        *plots("qqPlot", visible=True, only_in_r=(*OF_POINTS, "groups", "id", "rate", "mean", "sd"))
    ],
    "stats": [
        *pure("density lowess"),
        *plots("plot.lm", only_in_r=OF_POINTS),
        *plots("qqnorm qqplot", only_in_r=(*OF_POINTS, "datax", "conf.level")),
        *plots("qqline", "overlay", only_in_r=(*OF_POINTS, "datax", "probs", "qtype")),
    ],
    "base": [
        *pure("pretty"),
        *ours("jitter", in_order=True),
        *special("expression", rewrite=_as_text),
        *special("bquote", rewrite=_as_text_with_values),
    ],
}
