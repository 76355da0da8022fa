from benchmarks.job import Job, blobs
from conformance.cases.choosing_k import of

# Each call with its package, the part to compare, and its large size.
CALLS = [
    ("e1071", "cmeans(x, 7)", "$centers", 50_000),
    ("fpc", "pamk(x)", "$crit", 1_000),
    ("fpc", "kmeansruns(x, runs = 20)", "$crit", 5_000),
]
JOBS = [
    Job(f"{call}, {n:,} × {p}", of(package, call, part, printed=False), blobs(n, p))
    for package, call, part, large in CALLS
    for n, p in [(170, 5), (large, 12)]
]
