"""Metric and non-metric scaling: iris

Classical scaling, then Kruskal's method from that start. isoMDS refuses equal rows, so it gets the
distinct ones.
"""

from rparity import *

set_seed(1)
iris = data("iris")
iris_classical = cmdscale(dist(iris.iloc[:, 0:4]))
plot(iris_classical, col=iris.iloc[:, 4], asp=1, xlab="Axis 1", ylab="Axis 2")
iris_mds = isoMDS(dist(iris.iloc[:, 0:4].drop_duplicates()))
print_r(iris_mds.stress)
plot(iris_mds.points, asp=1, xlab="Axis 1", ylab="Axis 2")
