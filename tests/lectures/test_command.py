import json
import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from rparity import kmeans
from rparity.cli import main
from rparity.lectures.sections import R_SCRIPTS, sections


def test_every_r_script_has_a_section():
    with_r = {section.name for section in sections() if section.steps[0].r}
    assert with_r == {script.stem for script in R_SCRIPTS.glob("*.R")}


def test_the_whole_lecture_runs_into_one_self_contained_page(tmp_path, capsys):
    assert main(["lecture", "--out", str(tmp_path)]) == 0
    printed, page = capsys.readouterr().out, (tmp_path / "index.html").read_text()
    assert "R>  iris.pam <- pam(iris[,1:4],k = 4)\nPy> iris_pam = pam(" in printed
    assert "K-means clustering with 4 clusters of sizes 62, 38, 28, 22" in printed
    assert "iris.pam &lt;- pam" in page
    assert "<code>iris_pam.id_med</code> counts rows from 1" in page
    assert page.count("<h4>How to read the result</h4>") == len(sections())
    assert re.findall(r'href="#(\w+)"', page) == [section.name for section in sections()]
    sources = re.findall(r'(?:src|href)="([^"#]{1,22})', page)
    assert sources == ["data:image/png;base64,"] * len(list(tmp_path.glob("*.png")))
    assert len(list(tmp_path.glob("clustering_04_find_k_iris_*.png"))) == 3


def test_the_seed_reaches_both_languages(tmp_path, capsys):
    assert main(["lecture", "kmeans_iris", "--seed", "42", "--out", str(tmp_path)]) == 0
    printed = capsys.readouterr().out
    assert "set.seed(42)" in printed
    assert "set_seed(42)" in printed
    assert "sizes 62, 38, 28, 22" not in printed


@pytest.mark.parametrize(
    ("flag", "name"), [("--out", "index.html"), ("--notebooks", "clustering_03_kmeans_iris.ipynb")]
)
def test_only_our_own_untouched_files_are_replaced(tmp_path, capsys, flag, name):
    command = ["lecture", "kmeans_iris", flag, str(tmp_path)]
    assert main(command) == main([*command, "--seed", "2"]) == 0
    (tmp_path / name).write_text("my notes")
    assert main(command) == 2
    assert "--force" in capsys.readouterr().err
    assert (tmp_path / name).read_text() == "my notes"
    assert main([*command, "--force"]) == 0
    assert (tmp_path / name).read_text() != "my notes"


def with_solution(cell, solutions):
    """Put an exercise's solution in place of its three dots."""
    if not cell.startswith("answer = ..."):
        return cell
    *before, last = next(solutions).python.splitlines()
    return "\n".join([*before, cell.replace("...", last, 1)])


def run_in_a_notebook(sources, monkeypatch):
    monkeypatch.delenv("MPLBACKEND")
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
    return NotebookClient(notebook, kernel_name="python3").execute().cells


def test_the_notebooks_run_and_their_solutions_are_right(tmp_path, monkeypatch):
    assert main(["lecture", "--notebooks", str(tmp_path)]) == 0
    sources = []  # one kernel runs them all, and is emptied between them
    for section in sections():
        notebook = nbformat.read(tmp_path / f"{section.name}.ipynb", as_version=4)
        nbformat.validate(notebook)
        solutions = iter(section.lesson.exercises)
        code = [with_solution(c.source, solutions) for c in notebook.cells if "outputs" in c]
        sources += ["%reset -f", *code]
    right = 0
    for cell in run_in_a_notebook(sources, monkeypatch):
        shown = json.dumps(cell.outputs)
        assert "<Axes" not in shown, cell.source
        if re.search(r"^(bi)?plot\w*\(|\.show\(\)", cell.source):
            assert "image/png" in shown, cell.source
        if cell.source.startswith("print_r("):
            assert "stdout" in shown, cell.source
        if "check_answer(" in cell.source:
            assert "Right." in shown, cell.source
            right += 1
    assert right == 2 * len(sections())


def test_a_notebook_shows_long_results_briefly_and_draws_for_nbclust(monkeypatch):
    _, fit, counts, small, vote = run_in_a_notebook(
        [
            "from rparity import *",
            "kmeans(data('xclara'), 3)",
            "table(range(500), [1, 2] * 250)",
            "kmeans([1, 2, 9], [1, 9])",
            "vote = NbClust(data('ruspini'), max_nc=5, method='average', index='hubert')",
        ],
        monkeypatch,
    )
    # With an empty kernel cache, a cell also says that it is compiling.
    shown = (output for cell in (fit, counts, small) for output in cell.outputs)
    fit, counts, small = (o.data["text/plain"] for o in shown if o.output_type == "execute_result")
    for text in (fit, counts):
        assert len(text.splitlines()) < 60
        assert text.endswith("print shows all.")
    assert "Within cluster sum of squares" in fit
    assert small == repr(kmeans([1, 2, 9], [1, 9]))
    assert "image/png" in json.dumps(vote.outputs)
