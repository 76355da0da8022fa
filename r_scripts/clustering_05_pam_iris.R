# Partitioning around medoids: iris
set.seed(1)
data(iris)
require(cluster)
iris.pam <- pam(iris[,1:4],k = 4)
iris.pam
plot(iris.pam,which.plots = 1)
