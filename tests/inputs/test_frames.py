"""Frames as they come, through every public function."""

import copy
import inspect
import re
import traceback
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from matplotlib.text import Text

import rparity
from rparity.values.result import Result
from tests.inputs.calls import (
    COMPUTING,
    DRAWING,
    PLAIN,
    TAKE_NO_TABLE,
    N,
    called,
    figures,
    numbers,
    run,
)

pytestmark = pytest.mark.filterwarnings(
    "error::RuntimeWarning", "error::DeprecationWarning:rparity.*", "ignore::rparity.RWarning"
)
VALUES = PLAIN.to_numpy()


def read_only(array):
    array.flags.writeable = False
    return array


INDEXES = {
    "duplicate index": pd.Index([i // 2 for i in range(N)]),
    "string index": pd.Index([f"แถว {i}" for i in range(N)], name="who"),
    "shuffled index": pd.Index(np.random.default_rng(0).permutation(N)),
    "multi-level index": pd.MultiIndex.from_arrays([list("xy" * N)[:N], np.arange(N) // 4]),
    "date index": pd.to_datetime(np.arange(N) ** 2, unit="D"),
}
TYPES = {
    "nullable": PLAIN.astype({"a": "Int64", "b": "Float64", "c": "UInt8", "d": "Float32"}),
    "arrow": PLAIN.astype({"a": "int32[pyarrow]"} | dict.fromkeys("bcd", "double[pyarrow]")),
    "objects": PLAIN.astype(object).assign(b=PLAIN.b.map(Decimal)),
    "float32": PLAIN.astype(np.float32),
    "small integers": PLAIN.astype(np.uint8),
    "polars": pl.from_pandas(PLAIN),
    "fortran array": np.array(VALUES, order="F"),
    "strided array": np.repeat(VALUES[::-1], 2, axis=1)[::-1, ::2],
    "read-only array": read_only(np.array(VALUES, order="C")),
    "big-endian array": VALUES.astype(">f8"),
    "integer array": VALUES.astype(np.int8),
    "nested lists": VALUES.tolist(),
}
NAMES = {
    "numbers as names": PLAIN.set_axis([2020, 1, 0.5, 3], axis=1),
    "non-Latin names": PLAIN.set_axis(["ส่วนสูง", "体重", "é", "a b"], axis=1),
    "multi-level names": PLAIN.set_axis(pd.MultiIndex.from_product([list("xy"), [1, 2]]), axis=1),
    "repeated names": PLAIN.set_axis(list("aabb"), axis=1),
}
SAME = TYPES | NAMES | {name: PLAIN.set_axis(index) for name, index in INDEXES.items()}

HOLED = PLAIN.mask(np.eye(N, 4, dtype=bool))
# Each differs from PLAIN, so it has a plain twin of its own.
TWINS = {
    "booleans": (PLAIN.assign(d=PLAIN.d > 50), PLAIN.assign(d=(PLAIN.d > 50) * 1.0)),
    "nullable with NA": (HOLED.astype("Int64"), HOLED),
    "arrow with NA": (HOLED.astype("double[pyarrow]"), HOLED),
    "objects with None": (HOLED.astype(object).where(HOLED.notna(), None), HOLED),
    "polars with null": (pl.from_pandas(HOLED), HOLED),
}
AWKWARD = {
    "one column": PLAIN[["a"]],
    "no columns": PLAIN[[]],
    "no rows": PLAIN.head(0),
    "one row": PLAIN.head(1),
    "two rows": PLAIN.head(2),
    "constant column": PLAIN.assign(b=1.0),
    "all equal": PLAIN * 0 + 1,
    "duplicate rows": pd.concat([PLAIN.head(6)] * 3, ignore_index=True),
    "huge": PLAIN * 1e150,
    "tiny": PLAIN * 1e-150,
    "missing": HOLED,
    "infinite": HOLED.fillna(np.inf),
    "text": PLAIN.assign(d=list("pq" * N)[:N]),
    "categorical": PLAIN.assign(d=pd.Categorical(PLAIN.d // 20)),
    "dates": PLAIN.assign(d=pd.date_range("2020-01-01", periods=N)),
}


def outcome(call, x, k=3):
    """Return a call's numbers, or None if it refuses in words of our own."""
    try:
        result = run(call, x, k)
    except (ValueError, TypeError) as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        if Path(rparity.__file__).parent not in Path(place.filename).parents:
            raise
        if not place.line.startswith("raise "):
            raise
        return None
    if call in COMPUTING:
        assert repr(result)
    return numbers(call, result)


def faults(check, forms):
    """Try every form, so that one failure lists them all."""
    found = []
    for name, form in forms.items():
        try:
            check(form)
        except Exception as error:
            places = traceback.extract_tb(error.__traceback__)
            place = [p for p in places if "site-packages" not in p.filename][-1]
            found.append(f"{name}: {Path(place.filename).name}:{place.lineno} {error!r:.120}")
    return found


def assert_same(found, expected):
    assert (found is None) == (expected is None), "only one of them is refused"
    if found is not None:
        size = np.nanmax(np.abs(expected[np.isfinite(expected)]), initial=0)
        np.testing.assert_allclose(found, expected, rtol=0, atol=1e-9 * size)


def test_every_public_function_has_a_call():
    public = {name for name in rparity.PUBLIC if not inspect.isclass(getattr(rparity, name))}
    assert public - called(COMPUTING + DRAWING) == TAKE_NO_TABLE


@pytest.mark.parametrize("call", COMPUTING + DRAWING)
def test_every_form_gives_the_plain_frames_numbers(call):
    expected = numbers(call, run(call, PLAIN))

    def check(x):
        before = copy.deepcopy(x)
        assert_same(numbers(call, run(call, x)), expected)
        assert x.equals(before) if hasattr(x, "equals") else np.array_equal(x, before)

    # As in R, a matrix gives one scatter plot, and a frame all the pairs.
    forms = {name: x for name, x in SAME.items() if call != "plot(x)" or hasattr(x, "columns")}
    assert not faults(check, forms)


@pytest.mark.parametrize("call", COMPUTING)
def test_booleans_and_missing_values_of_every_type_count_alike(call):
    twins = dict(TWINS)
    if "gower" in call:  # R takes a logical column for an asymmetric binary one
        del twins["booleans"]
    assert not faults(lambda pair: assert_same(*(outcome(call, x) for x in pair)), twins)


@pytest.mark.parametrize("call", COMPUTING + DRAWING)
def test_awkward_data_gets_an_answer_or_our_own_refusal(call):
    assert not faults(lambda x: outcome(call, x), AWKWARD)


@pytest.mark.parametrize(
    "call", [call for call in COMPUTING + DRAWING if re.search(r"\bk\b", call)]
)
def test_a_count_may_be_any_kind_of_number(call):
    expected = outcome(call, PLAIN)
    counts = {"float": 3.0, "int64": np.int64(3), "float32": np.float32(3)}
    assert not faults(lambda k: assert_same(outcome(call, PLAIN, k), expected), counts)


def per_row_parts(value, path):
    if isinstance(value, Result | dict):
        for name in value:
            yield from per_row_parts(value[name], f"{path}${name}")
    elif isinstance(value, rparity.Dist):
        yield from per_row_parts(value.Labels, path)
    elif getattr(value, "shape", ())[:1] == (N,):
        yield path, value


# Not one value for each row, or, as in R, named by cluster.
NOT_PER_ROW = r"\$(order|order\.lab|eig|sample|effects)$|^fitted|^order_dendrogram"
# R never labels these, or they came without labels, so they are arrays, assigned by position.
UNLABELLED = (
    r"^lof|dbscan|\$(u|U|unit\.classif|distances|(original\.)?response|row\.w(\.init)?)$"
    r"|\$call\$weights$|\$class$|\$inertia$|\$data\$x$"
)
SORTED = r"^sortSilhouette|\$widths$|^HCPC.*\$call\$"


@pytest.mark.parametrize("call", COMPUTING)
def test_the_index_travels_into_every_per_row_component(call):
    def check(index):
        for path, part in per_row_parts(run(call, PLAIN.set_axis(index)), call):
            if re.search(UNLABELLED, path):
                assert isinstance(part, np.ndarray | pd.Categorical), path
            elif not re.search(NOT_PER_ROW, path):
                found = part if isinstance(part, pd.Index) else part.index
                unordered = bool(re.search(SORTED, path))
                pd.testing.assert_index_equal(found, index, check_order=not unordered, obj=path)

    assert not faults(check, INDEXES)


@pytest.mark.parametrize("call", DRAWING)
def test_a_dollar_or_bracket_in_a_label_stays_text(call):
    x = PLAIN.set_axis([f"$^${i}<" for i in range(N)]).rename(columns="$_$<{}".format)
    drawn = figures(run(call, x))
    assert drawn
    for figure in drawn:
        figure.canvas.draw()  # raises if such a label is read as mathematics
        for text in figure.findobj(Text):
            assert "&lt;" not in text.get_text()
            assert "\\\\$" not in text.get_text()


@pytest.mark.parametrize("columns", ["d", "cd", "abcd"])
def test_a_categorical_of_numbers_is_a_factor_and_not_its_numbers(columns):
    for x in (AWKWARD["categorical"][list(columns)], PLAIN[list(columns)].astype("category")):
        with pytest.raises(TypeError, match=r"must be numeric.*factor in column.*'d'"):
            rparity.prcomp(x)


def test_a_subclass_of_dataframe_is_a_data_frame():
    class Survey(pd.DataFrame):
        pass

    answers = {"a": [1, 1, 2], "b": ["x", "y", "y"]}
    assert repr(rparity.table(Survey(answers))) == repr(rparity.table(pd.DataFrame(answers)))
