import pytest

from conformance.harness.check import disagreements
from conformance.harness.discovery import collect

CASES = [
    pytest.param(case, id=f"{module}/{case.r[:120]}")
    for module, cases in collect("conformance.cases", "CASES").items()
    for case in cases
]


@pytest.mark.parametrize("case", CASES)
def test_agrees_with_live_r(case):
    if found := disagreements(case):
        pytest.fail("\n".join([f"R: {case.r}", f"Python: {case.port}", *found]), pytrace=False)
