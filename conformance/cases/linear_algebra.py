"""Decompositions that have R's very bits, over each shape for which LAPACK takes another path."""

import numpy as np

from conformance.harness.case import Case
from rparity.verify.compare import BITS

RNG = np.random.default_rng(13)
SHAPES = [(1, 1), (5, 1), (1, 4), (2, 2), (7, 7), (10, 6), (11, 6), (6, 10), (6, 11), (30, 25)]
SHAPES += [(25, 30), (300, 25), (25, 60), (3000, 5)]
SCALES = [1, 5e-5, 3e-9, 1e-13, 7e-18, 4e-22, 2e-26, 1e-30]  # numpy's powers vary by processor
TABLES = [
    *(RNG.normal(size=shape) for shape in SHAPES),
    *(RNG.integers(0, 2, shape).astype(float) for shape in SHAPES),  # with zeros and equal values
    np.eye(5),
    np.zeros((4, 3)),
    np.kron(np.eye(3), RNG.normal(size=(2, 2))),
    RNG.normal(size=(40, 8)) * SCALES,
    RNG.normal(size=(40, 8)) * SCALES[::-1],
    RNG.normal(size=(9, 4)) * 1e150,
    RNG.normal(size=(9, 4)) * 1e-150,
]


def symmetric(n):
    square = RNG.normal(size=(n, n))
    return square + square.T


SQUARES = [symmetric(n) for n in (1, 2, 3, 32, 33, 61, 143, 144, 150, 330)]
SQUARES += [np.eye(4), np.ones((40, 40)), symmetric(5) * 1e100, symmetric(5) * 1e-160]


def bits(codes, matrices):
    return [
        Case(f"{code} # {x.shape}", data={"x": x}, rules=BITS, printed=False)
        for code in codes
        for x in matrices
    ]


CASES = [
    *bits(["svd(x)", "svd(x, 0, 0)", "prcomp(x)$x"], TABLES),
    *(bits([f"svd(x, {len(x)}, {x.shape[1]})"], [x])[0] for x in TABLES[:11]),
    *bits(["eigen(x)$values", "eigen(x)$vectors", "eigen(x, only.values = TRUE)"], SQUARES),
    *bits(
        ["princomp(x)$scores", "princomp(x, cor = TRUE)$scores"],
        [TABLES[5], TABLES[11], TABLES[13], RNG.normal(size=(200, 40))],
    ),
    *bits(["predict(prcomp(x, scale = TRUE), x)", "cmdscale(dist(x), 3)"], TABLES[5:12]),
]
