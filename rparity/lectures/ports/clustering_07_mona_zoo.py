"""Monothetic analysis: Zoo

Animals are split by one yes-or-no trait at a time, so the count of legs is left out.
"""

from rparity import *

set_seed(1)
Zoo = data("Zoo")
zoo_mona = mona(Zoo.drop(columns=["legs", "type"]))
print_r(zoo_mona)
plot(zoo_mona)
