"""Cohesion and separation

The slide's points 1, 2, 4 and 5, in one cluster and then in two. WSS and BSS always add up to the
total sum of squares.
"""

from rparity import *

set_seed(1)
x = [1, 2, 4, 5]
print_r({"WSS": wss(x, [1, 1, 1, 1]), "BSS": bss(x, [1, 1, 1, 1])})
print_r({"WSS": wss(x, [1, 1, 2, 2]), "BSS": bss(x, [1, 1, 2, 2])})
