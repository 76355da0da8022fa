"""R's package ggplot2, and those that add to it. Their code becomes plotnine's."""

from rparity.translate.emit import stand_ins
from rparity.translate.ggplot import layers, pages, scales, shorthands, themes
from rparity.translate.plot_arguments import OF_GGPUBR
from rparity.translate.record import Record, lacking, pure, special
from rparity.translate.tidyverse.vectors import meaning

_GEOMS = (
    "abline area bar bin2d bin_2d blank boxplot col count crossbar density density2d density_2d "
    "dotplot errorbar errorbarh freqpoly histogram hline jitter label line linerange path point "
    "pointrange polygon qq qq_line raster rect ribbon rug segment smooth step text tile violin "
    "vline curve hex density_2d_filled density2d_filled function"
)
_STATS = (
    "bin boxplot count density density2d density_2d ecdf ellipse hull qq qq_line smooth summary "
    "function bin2d bin_2d"
)
_THEMES = "bw classic dark gray grey light linedraw minimal test void"
_OF_GGTHEMES = (
    "base calc clean economist few fivethirtyeight gdocs hc map solarized stata tufte wsj"
)
_OF_GGSCI = (
    "jco npg aaas lancet nejm jama d3 uchicago ucscgb simpsons rickandmorty startrek futurama tron "
    "igv locuszoom"
)
_POSITIONS = "dodge dodge2 fill identity jitter jitterdodge nudge stack"


def _each(prefix: str, names: str) -> str:
    return " ".join(f"{prefix}_{name}" for name in names.split())


def _colour_scales(names: str) -> str:
    return " ".join(_each(f"scale_{aesthetic}", names) for aesthetic in ("color", "colour", "fill"))


_SCALES = " ".join(_each(f"scale_{name}", kinds) for name, kinds in scales.KINDS.items())
_GGPLOT2 = [
    *special("ggplot", emit=layers.ggplot),
    *special("qplot", rewrite=shorthands.qplot),
    *special("aes aes_string", emit=layers.aes),
    *special(f"{_each('geom', _GEOMS)} {_each('stat', _STATS)}", emit=layers.layer),
    *special("annotate", emit=layers.annotate),
    *special(_each("position", _POSITIONS), emit=layers.position),
    *special("arrow", emit=layers.arrow),
    *special(f"{_SCALES} scale_size scale_alpha scale_shape scale_linetype", emit=scales.scale),
    *special("scale_radius", rewrite=stand_ins.named("scale_size")),
    *special("xlim ylim", emit=scales.limits),
    *special("lims expand_limits", emit=scales.named_limits),
    *special(
        "coord_cartesian coord_equal coord_fixed coord_flip coord_trans", emit=scales.coordinates
    ),
    *special("labs xlab ylab ggtitle", emit=scales.labels),
    *special("facet_wrap facet_grid", emit=scales.facets),
    *special("guides", emit=scales.guides),
    *special("guide_legend guide_colorbar guide_colourbar", emit=scales.guide),
    *special(_each("theme", _THEMES), emit=themes.whole_theme),
    *special("theme theme_update", emit=themes.theme),
    *special("%+replace%", rewrite=stand_ins.named("+")),
    *special("theme_set", emit=themes.theme_set),
    *special(_each("element", "blank line rect text"), emit=themes.element),
    *pure("autoplot", makes_ggplot=True, only_in_r=()),
    *pure("ggsave", visible=False, writes="filename", rewrite=pages.saved, only_in_r=()),
    Record("alpha", "adjustcolor", random=False),
    *special("coord_polar", emit=scales.straight),
    # What drafts call where R needs no function. No name of R's can hold a space.
    Record("computed aesthetics", "aes_columns", random=False),
    Record("bars that may lie", "r.either_way", random=False),
    Record("values of aesthetics", "aes_values", random=False),
]
_VIRIDIS = "scale_color_viridis scale_colour_viridis scale_fill_viridis"

PACKAGES = {
    "ggplot2": _GGPLOT2,
    "grid": [*special("arrow", emit=layers.arrow)],
    "scales": [
        Record("alpha", "adjustcolor", random=False),
        *special(
            "hue_pal",
            rewrite=meaning("", "function(n) grDevices::hcl(15 + 360 * (1:n - 1) / n, 100, 65)"),
        ),
    ],
    "modelr": [*special("geom_ref_line", rewrite=shorthands.reference_lines)],
    "ggfortify": [*pure("autoplot", makes_ggplot=True, only_in_r=())],
    "ggrepel": [
        *pure("geom_text_repel", emit=layers.layer),
        *special("geom_label_repel", emit=layers.layer),
    ],
    "viridis": [*special(_VIRIDIS, emit=scales.scale)],
    "ggthemes": [
        *special(_each("theme", _OF_GGTHEMES), emit=themes.whole_theme),
        *special(_colour_scales("colorblind"), emit=scales.named_palette),
    ],
    "ggsci": [*special(_colour_scales(_OF_GGSCI), emit=scales.named_palette)],
    "ggtext": [*special("element_markdown", rewrite=stand_ins.named("element_text"))],
    "hrbrthemes": [*special("theme_ipsum theme_ipsum_ps theme_ipsum_rc", emit=themes.whole_theme)],
    "gridExtra": [
        Record(
            "grid.arrange",
            "arrange_plots",
            random=False,
            emit=pages.arranged,
            statement=pages.shown_at_once,
        ),
        *special("arrangeGrob", emit=pages.arranged),
    ],
    "cowplot": [
        *special("plot_grid", emit=pages.arranged),
        *special("background_grid panel_border", emit=themes.left_out),
        *special(
            _each("theme", "cowplot half_open minimal_grid minimal_hgrid"), emit=themes.whole_theme
        ),
    ],
    "ggpubr": [
        *special("ggscatter", rewrite=shorthands.ggscatter),
        *special(
            "ggboxplot ggviolin gghistogram ggdensity ggbarplot ggline",
            rewrite=shorthands.of_ggpubr,
        ),
        *special("fill_palette color_palette", emit=scales.of_ggpubr),
        *pure("stat_mean stat_chull", emit=layers.layer),
        *pure("ggpar", makes_ggplot=True, only_in_r=(*OF_GGPUBR, "xscale", "yscale")),
        Record("set_palette", "r.ggpar", random=False, makes_ggplot=True),
        *special("ggarrange", emit=pages.arranged),
        *special("theme_pubr", emit=themes.whole_theme),
    ],
    "GGally": [
        *pure(
            "ggpairs",
            makes_ggplot=True,
            rewrite=stand_ins.pairs_by_colour,
            only_in_r=(),
        ),
        *lacking("ggparcoord", "use MASS's parcoord"),
    ],
    "ggcorrplot": [
        *pure(
            "ggcorrplot",
            makes_ggplot=True,
            only_in_r=("hc.method", "sig.level"),
        ),
        *pure("cor_pmat"),
    ],
    "ggdendro": [
        *pure(
            "ggdendrogram",
            makes_ggplot=True,
            ignores=("size", "theme_dendro", "color", "leaf_labels"),
        ),
        *special("theme_dendro", emit=themes.whole_theme),
    ],
    "patchwork": [
        *special("wrap_plots", emit=pages.arranged),
        *special("+", emit=pages.patchwork_sum),
        *special("| / &", emit=pages.patchwork_operator),
    ],
}
