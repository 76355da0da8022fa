set.seed(42)
genes <- matrix(0, nrow = 20, ncol = 6)
colnames(genes) <- c(paste("wt", 1:3, sep = ""), paste("ko", 1:3, sep = ""))
rownames(genes) <- paste0("gene", 1:20)
for (i in 1:20) {
  wt <- rnorm(3, mean = sample(10:100, size = 1))
  ko <- rnorm(3, mean = sample(10:100, size = 1))
  genes[i, ] <- c(wt, ko)
}
pca <- prcomp(t(genes), scale = TRUE)
per <- round(pca$sdev[1:2]^2 / sum(pca$sdev^2) * 100, 1)
plot(pca$x[, 1], pca$x[, 2], xlab = paste("PC1 - ", per[1], "%", sep = ""), col = rep(1:2, each = 3))
ranked <- sort(abs(pca$rotation[, 1]), decreasing = TRUE)
top <- names(ranked[1:5])
pca$rotation[top, 1]
spread <- apply(genes, 1, sd)
keep <- genes[spread > median(spread), ]
nrow(keep)
toupper(substr(colnames(genes), 1, 2))
match("gene7", top)
