"""Which pairs of rows to measure, for the kernels that measure one row against a run of others."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from rparity.numerics.memory import require_memory
from rparity.numerics.threads import map_tasks, split_range
from rparity.numerics.types import Floats, Ints
from rparity.proximity.triangle import FEWER_ROWS


@dataclass(frozen=True, slots=True)
class Pairing:
    """Row i meets the rows from ``firsts[i]`` on, and fills ``offsets[i]:offsets[i + 1]``."""

    firsts: Ints
    offsets: Ints

    @classmethod
    def triangle(cls, n: int) -> "Pairing":
        """All pairs of `n` rows, in a `Dist`'s order."""
        i = np.arange(n + 1)
        return cls(i[1:].copy(), i * (2 * n - i - 1) // 2)

    @classmethod
    def cross(cls, n: int, m: int) -> "Pairing":
        """Each of `n` rows with each of the `m` that follow."""
        return cls(np.full(n, n), np.arange(n + 1) * m)

    @classmethod
    def matched(cls, n: int) -> "Pairing":
        """Each of `n` rows with its fellow among the `n` that follow."""
        return cls(np.arange(n, 2 * n), np.arange(n + 1))

    def measure(self, job: str, cost: float, fill: Callable[..., None], *given: Any) -> Floats:
        """Return the values of ``fill(*given, firsts, offsets, start, end, values)``.

        It is called for blocks of rows. `cost` is the work for one pair.
        """
        n, count = len(self.firsts), int(self.offsets[-1])
        require_memory(8 * count, f"{job} of {n:,} rows", FEWER_ROWS)
        values = np.empty(count)

        def fill_block(block: tuple[int, int]) -> None:
            fill(*given, self.firsts, self.offsets, *block, values)

        map_tasks(fill_block, split_range(n, count * cost), work=count * cost)
        return values
