import numpy as np

from conformance.fuzz.draw import Draw
from conformance.fuzz.generators.validation import GENERATORS, SMALL_AND_REGULAR
from conformance.harness.case import Case, Departure, each, refusals
from conformance.harness.data import gaussian_blobs
from rparity.validation.indices import INDICES
from rparity.verify.compare import Rules, compare

NAMES = [name.lower() for name in INDICES]
TREES = ["ward.D", "ward.D2", "single", "complete", "average", "mcquitty", "median", "centroid"]
FLAT = gaussian_blobs(40, 3).assign(V4=lambda x: x.V1)


def refused_by_name(r, python):
    assert r.error is None
    assert "does not support 'index=" in python.error


def keeps_votes_in_place(r, python):
    assert "R miscomputes" in " ".join(python.warnings)
    assert np.isinf(r.value.components["Best.nc"].array[0]).any()
    assert set(python.result.Best_nc.iloc[0].dropna()) <= {0, 1, 2, 3, 4, 5}


def no_nan_from_noise(r, python):
    missing = np.isnan(r.value.array)
    assert missing.sum() == 1
    assert np.allclose(np.where(missing, 0.2559, r.value.array), python.result, rtol=0, atol=1e-10)


def has_no_best(r, python):
    assert "'best.nc' not found" in r.error
    assert python.result.Best_nc.isna().all()
    assert python.result.Best_partition is None


def both_refuse(r, python):
    assert "singular" in r.error or "indefinite" in r.error
    assert "combination" in python.error


def one_last_digit(r, python):
    assert not compare(r.value, python.value, Rules(atol=1.01e-4)).differences
    assert python.result.All_index.loc[6, "Cindex"] in (0.4062, 0.4063)  # it is 13/32


CASES = [
    *each(
        "NbClust({x}, max.nc = 6, method = 'kmeans')", x=["iris4", "USArrests", "blobs", "cloud"]
    ),
    *each("NbClust(tenths, max.nc = 5, method = '{method}')", method=TREES),
    *each("NbClust(scale(USArrests), max.nc = 5, method = 'kmeans', index = '{i}')", i=NAMES),
    *each(
        "NbClust(blobs, min.nc = 1, max.nc = 4, method = 'complete', index = '{i}')",
        i=[name for name in NAMES if name != "frey"],
    ),
    *each(
        "NbClust(swiss, distance = '{d}', max.nc = 4, method = 'average', alphaBeale = 0.4)",
        d=["maximum", "manhattan", "canberra", "minkowski"],
    ),
    *each("NbClust(zoo16, max.nc = 8, method = 'ward.D2', index = '{i}')", i=["ch", "silhouette"]),
    Case(  # a row lies near the centre of a cluster that is not its own
        "NbClust(x, max.nc = 5, method = 'ward.D2', index = 'sdbw')",
        data={"x": Draw(1029).data(**SMALL_AND_REGULAR)},
    ),
    Case("NbClust(holes, max.nc = 4, method = 'ward.D2', index = 'db')"),
    Case("NbClust(iris4, dist(iris4, 'manhattan'), NULL, max.nc = 4, method = 'kmeans')"),
    *each(
        "NbClust(diss = eurodist, distance = NULL, max.nc = 5, method = 'ward.D2', index = '{i}')",
        i=["frey", "mcclain", "cindex", "silhouette", "dunn"],
    ),
    *refusals(
        "NbClust(cloud)",
        "NbClust(cloud, method = 'ward')",
        "NbClust(cloud, method = 'single', index = 'foo')",
        "NbClust(cloud, method = 'single', distance = 'foo')",
        "NbClust(cloud, method = 'single', distance = NULL)",
        "NbClust(cloud, dist(cloud), method = 'single')",
        "NbClust(cloud, max.nc = 3, method = 'single')",
        "NbClust(cloud, min.nc = 1, max.nc = 3, method = 'single')",
        "NbClust(cloud, max.nc = 40, method = 'single', index = 'ch')",
        "NbClust(diss = eurodist, distance = NULL, method = 'single')",
        "NbClust(diss = eurodist, distance = NULL, method = 'kmeans', index = 'dunn')",
        "NbClust(iris, method = 'single')",
    ),
    Case(
        "NbClust(tenths, max.nc = 4, method = 'single', index = 'gamma')",
        departure=Departure(
            '`NbClust` refuses the four indices outside its default 26, and `index="alllong"`.',
            refused_by_name,
        ),
    ),
    Case(
        "NbClust(blobs, min.nc = 3, max.nc = 5, method = 'ward.D2', index = 'frey')",
        departure=Departure(
            "`NbClust` with a single index that finds no best k returns NA for it, where R fails.",
            has_no_best,
        ),
    ),
    Case(
        "NbClust(x, max.nc = 5, method = 'ward.D2')",
        data={"x": gaussian_blobs(40, 1)},
        departure=Departure(
            "`NbClust` of a single column uses the same formulas as for several, where R "
            "miscomputes some indices and its table of votes slips out of line.",
            keeps_votes_in_place,
        ),
    ),
    *each(
        "NbClust({x}, max.nc = 4, method = 'ward.D2')",
        x=["zoo16", "flat"],
        data={"flat": FLAT},
        departure=Departure(
            "`NbClust` refuses all collinear data, where rounding noise decides whether and with "
            "which message R does.",
            both_refuse,
        ),
    ),
    Case(
        "NbClust(x, min.nc = 3, max.nc = 7, method = 'ward.D2', distance = 'manhattan')",
        data={"x": Draw(167).data(**SMALL_AND_REGULAR)},
        departure=Departure(
            "An index of `NbClust` that lies exactly half-way between two 4-decimal numbers may "
            "round the other way than in R, since rounding noise decides.",
            one_last_digit,
        ),
    ),
    Case(
        "NbClust(x, min.nc = 2, max.nc = 4, method = 'ward.D2')$All.index",
        data=GENERATORS["NbClust"](Draw(2057)).data,
        departure=Departure(
            "Where the clusters share one mean in some column, the Ratkowsky index of `NbClust` "
            "counts that column as 0. R can take the root of negative rounding noise and give NaN.",
            no_nan_from_noise,
        ),
    ),
]
