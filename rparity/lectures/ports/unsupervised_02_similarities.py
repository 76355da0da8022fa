"""Similarities

The slide's pair of binary vectors. The names follow proxy, where the slide's Tanimoto coefficient
is Jaccard, and its fraction of shared attributes is Russel.
"""

from rparity import *
from rparity import r

set_seed(1)
pair = r.rbind(i=[1.0, 0.0, 1.0], j=[0.0, 0.0, 1.0])
cosine = simil(pair, method="cosine")
print_r(cosine)
shared = simil(pair, method="Russel")
print_r(shared)
tanimoto = simil(pair, method="Jaccard")
print_r(tanimoto)
linear = simil(pair, method="correlation")
print_r(linear)
