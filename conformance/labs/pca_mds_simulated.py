"""PCA and MDS on simulated data"""

import numpy as np

from rparity import *
from rparity import r

set_seed(2)
group = np.repeat([1, 2, 3], 20)
noise = matrix(rnorm(60 * 5), ncol=5)
x = noise + 2 * group[:, None]
pr_out = prcomp(x, scale_=True)
importance = summary(pr_out)
print_r(importance)
pve = pr_out.sdev**2 / sum(pr_out.sdev**2)
plot(np.cumsum(pve), type="b", ylim=(0, 1), ylab="Cumulative share")
pr_out.rotation = -pr_out.rotation
eigenvalues = get_eigenvalue(pr_out)
projected = predict(pr_out, matrix(rnorm(10), nrow=2))
singular = svd(scale(x)).d
d = dist(x)
classical = cmdscale(d, k=2)
nonmetric = isoMDS(d, trace=False)
start = r.round(pr_out.x[:, 0:2], 2)
mapping = sammon(d, y=start, niter=10, trace=False)
diagram = Shepard(d, pr_out.x[:, 0:2])
plot(classical, col=group, pch=16, asp=1)
