"""Distance-threshold clustering

Points closer than the threshold are linked. The smaller it is, the smaller and more numerous the
clusters.
"""

from rparity import *

set_seed(1)
ruspini = data("ruspini")
fit = threshold_clusters(ruspini, 20)
print_r(fit.size)
plot(fit)
plot(threshold_clusters(ruspini, 8))
