"""Results of ``cutree`` that have names in R which their form in Python has no place for."""

from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

from rparity.numerics.types import Array, Ints
from rparity.values.labels import r_matrix
from rparity.values.pandas_display import ShownAsInR
from rparity.values.printing import format_matrix, format_vector


class RelabelledGroups(ShownAsInR, pd.Series):  # type: ignore[misc]
    """The groups of a tree that was given new labels, which R takes as their names.

    The index stays the data's own, so that ``df["group"] = groups`` is right. The labels are
    printed, and pick entries too.
    """

    _metadata: ClassVar[list[str]] = ["_name", "_labels"]
    _labels: pd.Index

    def r_value(self) -> pd.Series:
        """Return the groups under the tree's labels."""
        return pd.Series(self.to_numpy(), self._labels)

    def format(self, digits: int = 7) -> str:
        return format_vector(self.r_value(), digits)

    def __getitem__(self, key: Any) -> Any:
        wanted = np.ravel(np.asarray(key, dtype=object))
        if len(wanted) and all(isinstance(name, str) and name in self._labels for name in wanted):
            return self.r_value()[key]
        return super().__getitem__(key)


class Cuts(np.ndarray):
    """Several cuts of a tree without labels: an array whose columns R names by k or by height.

    What is computed or picked from it is a plain array.
    """

    cut_at: Array | None = None

    @classmethod
    def of(cls, groups: Ints, cut_at: Array | None) -> Self:
        made = groups.view(cls)
        made.cut_at = cut_at
        return made

    def r_value(self) -> Any:
        """Return the groups under the names of the cuts."""
        plain = np.asarray(self)
        return plain if self.cut_at is None else r_matrix(plain.copy(), None, self.cut_at)

    def format(self, digits: int = 7) -> str:
        return format_matrix(self.r_value(), digits)

    def __repr__(self) -> str:
        return repr(np.asarray(self))

    def __getitem__(self, key: Any) -> Any:
        return np.asarray(self)[key]

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array[()] if return_scalar else np.asarray(array)

    def __reduce_ex__(self, protocol: Any) -> Any:
        return self.of, (np.asarray(self), self.cut_at)

    def __deepcopy__(self, memo: object = None) -> Self:
        return self.of(np.array(self), self.cut_at)

    __copy__ = __deepcopy__
