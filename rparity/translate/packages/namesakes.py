"""Functions that we lack, which have the name of another package's function that we have."""

from rparity.translate.record import lacking

_NAMESAKES = {
    "Hmisc": "describe summarize",
    "prettyR": "describe",
    "dlookr": "describe",
    "amap": "pca",
    "labdsv": "pca",
    "mixOmics": "pca",
    "pcaMethods": "pca",
    "PCAtools": "pca biplot screeplot",
    "vegan": "pca",
    "EFAtools": "KMO",
    "Rlof": "lof",
    "som": "som",
    "FNN": "knn",
    "ltm": "factor.scores",
    "arm": "corrplot",
    "mice": "complete",
    "mixtools": "ellipse",
    "raster": "select",
    "signal": "filter",
}
PACKAGES = {
    package: [*lacking(names, f"{package} hides the one that rparity has; use package::name")]
    for package, names in _NAMESAKES.items()
}
