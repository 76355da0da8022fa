"""The draft of ggplot2 code builds the layers that R builds, and never runs the user's text."""

import contextlib

import matplotlib.pyplot as plt
import pytest

import rparity
from conformance.harness.live_r import ask_r_to_draw, r
from conformance.harness.marks import differences
from conformance.harness.marks_of_python import marks_of_python
from conformance.harness.marks_of_r import marks_of_r
from rparity.translate.draft import translate_code

IRIS = "ggplot(iris, aes(Sepal.Length, Petal.Length"
CARS = "ggplot(mtcars, aes(wt, mpg"
FIT = "fit <- prcomp(iris[, 1:4], scale. = TRUE)"
TITLED = "labs(x = 'a', y = 'b', colour = 'c', fill = 'c')"
AUTOPLOT = "library(ggfortify)"

SNIPPETS = [
    f"{IRIS}, colour = Species)) + geom_point(size = 2, shape = 1) + stat_ellipse(type = 'norm') + "
    "scale_colour_manual(values = c('green', 'cyan4', 'gray50')) + theme_bw(14) + "
    "ggtitle('t', 's')",
    f"{CARS}, col = factor(1))) + geom_point() + labs(col = 'all')",
    f"{CARS}, col = paste(cyl))) + geom_line(linetype = 2) + geom_hline(yintercept = 20, "
    "colour = 2) + geom_vline(xintercept = c(2, 3), lty = 'dotted') + geom_abline(slope = -5, "
    "intercept = 37) + scale_color_brewer('Cylinders', palette = 'Dark2') + xlab('Weight')",
    f"{CARS})) + geom_point() + geom_smooth(method = lm, formula = y ~ x, se = FALSE) + "
    "facet_wrap(~ am + vs, ncol = 2) + theme(axis.text.x = element_text(angle = 45, hjust = 1, "
    "face = 'bold'), legend.position = 'none', plot.margin = margin(1, 1, 1, 1))",
    "ggplot(mtcars, aes(x = qsec, fill = paste(vs))) + geom_histogram(bins = 12, colour = "
    "'black') + facet_grid(am ~ .) + labs(fill = 'c')",
    "ggplot(mtcars, aes(mpg, after_stat(density))) + geom_histogram(binwidth = 4)",
    "ggplot(mtcars, aes(factor(cyl), fill = factor(as.integer(am)))) + "
    "geom_bar(position = 'dodge') + "
    "labs(fill = 'c') + scale_fill_manual(values = c('1' = 'green', '0' = 'tan'))",
    "ggplot(iris, aes(Species, Sepal.Width, fill = Species)) + geom_boxplot() + "
    "guides(fill = FALSE)",
    "d <- data.frame(car = rownames(mtcars), mpg = mtcars$mpg + 1:32 / 1000)\n"
    f"ggplot(d) + geom_col(aes(reorder(car, -mpg), mpg), fill = 'steelblue') + {TITLED}",
    "set.seed(1); km <- kmeans(USArrests, 3); inks <- c('green', 'maroon', 'purple')\n"
    "ggplot(USArrests) + aes(log(Murder), Rape, colour = as.factor(km$cluster)) + geom_point() + "
    "geom_text(aes(label = rownames(USArrests)), vjust = -1, size = 3) + "
    f"scale_color_manual(values = inks) + {TITLED}",
    f"w <- c(9, 4, 2)\nggplot() + geom_line(aes(x = 1:3, y = w, colour = 'WSS')) + {TITLED} + "
    "scale_x_continuous(breaks = 1:3, limits = c(0, NA))",
    "mpg <- 0; v <- 'hp'\nbase <- mtcars[mtcars$am == 1, ] %>% ggplot(aes(mpg, .data[[v]]))\n"
    f"base + geom_point(aes(colour = ifelse(wt > 2, 'a', 'b'))) + scale_y_log10() + {TITLED}",
    f"v <- 'hp'\nggplot(mtcars, aes_string(x = v, y = 'sqrt(wt)')) + geom_point() + {TITLED}",
    f"{FIT}; r <- data.frame(fit$rotation, name = rownames(fit$rotation))\n"
    "ggplot(fit$x, aes(PC1, PC2)) + geom_point() + geom_segment(data = r, aes(x = 0, y = 0, xend = "
    "3 * PC1, yend = 3 * PC2), arrow = arrow(length = unit(0.2, 'cm')), colour = 'red') + "
    "ggrepel::geom_text_repel(data = r, aes(label = name), max.overlaps = 20) + coord_equal() + "
    "annotate('text', x = 1, y = 2, label = 'a')",
    f"qplot(mtcars$wt, mtcars$mpg, colour = I('green'), main = 'm') + {TITLED}",
    "ggplot(iris, aes(Sepal.Width, colour = Species)) + geom_density()",
    f"{AUTOPLOT}; {FIT}\nautoplot(fit, data = iris, col = 'Species', x = 2, y = 3, frame = TRUE, "
    "loadings = TRUE, loadings.label = TRUE, loadings.label.colour = 'black')",
    f"{AUTOPLOT}\nautoplot(princomp(USArrests), scale = 0, shape = FALSE, label.colour = 'green')",
    f"{AUTOPLOT}; set.seed(1)\nautoplot(kmeans(USArrests, 3), USArrests, label = TRUE)",
    f"{AUTOPLOT}\nautoplot(cluster::pam(iris[, 1:4], 3), frame.type = 'norm')",
    f"{AUTOPLOT}\nautoplot(cluster::fanny(iris[, 1:4], 3), repel = TRUE)",
    f"{AUTOPLOT}\nautoplot(factanal(state.x77, 3, scores = 'regression'), loadings = TRUE)",
    f"{AUTOPLOT}\nautoplot(cmdscale(eurodist, eig = TRUE), label = TRUE)",
    "k <- cutree(hclust(dist(USArrests)), 3)\nggplot(USArrests, aes(Murder, Rape)) + "
    "geom_point(colour = k) + scale_y_continuous(expand = FALSE) + cowplot::panel_border() + "
    "theme_bw() %+replace% theme(legend.position = 'top')",
    f"{CARS}, colour = wt > 3)) + geom_point(show.legend = FALSE) + "
    "scale_colour_manual(values = c('TRUE' = 'red', 'FALSE' = 'blue'))",
    "ggpubr::gghistogram(mtcars, 'qsec', fill = 'grey', bins = 12)",
    "m <- aes(wt, mpg)\nggplot(mtcars, m, colour = 'red') + geom_point(unknown = 1) + "
    "scale_x_continuous(breaks = 2:4, labels = function(x) paste(x, 't'))",
    "ggplot(iris[1:120, ], aes(y = Species, fill = ifelse(Sepal.Width > 3, 'a', 'b'))) + "
    f"geom_bar(position = 'dodge') + {TITLED}",
    "ggplot(iris, aes(y = Sepal.Length)) + geom_histogram(binwidth = 0.33)",
    "d <- data.frame(v = c(2, -1, 3), name = c('a', 'b', 'c')); p <- ggplot(d, aes(v, name))\n"
    "p + geom_col() + scale_y_discrete(limits = rev)",
    "ggplot(iris, aes(Sepal.Width, Species)) + stat_summary(fun = mean, geom = 'point')",
    f"{IRIS}, colour = Species)) + ggpubr::stat_mean() + ggpubr::color_palette('nejm')",
    "ggpubr::ggbarplot(data.frame(k = c('a', 'b'), w = 2:3), 'k', 'w', fill = 'k', "
    "palette = 'jco')",
    f"{CARS})) + geom_point() + facet_grid('am ~ vs') + "
    "scale_x_continuous('a', 2:4, lim = c(0, 6))",
    f"{CARS})) + geom_point(aes(colour = paste(vs))) + facet_wrap(~ mtcars$cyl) + {TITLED}",
    "d <- iris; d$`a b` <- d$Species\nd %>% ggplot(aes(Sepal.Width, Petal.Width)) + geom_point() + "
    "facet_wrap('`a b`', scale = 'free')",
    f"{CARS})) + geom_point() + geom_smooth(method = lm, formula = y ~ poly(x, 2), se = FALSE)",
    "ggplot(iris, aes(Species, Sepal.Width)) + geom_bar(stat = 'summary', fun = 'mean')",
    "d <- data.frame(k = c('a', 'a', 'b'), g = c('u', 'v', 'u'), w = 1:3)\n"
    "ggplot(d, aes(k, w, group = g)) + geom_text(aes(label = g), position = 'dodge')",
    "ggplot(iris, aes(Species, group = Sepal.Width > 3)) + "
    "geom_text(aes(label = ..count..), stat = 'count', position = position_dodge())",
    f"{CARS})) + modelr::geom_ref_line(h = 20) + modelr::geom_ref_line(v = 3, colour = 'red') + "
    "geom_point() + annotate('polygon', x = c(2, 3, 4), y = c(20, 30, 20), fill = 'red')",
    f"{IRIS}, colour = Species)) + geom_point() + ggsci::scale_color_startrek()",
    f"{IRIS})) + geom_point(col = adjustcolor('darkred', 0.4), shape = c(a = 15, b = 17)[2])",
    f"{IRIS}, fill = Species)) + ggpubr::stat_chull(geom = 'polygon', alpha = 0.2)",
]


