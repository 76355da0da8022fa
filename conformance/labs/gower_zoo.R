# Hierarchical clustering of Zoo by Gower distance
set.seed(1)
data(Zoo, package = "mlbench")
library(cluster)
overview <- summary(Zoo)
overview
gower <- daisy(Zoo[, 1:16], metric = "gower", type = list(symm = c(1:12, 14:16)))
complete <- hclust(gower)
average <- hclust(gower, method = "average")
ward <- agnes(gower, method = "ward")
divisive <- diana(gower)
coefficient <- coef(ward)
faithfulness <- cor(gower, cophenetic(average))
faithfulness
plot(average, hang = -1, cex = 0.5)
rect.hclust(average, k = 7)
groups <- cutree(average, k = 7)
cuts <- cutree(complete, k = 2:5)
low <- cutree(as.hclust(divisive), h = 0.3)
crossed <- table(group = groups, type = Zoo$type)
crossed
quality <- summary(silhouette(groups, gower))$avg.width
