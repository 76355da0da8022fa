# Principal components: iris
set.seed(1)
data(iris)
iris.temp <- apply(iris[,1:4],2,function(o) o-mean(o) )
iris.sum <- sum(iris.temp[,4])
iris.sum
iris.eigen <- eigen(cov(iris.temp))
iris.princ <- princomp(iris.temp)
iris.princ$loadings
iris.projected <- head(iris.temp %*% iris.eigen$vector)
iris.projected
head(iris.princ$scores)
iris.prcom <- prcomp(iris[,1:4],scale = F)
iris.prcom$rotation
plot(iris.princ)
biplot(iris.princ,cex=0.5)
points(iris.princ$scores[,1],iris.princ$scores[,2], cex=0.5,pch=16,col=iris[,5])
