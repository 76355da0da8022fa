"""The translator against live R: its parse trees, whole scripts, traps and random programs."""

import shutil
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

from conformance.fuzz.programs import beside_a_file, is_same_text, program, verdict
from conformance.harness.live_r import r
from conformance.harness.printed import printed_by_r, run_draft
from conformance.harness.scripts import LAB_PAIRS, LECTURE_PAIRS
from conformance.harness.text import text_difference
from rparity.cli import main
from rparity.translate.draft import translate_code
from rparity.translate.syntax.documents import r_code
from rparity.translate.syntax.parser import RSyntaxError, parse
from rparity.translate.syntax.tree import Constant, Function, Name

COURSE = sorted((Path(__file__).parents[1] / "course").glob("*.R*"))
# The others print tibbles or calls, write files or change R's options, so only verify runs them.
BASE_R_LABS = [script for script in COURSE if script.stem not in ("tidyverse", "forms")]
SCRIPTS = [script for script, _ in LECTURE_PAIRS + LAB_PAIRS] + COURSE

TREES_IN_R = r"""function(source) {
  tree <- function(e) {
    if (missing(e)) return("")
    listed <- function(parts) {
      labels <- if (is.null(names(parts))) character(length(parts)) else names(parts)
      paste(sprintf("%s=%s", labels, vapply(parts, tree, "")), collapse = " ")
    }
    if (is.character(e)) return(sprintf("<%s>", e))
    if (is.numeric(e) && is.finite(e)) return(sprintf("%.15g%s", e, if (is.integer(e)) "L" else ""))
    if (!is.call(e)) return(if (is.name(e)) as.character(e) else deparse(e))
    if (identical(e[[1]], quote(`function`))) {
      return(sprintf("(function %s: %s)", listed(as.list(e[[2]])), tree(e[[3]])))
    }
    sprintf("(%s %s)", tree(e[[1]]), listed(as.list(e)[-1]))
  }
  tryCatch(vapply(parse(text = source, keep.source = FALSE), tree, ""), error = function(e) "error")
}"""

SNIPPETS = [
    '-2^2', '2^-1*3', '-a:b', 'a^b^c', 'a**b', '!a == b & c | d', 'a * !b + c', '~a + b', 'y ~ .',
    'a <- b <- 1', 'a = b <- c', '1 -> a -> b', 'a <<- 1; 2 ->> b', 'x<-1', 'x< -1',
    'a %in% b * c', 'x[[1]][2]', 'x[y[1]]', 'x[[y[[1]]]]', 'x[, 1, drop = FALSE]', 'x[]', 'f()',
    'f(a = , 1)', 'a$b$c(d)', "a$'b'", 'a@b', 'stats::sd(x)', "'f'(1)", "f('a' = 1)",
    '`a b` <- 1', '(a = 1)', '1e5L; 0x1F; .5; 5.; 1e-3; 2L', "'a\\'b\\n\\x41\\101'", 'r"(a\\b)"',
    "R'--[x]-']--'", 'a +\n b', 'a\n+ b', 'f(a\n + b)', '{a\n b; c}', '{}', 'f({a\n b})',
    'x[1,\n 2]', "'#' # c", 'if (a) b else c', 'if (a)\n b', '{if (a) b\n else c}',
    'if (a) b\nelse c', '(if (a) b\nelse c)', 'if (a) if (b) c else d', 'a + if (b) c else d + e',
    'if (a) x = 1 else x = 2', 'if (a) (b)\nc', 'for (i in 1:n)\n x <- i', 'while (TRUE) {break}',
    'repeat\n{ a }', 'function(x, y = 2)\n x + y', '\\(x) x + 1', 'f(function(x) x, 2)',
    'a |> f(b) |> g()', 'a |> f(y = _)', 'งาน <- ..1', '?a', 'a == b == c', 'a b', 'f(a', 'x[[1]',
    'f(!!a := b + 1)', 'a +', '1 2', "'open", 'a |> b', 'else', "'\\q'", ')', "'\\u0e01\\U{1F600}'",
]  # fmt: skip


