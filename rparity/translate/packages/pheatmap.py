"""R's package pheatmap."""

from rparity.translate.record import plots

RECORDS = [*plots("pheatmap", writes="filename", only_in_r=("kmeans_k", "clustering_callback"))]
