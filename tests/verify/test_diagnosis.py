import numpy as np
import pandas as pd
import pytest

from rparity.verify.causes import ALLOWANCES
from rparity.verify.from_python import from_python
from rparity.verify.judge import judge_variable
from rparity.verify.port import port_names
from rparity.verify.recording import Recording
from rparity.verify.settings import ALL, Settings
from rparity.verify.steps import Step

M = np.random.default_rng(0).normal(size=(7, 3))
NAMED = pd.DataFrame(M, index=list("abcdefg"), columns=list("xyz"))
MIXED = NAMED.assign(kind=list("pqrpqrp")).reset_index(drop=True)
GROUPS = np.array([1, 1, 2, 3, 2, 3, 1])


def judge(r, python, allow=()):
    variables = {"v": from_python(r)}
    recording = Recording(
        [Step(1, variables, calls=frozenset({"prcomp", "kmeans"}))], variables, "4.5.3"
    )
    return judge_variable(recording, "v", from_python(python), Settings({ALL: set(allow)}))


@pytest.mark.parametrize(
    ("r", "python", "causes"),
    [
        (M, M * [1, -1, 1], {"signs"}),
        (GROUPS, np.array([0, 2, 0, 1])[GROUPS], {"labels"}),
        (GROUPS, GROUPS - 1, {"origin"}),
        (M, M * np.sqrt(7 / 6), {"divisor"}),
        (2.5, 2.5 * 149 / 150, {"divisor"}),
        (np.abs(M), M**2, {"squares"}),
        (M, M.T, {"transposed"}),
        (M[:3], M[:3].T, {"transposed"}),
        (NAMED, NAMED.T, {"transposed"}),
        (M / 10, M * 10, {"percent"}),
        (NAMED, NAMED.iloc[::-1, [2, 0, 1]], {"order"}),
        (NAMED, NAMED.iloc[::-1], {"order"}),
        (MIXED, MIXED.iloc[::-1], {"order"}),
        (NAMED.reset_index(), NAMED[::-1].reset_index(), {"order"}),
        (MIXED, MIXED.iloc[:, ::-1], {"order"}),
        (NAMED.assign(g=pd.Categorical(GROUPS)), NAMED.assign(g=GROUPS).iloc[::-1], {"order"}),
        (NAMED, NAMED.add_prefix("PC"), {"names"}),
        (M, (M * [-1, 1, 1] * np.sqrt(6 / 7)).T, {"divisor", "transposed", "signs"}),
    ],
)
def test_a_cause_is_named_and_fails_until_it_is_allowed(r, python, causes):
    verdict = judge(r, python)
    assert verdict.status == "differs"
    assert {frozenset(finding.causes) for finding in verdict.findings} == {frozenset(causes)}
    assert judge(r, python, causes).status == "allowed"


@pytest.mark.parametrize(
    ("r", "python"),
    [
        (M, np.abs(M)),
        (M, -M + 1e-8),
        (M, M * 2),
        (3.5, -3.5),
        (4, 3),
        (2, 4),
        (6, 5),
        ([2, 3, 4], [1, 2, 3]),
        (M, M[::-1]),
        (MIXED, MIXED.iloc[::-1].reset_index(drop=True)),
        (["a", "b", "c"], ["c", "a", "b"]),
        (GROUPS, np.sort(GROUPS)),
        (GROUPS == 1, GROUPS != 1),
        (["high", "low", "low"], ["low", "high", "high"]),
        ([3.0, 1.5e13], [-999.0, 1.5e13]),
        (1103700012352.0, 1103700012363.0),
        (GROUPS, [1, 1, 2, 3, 2, 3, 2]),
        ([50, 62, 38], [1, 2, 3]),
        (NAMED, NAMED.set_axis(list("gfedcba"))),
        (MIXED, MIXED.assign(x=M[::-1, 0])),
        ([1.0, np.nan], [1.0, 2.0]),
        ([1.0, np.inf], [1.0, 1e308]),
    ],
)
def test_no_allowance_excuses_a_real_difference(r, python):
    assert judge(r, python, ALLOWANCES).status == "differs"


def test_names_that_collide_in_python_stay_apart():
    assert port_names(["a.b", "a_b", "lambda", "x"]) == {
        "a_b": ["a_b"],
        "a.b": ["a_b_", "a_b__"],
        "lambda": ["lambda_", "lambda__"],
        "x": ["x", "x_"],
    }
