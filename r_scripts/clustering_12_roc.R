# The ROC curve
set.seed(1)
data(mtcars)
require(pROC)
curve <- roc(mtcars$am, mtcars$mpg)
area <- auc(curve)
area
plot(curve, print.auc = TRUE)
