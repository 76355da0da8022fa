# Agglomerative nesting: Zoo
set.seed(1)
data(Zoo, package = "mlbench")
require(cluster)
zoo.agnes <- agnes(Zoo[,1:16])
zoo.groups <- cutree(zoo.agnes,k=4)
zoo.groups
plot(zoo.agnes)
