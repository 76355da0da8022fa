# k-means: iris
set.seed(1)
data(iris)
iris.kmean1 <- kmeans(iris[,1:4],centers = 4)
iris.kmean1
iris.kmean2 <- kmeans(scale(iris[,1:4]),centers = 4)
iris.xtabs1 <- xtabs(~iris.kmean1$cluster+iris[,5])
iris.xtabs1
iris.xtabs2 <- xtabs(~iris.kmean2$cluster+iris[,5])
iris.xtabs2
