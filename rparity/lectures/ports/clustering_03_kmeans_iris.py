"""k-means: iris

Four clusters of the four iris measurements, raw and scaled, against the species.
"""

from rparity import *

set_seed(1)
iris = data("iris")
iris_kmean1 = kmeans(iris.iloc[:, 0:4], centers=4)
print_r(iris_kmean1)
iris_kmean2 = kmeans(scale(iris.iloc[:, 0:4]), centers=4)
iris_xtabs1 = xtabs(iris_kmean1.cluster, iris.iloc[:, 4])
print_r(iris_xtabs1)
iris_xtabs2 = xtabs(iris_kmean2.cluster, iris.iloc[:, 4])
print_r(iris_xtabs2)
