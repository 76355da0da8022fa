"""R's everyday verbs."""

from rparity.base.random import rnorm, runif, sample, set_seed
from rparity.base.scale import scale
from rparity.base.viewing import attr, head, names, print_r

__all__: list[str] = [
    "attr",
    "head",
    "names",
    "print_r",
    "rnorm",
    "runif",
    "sample",
    "scale",
    "set_seed",
]
