# k-means: Zoo
set.seed(1)
data(Zoo, package = "mlbench")
zoo.kmean1 <- kmeans(Zoo[,1:16],centers = 4)
zoo.kmean1
zoo.kmean2 <- kmeans(scale(Zoo[,1:16]),centers = 4)
zoo.xtabs1 <- xtabs(~zoo.kmean1$cluster+Zoo[,17])
zoo.xtabs1
zoo.xtabs2 <- xtabs(~zoo.kmean2$cluster+Zoo[,17])
zoo.xtabs2
