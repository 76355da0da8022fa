library(magrittr)
library(factoextra)
set.seed(7)
res <- USArrests %>%
  scale() %>%
  dist(method = "euclidean") %>%
  hclust(method = "ward.D2")
grp <- res |> cutree(k = 4)
grp |> table() |> prop.table() |> round(2)
km <- mtcars[, c("mpg", "hp", "wt")] %>% scale %>% kmeans(3, nstart = 5)
fviz_cluster(km, data = mtcars[, c("mpg", "hp", "wt")], geom = "point", ellipse.type = "convex") + ggtitle("k = 3") + theme_minimal()
pca <- prcomp(mtcars, scale. = TRUE)
get_eigenvalue(pca)[1:3, ]
var <- get_pca_var(pca)
head(var$contrib[, 1:2], 4)
out <- data.frame(pca$x[, 1:2], cluster = factor(km$cluster), car = rownames(mtcars))
out[order(-out$PC1)[1:3], ]
