# Finding k: iris
set.seed(1)
data(iris)
require(factoextra)
require(NbClust)
iris.wss <- fviz_nbclust(iris[,1:4], kmeans, method = "wss")
iris.wss
iris.sil <- fviz_nbclust(iris[,1:4], kmeans, method = "silhouette")
iris.sil
iris.gap <- fviz_nbclust(iris[,1:4], kmeans, nstart = 25, method = "gap_stat", nboot = 50)
iris.gap
