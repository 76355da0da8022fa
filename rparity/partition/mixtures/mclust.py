"""``Mclust``: the Gaussian mixture with the best BIC."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Data, Floats, Ints
from rparity.partition.mixtures.bic import BicSummary, EmControl, MclustBIC, emControl, plan_search
from rparity.partition.mixtures.em import m_step
from rparity.partition.mixtures.models import (
    IteratedParameters,
    Parameters,
    count_parameters,
    describe,
    fitted_as,
    report_parameters,
)
from rparity.partition.partition import format_sizes
from rparity.values.arguments import as_flag, r_function, variable_name
from rparity.values.generics import summary
from rparity.values.labels import index_of, numbered, per_row, r_names
from rparity.values.numbers import as_text
from rparity.values.printing import format_matrix, format_vector
from rparity.values.result import Result

_TITLE = "Gaussian finite mixture model fitted by EM algorithm"
_SETTLED = float(np.finfo(np.float64).eps) ** 0.5


class MclustFit(Result):
    """R's ``Mclust`` object."""

    r_class = ("Mclust",)
    _synonyms = {"cluster": "classification", "clustering": "classification"}  # noqa: RUF012

    call: str = ""
    data: pd.DataFrame | Floats
    modelName: str
    n: int
    d: int
    G: int
    BIC: MclustBIC  # of all the mixtures that were tried
    loglik: float
    df: int
    bic: float
    icl: float
    hypvol: float = np.nan
    parameters: Parameters
    z: pd.DataFrame | Floats  # (n, G): the probability that a row belongs to a component
    classification: pd.Series | Ints
    uncertainty: pd.Series | Floats

    def format(self, digits: int = 7) -> str:
        return (
            f"'Mclust' model object: ({self.modelName},{self.G}) \n\n"
            f"Available components: \n{format_vector(self.keys())}"
        )


class MclustSummary(Result):
    """R's ``summary.Mclust``."""

    r_class = ("summary.Mclust",)

    title: str = _TITLE
    n: int
    d: int
    G: int
    modelName: str
    loglik: float
    df: int
    bic: float
    icl: float
    pro: pd.Series
    mean: Any
    variance: Any
    noise: bool = False
    prior: None = None
    printParameters: bool
    printClassification: bool
    classification: Any

    def format(self, digits: int = 7) -> str:
        rule = "-" * len(self.title)
        scores = format_matrix(
            np.array([[self.loglik, self.n, self.df, self.bic, self.icl]]),
            digits,
            row_names=[""],
            column_names=["log-likelihood", "n", "df", "BIC", "ICL"],
        )
        parts = [
            f"{rule} \n{self.title} \n{rule} ",
            f"Mclust {self.modelName} ({describe(self.modelName)}) model with {self.G} "
            f"{'components' if self.G > 1 else 'component'}: ",
            scores,
        ]
        if self.printClassification:
            sizes = format_sizes(np.asarray(self.classification, np.int64), np.arange(self.G) + 1)
            parts.append(f"Clustering table:{sizes}")
        if self.printParameters:
            write = format_vector if self.d == 1 else format_matrix
            means = [self.mean] if isinstance(self.mean, float) else self.mean
            parts += [
                f"Mixing probabilities:\n{format_vector(self.pro, digits)}",
                f"Means:\n{write(means, digits)}",
                f"Variances:\n{self._format_variances(digits)}",
            ]
        return "\n\n".join(parts)

    def _format_variances(self, digits: int) -> str:
        if self.d == 1:
            return format_vector(self.variance, digits)
        names = r_names(index_of(self.mean))
        return "\n".join(
            f"[,,{k + 1}]\n"
            + format_matrix(self.variance[:, :, k], digits, row_names=names, column_names=names)
            for k in range(self.G)
        )


