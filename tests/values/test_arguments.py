import numpy as np
import pytest

from rparity.values.arguments import as_count, as_flag, match_choice, r_function
from rparity.values.result import Result


@r_function
def given(x=0, iter_max=1, nstart=2, n=3, *, nboot=4):
    return x, iter_max, nstart, n, nboot


@r_function
def passing_on(method="a", **options):
    return method, options


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"it": 9}, (0, 9, 2, 3, 4)),
        ({"iter.max": 9}, (0, 9, 2, 3, 4)),
        ({"n": 9}, (0, 1, 2, 9, 4)),
        ({"ns": 9, "nboot": 8}, (0, 1, 9, 3, 8)),
    ],
)
def test_names_may_be_abbreviated(arguments, expected):
    assert given(**arguments) == expected


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"nb": 9}, r"unused argument \(nb\): the arguments are x, iter_max, nstart, n, nboot"),
        ({"it": 9, "iter": 8}, '"iter_max" matched by multiple actual arguments'),
        ({"it": 9, "iter_max": 8}, r"unused argument \(it\)"),
    ],
)
def test_other_names_are_refused_in_rs_words(arguments, words):
    with pytest.raises(TypeError, match=words):
        given(**arguments)


def test_an_ambiguous_name_lists_its_matches():
    with pytest.raises(TypeError, match=r"multiple formal arguments.*centers, center"):
        r_function(lambda centers=0, center=0: None)(cen=1)


def test_what_matches_nothing_is_passed_on():
    assert passing_on(meth="b", **{"iter.max": 5}) == ("b", {"iter_max": 5})


def test_the_call_shows_options_by_value_and_data_by_name():
    class Fit(Result):
        call: str = ""

    @r_function
    def fit(x, k, method):
        return Fit()

    assert fit([1, 2], meth='a"b', k=3).call == 'fit(x = x, k = 3, method = "a\\"b")'


def test_choices_may_be_abbreviated():
    choices = ["ward.D", "ward.D2", "single"]
    assert [match_choice(c, choices, "method") for c in ("s", "ward.D")] == ["single", "ward.D"]
    for typed in ("ward", "", "Single", None):
        with pytest.raises(ValueError, match=r"should be one of “ward\.D”, “ward\.D2”, “single”"):
            match_choice(typed, choices, "method")


def test_counts_and_flags():
    assert {as_count(k, "k") for k in (3, 3.0, 3.9, np.int64(3), np.float32(3), [3])} == {3}
    for k in (np.nan, np.inf, "3", [1, 2], None, 0):
        with pytest.raises((TypeError, ValueError), match="'k'"):
            as_count(k, "k", least=1)
    assert [as_flag(flag, "f") for flag in (True, np.False_, 1, 0.0)] == [True, False, True, False]
    assert [as_flag(flag, "f") for flag in ("TRUE", "FALSE", "F")] == [True, False, False]
    for flag in ("no", np.nan, None):
        with pytest.raises(TypeError, match="'f'"):
            as_flag(flag, "f")
