"""The cluster package's kind of `Dist`, which ``daisy`` returns and ``pam`` and ``agnes`` keep."""

from collections.abc import Sequence
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

from rparity.numerics.types import Floats
from rparity.proximity.triangle import Dist
from rparity.values.generics import summary
from rparity.values.numbers import signif
from rparity.values.quartiles import SIX_NAMES, format_six_numbers, six_numbers
from rparity.values.result import Result, component

_NA_MESSAGE = "NA-values in the dissimilarity matrix !"


class Dissimilarity(Dist):
    """A `Dist` that also records its ``Metric`` and, for mixed data, the columns' ``Types``."""

    r_class: ClassVar[tuple[str, ...]] = ("dissimilarity", "dist")

    def __init__(
        self,
        values: Floats,
        Size: int,
        Labels: pd.Index | None = None,
        *,
        Metric: str = "unspecified",
        Types: Sequence[str] | None = None,
    ) -> None:
        self.Labels = Labels  # first, as in R's order of the attributes
        super().__init__(values, Size, Labels, Diag=None, Upper=None)
        self.Metric, self.Types = Metric, Types

    @classmethod
    def measured(cls, values: Floats, size: int, labels: pd.Index | None, metric: str) -> Self:
        """Return what a clustering measured itself. `summary` shows its attributes' own order."""
        made = cls(values, size, labels, Metric=metric)
        vars(made)["Labels"] = vars(made).pop("Labels")
        return made

    def r_attributes(self) -> dict[str, Any]:
        found = super().r_attributes()
        return found | {"NA.message": _NA_MESSAGE} if np.isnan(self.values).any() else found

    def format(
        self, digits: int = 7, *, diag: bool | None = None, upper: bool | None = None
    ) -> str:
        table = super().format(digits, diag=diag, upper=upper)
        return f"Dissimilarities :\n{table}\n\n{_footer(self.Metric, self.Types, self.Size)}"


class DissimilaritySummary(Result):
    """R's ``summary.dissimilarity``."""

    r_class = ("summary.dissimilarity",)

    summ: pd.Series  # the six-number summary, and the count of NA if there is any
    n: int
    NA_message: str | None = component(optional=True, default=None)
    Labels: pd.Index | None = component(optional=True, default=None)
    Size: int
    Diag: bool | None = component(optional=True, default=None)
    Upper: bool | None = component(optional=True, default=None)
    method: str | None = component(optional=True, default=None)
    p: float | None = component(optional=True, default=None)
    Metric: str
    Types: Sequence[str] | None = component(optional=True, default=None)
    _order: tuple[str, ...] = ()  # of the attributes, which depends on what made them

    def keys(self) -> list[str]:
        places = {name: place for place, name in enumerate(self._order)}
        return sorted(super().keys(), key=lambda name: places.get(name, -1))

    def format(self, digits: int = 7) -> str:
        six = signif(self.summ.to_numpy()[:6], max(3, digits - 2))
        numbers = format_six_numbers(six, n_missing=int(self.summ.get("NA's", 0)))
        footer = _footer(self.Metric, self.Types, self.Size)
        return f"{self.n} dissimilarities, summarized :\n{numbers}\n{footer}"


@summary.register
def summarise_dissimilarity(object: Dissimilarity) -> DissimilaritySummary:
    values = object.condensed()
    summ = pd.Series(signif(six_numbers(values), 5), index=SIX_NAMES)
    if n_missing := int(np.isnan(values).sum()):
        summ["NA's"] = n_missing
    kept = object.r_attributes()
    message = kept.pop("NA.message", None)
    kept = {name: value for name, value in kept.items() if name in DissimilaritySummary._r_names}
    return DissimilaritySummary(
        summ=summ, n=len(values), NA_message=message, _order=tuple(kept), **kept
    )


def _footer(metric: str, types: Sequence[str] | None, size: int) -> str:
    kinds = f";  Types = {', '.join(types)} " if types else ""
    return f"Metric :  {metric} {kinds}\nNumber of objects : {size}"
