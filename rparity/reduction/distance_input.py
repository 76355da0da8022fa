"""The dissimilarities that the scaling methods take: a `Dist` or a square matrix."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from rparity.numerics.memory import require_memory
from rparity.numerics.types import Bools, Data, Floats
from rparity.proximity.triangle import Dist, lower_triangle
from rparity.values.conditions import listing, warn
from rparity.values.data_matrix import as_data_matrix
from rparity.values.labels import labels_at

_NOT_DISTANCES = "distances must be result of 'dist' or a square matrix"


@dataclass(frozen=True, slots=True)
class Distances:
    """Dissimilarities as they were given. A square need not be symmetric."""

    values: Floats  # a Dist's vector or a square; may be the user's own memory
    n: int
    labels: pd.Index | None

    @classmethod
    def of(cls, d: Data, job: str, squares: float) -> "Distances":
        """Read `d`, and refuse if `job` cannot get the memory of that many n x n `squares`."""
        if isinstance(d, Dist):
            if "simil" in d.r_class:
                warn(f"{job} reads these similarities as distances, as R does; pass as_dist(d)")
            made = cls(d.condensed(), d.Size, d.Labels)
        else:
            data = as_data_matrix(d, name="d", refusal=_NOT_DISTANCES)
            n, p = data.shape
            if n != p:
                raise ValueError(f"{_NOT_DISTANCES}: got {n} x {p} values; for data pass dist(x)")
            made = cls(data.values, n, data.index)
        alternative = (
            "For Euclidean distances prcomp gives such a map; or use a sample of the rows."
        )
        require_memory(8 * squares * made.n**2, f"{job} of {made.n:,} objects", alternative)
        return made

    def pairs(self) -> Floats:
        """Return the lower triangle in a `Dist`'s order. Do not write it."""
        return self.values if self.values.ndim == 1 else lower_triangle(self.values)

    def square(self) -> Floats:
        """Return a fresh C-ordered square."""
        if self.values.ndim == 1:
            return Dist(self.values, self.n).full()
        return np.array(self.values, order="C")

    def name_objects(self, flagged: Bools) -> str:
        """Name the objects that have a flagged entry in `square`, for an error message."""
        return listing("object", labels_at(self.labels, np.flatnonzero(flagged.any(axis=1))[:6]))

    def require_positive(self) -> None:
        """Refuse duplicate objects, as ``isoMDS`` and ``sammon`` do."""
        if self.values.ndim == 1 and not (self.values <= 0).any():
            return
        later, earlier = np.nonzero(np.tril(self.square().T <= 0, -1))
        if len(later):
            first, second = earlier[0] + 1, later[0] + 1
            raise ValueError(
                f"zero or negative distance between objects {first} and {second} (counted from 1). "
                "Equal rows cannot be scaled: keep the distinct ones, as in "
                "dist(x.drop_duplicates()), which is R's dist(unique(x))"
            )
