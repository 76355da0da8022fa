"""Drafts of plots: the arguments that they pass over, and the plots that stand in for others."""

import matplotlib.pyplot as plt
import numpy as np
import pytest

import rparity
from rparity import RWarning, as_dendrogram, data, dist, hclust, plot
from rparity.translate.draft import translate_code

START = "d <- USArrests[1:12, ]; hc <- hclust(dist(d)); p <- prcomp(d, scale. = TRUE)\n"


def run(code, monkeypatch):
    """Return the draft's text, and the axes of its last plot."""
    draft = translate_code(START + code, seconds=0)
    assert not draft.gaps, draft.gaps
    drawn = []
    monkeypatch.setattr(rparity, "print_r", lambda shown: drawn.append(shown.draw()))
    exec(draft.text, {})
    return draft.text, (drawn[-1] if drawn else plt.gcf()).axes


@pytest.mark.parametrize(
    ("code", "left_out"),
    [
        ("plot(d$Murder, yalab = 'a', lend = 1)", "yalab, lend"),
        ("factoextra::fviz_pca_ind(p, col.var = 'red', gradient.col = 1:2)", "col.var"),
        ("fviz_ca_row(CA(d, graph = FALSE), col.row = 'cos2', rrepel = TRUE)", "rrepel"),
        ("heatmap(as.matrix(d), name = 'a')", "name"),
        ("tiff(NULL, compression = 'lzw', type = 'cairo'); plot(hc)", "compression, type"),
        ("jpeg(NULL, quality = 90); plot(hc)", "quality"),
        ("pdf(NULL, paper = 'a4'); plot(hc)", "paper"),
        ("par(nfrow = c(1, 2), xlog = FALSE); plot(hc)", "nfrow, xlog"),
        ("dbscan::kNNdistplot(d, 3, all = TRUE)", "all"),
        ("qqnorm(d$Rape, lend = 1)", "lend"),
        ("GGally::ggpairs(d, 1:2, switch = 'both')", "switch"),
        ("par(mex = 0.8); boxplot(d, horiz = TRUE, staplewex = 1)", "staplewex"),
    ],
)
def test_a_draft_names_the_arguments_that_it_leaves_out(code, left_out, monkeypatch):
    text, axes = run(code, monkeypatch)
    assert f"with no effect on results: {left_out}." in text
    assert axes


@pytest.mark.parametrize(
    "code",
    [
        "plot(Murder ~ Rape, d, subset = Rape > 9, col = cutree(hc, 2))",
        "abline(1, 2, untf = TRUE)",
        "pheatmap::pheatmap(d, kmeans_k = 2)",
        "ggplot2::geom_density(bounds = c(0, 1), coef = 2)",
    ],
)
def test_an_argument_that_changes_what_is_drawn_is_not_left_out(code):
    assert translate_code(START + code, seconds=0).gaps


@pytest.mark.parametrize("start", ["ggplot(d, aes(Rape))", "g <- ggplot() + xlim(0, 1); g"])
def test_the_curve_of_a_function_leaves_the_data_as_they_were(start, monkeypatch):
    code = f"library(ggplot2); {start} + geom_function(fun = sqrt); stopifnot(ncol(d) == 4)"
    _, (ax,) = run(code, monkeypatch)
    x, y = ax.lines[0].get_xydata().T
    assert np.allclose(y, np.sqrt(x))


