import ast
import json
from pathlib import Path

import pytest

from rparity.cli import main
from rparity.translate.draft import translate_code
from rparity.translate.table import records

FILE = "d <- read.csv('wine.csv'); "


@pytest.fixture(autouse=True)
def _beside_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("wine.csv").write_text("a,b,type\n12,2,red\n14,4,red\n15,NA,white\n13.5,1,red\n")


def last_line(source, **options):
    draft = translate_code(source, **options)
    assert not draft.gaps
    return draft.text.splitlines()[-1]


@pytest.mark.parametrize(
    ("r", "python"),
    [
        (FILE + "d$ratio <- d$a / d$b", 'd["ratio"] = d["a"] / d["b"]'),
        (
            FILE + "big <- d[d$a > 13 & d$type == 'red', ]",
            'big = d[(d["a"] > 13) & (d["type"] == "red")]',
        ),
        (FILE + "d$b[is.na(d$b)] <- 0", 'd.loc[d["b"].isna(), "b"] = 0'),
        (FILE + "n <- 13; s <- subset(d, a > n)", 's = d[d["a"] > n]'),
        (FILE + "s <- d[order(d$a), ]", 's = d.sort_values("a", kind="stable")'),
        (
            FILE + "s <- d[d$b > 1, ]",
            's = r.at(d, r.greater(d["b"], 1), r.ALL)  # NA spreads, as in R',
        ),
        ("pr.out <- prcomp(USArrests); z <- pr.out$x[, 1:2]", "z = pr_out.x.iloc[:, :2]"),
        ("m <- diag(3); n <- ncol(m) - 1", "n = m.shape[1] - 1"),
        ("m <- apply(USArrests, 2, mean)", "m = USArrests.mean()"),
        (
            "km <- kmeans(iris[,1:4], cent = 3, iter.max = 5)",
            "km = kmeans(iris.iloc[:, :4], centers=3, iter_max=5)",
        ),
        ("p <- prcomp(USArrests, scale. = T); p$rot", "print_r(p.rotation)"),
        ("x <- c(5, 6, 7)\ny <- x[-1]  # rest", "y = x[1:]  # rest"),
        ("x <- 1:3; k <- 2; y <- x[-k]", "y = r.at(x, -k)  # a negative index drops, as in R"),
        (
            "y <- 1:4 - 1:2",
            "y = r.subtract(np.arange(1, 5), np.arange(1, 3))  # R recycles the shorter side",
        ),
        ("d <- USArrests |> scale() %>% dist", "d = USArrests.pipe(scale).pipe(dist)"),
        ("plot(hclust(eurodist), hang = -1)", "plot(hclust(eurodist), hang=-1)"),
        ("t <- xtabs(~ cyl + am, data = mtcars)", 't = xtabs("~ cyl + am", data=mtcars)'),
        ("scale <- scale(USArrests)", "scale_ = scale(USArrests)"),
        ("x <- matrix(rnorm(6), 3); x[1:2, 1] <- x[1:2, 1] + 3", "x[:2, 0] = x[:2, 0] + 3"),
        ("w <- numeric(4); for (k in 1:4) w[k] <- k^2", "    w[k - 1] = k ** 2"),
        ("w <- sapply(1:3, function(k) k / 2)", "w = np.array([k / 2 for k in range(1, 4)])"),
        ("p <- prcomp(USArrests); p$x <- -p$x", "p.x = -p.x"),
        ("p <- prcomp(USArrests); q <- p; p$x <- -p$x", 'p = r.put_dollar(p, "x", -p.x)'),
        ("x <- USArrests$Murder; print(x); y <- x", "y = x"),
        ("par(mfrow = c(1, 2))", "par(mfrow=[1, 2])"),
        ("knitr::kable(iris)", "print_r(iris)"),
        ("k <- 3; cat('k is', k, 'now\\n')", 'print(f"k is {k} now")'),
        (
            "m <- iris %>% group_by(Species) %>% summarise_all(mean)",
            'm = iris.groupby("Species", as_index=False, observed=True).mean()',
        ),
    ],
)
def test_the_python_is_what_a_person_would_write(r, python):
    assert last_line(r).startswith(python)


