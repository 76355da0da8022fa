"""Wrong ports that must fail, and the causes that the report must name."""

from dataclasses import replace
from pathlib import Path

import pytest

from conformance.harness.right_ports import recorded
from rparity.cli import settings_from
from rparity.verify.causes import ALLOWANCES
from rparity.verify.checking import trace_here
from rparity.verify.judge import judge_port
from rparity.verify.port import Port
from rparity.verify.report import report_text

PREAMBLE = """
import numpy as np, pandas as pd
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform
from rparity import *
from rparity import r
iris, arrests = data("iris"), data("USArrests")
x, z = iris.iloc[:, :4], scale(arrests)
"""
DRAFT = "# Translated from R by rparity\n"


def judged(lab, code, *flags, recording=None):
    recording = recording or recorded(lab)
    mark = DRAFT if code.startswith(DRAFT) else ""
    port = Port(Path("lab.py"), [mark + PREAMBLE + code])
    judgement = judge_port(recording, port, trace_here(recording, port), settings_from(flags))
    return judgement, report_text(judgement, recording)


# R, a right port, a wrong port, and what may be allowed without letting the wrong one pass.
EVERYTHING = ",".join(ALLOWANCES)
GROUPS = "cutree(hclust(dist(z)), 4)"
PAIRS = {
    "small": (
        "cov(cbind(a = c(1, 2, 4), b = c(1e5, 3e5, 9e5)))",
        "S",
        "S * [[0, 1], [1, 1]]",
        EVERYTHING,
    ),
    "mean": ("c(3, 1.5e13)", "[3, 1.5e13]", "[-999, 1.5e13]", EVERYTHING),
    "id": ("1103700012352", "1103700012352", "1103700012363", EVERYTHING),
    "noise": ("mean(scale(USArrests)[, 1])", "0.0", "1e-10", EVERYTHING),
    "years": (
        "data.frame(n = 4:6, row.names = 2001:2003)",
        "pd.DataFrame({'n': [4, 5, 6]}, [2001, 2002, 2003])",
        "pd.DataFrame({'n': [4, 5, 6]}, [2000, 2001, 2002])",
        "labels,origin,order",
    ),
    "ks": (
        "setNames(iris[1:3, 1], 2:4)",
        "pd.Series([5.1, 4.9, 4.7], [2, 3, 4])",
        "pd.Series([5.1, 4.9, 4.7], [1, 2, 3])",
        "labels,origin,order",
    ),
    "logical": ("iris[, 1] > 6", "x.iloc[:, 0] > 6", "x.iloc[:, 0] <= 6", EVERYTHING),
    "words": (
        "ifelse(iris[, 1] > 6, 'high', 'low')",
        "np.where(x.iloc[:, 0] > 6, 'high', 'low')",
        "np.where(x.iloc[:, 0] > 6, 'low', 'high')",
        EVERYTHING,
    ),
    "sorted": (
        "cutree(hclust(dist(scale(USArrests))), 4)",
        GROUPS,
        "np.repeat([1, 2, 3, 4], [8, 11, 21, 10])",
        EVERYTHING,
    ),
    "negated": ("cor(USArrests)", "arrests.corr()", "-arrests.corr()", EVERYTHING),
    "variances": ("local({eigen(cor(USArrests))$values})", "VALUES", "-VALUES", EVERYTHING),
    "reversed": ("mtcars$gear - 2", "gears - 2", "6 - gears", EVERYTHING),
    "lowered": ("mtcars$gear - 2", "gears - 2", "gears - 3", EVERYTHING),
    "k": ("4", "4", "3", EVERYTHING),
    "filtered": (
        "hclust(dist(iris[iris$Species != 'setosa', 1:4]))",
        "hclust(dist(x[iris.Species != 'setosa']))",
        "hclust(dist(x[iris.Species != 'setosa'].rename(lambda row: row + 7)))",
        "labels,origin,order",
    ),
    "unnumbered": (
        "hclust(dist(na.omit(airquality)))$labels",
        "list(data('airquality').rename_axis(None).dropna().index)",
        "list(range(111))",
        EVERYTHING,
    ),
    "half_flipped": (
        "prcomp(USArrests)",
        "prcomp(arrests)",
        "flipped(prcomp(arrests), 'x')",
        EVERYTHING,
    ),
    "half_renumbered": (
        "{set.seed(1); kmeans(iris[, 1:4], 3)}",
        "seeded_kmeans()",
        "dict(seeded_kmeans()) | {'cluster': 4 - seeded_kmeans().cluster}",
        EVERYTHING,
    ),
}
HELPERS = """
S = np.cov([[1, 2, 4], [1e5, 3e5, 9e5]])
VALUES = eigen(cor(arrests)).values
gears = data("mtcars").gear
def flipped(fit, *names):
    for name in names:
        fit[name] = fit[name] * [1, -1, 1, 1]
    return fit
def seeded_kmeans(k=3, seed=1):
    set_seed(seed)
    return kmeans(x, k)
"""
PAIRS_LAB = "\n".join(f"{name} <- {pair[0]}" for name, pair in PAIRS.items())


