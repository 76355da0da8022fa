# Principal components: Zoo
set.seed(1)
data(Zoo, package = "mlbench")
zoo.temp <- apply(Zoo[,1:16],2,function(o) o-mean(o) )
zoo.sum <- sum(zoo.temp[,4])
zoo.sum
zoo.eigen <- eigen(cov(zoo.temp))
zoo.princ <- princomp(zoo.temp)
zoo.princ$loadings
zoo.projected <- head(zoo.temp %*% zoo.eigen$vector)
zoo.projected
head(zoo.princ$scores)
zoo.prcom <- prcomp(Zoo[,1:16],scale = F)
zoo.prcom$rotation
plot(zoo.princ)
biplot(zoo.princ,cex=0.5)
points(zoo.princ$scores[,1],zoo.princ$scores[,2], cex=0.5,pch=16,col=Zoo[,17])
