# Additive trees
set.seed(1)
data(eurodist)
require(ape)
spanning <- mst(eurodist)
plot(spanning, x1 = cmdscale(eurodist)[, 1], x2 = cmdscale(eurodist)[, 2])
joined <- nj(eurodist)
plot(joined, "unrooted")
