"""Arguments that R takes and we refuse by name."""

from conformance.harness.case import Case, Departure

PCA = "prcomp(USArrests)"
CURVE = "roc(mtcars$am, mtcars$mpg, quiet = TRUE)"
GAP = "clusGap(ruspini, pam, 3, B = 2, verbose = FALSE)"


def refused_by_name(r, python):
    assert r.error is None
    assert "does not support '" in python.error


def refused(reason, *calls):
    """Make a case of each R call, or of each pair of R and Python."""
    departure = Departure(reason, refused_by_name)
    pairs = [(call,) if isinstance(call, str) else call for call in calls]
    return [Case(*pair, printed=False, departure=departure) for pair in pairs]


MCLUST = "suppressMessages(library(mclust)); "
CASES = [
    *refused("`fanny` refuses `trace_lev`.", "fanny(ruspini, 2, trace.lev = 1)"),
    *refused(
        "`fpc_dbscan` refuses `showplot` and `countmode`, which report on its progress.",
        ("fpc::dbscan(ruspini, 20, showplot = TRUE)", "fpc_dbscan(ruspini, 20, showplot=True)"),
        ("fpc::dbscan(ruspini, 20, countmode = 5)", "fpc_dbscan(ruspini, 20, countmode=5)"),
    ),
    *refused(
        "`mclustBIC` refuses `prior` and `Vinv`: it fits by maximum likelihood, without noise.",
        (
            f"{MCLUST}mclustBIC(ruspini, 2, prior = priorControl())",
            "mclustBIC(ruspini, 2, prior={'shrinkage': 0.01})",
        ),
        (f"{MCLUST}mclustBIC(ruspini, 2, Vinv = 0.1)", "mclustBIC(ruspini, 2, Vinv=0.1)"),
    ),
    *refused(
        "`set_seed` refuses a `kind` or `normal_kind` other than R's default generators.",
        (
            "set.seed(1, kind = 'Wichmann-Hill'); RNGkind('default')",
            "set_seed(1, kind='Wichmann-Hill')",
        ),
    ),
    *refused(
        "`xtabs` refuses `sparse`, `na_action` (use `addNA` and `na_rm`) and a formula that sums "
        "several columns.",
        ("xtabs(~ cyl + am, mtcars, sparse = TRUE); 0", "xtabs('~ cyl + am', mtcars, sparse=True)"),
        (
            "xtabs(~ cyl, mtcars, na.action = na.omit)",
            "xtabs('~ cyl', mtcars, na_action=na_omit)",
        ),
        ("xtabs(cbind(mpg, wt) ~ cyl, mtcars)", "xtabs('mpg + wt ~ cyl', mtcars)"),
    ),
    *refused(
        "`read_table` and its kin refuse `allowEscapes`, `flush`, `skipNul`, `numerals`, and date "
        "or complex `colClasses`: read such a column as text and convert it.",
        *(
            f"read.table(text = '1 2', {option})"
            for option in (
                *("allowEscapes = TRUE", "flush = TRUE", "skipNul = TRUE"),
                *("numerals = 'no.loss'", "colClasses = 'complex'"),
            )
        ),
    ),
    *refused(
        "`simil` refuses `convert_distances=False` and `auto_convert_data_frames=False`: all its "
        "measures are similarities, and it takes frames as they are.",
        "simil(wide, convert_distances = FALSE)",
        "simil(wide, auto_convert_data_frames = FALSE)",
    ),
    *refused(
        "`clara` refuses `trace`, a debugging aid.",
        "clara(ruspini, 2, trace = 1)",
    ),
    *refused(
        "`agnes`, `diana` and `mona` refuse `trace_lev`, which traces R's compiled code.",
        "agnes(wide, trace.lev = 1)",
        "diana(wide, trace.lev = 1)",
        "mona(animals, trace.lev = 1)",
    ),
    *refused(
        '`som` trains online only, and refuses `mode="batch"` and `"pbatch"`.',
        "som(cloud, somgrid(2, 2), mode = 'batch')",
    ),
    *refused(
        "`factanal` refuses a control that R does not know, which R ignores, and settings of the "
        "optimiser other than `maxit`, `factr` and `lmm`.",
        "factanal(swiss, 1, nstarts = 2)",
        (
            "factanal(swiss, 1, control = list(opt = list(pgtol = 0)))",
            "factanal(swiss, 1, control={'opt': {'pgtol': 0}})",
        ),
    ),
    *refused(
        "`roc` and `auc` give the plain curve and its area, whole or partial. They refuse "
        "`smooth`, `ci`, `plot` and the options that go with those.",
        *(
            f"roc(mtcars$am, mtcars$mpg, quiet = TRUE, {option} = TRUE)$percent"
            for option in ("smooth", "ci", "plot")
        ),
        f"auc({CURVE}, smooth = TRUE)",
    ),
    *refused(
        '`plot` of a ROC curve refuses `print_thres="local maximas"` and pROC\'s finer styling: '
        "restyle the axes that it returns.",
        f"plot({CURVE}, print.thres = 'local maximas'); 0",
        f"plot({CURVE}, identity.col = 2); 0",
    ),
    *refused(
        "`plot` refuses a formula with several terms on its left: use `pairs`.",
        ("plot(mpg + hp ~ wt, data = mtcars)", "plot('mpg + hp ~ wt', data=mtcars)"),
    ),
    *refused(
        "`plot` of a gap statistic takes only `col`, `length` and `lwd` in `arrowArgs`.",
        (f"plot({GAP}, arrowArgs = list(angle = 30))", f"plot({GAP}, arrowArgs={{'angle': 30}})"),
    ),
    *refused(
        "`plot` of a partition or of an `agnes` or `diana` tree refuses `ask`, R's menu: choose "
        "with `which_plots`.",
        # R's menu needs a keyboard, so there only the choice that it would make is run.
        ("plot(pam(ruspini, 2), which.plots = 1)", "plot(pam(ruspini, 2), ask=True)"),
        ("plot(agnes(wide), which.plots = 1)", "plot(agnes(wide), ask=True)"),
    ),
    *refused(
        "`clusplot` refuses `verbose`, a debugging aid.",
        "clusplot(pam(ruspini, 2), verbose = TRUE)",
    ),
    *refused(
        '`fviz_dend` refuses `type="phylogenic"`, with its `repel` and `phylo_layout`: use '
        '`plot(nj(d), "unrooted")`.',
        # R's own layout needs igraph, which the reference does not have.
        ("fviz_dend(hclust(eurodist))", "fviz_dend(hclust(eurodist), type='phylogenic')"),
        "fviz_dend(hclust(eurodist), repel = TRUE)",
        "fviz_dend(hclust(eurodist), phylo_layout = 'layout_as_tree')",
    ),
    *refused(
        "`fviz_pca_biplot` refuses `biplot_type`: use `biplot` with `scale=0` or `scale=1`.",
        f"fviz_pca_biplot({PCA}, biplot.type = 'form')",
    ),
    *refused(
        "`fviz_cluster` and the other `fviz_*` plots refuse ggpubr's finer styling, such as "
        "`rotate`: add plotnine's scales or `theme()` to the plot.",
        "fviz_cluster(pam(ruspini, 2), rotate = TRUE)",
    ),
]
