"""R's package dendextend."""

from rparity.translate.record import plots, pure

RECORDS = [*pure("color_branches dendlist entanglement"), *plots("tanglegram")]
