"""Model-based anomalies

Three models of what is normal, and the three states that each fits worst: one Gaussian cloud, four
cluster centres, and a plane of two components.
"""

from rparity import *

set_seed(1)
arrests = scale(data("USArrests"))
print_r(mahalanobis_scores(arrests).nlargest(3))
print_r(centre_distance_scores(arrests, kmeans(arrests, 4, nstart=25)).nlargest(3))
print_r(reconstruction_scores(data("USArrests"), k=2, scale=True).nlargest(3))
