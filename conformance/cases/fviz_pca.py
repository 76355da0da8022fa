import numpy as np

from conformance.harness.case import Case, Departure, each, refusals

FITS = ["prcomp(USArrests, scale = TRUE)", "prcomp(cloud)", "princomp(iris4)", "prcomp(zoo16)"]
PLOT = {"printed": False}
ARRESTS = "prcomp(USArrests, scale = TRUE)"


def uses_the_kept_deviations(r, python):
    assert "wrong standard deviations" in " ".join(python.warnings)
    assert "STATS is longer" in r.warnings[0]
    assert np.allclose(python.result.coord.iloc[0], [-0.8439764, -0.4160354])


def selecting(function, argument, rule):
    return Case(
        f"{function}({ARRESTS}, {argument} = list({rule}))",
        Case(f"{function}({ARRESTS}, {argument} = dict({rule}))").port,
        **PLOT,
    )


CASES = [
    *each("{f}({fit})", f=["get_eigenvalue", "get_pca_var", "get_pca_ind"], fit=FITS),
    *each("get_pca_var({fit})$contrib", fit=FITS[:3]),
    Case("get_pca_ind(prcomp(USArrests, rank = 2))$cos2"),
    *each(
        "{f}({fit})",
        f=["fviz_eig", "fviz_pca_ind", "fviz_pca_var", "fviz_pca_biplot"],
        fit=FITS,
        **PLOT,
    ),
    *each(
        "fviz_eig(prcomp(mtcars, scale = TRUE), {more})",
        more=[
            "'eigenvalue', ncp = 3, addlabels = TRUE, hjust = 0.5",
            "geom = 'line', linecolor = 'red', main = 'A', xlab = 'B', ylab = 'C'",
            "geom = 'bar', barfill = 'grey', barcolor = 'black', ylim = c(0, 70)",
            "parallel = TRUE",
            "'eigenvalue', parallel = TRUE, parallel.color = 'blue', parallel.lty = 3",
            "'eigenvalue', parallel = TRUE, parallel.iter = 5, parallel.seed = 7",
        ],
        **PLOT,
    ),
    Case(
        "fviz_eig(prcomp(swiss), 'eigenvalue', parallel = TRUE)$layers[[4]]$data$threshold",
        "fviz_eig(prcomp(swiss), 'eigenvalue', parallel=True).layers[-1].geom.data.eig.to_numpy()",
    ),
    *each(
        "fviz_contrib({fit}, {more})",
        fit=FITS[:3],
        more=["'var'", "'ind', axes = 1:2, top = 5", "'var', 3, sort.val = 'asc', fill = 'red'"],
        **PLOT,
    ),
    *each(
        "{f}(prcomp(iris4), {more})",
        f=["fviz_pca_ind", "fviz_pca_biplot"],
        more=[
            "axes = c(3, 1), geom = 'point'",
            "habillage = iris$Species, addEllipses = TRUE, ellipse.level = 0.9, palette = 'jco'",
            "col.ind = iris$Species, addEllipses = TRUE, ellipse.type = 'convex', label = 'none'",
            "fill.ind = iris$Species, pointshape = 21, pointsize = 2, mean.point = FALSE",
            "col.ind = 'cos2', alpha.ind = 'contrib', gradient.cols = c('red', 'blue')",
        ],
        **PLOT,
    ),
    Case(f"fviz_pca_var({ARRESTS}, col.var = 'contrib', repel = TRUE, col.circle = 'red')", **PLOT),
    selecting("fviz_pca_ind", "select.ind", "name = c('Texas', 'Ohio')"),
    selecting("fviz_pca_ind", "select.ind", "cos2 = 0.9"),
    selecting("fviz_pca_ind", "select.ind", "cos2 = 5"),
    selecting("fviz_pca_var", "select.var", "contrib = 2"),
    Case(
        f"ggplot2::layer_data(fviz_pca_biplot({ARRESTS}), 6)$xend",
        "[layer.geom.data.x.to_numpy() for layer in "
        "fviz_pca_biplot(prcomp(USArrests, scale=True)).layers "
        "if type(layer.geom).__name__ == 'geom_segment'][0]",
    ),
    Case(
        "get_pca_var(prcomp(USArrests, scale = TRUE, rank = 2))",
        departure=Departure(
            "For a `prcomp` cut by `rank_` or `tol`, `get_pca_var` and its plots multiply each "
            "loading by its own standard deviation; factoextra recycles them wrongly.",
            uses_the_kept_deviations,
        ),
    ),
    *refusals(f"fviz_contrib({ARRESTS})"),
]
