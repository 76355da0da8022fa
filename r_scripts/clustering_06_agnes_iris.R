# Agglomerative nesting: iris
set.seed(1)
data(iris)
require(cluster)
iris.agnes <- agnes(iris[,1:4])
iris.groups <- cutree(iris.agnes,k=4)
iris.groups
plot(iris.agnes)
