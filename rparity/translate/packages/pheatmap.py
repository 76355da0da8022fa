"""R's package pheatmap."""

from rparity.translate.record import plots

RECORDS = [*plots("pheatmap", only_in_r=("kmeans_k", "clustering_callback", "filename"))]
