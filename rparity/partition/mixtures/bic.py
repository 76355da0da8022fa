"""``mclustBIC``: the criterion of every model and number of components."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import numpy as np
import pandas as pd

from rparity.numerics.memory import require_memory
from rparity.numerics.stream import distinct_indices
from rparity.numerics.threads import map_tasks
from rparity.numerics.types import Data, Floats, Ints
from rparity.partition.mixtures.em import Control, Mixture, e_step, m_step, run_em
from rparity.partition.mixtures.models import (
    MULTIVARIATE,
    UNIVARIATE,
    count_parameters,
    fitted_as,
)
from rparity.partition.mixtures.start import starting_partitions
from rparity.values.arguments import as_flag, as_number, r_function, refuse_argument
from rparity.values.conditions import listing
from rparity.values.conditions import warn as give_warning
from rparity.values.data_matrix import as_data_matrix
from rparity.values.labels import is_automatic, r_matrix
from rparity.values.pandas_display import ShownAsInR
from rparity.values.printing import format_matrix, format_vector
from rparity.values.result import Result

_EPSILON = float(np.finfo(np.float64).eps)
_LARGEST_INTEGER = 2**31 - 1
_MOST_TO_MERGE = 2000  # rows; R draws a sample of this size from more


class EmControl(Result):
    """The list that R's ``emControl`` returns."""

    eps: float
    tol: Floats
    itmax: Ints
    equalPro: bool


class MclustBIC(ShownAsInR, pd.DataFrame):  # type: ignore[misc]
    """R's ``mclustBIC`` matrix: a row for each number of components, a column for each model."""

    r_class: ClassVar[tuple[str, ...]] = ("mclustBIC",)
    _metadata: ClassVar[list[str]] = ["_facts", "_subset"]
    _facts: dict[str, Any]
    _subset: Ints | None  # the rows from which EM started, if not from all

    def r_attributes(self) -> dict[str, Any]:
        return {"G": np.array(self.index, np.int64), "modelNames": list(self.columns)} | self._facts

    def ranking(self) -> list[tuple[str, int, float]]:
        """Return each regular fit's model, size and criterion, the best first."""
        table = self.to_numpy()
        fits = [
            (self.columns[j], int(self.index[i]), float(table[i, j]))
            for i, j in np.argwhere(~np.isnan(table))
        ]
        return sorted(fits, key=lambda fit: (-fit[2], fit[0], fit[1]))

    def best(self) -> pd.Series:
        """Return the three best criteria, named as in ``VEV,2``."""
        top = {f"{model},{size}": value for model, size, value in self.ranking()[:3]}
        blanks = min(3, self.size) - len(top)
        return pd.Series([*top.values(), *[np.nan] * blanks], [*top, *[""] * blanks])

    def format(self, digits: int = 7) -> str:
        table = format_matrix(
            self.to_numpy(),
            digits,
            row_names=list(map(str, self.index)),
            column_names=list(self.columns),
        )
        return (
            f"Bayesian Information Criterion (BIC): \n{table}\n\n"
            f"Top 3 models based on the BIC criterion: \n{format_vector(self.best(), digits)}"
        )


class BicSummary(ShownAsInR, pd.Series):  # type: ignore[misc]
    """R's ``summary.mclustBIC``: the best criteria."""

    r_class: ClassVar[tuple[str, ...]] = ("summary.mclustBIC",)

    def format(self, digits: int = 7) -> str:
        values = self.to_numpy()
        table = format_matrix(
            np.array([values, values - values[0]]),
            digits,
            row_names=["BIC", "BIC diff"],
            column_names=list(self.index),
        )
        return f"Best BIC values:\n{table}"


class Fit(NamedTuple):
    mixture: Mixture
    z: Floats  # (G, n)
    loglik: float


