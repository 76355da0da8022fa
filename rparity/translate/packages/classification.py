"""R's package class."""

from rparity.translate.record import ours

PACKAGES = {"class": [*ours("knn", refuses=("use_all",))]}
