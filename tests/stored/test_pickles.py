import pickle
from pathlib import Path

import pandas as pd
import pytest

import rparity as rp
from rparity.values.printing import format_r

pytestmark = pytest.mark.skipif(
    pd.__version__ < "3", reason="pandas cannot read what a later major version has pickled"
)


@pytest.fixture(scope="module")
def stored():
    return pickle.loads(Path(__file__).with_name("results_d6d75a4.pickle").read_bytes())


def test_stored_results_print_as_they_did(stored):
    assert len(stored) == 49
    assert {call: format_r(value) for call, (value, _) in stored.items()} == {
        call: text for call, (_, text) in stored.items()
    }


def test_stored_results_can_be_worked_on(stored):
    value = {call: value for call, (value, _) in stored.items()}
    x = rp.data("USArrests").iloc[:12]
    assert rp.cutree(value["hclust(d)"], 3).equals(rp.cutree(rp.hclust(rp.dist(x)), 3))
    pd.testing.assert_frame_equal(rp.predict(value["prcomp(x)"], x), value["prcomp(x)"].x)
    assert rp.attr(value["scale(x)"], "scaled:center")["Murder"] == pytest.approx(x.Murder.mean())
    assert len(rp.r.item(value["r.lapply([2, 3], lambda k: kmeans(x, k))"], 2).size) == 3
    fit = value["pam(x, 3)"]
    fit["note"] = "kept"
    assert rp.names(fit)[-1] == "note"
