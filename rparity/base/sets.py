"""Vectors as sets: ``match``, ``union``, ``intersect`` and ``setdiff``."""

from typing import Any

import numpy as np

from rparity.base.combining import c
from rparity.base.indexing import at
from rparity.base.operators import is_in, places_in
from rparity.base.sorting import unique
from rparity.values.vectors import RArray, is_frame, read


def match(x: Any, table: Any, nomatch: Any = np.nan) -> Any:
    """Return R's ``match``: the first position of each value in `table`, or NA.

    >>> match(["b", "z"], ["a", "b", "b"]).tolist()
    [2.0, nan]
    """
    places = places_in(x, table) + 1.0
    source = x if np.isscalar(x) else None
    return RArray(
        "integer", np.where(places > 0, places, read(nomatch).data), source=source
    ).write()


def pmatch(x: Any, table: Any) -> Any:
    """Return R's ``pmatch``: the entry of `table` that each text equals or alone begins."""
    free, texts = dict(enumerate(read(table).flat, start=1)), read(x).flat
    found = np.full(len(texts), np.nan)
    for fits in (str.__eq__, str.startswith):
        for i in np.flatnonzero(np.isnan(found) & (texts != "")):
            places = [place for place, entry in free.items() if fits(entry, texts[i])]
            if len(places) == 1 or (places and fits is str.__eq__):
                found[i] = places[0]
                del free[places[0]]
    return RArray("integer", found).write()


def union(x: Any, y: Any) -> Any:
    """Return R's ``union``, in order of appearance."""
    return unique(c(*_comparable(x, y)))


def intersect(x: Any, y: Any) -> Any:
    """Return R's ``intersect``, in the order of `x`."""
    if x is None or y is None:
        return None
    a, b = _comparable(x, y)
    return c(unique(at(a, is_in(a, b))), b[:0])  # in the mode that holds both


def setdiff(x: Any, y: Any) -> Any:
    """Return R's ``setdiff``.

    >>> setdiff([3, 1, 3, 2], [1]).tolist()
    [3, 2]
    """
    a, b = _comparable(x, y)
    return None if x is None else unique(at(a, ~is_in(a, b)))


def _comparable(*sets: Any) -> list[Any]:
    """Return the sets as vectors. Factors stay factors only among themselves."""
    if any(map(is_frame, sets)):
        raise TypeError("sets of data frames are not covered; use a join, or one column of each")
    vectors = [read(values).as_vector() for values in sets]
    if any(vector.levels is None for vector in vectors):
        vectors = [v if v.levels is None else v.as_mode("character") for v in vectors]
    return [vector.plain() for vector in vectors]
