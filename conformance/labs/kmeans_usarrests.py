"""k-means on USArrests, with the choice of k"""

from rparity import *
from rparity import r

set_seed(123)
USArrests = data("USArrests")
arrests = scale(na_omit(USArrests))
spread = apply(USArrests, 2, sd)
distances = get_dist(arrests)
wss = [kmeans(arrests, k, nstart=10).tot_withinss for k in range(1, 9)]
plot(range(1, 9), wss, type="b", pch=19, frame=False, xlab="k", ylab="Within SS")
widths = fviz_nbclust(arrests, kmeans, method="silhouette")
gap = clusGap(arrests, FUN=kmeans, nstart=25, K_max=8, B=20)
print_r(gap)
best = maxSE(gap.Tab["gap"], gap.Tab["SE.sim"], method="firstmax")
gap_plot = fviz_gap_stat(gap)
votes = NbClust(arrests, min_nc=2, max_nc=6, method="kmeans", index="ch")
final = kmeans(arrests, centers=4, nstart=25)
print_r(final)
profile = aggregate(USArrests, by={"cluster": final.cluster}, FUN=r.mean)
print_r(profile)
sil = silhouette(final.cluster, distances)
medoids = pam(arrests, 4)
agreement = table(kmeans=final.cluster, pam=medoids.clustering)
print_r(agreement)
picture = fviz_cluster(final, data=arrests)
