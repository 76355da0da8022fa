"""Partitioning around medoids: iris

Four clusters, each around one of its own members, drawn on the first two components.
"""

from rparity import *

set_seed(1)
iris = data("iris")
iris_pam = pam(iris.iloc[:, 0:4], k=4)
print_r(iris_pam)
plot(iris_pam, which_plots=1)