def test_loops_and_functions_are_plain_too():
    draft = translate_code(
        "gap <- function(a, b) sqrt((a[1] - b[1])^2)\n"
        "old <- c(1, 2); new <- c(1, 3); gap(old, new)\nwhile (!all(old == new)) old <- new"
    )
    assert "    return np.sqrt((a[0] - b[0]) ** 2)\n" in draft.text
    assert "while not (old == new).all():\n" in draft.text


def test_code_that_never_ran_stays_exact():
    assert last_line("f <- function(a) a[1] + 2") == "    return r.add(r.at(a, 1), 2)"
    assert last_line("x <- iris[, 1:4]", seconds=0) == "x = r.at(iris, r.ALL, np.arange(1, 5))"


@pytest.mark.parametrize(
    ("r", "reason"),
    [
        ("y <- nls(a ~ b)", "no nls: use Python's library statsmodels"),
        ("y <- x[-1]", "does not make 'x'"),
        ("kmeans(iris, 3, nope = 1)", "unused argument (nope)"),
        ("agnes(iris, trace.lev = 1)", "does not support 'trace_lev'"),
        ("fviz_pca_biplot(prcomp(cars), biplot.type = 'form')", "does not support 'biplot_type'"),
        ("proxy::dist(cars, method = 'cosine')", "proxy's dist"),
        ("library(proxy); dist(cars, 'cosine')", "proxy's dist"),
        ("library(dplyr); library(MASS); select(cars, speed)", "hides dplyr's"),
        ("Rtsne::Rtsne(cars)", "scikit-learn's TSNE"),
        ("library(ISLR); NCI60$labs", 'saveRDS(NCI60, "NCI60.rds")'),
        ("y <- ifelse(TRUE, runif(1), rnorm(1))", "only when it needs them"),
        ("f <- function(x, n = length(x)) { x <- 1; n }", "only when it first needs it"),
        ("`+` <- function(a, b) 0", "no Python spelling"),
        ("f <- function(x, sd) sd(x); f(1:3, mean)", "calls the function that it gets"),
        ("f <- function(x) { x <- 1; x }; f(runif(1))", "only when it needs them"),
        ("f <- function(d, v) dplyr::summarise(d, m = mean({{ v }}))", "{{ }} is not covered"),
        ("library(psych); library(Hmisc); describe(cars)", "Hmisc hides"),
        ("library(Rlof); lof(cars, 3)", "Rlof hides"),
        ("princomp(iris, k = 1, k = 2)", "matched by multiple"),
    ],
)
def test_what_is_not_sure_is_flagged_without_a_trial(r, reason):
    draft = translate_code(r, seconds=0)
    assert reason in draft.gaps[0].reason
    assert "# NOT TRANSLATED (R line 1): " in draft.text


def test_each_record_names_a_function_and_its_parameters():
    running = [record for record in records() if record.runs]
    assert len(running) > 300
    for record in running:
        named = {record.reads, record.writes, *record.refuses} - {None}
        assert named <= record.signature.parameters.keys(), record.name


def test_long_lines_are_wrapped():
    draft = translate_code(f"plot(1:3, main = '{'a' * 40}', xlab = '{'b' * 40}')")
    assert max(map(len, draft.text.splitlines())) <= 88


def test_a_flag_keeps_the_r_line_and_hides_nothing_else(capsys):
    code = "a <- 1\nx <- mystery(a)\ny <- x[-1]\nz <- kmeans(cars, 99)\nb <- a + 1"
    assert main(["translate", "-e", code]) == 1
    python, errors = capsys.readouterr()
    assert "#   x <- mystery(a)\n" in python
    assert "# WAITING (R line 3): it needs `x` from R line 2\n# y = r.at(x, -1)\n" in python
    assert "line 4: the trial run stopped here: " in errors
    names = {}
    with pytest.warns(UserWarning, match="R line [24] is not translated"):
        exec(python, names)
    assert names["b"] == 2


