# Metric and non-metric scaling: iris
set.seed(1)
data(iris)
require(MASS)
iris.classical <- cmdscale(dist(iris[,1:4]))
plot(iris.classical, col = iris[,5], asp = 1, xlab = "Axis 1", ylab = "Axis 2")
iris.mds <- isoMDS(dist(unique(iris[,1:4])))
iris.mds$stress
plot(iris.mds$points, asp = 1, xlab = "Axis 1", ylab = "Axis 2")
