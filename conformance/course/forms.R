rm(list = ls())
if (!require(cluster)) install.packages("cluster")
source("helpers/spread.R")
set.seed(2)
hexadecimal <- 0x1p-2
spread_of(c(1, 4, 9))
print(total <- sum(1:4))
average <- function(x, ...) mean(x, ...)
average(c(1, NA, 3), na.rm = TRUE)
count <- 0
bump <- function(by = 1) count <<- count + by
bump(); bump(2)
count
first_share <- function(x, n = length(x), label) if (missing(label)) x[1] / n else label
first_share(c(6, 1, 2))
frame <- head(iris, 3)
doubled <- function() { frame$Sepal.Length <- frame$Sepal.Length * 2; frame }
doubled()
frame
linkage <- function(name) switch(name, near = "single", far = , furthest = "complete", stop("unknown"))
linkage("far")
kind <- switch(2, "a", "b")
safe <- tryCatch(linkage("other"), error = function(e) NA)
try(linkage("other"), silent = TRUE)
size <- if (count > 2) { half <- count / 2; half + 1 } else 0
d <- data.frame(a = c(1, 5, 3), b = c(2, 4, 8))
d[cbind(c(1, 3), c(2, 1))] <- NA
d
within(d, { s <- a + b; t <- s * 2 })
transform(d, a = a * 2, u = a)
n <- 2
subset(mtcars, cyl == 6 & gear > n + 2, select = mpg:hp)
subset(head(iris), select = -c(Species, Sepal.Width))
attach(USArrests)
cor(Murder, Rape)
detach(USArrests)
fit <- prcomp(USArrests, scale. = TRUE)
fit$var <- fit$sdev^2
summary(fit)
names(fit)
a <- swiss$Fertility; b <- swiss$Agriculture; e <- swiss$Education
factanal(~ a + b + e, 1)$uniquenesses
g <- c("x", "y", "x")
as.data.frame(table(g))
apply(iris, 2, max)
by(iris$Sepal.Length, iris$Species, mean)
model <- lm(mpg ~ wt + hp, data = mtcars)
summary(model)
scores <- fit$x[, 1:2]
coef(lm(USArrests$Murder ~ scores))
write.csv(head(mtcars, 2), "two_cars.csv")
read.csv("two_cars.csv", row.names = 1)
options(digits = 4)
pi * 1000
cor(swiss[, 1:2])
