# Similarities
set.seed(1)
require(proxy)
pair <- rbind(i = c(1, 0, 1), j = c(0, 0, 1))
cosine <- simil(pair, method = "cosine")
cosine
shared <- simil(pair, method = "Russel")
shared
tanimoto <- simil(pair, method = "Jaccard")
tanimoto
linear <- simil(pair, method = "correlation")
linear
