"""R's random stream: the Mersenne Twister, and the draws that algorithms take from it.

All draws happen on the calling thread, before any work is shared out, so that results do not
depend on the number of threads.
"""

import math
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from rparity.core.jit import helper, kernel
from rparity.core.types import Floats, Ints

_WORDS = 624
_POSITION = _WORDS  # slots after the words: the next word to use,
_ROUNDING = _WORDS + 1  # whether indices are drawn as before R 3.6,
_SEEDED = _WORDS + 2  # and whether the user chose the seed
_HASH_ABOVE = 10_000_000

_state = np.zeros(_WORDS + 3, np.int64)


def seed_stream(seed: int | None, rounding: bool | None = None) -> None:
    """Start the stream from `seed`, or from entropy. `rounding` stays as it is unless given."""
    word = int.from_bytes(os.urandom(4)) if seed is None else seed
    words = []
    for _ in range(51 + _WORDS):  # R discards the first 51 steps of this scrambler
        word = (69069 * word + 1) & 0xFFFF_FFFF
        words.append(word)
    _state[:_WORDS] = words[-_WORDS:]
    _state[_POSITION] = _WORDS
    _state[_SEEDED] = seed is not None
    if rounding is not None:
        _state[_ROUNDING] = rounding


def random_seed() -> Ints:
    """Return what R keeps in ``.Random.seed``: the generator's kind, position and words."""
    kind = 403 if _state[_ROUNDING] else 10403
    return np.concatenate([[kind, _state[_POSITION]], _state[:_WORDS].astype(np.int32)])


@contextmanager
def stream_restored() -> Iterator[None]:
    """Undo all draws and seeding inside the block.

    A kernel that learns only as it runs how many uniforms it needs gets a surplus drawn in such
    a block. Afterwards the caller draws the number that it used.
    """
    saved = _state.copy()
    try:
        yield
    finally:
        _state[:] = saved


def uniforms(n: int) -> Floats:
    """Draw `n` numbers between 0 and 1."""
    drawn = np.empty(n)
    _fill_uniforms(_state, drawn)
    return drawn


def indices(n: int, size: int) -> Ints:
    """Draw `size` positions in ``range(n)`` with replacement, as ``sample.int`` does."""
    drawn = np.empty(size, np.int64)
    _fill_indices(_state, n, drawn)
    return drawn


def index_uniform_pairs(n: int, size: int) -> tuple[Ints, Floats]:
    """Draw a position in ``range(n)`` and a number between 0 and 1, in turn, `size` times."""
    if _state[_ROUNDING]:  # before R 3.6, one uniform gave both
        fractions, whole = np.modf(n * uniforms(size))
        return whole.astype(np.int64), fractions
    drawn, chances = np.empty(size, np.int64), np.empty(size)
    _fill_pairs(_state, n, drawn, chances)
    return drawn, chances


def distinct_indices(n: int, size: int, times: int = 1) -> Ints:
    """Return a (times, size) array: each row is ``sample.int(n, size) - 1``."""
    if size > n:
        raise ValueError(
            "cannot take a sample larger than the population when 'replace = FALSE' "
            f"(asked for {size} of {n})"
        )
    drawn = np.empty((times, size), np.int64)
    if n <= _HASH_ABOVE or size > n / 2:
        _fill_distinct(_state, np.arange(n), drawn)
        return drawn
    for row in drawn:  # R keeps no pool of this size: it draws on all n and discards repeats
        kept: dict[int, None] = {}
        while len(kept) < size:
            kept.update(dict.fromkeys(indices(n, size - len(kept)).tolist()))
        row[:] = list(kept)
    return drawn


@helper
def _twist(state: Ints) -> None:
    """Make the next 624 words (Matsumoto and Nishimura 1998)."""
    for i in range(_WORDS):
        following = i + 1 if i + 1 < _WORDS else 0
        distant = i + 397 if i + 397 < _WORDS else i + 397 - _WORDS
        joined = (state[i] & 0x8000_0000) | (state[following] & 0x7FFF_FFFF)
        state[i] = state[distant] ^ (joined >> 1) ^ (0x9908_B0DF * (joined & 1))
    state[_POSITION] = 0


@helper
def _uniform(state: Ints) -> float:
    if state[_POSITION] >= _WORDS:
        _twist(state)
    word = state[state[_POSITION]]
    state[_POSITION] += 1
    word ^= word >> 11
    word ^= (word << 7) & 0x9D2C_5680
    word ^= (word << 15) & 0xEFC6_0000
    word ^= word >> 18
    return word * 2.0**-32 if word else 0.5 / (2.0**32 - 1)


@helper
def _index(state: Ints, n: int) -> int:
    if state[_ROUNDING]:
        return int(n * _uniform(state))
    bits = math.frexp(n - 1.0)[1]
    while True:
        index = 0
        for _ in range(bits // 16 + 1):
            index = (index << 16) | int(_uniform(state) * 65536)
        index &= (1 << bits) - 1
        if index < n:
            return index


@kernel
def _fill_uniforms(state: Ints, drawn: Floats) -> None:
    for i in range(len(drawn)):
        drawn[i] = _uniform(state)


@kernel
def _fill_indices(state: Ints, n: int, drawn: Ints) -> None:
    for i in range(len(drawn)):
        drawn[i] = _index(state, n)


@kernel
def _fill_pairs(state: Ints, n: int, drawn: Ints, chances: Floats) -> None:
    for i in range(len(drawn)):
        drawn[i] = _index(state, n)
        chances[i] = _uniform(state)


@kernel
def _fill_distinct(state: Ints, pool: Ints, drawn: Ints) -> None:
    times, size = drawn.shape
    n = len(pool)
    holes = np.empty(size, np.int64)
    for row in range(times):
        for i in range(size):
            holes[i] = _index(state, n - i)
            drawn[row, i] = pool[holes[i]]
            pool[holes[i]] = pool[n - i - 1]
        for i in range(size):
            pool[holes[i]] = holes[i]


def _reseed_unless_chosen() -> None:
    if not _state[_SEEDED]:
        seed_stream(None)


seed_stream(None)
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_reseed_unless_chosen)
