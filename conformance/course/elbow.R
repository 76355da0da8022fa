# The elbow, written three ways
df <- scale(na.omit(USArrests))
set.seed(123)
wss <- (nrow(df) - 1) * sum(apply(df, 2, var))
for (i in 2:8) wss[i] <- sum(kmeans(df, centers = i, nstart = 10)$withinss)
plot(1:8, wss, type = "b", xlab = "Number of clusters", ylab = "Within groups sum of squares")
k.max <- 6
total <- numeric(k.max)
for (k in 1:k.max) {
  fit <- kmeans(df, k, nstart = 10)
  total[k] <- fit$tot.withinss
  cat(sprintf("k = %d: %8.2f (%.1f%%)\n", k, total[k], 100 * fit$betweenss / fit$totss))
}
again <- sapply(1:k.max, function(k) kmeans(df, k, nstart = 10)$tot.withinss)
grown <- c()
for (k in 2:4) grown <- c(grown, kmeans(df, k)$tot.withinss)
abline(v = 4, lty = 2)
drop <- -diff(total)
which.max(drop) + 1
final <- kmeans(df, 4, nstart = 25)
aggregate(USArrests, by = list(cluster = final$cluster), mean)
dd <- cbind(USArrests, cluster = final$cluster)
head(dd)
