"""Each kind of fault, planted in a right answer, must be caught."""

import pytest

from conformance.harness.case import Case
from conformance.harness.check import disagreements

PCA, KMEANS = "prcomp(iris4)", "kmeans(iris4, 3)"


@pytest.mark.parametrize(
    ("r", "python", "words"),
    [
        (PCA, f"f = {PCA}; f.rotation['PC2'] *= -1; f.x['PC2'] *= -1; f", "value$rotation"),
        (KMEANS, f"f = {KMEANS}; f.cluster = 4 - f.cluster; f", "value$cluster"),
        (PCA, f"f = {PCA}; f.sdev[0] += 1e-8; f", "value$sdev: 1 of 4 values differ; [1]"),
        (KMEANS, f"f = dict({KMEANS}); del f['iter']; f", "value$iter: missing"),
        (PCA, f"f = {PCA}; f.x = f.x.rename(columns={{'PC3': 'pc3'}}); f", "column name 3"),
        (PCA, f"f = {PCA}; f.center = f.center.reset_index(drop=True); f", "no names"),
        ("1:3", "[1.0, 2.0, 3.0]", "type integer in R"),
        (KMEANS, f"f = {KMEANS}; runif(1); f", "random stream"),
        ("cat('a')", "print('a ', end='')", "output"),
        ("matrix(1:2, 1)", "pd.DataFrame({'1': [1], '2': [2]})", "printed"),
        ("{warning('w'); 1}", "1", "warnings"),
        ("1", "sample(1, 2)", "error"),
        ("1", "grid[0, 0] += 1; 1", "input grid was modified"),
    ],
)
def test_a_planted_fault_is_caught(r, python, words):
    assert any(words in found for found in disagreements(Case(r, python)))
