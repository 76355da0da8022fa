"""Stress and goodness of fit

Made-up confusions between twelve hues on a circle, in the manner of Ekman's colours. They become
distances, and scaling finds the circle again.
"""

import numpy as np

from rparity import *

set_seed(1)
angle = np.arange(12) * np.pi / 6
alike = np.exp(np.cos(angle[:, None] - angle)) + matrix(runif(144, 0, 0.1), 12)
d = similarity_to_dist(alike)
fit = isoMDS(d, trace=False)
print_r(stress(d, fit.points))
plot(fit.points, type="n", asp=1, xlab="Axis 1", ylab="Axis 2")
text(fit.points)
plot(Shepard(d, fit.points))
plot(stress_by_dimension(d, 3))