@dataclass(frozen=True)
class Search:
    """Data, the mixtures to try on them, and where EM starts."""

    columns: Floats  # (p, n), of the complete rows
    index: pd.Index | None
    names: pd.Index | None
    sizes: list[int]
    models: list[str]
    control: EmControl
    subset: Ints | None
    starts: dict[int, Ints]

    @property
    def rules(self) -> Control:
        (tol, inner_tol), (itmax, inner_itmax) = self.control.tol, self.control.itmax.astype(float)
        return Control(self.control.eps, tol, inner_tol, itmax, inner_itmax, self.control.equalPro)

    def fit(self, model: str, size: int) -> Fit | None:
        """Run EM for one mixture, unless it turns out singular."""
        if size == 1:
            z = np.ones((1, self.columns.shape[1]))
        else:
            z = (self.starts[size] == np.arange(size)[:, None]).astype(np.float64)
        if size > 1 and self.subset is not None:
            sample = np.ascontiguousarray(self.columns[:, self.subset])
            if (first := m_step(sample, model, z, self.rules)) is None:
                return None
            z = e_step(self.columns, first)[0]
        mixture, loglik = run_em(self.columns, model, z, self.rules)
        return Fit(mixture, z, loglik) if np.isfinite(loglik) else None

    def criteria(self, warn: bool) -> MclustBIC:
        """Fit every mixture."""
        p, n = self.columns.shape
        cells = [[(fitted_as(model, size), size) for model in self.models] for size in self.sizes]

        def criterion(job: tuple[str, int]) -> float:
            fit = self.fit(*job)
            penalty = count_parameters(*job, p, self.control.equalPro) * np.log(n)
            return np.nan if fit is None else 2 * fit.loglik - penalty

        jobs = list(dict.fromkeys(job for row in reversed(cells) for job in reversed(row)))
        work = 40 * sum(size for _, size in jobs) * (n * (p * p + 20) + 100 * p**3)
        found = dict(zip(jobs, map_tasks(criterion, jobs, work=work, label="EM"), strict=True))
        if warn and (failed := [f"{m},{g}" for m, g in jobs[::-1] if np.isnan(found[m, g])]):
            give_warning(f"singular covariance in {listing('model', failed)}")
        values = np.array([[found[job] for job in row] for row in cells])
        table = MclustBIC(r_matrix(values, pd.Index(list(map(str, self.sizes))), self.models))
        table._subset = self.subset
        table._facts = {"control": self.control, "warn": warn, "n": n, "d": p, "oneD": p == 1}
        table._facts["criterion"] = "BIC"
        return table


@r_function
def emControl(
    eps: float = _EPSILON,
    tol: Data = (1e-5, _EPSILON**0.5),
    itmax: Data = (_LARGEST_INTEGER, _LARGEST_INTEGER),
    equalPro: bool = False,
) -> EmControl:
    """Set the stopping rules of `Mclust`, as R's ``mclust::emControl`` does.

    Parameters
    ----------
    eps : float
        A variance of this size counts as zero.
    tol : one or two numbers
        The relative change of the log-likelihood at which EM stops, and the like for the inner
        iteration that some models need.
    itmax : one or two numbers
        The most steps of EM, and of the inner iteration.
    equalPro : bool
        Hold the mixing proportions equal.

    Returns
    -------
    EmControl

    Examples
    --------
    >>> emControl(itmax=50).itmax.tolist()
    [50, 2147483647]
    """
    tols = np.resize(as_data_matrix(tol, name="tol").values, 2)
    limits = np.append(as_data_matrix(itmax, name="itmax").values, _LARGEST_INTEGER)[:2]
    if not (0 <= as_number(eps, "eps") < 1 and (tols >= 0).all() and (limits >= 1).all()):
        raise ValueError("'eps' must lie in [0, 1), 'tol' be 0 or more, and 'itmax' 1 or more")
    return EmControl(
        eps=float(eps),
        tol=tols,
        itmax=np.minimum(limits, _LARGEST_INTEGER).astype(np.int64),
        equalPro=as_flag(equalPro, "equalPro"),
    )


@r_function
def mclustBIC(
    data: Data,
    G: Data = None,
    modelNames: Data = None,
    prior: None = None,
    control: EmControl | None = None,
    initialization: Mapping[str, Any] | None = None,
    Vinv: None = None,
    warn: bool = False,
    x: MclustBIC | None = None,
    verbose: bool = False,
) -> MclustBIC:
    """Score Gaussian mixtures by BIC, as R's ``mclust::mclustBIC`` does. Larger is better.

    The models are those of Scrucca, Fop, Murphy and Raftery (2016), "mclust 5", *The R Journal* 8,
    289-317.

    Parameters
    ----------
    data, G, modelNames, prior, control, initialization, warn, x, verbose
        As for `Mclust`.
    Vinv
        The density of a noise component, which is refused.

    Returns
    -------
    MclustBIC
        A DataFrame with NaN where a fit is singular. `summary` and `plot` take it.

    Examples
    --------
    >>> from rparity import data
    >>> mclustBIC(data("iris").iloc[:, 0:4], G=2, modelNames="EII").round(1).to_numpy().tolist()
    [[-1123.4]]
    """
    if Vinv is not None:
        refuse_argument("mclustBIC", "Vinv", "a noise component is not implemented")
    search = plan_search("mclustBIC", data, G, modelNames, prior, control, initialization, x)
    return search.criteria(as_flag(warn, "warn"))


