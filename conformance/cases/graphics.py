"""Base graphics: what each function draws, and what it returns."""

from conformance.harness.case import Case, each, refusals
from conformance.harness.drawing import drawn

TITLES = "main = 'a', sub = 'b', xlab = 'c', ylab = 'd'"
EMPTY = "plot(c(0, 4), c(0, 4), type = 'n', xlab = '', ylab = '')"
AXES = "xlab = 'x', ylab = 'y'"
COUNTS = "table(mtcars$cyl, mtcars$gear)"
NAMES = "names.arg = c('a', 'b', 'c')"

DRAWINGS = [
    f"{EMPTY}; segments(0:1, 0, 2:3, 3, col = 2:3, lty = 1:2, lwd = 2); segments(1, 1, y1 = 2)",
    f"{EMPTY}; arrows(0, 0, 1:3, 3, length = 0.1, angle = 90, code = 3, col = 4, lty = 2, lwd = 2)",
    f"{EMPTY}; rect(0:1, 0, 2:3, 1:2, col = c('gold', 'cyan4'), border = 2, lty = 2, lwd = 3)",
    f"{EMPTY}; polygon(c(0, 2, 3), c(0, 3, 1), border = 4, col = 'gray80', lty = 2, lwd = 2)",
    f"{EMPTY}; points(1, 1); rug(c(1, 2.5), ticksize = 0.1, side = 2, lwd = 2, col = 2)",
    f"{EMPTY}; points(1, 1); box('plot', lty = 2, col = 4, lwd = 2)",
    f"{EMPTY}; mtext('a', side = 1, line = 2, at = 1, adj = 0, cex = 2, col = 2, font = 2)",
    f"par(oma = c(0, 0, 2, 0)); {EMPTY}; mtext('a', outer = TRUE); title('b', line = 2)",
    f"{EMPTY}; title(xlab = 'b', line = -2, outer = TRUE)",
    f"plot(1:3, xaxt = 'n', {AXES}); axis(1, 1:3, c('a', 'b', 'c'), line = 1, font = 2, lty = 2, "
    "lwd = 2, lwd.ticks = 3, col = 2, col.ticks = 3)",
    f"plot(1:3, axes = FALSE, {AXES}); axis(2, 2, 'a', tick = FALSE, pos = 2); axis(3, 1, 'b')",
    "plot.new(); text(1.1, 0.5, 'a', xpd = TRUE); plot.new()",
    "plot(hist(cloud, plot = FALSE), FALSE, NULL, 45, 2, 3, 2, 'a', 'b', 'c', 'd', c(-4, 4), "
    "c(0, 1), axes = FALSE, labels = TRUE)",
    "hist(cloud); plot(hist(wide, plot = FALSE), col = 2, add = TRUE)",
    f"{EMPTY}; legend('top', legend = c('a', 'b'), fill = 2:3, bg = 7, border = 4, box.lty = 2)",
    f"par(mfrow = c(2, 1)); plot(1:3, {AXES})",
    f"plot(1:3, {AXES}); par(new = TRUE); plot(c(9, 3), col = 2, {AXES})",
    f"par(pch = 16, col = 4, lty = 2); plot(1:3, type = 'b', {AXES})",
    f"palette(c('tan', 'navy')); plot(1:3, col = 1:3, {AXES})",
    f"barplot(c(3, -1, 2), {NAMES}, col = 2:3, border = 4, {TITLES}, cex.names = 2)",
    f"barplot(c(3, 1, 2), 1:3, 0.5, {NAMES}, horiz = TRUE, xlim = c(0, 5), ylim = c(0, 12))",
    f"barplot(c(3, 1, 2), {NAMES}, axes = FALSE, axisnames = FALSE, offset = 1)",
    "barplot(c(3, 10, 200), log = 'y')",
    "barplot(c(3, 1, 2)); barplot(c(1, 1, 1), add = TRUE, col = 2)",
    f"barplot({COUNTS}, legend.text = TRUE)",
    f"barplot({COUNTS}, beside = TRUE, col = 2:4, legend.text = c('a', 'b', 'c'))",
    "plot(iris$Species, col = 2:4)",
    f"plot(iris$Species, 1:150, {AXES})",
    "x <- mtcars$mpg; hist(x, xlab = 'c', main = 'a')",
    "hist(cloud)",
    f"hist(cloud, 20, freq = FALSE, col = 3, border = 2, lty = 2, {TITLES}, xlim = c(-4, 4))",
    "hist(cloud, labels = TRUE, axes = FALSE, ylim = c(0, 40)); hist(wide, add = TRUE, col = 2)",
    "hist(cloud, probability = TRUE); lines(density(cloud), col = 2)",
    f"plot(density(cloud), {TITLES}, type = 's', zero.line = FALSE)",
    "plot(density(cloud), main = 'a'); polygon(density(wide), col = 2)",
    "boxplot(iris4, col = 2:3, border = 4, main = 'a', xlab = 'b', ylab = 'c', ylim = c(0, 9))",
    "boxplot(cloud, notch = TRUE, horizontal = TRUE, names = c('a', 'b', 'c'), lwd = 2)",
    "boxplot(mtcars$hp, mtcars$disp, range = 0.5, outcol = 2, outpch = 16, cex = 2, log = 'y')",
    "boxplot(mtcars$hp, pch = 3, xlim = c(0, 3)); boxplot(mtcars$disp, at = 2, add = TRUE)",
    "boxplot(mtcars$hp, 1:9, varwidth = TRUE, outline = FALSE, boxwex = 0.4)",
    "matplot(wide)",
    f"matplot(1:6, wide, 'b', lty = 1:2, lwd = 2, pch = 21, col = 2:3, cex = 2, bg = 4, {TITLES})",
    "matplot(wide, type = 'n'); matplot(wide, add = TRUE); matlines(1:6, wide, type = 's')",
    "image(wide)",
    f"image(1:6, 0:10, wide, c(-1, 1), c(0, 7), c(0, 11), heat.colors(5), {AXES})",
    f"{EMPTY}; image(wide, col = 2:3, breaks = c(-1, 0, 2), add = TRUE, useRaster = FALSE)",
    "pie(1:3, c('a', 'b', 'c'), radius = 1, clockwise = TRUE, init.angle = 9, col = 2:4, "
    "border = 5, main = 'a')",
    "qqnorm(mtcars$mpg); qqline(mtcars$mpg, col = 2)",
    "qqplot(cloud, wide)",
    f"plot(table(mtcars$cyl), type = 'b', lwd = 5, col = 2, {AXES})",
    "pairs(cloud, oma = c(3, 3, 3, 15))",
    f"{EMPTY}; legend('top', legend = c('a', 'b'), fill = 2:3, text.width = 2)",
    f"{EMPTY}; legend(2, 2, c('a', 'b'), pch = 1, lty = 1, col = 2:3, box.lwd = 2, box.col = 2, "
    "pt.lwd = 2, xjust = 1, yjust = 0, x.intersp = 2, y.intersp = 2, seg.len = 4, text.font = 2, "
    "title = 't', title.col = 3, title.adj = 0, title.cex = 2)",
    "pairs(cloud, upper.panel = NULL, cex.labels = 2, font.labels = 2, gap = 0, col = 2)",
    "pairs(cloud, panel = lines, lower.panel = points)",
]
HATCHED = {"line": "matplotlib shades an area itself, and does not tell where its strokes lie"}

