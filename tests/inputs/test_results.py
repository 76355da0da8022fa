"""Every kind of result stands on its own: apart from its input, its process and the threads."""

import copy
import inspect
import pickle

import numpy as np
import pandas as pd
import pytest

import rparity
from rparity.numerics import threads
from rparity.values.printing import format_r
from rparity.values.result import Result
from tests.inputs.calls import COMPUTING, PLAIN, numbers, run

pytestmark = pytest.mark.filterwarnings("ignore::rparity.RWarning")
LABELLED = PLAIN.rename(index="row {}".format)


def assert_identical(call, found, expected):
    np.testing.assert_array_equal(numbers(call, found), numbers(call, expected))
    assert format_r(found) == format_r(expected)


def classes_in(value):
    parts = [value[name] for name in value] if isinstance(value, Result) else []
    return set(type(value).__mro__).union(*map(classes_in, parts))


def test_the_calls_make_every_public_class():
    public = {cls for name in rparity.PUBLIC if inspect.isclass(cls := getattr(rparity, name))}
    made = set().union(*(classes_in(run(call, LABELLED)) for call in COMPUTING))
    assert public - made == {rparity.RWarning}


@pytest.mark.parametrize("call", COMPUTING)
def test_a_result_survives_pickle_and_copy(call):
    result = run(call, LABELLED)
    for twin in (pickle.loads(pickle.dumps(result)), copy.copy(result), copy.deepcopy(result)):
        assert type(twin) is type(result)
        assert_identical(call, twin, result)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("as_frame", [False, True])
@pytest.mark.parametrize("call", COMPUTING)
def test_changing_the_input_leaves_the_result(call, as_frame, order):
    values = np.array(PLAIN, order=order)
    x = pd.DataFrame(values, LABELLED.index, PLAIN.columns, copy=False) if as_frame else values
    result = run(call, x)
    before, text = np.array(numbers(call, result)), format_r(result)
    values[:] = -1
    np.testing.assert_array_equal(numbers(call, result), before)
    assert format_r(result) == text


@pytest.mark.parametrize("call", [call for call in COMPUTING if "(dist(x)" in call])
def test_changing_a_dist_leaves_the_result(call):
    d = rparity.dist(LABELLED)
    result = run(call.replace("(dist(x)", "(d", 1), LABELLED, d=d)
    before = pickle.loads(pickle.dumps(result))
    d[:] = -1
    assert_identical(call, result, before)


@pytest.mark.parametrize("call", COMPUTING)
def test_the_number_of_threads_changes_no_bit(call, monkeypatch):
    monkeypatch.setattr(threads, "_WORTH_THREADS", 0)  # so that small jobs are shared out too
    try:
        results = [(rparity.set_threads(n), run(call, LABELLED))[1] for n in (1, 2, 5)]
    finally:
        rparity.set_threads(None)
    for result in results[1:]:
        assert_identical(call, result, results[0])
