"""``rparity verify`` and ``rparity record`` on the user's own Rscript."""

import json
import os
import subprocess
import sys

import pytest

from rparity.cli import main


@pytest.fixture
def verify(tmp_path, capsys):
    def run(r, python, *flags, names=("lab.R", "lab.py")):
        paths = [tmp_path / name for name in names]
        for path, code in zip(paths, (r, python), strict=True):
            path.parent.mkdir(exist_ok=True)
            path.write_text(code, encoding="utf-8")
        status = main(["verify", *map(str, paths), *flags])
        return status, "".join(capsys.readouterr())

    return run


def causes(report):
    return {
        found["path"]: sorted(found["causes"]) if found["kind"] != "missing" else "missing"
        for variable in json.loads(report)["variables"]
        for found in variable["differences"]
    }


LECTURE = """
set.seed(1)
x <- iris[, 1:4]
x.scaled <- scale(x)
iris.kmean <- kmeans(x, centers = 3, nstart = 25)
iris.table <- unclass(xtabs(~iris.kmean$cluster + iris[, 5]))
iris.groups <- cutree(cluster::agnes(x), k = 3)
iris.cov <- cov(x)
iris.eigen <- eigen(iris.cov)
iris.prcom <- prcomp(x)
iris.princ <- princomp(x)
iris.scores <- iris.prcom$x
iris.dist <- dist(x)
iris.mds <- cmdscale(iris.dist)
"""
SCIKIT_LEARN = """
import numpy as np, pandas as pd
from sklearn.cluster import AgglomerativeClustering, KMeans
from sklearn.decomposition import PCA
from sklearn.metrics import pairwise_distances
from sklearn.preprocessing import StandardScaler
from rparity import data
iris = data("iris")
x = iris.iloc[:, :4]
x_scaled = StandardScaler().fit_transform(x)
iris_kmean = KMeans(3, n_init=25, random_state=0).fit(x)
iris_table = pd.crosstab(iris_kmean.labels_, iris.Species)
iris_groups = AgglomerativeClustering(3, linkage="average").fit_predict(x)
iris_cov = np.cov(x.T, bias=True)
iris_eigen = np.linalg.eig(np.cov(x.T))
iris_prcom = iris_princ = PCA().fit(x)
iris_scores = iris_prcom.transform(x)
iris_dist = pairwise_distances(x, metric="sqeuclidean")
iris_mds = -PCA(2).fit_transform(x)
"""


def test_an_obvious_scikit_learn_port_gets_each_difference_explained(verify):
    status, report = verify(LECTURE, SCIKIT_LEARN, "--json")
    found = causes(report)
    assert status == 1
    assert found == {
        "x.scaled": ["divisor"],
        "iris.kmean$cluster": ["labels"],
        "iris.kmean$centers": ["labels"],
        "iris.kmean$size": ["labels"],
        "iris.table": ["labels"],
        "iris.groups": ["labels"],
        "iris.cov": ["divisor"],
        "iris.prcom$rotation": ["signs"],
        "iris.princ$loadings": ["signs"],
        "iris.scores": ["signs"],
        "iris.dist": ["squares"],
        "iris.mds": ["signs"],
    }


def test_every_kind_of_value_is_compared(verify):
    r = """
    v <- c(a = 1.5, b = NA, c = NaN, d = -Inf); f <- factor(c("b", "a", NA))
    frame <- data.frame(n = 1:2, s = c('q"\\\\', NA), l = c(TRUE, NA))
    nested <- list(m = matrix(1:6, 2), none = NULL, inner = list(1, "x")); t <- table(c(1, 1, 2))
    square <- function(x) x^2
    for (i in 1:3) square(i)
    lambda <- 2
    mean(v)
    """
    python = """
import numpy as np, pandas as pd
v = pd.Series([1.5, np.nan, np.nan, -np.inf], list("abcd")); f = pd.Categorical(["b", "a", None])
frame = pd.DataFrame({"n": [1, 2], "s": ['q"\\\\', None], "l": [True, None]})
nested = {"m": [[1, 3, 5], [2, 4, 6]], "inner": [1, "x"]}; t = [2, 1]; lambda_ = 2
"""
    status, report = verify(r, python)
    assert status == 0, report
    assert "agrees: 6" in report
    assert "unchecked line 8: R only printed it" in report
    assert report.endswith("Unchecked: 1 of R's 7 results.\n")


