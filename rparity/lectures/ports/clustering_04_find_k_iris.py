"""Finding k: iris

The elbow of the within-cluster sum of squares, the average silhouette width, and the gap
statistic.
"""

from rparity import *

set_seed(1)
iris = data("iris")
iris_wss = fviz_nbclust(iris.iloc[:, 0:4], kmeans, method="wss")
iris_wss.show()
iris_sil = fviz_nbclust(iris.iloc[:, 0:4], kmeans, method="silhouette")
iris_sil.show()
iris_gap = fviz_nbclust(iris.iloc[:, 0:4], kmeans, nstart=25, method="gap_stat", nboot=50)
iris_gap.show()
