"""A quick share of ``python -m conformance.chains``."""

import pytest

from conformance.chains import faults, tables

SHARE = [
    *("datasets::cars", "datasets::mtcars", "datasets::iris", "datasets::volcano"),
    *("MASS::ships", "MASS::crabs", "cluster::flower", "cluster::ruspini", "mlbench::Glass"),
]


def test_the_whole_run_has_over_a_hundred_tables():
    assert len(tables()) > 100


@pytest.mark.parametrize("name", SHARE)
def test_no_label_merge_or_sign_differs(name):
    assert not faults(name)
