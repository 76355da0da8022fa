import json
import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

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


def test_the_notebooks_run_and_show_their_results(tmp_path, monkeypatch):
    assert main(["lecture", "--notebooks", str(tmp_path)]) == 0
    monkeypatch.delenv("MPLBACKEND")
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    joined = nbformat.v4.new_notebook()  # one kernel for all, emptied between them
    for path in sorted(tmp_path.glob("*.ipynb")):
        notebook = nbformat.read(path, as_version=4)
        nbformat.validate(notebook)
        joined.cells += [nbformat.v4.new_code_cell("%reset -f")]
        joined.cells += [
            nbformat.v4.new_code_cell(c.source) for c in notebook.cells if "outputs" in c
        ]
    NotebookClient(joined, kernel_name="python3").execute()
    for cell in joined.cells:
        shown = json.dumps(cell.outputs)
        assert "<Axes" not in shown, cell.source
        if re.search(r"^(bi)?plot\w*\(|\.show\(\)", cell.source):
            assert "image/png" in shown, cell.source
        if cell.source.startswith("print_r("):
            assert "stdout" in shown, cell.source
