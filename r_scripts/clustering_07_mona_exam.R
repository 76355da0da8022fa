# Monothetic analysis: exam
set.seed(1)
exam <- data.frame(
  Q1 = c(1, 1, 0, 1, 1, 0, 1, 1, 0, 1, 1, 0, 1, 1, 1, 1, 1, 1),
  Q2 = c(1, 1, 0, 1, 1, 0, 1, 1, 0, 1, 1, 0, 0, 1, 0, 1, 0, 0),
  Q3 = c(1, 1, 1, 0, 1, 0, 1, 1, 0, 1, 1, 0, 1, 1, 0, 1, 0, 0),
  Q4 = c(1, 0, 1, 1, 0, 1, 1, 0, 1, 1, 0, 1, 1, 1, 0, 0, 0, 1),
  Q5 = c(1, 1, 1, 0, 0, 1, 1, 0, 1, 1, 0, 1, 1, 1, 1, 1, 0, 1),
  Q6 = c(1, 1, 0, 1, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0),
  row.names = c(paste0("S0", 1:9), paste0("S", 10:18)))
require(cluster)
exam.mona <- mona(exam)
exam.mona
plot(exam.mona)
