"""R's package psych."""

from rparity.translate.record import lacking, plots, pure

_FA_DEFAULTS = ("n_iter", "covar", "missing", "impute", "symmetric", "p", "np_obs")
RECORDS = [
    *pure("KMO"),
    *pure("cortest.bartlett", refuses=("diag",)),
    *pure("principal", refuses=("covar",)),
    *pure("fa", refuses=_FA_DEFAULTS),
    *plots("fa.parallel", random=True, prints=True, refuses=("error_bars", "se_bars")),
    *lacking("fa.diagram", "print the fit with cut=0.3 and sort=True"),
]
