"""R's random stream: the Mersenne Twister, and the draws that algorithms take from it.

All draws happen on the calling thread, before any work is shared out, so that results do not
depend on the number of threads.
"""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

import numpy as np

from rparity.numerics.jit import entrywise, helper, kernel, vectorised
from rparity.numerics.types import Floats, Ints

_WORDS = 624
_POSITION = _WORDS  # slots after the words: the next word to use,
_ROUNDING = _WORDS + 1  # and whether indices are drawn as before R 3.6
_HASH_ABOVE = 10_000_000

_state = np.zeros(_WORDS + 2, np.int64)
_lock = threading.Lock()  # kernels release the GIL, and users' threads share the one stream


def seed_stream(seed: int | None, rounding: bool | None = None) -> None:
    """Start the stream from `seed`, or from entropy. `rounding` stays as it is unless given."""
    word = int.from_bytes(os.urandom(4)) if seed is None else seed
    # The steps of word = 69069 * word + 1, all at once. Overflow spares the low 32 bits.
    powers = np.full(51 + _WORDS, 69069, np.uint64).cumprod()
    words = powers * np.uint64(word & 0xFFFF_FFFF) + (powers.cumsum() - powers + np.uint64(1))
    with _lock:
        _state[:_WORDS] = words[51:] & np.uint64(0xFFFF_FFFF)  # R discards the first 51
        _state[_POSITION] = _WORDS
        if rounding is not None:
            _state[_ROUNDING] = rounding


def random_seed() -> Ints:
    """Return what R keeps in ``.Random.seed``: the generator's kind, position and words."""
    kind = 403 if _state[_ROUNDING] else 10403
    return np.concatenate([[kind, _state[_POSITION]], _state[:_WORDS].astype(np.int32)])


def set_random_seed(seed: Ints) -> None:
    """Put the stream back where it stood when `random_seed` gave `seed`."""
    with _lock:
        _state[_ROUNDING], _state[_POSITION] = seed[0] == 403, seed[1]
        _state[:_WORDS] = np.asarray(seed[2:], np.int64) & 0xFFFF_FFFF


@contextmanager
def stream_restored() -> Iterator[None]:
    """Undo all draws and seeding inside the block.

    A kernel that learns only as it runs how many uniforms it needs gets a surplus drawn in such
    a block. Afterwards the caller draws the number that it used.
    """
    with _lock:
        saved = _state.copy()
    try:
        yield
    finally:
        with _lock:
            _state[:] = saved


def uniforms(n: int) -> Floats:
    """Draw `n` numbers between 0 and 1."""
    drawn = np.empty(n)
    with _lock:
        _fill_uniforms(_state, drawn)
    return drawn


def indices(n: int, size: int) -> Ints:
    """Draw `size` positions in ``range(n)`` with replacement, as ``sample.int`` does."""
    if size and n < 1:
        raise ValueError("invalid first argument: there is nothing to sample from")
    drawn = np.empty(size, np.int64)
    with _lock:
        _fill_indices(_state, n, 0, drawn)
    return drawn


def index_uniform_pairs(n: int, size: int) -> tuple[Ints, Floats]:
    """Draw a position in ``range(n)`` and a number between 0 and 1, in turn, `size` times."""
    if _state[_ROUNDING]:  # before R 3.6, one uniform gave both
        fractions, whole = np.modf(n * uniforms(size))
        return whole.astype(np.int64), fractions
    drawn, chances = np.empty(size, np.int64), np.empty(size)
    with _lock:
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
        with _lock:
            _fill_distinct(_state, np.arange(n), drawn)
        return drawn
    for row in drawn:  # R keeps no pool of this size: it draws on all n and discards repeats
        kept: dict[int, None] = {}
        while len(kept) < size:
            kept.update(dict.fromkeys(indices(n, size - len(kept)).tolist()))
        row[:] = list(kept)
    return drawn