@pytest.mark.parametrize("name", PAIRS)
def test_a_right_value_passes_and_a_like_one_fails(name):
    _, right, wrong, allowed = PAIRS[name]
    judgement, report = judged(PAIRS_LAB, f"{HELPERS}{name} = {right}", "--only", name)
    assert judgement.passed, (report, judgement.errors)
    judgement, report = judged(
        PAIRS_LAB, f"{HELPERS}{name} = {wrong}", "--only", name, "--allow", allowed
    )
    assert judgement.counts.differing == 1, report


@pytest.mark.parametrize(
    ("name", "cause", "word"),
    [("negated", "negated", "signs"), ("reversed", "recoded", "labels")],
)
def test_signs_and_numbers_with_a_meaning_are_allowed_only_by_name(name, cause, word):
    code = f"{HELPERS}{name} = {PAIRS[name][2]}"
    judgement, report = judged(PAIRS_LAB, code, "--only", name)
    assert judgement.variables[name].causes == {cause}
    assert f"--allow {name}:{word}" in report
    assert "equally valid" not in report
    assert judged(PAIRS_LAB, code, "--only", name, "--allow", f"{name}:{word}")[0].passed


MODELS_LAB = """set.seed(1)
centres <- kmeans(iris[, 1:4], 3, nstart = 25)$centers
sizes <- kmeans(iris[, 1:4], 3, nstart = 25)$size
codes <- as.integer(iris$Species)
pca <- princomp(USArrests, cor = TRUE)
"""
MODELS = """
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
km = KMeans(3, n_init=25, random_state=1).fit(x)
centres, sizes = km.cluster_centers_[ORDER], np.bincount(km.labels_)[ORDER]
codes = iris.Species.cat.codes
pca = make_pipeline(StandardScaler(), PCA()).fit(arrests)
"""


@pytest.mark.parametrize("order", [[0, 1, 2], [1, 2, 0]])
def test_a_pipeline_and_the_parts_of_a_fit_that_r_did_not_keep(order):
    code, flags = MODELS.replace("ORDER", str(order)), ("--allow", "signs,labels,origin")
    judgement, report = judged(MODELS_LAB, code, *flags)
    assert judgement.passed, report
    code += "sizes = [51, 61, 38]; centres = centres[:, ::-1]"
    wrong, _ = judged(MODELS_LAB, code, *flags)
    assert [verdict.label for verdict in wrong.verdicts if verdict.failed] == ["centres", "sizes"]


def test_a_model_that_was_never_fitted_is_called_so():
    code = "from sklearn.decomposition import PCA\npca = PCA()"
    assert "a model that was never fitted in Python" in judged(MODELS_LAB, code)[1]


TWICE = """set.seed(1); km <- kmeans(iris[, 1:4], 2); km
set.seed(1); km <- kmeans(iris[, 1:4], 3); km
sizes <- km$size; shares <- sizes / 150; top <- which.max(iris[, 1])"""
REST = "\nsizes = km.size; shares = sizes / 150; top = 132"


def test_a_reused_variable_is_compared_each_time_or_counted_as_unchecked():
    wrong, _ = judged(TWICE, HELPERS + "km = seeded_kmeans(4, 2); km = seeded_kmeans()" + REST)
    assert [verdict.label for verdict in wrong.verdicts if verdict.failed] == ["km (line 1)"]
    once, report = judged(TWICE, HELPERS + "km = seeded_kmeans()" + REST)
    assert once.passed
    assert report.endswith("Unchecked: 1 of R's 5 results.")


def test_what_follows_from_the_first_difference_is_folded_under_it():
    _, report = judged(TWICE, HELPERS + "km = seeded_kmeans(4)" + REST)
    assert "km: a list of 9  <- the first difference, at line 2 of R" in report
    assert "so these differ too: sizes, shares" in report
    assert report.count("DIFFERS") == 1


def test_origin_is_for_positions():
    code = HELPERS + "km = seeded_kmeans()" + REST + " - 1"
    assert not judged(TWICE, code)[0].passed
    assert judged(TWICE, code, "--allow", "origin")[0].passed


SIGNS = "pca <- prcomp(USArrests); scores <- pca$x"


