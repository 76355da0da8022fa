"""Making vectors, factors and lists: ``c``, ``seq``, ``rep``, ``factor`` and their kin."""

import builtins
import math
import string
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rparity.numerics.memory import require_memory
from rparity.numerics.types import Array
from rparity.values.arguments import TRUTHS, as_count, as_number, match_choice
from rparity.values.columns import as_factor as sorted_factor
from rparity.values.columns import cycled
from rparity.values.numbers import as_text
from rparity.values.vectors import (
    MODES,
    Names,
    RArray,
    common_mode,
    is_frame,
    is_list,
    list_items,
    make_list,
    read,
)

# R's NA is logical, so that it takes on the mode of whatever it joins.
NA = np.array([np.nan], dtype=object)
letters = np.array([*string.ascii_lowercase], dtype=object)
LETTERS = np.array([*string.ascii_uppercase], dtype=object)
for _constant in (NA, letters, LETTERS):
    _constant.flags.writeable = False


class named(NamedTuple):
    """An argument with a name that Python cannot write as a keyword, or not in that place."""

    name: str
    value: Any
    implied: bool = False  # the name is only the argument's own R text


def arguments(positional: tuple[Any, ...], keywords: dict[str, Any]) -> builtins.list[named]:
    """Return the arguments that R's ``...`` took, in order, each with its name or ""."""
    given = [part if isinstance(part, named) else named("", part) for part in positional]
    return given + [named(name, value) for name, value in keywords.items()]


def c(*values: Any, **keywords: Any) -> Any:
    """Return R's ``c``.

    >>> c(1, [2, 3]).tolist()
    [1.0, 2.0, 3.0]
    """
    given = [part for part in arguments(values, keywords) if part.value is not None]
    if not given:
        return None
    if any(is_list(part.value) or is_frame(part.value) for part in given):
        lists = [list_items(part.value) for part in given]
        labels = [
            label
            for part, (items, names) in zip(given, lists, strict=True)
            for label in _prefixed(part.name, names, len(items))
        ]
        return make_list([element for items, _ in lists for element in items], labels)
    parts = [read(part.value).as_vector() for part in given]
    labels = [
        label
        for part, array in zip(given, parts, strict=True)
        for label in _prefixed(part.name, array.names[0], array.data.size)
    ]
    is_named = any(labels) or (labels and any(part.name for part in given))
    return replace(joined(parts), names=(labels if is_named else None,)).write()


def joined(parts: builtins.list[RArray]) -> RArray:
    """Return vectors end to end, in the one mode that holds them all."""
    if all(part.levels is not None for part in parts):
        every = [level for part in parts for level in levels(part)]
        texts = np.concatenate([part.as_mode("character").flat for part in parts])
        return read(pd.Categorical(texts, builtins.list(dict.fromkeys(every))))
    mode = common_mode(parts)
    plain = [RArray(common_mode([part]), part.flat).as_mode(mode).data for part in parts]
    return RArray(mode, np.concatenate(plain))


def list(*values: Any, **keywords: Any) -> Any:
    """Return R's ``list``: a dict if it has names."""
    given = arguments(values, keywords)
    return make_list([part.value for part in given], [part.name for part in given])


def unlist(x: Any, use_names: bool = True, *, recursive: bool = True) -> Any:
    """Return R's ``unlist``."""
    if not (is_list(x) or is_frame(x)):
        return x
    items, names = list_items(x)
    values = c(*map(named, names or [""] * len(items), map(unlist, items) if recursive else items))
    if use_names or values is None:
        return values
    return make_list(list_items(values)[0], None) if is_list(values) else read(values).plain()


def colon(start: Any, end: Any) -> Array:
    """Return R's ``start:end``, which includes `end` and counts down if that is smaller."""
    first, last = (float(read(limit).numbers().flat[0]) for limit in (start, end))
    if math.isnan(first + last):
        raise ValueError("NA/NaN argument")
    values = first + math.copysign(1, last - first) * _steps(abs(last - first) + 1e-10)
    return values.astype(np.int64) if first.is_integer() else values


