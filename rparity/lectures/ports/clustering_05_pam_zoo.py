"""Partitioning around medoids: Zoo

Four clusters, each around one of its own members, drawn on the first two components.
"""

from rparity import *

set_seed(1)
Zoo = data("Zoo")
zoo_pam = pam(Zoo.iloc[:, 0:16], k=4)
print_r(zoo_pam)
plot(zoo_pam, which_plots=1)
