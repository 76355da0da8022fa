"""Metric spaces

Road distances can break the triangle inequality. A tree's heights are an ultrametric, and so also
additive.
"""

from rparity import *

set_seed(1)
eurodist = data("eurodist")
print_r(is_metric(eurodist))
heights = cophenetic(hclust(eurodist))
print_r(is_ultrametric(heights))
print_r(is_additive(heights))
print_r(is_additive(dist([[0, 0], [0, 1], [1, 0], [1, 1]])))
