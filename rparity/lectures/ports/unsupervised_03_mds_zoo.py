"""Metric and non-metric scaling: Zoo

Classical scaling, then Kruskal's method from that start. isoMDS refuses equal rows, so it gets the
distinct ones.
"""

from rparity import *

set_seed(1)
Zoo = data("Zoo")
zoo_classical = cmdscale(dist(Zoo.iloc[:, 0:16]))
plot(zoo_classical, col=Zoo.iloc[:, 16], asp=1, xlab="Axis 1", ylab="Axis 2")
zoo_mds = isoMDS(dist(Zoo.iloc[:, 0:16].drop_duplicates()))
print_r(zoo_mds.stress)
plot(zoo_mds.points, asp=1, xlab="Axis 1", ylab="Axis 2")
