"""R's package stats."""

from rparity.translate.emit import formulas, naming, rewriting
from rparity.translate.emit.scope import Scope
from rparity.translate.emit.subsets import rows_first
from rparity.translate.plain import assignment, iteration
from rparity.translate.record import Record, lacking, ours, plots, pure, special
from rparity.translate.syntax.tree import ASSIGNMENTS, Call, Name, Node, head, word
from rparity.translate.tidyverse.vectors import meaning


def _of_factors(node: Call, scope: Scope) -> Node | None:
    """Leave the biplot of one of psych's fits to that package's method."""
    fit = node.values[0] if node.values else None
    made = [fit] + [
        other.values[1]
        for other in scope.script.nodes
        if isinstance(other, Call)
        and head(other) in ASSIGNMENTS
        and word(fit)
        and word(other.values[0]) == word(fit)
    ]
    makers = {head(value) for value in made} - {None}
    is_psych = makers and makers <= {"principal", "pca", "fa"}
    return Call(Name("biplot.psych"), node.arguments) if is_psych else None


# The arguments of R's methods of predict.
_OF_PREDICT = (
    "newdata type se.fit scale df interval level terms na.action pred.var weights dispersion "
    "rankdeficient tol verbose prior dimen method data old.data options missing impute "
    "unit.predictions trainingdata whatmap threshold maxNA.fraction what logarithm"
)
_FAMILIES = ("norm", "unif", "exp", "chisq", "t", "f", "binom", "pois")
RECORDS = [
    *pure("dist as.dist hclust as.hclust cutree as.dendrogram cophenetic mahalanobis"),
    *ours("kmeans", refuses=("trace",), ignores=("trace",)),
    *pure("prcomp princomp", rewrite=rows_first),
    *pure("cmdscale loadings varimax promax fitted coef"),
    *pure("predict", only_in_r=tuple(_OF_PREDICT.split())),
    *ours(
        "factanal", rewrite=rows_first, ignores=("method", "fm")
    ),  # R takes these and does nothing with them
    *plots("screeplot", only_in_r=()),
    *plots("biplot", rewrite=_of_factors, only_in_r=()),
    *plots("rect.hclust", "overlay"),
    *pure("cor cov var sd na.omit quantile"),
    *pure(
        "t.test cor.test chisq.test kruskal.test shapiro.test bartlett.test",
        rewrite=rewriting.naming_its_data,
    ),
    *pure("p.adjust symnum"),
    *special("as.formula", rewrite=rewriting.first_argument),
    *special("~", emit=formulas.as_value),
    *pure("aggregate", iteration.plain_aggregate),
    *pure("median", "series: {x}.median()", "np.median({x})", "np.nanmedian({x})"),
    *pure("complete.cases", "table: {x}.notna().all(axis=1)"),
    *pure("setNames", assignment.plain_names("columns", "index")),
    *pure("xtabs", rewrite=naming.loose_xtabs, refuses=("sparse", "na_action"), in_order=True),
    *ours("rnorm runif rexp rpois rbinom"),
    *pure(" ".join(letter + family for family in _FAMILIES for letter in "dpq")),
    *pure("lm aov anova model.matrix residuals"),
    *pure("glm", rewrite=rows_first),
    *pure("binomial gaussian poisson manova summary.aov cancor"),
    *pure("cov2cor cov.wt addmargins IQR mad weighted.mean relevel reorder ave"),
    *pure("na.exclude na.fail fivenum ppoints toeplitz"),
    *special("is.leaf", rewrite=meaning("object", "base::isTRUE(base::attr(object, 'leaf'))")),
    *lacking("TukeyHSD nls loess", "use Python's library statsmodels"),
    *lacking("optim optimize nlm uniroot", "use scipy.optimize"),
    *lacking("wilcox.test ks.test fisher.test", "use scipy.stats"),
    *lacking("update", "write the whole call again"),
    Record("resid", "residuals", random=False),
    Record("coefficients", "coef", random=False),
    Record("fitted.values", "fitted", random=False),
]
