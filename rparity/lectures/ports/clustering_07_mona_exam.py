"""Monothetic analysis: exam

Students are split by one question at a time. The slides never define exam, so this one is made up.
"""

from rparity import *

set_seed(1)
exam = data("exam")
exam_mona = mona(exam)
print_r(exam_mona)
plot(exam_mona)
