"""Plots of other packages that a draft draws with the nearest of ours."""

from collections.abc import Iterator

from rparity.translate.emit.stand_ins import drawn_as, drawn_with, named
from rparity.translate.ggplot import lattice
from rparity.translate.record import Record, pure, special

_CORRELATIONS = (
    "if (nrow(x) == ncol(x)) as.matrix(x) else cor(x[sapply(x, is.numeric)], use = 'pair')"
)


def _base(names: str, other: str, parameters: str, template: str) -> Iterator[Record]:
    return special(names, draws="plot", rewrite=drawn_as(other, parameters, template))


PACKAGES = {
    "car": [*_base("scatterplotMatrix", "pairs.panels", "x", "psych::pairs.panels(x)")],
    "plotly": [*special("ggplotly", rewrite=drawn_as("The ggplot itself", "p", "p"))],
    "plot3D": [*_base("scatter3D", "plot3d", "x y z", "rgl::plot3d(x, y, z)")],
    "rgl": [
        *special(
            "points3d pch3d spheres3d",
            draws="overlay",
            rewrite=drawn_as(
                "plot3d", "x y=NULL z=NULL col=1", "rgl::plot3d(x, y, z, col = col, add = TRUE)"
            ),
        )
    ],
    "PerformanceAnalytics": [
        *_base(
            "chart.Correlation",
            "pairs.panels",
            "R method='pearson'",
            "psych::pairs.panels(R, method = method)",
        )
    ],
    "lattice": [
        *_base("levelplot", "image", "x main=NULL", "image(x, main = main)"),
        *special("xyplot densityplot bwplot histogram", rewrite=lattice.as_ggplot),
        *_base("parallelplot", "parcoord", "x groups=1", "MASS::parcoord(data.matrix(x), groups)"),
        *_base("splom", "pairs", "x groups=1 main=NULL", "pairs(x, col = groups, main = main)"),
    ],
    "corrgram": [
        *_base("corrgram", "corrplot", "x", f"corrplot::corrplot({_CORRELATIONS}, 'pie')")
    ],
    "mclust": [
        *_base(
            "clPairs",
            "pairs",
            "data classification=1",
            "pairs(data, col = as.factor(classification), pch = 16)",
        )
    ],
    "MASS": [
        *_base(
            "truehist",
            "hist",
            "data nbins='Scott' col='cyan' xlab='' main=''",
            "hist(data, nbins, freq = FALSE, right = FALSE, col = col, xlab = xlab, main = main)",
        )
    ],
    "stats": [
        *_base(
            "scatter.smooth",
            "A plot with lowess",
            "x y=NULL main=NULL xlab=NULL ylab=NULL",
            "{ plot(x, y, main = main, xlab = xlab, ylab = ylab); lines(lowess(x, y)) }",
        ),
        *_base(
            "plot.ts",
            "matplot",
            "x main=NULL ylab=''",
            "matplot(x, type = 'l', main = main, xlab = 'Time', ylab = ylab)",
        ),
    ],
    "ellipse": [
        *_base(
            "plotcorr", "corrplot", "corr type='full'", "corrplot::corrplot(corr, 'ellipse', type)"
        )
    ],
    "dbscan": [
        *_base(
            "hullplot",
            "fviz_cluster",
            "x cl main='Clusters'",
            "print(factoextra::fviz_cluster(cl, scale(x, scale = FALSE), stand = FALSE, "
            "geom = 'point', main = main))",
        )
    ],
    "GGally": [
        *special("ggscatmat", rewrite=drawn_with("ggpairs", "columns")),
        *special(
            "ggcorr",
            rewrite=drawn_as(
                "ggcorrplot",
                "x label=FALSE",
                f"ggcorrplot({_CORRELATIONS}, type = 'lower', lab = label)",
            ),
        ),
    ],
    "ggbiplot": [
        *pure("ggbiplot", makes_ggplot=True, only_in_r=()),
        *special(
            "ggscreeplot",
            rewrite=drawn_as(
                "fviz_eig", "pcobj", "factoextra::fviz_eig(pcobj, geom = 'line', ncp = 100)"
            ),
        ),
    ],
    "FactoMineR": [
        *special("plot.PCA plot.CA plot.MCA plot.HCPC", draws="plot", rewrite=named("plot")),
        *special(
            "plotellipses",
            rewrite=drawn_as(
                "fviz_pca_ind",
                "model keepvar=NULL axes=1:2 level=0.95",
                "factoextra::fviz_pca_ind(model, axes, addEllipses = TRUE, ellipse.level = level, "
                "habillage = c(keepvar, rownames(model$quali.sup$eta2))[1], "
                "ellipse.type = 'confidence')",
            ),
        ),
    ],
}
