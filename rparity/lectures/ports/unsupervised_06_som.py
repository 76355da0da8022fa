"""Self-organising maps

A grid of code vectors learns the iris measurements, so that neighbouring units stand for similar
flowers.
"""

from rparity import *

set_seed(1)
iris = data("iris")
fit = som(scale(iris.iloc[:, 0:4]), somgrid(6, 5, "hexagonal"))
print_r(fit)
plot(fit, type="counts")
plot(fit, type="codes")
plot(fit, type="dist.neighbours")
plot(fit, type="mapping", col=iris.Species)
