"""Linkages

Four ways to measure between clusters, on the same road distances. Centroid linkage takes squared
distances.
"""

from rparity import *

set_seed(1)
eurodist = data("eurodist")
single = hclust(eurodist, "single")
plot(single)
complete = hclust(eurodist, "complete")
plot(complete)
average = hclust(eurodist, "average")
plot(average)
centroid = hclust(eurodist**2, "centroid")
plot(centroid)
