"""Every pair of docs/phrasebook.md agrees with live R, and every trap on it is real."""

import ast
import contextlib
import io
import shlex

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.axes import Axes

from conformance.harness.doc_examples import blocks, table_rows
from conformance.harness.live_r import r, run_r
from conformance.harness.outcome import compile_code
from rparity import simil
from rparity.cli import main
from rparity.values.protocols import is_ggplot
from rparity.verify.compare import compare, python_name
from rparity.verify.from_python import from_python

PAGE = "phrasebook.md"
FENCED = {
    language: [code for found, code in blocks(PAGE) if found == language]
    for language in ("r", "python", "sh")
}
(R_SETUP, PYTHON_SETUP), *LONG_PAIRS = zip(FENCED["r"], FENCED["python"], strict=True)
ROWS = list(table_rows(PAGE))
PAIRS = [(row["R"], row["Python"]) for _, row in ROWS] + LONG_PAIRS


def traps(chapter):
    rows = [row for found, row in ROWS if found == chapter]
    assert rows
    return [pytest.param(row, id=row["Not"]) for row in rows]


def render(shown):
    """Draw a ggplot, or else all open figures, down to the pixels."""
    figures = [shown.draw()] if is_ggplot(shown) else map(plt.figure, plt.get_fignums())
    for figure in figures:
        figure.canvas.draw()


def run_port(code):
    """Return the last value, or None after a statement, with the variables and the output."""
    names = {}
    exec(PYTHON_SETUP, names)
    before = dict(names)
    ends_in_value = isinstance(ast.parse(code).body[-1], ast.Expr)
    with contextlib.redirect_stdout(io.StringIO()) as output:
        value = compile_code(code if ends_in_value else f"{code}\nNone")(names)
    render(value)
    made = {name.removesuffix("_"): names[name] for name in names.keys() - before.keys()}
    return value, names | made, output.getvalue()


def differences(r_code, python_code):
    """Compare the last value, every variable of R's, and what was printed."""
    scope = r("new.env()")
    assert run_r(R_SETUP, scope, None, False).error is None
    theirs = run_r(r_code, scope, None, False)
    r("par(mfrow = c(1, 1))")  # other tests share the device
    assert theirs.error is None
    variables = run_r("as.list(environment())", scope, None, False).value.components
    value, names, output = run_port(python_code)
    assert output == theirs.output
    found = [
        difference
        for name, variable in variables.items()
        for difference in compare(
            variable, from_python(names[python_name(name)]), path=name
        ).differences
    ]
    drew = isinstance(value, Axes)
    if value is not None and not drew:
        comparison = compare(theirs.value, from_python(value), path="value")
        assert comparison.compared or comparison.differences
        found += comparison.differences
    return found


@pytest.mark.parametrize(("r_code", "python_code"), PAIRS, ids=[r[:60] for r, _ in PAIRS])
def test_the_pair_agrees(r_code, python_code):
    assert not list(map(str, differences(r_code, python_code)))


@pytest.mark.parametrize("trap", traps("Silent traps"))
def test_the_obvious_python_silently_gives_another_answer(trap):
    assert {found.kind for found in differences(trap["R"], trap["Not"])} & {"values", "shape"}


@pytest.mark.parametrize("trap", traps("Loud traps"))
def test_the_obvious_python_raises(trap):
    with pytest.raises(Exception) as raised:
        run_port(trap["Not"])
    assert raised.typename == trap["Error"]


def test_the_similarities_are_the_slides():
    i, j = np.array([[1, 0, 1], [0, 0, 1]])
    slides = {
        "shared attributes": i @ j / np.sqrt(i @ i * (j @ j)),
        "fraction shared": i @ j / len(i),
        "Tanimoto": i @ j / (i @ i + j @ j - i @ j),
    }
    for row in (row for _, row in ROWS if "Slide" in row):
        (ours,) = np.asarray(run_port(row["Python"])[0])
        assert ours == pytest.approx(slides.pop(row["Slide"]))
        assert round(ours, 3) == float(row["Value"])
    assert not slides
    assert np.asarray(simil([[1, 0, 1, 0], [0, 0, 1, 0]], method="Tanimoto")) == pytest.approx(0.6)


def test_the_translate_commands_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lab.R").write_text(R_SETUP)
    for line in FENCED["sh"][0].splitlines():
        assert main(shlex.split(line)[1:]) == 0
