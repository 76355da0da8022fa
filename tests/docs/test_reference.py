"""The reference leaves no public name out."""

import re
import runpy

import rparity
import rparity.r
import rparity.testing
from conformance.harness.doc_examples import DOCS

HOOK = runpy.run_path(str(DOCS.parent / "scripts" / "reference_hook.py"))
PAGES = [page.read_text("utf-8") for page in (DOCS / "reference").glob("*.md")]
TEXT = HOOK["on_page_markdown"]("\n".join(PAGES))
PUBLIC = [getattr(rparity, name) for name in rparity.PUBLIC]
PUBLIC += [getattr(rparity.testing, name) for name in rparity.testing.__all__]


def test_it_holds_each_function_and_class_once_by_its_defining_module():
    expected = {f"{value.__module__}.{value.__name__}" for value in PUBLIC}
    assert sorted(re.findall(r"^::: (\S+)", TEXT, re.MULTILINE)) == sorted(expected)


def test_it_holds_each_name_of_rparity_r_once():
    assert sorted(re.findall(r"^\| `r\.(\w+)", TEXT, re.MULTILINE)) == sorted(rparity.r.__all__)


def test_it_shows_the_options_of_each_method():
    for generic in ("plot", "summary", "predict", "fitted", "coef"):
        assert HOOK["methods_of"](generic) in TEXT
    for option in ("which_plots=None", "asp=None", "cutoff=", "newdata=None", "method='centers'"):
        assert option in TEXT
