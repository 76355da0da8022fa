rm(list = ls())
options(warn = -1)
towns <- read.csv("towns.csv", header = TRUE, stringsAsFactors = TRUE)
head(towns, 3)
row.names(towns) <- towns$city
towns <- towns[, -1]
sum(is.na(towns))
towns$age[is.na(towns$age)] <- mean(towns$age, na.rm = TRUE)
num <- towns[, sapply(towns, is.numeric)]
z <- scale(num)
groups <- cutree(hclust(dist(z), "ward.D2"), k = 3)
towns$group <- factor(groups)
table(Group = towns$group, Region = towns$region)
tapply(towns$income, towns$group, mean)
aggregate(. ~ group, data = towns[, -4], FUN = mean)
subset(towns, group == 1 & income > 28, select = c(income, age))
rownames(towns)[groups == 2]
with(towns, cor(income, size))
split(rownames(towns), groups)
