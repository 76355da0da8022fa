from conformance.harness.case import Case

ARRESTS = "scale(USArrests)"
GAP = "clusGap(ruspini, kmeans, K.max = 8, B = 30, nstart = 10, verbose = FALSE)"

GALLERY = [
    Case("fviz_cluster(kmeans(iris4, centers = 3), iris4, geom = 'point')"),
    Case("plot(pam(iris4, k = 4), which.plots = 1)"),
    Case("plot(pam(iris4, k = 4), which.plots = 2)"),
    Case("clusplot(clara(ruspini, 4), color = TRUE, shade = TRUE, labels = 4, lines = 0)"),
    Case("plot(silhouette(pam(eurodist, 3)), col = 2:4, max.strlen = 12)"),
    Case(f"plot({GAP}, main = 'Gap statistic')"),
    Case("fviz_nbclust(iris4, kmeans, method = 'wss')"),
    Case("fviz_nbclust(iris4, kmeans, method = 'silhouette')"),
    Case(f"fviz_gap_stat({GAP})"),
    Case(f"fviz_nbclust(NbClust({ARRESTS}, max.nc = 8, method = 'ward.D2'))"),
    Case(f"fviz_cluster(kmeans({ARRESTS}, 4, nstart = 25), {ARRESTS}, repel = TRUE)"),
    Case("fviz_cluster(pam(iris4, 3), geom = 'point', ellipse.type = 't', palette = 'jco')"),
    Case(f"fviz_silhouette(hcut({ARRESTS}, 4))"),
    Case("", "plot(threshold_clusters(ruspini, 11))"),
]