def seq(
    from_: Any = None,
    to: Any = None,
    by: Any = None,
    length_out: Any = None,
    along_with: Any = None,
) -> Array:
    """Return R's ``seq``, which includes `to`."""
    if along_with is not None:
        length_out = len(list_items(along_with)[0])
    if to is None and by is None and length_out is None and from_ is not None:
        return colon(1, from_) if np.size(from_) == 1 else seq_along(from_)
    first, last, step = (None if v is None else as_number(v, "seq") for v in (from_, to, by))
    if length_out is None:
        first, last = 1.0 if first is None else first, 1.0 if last is None else last
        if step is None or first == last:
            return colon(first, last)
        if not step or (last - first) / step < 0:
            raise ValueError("wrong sign in 'by' argument")
        values = first + step * _steps((last - first) / step + 1e-10)
        return np.minimum(values, last) if step > 0 else np.maximum(values, last)
    count = math.ceil(as_number(length_out, "length_out"))
    if first is None and last is None and step is None:
        return seq_len(count)
    places = _steps(count - 1) if count else np.empty(0)
    if first is None or last is None:
        step = 1.0 if step is None else step
        return (
            last - places[::-1] * step
            if last is not None
            else (1.0 if first is None else first) + places * step
        )
    if step is not None:
        raise ValueError("too many arguments")
    return np.linspace(first, last, count)


def seq_len(length_out: Any) -> Array:
    """Return R's ``seq_len``: 1 to n, or nothing for 0."""
    return np.arange(1, as_count(length_out, "length_out", least=0) + 1)


def seq_along(along_with: Any) -> Array:
    """Return R's ``seq_along``."""
    return seq_len(len(list_items(along_with)[0]))


def rep(x: Any, times: Any = 1, length_out: Any = None, each: Any = 1) -> Any:
    """Return R's ``rep``."""
    if x is None:
        return None
    if is_list(x):
        items, names = list_items(x)
        places = rep(np.arange(len(items)), times, length_out, each)
        return make_list([items[i] for i in places], names and [names[i] for i in places])
    array = read(x)
    counts = read(times).numbers().ravel().astype(np.int64)
    repeats = as_count(each, "each", least=0)
    require_memory(24.0 * array.data.size * repeats * counts.max(initial=0), "rep", "Repeat less.")
    positions = np.arange(array.data.size).repeat(repeats)
    if length_out is not None:
        positions = cycled(positions, as_count(length_out, "length_out", least=0))
    elif len(counts) not in (1, len(positions)) or (counts < 0).any():
        raise ValueError("invalid 'times' argument")
    else:
        positions = np.tile(positions, counts[0]) if len(counts) == 1 else positions.repeat(counts)
    return array.take(positions).write()


def numeric(length: Any = 0) -> Array:
    """Return R's ``numeric``: so many zeros."""
    return np.zeros(as_count(length, "length", least=0))


def vector(mode: str = "logical", length: Any = 0) -> Any:
    """Return R's ``vector``: so many zeros, falses, empty strings or, in a list, NULLs."""
    count = as_count(length, "length", least=0)
    if mode == "list":
        return make_list([None] * count, None)
    blanks = {"logical": False, "integer": np.int64(0), "numeric": 0, "double": 0, "character": ""}
    if mode not in blanks:
        raise ValueError(f"vector: cannot make a vector of mode '{mode}'.")
    return rep(blanks[mode], count)


def gl(n: Any, k: Any, length: Any = None, labels: Any = None, ordered: bool = False) -> Any:
    """Return R's ``gl``: a factor of `n` levels, each `k` times in a row.

    >>> gl(2, 2).tolist()
    ['1', '1', '2', '2']
    """
    return factor(rep(seq_len(n), each=k, length_out=length), seq_len(n), labels, ordered)


