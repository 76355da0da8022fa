"""Hierarchical clustering of Zoo by Gower distance"""

from rparity import *

set_seed(1)
Zoo = data("Zoo")
overview = summary(Zoo)
print_r(overview)
gower = daisy(Zoo.iloc[:, 0:16], metric="gower", type={"symm": [*range(1, 13), 14, 15, 16]})
complete = hclust(gower)
average = hclust(gower, method="average")
ward = agnes(gower, method="ward")
divisive = diana(gower)
coefficient = coef(ward)
faithfulness = cor(gower, cophenetic(average))
print_r(faithfulness)
plot(average, hang=-1, cex=0.5)
rect_hclust(average, k=7)
groups = cutree(average, k=7)
cuts = cutree(complete, k=range(2, 6))
low = cutree(as_hclust(divisive), h=0.3)
crossed = table(group=groups, type=Zoo.type)
print_r(crossed)
quality = summary(silhouette(groups, gower)).avg_width