def in_r(code):
    return marks_of_r(ask_r_to_draw(code, {}, 1))


def run_draft(code, monkeypatch, seconds=0):
    """Return the ggplots that the draft prints."""
    draft = translate_code(code, seconds=seconds)
    assert not draft.gaps, draft.text
    shown = []
    monkeypatch.setattr(rparity, "print_r", shown.append)
    exec(draft.text, {})
    return shown


@pytest.mark.parametrize("snippet", SNIPPETS)
def test_a_draft_builds_the_layers_of_r(snippet, monkeypatch):
    code = f"library(ggplot2); library(magrittr)\n{snippet}"
    (plot,) = run_draft(code, monkeypatch)
    found = [text for _, text in differences(in_r(code), marks_of_python(plot))]
    assert not found


@pytest.mark.parametrize(
    ("page", "shape"),
    [
        ("gridExtra::grid.arrange(a, b)", [1, 1]),
        ("cowplot::plot_grid(a, b, a, b, labels = 'AUTO')", [2, 2]),
        ("n <- 3; gridExtra::grid.arrange(grobs = list(a, b, a, b, b), ncol = n)", [3, 2]),
        ("library(patchwork); a + ggtitle('t') + b + a + b + plot_layout(ncol = 2)", [2, 2]),
        ("library(patchwork); ((a | b) / (b | a | a)) & theme_bw()", [2, 3]),
    ],
)
def test_plots_are_set_in_rows(page, shape, monkeypatch):
    code = f"library(ggplot2); a <- {CARS})) + geom_point(); b <- a + geom_line()\n{page}"
    (rows,) = run_draft(code, monkeypatch)
    assert [1 if hasattr(row, "layers") else len(row) for row in rows] == shape
    monkeypatch.setattr(plt, "show", lambda: None)
    rows.show()
    assert len(plt.gcf().axes) == sum(shape)


