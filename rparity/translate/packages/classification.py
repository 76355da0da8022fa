"""R's packages class, caret and e1071."""

from rparity.translate.record import lacking, ours, pure

PACKAGES = {
    "class": [*ours("knn", refuses=("use_all",))],
    "caret": [
        *ours("createDataPartition"),
        *pure("preProcess confusionMatrix"),
        *pure("findCorrelation", prints=True),
        *pure("nearZeroVar dummyVars"),
        *lacking("train", "use Python's library scikit-learn"),
    ],
    "e1071": [*ours("cmeans", prints=True)],
}
