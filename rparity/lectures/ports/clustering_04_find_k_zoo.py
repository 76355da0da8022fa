"""Finding k: Zoo

The elbow of the within-cluster sum of squares, the average silhouette width, and the gap
statistic.
"""

from rparity import *

set_seed(1)
Zoo = data("Zoo")
zoo_wss = fviz_nbclust(Zoo.iloc[:, 0:16], kmeans, method="wss")
zoo_wss.show()
zoo_sil = fviz_nbclust(Zoo.iloc[:, 0:16], kmeans, method="silhouette")
zoo_sil.show()
zoo_gap = fviz_nbclust(Zoo.iloc[:, 0:16], kmeans, nstart=25, method="gap_stat", nboot=50)
zoo_gap.show()