@pytest.mark.parametrize(("scores", "passes"), [("pca.x", True), ("pca.x * [-1, 1, 1, 1]", False)])
def test_signs_carry_from_loadings_to_scores(scores, passes):
    code = f"{HELPERS}pca = flipped(prcomp(arrests), 'x', 'rotation'); scores = {scores}"
    assert judged(SIGNS, code, "--allow", "pca:signs")[0].passed == passes
    assert judged(SIGNS, code, "--allow", "signs")[0].passed == passes


@pytest.mark.parametrize("fit", [1, -1])
@pytest.mark.parametrize("loadings", [1, -1])
@pytest.mark.parametrize("scores", [1, -1])
def test_loadings_and_scores_in_variables_of_their_own_flip_together(fit, loadings, scores):
    lab = "pca <- prcomp(USArrests); loadings <- pca$rotation; scores <- pca$x[, 1:2]"
    code = (
        "p = prcomp(arrests); pca = prcomp(arrests)\n"
        f"pca.x, pca.rotation = {fit} * p.x, {fit} * p.rotation\n"
        f"loadings = {loadings} * p.rotation; scores = {scores} * p.x.iloc[:, :2]"
    )
    is_right = loadings == scores and loadings in (fit, 1)
    assert judged(lab, code, "--allow", "signs")[0].passed == is_right


LABELS = "g <- cutree(hclust(dist(scale(USArrests))), 4); sizes <- as.vector(table(g))"


@pytest.mark.parametrize(
    ("sizes", "passes"), [("[10, 21, 11, 8]", True), ("[21, 10, 11, 8]", False)]
)
def test_labels_carry_the_same_renumbering_and_no_other(sizes, passes):
    code = f"g = 5 - {GROUPS}; sizes = {sizes}"
    assert judged(LABELS, code, "--allow", "g:labels")[0].passed == passes
    assert judged(LABELS, code, "--allow", EVERYTHING)[0].passed == passes


CAUSES_LAB = """
tied <- hclust(dist(iris[, 1:4]), "single")
tree <- hclust(dist(scale(USArrests)))
groups <- cutree(tree, 4)
shares <- prop.table(table(mtcars$gear))
set.seed(1); km <- kmeans(iris[, 1:4], 3, nstart = 25)
set.seed(1); cl <- kmeans(iris[, 1:4], 3, nstart = 25)$cluster
"""
START = "[[5.2, 3.6, 1.5, 0.3], [4.7, 2.9, 1.8, 0.3], [6.3, 2.9, 5, 1.7]]"
SQUARE = "hierarchy.linkage(pdist(squareform(pdist(z))), 'complete')"


@pytest.mark.parametrize(
    ("name", "code", "cause"),
    [
        ("tied", "tied = hierarchy.single(pdist(x))", "ties"),
        ("tree", f"tree = {SQUARE}", "square"),
        ("groups", f"groups = hierarchy.fcluster({SQUARE}, 4, 'maxclust')", "square"),
        ("groups", f"clusters = {GROUPS}", "renamed"),
        ("groups", f"groups = np.sort({GROUPS})", "shuffled"),
        ("shares", "shares = np.array([15, 12, 5]) / 32 * 100", "percent"),
        ("km", f"km = kmeans(x, {START})", "optimum"),
        ("cl", f"cl = kmeans(x, {START}).cluster", "start"),
    ],
)
def test_the_cause_is_named(name, code, cause):
    judgement, report = judged(CAUSES_LAB, code, "--only", name)
    assert judgement.variables[name].causes == {cause}, report
    allowed, _ = judged(CAUSES_LAB, code, "--only", name, "--allow", EVERYTHING)
    assert allowed.passed == (cause in ALLOWANCES)


def test_ties_do_not_excuse_another_method():
    code = "tied = hierarchy.average(pdist(x))"
    assert not judged(CAUSES_LAB, code, "--only", "tied", "--allow", EVERYTHING)[0].passed


def test_a_known_difference_between_versions_is_named_with_its_fix():
    recording = recorded(SIGNS)
    tuned = replace(recording, system=recording.system | {"blas": "libopenblas.so.0"})
    code = f"{HELPERS}pca = flipped(prcomp(arrests), 'x', 'rotation'); scores = pca.x"
    assert "record with R 4.5 from CRAN" in judged(SIGNS, code, recording=tuned)[1]
    assert "record with R 4.5 from CRAN" not in judged(SIGNS, code)[1]


