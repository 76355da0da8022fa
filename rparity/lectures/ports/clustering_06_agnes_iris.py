"""Agglomerative nesting: iris

An average-linkage tree, cut into four groups, with its banner and its dendrogram.
"""

from rparity import *

set_seed(1)
iris = data("iris")
iris_agnes = agnes(iris.iloc[:, 0:4])
iris_groups = cutree(iris_agnes, k=4)
print_r(iris_groups)
plot(iris_agnes)
