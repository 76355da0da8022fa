from conformance.cases.isomds import DISTINCT, LOPSIDED, STARTED
from conformance.harness.case import Case, each, refusals
from conformance.harness.data import UNTIED, gaussian_blobs, shared_data
from rparity import cmdscale, dist
from rparity.verify.compare import ITERATION

SETS = [shared_data()[name] for name in (*UNTIED, "swiss")]

CASES = [
    *[
        Case("sammon(d, y)", data={"d": dist(x), "y": cmdscale(dist(x))}, rules=ITERATION)
        for x in (*SETS, *DISTINCT.values(), gaussian_blobs(520, 4))
    ],
    *each(
        "sammon({d}, y, {more})",
        d=["d", "gappy"],
        more=["trace = FALSE", "niter = 0", "niter = 15", "magic = 0.9", "tol = 0"],
        data=STARTED,
        rules=ITERATION,
    ),
    Case("sammon(m, y)", data=LOPSIDED, rules=ITERATION),
    Case("sammon(eurodist, k = 3, niter = 2)", rules=ITERATION),
    Case(
        "sammon(dist(USArrests))",
    ),
    *refusals("sammon(dist(iris4))", "sammon(cloud)", "sammon(eurodist * Inf)"),
    *refusals("sammon(gappy)", "sammon(d, y, k = 3)", "sammon(d, y * 0)", data=STARTED),
]
