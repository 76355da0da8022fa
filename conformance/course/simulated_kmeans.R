# Two shifted clouds, then k-means with one start and with many
set.seed(2)
x <- matrix(rnorm(50 * 2), ncol = 2)
x[1:25, 1] <- x[1:25, 1] + 3
x[1:25, 2] <- x[1:25, 2] - 4
truth <- rep(1:2, each = 25)
km <- kmeans(x, 2, nstart = 20)
km$cluster
par(mfrow = c(1, 2))
plot(x, col = km$cluster + 1, main = "Two clusters", xlab = "", ylab = "", pch = 20, cex = 2)
points(km$centers, col = 2:3, pch = 8, cex = 2)
legend("topright", legend = c("first", "second"), col = 2:3, pch = 20)
table(truth, km$cluster)
once <- kmeans(x, 3, nstart = 1)
often <- kmeans(x, 3, nstart = 20)
c(once$tot.withinss, often$tot.withinss)
cat("Share explained:", round(often$betweenss / often$totss * 100, 1), "%\n")
pca <- prcomp(x)
head(pca$x[, "PC1"])