@helper
def _twisted(word: int, following: int, distant: int) -> int:
    joined = (word & 0x8000_0000) | (following & 0x7FFF_FFFF)
    return distant ^ (joined >> 1) ^ (0x9908_B0DF & -(joined & 1))


def _twist_in_numpy(state: Ints) -> None:
    words: Any = np.asarray(state)
    for start, end in pairwise((0, 227, 454, 623, _WORDS)):  # no word needs one of its own run
        at = np.arange(start, end)
        words[at] = _twisted(words[at], words[(at + 1) % _WORDS], words[(at + 397) % _WORDS])
    words[_POSITION] = 0


@vectorised(_twist_in_numpy)
def _twist(state: Ints) -> None:
    """Make the next 624 words (Matsumoto and Nishimura 1998), in loops that vectorise."""
    for i in range(227):
        state[i] = _twisted(state[i], state[i + 1], state[i + 397])
    for i in range(396):
        state[i + 227] = _twisted(state[i + 227], state[i + 228], state[i])
    state[623] = _twisted(state[623], state[0], state[396])
    state[_POSITION] = 0


@helper
def _tempered(word: int) -> int:
    word ^= word >> 11
    word ^= (word << 7) & 0x9D2C_5680
    word ^= (word << 15) & 0xEFC6_0000
    return word ^ (word >> 18)


@helper
def _fraction(word: int) -> float:
    return word * 2.0**-32 if word else 0.5 / (2.0**32 - 1)


@kernel
@entrywise
def _fill_uniforms(state: Ints, drawn: Floats) -> None:
    done = 0
    while done < len(drawn):
        if state[_POSITION] >= _WORDS:
            _twist(state)
        words, out = state[state[_POSITION] : _WORDS], drawn[done:]
        count = min(len(words), len(out))
        for i in range(count):
            out[i] = _fraction(_tempered(words[i]))
        state[_POSITION] += count
        done += count


@kernel
@entrywise
def _fill_indices(state: Ints, n: int, shrink: int, drawn: Ints) -> None:
    """Draw positions below `n`, which falls by `shrink` after each."""
    position, rounding = state[_POSITION], state[_ROUNDING]
    done = bits = 0
    while (n - 1) >> bits > 0:
        bits += 1
    while done < len(drawn):
        index = 0
        for _ in range(1 if rounding else bits // 16 + 1):
            if position >= _WORDS:
                _twist(state)
                position = 0
            word = _tempered(state[position])
            index = int(n * _fraction(word)) if rounding else (index << 16) | (word >> 16)
            position += 1
        index &= (1 << bits) - 1
        drawn[done] = index  # written over if it is rejected, which saves a branch
        accepted = index < n
        done, n = done + accepted, n - accepted * shrink
        if bits and n <= 1 << (bits - 1):
            bits -= 1
    state[_POSITION] = position


@kernel
def _fill_pairs(state: Ints, n: int, drawn: Ints, chances: Floats) -> None:
    for i in range(len(drawn)):
        _fill_indices(state, n, i * 0, drawn[i : i + 1])  # a literal 0 would compile it again
        _fill_uniforms(state, chances[i : i + 1])


@kernel
@entrywise
def _fill_distinct(state: Ints, pool: Ints, drawn: Ints) -> None:
    times, size = drawn.shape
    n = len(pool)
    holes = np.empty(size, np.int64)
    for row in range(times):
        _fill_indices(state, n, row * 0 + 1, holes)
        for i in range(size):
            drawn[row, i] = pool[holes[i]]
            pool[holes[i]] = pool[n - i - 1]
        for i in range(size if row + 1 < times else 0):
            pool[holes[i]] = holes[i]


def _after_fork() -> None:
    """Give a child its own stream, as R's ``mclapply`` does."""
    global _lock
    _lock = threading.Lock()
    seed_stream(None)


seed_stream(None)
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_after_fork)