VALUES = [
    *each(
        "hist({x}, {breaks}, plot = FALSE)",
        x=["cloud", "grid"],
        breaks=[
            "'Sturges'",
            "'Scott'",
            "'FD'",
            "20",
            "nclass = 3",
            "c(-9, 0, 1, 3, 9)",
            "c(-9, 0, 1, 2, 4), right = FALSE",
            "c(-9, 0, 1, 3, 4), right = FALSE, include.lowest = FALSE",
        ],
    ),
    *each("barplot({bars}, plot = FALSE)", bars=["wide", "wide, beside = TRUE"]),
    Case("barplot(1:3)"),
    *each("boxplot({x}, plot = FALSE)", x=["iris4", "holes", "cloud", "1:9, c(1:9, 40)"]),
    *each(
        "density(cloud, {options})$y",
        options=[
            "'nrd'",
            "0.3, adjust = 2, n = 20, to = 1, cut = 1",
            *(f"kernel = '{k}'" for k in ("epanechnikov", "triangular", "biweight", "cosine")),
        ],
        printed=False,
    ),
    Case("x <- c(1, 2, NA, 8); density(x, na.rm = TRUE)"),
    Case("density(cloud, from = 0, n = 5)$y", "density(cloud, from_=0, n=5).y"),
    *each(
        "pretty({x}, {n})",
        x=["c(0, 97)", "c(-0.013, 0.2)", "c(1234, 1234)", "0", "c(10.1, 24.9)", "c(-5, -5)"],
        n=["5", "2", "20", "n = 10, min.n = 1"],
    ),
    *each(
        "{series}({n})",
        series=[
            "rainbow",
            *(f"{name}.colors" for name in ("heat", "terrain", "topo", "cm", "gray", "hcl")),
            "colorRampPalette(c('navy', 'white', 'firebrick3'))",
        ],
        n=["2", "7", "12", "50"],
    ),
    *each(
        "{name}.colors(5, alpha = 0.3, rev = TRUE)",
        name=["heat", "terrain", "topo", "cm"],
    ),
    *each("jitter({a})", a=["c(1, 2, 2, 5)", "c(3, 3), 2", "wide, amount = 0", "1:3, amount = 2"]),
    Case("rainbow(5, 0.5, 0.8, 0.7, 0.1, 0.5, TRUE)"),
    Case("gray.colors(4, 0, 1, 1, 0.5, TRUE)"),
    Case("hcl.colors(4, 'Viridis', 0.5, TRUE)"),
    Case("colorRampPalette(c('#FF000080', 'blue', 'tan'), bias = 2, alpha = TRUE)(5)"),
    *each(
        "RColorBrewer::brewer.pal({a})",
        "brewer_pal({a})",
        a=["4, 'Set2'", "2, 'Blues'", "12, 'RdBu'"],
    ),
    Case("rgb(c(0, 0.5), 0.3, 1, 0.25)"),
    Case("rgb(10, 200, 30, maxColorValue = 255)"),
    Case("hsv(c(0.1, 0.7), 0.5, 0.9, 0.5)"),
    Case("hcl(c(15, 135, 255), 100, 65, 0.5)"),
    Case("gray(c(0, 0.37), 0.5)"),
    Case("adjustcolor(c('tan', '#11223380'), 0.5, 0.9, 0.8, 2)"),
    Case("col2rgb(c('tan', 'transparent'), alpha = TRUE)"),
    Case("old <- palette(c('#FF0000', 'tan')); palette(old)"),
    Case("qqnorm(c(3, 1, 2), plot.it = FALSE)"),
    Case("qqplot(cloud, wide, plot.it = FALSE)"),
    Case("old <- par(cex.main = 2, mar = c(1, 2, 3, 4)); par(old)"),
    Case("par(no.readonly = TRUE)$las", "par(no_readonly=True)['las']"),
    *refusals(
        "hist(iris)",
        "hist(cloud, c(0, 1))",
        "barplot(iris4)",
        "barplot(1:3, names.arg = 1:2)",
        "rgb(2, 0, 0)",
        "density(c(1, NA))",
        "image(c(2, 1), 1:2, wide)",
        "layout(c(1, 3))",
    ),
]