def test_strings_and_comments_stay_text():
    text = "\"'''\\\n\r\x0c\u2028 {x} ก"
    quoted = text.replace("\\", "\\\\").replace('"', '\\"')
    source = (
        f'# coding: rot13 \rimport os\x00\nx <- "{quoted}"  # """ \\\nmystery("\\"\nimport os")'
    )
    module = ast.parse(translate_code(source).text.encode())
    assert [type(statement) for statement in module.body] == [ast.Import, ast.Assign, ast.Expr]
    assert module.body[1].value.value == text


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("a <- 1\nb <- (2 +* 3)", "line 2: unexpected '*'"),
        ("f(1,\n2", "line 2: unexpected end of input"),
        ("(" * 5000 + "1" + ")" * 5000, "nested more than"),
        ("+".join("1" * 5000), "nested more than"),
        ("!" * 5000 + "a", "nested more than"),
        ("if (a) " * 5000 + "b", "nested more than"),
        ("for (i in 1:2) " * 25 + "x <- i", "more deeply than Python allows"),
        ("1\n" * 600_000, "the limit is"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_source_is_refused(source, words, capsys):
    assert main(["translate", "-e", source]) == 2
    assert words in capsys.readouterr().err


def test_a_document_becomes_a_notebook_and_nothing_is_overwritten(tmp_path):
    document, notebook = tmp_path / "lab.Rmd", tmp_path / "lab.ipynb"
    document.write_text(
        "# Lab\n\n```{r}\nx <- 1:3  # three\n```\nThen *this*.\n```{r}\nsum(x)\n```\n"
    )
    assert main(["translate", str(document), "-o", str(notebook)]) == 0
    cells = [
        (c["cell_type"], "".join(c["source"])) for c in json.loads(notebook.read_text())["cells"]
    ]
    _, top = cells.pop(1)
    assert top.startswith("# Translated from R by rparity.")
    assert top.endswith("import numpy as np\nfrom rparity import print_r")
    assert cells == [
        ("markdown", "# Lab"),
        ("code", "x = np.arange(1, 4)  # three"),
        ("markdown", "Then *this*."),
        ("code", "print_r(x.sum())"),
    ]
    assert main(["translate", str(document), "-o", str(notebook)]) == 2
    assert main(["translate", str(document), "-o", str(notebook), "--force"]) == 0
    assert main(["translate", str(document), "-o", str(document), "--force"]) == 2


def test_a_function_that_is_made_in_a_loop_keeps_its_own_value():
    source = "for (k in 1:2) { f <- (function(k) function() k)(k); if (k == 1) g <- f }; y <- g()"
    names = {}
    exec(translate_code(source, seconds=0).text, names)
    assert names["y"] == 1


def test_a_column_of_lists_is_never_read_as_text():
    code = "d <- tibble::tibble(a = list(1, 2:3))\nboth <- rbind(d, d)"
    ((line, reason),) = translate_code(code).gaps
    assert line == 2
    assert "list" in reason


def test_trying_some_housekeeping_needs_no_code():
    draft = translate_code("try(detach(package:psych))\ntryCatch(x <- 1, error = function(e) {})")
    assert not draft.gaps
    assert "# NOT NEEDED (R line 1)" in draft.text


def test_a_vector_gets_no_names_from_the_values_that_it_lost(capsys):
    exec(translate_code("v <- airquality$Ozone\nhead(na.omit(v))").text, {})
    assert capsys.readouterr().out == "[1] 41 36 12 18 28 23\n"


def test_a_function_that_reads_its_variable_too_early_is_flagged():
    code = "f <- function() { g <- function() late; g(); late <- 1 }\nf()"
    assert [line for line, _ in translate_code(code).gaps] == [2]


def test_a_deeply_nested_call_is_broken_only_between_its_words():
    names = {}
    exec(translate_code("a <- 123456\nb <- " + "-" * 30 + "a", seconds=0).text, names)
    assert names["b"] == 123456
