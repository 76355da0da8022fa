# Factor analysis
set.seed(1)
data(mtcars)
fit <- factanal(mtcars[, 1:6], factors = 2)
fit
