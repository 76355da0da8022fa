"""R's package car: its measures of a model. Its plots are listed with the other plots."""

from rparity.translate.record import pure

RECORDS = [*pure("vif")]