def factor(x: Any, levels: Any = None, labels: Any = None, ordered: bool | None = None) -> Any:
    """Return R's ``factor``. Levels are text, as in R."""
    array = read(x).as_vector()
    if ordered is None:
        ordered = array.levels is not None and bool(array.levels.ordered)
    if levels is None:
        levels = sorted_factor(array.plain()).remove_unused_categories().categories.to_numpy()
    wanted = builtins.list(dict.fromkeys(read(levels).as_mode("character").flat))
    shown = wanted if labels is None else read(labels).as_mode("character").flat.tolist()
    if len(shown) == 1 and len(wanted) != 1:
        shown = [f"{shown[0]}{i + 1}" for i in range(len(wanted))]
    if len(shown) != len(wanted):
        raise ValueError(f"invalid 'labels'; length {len(shown)} should be 1 or {len(wanted)}")
    label_of = dict(zip(wanted, shown, strict=True))
    codes, distinct = pd.factorize(array.as_mode("character").flat)
    texts = [label_of.get(text) for text in (*distinct, None)]  # the code of NA is -1
    made = pd.Categorical(texts, builtins.list(dict.fromkeys(shown)), ordered)[codes]
    return replace(read(made), names=array.names).write()


def as_factor(x: Any) -> Any:
    """Return R's ``as.factor``, which keeps a factor's unused levels."""
    return x if read(x).levels is not None else factor(x)


def levels(x: Any) -> Any:
    """Return R's ``levels``."""
    dtype = read(x).levels
    return None if dtype is None else np.array([as_text(v) for v in dtype.categories], dtype=object)


def nlevels(x: Any) -> np.int64:
    """Return R's ``nlevels``."""
    return np.int64(read(levels(x)).data.size)


def as_numeric(x: Any) -> Any:
    """Return R's ``as.numeric``, which drops names and gives a factor's codes."""
    return _converted(x, "double")


def as_integer(x: Any) -> Any:
    """Return R's ``as.integer``."""
    return _converted(x, "integer")


def as_character(x: Any) -> Any:
    """Return R's ``as.character``."""
    return _converted(x, "character")


def as_logical(x: Any) -> Any:
    """Return R's ``as.logical``."""
    if read(x).mode in ("character", "factor"):
        texts = read(x).as_mode("character").flat
        x = np.array([TRUTHS.get(text, np.nan) for text in texts], dtype=np.float64)
    return _converted(x, "logical")


def as_list(x: Any) -> Any:
    """Return R's ``as.list``."""
    return make_list(*list_items(x))


def as_vector(x: Any, mode: str = "any") -> Any:
    """Return R's ``as.vector``: a matrix's values column after column, without names."""
    if mode == "list" or (mode == "any" and (is_list(x) or is_frame(x))):
        return as_list(x)
    if mode == "any":
        mode = read(x).mode.replace("factor", "character")
    return _converted(x, match_choice(mode.replace("numeric", "double"), MODES, "mode"))


def _converted(x: Any, mode: str) -> Any:
    if is_list(x) or is_frame(x):
        items = list_items(x)[0]
        if any(np.size(element) != 1 for element in items):
            raise TypeError(f"'list' object cannot be coerced to type '{mode}'")
        x = c(*items)
    return RArray(mode, read(x).as_mode(mode).flat, source=x if np.isscalar(x) else None).write()


def _prefixed(prefix: str | None, names: Names, count: int) -> builtins.list[Any]:
    """Return the names that ``c(prefix = value)`` gives to the value's elements."""
    own = names or [""] * count
    if prefix == "":
        return own
    if prefix is None and own == [""]:  # a name that is NA stays so, unless it is joined to another
        return [None]
    prefix = as_text(prefix)
    numbered = [f"{prefix}{i + 1}" for i in range(count)] if count > 1 else [prefix] * count
    return [
        plain if name == "" else f"{prefix}.{as_text(name)}"
        for name, plain in zip(own, numbered, strict=True)
    ]


def _steps(last: float) -> Array:
    require_memory(16 * min(last, 1e18), f"a sequence of {last:,.0f} numbers", "Make it shorter.")
    return np.arange(math.floor(last) + 1, dtype=np.float64)
