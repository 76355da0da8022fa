"""The Python sessions that the guides show."""

import doctest

import pytest

from conformance.harness.doc_examples import blocks


@pytest.mark.parametrize("page", ["interop.md", "lecture-notes.md"])
def test_the_session_runs_as_shown(page):
    session = "\n".join(code for language, code in blocks(page) if language == "pycon")
    examples = doctest.DocTestParser().get_doctest(session, {}, page, page, 0)
    results = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples)
    assert results.attempted > 10
    assert not results.failed
