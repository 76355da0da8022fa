from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import squareform

import rparity as rp

PAIRS = st.sampled_from([3, 6, 10, 15]).flatmap(
    lambda count: st.lists(st.sampled_from([0, 1, 2, 2, 2, 3, 4]), min_size=count, max_size=count)
)


def triangle(d, i, j, h):
    return d[i, j] <= d[i, h] + d[h, j]


def ultrametric(d, i, j, h):
    return d[i, j] <= max(d[i, h], d[h, j])


def four_point(d, h, i, j, k):
    return d[h, i] + d[j, k] <= max(d[h, j] + d[i, k], d[h, k] + d[i, j])


RULES = {
    "triangle inequality": triangle,
    "ultrametric inequality": ultrametric,
    "four-point condition": four_point,
}


@pytest.mark.parametrize(
    ("check", "rule", "size"),
    [
        (rp.is_metric, triangle, 3),
        (rp.is_ultrametric, ultrametric, 3),
        (rp.is_additive, four_point, 4),
    ],
)
@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(pairs=PAIRS)
def test_verdicts_match_the_definitions_and_name_true_offenders(check, rule, size, pairs):
    d = squareform(pairs)
    verdict = check(d)
    assert bool(verdict) == all(rule(d, *some) for some in product(range(len(d)), repeat=size))
    if not verdict:
        assert not RULES[verdict.rule](d, *np.subtract(verdict.objects, 1))


@pytest.mark.parametrize(
    ("square", "rule", "objects"),
    [
        ([[0, 1], [1, 2]], "reflexivity", ["b"]),
        ([[0, -1], [-1, 0]], "positivity", ["a", "b"]),
        ([[0, 1], [2, 0]], "symmetry", ["b", "a"]),
    ],
)
def test_the_rules_of_one_and_two_objects(square, rule, objects):
    verdict = rp.is_metric(pd.DataFrame(square, ["a", "b"], ["a", "b"]))
    assert (verdict.holds, verdict.rule, verdict.objects) == (False, rule, objects)


def test_duplicates_and_rounding_are_forgiven_unless_asked():
    d = rp.dist(rp.data("iris").iloc[:, :4])
    assert rp.is_metric(d)
    assert rp.is_metric(d, strict=True).objects == [102, 143]
    assert rp.is_metric(d**2).rule == "triangle inequality"
    line = rp.dist(np.arange(30) / 10)
    assert rp.is_additive(line)
    assert not rp.is_additive(line, tol=0)
