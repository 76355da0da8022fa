# Distance-based anomalies
set.seed(1)
data(USArrests)
require(dbscan)
scores <- lof(scale(USArrests), minPts = 6)
loneliest <- rownames(USArrests)[order(-scores)[1:3]]
loneliest
plot(prcomp(USArrests, scale = T)$x[, 1:2], cex = scores^3)