def tree(node):
    def listed(arguments):
        return " ".join(f"{name or ''}={tree(value)}" for name, value in arguments)

    if node is None or isinstance(node, Name):
        return (
            ""
            if node is None
            else f"({node.name} )"
            if node.name in ("break", "next")
            else node.name
        )
    if isinstance(node, Constant):
        value = node.value
        return (
            f"<{value}>"
            if isinstance(value, str)
            else f"{value:.15g}{'L' * isinstance(value, int)}"
        )
    if isinstance(node, Function):
        return f"(function {listed(node.parameters)}: {tree(node.body)})"
    return f"({tree(node.function)} {listed(node.arguments)})"


def our_trees(source):
    try:
        return [tree(statement) for statement in parse(source)[0]]
    except RSyntaxError:
        return ["error"]


@pytest.mark.parametrize(
    "source", SNIPPETS + [r_code(script) for script in SCRIPTS], ids=lambda s: s[:30]
)
def test_trees_are_those_of_r(source):
    assert our_trees(source) == list(r(TREES_IN_R)(source))


def test_trees_of_random_programs_are_those_of_r():
    for seed in range(40):
        with beside_a_file(seed):
            source, _ = program(seed)
        assert our_trees(source) == list(r(TREES_IN_R)(source))


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.stem)
def test_every_script_translates_whole_and_verifies(script, tmp_path, capsys):
    script = Path(shutil.copytree(script.parent, tmp_path / "lab")) / script.name
    port = script.with_name("port.py")
    status = main(["translate", str(script), "-o", str(port), "--verify"])
    assert status == 0, "".join(capsys.readouterr())


@pytest.mark.parametrize("script", BASE_R_LABS, ids=lambda script: script.stem)
def test_a_lab_prints_what_r_prints(script, monkeypatch):
    monkeypatch.chdir(script.parent)
    source = r_code(script)
    _, output = run_draft(translate_code(source).text)
    plt.close("all")
    assert not text_difference(printed_by_r(source), output)


def test_translations_are_clean_under_ruff(tmp_path):
    sources = [r_code(script) for script in SCRIPTS] + ["l <- mystery(1)\nkmeans(l, 2)"]
    for number, source in enumerate(sources):
        (tmp_path / f"port_{number}.py").write_text(translate_code(source, seconds=0).text)
    ruff = [sys.executable, "-m", "ruff", "check", "--isolated", "--no-cache", tmp_path]
    checked = subprocess.run(ruff, capture_output=True, text=True, check=False, cwd=tmp_path)
    assert checked.returncode == 0, checked.stdout


