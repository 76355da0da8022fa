"""R's everyday verbs."""

import rparity.base.summaries  # noqa: F401
from rparity.base.apply import apply
from rparity.base.covariance import cor, cov, sd, var
from rparity.base.frames import aggregate, na_omit
from rparity.base.matrix import matrix
from rparity.base.random import rnorm, runif, sample, set_seed
from rparity.base.reading.readers import read_csv, read_csv2, read_table
from rparity.base.scale import scale
from rparity.base.tables import table, xtabs
from rparity.base.viewing import attr, head, names, print_r

__all__ = [
    "aggregate",
    "apply",
    "attr",
    "cor",
    "cov",
    "head",
    "matrix",
    "na_omit",
    "names",
    "print_r",
    "read_csv",
    "read_csv2",
    "read_table",
    "rnorm",
    "runif",
    "sample",
    "scale",
    "sd",
    "set_seed",
    "table",
    "var",
    "xtabs",
]