def plan_search(
    function: str,
    data: Data,
    G: Data,
    modelNames: Data,
    prior: None,
    control: EmControl | None,
    initialization: Mapping[str, Any] | None,
    earlier: MclustBIC | None,
) -> Search:
    """Read the arguments that `Mclust` and `mclustBIC` share, and find the starts."""
    if prior is not None:
        refuse_argument(function, "prior", "only maximum likelihood is implemented")
    rows, index, names = _usable_part(data)
    n, p = rows.shape
    if earlier is None:
        subset = _read_subset(function, initialization, n)
    elif isinstance(earlier, MclustBIC) and (earlier._facts["n"], earlier._facts["d"]) == (n, p):
        G = earlier.r_attributes()["G"] if G is None else G
        modelNames = list(earlier.columns) if modelNames is None else modelNames
        control, subset = earlier._facts["control"], earlier._subset
    else:
        raise ValueError("'x' must be what mclustBIC gave for the same data")
    sample = rows if subset is None else rows[subset]
    sizes, models = _read_sizes(G, len(sample)), _read_models(modelNames, n, p)
    job = f"{function} of {n:,} rows"
    require_memory(8 * len(sample) ** 2 + 32 * n * sizes[-1], job, "use a smaller G or subset")
    starts = starting_partitions(sample, [size for size in sizes if size > 1])
    control = emControl(**dict(control or {}))
    return Search(np.array(rows.T, order="C"), index, names, sizes, models, control, subset, starts)


def _usable_part(data: Data) -> tuple[Floats, pd.Index | None, pd.Index | None]:
    """Return the complete rows of the columns that vary, and their labels."""
    table = as_data_matrix(data, text="codes", name="data")
    rows, index = table.by_row(), table.index
    if not (complete := ~np.isnan(rows).any(axis=1)).all():
        rows = rows[complete]
        index = None if index is None or is_automatic(index) else index[complete]
    if len(rows) < 2 or not rows.size:
        raise ValueError(f"a mixture needs a column and 2 complete rows (got {len(rows)} rows)")
    if np.abs(rows).max() > 1e150:
        raise ValueError("NA/NaN/Inf in foreign function call: 'data' has infinite or huge values")
    if not (varies := np.ptp(rows, axis=0) > 0).any():
        raise ValueError("all rows of 'data' are equal, so every mixture is singular")
    return rows[:, varies], index, None if table.columns is None else table.columns[varies]


def _read_subset(function: str, initialization: Mapping[str, Any] | None, n: int) -> Ints | None:
    given = {name: value for name, value in (initialization or {}).items() if value is not None}
    for name in given.keys() - {"subset"}:
        refuse_argument(function, f"initialization[{name!r}]", "only 'subset' is implemented")
    if not given:
        return distinct_indices(n, _MOST_TO_MERGE)[0] if n > _MOST_TO_MERGE else None
    chosen = np.ravel(given["subset"])
    if chosen.dtype == np.bool_ and len(chosen) == n:
        chosen = np.flatnonzero(chosen) + 1
    if len(chosen) < 2 or not np.isin(chosen, np.arange(1, n + 1)).all():
        raise ValueError(f"'subset' must pick at least 2 rows, by their numbers from 1 to {n}")
    return chosen.astype(np.int64) - 1


def _read_sizes(G: Data, n: int) -> list[int]:
    wanted = np.arange(1, 10) if G is None else np.unique(as_data_matrix(G, name="G").values)
    if not (len(wanted) and (wanted >= 1).all() and wanted[0] <= n):
        raise ValueError(f"G must be positive, and at most the {n} rows (got {G})")
    return np.unique(wanted[wanted <= n].astype(np.int64)).tolist()


def _read_models(modelNames: Data, n: int, p: int) -> list[str]:
    known = UNIVARIATE if p == 1 else MULTIVARIATE
    if modelNames is None:
        return list(known if n > p else known[:6])
    models = list(dict.fromkeys(np.ravel(modelNames).tolist()))
    if not models or not set(models) <= set(known):
        raise ValueError(
            f"invalid model name: these data take {', '.join(known)} (got {modelNames!r})"
        )
    return models
