import pickle

import pandas as pd
import pytest

import rparity as rp
from rparity.values.printing import format_r
from rparity.values.result import Result
from tests.stored.results import CALLS, path_of

pytestmark = pytest.mark.skipif(
    pd.__version__ < "3", reason="pandas cannot read what a later major version has pickled"
)


def stored_by(commit):
    return pickle.loads(path_of(commit).read_bytes())


@pytest.mark.parametrize("commit", CALLS)
def test_stored_results_print_as_they_did(commit):
    stored = stored_by(commit)
    assert list(stored) == CALLS[commit]
    assert {call: format_r(value) for call, (value, _) in stored.items()} == {
        call: text for call, (_, text) in stored.items()
    }


@pytest.mark.parametrize("commit", CALLS)
def test_stored_results_have_every_component(commit):
    results = [value for value, _ in stored_by(commit).values() if isinstance(value, Result)]
    assert len(results) > 30
    for result in results:
        assert len(dict(result)) == len(rp.names(result)) > 0


def test_results_of_the_first_release_can_be_worked_on():
    value = {call: value for call, (value, _) in stored_by("d6d75a4").items()}
    x = rp.data("USArrests").iloc[:12]
    assert rp.cutree(value["hclust(d)"], 3).equals(rp.cutree(rp.hclust(rp.dist(x)), 3))
    pd.testing.assert_frame_equal(rp.predict(value["prcomp(x)"], x), value["prcomp(x)"].x)
    assert rp.attr(value["scale(x)"], "scaled:center")["Murder"] == pytest.approx(x.Murder.mean())
    assert len(rp.r.item(value["r.lapply([2, 3], lambda k: kmeans(x, k))"], 2).size) == 3
    fit = value["pam(x, 3)"]
    fit["note"] = "kept"
    assert rp.names(fit)[-1] == "note"


def test_results_of_the_second_release_can_be_worked_on():
    value = {call: value for call, (value, _) in stored_by("91a5736").items()}
    x = rp.data("USArrests").iloc[:12]
    line, mixture = value['lm("Murder ~ .", x)'], value['Mclust(x, 2, "EEE")']
    assert rp.predict(line, x).tolist() == pytest.approx(line.fitted_values.tolist())
    assert repr(rp.summary(line)) == repr(value['summary(lm("Murder ~ .", x))'])
    assert rp.predict(mixture, x).classification.tolist() == mixture.classification.tolist()
    assert rp.predict(value["hkmeans(x, 3)"], x).equals(value["hkmeans(x, 3)"].cluster)
    assert repr(rp.dimdesc(value["PCA(x, graph=False)"])) == repr(
        value["dimdesc(PCA(x, graph=False))"]
    )
    assert len(rp.silhouette(value["fanny(x, 2)"])) == 12
    assert value["cutree(relabelled, 3)"]["a"] == 1
