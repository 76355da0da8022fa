"""Benford's law

The first digits of the powers of 2 follow the law. Those of numbers made up uniformly do not.
"""

from rparity import *

set_seed(1)
powers = benford([2**k for k in range(1000)])
print_r(powers)
plot(powers)
print_r(benford(runif(1000, 100, 1000)).conformity)
