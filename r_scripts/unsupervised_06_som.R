# Self-organising maps
set.seed(1)
data(iris)
require(kohonen)
fit <- som(scale(iris[, 1:4]), somgrid(6, 5, "hexagonal"))
fit
plot(fit, type = "counts")
plot(fit, type = "codes")
plot(fit, type = "dist.neighbours")
plot(fit, type = "mapping", col = iris$Species)
