# Metric and non-metric scaling: Zoo
set.seed(1)
data(Zoo, package = "mlbench")
require(MASS)
zoo.classical <- cmdscale(dist(Zoo[,1:16]))
plot(zoo.classical, col = Zoo[,17], asp = 1, xlab = "Axis 1", ylab = "Axis 2")
zoo.mds <- isoMDS(dist(unique(Zoo[,1:16])))
zoo.mds$stress
plot(zoo.mds$points, asp = 1, xlab = "Axis 1", ylab = "Axis 2")
