"""``rle``: the runs of equal values in a vector."""

import io
from contextlib import redirect_stdout
from typing import Any

import numpy as np

from rparity.base import structure
from rparity.values.result import Result
from rparity.values.vectors import RArray, read


class Rle(Result):
    """The length and the value of each run."""

    r_class = ("rle",)

    lengths: Any
    values: Any

    def format(self, digits: int = 7) -> str:
        with redirect_stdout(io.StringIO()) as text:
            print("Run Length Encoding")
            for name in self.keys():
                print(f"  {name:7}:", end="")
                structure.str(self[name])
        return text.getvalue().removesuffix("\n")


def rle(x: Any) -> Rle:
    """Return R's ``rle``. Each NA is a run of its own.

    >>> rle([7, 7, 2]).lengths.tolist()
    [2, 1]
    """
    vector = read(x)
    if vector.is_matrix or vector.mode == "factor":
        raise TypeError("'x' must be a vector of an atomic type")
    is_last = np.append((vector.data[1:] != vector.data[:-1]) | vector.missing[1:], True)
    ends = np.flatnonzero(is_last[: len(vector.data)])
    (names,) = vector.names  # R names each length after the value that follows the run
    following = names and [[*names, ""][end + 1] for end in ends]
    lengths = RArray("integer", np.diff(ends, prepend=-1.0), (following,))
    return Rle(lengths=lengths.write(), values=vector.take(ends).write())
