# PCA and MDS on simulated data
set.seed(2)
library(MASS)
library(factoextra)
group <- rep(1:3, each = 20)
noise <- matrix(rnorm(60 * 5), ncol = 5)
x <- noise + 2 * group
pr.out <- prcomp(x, scale. = TRUE)
importance <- summary(pr.out)
importance
pve <- pr.out$sdev^2 / sum(pr.out$sdev^2)
plot(cumsum(pve), type = "b", ylim = c(0, 1), ylab = "Cumulative share")
pr.out$rotation <- -pr.out$rotation
eigenvalues <- get_eigenvalue(pr.out)
projected <- predict(pr.out, matrix(rnorm(10), nrow = 2))
singular <- svd(scale(x))$d
d <- dist(x)
classical <- cmdscale(d, k = 2)
nonmetric <- isoMDS(d, trace = FALSE)
start <- round(pr.out$x[, 1:2], 2)
mapping <- sammon(d, y = start, niter = 10, trace = FALSE)
diagram <- Shepard(d, pr.out$x[, 1:2])
plot(classical, col = group, pch = 16, asp = 1)
