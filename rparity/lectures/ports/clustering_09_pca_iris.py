"""Principal components: iris

The scores are the centred data times the eigenvectors of its covariance matrix, up to each
column's sign. As in R, the last call draws on the biplot's second pair of axes.
"""

from rparity import *
from rparity import r

set_seed(1)
iris = data("iris")
iris_temp = apply(iris.iloc[:, 0:4], 2, lambda o: o - r.mean(o))
iris_sum = r.sum(iris_temp.iloc[:, 3])
print_r(iris_sum)
iris_eigen = eigen(cov(iris_temp))
iris_princ = princomp(iris_temp)
print_r(iris_princ.loadings)
iris_projected = head(iris_temp @ iris_eigen.vector)
print_r(iris_projected)
print_r(head(iris_princ.scores))
iris_prcom = prcomp(iris.iloc[:, 0:4], scale=False)
print_r(iris_prcom.rotation)
plot(iris_princ)
biplot(iris_princ, cex=0.5)
points(
    iris_princ.scores.iloc[:, 0], iris_princ.scores.iloc[:, 1], cex=0.5, pch=16, col=iris.iloc[:, 4]
)
