from conformance.cases.isomds import STARTED
from conformance.harness.case import Case, each
from rparity.verify.compare import ITERATION

CASES = [
    *each(
        "isoMDS({d}, y, maxit = 0, p = {p})$stress",
        "stress({d}, y, p={p}).stress",
        d=["d", "gappy"],
        p=[1, 2],
        data=STARTED,
    ),
    Case(
        "sapply(1:4, function(k) isoMDS(dist(swiss), k = k, trace = FALSE)$stress)",
        "stress_by_dimension(dist(swiss), 4).stress",
        rules=ITERATION,
    ),
]
