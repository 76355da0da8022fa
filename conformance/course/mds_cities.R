loc <- cmdscale(eurodist)
x <- loc[, 1]
y <- -loc[, 2]
x <- x * sign(x[1]); y <- y * sign(y[1])
plot(x, y, type = "n", asp = 1, xlab = "", ylab = "")
text(x, y, rownames(loc), cex = 0.6)
fit <- cmdscale(eurodist, eig = TRUE, k = 2)
round(fit$GOF, 3)
sum(abs(fit$eig[1:2])) / sum(abs(fit$eig))
D <- as.matrix(eurodist)
n <- nrow(D)
J <- diag(n) - matrix(1 / n, n, n)
B <- -0.5 * J %*% D^2 %*% J
fitted.d <- dist(loc)
stress <- sqrt(sum((eurodist - fitted.d)^2) / sum(eurodist^2))
cat("stress =", format(stress, digits = 3), "\n")
D["Athens", "Rome"]
which(D == max(D), arr.ind = TRUE)
max(abs(D[lower.tri(D)] - fitted.d))
