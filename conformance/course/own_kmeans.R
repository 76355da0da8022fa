# Lloyd's algorithm by hand
euclid <- function(a, b) sqrt(sum((a - b)^2))
my.kmeans <- function(x, k, max.iter = 10) {
  stopifnot(k > 1)
  if (k > nrow(x)) stop("more clusters than rows")
  centers <- x[sample(nrow(x), k), ]
  cluster <- rep(0, nrow(x))
  for (iter in 1:max.iter) {
    d <- matrix(NA, nrow(x), k)
    for (i in 1:nrow(x)) {
      for (j in 1:k) d[i, j] <- euclid(x[i, ], centers[j, ])
    }
    new <- apply(d, 1, which.min)
    if (all(new == cluster)) break
    cluster <- new
    for (j in 1:k) centers[j, ] <- colMeans(x[cluster == j, , drop = FALSE])
  }
  list(cluster = cluster, centers = centers, iter = iter)
}
set.seed(10)
x <- cbind(c(1, 1, 0, 5, 6, 4), c(4, 3, 4, 1, 2, 0))
res <- my.kmeans(x, 2)
res
labels <- sample(1:2, nrow(x), replace = TRUE)
centroid1 <- c(mean(x[labels == 1, 1]), mean(x[labels == 1, 2]))