def test_a_copy_of_a_plot_leaves_the_plot_as_it_was(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    code = "plot(1:3, col = 2, pch = 19); dev.copy(png, 'a.png', 300, 200); dev.off(); title('b')"
    _, (ax,) = run(code, monkeypatch)
    picture = plt.imread("a.png")
    assert picture.shape[:2] == (200, 300)
    assert (picture[..., 0] - picture[..., 1] > 0.5).any()  # the red points
    assert ax.get_title() == "b"
    assert ax.figure.get_figwidth() == ax.figure.get_figheight()


def test_a_hull_may_have_two_points(monkeypatch):
    code = (
        "d$g <- rep(c('a', 'b'), c(2, 10)); ggpubr::ggscatter(d, 'Murder', 'Rape', color = 'g', "
        "ellipse = TRUE, ellipse.type = 'convex')"
    )
    _, (ax,) = run(code, monkeypatch)
    assert {*ax.lines[0].get_xdata()} == {13.2, 10.0}


def test_a_layer_with_a_colour_for_each_row_may_have_symbols_by_group(monkeypatch):
    code = "d$k <- cutree(hc, 2); ggplot2::ggplot(d, aes(Murder, Rape, shape = factor(k))) + "
    _, (ax,) = run(code + "geom_point(colour = d$k)", monkeypatch)
    assert len({tuple(marks.get_edgecolor()[0]) for marks in ax.collections}) == 2


def test_plot_warns_of_an_argument_that_it_takes_for_another_class():
    with pytest.warns(RWarning, match='"which_plots" is not a graphical parameter'):
        assert plot(hclust(dist(data("USArrests").head())), which_plots=2).has_data()


def test_an_unknown_palette_gives_the_usual_colours_with_a_warning():
    fit = rparity.pam(data("ruspini"), 3)
    with pytest.warns(RWarning, match="no palette or colour 'viridis'"):
        scale = rparity.fviz_cluster(fit, palette="viridis").scales.get_scales("color")
    assert scale.palette(3) == rparity.fviz_cluster(fit).scales.get_scales("color").palette(3)


@pytest.mark.parametrize(
    ("code", "file", "start"),
    [
        ("bmp('a.bmp', 200, 200); plot(hc); dev.off()", "a.bmp.png", b"\x89PNG"),
        ("setEPS(); postscript('a.eps', paper = 'a4'); plot(hc); dev.off()", "a.eps.pdf", b"%PDF"),
        ("plot(hc); dev.copy(png, 'a.png', width = 300); dev.off()", "a.png", b"\x89PNG"),
        ("cairo_pdf(filename = 'a.pdf'); plot(hc); dev.off()", "a.pdf", b"%PDF"),
        ("pheatmap::pheatmap(d, filename = 'a.pdf', silent = TRUE)", "a.pdf", b"%PDF"),
        ("fviz_eig(p); ggsave('a.pdf', path = 'out', limitsize = FALSE)", "out/a.pdf", b"%PDF"),
    ],
)
def test_a_draft_writes_a_file_whose_ending_tells_its_kind(
    code, file, start, monkeypatch, tmp_path
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "out").mkdir()
    run(code, monkeypatch)
    assert (tmp_path / file).read_bytes().startswith(start)


def test_plot_warns_of_the_argument_of_another_plot_and_refuses_any_other():
    tree = as_dendrogram(hclust(dist(data("USArrests").head())))
    with pytest.warns(RWarning, match='"hang" is not a graphical parameter'):
        assert plot(tree, hang=-1).lines
    with pytest.raises(TypeError, match="hung"):
        plot(tree, hung=-1)


@pytest.mark.parametrize(
    ("code", "other", "panels"),
    [
        ("car::scatterplotMatrix(d, smooth = FALSE)", "pairs.panels", 16),
        ("chart.Correlation(d, histogram = TRUE)", "pairs.panels", 16),
        ("psych::multi.hist(d[1:2])", "pairs.panels", 4),
        ("lattice::splom(d[1:3])", "pairs", 9),
        ("mclust::clPairs(d[1:3], cutree(hc, 2))", "pairs", 9),
        ("corrgram(d, order = TRUE)", "corrplot", None),
        ("GGally::ggcorr(d, label = TRUE)", "ggcorrplot", 1),
        ("GGally::ggscatmat(d, columns = 1:2)", "ggpairs", 4),
        ("lattice::levelplot(cor(d))", "image", 1),
        ("ggplotly(fviz_eig(p))", "The ggplot itself", 1),
        ("scatter3D(d[, 1], d[, 2], d[, 3]); pch3d(1, 2, 3, radius = 2)", "plot3d", 1),
        ("MASS::truehist(d$Rape)", "hist", 1),
        ("plot.ts(d$Rape)", "matplot", 1),
        ("smoothScatter(d$Rape, d$Murder)", "A plot of translucent points", 1),
        ("dbscan::hullplot(d, dbscan::dbscan(d, 60, 2))", "fviz_cluster", 1),
        ("ggscreeplot(p)", "fviz_eig", 1),
        ("psych::VSS.scree(d)", "scree", 1),
        ("biplot(psych::principal(d, 2), labels = rownames(d))", "biplot", 2),
        ("dendextend::circlize_dendrogram(as.dendrogram(hc), dend_track_height = 1)", "plot", 1),
        ("factoextra::fviz_dend(hc, k = 2, type = 'phylogenic', repel = TRUE)", "circular tree", 1),
        ("lattice::bwplot(Rape ~ factor(cutree(hc, 2)), d)", "A ggplot", 1),
        ("lattice::histogram(~ Sepal.Width | Species, iris, main = 'a')", "A ggplot", 3),
        ("lattice::bwplot(~ d$Rape, groups = cutree(hc, 2))", "A ggplot", 1),
        ("lattice::xyplot(Rape + Murder ~ Assault, d, auto.key = TRUE)", "A ggplot", 1),
        ("lattice::xyplot(Sepal.Width ~ Petal.Width | Species, iris)", "A ggplot", 3),
        ("lattice::densityplot(~ Sepal.Width, iris, groups = Species)", "A ggplot", 1),
        ("lattice::parallelplot(d)", "parcoord", 1),
        ("ellipse::plotcorr(cor(d), type = 'lower')", "corrplot", None),
        ("scatter.smooth(d$Rape, d$Murder)", "A plot with lowess", 1),
        ("factoextra::hkmeans_tree(factoextra::hkmeans(d, 2), cex = 0.6)", "plot", 1),
        ("factoextra::fviz_ellipses(p, factor(rep(1:2, 6)))", "fviz_pca_ind", 1),
        ("factoextra::fviz_mclust_bic(mclust::Mclust(d, 1:2, 'EII'), shape = 1)", "fviz_mclust", 1),
        ("plotellipses(PCA(iris, quali.sup = 5, graph = FALSE))", "fviz_pca_ind", 1),
    ],
)
def test_a_draft_says_which_plot_stands_in(code, other, panels, monkeypatch):
    text, axes = run(code, monkeypatch)
    assert f"{other} stands in for" in text
    assert len(axes) == panels if panels else axes[0].has_data()


def test_base_plots_that_are_added_up_are_drawn_in_turn(capsys):
    exec(translate_code(START + "plot(hc) + abline(h = 70)", seconds=0).text, {})
    assert capsys.readouterr().out == "integer(0)\n"
    assert list(plt.gca().lines[-1].get_ydata()) == [70, 70]


@pytest.mark.filterwarnings("ignore:argument 1 does not name")
def test_a_panel_of_pairs_may_set_its_own_scale(monkeypatch):
    code = (
        "panel <- function(x, y) { usr <- par('usr'); on.exit(par(usr)); par(usr = c(0, 1, 0, 1))\n"
        "text(0.5, 0.5, 'a', cex = 0.2 / strwidth('a')) }\npairs(d[1:2], upper.panel = panel)"
    )
    _, axes = run(code, monkeypatch)
    assert axes[1].axis() == (0, 1, 0, 1) or axes[2].axis() == (0, 1, 0, 1)
    assert axes[-1].get_xlim()[1] > data("USArrests").Assault.head(12).max()  # it has the ticks


def test_a_cladogram_has_straight_branches_to_the_same_tips(monkeypatch):
    def points(type):
        _, (ax,) = run(f"ape::plot.phylo(ape::as.phylo(hc), type = '{type}')", monkeypatch)
        return ax.lines[0].get_xydata().reshape(22, -1, 2)

    assert np.array_equal(points("cladogram")[:, :2], points("phylogram")[:, [0, 2]])


def test_a_formula_with_two_terms_gives_two_plots():
    plots = plot("Murder ~ Rape + Assault", data=data("USArrests"))
    assert [ax.get_xlabel() for ax in plots] == ["Rape", "Assault"]


def test_fviz_draws_the_element_that_it_names(monkeypatch):
    assert "fviz_pca_var(p, col_var=" in run("fviz(p, 'var', color = 'red')", monkeypatch)[0]
