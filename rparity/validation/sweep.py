"""Call a user's ``FUNcluster`` for a range of k, on the data or on sets that resemble it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rparity.hierarchy.cutree import cutree
from rparity.numerics.threads import map_tasks
from rparity.numerics.types import Data, Floats, Ints
from rparity.partition.clara import clara
from rparity.partition.kmeans import Observations, Search, kmeans, plan_search
from rparity.partition.pam import pam
from rparity.validation.hcut import hcut
from rparity.validation.labelling import read_labelling
from rparity.values.data_matrix import DataMatrix, as_data_matrix
from rparity.values.labels import per_row


@dataclass(frozen=True, slots=True)
class Sweep:
    """A clustering function with its arguments, and the numbers of clusters to try."""

    function: Callable[..., Any]
    options: dict[str, Any]
    data: DataMatrix
    ks: range
    limit_name: str  # of the argument that set the largest k

    @classmethod
    def over(
        cls, x: Data, function: Any, options: dict[str, Any], ks: range, limit_name: str
    ) -> "Sweep":
        if not callable(function):
            raise TypeError(
                "is.function(FUNcluster) is not TRUE: pass the function itself, such as kmeans, "
                f"with no quotes or brackets (got {type(function).__name__})"
            )
        data = as_data_matrix(x, text="coerce")
        if data.text_columns and function is not kmeans:
            columns = data.name_text_columns()
            raise TypeError(f"x is not a numeric dataframe or matrix. Drop the text in {columns}.")
        return cls(function, options, data, ks, limit_name)

    def label(self, sets: Iterator[Floats]) -> list[tuple[Floats, Ints]]:
        """Return each set with its (len(ks), n) cluster codes, from 0.

        A set is taken only when R would draw it, after the draws of the fits before. `kmeans`
        then needs no more random numbers, so all its fits share the threads.
        """
        if self.function is not kmeans:
            return [(values, np.array(list(self._call(values)))) for values in sets]
        planned = [(values, list(self._plan(values))) for values in sets]
        searches = [search for _, own in planned for search in own]
        work = sum(search.work for search in searches)
        fits = map_tasks(Search.run, searches[::-1], work=work, label="kmeans")  # largest k first
        for search in searches:
            search.report()
        return [
            (values, np.array([_without_gaps(fits.pop().cluster) for _ in self.ks]))
            for values, _ in planned
        ]

    def too_large(self) -> str:
        """Say that the largest k is more than the data allow."""
        n, distinct = len(self.data.values), self._count_distinct()
        rows = f"{n} rows" if distinct == n else f"{distinct} distinct rows"
        most = min(distinct, n - 1)
        return f"{self.limit_name} = {self.ks[-1]} is too large for {rows}; use at most {most}"

    def _plan(self, values: Floats) -> Iterator[Search]:
        observations = Observations(replace(self.data, values=values))
        for k in self.ks:
            with self._blaming_limit(k):
                yield plan_search(observations, k, **self.options)

    def _call(self, values: Floats) -> Iterator[Ints]:
        options = self.options
        if self.function in (pam, clara):
            options = {"cluster_only": True} | options
        # One tree serves every k, and k = 1 too, which `hcut` itself refuses.
        tree = hcut(values, 2, **options) if self.function is hcut else None
        for k in self.ks:
            x = per_row(values.copy(), self.data.index, self.data.columns)
            with self._blaming_limit(k):
                fit = self.function(x, k, **options) if tree is None else cutree(tree, k)
            yield read_labelling(fit, len(values), "FUNcluster")[0]

    @contextmanager
    def _blaming_limit(self, k: int) -> Iterator[None]:
        try:
            yield
        except ValueError as refusal:
            if k < len(self.data.values) and k <= self._count_distinct():
                raise
            raise ValueError(f"{refusal}. {self.too_large()}") from None

    def _count_distinct(self) -> int:
        return len(Observations(self.data).distinct)


def _without_gaps(codes: Any) -> Ints:
    """Renumber codes so that no empty cluster has one."""
    return (np.cumsum(np.bincount(codes) > 0) - 1)[codes]
