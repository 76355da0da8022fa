"""The methods whose numbers no Python library can repeat, with the library to use instead."""

from rparity.translate.record import lacking

_OTHER_NUMBERS = ", which gives other numbers than R"
_LEARNING = "use Python's library scikit-learn"
PACKAGES = {
    "Rtsne": [*lacking("Rtsne", f"use scikit-learn's TSNE{_OTHER_NUMBERS}")],
    "tsne": [*lacking("tsne", f"use scikit-learn's TSNE{_OTHER_NUMBERS}")],
    "umap": [*lacking("umap", f"use the library umap-learn{_OTHER_NUMBERS}")],
    "uwot": [*lacking("umap", f"use the library umap-learn{_OTHER_NUMBERS}")],
    "h2o": [*lacking("h2o.init as.h2o h2o.kmeans h2o.prcomp h2o.glrm", "use Python's library h2o")],
    "nnet": [*lacking("multinom nnet", _LEARNING)],
    "randomForest": [*lacking("randomForest", _LEARNING)],
    "rpart": [*lacking("rpart", _LEARNING)],
    "lattice": [*lacking("cloud", "use plotnine or matplotlib")],
    "plotly": [*lacking("plot_ly", "use Python's library plotly")],
}
