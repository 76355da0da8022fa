# Distances
set.seed(1)
two <- matrix(c(0, 3, 0, 4), nrow = 2)
l1 <- dist(two, "manhattan")
l1
l2 <- dist(two)
l2
l.inf <- dist(two, "maximum")
l.inf
l3 <- dist(two, "minkowski", p = 3)
l3
data(USArrests)
squared <- mahalanobis(USArrests, colMeans(USArrests), cov(USArrests))
head(squared)
