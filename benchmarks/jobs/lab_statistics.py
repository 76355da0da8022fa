from dataclasses import replace

from benchmarks.job import Job, blobs
from conformance.cases.course_verbs import translated

# Each call, with a part of its value that is small enough to compare.
CALLS = [
    "as.matrix(anova(lm(V1 ~ ., x)))",
    "as.matrix(psych::describe(x))",
    "psych::corr.test(x)$p",
    "lowess(x$V1, x$V2)",
    "wilcox.test(x$V1, x$V2)$p.value",
    "var.test(x$V1, x$V2)$p.value",
    "pairwise.t.test(x$V1, cut(x$V2, 4))$p.value",
    "confint(lm(V1 ~ V2 * V3, x))",
    "car::vif(lm(V1 ~ ., x))",
    "caret::nearZeroVar(x, saveMetrics = TRUE)$freqRatio",
    "rgamma(nrow(x), 2)",
]
JOBS = [
    Job(f"{call}, {n:,} × {p}", replace(translated(call), data={}, printed=False), blobs(n, p))
    for call in CALLS
    for n, p in [(170, 5), (100_000, 12)]
]
