set.seed(99)
n <- 30
centres <- c(0, 4, 8)
pts <- data.frame(x = rnorm(n, mean = rep(centres, each = 10)), y = runif(n, -1, 1))
pts$truth <- gl(3, 10)
tries <- replicate(5, kmeans(pts[, 1:2], 3)$tot.withinss)
range(tries)
rand.index <- function(a, b) {
  same.a <- outer(a, a, "==")
  same.b <- outer(b, b, "==")
  mean((same.a == same.b)[upper.tri(same.a)])
}
cl <- kmeans(pts[c("x", "y")], 3, nstart = 5)$cluster
rand.index(cl, as.integer(pts$truth))
rows <- lapply(2:4, function(k) data.frame(k = k, wss = kmeans(pts[, 1:2], k)$tot.withinss))
do.call(rbind, rows)
acc <- data.frame()
for (k in 2:3) acc <- rbind(acc, data.frame(k = k, size = max(kmeans(pts$x, k)$size)))
acc
train <- sample(1:n, 0.8 * n)
test <- pts[-train, ]
setdiff(1:n, train)
pmax(test$y, 0)
