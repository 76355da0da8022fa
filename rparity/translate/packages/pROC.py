"""R's package pROC."""

from rparity.translate.record import pure

RECORDS = [*pure("roc auc")]
