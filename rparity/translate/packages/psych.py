"""R's package psych."""

from rparity.translate.emit import stand_ins
from rparity.translate.emit.scope import Scope
from rparity.translate.plot_arguments import OF_POINTS
from rparity.translate.record import Record, lacking, plots, pure, special
from rparity.translate.syntax.tree import Argument, Call, Name, Node
from rparity.translate.tidyverse.vectors import meaning


def _correlation_plot(node: Call, scope: Scope) -> Node:
    """psych takes data as well as their correlations."""
    given = meaning("r", "if (nrow(r) == ncol(r)) as.matrix(r) else cor(r, use = 'pairwise')")
    square = Argument(None, given(Call(node.function, (Argument(None, node.values[0]),)), scope))
    drawn = stand_ins.drawn_with("corrplot", "main", method="color", **{"addCoef.col": "black"})
    return drawn(Call(node.function, (square, *node.arguments[1:])), scope)


def _biplot(node: Call, scope: Scope) -> Node:
    """Draw the first two factors' scores and loadings with the usual ``biplot``."""
    return stand_ins.drawn_as(
        "biplot",
        "x labels=NULL choose=1:2 main='Biplot'",
        "biplot(x$scores[, choose], x$loadings[, choose], main = main, "
        "xlabs = if (is.null(labels)) rep('•', nrow(x$scores)) else labels)",
    )(node, scope)


_FA_DEFAULTS = ("n_iter", "covar", "missing", "impute", "symmetric", "p", "np_obs")
RECORDS = [
    *pure("KMO describe corr.test"),
    *pure("partial.r"),
    *special("print.psych", rewrite=lambda node, scope: Call(Name("print"), node.arguments)),
    *special("factor.model", rewrite=meaning("f", "base::tcrossprod(base::unclass(f))")),
    *special("factor.residuals", rewrite=meaning("r f", "r - base::tcrossprod(base::unclass(f))")),
    *pure("lowerMat lowerCor", visible=False, prints=True),
    Record("pca", "principal", random=False, refuses=("covar",)),
    *special("tr", rewrite=meaning("m", "base::sum(base::diag(m), na.rm = TRUE)")),
    *pure("cortest.bartlett", refuses=("diag",)),
    *pure("principal", refuses=("covar",)),
    *pure("fa", refuses=_FA_DEFAULTS),
    *plots("fa.parallel", random=True, prints=True, refuses=("error_bars", "se_bars")),
    *plots(
        "pairs.panels",
        only_in_r=(*OF_POINTS, "gap", "labels", "cex.labels", "oma", "wt"),
    ),
    *plots("scree", statement=stand_ins.drawn_alone, emit=stand_ins.no_value, ignores=("hline",)),
    *special("VSS.scree", rewrite=stand_ins.drawn_with("scree", "main", factors=0.0)),
    *special("diagram", draws="plot", rewrite=stand_ins.named("fa.diagram")),
    *plots(
        "fa.diagram",
        statement=stand_ins.drawn_alone,
        emit=stand_ins.no_value,
        only_in_r=(),
    ),
    *special("factor.plot fa.plot", rewrite=stand_ins.drawn_with("plot", "labels title")),
    *special(
        "multi.hist",
        draws="plot",
        rewrite=stand_ins.drawn_as("pairs.panels", "x", "psych::pairs.panels(x)"),
    ),
    *special("biplot.psych", rewrite=_biplot),
    *pure("alpha", prints=True),
    *lacking("omega", "use alpha, or the loadings of fa"),
    *lacking("describeBy", "call describe on each group, as in by(x, group, describe)"),
    *special("cor.plot corPlot", rewrite=_correlation_plot),
]
