import numpy as np

from conformance.harness.case import Case, Departure, each, refusals
from conformance.harness.data import STANDARD, shared_data
from rparity import set_seed, som, somgrid

RNG = np.random.default_rng(6)
GIVEN = {
    "shares": RNG.dirichlet(np.ones(4), 30),
    "first": RNG.normal(size=(6, 5)),
    "gappy": np.array([[1.0, np.nan], [2, 200], [np.nan, 300], [4, 400]]),
}


def fills_with_the_column_mean(r, python):
    assert "its map differs" in " ".join(python.warnings)
    assert (r.value.components["codes"].items[0].array[:, 1] < 100).any()
    assert sorted(python.result.codes[0].iloc[:, 1]) == [200, 300, 300, 400]


def takes_the_frame(r, python):
    assert "should be a list of numeric vectors or matrices" in r.error
    set_seed(1)
    fit = som(shared_data()["iris4"].to_numpy(), somgrid(3, 2))
    assert np.array_equal(python.result.unit_classif, fit.unit_classif)


CASES = [
    *each("som(as.matrix({x}) + 0.5, somgrid(4, 3, '{topo}'), 20)", x=STANDARD, topo=["r", "h"]),
    Case("som(scale(iris4))$unit.classif"),
    *each("somgrid(3, 4, '{topo}', '{fct}', TRUE)", topo=["r", "h"], fct=["b", "g"]),
    *each("som(cloud, somgrid(3, 4, '{topo}', '{fct}', TRUE), 9)", topo=["r", "h"], fct=["b", "g"]),
    *each(
        "som(cloud, somgrid(3, 3), {more})",
        more=[
            "rlen = 5.0, alpha = c(0.5, 0.2)",
            "radius = 2",
            "radius = c(3, 1)",
            "keep.data = FALSE",
            "dist.fcts = 'euclidean'",
            "dist.fcts = 'manhattan'",
            "whatmap = 1, user.weights = 3, cores = 1, normalizeDataLayers = FALSE",
        ],
    ),
    Case("som(shares, somgrid(2, 3), 10)", data=GIVEN),
    *each(
        "som(as.matrix(holes), somgrid(2, 3), 10, init = first, maxNA.fraction = {share})",
        share=[0, 0.3],
        data=GIVEN,
    ),
    Case("kohonen::getCodes(som(cloud, somgrid(2, 2)))", "getCodes(som(cloud, somgrid(2, 2)))"),
    *[
        Case(f"summary({fit})", f"print({Case(f'summary({fit})').port})")
        for fit in (
            "som(cloud, somgrid(3, 2))",
            "som(cloud, somgrid(2, 2, tor = TRUE), keep = FALSE)",
        )
    ],
    *[
        Case(
            f"as.double(plot(som(as.matrix(iris4), somgrid(6, 5, '{topo}')), '{kind}'))",
            f"f = som(iris4, somgrid(6, 5, '{topo}')); "
            f"plot(f, '{kind}').collections[0].get_array().filled(np.nan)",
        )
        for topo in "rh"
        for kind in ("counts", "dist.neighbours", "quality")
    ],
    Case(
        "plot(som(cloud, somgrid(3, 2)), 'mapping'); runif(1)",
        printed=False,
    ),
    Case(
        "som(gappy, somgrid(2, 2), alpha = c(0, 0), maxNA.fraction = 0.5)",
        data=GIVEN,
        departure=Departure(
            "`som` fills a missing value in a starting code with its column's mean; R draws one "
            "at random, and can take it from another column.",
            fills_with_the_column_mean,
        ),
    ),
    Case(
        "som(iris4, somgrid(3, 2))",
        departure=Departure(
            "`som`, and `y` in `isoMDS` and `sammon`, take a data frame where R wants a matrix.",
            takes_the_frame,
        ),
    ),
    *refusals(
        "som(cloud)",
        "som(cloud * Inf, somgrid(2, 2))",
        "som(cloud, somgrid(2, 2), whatmap = 2)",
        "som(cloud, somgrid(2, 2), init = cloud)",
        "som(cloud, somgrid(2, 2), dist.fcts = 'cosine')",
        "som(cloud, somgrid(2, 2), dist.fcts = 'tanimoto')",
        "somgrid(2, 2, 'round')",
    ),
]