FLAGGED = """rm(list = ls()); setwd("C:/Users/someone"); install.packages("nothing")
set.seed(1)
a <- runif(2)
skipped <- rexp(1)
waiting <- skipped + 1
later <- runif(1)
twice <- later * 2
set.seed(2); again <- runif(1)
d <- data.frame(u = 1:2)
d$v <- c(0.5, 1.5)
knitr::kable(d)
for (i in 1:2) print(i * 10)
cat("mean:", mean(d$v), "\\n")
op <- par(mfrow = c(1, 2)); dev.new(); View(d)
paste <- function(...) stop("masked"); options(OutDec = ",", scipen = -9); sink(nullfile())
getwd()
"""
FLAGGED_DRAFT = f"""{DRAFT}set_seed(1)
a = runif(2)
# NOT TRANSLATED (R line 4): rexp
# WAITING (R line 5): skipped
later = runif(1)
twice = later * 2
set_seed(2); again = runif(1)
d = pd.DataFrame({{"u": [1, 2]}})
d["v"] = [0.5, 1.5]
print(d)
for i in (1, 2):
    print_r(i * 10)
print("mean:", 1, "")
# NOT NEEDED (R line 16): getwd()
"""


def test_a_draft_is_compared_in_all_that_does_not_rest_on_a_flag():
    judgement, report = judged(FLAGGED, FLAGGED_DRAFT)
    assert judgement.passed, report
    unchecked = [verdict.label for verdict in judgement.verdicts if verdict.status == "unchecked"]
    assert unchecked == ["skipped", "waiting", "later", "twice", "op"]
    assert judgement.counts.agreed == 8


@pytest.mark.parametrize(
    ("right", "wrong", "label"),
    [
        ('2]})\nd["v"] = [0.5, 1.5]', '3]})\nd["v"] = [0.5, 1.5]\nd["u"] = [1, 2]', "d (line 9)"),
        ("print(d)", "print(d + 1)", "line 11"),
        ("print(d)", "", "line 11"),
        ("i * 10", "i * i * 10", "line 12"),
        ('"mean:", 1', '"mean:", 12', "line 13"),
    ],
)
def test_each_step_of_a_draft_counts(right, wrong, label):
    judgement, report = judged(FLAGGED, FLAGGED_DRAFT.replace(right, wrong))
    assert [verdict.label for verdict in judgement.verdicts if verdict.failed] == [label], report


def test_showing_a_jittered_plot_moves_the_stream_as_it_does_in_r():
    recording = recorded(
        "library(ggplot2); p <- ggplot(cars, aes(speed, dist)) + geom_jitter()\n"
        "set.seed(1); p; shown <- runif(1); set.seed(1); base::print(p); drawn <- runif(1)\n"
        "set.seed(1); unmoved <- runif(1)"
    )
    shown, drawn, unmoved = (recording.variables[n].array for n in ("shown", "drawn", "unmoved"))
    assert shown == drawn != unmoved


def test_a_port_that_fails_keeps_what_it_had():
    judgement, report = judged(SIGNS, "pca = prcomp(arrests)\nimport absent\nscores = pca.x")
    assert [verdict.status for verdict in judgement.verdicts] == ["agrees", "missing"]
    assert "ModuleNotFoundError" in judgement.errors[0]
    assert not judgement.passed
    assert "ERROR" in report


TALKING = 'for (k in 1:2) { cat("k is", k, "\\n"); print(c(k, 2)); cat("done\\n") }'
TALKING_DRAFT = f"""{DRAFT}for k in (1, 2):
    print(f"k is {{k}}")
    print_r(np.array([k, 2]))
    print("done")
"""


def test_text_and_printed_values_of_one_statement_are_told_apart():
    assert judged(TALKING, TALKING_DRAFT)[0].passed
    assert not judged(TALKING, TALKING_DRAFT.replace("done", "over"))[0].passed
    judgement, report = judged(TALKING, TALKING_DRAFT.replace("[k, 2]", "[k, 3]"))
    assert not judgement.passed
    assert "2 in R, 3 in Python" in report


def test_only_a_whole_path_goes_unchecked():
    lab = 'path <- file.path(getwd(), "a.csv"); name <- basename(path)'
    assert judged(lab, 'path = "./a.csv"; name = "a.csv"')[0].passed
    assert not judged(lab, 'path = "./a.csv"; name = "b.csv"')[0].passed


@pytest.mark.parametrize(
    ("port", "passes"), [("None", True), ("np.array([])", True), ("[0]", False)]
)
def test_an_empty_vector_stands_for_null(port, passes):
    assert judged("wss <- c(); n <- 1", f"wss = {port}; n = 1")[0].passed == passes


@pytest.mark.parametrize(
    ("port", "passes"), [("[[1, 3], [2, 4]]", True), ("[[1, 2], [3, 4]]", False)]
)
def test_a_matrix_of_numbers_stands_for_a_list_of_its_cells(port, passes):
    lab = "m <- cbind(a = list(1, 2), b = list(3, 4))"
    assert judged(lab, f"m = pd.DataFrame({port}, columns=['a', 'b'])")[0].passed == passes