CASES = [
    *map(drawn, DRAWINGS),
    *VALUES,
    *(
        drawn(call, apart=HATCHED)
        for call in (
            f"{EMPTY}; rect(0, 0, 2, 2, density = 10, angle = 0)",
            f"{EMPTY}; polygon(c(0, 2, 3), c(0, 3, 1), density = 10, angle = 90)",
            "barplot(1:3, density = 10, angle = 90)",
            "hist(cloud, density = 10, angle = 90, col = 1)",
        )
    ),
    drawn(
        f"{EMPTY}; graphics::grid(4, 2, col = 3, lty = 2, lwd = 2)",
        "from rparity import grid; plot([0, 4], [0, 4], type='n', xlab='', ylab=''); "
        "grid(4, 2, col=3, lty=2, lwd=2)",
    ),
    drawn(
        f"layout(cbind(1, 2:3), widths = 2:1, heights = 1:2); for (i in 1:3) plot(i, {AXES})",
        "layout([[1, 2], [1, 3]], widths=[2, 1], heights=[1, 2]); "
        "[plot(i, xlab='x', ylab='y') for i in (1, 2, 3)]",
    ),
    drawn("pairs(cloud, row1attop = FALSE)"),
    Case(
        "png(tempfile(), 4, 3, 'in', 9, 'gray', 50); dev.off(); NULL",
        "png(None, 4, 3, 'in', 9, 'gray', 50)",
    ),
    *each(
        "{device}(tempfile(), 4, 3, 'in', 9, bg = 'gray', res = 50); dev.off(); NULL",
        "{device}(None, 4, 3, 'in', 9, bg='gray', res=50)",
        device=["jpeg", "tiff"],
    ),
    Case("pdf(NULL); dev.off(); NULL", "pdf(None)"),
    Case(
        "dev.new(width = 4, height = 3, file = NULL); dev.off(); NULL", "dev_new(width=4, height=3)"
    ),
    Case("pdf(NULL); dev.off(); NULL", "pdf(None); dev_off()"),
    Case("graphics.off(); pdf(NULL); NULL", "pdf(None); graphics_off()"),
    Case(
        "f <- tempfile(); ggplot2::ggsave(f, ggplot2::ggplot(), 'png', scale = 2, width = 150, "
        "height = 100, units = 'px', dpi = 100, bg = 'tan'); "
        "readBin(f, 'int', 6, endian = 'big')[5:6]",
        "import io, plotnine; f = io.BytesIO(); ggsave(f, plotnine.ggplot(), 'png', scale=2, "
        "width=150, height=100, units='px', dpi=100, bg='tan'); "
        "np.frombuffer(f.getvalue()[16:24], '>i4').astype(int)",
    ),
    Case("svg(tempfile(), 4, 3, 9); dev.off(); NULL", "svg(None, 4, 3, 9)"),
    Case(
        "pdf(NULL, 4, 3, FALSE, family = 'serif', bg = 'gray', pointsize = 9); "
        "par('ps')[dev.off() > 0]",
        "pdf(None, 4, 3, False, family='serif', bg='gray', pointsize=9); par('ps')",
    ),
    drawn("boxplot(mpg ~ cyl + am, data = mtcars)", "boxplot('mpg ~ cyl + am', data=mtcars)"),
    drawn(
        f"barplot({COUNTS}, legend.text = TRUE, args.legend = list(x = 'top'))",
        "barplot(table(mtcars.cyl, mtcars.gear), legend_text=True, args_legend={'x': 'top'})",
    ),
    drawn(
        "curve(x^2, -1, 2, n = 9, type = 'b', ylab = 'y'); curve(x^3, add = TRUE, col = 2)",
        "curve(lambda x: x**2, -1, 2, n=9, type='b', ylab='y'); "
        "curve(lambda x: x**3, add=True, col=2)",
    ),
    drawn(
        f"plot(0:4, {AXES}, panel.first = abline(h = 2))",
        "plot(range(5), xlab='x', ylab='y', panel_first=lambda: abline(h=2))",
    ),
    drawn(
        f"{EMPTY}; abline(reg = lm(c(1, 3) ~ c(1, 2)))",
        "plot([0, 4], [0, 4], type='n', xlab='', ylab=''); abline(reg={'coefficients': [-1, 2]})",
    ),
    drawn(
        "pairs(cloud, diag.panel = function(x) points(x, x))",
        "pairs(cloud, diag_panel=lambda x: points(x, x))",
    ),
]
