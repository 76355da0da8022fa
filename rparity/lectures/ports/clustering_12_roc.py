"""The ROC curve

How well fuel economy detects a manual gearbox, at every threshold. The diagonal is random
guessing.
"""

from rparity import *

set_seed(1)
mtcars = data("mtcars")
curve = roc(mtcars.am.to_numpy(), mtcars.mpg.to_numpy())
area = auc(curve)
print_r(area)
plot(curve, print_auc=True)
