import numpy as np
import pandas as pd

from conformance.harness.case import Case, Departure
from conformance.harness.data import gaussian_blobs, shared_data
from conformance.harness.drawing import drawn
from rparity import data
from rparity.partition.mixtures.models import MULTIVARIATE

# mclust finds its own functions by name, so it must be attached. The start and the return codes
# are attributes of R's table that ours does not have.
ATTACHED = "suppressMessages(library(mclust)); "
TRIMMED = "attr(fit$BIC, 'initialization') <- NULL; attr(fit$BIC, 'returnCodes') <- NULL"


def mixture(arguments, then="fit", **options):
    port = Case(f"fit = Mclust({arguments}); {then}").port
    code = f"{ATTACHED}fit <- Mclust({arguments}); {TRIMMED}; {then}"
    return Case(code, port, **options)


def attached(code, python=None, **options):
    return Case(ATTACHED + code, python or Case(code).port, **options)


def one_step_from_the_start(x, **options):
    """Compare the hierarchical start at many levels, before EM can hide a difference."""
    return mixture(f"{x}, 2:30, 'EII', control = emControl(itmax = 1)", "fit$BIC", **options)


def splits_off_another_row(r, python):
    assert r.value.array.tolist() == [1, 2, 3, 4, 4, 2, 3]
    assert python.result.tolist() == [1, 2, 3, 4, 1, 2, 3]


def joins_another_neighbour(r, python):
    """The first merge that differs joins two rows at distance 1 on both sides."""
    theirs, ours = r.value.array.astype(int).reshape(-1, 2), python.result.reshape(-1, 2)
    step = np.flatnonzero((theirs != ours).any(axis=1))[0]
    for pair in (theirs[step], ours[step]):
        assert np.abs(np.diff(shared_data()["grid"][pair - 1], axis=0)).sum() == 1


def shrunk(factors):
    return gaussian_blobs(50, 3, 2) * factors


def passes_over_rounding_error(r, python):
    assert (r.value.array.tolist(), python.result) == (["XXX"], "XII")


def hangs_on_the_last_bit(r, python):
    """R's own answer moves by more than 1 when the data move by their last bit."""
    assert np.ptp(r.value.array) > 1
    assert r.value.array.min() - 50 < python.result < r.value.array.max() + 50


def is_singular_by_chance(r, python):
    """R gives both NA and a number as the data move by their last bit. We give one of the two."""
    is_singular = np.isnan(r.value.array)
    assert 0 < is_singular.sum() < len(is_singular)
    assert np.isnan(python.result) or np.allclose(r.value.array[~is_singular], python.result)


def has_other_signs(r, python):
    np.testing.assert_allclose(np.abs(python.result), np.abs(r.value.array), atol=1e-10)


def says_why(r, python):
    assert r.error is None
    assert "singular" in python.error


def refuses_by_name(r, python):
    assert r.error is None
    assert "does not support" in python.error


