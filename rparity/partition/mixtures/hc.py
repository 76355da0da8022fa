"""mclust's ``hc`` and ``hclass``: the tree of merges from which `Mclust` starts."""

from typing import Any, ClassVar

import numpy as np
import pandas as pd

from rparity.numerics.memory import require_memory
from rparity.numerics.types import Data
from rparity.partition.mixtures.start import cut_merges, merge_order, sphered
from rparity.values.arguments import as_count, format_call, r_function, refuse_argument
from rparity.values.data_matrix import as_data_matrix
from rparity.values.labels import r_matrix
from rparity.values.pandas_display import ShownAsInR


class Hc(ShownAsInR, pd.DataFrame):  # type: ignore[misc]
    """R's ``hc`` matrix: a column for each merge, with the first row of each of its two groups."""

    r_class: ClassVar[tuple[str, ...]] = ("hc",)
    _metadata: ClassVar[list[str]] = ["_facts"]
    _facts: dict[str, Any]

    def r_attributes(self) -> dict[str, Any]:
        return self._facts

    def format(self, digits: int = 7) -> str:
        facts = self._facts
        return (
            f"Call:\n{facts['call']} \n\nModel-Based Agglomerative Hierarchical Clustering \n"
            f"Model name        = {facts['modelName']} \nUse               = {facts['use']} \n"
            f"Number of objects = {facts['dimensions'][0]} "
        )


@r_function
def hc(data: Data, modelName: str = "VVV", use: str = "VARS") -> Hc:
    """Return R's ``hc``: merges by the Gaussian model VVV, on the ``"VARS"`` or their ``"SVD"``."""
    if modelName != "VVV" or use not in ("VARS", "SVD"):
        refuse_argument("hc", "modelName' or 'use", "it has the model VVV, on VARS or SVD")
    table = as_data_matrix(data, name="data")
    table.require_finite("'data' must be complete and finite")
    (n, p), rows = table.shape, table.by_row()
    if not 1 < p < n or not np.ptp(rows, axis=0).any() or np.abs(rows).max() > 1e150:
        raise ValueError(f"hc needs two columns or more that vary, and more rows (got {n} by {p})")
    require_memory(8 * n * n, f"hc of {n:,} rows", "use a sample of the rows")
    tree = Hc(merge_order(sphered(rows) if use == "SVD" else rows, is_spherical=False).T + 1)
    tree._facts = {"dimensions": np.array([n, p]), "modelName": modelName, "use": use}
    tree._facts["call"] = format_call("hc", {"data": data})
    return tree


def hclass(hcPairs: Hc, G: Data = None) -> pd.DataFrame:
    """Return R's ``hclass``: a column of groups for each number of them in `G`."""
    if not isinstance(hcPairs, Hc):
        raise TypeError("hclass takes the result of hc")
    n = hcPairs.shape[1] + 1
    sizes = range(2, n + 1) if G is None else [as_count(g, "G", least=1) for g in np.ravel(G)]
    if max(sizes) > n:
        raise ValueError(f"'G' must be at most the {n} rows (got {G})")
    found = cut_merges(hcPairs.to_numpy().T - 1, sorted(set(sizes)))
    groups = np.column_stack([found[size] for size in sorted(found)]) + 1
    return r_matrix(groups, None, list(map(str, sorted(found))))
