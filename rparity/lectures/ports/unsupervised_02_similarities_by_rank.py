"""Rank correlation and mutual information

Two more similarities, between four animals' traits. Mutual information is in bits.
"""

from rparity import *

set_seed(1)
four = data("Zoo").loc[["bear", "cheetah", "duck", "tuna"]].iloc[:, 0:16]
print_r(simil(four, method="spearman"))
print_r(simil(four, method="mutual information"))