@pytest.mark.parametrize(
    ("r", "python", "flags", "words"),
    [
        ("x <- 1; y <- 2", "x = 1", [], "the port has no y"),
        ("x <- 1; dist <- 2", "from rparity import *\nx = 1", [], "the port has no dist"),
        ("print(1 + 1)", "x = 1", [], "nothing was compared"),
        ("x <- 1", "x = 2", ["--ignore", "x"], "nothing was compared"),
        ("e <- new.env(); f <- y ~ x", "e = {}; f = 'y ~ x'", [], "Unchecked: 2 of R's 2"),
        ("x <- 1", "x = object()", [], "a value of type object"),
        ("x <- 1e-17", "x = 0.0", [], "--atol x:1e-16"),
        ("y <- 1\nx <- runif(2)", "y = 1; x = [0.1, 0.2]", [], "It first did so on line 2"),
    ],
)
def test_it_never_passes_falsely(verify, r, python, flags, words):
    status, report = verify(r, python, *flags)
    assert status == 1
    assert words in report


@pytest.mark.parametrize(
    ("r", "python", "words"),
    [
        ("x <- 1\nstop('no good')", "x = 1", "lab.R, line 2: no good"),
        ("x <- 1\nx +* 2", "x = 1", "line 2:4: unexpected '*'"),
        ("library(absent)", "x = 1", "there is no package called"),
        ("x <- 1\nrepeat {}", "x = 1", "lab.R, line 2: still running after 3 seconds"),
        ("x <- 1\nquit(status = 3)", "x = 1", "status 3"),
        ("x <- 1", "x = 1\n1 / 0", "lab.py, line 2: ZeroDivisionError"),
        ("x <- 1", "x = 1\nx +* 2", "lab.py, line 2: SyntaxError"),
        ("x <- 1", "x = 1\nwhile True: pass", "lab.py, line 2: still running after 3 seconds"),
        ("x <- 1", "x = 1\nimport os; os._exit(0)", "ended before"),
    ],
)
def test_a_script_that_fails_gives_its_own_error_and_line(verify, r, python, words):
    status, report = verify(r, python, "--timeout", "3" if "still" in words else "100")
    assert status == 2
    assert words in report


PRELUDE = """
import collections, datetime, types
import numpy as np, pandas as pd, scipy.linalg, scipy.sparse
from scipy.spatial.distance import pdist, squareform
from rparity import data
iris, mtcars = data("iris"), data("mtcars")
class Unreadable:
    def __array__(self, *args, **options): raise RuntimeError
endless = []; endless += [endless, endless]
"""
RIGHT_IN_ANOTHER_FORM = [
    ("c(a = 1, b = 2)", "{'a': 1, 'b': 2}"),
    ("matrix(1:4, 2)", "np.matrix([[1, 3], [2, 4]])"),
    ("c(1L, NA)", "pd.array([1, None], dtype='Int64')"),
    ("NA", "None"),
    ("as.Date('2020-01-02')", "datetime.date(2020, 1, 2)"),
    ("data.frame(d = as.Date(c('2020-01-02', NA)))", "{'d': pd.to_datetime(['2020-01-02', None])}"),
    ("as.POSIXct('2020-01-02 03:00', tz = 'UTC')", "pd.Timestamp('2020-01-02 10:00+07:00')"),
    ("iris", "iris.values"),
    ("iris", "iris.convert_dtypes().rename(columns=lambda name: name.replace('.', '_'))"),
    ("mtcars[2, ]", "mtcars.iloc[1]"),
    ("iris[1, ]", "iris.iloc[0]"),
    ("table(iris$Species)", "collections.Counter(iris.Species)"),
    ("table(mtcars$cyl, mtcars$am)", "pd.crosstab(mtcars.cyl, mtcars.am)"),
    ("aggregate(mpg ~ cyl, mtcars, mean)", "mtcars.groupby('cyl').mpg.mean()"),
    ("list(d = dist(mtcars))", "types.SimpleNamespace(d=squareform(pdist(mtcars)))"),
    ("svd(mtcars)", "np.linalg.svd(mtcars, full_matrices=False)"),
    ("c(2, 1)", "scipy.linalg.eig(np.diag([2, 1]))[0]"),
    ("list(1:2, 3:4)", "[[1, 2], [3, 4]]"),
    ("list(1:2, 1:3)", "np.array([[1, 2], [1, 2, 3]], dtype=object)"),
    ("diag(2)", "scipy.sparse.eye(2)"),
    ("names(iris)", "dict(iris).keys()"),
    ("c(4, 6, 8)", "set(mtcars.cyl)"),
    ("by(iris[1:2], iris[5], colMeans)", "dict(iris.groupby('Species').mean().T[:2].items())"),
    ("by(iris[[1]], iris[5], max)", "{'setosa': 5.8, 'versicolor': 7.0, 'virginica': 7.9}"),
    ("within(data.frame(a = 1:3), a <- scale(a))", "pd.DataFrame({'a': [-1, 0, 1]})"),
    ("list(n = 1, terms = y ~ x, where = globalenv())", "{'n': 1}"),
    (
        "aggregate(mpg ~ am + vs, mtcars, max)[c(1, 3, 2, 4), ]",
        "mtcars.groupby(['am', 'vs']).mpg.max()",
    ),
]
WRONG_BUT_ALIKE = [
    ("c(1, 2)", "['1', '2']"),
    ("matrix(1:4, 2)", "[1, 2, 3, 4]"),
    ("matrix(1:4, 2)", "[[1, 2], [3, 4]]"),
    ("list(1:2, 3:4)", "[[1, 3], [2, 4]]"),
    ("1", "None"),
    ("by(iris[1:2], iris[5], dim)", "{'a': [50, 2], 'b': [50, 2], 'c': [50, 2]}"),
    ("1", "1 + 1j"),
    ("as.Date('2020-01-02')", "18263"),
    ("as.Date('2020-01-02')", "datetime.datetime(2020, 1, 2, 0, 0, 1)"),
    ("aggregate(mpg ~ cyl, mtcars, mean)", "mtcars.groupby(mtcars.cyl + 1).mpg.mean()"),
    ("mtcars[2, ]", "mtcars.iloc[2]"),
    ("dist(1:3)", "[[0, 1, 2], [9, 0, 1], [9, 9, 0]]"),
    ("1:2", "np.ma.array([1, 2], mask=[0, 1])"),
    ("1", "Unreadable()"),
    ("1", "endless"),
]


