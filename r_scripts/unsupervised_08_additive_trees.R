# Additive trees
set.seed(1)
data(eurodist)
require(ape)
spanning <- mst(eurodist)
plot(spanning, graph = "nsca")
joined <- nj(eurodist)
plot(joined, "unrooted")
