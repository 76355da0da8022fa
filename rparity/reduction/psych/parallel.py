"""Parallel analysis (Horn 1965): the eigenvalues of the data beside those of random data."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.random import rnorm
from rparity.numerics.stream import indices, stream_restored
from rparity.numerics.types import Floats
from rparity.reduction.psych.correlation_input import Correlations
from rparity.reduction.psych.extraction import (
    eigenvalues,
    extract,
    reduced,
    squared_multiple_correlations,
)
from rparity.reduction.psych.result import PsychResult, optional
from rparity.values.labels import r_matrix
from rparity.values.numbers import format_number, round_r
from rparity.values.printing import format_frame, format_vector

_COLUMNS = {
    "Original factors": "fa_values",
    "Resampled data": "fa_simr",
    "Simulated data": "fa_sim",
    "Original components": "pc_values",
    "Resampled components": "pc_simr",
    "Simulated components": "pc_sim",
}
_LISTS = {
    "factors": "fa_values",
    "simulated factors": "fa_sim",
    "components ": "pc_values",
    "simulated components": "pc_sim",
}


class Parallel(PsychResult):
    """The result of psych's ``fa.parallel``. What was not asked for is NA."""

    r_class = ("psych", "parallel")

    fa_values: Floats = optional()
    pc_values: Floats = optional()
    pc_sim: Any = optional()  # the mean eigenvalues of normal data
    pc_simr: Any = optional()  # and of resampled data
    fa_sim: Any = optional()
    fa_simr: Any = optional()
    nfact: int | float = optional()
    ncomp: int | float = optional()
    values: pd.DataFrame = optional()  # all random eigenvalues, with a row for each round

    def verdict(self) -> str:
        return (
            f"Parallel analysis suggests that the number of factors =  {format_number(self.nfact)}"
            f"  and the number of components =  {format_number(self.ncomp)} "
        )

    def format(self, digits: int = 2) -> str:
        heading = f"Call: {self.Call}\n{self.verdict()}\n\n Eigen Values of \n"
        if math.isnan(self.nfact + self.ncomp) or not np.ndim(self.fa_simr):
            return heading + "\n".join(
                f"\n eigen values of {title}\n"
                + format_vector(np.ravel(round_r(self[name], digits)))
                for title, name in _LISTS.items()
            )
        count = int(max(self.nfact, self.ncomp, 1))
        table = {
            title: round_r(self[name][:count], digits)
            for title, name in _COLUMNS.items()
            if np.ndim(self[name])
        }
        return heading + format_frame(pd.DataFrame(table))


def factor_eigenvalues(r: Floats, is_random: bool, fm: str, nfactors: int, smc: bool) -> Floats:
    """Return the eigenvalues of the common part. For random data, principal axes start from 1."""
    if smc:
        return eigenvalues(reduced(r, squared_multiple_correlations(r)))
    return extract(r, nfactors, fm, smc=not is_random).values


def parallel_analysis(
    data: Correlations,
    correlate: Callable[[Floats], Floats],
    of_factors: Callable[[Floats, bool], Floats],
    wanted: str,
    n_iter: int,
    sim: bool,
    quant: float,
) -> Parallel:
    """Compare the eigenvalues of components ("pc"), of factors ("fa") or of "both"."""
    p, n = len(data.values), int(data.n_obs)

    def measure(kind: str, r: Floats, is_random: bool) -> Floats:
        return of_factors(r, is_random) if kind == "fa" else eigenvalues(r)

    sources: dict[str, Callable[[], Floats]] = {}
    if (rows := data.rows) is not None:
        sources["simr"] = lambda: _resampled(rows.values, correlate)
    if sim or rows is None:
        sources["sim"] = lambda: np.corrcoef(np.reshape(rnorm(n * p), (p, n)))
    kinds = ["pc"] if wanted == "pc" else ["pc", "fa"]
    drawn: dict[str, list[Floats]] = {f"{k}_{source}": [] for source in sources for k in kinds}
    with stream_restored():  # R draws in other processes, so its own stream does not move
        for _ in range(n_iter):
            for source, draw in sources.items():
                r = draw()
                for kind in kinds:
                    drawn[f"{kind}_{source}"].append(measure(kind, r, is_random=True))
    parts: dict[str, Any] = {
        f"{k}_values": measure(k, data.values, is_random=False) for k in ("fa", "pc")
    }
    parts |= dict.fromkeys(("pc_sim", "pc_simr", "fa_sim", "fa_simr", "nfact", "ncomp"), math.nan)
    for kind, count in (("pc", "ncomp"), ("fa", "nfact")):
        if wanted in (kind, "both"):
            parts |= {f"{kind}_{s}": np.mean(drawn[f"{kind}_{s}"], axis=0) for s in sources}
            chance = np.quantile(drawn[f"{kind}_{list(sources)[-1]}"], quant, axis=0)
            parts[count] = int(np.cumprod(parts[f"{kind}_values"] > chance).sum())
    values = np.hstack([np.array(rounds) for rounds in drawn.values()])
    prefixes = ["C", "F", "CSim", "Fsim"][: len(drawn)]
    names = [f"{prefix}{j}" for prefix in prefixes for j in range(1, p + 1)]
    if wanted == "pc":
        names[p:] = [f"Sim{j + 1}" for j in range(p, len(names))]
    return Parallel.of(parts | {"Call": "", "values": r_matrix(values, None, names)})


def _resampled(values: Floats, correlate: Callable[[Floats], Floats]) -> Floats:
    """Return the correlations of columns that were each resampled apart from the others."""
    n, p = values.shape
    while True:
        picked = np.take_along_axis(values, indices(n, n * p).reshape(p, n).T, axis=0)
        if (np.nanmax(picked, axis=0) > np.nanmin(picked, axis=0)).all():
            return correlate(picked)
