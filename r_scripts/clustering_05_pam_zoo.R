# Partitioning around medoids: Zoo
set.seed(1)
data(Zoo, package = "mlbench")
require(cluster)
zoo.pam <- pam(Zoo[,1:16],k = 4)
zoo.pam
plot(zoo.pam,which.plots = 1)
