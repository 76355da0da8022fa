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


# psych hands other arguments on to the rotation, which passes over those that it does not know.
_OF_ROTATIONS = ("maxit", "Tmat", "m", "gam", "delta", "kappa", "k", "keys")
_OF_FITS = (*_OF_ROTATIONS, "randomStarts", "algorithm", "fwindow", "weight")
RECORDS = [
    *pure("KMO describe corr.test"),
    *pure("partial.r"),
    *special("print.psych", rewrite=lambda node, scope: Call(Name("print"), node.arguments)),
    *special("factor.model", rewrite=meaning("f", "base::tcrossprod(base::unclass(f))")),
    *special("factor.residuals", rewrite=meaning("r f", "r - base::tcrossprod(base::unclass(f))")),
    *pure("lowerMat lowerCor", visible=False, prints=True),
    Record("pca", "principal", random=False, ignores=("correct",), only_in_r=_OF_FITS),
    Record("fa.congruence", "factor_congruence", random=False),
    *special("tr", rewrite=meaning("m", "base::sum(base::diag(m), na.rm = TRUE)")),
    *pure("cortest.bartlett", refuses=("diag",)),
    *pure("principal", ignores=("correct",), only_in_r=_OF_FITS),
    *pure(
        "fa",
        refuses=("n_iter", "symmetric", "p", "np_obs"),
        ignores=("correct",),  # it is for polychoric correlations
        only_in_r=(*_OF_FITS, "n.rotations", "smooth"),
    ),
    *pure("factor.scores", refuses=("missing", "impute")),
    *pure("factor.pa", refuses=("scores", "missing", "impute", "symmetric", "fm")),
    *pure("smc fa.sort factor.congruence describeBy"),
    *special("predict.psych", rewrite=lambda node, scope: Call(Name("predict"), node.arguments)),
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
    *special("cor.plot corPlot", rewrite=_correlation_plot),
]
