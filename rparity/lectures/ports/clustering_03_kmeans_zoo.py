"""k-means: Zoo

Four clusters of the 16 traits of the Zoo animals, raw and scaled, against the type.
"""

from rparity import *

set_seed(1)
Zoo = data("Zoo")
zoo_kmean1 = kmeans(Zoo.iloc[:, 0:16], centers=4)
print_r(zoo_kmean1)
zoo_kmean2 = kmeans(scale(Zoo.iloc[:, 0:16]), centers=4)
zoo_xtabs1 = xtabs(zoo_kmean1.cluster, Zoo.iloc[:, 16])
print_r(zoo_xtabs1)
zoo_xtabs2 = xtabs(zoo_kmean2.cluster, Zoo.iloc[:, 16])
print_r(zoo_xtabs2)
