"""The `plot` methods for a ROC curve and for first digits. Importing them registers them."""

from rparity.plots.anomaly import first_digits, roc_curve  # noqa: F401
