"""Principal components: Zoo

The scores are the centred data times the eigenvectors of its covariance matrix, up to each
column's sign. As in R, the last call draws on the biplot's second pair of axes.
"""

from rparity import *
from rparity import r

set_seed(1)
Zoo = data("Zoo")
zoo_temp = apply(Zoo.iloc[:, 0:16], 2, lambda o: o - r.mean(o))
zoo_sum = r.sum(zoo_temp.iloc[:, 3])
print_r(zoo_sum)
zoo_eigen = eigen(cov(zoo_temp))
zoo_princ = princomp(zoo_temp)
print_r(zoo_princ.loadings)
zoo_projected = head(zoo_temp @ zoo_eigen.vector)
print_r(zoo_projected)
print_r(head(zoo_princ.scores))
zoo_prcom = prcomp(Zoo.iloc[:, 0:16], scale=False)
print_r(zoo_prcom.rotation)
plot(zoo_princ)
biplot(zoo_princ, cex=0.5)
points(
    zoo_princ.scores.iloc[:, 0], zoo_princ.scores.iloc[:, 1], cex=0.5, pch=16, col=Zoo.iloc[:, 16]
)