# Components that stay flat, or shrink to equal rows, after the first step of EM.
FLAT = "22034 32332 44020 32414 14111 14331 34234 24011 33132 12411 00313 20242 33424 43233 02144"
REPEATED = [[-2.3, -1.3], [-0.5, 2], [-1.4, 0.7], [1.3, 0.9], [0.3, 0.6], [-0.6, -0.2], [-0.3, 1.9]]
FLAT_GROUPS = [
    np.array([list(row) for row in f"{FLAT} 10024 03013".split()], float),
    np.array(REPEATED)[[0, 0, 0, 1, 2, 3, 2, 1, 4, 4, 2, 5, 2, 6, 6]],
]
SUMMARY = "summary(fit, parameters = TRUE)"
CASES = [
    *(
        attached(
            f"hclass(hc({x}), c(2, 5, 9))", f"from rparity import r; r.hclass(r.hc({x}), [2, 5, 9])"
        )
        for x in ("iris4", "USArrests", "tenths", "blobs, 'VVV', 'SVD'")
    ),
    attached(
        "c(hc(grid))",
        "from rparity import r; np.ravel(r.hc(grid), 'F')",
        departure=Departure(
            "On whole numbers, whose distances tie exactly, `r.hc` can choose another of two "
            "equally good merges than R does.",
            joins_another_neighbour,
        ),
    ),
    attached("c(hc(iris4))", "from rparity import r; np.ravel(r.hc(iris4), 'F')"),
    attached("summary(mclustBIC(iris4, 1:4, c('EII', 'VVV')), G = 3:4, modelNames = 'EII')"),
    attached(
        "s <- summary(mclustBIC(iris4, 1:4, 'VVV'), iris4, 3:4); print(s); unclass(s)[1:10]",
        "s = summary(mclustBIC(iris4, [1, 2, 3, 4], 'VVV'), iris4, [3, 4]); print(s); dict(s)",
        printed=False,
    ),
    attached("emControl(1e-12, 1e-3, 50, TRUE)"),
    attached(
        "mclustBIC(blobs, 2:3, 'VII', control = emControl(tol = 1e-4), "
        "initialization = list(subset = 11:50), x = NULL)[, 1]",
        "mclustBIC(blobs, [2, 3], 'VII', control=emControl(tol=1e-4), "
        "initialization={'subset': range(11, 51)}, x=None).iloc[:, 0]",
    ),
    mixture("blobs, 2, 'VII'", "summary(fit, classification = FALSE)"),
    drawn(
        f"{ATTACHED}plot(mclustBIC(ruspini, 1:4), 2:4, c('EII', 'VVV'), xlab = 'groups', "
        "ylab = 'score', legendArgs = list(x = 'topleft'))",
        "plot(mclustBIC(ruspini, [1, 2, 3, 4]), [2, 3, 4], ['EII', 'VVV'], xlab='groups', "
        "ylab='score', legendArgs={'x': 'topleft'})",
    ),
    drawn(
        f"{ATTACHED}plot(Mclust(iris4, 3, 'VVV'), 'classification', c(1, 3), 'a', 'b', "
        "addEllipses = FALSE, main = TRUE)",
        "plot(Mclust(iris4, 3, 'VVV'), 'classification', [1, 3], 'a', 'b', addEllipses=False, "
        "main=True)",
    ),
    mixture(
        "ruspini, 4, 'VVI'", "fviz_mclust(fit, 'classification', ggtheme = NULL)", printed=False
    ),
    *(mixture(f"iris4, 3, '{model}'") for model in MULTIVARIATE if model != "EVE"),
    mixture("iris4, 3, 'EVE'", "fit$parameters$variance$sigma", printed=False),
    mixture(
        "iris4, 3, 'EVE'",
        "fit$parameters$variance$orientation",
        departure=Departure(
            "A column of `orientation` in `Mclust`'s models EVE and VVE can have the other sign.",
            has_other_signs,
        ),
    ),
    *(mixture(f"blobs, 1, '{model}'") for model in ("VII", "VVI", "VVV")),
    *(mixture(f"{x}, 1:3, c('VII', 'EEE', 'VEV')") for x in ("USArrests", "grid", "cloud")),
    *(mixture(f"x, {g}", data={"x": data("iris")[["Petal.Width"]]}) for g in "13"),
    *(mixture(given, SUMMARY) for given in ("ruspini, 3:4, 'VVI'", "cloud, 1, 'EII'")),
    mixture("USArrests$Murder, 2, 'V'", SUMMARY),
    mixture("wide, 1:3", "fit$BIC"),
    *(mixture("holes, 2, 'VII'", part) for part in ("fit$loglik", "fit$classification")),
    mixture("x, 2, c('EII', 'VVI')", data={"x": data("USArrests").assign(Assault=1.0)}),
    mixture("blobs, 2:3, c('EII', 'VVV')", "summary(fit$BIC)"),
    mixture("blobs, 3, 'VVV'", "predict(fit, blobs + 1)"),
    mixture("USArrests$Murder, 2", "predict(fit)"),
    mixture("cloud, 2, 'VEI', control = emControl(1e-12, 1e-3, 50, TRUE), verbose = FALSE"),
    mixture("blobs, x = mclustBIC(blobs, 2:3, 'EEI', warn = FALSE, verbose = FALSE)", "fit$z"),
    mixture("x, 2, 'EII', warn = FALSE", "fit$bic", data={"x": gaussian_blobs(2010, 2, 2)}),
    attached(
        "Mclust(blobs, 3, 'VII', initialization = list(subset = 11:50))$z",
        "Mclust(blobs, 3, 'VII', initialization={'subset': range(11, 51)}).z",
    ),
    *(
        mixture("USArrests, 2:3, c('VEI', 'EEE')", f"fviz_mclust(fit, {more})", printed=False)
        for more in ("'BIC'", "'classification', 't', 0.8, geom = 'point'", "'uncertainty'")
    ),
    drawn(
        f"{ATTACHED}plot(Mclust(ruspini, 1:4, c('EII', 'VVV')), 'BIC')",
        "plot(Mclust(ruspini, [1, 2, 3, 4], ['EII', 'VVV']), 'BIC')",
    ),
    drawn(
        f"{ATTACHED}plot(Mclust(ruspini, 4, 'VVV'), 'classification')",
        "plot(Mclust(ruspini, 4, 'VVV'), 'classification')",
    ),
    mixture("tenths, 2:3, 'VEV'", "fit$BIC"),
    *(mixture("x, 4, 'EEV'", "fit$bic", data={"x": x}) for x in FLAT_GROUPS),
    mixture("x, 2, c('EEV', 'VEV')", "fit$BIC", data={"x": gaussian_blobs(120, 22, 2)}),
    attached(
        "sapply(0:5, function(i) Mclust(x * (1 + i * 2^-52), 4, 'EEV')$bic)",
        "Mclust(x, 4, 'EEV').bic",
        data={"x": np.random.default_rng(4).poisson(0.4, (100, 22)) * 1.0},
        departure=Departure(
            "Where a component has no more rows than columns, rounding picks its spare axes in "
            "`Mclust`'s models EEV and VEV. R's BIC then changes with the last bit of the data, "
            "and ours is another such value.",
            hangs_on_the_last_bit,
        ),
    ),
    *(
        attached(
            f"sapply(0:9, function(i) mclustBIC(x * (1 + i * 2^-52), 2, '{model}')[1])",
            f"mclustBIC(x, 2, '{model}').iloc[0, 0]",
            data={"x": x},
            departure=Departure(
                "Where a component has no more distinct rows than columns, rounding decides "
                "whether `Mclust`'s models VEE and EVV are singular. R's BIC is then a number or "
                "NA by the last bit of the data, and ours may be the other of the two.",
                is_singular_by_chance,
            ),
        )
        for model, x in {
            "VEE": np.random.default_rng(144).normal(size=(9, 2))[np.arange(23) % 9],
            "EVV": np.random.default_rng(57).normal(size=(15, 5)),
        }.items()
    ),
    *(one_step_from_the_start(x) for x in ("tenths", "grid", "iris4", "USArrests", "wide")),
    # Untied data in which a merge by the paper's criterion is not R's.
    one_step_from_the_start("x", data={"x": np.random.default_rng(8).normal(size=(90, 3))}),
    mixture(
        "x, 4, 'EII'",
        "fit$classification",
        data={"x": np.random.default_rng(1017).integers(0, 2, (7, 7)).astype(float)},
        departure=Departure(
            "With no more rows than columns, `Mclust`'s hierarchical start can choose another of "
            "two equally good merges than R does. It was seen in square tables of 0 and 1.",
            splits_off_another_row,
        ),
    ),
    # Groups too small to fill their space, where each model has its own test for being singular.
    *(mixture(f"{x}, c(4, 8, 9)", "fit$BIC") for x in ("USArrests", "swiss", "grid")),
    *(mixture("x, 1:2", "fit$BIC", data={"x": shrunk(by)}) for by in ([1, 1, 1e-6], 1e-5)),
    mixture(
        "x, 1, c('EII', 'VVV')",
        "fit$modelName",
        data={"x": shrunk(1).assign(total=shrunk(1).sum(axis=1))},
        departure=Departure(
            "Where a column is a combination of the others, `Mclust` counts the single component "
            "with a full covariance as singular. R picks it, by a BIC that is rounding error.",
            passes_over_rounding_error,
        ),
    ),
    attached("Mclust(blobs, 2, 'XYZ')", refused=True),
    attached(
        "Mclust(wide, 3, 'VVV')",
        departure=Departure(
            "`Mclust` raises an error where every model is singular. R returns `NULL`.", says_why
        ),
    ),
    attached(
        "Mclust(blobs, 2, 'EII', prior = priorControl())",
        "Mclust(blobs, 2, 'EII', prior={})",
        departure=Departure(
            "`Mclust` and `mclustBIC` refuse a prior, a noise component and `hcPairs`.",
            refuses_by_name,
        ),
    ),
    *(
        attached(f"adjustedRandIndex({pair})", data={"gaps": pd.Series([1, None, 2, 2, 1])})
        for pair in (
            "iris$Species, cutree(hclust(dist(iris4)), 4)",
            "1:3, 1:3",
            "c(1, 1), c(2, 2)",
            "gaps, c(2, 1, 1, 1, 3)",
        )
    ),
    attached("adjustedRandIndex(1:3, 1:4)", refused=True),
]
