"""Nested and overlapping clusters

A tree's clusters drawn on a scaling solution, like a Venn diagram. ADCLUS instead finds weighted
clusters that may overlap.
"""

from rparity import *

set_seed(1)
eurodist = data("eurodist")
plot_nested_clusters(hclust(eurodist), cmdscale(eurodist))
animals = data("Zoo").iloc[::6, 0:12].drop_duplicates()
fit = adclus(simil(animals), k=4)
print_r(fit)
plot_overlapping_clusters(fit, cmdscale(dist(animals)))
