"""The lectures' and the labs' scripts in live R, statement by statement, against their ports."""

import re
from dataclasses import replace

import pytest

from conformance.harness.case import Case
from conformance.harness.check import compare_outcomes
from conformance.harness.live_r import harness, r, run_r, to_r
from conformance.harness.outcome import run_python
from conformance.harness.scripts import LAB_PAIRS, LECTURE_PAIRS
from rparity.base.tables import OneWayTable, Table
from rparity.cli import main
from rparity.lectures.sections import read_section
from rparity.verify.compare import python_name
from rparity.verify.settings import Settings

PAIRS = [pytest.param(*pair, id=pair[0].stem) for pair in LECTURE_PAIRS + LAB_PAIRS]


@pytest.fixture(autouse=True)
def _same_packages_afterwards():
    """Some scripts attach packages that mask dist, cov and var."""
    harness()
    before = set(r("search()"))
    yield
    for package in (name for name in r("search()") if name not in before):
        r("detach")(package, **{"character.only": True})


def as_case(step, settings):
    """Return a case on what a statement assigns or prints; of a plot, only that it is drawn."""
    if assigned := re.search(r"^([\w.]+) <- ", step.r, re.MULTILINE):
        name = python_name(assigned[1])
        rules = replace(settings.rules(name), signs="signs" in settings.allow.get(name, ()))
        return Case(f"{step.r}\n{assigned[1]}", f"{step.python}\n{name}", rules=rules)
    if shown := re.fullmatch(r"print_r\((.*)\)", step.python):
        name = re.search(r"\w+(?=[.)]|$)", shown[1])[0]
        rules = replace(settings.rules(name), signs="signs" in settings.allow.get(name, ()))
        return Case(step.r, shown[1], rules=rules)
    return Case(f"{step.r}\nNULL", f"{step.python.removesuffix('.show()')}\nNone")


@pytest.mark.parametrize(("script", "port"), PAIRS)
def test_each_statement_agrees(script, port):
    settings = Settings()
    scope, names = r("new.env()"), {}
    for step in read_section(port, script).steps:
        case = as_case(step, settings)
        shows = step.python.startswith("print_r(")
        ours = run_python(case.port, names, None, shows)
        code = re.sub(r"^(require|library)\(.*", r"suppressMessages(\g<0>)", case.r, flags=re.M)
        code = re.sub(r"^(data\(.*)\)", r"\1, envir = environment())", code, flags=re.M)
        if shows and isinstance(ours.result, Table | OneWayTable):  # its headers are echoed code
            scope["headers"] = to_r([str(axis.name or "") for axis in ours.result.axes])
            code = f"local({{x <- {code}; names(dimnames(x)) <- headers; x}})"
        theirs = run_r(code, scope, None, shows)
        assert not compare_outcomes(case, theirs, ours), step.r


@pytest.mark.parametrize(("script", "port"), PAIRS)
def test_the_pair_passes_rparity_verify(script, port, capsys):
    status = main(["verify", str(script), str(port)])
    report = capsys.readouterr().out
    assert status == 0, report
    assert "Unchecked: 0 of" in report
