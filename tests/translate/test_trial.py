"""The trial run's limits, and what it can reach."""

import subprocess
import sys
from pathlib import Path

import pytest

from rparity.translate.draft import translate_code, translate_file
from rparity.translate.trial import process

EXPECTED = Path(__file__).with_name("drafts")
COURSE = Path(__file__).parents[2] / "conformance" / "course"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("expected", sorted(EXPECTED.glob("*.txt")), ids=lambda path: path.stem)
def test_whole_drafts_are_those_that_were_read_and_kept(expected):
    draft = translate_file(COURSE / f"{expected.stem}.R", as_notebook=False)
    assert draft.text == expected.read_text("utf-8")


def test_an_endless_loop_is_left_out_and_the_rest_is_still_simplified():
    draft = translate_code("x <- 1\nwhile (TRUE) x <- x + 1\ny <- x - 1\nz <- 2 * 3", seconds=3)
    assert draft.stops == [(2, "it took more than 3 seconds")]
    assert draft.text.endswith("y = r.subtract(x, 1)\nz = 2 * 3\n")
    assert not draft.gaps


def test_a_step_that_needs_too_much_memory_is_left_out(monkeypatch):
    monkeypatch.setattr(process, "MEMORY", 2**27)
    draft = translate_code("kept <- list()\nfor (i in 1:200) kept[[i]] <- runif(1e6)")
    assert draft.stops == [(2, "it needs more than 0.125 GB of memory")]


@pytest.mark.parametrize(
    ("file", "reason"),
    [("absent.csv", "there is no file absent.csv"), ("https://example.invalid/a.csv", "addresses")],
)
def test_a_file_that_cannot_be_had_is_no_flag(file, reason):
    draft = translate_code(f"d <- read.csv('{file}')\na <- d$a\nb <- 1 + 2")
    assert [(line, reason in why) for line, why in draft.stops] == [(1, True)]
    assert draft.text.endswith('a = r.dollar(d, "a")\nb = 1 + 2\n')
    assert not draft.gaps


def test_what_a_lab_writes_is_read_back_and_reaches_no_real_file(tmp_path):
    Path("kept.csv").write_text("a\n1\n")
    targets = [
        "kept.csv",
        "new.csv",
        f"../{tmp_path.name}/up.csv",
        (tmp_path / "full.csv").as_posix(),
    ]
    code = "".join(f"write.csv(cars, '{file}')\n" for file in targets)
    draft = translate_code(
        code + "lapply('many.csv', function(f) write.csv(cars, f))\ns <- read.csv('kept.csv')$speed"
    )
    assert draft.text.endswith('s = read_csv("kept.csv")["speed"]\n')
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"kept.csv": "a\n1\n"}


def test_even_a_function_that_has_no_such_record_cannot_write_outside(tmp_path):
    (tmp_path / "scratch").mkdir()
    code = (
        "import sys; from pathlib import Path; from rparity.translate.trial.sandbox import confine;"
        "confine(Path(sys.argv[1], 'scratch')); Path('inside').touch(); Path('../outside').touch()"
    )
    done = subprocess.run(
        [sys.executable, "-c", code, tmp_path], capture_output=True, cwd=COURSE.parents[1]
    )
    assert b"the trial run does not write" in done.stderr
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["inside", "scratch"]


@pytest.mark.parametrize("name", ["exec", "eval", "open", "getattr", "`__import__`"])
def test_a_script_cannot_reach_pythons_builtins(name):
    draft = translate_code(f"f <- {name}\nf('1')", is_snippet=True)
    assert draft.gaps or draft.stops
    assert "A trial run checked" not in draft.text


def test_text_and_numbers_are_not_left_mixed_in_a_list():
    found = {}
    exec(translate_code('x <- c(sprintf("%d%%", 1), 4)').text, found)
    assert list(found["x"]) == ["1%", "4"]


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("x <- as.dendrogram(hclust(dist(1:5)))\ny <- sort(x)", "sort does not cover these values"),
        ("stopifnot(sum(1:3) == 7)", "a condition of stopifnot does not hold"),
        ("y <- dplyr::select(iris, Nothing)", "a column is not there"),
        ("y <- kmeans(1:3, 9)", "cannot take a sample larger than the population"),
    ],
)
def test_a_failure_is_named_in_the_terms_of_the_lab(code, reason):
    (gap,) = translate_code(code).gaps
    assert reason in gap.reason


def test_reading_a_file_waits_for_the_statement_that_writes_it():
    code = "d <- unknown(1)\nwrite.csv(d, 'out.csv')\ne <- read.csv(file = 'out.csv')\nnrow(e)"
    assert [line for line, _ in translate_code(code).waiting] == [2, 3, 4]
