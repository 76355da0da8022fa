"""Additive trees

The minimum spanning tree, which is what single linkage follows, and the neighbour-joining tree,
whose path lengths fit the distances.
"""

from rparity import *

set_seed(1)
eurodist = data("eurodist")
spanning = mst(eurodist)
plot(spanning, x1=cmdscale(eurodist).iloc[:, 0], x2=cmdscale(eurodist).iloc[:, 1])
joined = nj(eurodist)
plot(joined, "unrooted")
