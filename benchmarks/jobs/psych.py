from dataclasses import replace

from benchmarks.job import Job
from conformance.cases.psych import of_psych, questionnaire
from conformance.cases.reliability import reliability
from conformance.harness.case import Case
from rparity.verify.compare import FACTANAL

SIZES = [(300, 12), (5_000, 40)]
# Each call, and the part of its result to compare.
CALLS = {
    "principal(x, 3)": "loadings",
    "fa(x, 3)": "loadings",
    "fa(x, 3, fm = 'ml', rotate = 'varimax')": "loadings",
    "fa.parallel(x, plot = FALSE)": "fa.values",
    "principal(x, 0, rotate = 'none')": "loadings",
    "factor.scores(x, psych::principal(x, 3))": "scores",
    "KMO(x)": "MSAi",
    "cortest.bartlett(x)": "chisq",
}
JOBS = [
    Job(
        f"{call}, {n:,} × {p}",
        replace(
            of_psych(call, {}, rules=FACTANAL, printed=False),
            python=Case(call.replace("psych::", "")).port,
        ),
        lambda n=n, p=p: {"x": questionnaire(0, n, p)},
        part=(f"result${name}", Case(f"result${name}").port),
    )
    for call, name in CALLS.items()
    for n, p in SIZES
]
JOBS += [
    Job(
        f"alpha(x), {n:,} × {p}",
        reliability("x, check.keys = TRUE", {}, printed=False),
        lambda n=n, p=p: {"x": questionnaire(0, n, p)},
    )
    for n, p in SIZES
]
