d <- as.dist(matrix(c(0, 0.3, 0.4, 0.7,
                      0.3, 0, 0.5, 0.8,
                      0.4, 0.5, 0, 0.45,
                      0.7, 0.8, 0.45, 0), nrow = 4))
h <- hclust(d, method = "complete")
h$merge
h$height
plot(h, labels = c("b", "a", "d", "c"), hang = -1)
m <- matrix(c(1, 2, 2, 4, 5, 1, 7, 3), ncol = 2, byrow = TRUE, dimnames = list(LETTERS[1:4], c("u", "v")))
D <- as.matrix(dist(m, "manhattan"))
diag(D) <- NA
apply(D, 1, min, na.rm = TRUE)
dimnames(m) <- list(letters[1:4], c("p", "q"))
dend <- as.dendrogram(hclust(dist(m)))
plot(dend, horiz = TRUE)
cutree(hclust(dist(m)), k = 2:3)
binary <- ifelse(m > 2, 1, 0)
dist(binary, method = "binary")
