"""R's options that change how numbers are printed."""

DEFAULTS = {"digits": 7, "scipen": 0}
OPTIONS = dict(DEFAULTS)
