# Monothetic analysis: Zoo
set.seed(1)
data(Zoo, package = "mlbench")
require(cluster)
zoo.mona <- mona(Zoo[,c(1:12,14:16)])
zoo.mona
plot(zoo.mona)
