"""dplyr's ways to choose among a vector's values, which keep a factor a factor."""

from functools import reduce
from typing import Any

import numpy as np

from rparity.base.combining import NA, joined
from rparity.numerics.types import Array
from rparity.values.arguments import as_count
from rparity.values.vectors import read


def if_else(condition: Any, true: Any, false: Any, missing: Any = None) -> Any:
    """Return dplyr's ``if_else``. Where the condition is NA, the value is `missing`.

    >>> if_else([True, False], "a", "b").tolist()
    ['a', 'b']
    """
    test = read(condition).as_mode("logical").flat
    return case_when([test == 1, test == 0], [true, false], missing)


def case_when(tests: list[Any], values: list[Any], default: Any = None) -> Any:
    """Return dplyr's ``case_when``: in each place, the value for the first test that holds."""
    holds = [read(test).as_mode("logical").flat == 1 for test in tests]
    which = np.select(holds, range(len(tests)), len(tests))
    return _chosen(which, [*values, NA if default is None else default])


def coalesce(*values: Any) -> Any:
    """Return dplyr's ``coalesce``: in each place, the first value that is not NA."""
    return reduce(lambda x, y: if_else(read(x).missing, y, x), values)


def lag(x: Any, n: int = 1, default: Any = None) -> Any:
    """Return dplyr's ``lag``: each value `n` places later."""
    return _shifted(x, -as_count(n, "n", least=0), default)


def lead(x: Any, n: int = 1, default: Any = None) -> Any:
    """Return dplyr's ``lead``: each value `n` places earlier."""
    return _shifted(x, as_count(n, "n", least=0), default)


def _shifted(x: Any, step: int, default: Any) -> Any:
    vector = read(x)
    places = np.arange(vector.data.size) + step
    moved = vector.take(places)
    is_inside = (places >= 0) & (places < len(places))
    return moved.plain() if default is None else if_else(is_inside, moved, default)


def _chosen(which: Array, branches: list[Any]) -> Any:
    """Return in each place the value of the branch that `which` names, in their common type."""
    parts = list(map(read, branches))
    sizes = {len(which), *(part.data.size for part in parts)} - {1}
    if len(sizes) > 1:
        raise ValueError(f"the values must have one size, or size 1, and not {sorted(sizes)}")
    places = np.arange(sizes.pop() if sizes else 1)
    typed = [part for part in parts if not part.missing.all()] or parts
    is_factor = all(part.levels is not None for part in typed)
    pieces = []
    for part in parts:
        piece = part.take(places % max(part.data.size, 1))
        if is_factor and part.levels is None:  # NA joins a factor
            piece = typed[0].take(np.full(len(places), -1))
        pieces.append(
            piece.as_mode("character") if piece.mode == "factor" and not is_factor else piece
        )
    return joined(pieces).take(which * len(places) + places).plain()
