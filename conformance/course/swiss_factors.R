R <- cor(swiss)
round(R, 2)
pc <- princomp(swiss, cor = TRUE)
summary(pc)
pc$loadings[, 1:2]
screeplot(pc, type = "lines")
lambda <- pc$sdev^2
kept <- sum(lambda > 1)
if (kept >= 2) {
  cat("Keep", kept, "components\n")
} else {
  cat("One is enough\n")
}
round(cor(swiss, pc$scores[, 1:kept]), 2)
new <- swiss[1:2, ]
predict(pc, new)[, 1]
i <- 1
while (sum(lambda[1:i]) / sum(lambda) < 0.8) i <- i + 1
i
results <- data.frame(k = 1:6, variance = lambda, cumulative = cumsum(lambda) / sum(lambda))
print(results, digits = 3)
