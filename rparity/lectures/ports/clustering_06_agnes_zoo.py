"""Agglomerative nesting: Zoo

An average-linkage tree, cut into four groups, with its banner and its dendrogram.
"""

from rparity import *

set_seed(1)
Zoo = data("Zoo")
zoo_agnes = agnes(Zoo.iloc[:, 0:16])
zoo_groups = cutree(zoo_agnes, k=4)
print_r(zoo_groups.to_numpy())
plot(zoo_agnes)
