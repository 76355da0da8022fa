"""R's package stats."""

import ast

from rparity.translate.emit import formulas, naming, rewriting
from rparity.translate.emit.arguments import bound
from rparity.translate.emit.scope import Scope
from rparity.translate.emit.subsets import rows_first
from rparity.translate.plain import assignment, iteration
from rparity.translate.record import Record, Untranslatable, lacking, ours, plots, pure, special
from rparity.translate.syntax.tree import (
    ASSIGNMENTS,
    Argument,
    Call,
    Constant,
    Name,
    Node,
    call,
    deparse,
    head,
    walk,
    word,
)
from rparity.translate.tidyverse.vectors import meaning


def _made_by(fit: Node | None, scope: Scope) -> list[Node | None]:
    """Return an argument and, if it is a variable, all that the script assigns to it."""
    return [fit] + [
        other.values[1]
        for other in scope.script.nodes
        if isinstance(other, Call)
        and head(other) in ASSIGNMENTS
        and word(fit)
        and word(other.values[0]) == word(fit)
    ]


def _of_factors(node: Call, scope: Scope) -> Node | None:
    """Leave the biplot of one of psych's fits to that package's method."""
    makers = {head(value) for value in _made_by(next(iter(node.values), None), scope)} - {None}
    is_psych = makers and makers <= {"principal", "pca", "fa"}
    return Call(Name("biplot.psych"), node.arguments) if is_psych else None


def _loadings_of_prcomp(node: Call, scope: Scope) -> Node | None:
    """R gives NULL for a fit that has no loadings, where our function names the mistake."""
    fit = next(iter(node.values), None)
    is_prcomp = "prcomp" in map(head, _made_by(fit, scope))
    return call("$", fit, Name("loadings")) if is_prcomp else None


def _with_its_data(node: Call, scope: Scope) -> Node | None:
    """Name the frame that follows a test's formula, or else hand on the text of its data."""
    if "~" not in map(head, node.values):
        return rewriting.naming_its_data(node, scope)
    frames = [a for a in node.arguments if not a.name and head(a.value) != "~"]
    if not frames or "data" in dict(node.arguments):
        return rows_first(node, scope)
    named = (Argument("data", a.value) if a is frames[0] else a for a in node.arguments)
    return Call(node.function, tuple(named))


def _of_a_model(node: Call, scope: Scope) -> Node | None:
    """Pick a model's subset first, and leave out ``na.action = na.omit``, which is the default."""
    kept = [a for a in node.arguments if (a.name, word(a.value)) != ("na.action", "na.omit")]
    return (
        rows_first(node, scope)
        if len(kept) == len(node.arguments)
        else Call(node.function, tuple(kept))
    )


def _formula_of_names(node: Call, scope: Scope) -> Node:
    """Rewrite ``reformulate`` as the text of its formula."""
    given = bound(node, "termlabels response")
    joined = (Argument(None, given.get("termlabels")), Argument("collapse", Constant(" + ")))
    return call(
        "paste", given.get("response", Constant("")), Constant("~"), Call(Name("paste"), joined)
    )


def _naming_its_models(node: Call, scope: Scope) -> Node | None:
    """Hand on the texts of several models, which label the rows of their table."""
    texts = [Constant(deparse(value)) for key, value in node.arguments if not key]
    if len(texts) < 2 or "names" in dict(node.arguments):
        return None
    return Call(node.function, (*node.arguments, Argument("names", call("c", *texts))))


def _with_computed_terms(node: Call, scope: Scope) -> Node | None:
    """Give the new rows of ``predict`` the terms that the model computes, such as ``log(x)``."""
    new = [
        a for i, a in enumerate(node.arguments) if a.name == "newdata" or (i, a.name) == (1, None)
    ]
    if not new or head(new[0].value) == "new terms":
        return None
    makers = [made for made in _made_by(node.values[0], scope) if isinstance(made, Call)]
    models = [v for made in makers for v in made.values if isinstance(v, Call) and head(v) == "~"]
    sides = {deparse(model.values[-1]): model.values[-1] for model in models}
    if len(sides) != 1:
        return None
    (side,) = sides.values()
    if not any(isinstance(term, Call) for term in formulas.terms(side)):
        return None
    if "scale" in map(head, walk(side)):
        raise Untranslatable("predict cannot repeat a formula's scale; scale the column first")
    rows = Argument(new[0].name, call("new terms", call("~", side), new[0].value))
    return Call(node.function, tuple(rows if a is new[0] else a for a in node.arguments))


def _new_terms(node: Call, scope: Scope) -> ast.expr:
    return formulas.formula_data(node.values[0], node.values[1], scope, as_dict=True)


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
    *pure("loadings", rewrite=_loadings_of_prcomp),
    *pure("cmdscale varimax promax fitted coef"),
    Record("new terms", emit=_new_terms, random=False),
    *pure("predict", rewrite=_with_computed_terms, only_in_r=tuple(_OF_PREDICT.split())),
    *ours(
        "factanal", rewrite=rows_first, ignores=("method", "fm")
    ),  # R takes these and does nothing with them
    *plots("screeplot", only_in_r=()),
    *plots("biplot", rewrite=_of_factors, only_in_r=()),
    *plots("rect.hclust", "overlay"),
    *pure("cor cov var sd na.omit"),
    *pure("quantile", only_in_r=("digits", "fuzz")),
    *pure("t.test var.test oneway.test cor.test chisq.test fisher.test", rewrite=_with_its_data),
    *pure(
        "wilcox.test kruskal.test shapiro.test bartlett.test pairwise.t.test",
        rewrite=_with_its_data,
    ),
    *pure("p.adjust symnum"),
    *special("as.formula", rewrite=rewriting.first_argument),
    *special("~", emit=formulas.as_value),
    *pure("aggregate", iteration.plain_aggregate),
    *pure("median", "series: {x}.median()", "np.median({x})", "np.nanmedian({x})"),
    *pure("complete.cases", "table: {x}.notna().all(axis=1)"),
    *pure("setNames", assignment.plain_names("columns", "index")),
    *pure("xtabs", rewrite=naming.loose_xtabs, refuses=("sparse", "na_action"), in_order=True),
    *ours("rnorm runif rexp rpois rbinom rgamma rchisq rt rbeta rlnorm rmultinom"),
    *pure(" ".join(letter + family for family in _FAMILIES for letter in "dpq")),
    *pure("anova model.matrix residuals TukeyHSD confint vcov logLik deviance nobs sigma"),
    *pure("AIC BIC", rewrite=_naming_its_models),
    *pure("lm aov glm manova", rewrite=_of_a_model),
    *special("reformulate", rewrite=_formula_of_names),
    *pure("binomial gaussian poisson summary.aov summary.manova cancor"),
    *pure("cov2cor cov.wt addmargins ftable IQR mad weighted.mean relevel reorder ave"),
    *pure("na.exclude na.fail fivenum ppoints toeplitz"),
    *special("is.leaf", rewrite=meaning("object", "base::isTRUE(base::attr(object, 'leaf'))")),
    *lacking("nls loess", "use Python's library statsmodels"),
    *lacking("optim optimize nlm uniroot", "use scipy.optimize"),
    *lacking("ks.test", "use scipy.stats"),
    *lacking("update", "write the whole call again"),
    Record("resid", "residuals", random=False),
    Record("coefficients", "coef", random=False),
    Record("fitted.values", "fitted", random=False),
]
