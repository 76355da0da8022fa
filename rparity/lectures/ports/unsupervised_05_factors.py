"""Factor analysis

Two common factors behind six measures of cars, rotated by varimax.
"""

from rparity import *

set_seed(1)
mtcars = data("mtcars")
fit = factanal(mtcars.iloc[:, 0:6], factors=2)
print_r(fit)
