states <- row.names(USArrests)
states[1:5]
names(USArrests)
dim(USArrests)
summary(USArrests)
apply(USArrests, 2, mean)
pr.out <- prcomp(USArrests, scale = TRUE)
names(pr.out)
pr.out$rotation <- -pr.out$rotation
pr.out$x <- -pr.out$x
biplot(pr.out, scale = 0)
pr.var <- pr.out$sdev^2
pve <- pr.var / sum(pr.var)
pve
plot(cumsum(pve), xlab = "Principal Component", ylab = "Cumulative Proportion of Variance Explained", ylim = c(0, 1), type = "b")
sort(abs(pr.out$rotation[, 1]), decreasing = TRUE)
min(which(cumsum(pve) >= 0.9))
summary(pr.out)$importance[2, ]
head(pr.out$x[order(pr.out$x[, "PC1"]), 1:2])