TRAPS = """set.seed(1)
x <- c(10, 20, 30); dropped <- x[-1]; n <- 0; down <- 1:n; power <- -2^2; half <- 7 %/% 2
m <- matrix(1:6, 2); recycled <- m - c(1, 2); by.row <- t(t(m) - 1:3)
a <- data.frame(u = 1:2, v = 3:4); b <- data.frame(v = 1:2, w = 7:8); gap <- a - b
shifted <- iris[2:3, 1:2] - iris[1:2, 1:2]
copy <- x; copy[1] <- 0; grown <- 1:2; grown[4] <- 0.5
fit <- prcomp(USArrests, scale = TRUE); flipped <- fit; flipped$rotation <- -flipped$rotation
lambda <- 1; dist <- dist(x); again <- dist(dist); data <- iris; np <- 2; a.b <- 1; a_b <- 2
first <- x[order(c(3, 1, 2))]; trues <- c(TRUE, TRUE) + c(TRUE, FALSE); open <- c(1, NA) > 0
total <- 0
for (i in 1:3) { if (i == 2) next; total <- total + i }
centre <- function(v, by = 1) { v <- v - mean(v); v / by }
centred <- centre(x, b = 2); text <- paste0("a'\\"b", 1e5, "\\n# c"); rounded <- round(0.15, 1)
square <- matrix(runif(9), 3); corners <- square[c(1, 3), c(3, 1)]
held <- numeric(3); holder <- list(v = held); held[1] <- 5
whole <- matrix(0, 2, 2); side <- whole[, 1]; whole[1, 1] <- 0.5
part <- 1:3; given <- part[1:2] <- 0
if (FALSE) mtcars <- mtcars[1:2, ]; n.rows <- mtcars[, 1] - 1:2
twice <- function(v) print(v * 2); doubled <- twice(4); big <- paste(400 * 250, 5e4 + 5e4)
rows <- data.frame(k = numeric(0)); for (i in 1:2) rows[i, ] <- i / 2
later <- iris[3:5, 1:2]; later[4, ] <- 0
coded <- data.frame(sapply(1:2, function(e) e + 1), 1)
unnamed <- c(u = numeric(0), 7); bare <- scale(USArrests)[, ]
singles <- sapply(1:2, function(k) list(k))
widest <- head(cluster::pam(USArrests, 2)$silinfo$widths)
factorial <- 1; for (i in 1:25) factorial <- factorial * i
wss <- 0; for (i in 1:3) wss[i] <- i / 2; none <- NULL; unset <- is.null(none); none <- c(none, 1)
low <- matrix(0, 4, 4); low[lower.tri(low)] <- 1:6; low[upper.tri(low)] <- t(low)[upper.tri(low)]
inks <- rep("red", 3); inks[c(TRUE, FALSE, TRUE)] <- "turquoise"; data(state); here <- getwd()
bars <- ggplot2::ggplot(fit$rotation, ggplot2::aes(PC1, reorder(rownames(fit$rotation), PC1)))
one.pc <- prcomp(USArrests[1])$x[1:2, ]; passed <- sapply(1:2, function(v, l) v + l, l = 3)
"""


def test_the_known_traps_verify(tmp_path, capsys):
    script, port = tmp_path / "traps.R", tmp_path / "traps.py"
    script.write_text(TRAPS)
    assert main(["translate", str(script), "-o", str(port), "--verify"]) == 0, capsys.readouterr()


def test_a_slice_of_random_programs_verifies_or_is_flagged():
    outcomes = [verdict(seed) for seed in (*range(80), 204079)]
    assert not [details for outcome, details in outcomes if outcome in ("raises", "WRONG")]
    assert sum(outcome == "verified" for outcome, _ in outcomes) > 64


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [("TRUE FALSE FALSE", "FALSE TRUE TRUE"), ("1 2 3", "-3 -2 -1 -1"), ("1 2 1e-17", "2 1 0")],
)
def test_the_random_programs_are_held_to_rs_text(theirs, ours):
    assert not is_same_text(theirs, ours)
    assert is_same_text("[1] 1.0e+00 2.2e-16", "[1] 1 0")


def test_a_lab_that_makes_its_own_folder(tmp_path, capsys):
    script, port = tmp_path / "lab.R", tmp_path / "lab.py"
    script.write_text(
        """while (!is.null(dev.list())) dev.off()
if (!dir.exists("out")) dir.create("out")
dir.create("deep/er", showWarnings = FALSE, recursive = TRUE)
write.csv(data.frame(a = "é"), "out/a.csv", sep = ",", fileEncoding = "latin1")
there <- file.exists("out/a.csv"); absent <- file.exists("b.csv")""",
        "utf-8",
    )
    assert main(["translate", str(script), "-o", str(port)]) == 0, capsys.readouterr()
    assert not {"out", "deep"} & {path.name for path in tmp_path.iterdir()}
    with chdir(tmp_path):
        names, _ = run_draft(port.read_text("utf-8"))
    assert (names["there"], names["absent"]) == (True, False)
    assert (tmp_path / "deep" / "er").is_dir()
    assert (tmp_path / "out" / "a.csv").read_bytes() == b'"","a"\n"1","\xe9"\n'
