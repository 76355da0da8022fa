# k-means on USArrests, with the choice of k
set.seed(123)
data(USArrests)
library(cluster)
library(factoextra)
library(NbClust)
arrests <- scale(na.omit(USArrests))
spread <- apply(USArrests, 2, sd)
distances <- get_dist(arrests)
wss <- sapply(1:8, function(k) kmeans(arrests, k, nstart = 10)$tot.withinss)
plot(1:8, wss, type = "b", pch = 19, frame = FALSE, xlab = "k", ylab = "Within SS")
widths <- fviz_nbclust(arrests, kmeans, method = "silhouette")
gap <- clusGap(arrests, FUN = kmeans, nstart = 25, K.max = 8, B = 20)
gap
best <- maxSE(gap$Tab[, "gap"], gap$Tab[, "SE.sim"], method = "firstmax")
gap.plot <- fviz_gap_stat(gap)
votes <- NbClust(arrests, min.nc = 2, max.nc = 6, method = "kmeans", index = "ch")
final <- kmeans(arrests, centers = 4, nstart = 25)
final
profile <- aggregate(USArrests, by = list(cluster = final$cluster), mean)
profile
sil <- silhouette(final$cluster, distances)
medoids <- pam(arrests, 4)
agreement <- table(kmeans = final$cluster, pam = medoids$clustering)
agreement
picture <- fviz_cluster(final, data = arrests)