@pytest.mark.parametrize(
    ("pairs", "expected"), [(RIGHT_IN_ANOTHER_FORM, "agrees"), (WRONG_BUT_ALIKE, "differs")]
)
def test_the_values_decide_and_not_their_form(verify, pairs, expected):
    r = "".join(f"v{i} <- {code}\n" for i, (code, _) in enumerate(pairs))
    python = "".join(f"v{i} = {code}\n" for i, (_, code) in enumerate(pairs))
    _, report = verify(r, PRELUDE + python, "--json")
    statuses = [variable["status"] for variable in json.loads(report)["variables"]]
    assert dict(zip(pairs, statuses, strict=True)) == dict.fromkeys(pairs, expected)


@pytest.mark.parametrize(("value", "status"), [(1, 0), (2, 1)])
def test_the_variables_of_main_count(verify, value, status):
    python = f"import sys\nx_ = 1\ndef main():\n    x = {value}\nsys.exit(main())"
    assert verify("x <- 1", python)[0] == status


def test_files_from_windows_in_a_locale_that_is_not_utf_8(tmp_path):
    for name, code in (("a.R", "งาน <- 'é'\ny <- 2\n"), ("a.py", "งาน = 'é'\ny = 2\n")):
        (tmp_path / name).write_text(code, encoding="utf-8-sig", newline="\r\n")
    command = [sys.executable, "-m", "rparity", "verify", tmp_path / "a.R", tmp_path / "a.py"]
    locale = {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    done = subprocess.run(command, env=os.environ | locale, capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")
    assert "agrees    งาน" in done.stdout.decode()


def test_scripts_save_only_what_they_ask_to_and_odd_names_stay_text(verify, tmp_path):
    r = """rm(list = ls()); งาน <- readLines("in put.txt", encoding = "UTF-8")
    plot(1); png("a.png"); plot(2); dev.off(); library(ggplot2); ggsave("b.png", ggplot())"""
    python = """import matplotlib.pyplot as plt
งาน = open("in put.txt").read().split(); plt.plot([1]); plt.savefig("c.png"); plt.show()
plt.imread("c.png")"""
    folder = tmp_path / 'งาน "it\'s" $x'
    folder.mkdir()
    (folder / "in put.txt").write_text("ไข่\n", encoding="utf-8")
    status, report = verify(r, python, names=(folder / "-e a.R", folder / "b c.py"))
    assert status == 0, report
    assert {path.name for path in folder.iterdir()} == {
        "in put.txt",
        "-e a.R",
        "b c.py",
        "a.png",
        "b.png",
        "c.png",
    }


def test_r_markdown_against_a_notebook(verify):
    document = (
        "# Lab\n\n```{r one}\nx <- 1:3\n```\n\n```{r, eval=FALSE}\nx <- 0\n```\n\n"
        "````\n```r\nx <- 0\n```\n````\n```{r}\n#| eval: false\nx <- 0\n```\n"
        "```{r}\ny <- x * 2\n```\n"
    )
    cells = [
        "%%time\n%matplotlib inline\n%time x = [1, 2, 3]\nlen?",
        "%%html\n<b>x = 0</b>",
        "!ls\ny = [2 * item\n % 7 for item in x]\ny",
    ]
    notebook = {"cells": [{"cell_type": "code", "source": source} for source in cells]}
    assert verify(document, json.dumps(notebook), names=("a.Rmd", "a.ipynb"))[0] == 0
    status, report = verify(document + "```{r}\nstop('x')\n```", "", names=("a.qmd", "a.py"))
    assert (status, "line 24: x" in report) == (2, True)


def test_a_recording_is_exact_and_needs_no_r(tmp_path, monkeypatch, capsys):
    script, port, stored = (tmp_path / f"lab.{suffix}" for suffix in ("R", "py", "json"))
    script.write_text("library(MASS); set.seed(3); x <- matrix(rnorm(1e6), 1000)")
    port.write_text("from rparity import *\nset_seed(3); x = matrix(rnorm(1e6), 1000)")
    assert main(["record", str(script), "-o", str(stored)]) == 0
    content = stored.read_bytes()
    assert list(json.loads(content)["packages"]) == ["MASS"]
    assert main(["record", str(script), "-o", str(stored)]) == 2
    script.write_text("stop()")
    assert main(["record", str(script), "-o", str(stored), "--force"]) == 2
    assert stored.read_bytes() == content
    assert len(list(tmp_path.iterdir())) == 3

    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("R_HOME", raising=False)
    monkeypatch.setattr("rparity.verify.rscript._MACOS_HOME", str(tmp_path))
    assert main(["verify", str(stored), str(port), "--rtol", "0"]) == 0
    assert main(["verify", str(script), str(port)]) == 2
    assert "R was not found" in capsys.readouterr().err


@pytest.mark.parametrize(("last", "status"), [(4, 0), (5, 1)])
@pytest.mark.parametrize(
    ("column", "port"),
    [
        ("matrix(1:4, 2)", "{'k': [1, 2], 'v': pd.DataFrame([[1, 3], [2, LAST]])}"),
        ("list(1, 3:4)", "pd.DataFrame({'k': [1, 2], 'v': [1, np.array([3, LAST])]})"),
    ],
)
def test_a_column_may_be_a_matrix_or_a_list(verify, column, port, last, status):
    python = f"import numpy as np, pandas as pd; d = {port}".replace("LAST", str(last))
    r = f"d <- local({{ d <- data.frame(k = 1:2); d$v <- {column}; d }})"
    assert verify(r, python)[0] == status


@pytest.mark.parametrize(("first", "status"), [(1, 0), (7, 1)])
def test_a_change_by_a_function_of_numpy_is_a_step(verify, first, status):
    r = "m <- diag(2); diag(m) <- 1:2; m <- diag(2); diag(m) <- 3:4"
    steps = "m = np.eye(2)\nnp.fill_diagonal(m, {})\n"
    python = "import numpy as np\n" + steps.format([first, 2]) + steps.format([3, 4])
    assert verify(r, python)[0] == status


def test_a_result_that_a_draft_does_not_print_leaves_the_later_ones_in_place(verify):
    header = "# Translated from R by rparity.\n"
    _, report = verify("7\n2\n3\n4\n7\n", header + "print(2)\nprint(3)\nprint(4)\nprint(7)\n")
    assert "MISSING   line 1:" in report
    assert "missing: 1, agrees: 4" in report


@pytest.mark.parametrize(("last", "status"), [("[5, 6]", 0), ("[5, 7]", 1)])
def test_a_plots_columns_of_one_name_are_compared_by_position(verify, last, status):
    r = """d <- data.frame(a = 1:2, b = 3:4, b = 5:6, check.names = FALSE); names(d)[2:3] <- NA
    p <- ggplot2::ggplot(d); rm(d)"""
    python = f"""import numpy as np, pandas as pd, plotnine as p9
cells = np.transpose([[1, 2], [3, 4], {last}])
p = p9.ggplot(pd.DataFrame(cells, columns=["a", np.nan, np.nan]))"""
    found, report = verify(r, python, "--ignore", "d")
    assert found == status, report


def test_a_parallel_analysis_is_recorded_with_the_seed_and_leaves_the_stream(verify):
    r = "set.seed(3); found <- psych::fa.parallel(attitude, plot = FALSE)$fa.sim; u <- runif(1)"
    python = """from rparity import *
set_seed({}); found = fa_parallel(data("attitude"), plot=False).fa_sim; set_seed(3); u = runif(1)"""
    assert verify(r, python.format(3))[0] == 0
    assert verify(r, python.format(4))[0] == 1


@pytest.mark.parametrize(("x", "status"), [("[3, 4]", 0), ("[3, 5]", 1)])
def test_a_plot_of_grouped_data_needs_no_column_for_the_groups(verify, x, status):
    r = "p <- ggplot2::ggplot(dplyr::group_by(data.frame(g = 1:2, x = 3:4), g))"
    python = f"""import pandas as pd, plotnine as p9
p = p9.ggplot(pd.DataFrame(dict(g=[1, 2], x={x})))"""
    found, report = verify(r, python)
    assert found == status, report
