# Finding k: Zoo
set.seed(1)
data(Zoo, package = "mlbench")
require(factoextra)
require(NbClust)
zoo.wss <- fviz_nbclust(Zoo[,1:16], kmeans, method = "wss")
zoo.wss
zoo.sil <- fviz_nbclust(Zoo[,1:16], kmeans, method = "silhouette")
zoo.sil
zoo.gap <- fviz_nbclust(Zoo[,1:16], kmeans, nstart = 25, method = "gap_stat", nboot = 50)
zoo.gap
