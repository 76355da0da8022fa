"""Every Python block of the README and the manual runs, and every session prints what it shows."""

import doctest

import matplotlib.pyplot as plt
import pytest

from conformance.harness.doc_examples import DOCS, blocks

# These pages have tests of their own, which also set up what their blocks need.
TESTED_ELSEWHERE = {
    "gallery.md": "tests/plots/test_gallery.py",
    "grading.md": "conformance/tests/test_grading_guide.py",
}
PAGES = ["../README.md", *sorted(path.relative_to(DOCS).as_posix() for path in DOCS.rglob("*.md"))]


def pages_with(language):
    return [page for page in PAGES if page not in TESTED_ELSEWHERE and code_of(page, language)]


def code_of(page, language):
    return "\n".join(code for found, code in blocks(page) if found == language)


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(plt, "show", lambda *arguments, **options: None)


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_the_session_runs_as_shown(page):
    examples = doctest.DocTestParser().get_doctest(code_of(page, "pycon"), {}, page, page, 0)
    results = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples)
    assert results.attempted
    assert not results.failed


@pytest.mark.parametrize("page", pages_with("python"))
def test_the_blocks_run_in_order_and_print_what_the_page_shows(page, capsys):
    exec(code_of(page, "python"), {})
    assert code_of(page, "text") in capsys.readouterr().out


@pytest.mark.parametrize(("page", "test"), TESTED_ELSEWHERE.items())
def test_the_other_pages_have_a_test(page, test):
    assert page in (DOCS.parent / test).read_text("utf-8")
    assert not code_of(page, "pycon")
