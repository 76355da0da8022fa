"""docs/parity.md is current, and what it says of arguments holds."""

import runpy
from pathlib import Path

import pytest

from conformance.harness.case import Case
from conformance.harness.coverage import coverage, measure
from conformance.harness.originals import originals, public_functions

SCRIPT = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "parity.py"))


def test_the_page_is_current():
    stale = SCRIPT["PAGE"].read_text("utf-8") != SCRIPT["page"]()
    assert not stale, "run: python scripts/with_r.py python scripts/parity.py"


def test_every_argument_of_every_function_that_r_has_is_in_a_case():
    in_r = [c for name, c in coverage().items() if name in originals() or name.startswith("r.")]
    assert len(in_r) > 200
    assert not {c.name: c.missing or "no case" for c in in_r if c.missing or not c.cases}


def test_arguments_count_by_position_by_abbreviation_and_through_a_generic():
    table = measure([Case("fitted(kmeans(iris4, 3, nst = 2), 'classes')")])
    assert table["kmeans"].missing == ["iter_max", "algorithm", "trace"]
    assert table["fitted(Kmeans)"].missing == []
    assert [len(table[name].cases) for name in ("kmeans", "fitted(Kmeans)")] == [0, 1]


def test_an_argument_of_r_that_we_lack_is_refused_by_name():
    absent = SCRIPT["absent_arguments"]()
    assert "untf" in absent["abline"]
    for name, arguments in absent.items():
        for argument in arguments:
            with pytest.raises(TypeError, match=rf"\b{argument}\b"):
                public_functions()[name](**{argument: None})
