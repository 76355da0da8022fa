import ast
import json

import pytest

from rparity.cli import main
from rparity.translate.draft import translate_code


def last_line(source):
    draft = translate_code(source)
    assert not draft.gaps
    return draft.text.splitlines()[-1]


@pytest.mark.parametrize(
    ("r", "python"),
    [
        (
            "km <- kmeans(iris[,1:4], cent = 3, iter.max = 5)",
            "km = kmeans(iris.iloc[:, 0:4], centers=3, iter_max=5)",
        ),
        (
            "kmeans(centers = 3, iris[, -5])$size",
            "print_r(kmeans(iris.iloc[:, 0:4], centers=3).size)",
        ),
        ("p <- prcomp(USArrests, scale. = T); p$rot", "print_r(p.rotation)"),
        ("x <- c(5, 6, 7)\ny <- x[-1]  # rest", "y = x[1:3]  # rest"),
        ("x <- 1:3; y <- x", "y = x.copy()"),
        ("d <- USArrests |> scale() %>% dist", "d = dist(scale(USArrests))"),
        ("plot(hclust(eurodist), hang = -1)", "plot(hclust(eurodist), hang=-1)"),
        ("t <- xtabs(~ cyl + am, data = mtcars)", 't = xtabs("~ cyl + am", data=mtcars)'),
        ("scale <- scale(USArrests)", "scale_ = scale(USArrests)"),
        ("x <- matrix(rnorm(6), 3); x[1:2, 1] <- x[1:2, 1] + 3", "x[0:2, 0] = x[0:2, 0] + 3"),
        ("w <- numeric(4); for (k in 1:4) w[k] <- k^2", "    w[k - 1] = k**2"),
        ("w <- numeric(4); for (k in 1:5) w[k] <- 1", "    w = r.put(w, k, value=1)"),
        ("p <- prcomp(USArrests); p$x <- -p$x", "p.x = -p.x"),
        ("p <- prcomp(USArrests); q <- p; p$x <- -p$x", "p = replace(p, x=-p.x)"),
        ("m <- pam(ruspini, 3)$medoids", "m = pam(ruspini, 3).medoids"),
        ("y <- -mean(c(1, NA))", "y = -1 * r.mean(r.c(1, r.NA))"),
        ("n <- nrow(iris) - 1", "n = len(iris) - 1"),
        ("m <- cbind(1:2, 3:4)", "m = r.cbind(np.arange(1, 3), np.arange(3, 5))"),
        ("par(mfrow = c(1, 2))", "par(mfrow=[1, 2])"),
        ("str(iris)", "iris.info()"),
        ("knitr::kable(iris)", "print_r(iris)"),
        ("for (k in 1:3) print(k)", "    print_r(k)"),
        (
            "g <- fviz_nbclust(ruspini, pam); g <- g + geom_vline(xintercept = 4, linetype = 2)",
            'g = g + p9.geom_vline(xintercept=4, linetype="dashed")',
        ),
    ],
)
def test_the_python_is_what_a_person_would_write(r, python):
    assert last_line(r) == python


@pytest.mark.parametrize(
    ("r", "reason"),
    [
        ("y <- lm(a ~ b)", "no function lm"),
        ("y <- x[-1]", "does not make 'x'"),
        ("kmeans(iris, 3, nope = 1)", "no argument 'nope'"),
        ("y <- kmeans(ruspini, 3)$labels", "has no 'labels'"),
        ("y <- ifelse(TRUE, runif(1), rnorm(1))", "only when it needs them"),
        ("f <- function(x, n = length(x)) n", "default"),
        ("y <- 1; f <- function() { y <- y + 1 }", "reads the outer y"),
        ("f <- function() y <<- 1", "<<- is not covered"),
        ("`+` <- function(a, b) 0", "no Python spelling"),
        ("dist <- dist(1:3); dist_ <- 2", "no Python spelling"),
        ("f <- function(x) dist(x); dist <- function(x) 0", "that dist holds is unknown"),
        ("f <- function(x, sd) sd(x); f(1:3, mean)", "calls the function that it gets"),
        ("if (TRUE) sd <- function(x) 0; sd(1:3)", "that sd holds is unknown"),
        ("f <- function(x) { x <- 1; x }; f(runif(1))", "only when it needs them"),
        ("plot(1:3, nope = 'n')", "no argument 'nope'"),
        ("plot(hclust(eurodist), pch = 1)", "no argument 'pch'"),
        ("d <- read.csv('a.csv'); n <- 1; subset(d, n > 1)", "may or may not be a column"),
        ("attr(scale(matrix(1:6, 3)), 'scaled:scale')", "may be an array"),
        ("`if`(TRUE)", "`if` is not covered"),
        ("princomp(iris, k = 1, k = 2)", "is repeated"),
        (f"data.frame({'1 + ' * 20}1, b = 2)", "cuts a long argument's text"),
        ("options(digits = 3)", "no function options"),
        ("y <- print(1)", "value of print"),
    ],
)
def test_what_is_not_sure_is_flagged(r, reason):
    draft = translate_code(r)
    assert reason in draft.gaps[0].reason
    assert "raise NotImplementedError" in draft.text


def test_long_lines_are_wrapped():
    draft = translate_code(f"plot(1:3, main = '{'a' * 40}', xlab = '{'b' * 40}')")
    assert max(map(len, draft.text.splitlines())) <= 88


def test_a_gap_keeps_the_r_line_raises_and_fails_the_command(capsys):
    assert main(["translate", "-e", "a <- 1\nx <- mystery(a)\ny <- x[-1]\nkmeans(x, 2)"]) == 1
    python, errors = capsys.readouterr()
    assert "#   x <- mystery(a)\n" in python
    assert [line.split(":")[0] for line in errors.splitlines()[1:]] == ["  line 2", "  line 3"]
    with pytest.raises(NotImplementedError, match="line 2"):
        exec(python, {})


def test_strings_and_comments_stay_text():
    text = "\"'''\\\n\r\x0c\u2028 {x} ก"
    quoted = text.replace("\\", "\\\\").replace('"', '\\"')
    source = (
        f'# coding: rot13 \rimport os\x00\nx <- "{quoted}"  # """ \\\nmystery("\\"\nimport os")'
    )
    module = ast.parse(translate_code(source).text.encode())
    assert [type(statement) for statement in module.body] == [ast.Assign, ast.Raise]
    assert module.body[0].value.value == text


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
    assert cells == [
        ("markdown", "# Lab"),
        ("code", "import numpy as np\nfrom rparity import print_r, r"),
        ("code", "x = np.arange(1, 4)  # three"),
        ("markdown", "Then *this*."),
        ("code", "print_r(r.sum(x))"),
    ]
    assert main(["translate", str(document), "-o", str(notebook)]) == 2
    assert main(["translate", str(document), "-o", str(notebook), "--force"]) == 0
    assert main(["translate", str(document), "-o", str(document), "--force"]) == 2