@r_function
def Mclust(
    data: Data,
    G: Data = None,
    modelNames: Data = None,
    prior: None = None,
    control: EmControl | None = None,
    initialization: Mapping[str, Any] | None = None,
    warn: bool = False,
    x: MclustBIC | None = None,
    verbose: bool = False,
) -> MclustFit:
    """Cluster by the Gaussian mixture that has the best BIC, as R's ``mclust::Mclust`` does.

    The models are those of Scrucca, Fop, Murphy and Raftery (2016), "mclust 5", *The R Journal* 8,
    289-317, and of Celeux and Govaert (1995), "Gaussian parsimonious clustering models", *Pattern
    Recognition* 28, 781-793. EM starts from a hierarchical clustering. From more than 2,000 rows
    that takes a random sample, so call `set_seed` first.

    Parameters
    ----------
    data : DataFrame, matrix or vector
        As in R, rows with missing values and constant columns are left out.
    G : number or list of numbers, optional
        The numbers of components to try; by default 1 to 9.
    modelNames : str or list of str, optional
        The models to try; by default all. The three letters say whether the components' volumes,
        shapes and orientations are Equal, Varying or those of the Identity: EII, VII, EEI, VEI,
        EVI, VVI, EEE, VEE, EVE, VVE, EEV, VEV, EVV and VVV. One column takes E and V.
    prior
        R's Bayesian regularisation, which is refused.
    control : EmControl, optional
        The stopping rules, from `emControl`.
    initialization : dict, optional
        ``{"subset": rows}`` starts from these rows, numbered from 1. R's ``hcPairs`` and ``noise``
        are refused.
    warn : bool
        Name the fits that are singular, in one warning.
    x : MclustBIC, optional
        Use the models, the start and the rules of this result of `mclustBIC`.
    verbose : bool
        This has no effect: slow work always shows a bar in a terminal or notebook.

    Returns
    -------
    MclustFit
        With ``modelName``, ``G``, ``BIC``, ``loglik``, ``bic``, ``icl``, ``parameters``, ``z``,
        ``classification``, ``uncertainty`` and more. `summary`, `predict`, `plot` and
        `fviz_mclust` take it.

    Examples
    --------
    >>> from rparity import data
    >>> fit = Mclust(data("iris").iloc[:, 0:4], G=[1, 2], modelNames=["EII", "VEV"])
    >>> fit.modelName, fit.G
    ('VEV', 2)
    """
    search = plan_search("Mclust", data, G, modelNames, prior, control, initialization, x)
    table = search.criteria(as_flag(warn, "warn"))
    if not (ranking := table.ranking()):
        raise ValueError("every model is singular: try fewer components, or a simpler model")
    model, size, bic = ranking[0]
    model, columns = fitted_as(model, size), search.columns
    fit = search.fit(model, size)
    assert fit is not None
    mixture, kind = fit.mixture, IteratedParameters if size > 1 else Parameters
    is_unsettled = np.square(mixture.shares - fit.z.mean(axis=1)).sum() > _SETTLED
    if is_unsettled and model not in ("VEE", "EVE", "VVE", "VEV"):  # R takes one more M step
        usual = replace(search, control=emControl()).rules
        mixture, kind = m_step(columns, model, fit.z, usual) or mixture, Parameters
    names = search.names
    if names is None and len(columns) > 1 and (variable := variable_name(data)):
        names = numbered(variable, len(columns))
    is_restepped = mixture is not fit.mixture
    parameters = kind(**report_parameters(mixture, model, columns, fit.z, names, is_restepped))
    surest = fit.z.max(axis=0)
    return MclustFit(
        data=per_row(columns.T.copy(), search.index, search.names),
        modelName=parameters.variance.modelName,
        n=columns.shape[1],
        d=len(columns),
        G=size,
        BIC=table,
        loglik=fit.loglik,
        df=count_parameters(model, size, len(columns), search.control.equalPro),
        bic=bic,
        icl=bic + 2 * float(np.log(surest).sum()),
        parameters=parameters,
        z=per_row(fit.z.T.copy(), search.index),
        classification=per_row(fit.z.argmax(axis=0) + 1, search.index),
        uncertainty=per_row(1 - surest, search.index),
    )


@summary.register
def _summarise_mclust(
    object: MclustFit, classification: bool = True, parameters: bool = False
) -> MclustSummary:
    found, numbers = object.parameters, numbered("", object.G)
    variance = found.variance["sigma" if object.d > 1 else "sigmasq"]
    if object.d == 1 and object.G > 1:
        variance = pd.Series(variance, numbers)
    groups = pd.Categorical(np.asarray(object.classification), np.arange(object.G) + 1)
    index, is_shown = index_of(object.classification), as_flag(classification, "classification")
    groups = groups if index is None else pd.Series(groups, index)
    scores = ("n", "d", "G", "modelName", "loglik", "df", "bic", "icl")
    return MclustSummary(
        **{name: object[name] for name in scores},
        pro=pd.Series(found.pro, numbers),
        mean=found.mean,
        variance=variance,
        printParameters=as_flag(parameters, "parameters"),
        printClassification=is_shown,
        classification=groups if is_shown else None,
    )


class BestMixture(Result):
    """R's ``summary.mclustBIC`` with data: the best criteria, and the fit that has the first."""

    r_class = ("summary.mclustBIC",)
    modelName: str
    n: int
    d: int
    G: int
    bic: float
    loglik: float
    parameters: Parameters
    z: Any
    classification: Any
    uncertainty: Any
    _best: BicSummary

    def format(self, digits: int = 7) -> str:
        title = f"Classification table for model ({self._best.index[0]}): "
        sizes = format_sizes(np.asarray(self.classification))
        return f"{self._best.format(digits)}\n\n{title}\n{sizes}"


@summary.register(MclustBIC)
@r_function
def _summarise_bic(
    object: MclustBIC, data: Data = None, G: Data = None, modelNames: Data = None
) -> BicSummary | BestMixture:
    """Give the best criteria among `G` and `modelNames` and, with `data`, the best mixture."""
    sizes = list(object.index) if G is None else [as_text(size) for size in np.ravel(G).tolist()]
    models = list(object.columns) if modelNames is None else np.ravel(modelNames).tolist()
    if not (set(sizes) <= set(object.index) and set(models) <= set(object.columns)):
        raise ValueError("'G' and 'modelNames' must be among those of the table")
    table = MclustBIC(object.loc[sizes, models])
    if data is None:
        return BicSummary(table.best())
    if not (ranking := table.ranking()):
        raise ValueError("every model is singular: try fewer components, or a simpler model")
    fit = Mclust(data, ranking[0][1], ranking[0][0], x=object)
    names = "modelName n d G bic loglik parameters z classification uncertainty"
    return BestMixture(
        **{name: fit[name] for name in names.split()}, _best=BicSummary(table.best())
    )
