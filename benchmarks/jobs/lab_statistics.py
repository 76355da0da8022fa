from dataclasses import replace

from benchmarks.job import Job, blobs
from conformance.cases.course_verbs import translated

# Each call, with a part of its value that is small enough to compare.
CALLS = [
    "as.matrix(anova(lm(V1 ~ ., x)))",
    "as.matrix(psych::describe(x))",
    "psych::corr.test(x)$p",
    "lowess(x$V1, x$V2)",
]
JOBS = [
    Job(f"{call}, {n:,} × {p}", replace(translated(call), data={}, printed=False), blobs(n, p))
    for call in CALLS
    for n, p in [(170, 5), (100_000, 12)]
]