@pytest.mark.parametrize(
    "layer", ["geom_jitter()", "geom_point(position = 'jitter')", "ggrepel::geom_text_repel()"]
)
def test_a_random_layer_leaves_the_stream_where_r_does(layer, monkeypatch):
    code = f"library(ggplot2); set.seed(1); print({CARS}, label = cyl)) + {layer}); runif(1)"
    plot, after = run_draft(code, monkeypatch)
    plot.draw()
    assert after == r(f"pdf(NULL); next_one <- local({{{code}}}); dev.off(); next_one")[0]


def test_a_value_on_the_edge_of_a_bin_may_fall_on_the_other_side(monkeypatch):
    """ggplot2 allows for rounding at the edges, and plotnine does not. The docs say so."""
    code = "library(ggplot2); ggplot(iris, aes(Sepal.Width)) + geom_histogram(bins = 12)"
    (plot,) = run_draft(code, monkeypatch)
    found = differences(in_r(code), marks_of_python(plot))
    assert {kind for kind, _ in found} == {"area"}


def test_ggscatter_becomes_a_ggplot_of_the_same_points(monkeypatch):
    code = "ggpubr::ggscatter(iris, 'Sepal.Width', 'Petal.Width', color = 'Species', size = 1)"
    (plot,) = run_draft(code, monkeypatch)
    plot.draw()
    points, iris = plot._build_objs.layers[0].data, rparity.data("iris")
    assert (points[["x", "y"]].to_numpy() == iris[["Sepal.Width", "Petal.Width"]]).all(axis=None)
    assert points["color"].nunique() == 3


