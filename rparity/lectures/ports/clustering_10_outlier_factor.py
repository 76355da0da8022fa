"""Distance-based anomalies

The local outlier factor is about 1 inside a cluster, and larger where a point is lonelier than its
neighbours.
"""

from rparity import *
from rparity import r

set_seed(1)
USArrests = data("USArrests")
scores = lof(scale(USArrests), minPts=6)
loneliest = USArrests.index[r.order(-scores)[:3] - 1].tolist()
print_r(loneliest)
plot(prcomp(USArrests, scale=True).x.iloc[:, 0:2], cex=scores**3)
