suppressPackageStartupMessages(library(cluster))
data(ruspini)
d <- dist(ruspini)
avg.sil <- function(k) {
  km <- kmeans(ruspini, centers = k, nstart = 10)
  ss <- silhouette(km$cluster, d)
  mean(ss[, 3])
}
set.seed(1)
ks <- 2:6
widths <- sapply(ks, avg.sil)
names(widths) <- ks
round(widths, 3)
best <- ks[which.max(widths)]
message("best k: ", best)
p <- pam(ruspini, best)
p$medoids
p$silinfo$avg.width
asw <- vector("numeric", 5)
for (k in 2:5) asw[k] <- pam(ruspini, k)$silinfo$avg.width
fits <- list()
for (k in 1:2) fits[[k]] <- kmeans(ruspini, k + 1)
fits[[2]]$size
m <- c("average", "single", "ward")
names(m) <- m
sapply(m, function(x) agnes(ruspini, method = x)$ac)
