"""The conformance cases against R's recorded answers. These tests need neither R nor rpy2.

They repeat what ``conformance/`` checks against live R, so only one case in 40 runs by default.
``RPARITY_RECORDED_EVERY=1`` runs them all.
"""

import copy
import os
import platform
import re
from dataclasses import replace

import pytest

from conformance.harness.case import Case
from conformance.harness.discovery import collect
from conformance.harness.drawing import Drawn
from conformance.harness.store import keys_of, read_store, recorded_disagreements
from rparity.verify.compare import EXACT

EVERY = int(os.environ.get("RPARITY_RECORDED_EVERY", "40"))
MODULES = collect("conformance.cases", "CASES")
CASES = [
    pytest.param(module, case, key, id=f"{module}/{key}")
    for module, cases in MODULES.items()
    for case, key in zip(cases, keys_of(cases), strict=True)
]

# What depends on the last bits of the C library's pow, exp and log. R was recorded on glibc.
OF_THE_C_LIBRARY = {
    "fanny": ("value$membership", "value$coeff", "value$convergence", "printed"),
    "mclust": ("value$uncertainty",),
}

# What goes through scipy's LAPACK. Outside x86-64 that is built with fused multiply-adds, so its
# last bits are not R's, and neither are the signs of its eigenvectors.
IS_X86 = platform.machine().lower() in ("x86_64", "amd64")
OF_LAPACK = re.compile(r"\b(eigen|cmdscale|princomp)\(|svd\(x, 0, 0\)")
HANGS_ON_THOSE = (
    "MASS::mvrnorm(1, 1:4, cov(USArrests))",  # a sign turns the draw
    "isoMDS(dist(x))",  # the iteration magnifies the last bits of its start
    "eigen(x)$vectors # (40, 40)",  # 39 equal eigenvalues have any basis
)


def disagreements_here(case, entry):
    """Compare by R's bits and signs or, where this processor cannot have them, by the values."""
    found = recorded_disagreements(case, entry)
    if IS_X86 or not (found and OF_LAPACK.search(case.r)) or isinstance(case, Drawn):
        return found
    rules = replace(case.rules if case.rules.rtol else EXACT, signs=True)
    found = recorded_disagreements(replace(case, rules=rules), entry)
    return [difference for difference in found if not difference.startswith("printed")]


def test_the_store_holds_exactly_the_cases():
    stale = [name for name, cases in MODULES.items() if set(keys_of(cases)) != {*read_store(name)}]
    assert not stale, f"run scripts/record_cases.py {' '.join(stale)}"


@pytest.mark.parametrize(("module", "case", "key"), CASES[::EVERY])
def test_agrees_with_recorded_r(module, case, key):
    assert key in read_store(module), f"run scripts/record_cases.py {module}"
    if found := disagreements_here(case, read_store(module)[key]):
        if not IS_X86 and case.r in HANGS_ON_THOSE:
            pytest.xfail("this processor's LAPACK rounds otherwise; see docs/testing.md")
        expected = () if platform.libc_ver()[0] == "glibc" else OF_THE_C_LIBRARY.get(module, ())
        if all(difference.startswith(expected) for difference in found):
            pytest.xfail("this system's C library rounds otherwise; see docs/testing.md")
        pytest.fail("\n".join([f"R: {case.r}", f"Python: {case.port}", *found]), pytrace=False)


def first_entry(module, sampled):
    """Return a case that R answers, and a copy of its entry."""
    for case, key in zip(MODULES[module], keys_of(MODULES[module]), strict=True):
        entry = read_store(module)[key]
        if entry["sampled"] == sampled and type(case) is Case and not case.refused:
            return case, copy.deepcopy(entry)
    raise LookupError(module)


@pytest.mark.parametrize("sampled", [False, True])
def test_a_number_that_is_slightly_off_is_noticed(sampled):
    case, entry = first_entry("dist" if sampled else "mahalanobis", sampled)
    assert not recorded_disagreements(case, entry)
    entry["answer"]["value"]["values"][0] *= 1 + 1e-8
    assert recorded_disagreements(case, entry)


def test_another_state_of_the_random_stream_is_noticed():
    case, entry = first_entry("kmeans", sampled=False)
    entry["answer"]["stream"][2] += 1
    assert "random stream" in recorded_disagreements(case, entry)[0]


def test_the_largest_number_of_a_sampled_answer_is_compared():
    case, entry = first_entry("dist", sampled=True)
    distances = entry["answer"]["value"]["values"]
    largest = distances.index(max(distances))
    assert distances[largest - 1] == 0  # its neighbour is outside the sample
    distances[largest] *= 1 + 1e-8
    assert recorded_disagreements(case, entry)
