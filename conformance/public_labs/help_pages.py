"""Write the examples of R's help pages as labs, for scoring.

Run ``python -m conformance.public_labs.help_pages FOLDER``.
The examples belong to R and its packages. Keep the folder outside the repository.
"""

import argparse
import subprocess
from pathlib import Path

# The pages of the methods of clustering and dimension reduction, by package.
PAGES = {
    "stats": "dist hclust cutree as.hclust cophenetic rect.hclust order.dendrogram "
    "reorder.dendrogram kmeans mahalanobis prcomp princomp summary.princomp biplot.princomp "
    "screeplot cmdscale factanal varimax heatmap",
    "cluster": "pam clara fanny agnes diana mona daisy silhouette clusGap pltree bannerplot",
    "MASS": "isoMDS sammon",
    "factoextra": "hcut hkmeans eclust get_clust_tendency",
    "dbscan": "kNNdist",
    "mclust": "adjustedRandIndex",
    "psych": "KMO",
}
_WRITE = """given <- commandArgs(TRUE)
lines <- example(given[2], given[1], character.only = TRUE, give.lines = TRUE)
writeLines(c(sprintf("library(%s)", given[1]), lines), given[3])"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    for package, topics in PAGES.items():
        for topic in topics.split():
            lab = folder / f"{package}-{topic}" / "example.R"
            lab.parent.mkdir(parents=True)
            lab.with_name("LAB").write_text(lab.name)
            subprocess.run(["Rscript", "-e", _WRITE, package, topic, lab], check=True)


if __name__ == "__main__":
    main()
