"""Seeded random data and arguments, from which generators make cases."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from conformance.harness.data import gaussian_blobs

Item = TypeVar("Item")

SHAPES = ("normal", "blobs", "grid", "tenths", "duplicated", "collinear", "scaled", "wide")


class Draw:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.rng = np.random.default_rng(seed)

    def integer(self, low: int, high: int) -> int:
        """Return a whole number from `low` to `high`, both included."""
        return int(self.rng.integers(low, max(low, high) + 1))

    def chance(self, probability: float) -> bool:
        return bool(self.rng.random() < probability)

    def choice(self, items: Sequence[Item]) -> Item:
        return items[self.integer(0, len(items) - 1)]

    def arguments(self, **choices: Sequence[Any]) -> str:
        """Return R text such as ``, iter.max = 5``, leaving out each argument half the time.

        Write a dot in a name as two underscores. Text is quoted.
        """
        chosen = {name: self.choice(items) for name, items in choices.items() if self.chance(0.5)}
        return "".join(
            f", {name.replace('__', '.')} = {str(v).upper() if isinstance(v, bool) else repr(v)}"
            for name, v in chosen.items()
        )

    def matrix(
        self,
        rows: tuple[int, int] = (2, 40),
        columns: tuple[int, int] = (1, 6),
        shapes: Sequence[str] = SHAPES,
        missing: float = 0.1,
    ) -> np.ndarray:
        """Return tied, duplicated, collinear, badly scaled or wide data; NA with that chance."""
        n, p, shape = self.integer(*rows), self.integer(*columns), self.choice(shapes)
        if shape == "wide":
            n = self.integer(rows[0], min(rows[1], 8))
            p = n + self.integer(0, 5)
        values = self.rng.normal(size=(n, p))
        if shape == "blobs":
            values = gaussian_blobs(n, p, self.integer(2, 5), self.seed).to_numpy().copy()
        elif shape == "grid":
            values = self.rng.integers(0, self.integer(2, 6), (n, p)).astype(float)
        elif shape == "tenths":
            values = self.rng.integers(0, 15, (n, p)) / 10
        elif shape == "duplicated":
            values = values[self.rng.integers(0, max(1, n // 2), n)]
        elif shape == "collinear" and p > 1:
            values[:, -1] = 2 * values[:, 0] - (values[:, 1] if p > 2 else 0)
        elif shape == "scaled":
            values = (values + self.rng.normal(0, 5, p)) * 10.0 ** self.rng.integers(-3, 5, p)
        if self.chance(missing):
            values[self.rng.random((n, p)) < 0.08] = np.nan
        return values

    def labelled(self, values: np.ndarray) -> Any:
        """Return a matrix as it is, as a frame, or as a frame with row names."""
        n, p = values.shape
        form = self.choice(["matrix", "frame", "named"])
        if form == "matrix":
            return values
        index = [f"r{i}" for i in range(n)] if form == "named" else None
        return pd.DataFrame(values, index=index, columns=[f"v{j}" for j in range(p)])

    def data(self, **options: Any) -> Any:
        """Return `matrix` with `labelled`'s choice of labels."""
        return self.labelled(self.matrix(**options))
