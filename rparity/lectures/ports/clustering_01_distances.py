"""Distances

Manhattan (L1), Euclidean (L2) and Chebyshev (L-infinity) are all Minkowski distances. Mahalanobis'
distance also allows for the covariance; R returns its square.
"""

from rparity import *
from rparity import r

set_seed(1)
two = matrix([0.0, 3.0, 0.0, 4.0], nrow=2)
l1 = dist(two, "manhattan")
print_r(l1)
l2 = dist(two)
print_r(l2)
l_inf = dist(two, "maximum")
print_r(l_inf)
l3 = dist(two, "minkowski", p=3)
print_r(l3)
USArrests = data("USArrests")
squared = mahalanobis(USArrests, r.colMeans(USArrests), cov(USArrests))
print_r(head(squared))