def test_with_patchwork_attached_numbers_still_add_up(monkeypatch):
    code = "library(patchwork); x <- 4; (x + 2) / 3 + (x > 1 & x < 9 | FALSE)"
    assert run_draft(code, monkeypatch) == [3]


def test_ggsave_writes_the_last_plot(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    code = f"library(ggplot2)\np <- {CARS})) + geom_point()\nggsave('p.png', width = 3, dpi = 20)"
    run_draft(code, monkeypatch)
    assert plt.imread("p.png").shape[:2] == (140, 60)


@pytest.mark.parametrize(
    "template",
    [
        "ggplot(d, aes(`TEXT`, b)) + geom_point()",
        "ggplot(d, aes(a, b, colour = 'TEXT')) + geom_point()",
        "ggplot(d, aes(a, factor(`TEXT`))) + geom_point()",
        "ggplot(d, aes_string('a', 'TEXT')) + geom_point()",
        "v <- 'TEXT'; ggplot(d, aes_string('a', v)) + geom_point()",
        "ggplot(d, aes(a, .data[['TEXT']])) + geom_point()",
        "ggplot(d, aes(a, after_stat(`TEXT`))) + geom_bar()",
        "ggplot(d, aes(a, b)) + geom_point() + facet_wrap(~ `TEXT`)",
        "ggplot(d, aes(a, b)) + geom_point() + facet_grid('TEXT')",
        "ggplot(d, aes(a, b)) + geom_smooth(method = 'lm', formula = 'y ~ TEXT')",
        "d$`stat(TEXT)` <- 1:3; autoplot(prcomp(d[1:2]), d, colour = 'stat(TEXT)')",
    ],
)
def test_the_text_of_a_user_is_never_run(template, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    text = 'open("ran", "w")'
    code = "library(ggplot2); d <- data.frame(a = 1:3, b = c(2, 1, 4))\n" + template
    draft = translate_code(code.replace("TEXT", text), seconds=0)
    monkeypatch.setattr(rparity, "print_r", lambda plot: plot.draw())
    with contextlib.suppress(ValueError, NotImplementedError):  # there is no such column
        exec(draft.text, {})
    assert not list(tmp_path.iterdir())


def test_a_draft_says_where_another_layer_stands_in():
    draft = translate_code(f"library(ggplot2); {CARS})) + geom_hex()", seconds=0)
    assert "# plotnine has no geom_hex, so geom_bin_2d stands in." in draft.text
    assert "p9.geom_bin_2d()" in draft.text


def test_boxes_lie_where_they_would_stand_with_flipped_axes(monkeypatch):
    def drawn(code):
        (plot,) = run_draft(f"library(ggplot2); {code}", monkeypatch)
        (ax,) = plot.draw().axes
        corners = [path.vertices for marks in ax.collections for path in marks.get_paths()]
        return ax.axis(), [each.tolist() for each in corners]

    lying = drawn("ggplot(iris, aes(Sepal.Width, Species)) + geom_boxplot()")
    assert lying == drawn("ggplot(iris, aes(Species, Sepal.Width)) + geom_boxplot() + coord_flip()")


def test_the_trial_leaves_plain_plotnine_where_the_bars_stand():
    code = "library(ggplot2); ggplot(iris, aes(Species, Sepal.Width)) + geom_col()"
    assert "either_way" in translate_code(code, seconds=0).text
    assert "either_way" not in translate_code(code).text
