"""``str``: a value's structure, a line for each part."""

import builtins
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from rparity.base.classes import attributes, class_
from rparity.base.indexing import Branching
from rparity.values.layout import pad
from rparity.values.numbers import as_text, format_number, format_numbers
from rparity.values.protocols import CountTable, Triangle, follows
from rparity.values.vectors import RArray, is_frame, is_list, list_items, read

_WORDS = {"double": "num", "integer": "int", "logical": "logi", "character": "chr"}
_NOT_LISTED = ("names", "dim", "levels", "row.names", "call")
_MOST_PARTS = 99
_OF_ATTRIBUTE = re.compile(r"[ .]*- attr\(")


def str(object: Any, max_level: int | None = None, *, give_attr: bool = True) -> None:
    """Print a value's structure as R's ``str`` does.

    >>> str({"k": 3.0, "names": ["a", "b"]})
    List of 2
     $ k    : num 3
     $ names: chr [1:2] "a" "b"
    """
    levels = np.inf if max_level is None else max_level
    if follows(object, Branching):
        print("\n".join(_branches(object, levels)))
    else:
        lines = _lines(object, " ", levels, False)
        print("\n".join(line for line in lines if give_attr or not _OF_ATTRIBUTE.match(line)))


def _branches(tree: Any, levels: float) -> Iterator[builtins.str]:
    """Yield a line for each node of a dendrogram, from the top and from left to right."""
    waiting = [(tree, "", "", 0)]
    while waiting:
        node, start, below, depth = waiting.pop()
        found = node.r_attributes()
        height = format_number(found["height"], 3)
        if len(node):
            text = f"[dendrogram w/ 2 branches and {found['members']} members at h = {height}]"
            yield f"{start}--{text}{'' if depth < levels else ' ..'}"
            if depth < levels:
                waiting.append((node[1], f"{below}  `", f"{below}   ", depth + 1))
                waiting.append((node[0], f"{below}  |", f"{below}  |", depth + 1))
        else:
            label = found["label"]
            label = f'"{label}"' if isinstance(label, builtins.str) else label
            yield f"{start}--leaf {label} {f'(h= {height}  )' if found['height'] else ''}"


def _lines(x: Any, indent: builtins.str, levels: float, is_column: bool) -> list[builtins.str]:
    if x is None or callable(x):
        return [" NULL" if x is None else "function (...)  "]
    deeper = f"{indent} .."
    if follows(x, Branching):
        return list(_branches(x, levels))
    if is_frame(x):
        noun = "variable" if x.shape[1] == 1 else "variables"
        lines = [f"'data.frame':\t{len(x)} obs. of  {x.shape[1]} {noun}:"]
    elif is_list(x):
        lines = [f"List of {count}" if (count := len(list_items(x)[0])) else " list()"]
    elif isinstance(x, builtins.str) or np.ndim(x) or np.isscalar(x):
        is_marked = follows(x, Triangle) or follows(x, CountTable)
        lines = [(f" '{class_(x)[0]}'" if is_marked else "") + _vector(read(x), is_column)]
    else:
        return [f" '{class_(x)[0]}'"]
    if (is_list(x) or is_frame(x)) and levels > 0:
        items, names = list_items(x)
        for name, item in zip(pad(names or [""] * len(items))[:_MOST_PARTS], items, strict=False):
            first, *rest = _lines(item, deeper, levels - 1, is_frame(x))
            lines += [f"{indent}$ {name}:{first}", *rest]
        lines += [f"{indent} [list output truncated]"] if len(items) > _MOST_PARTS else []
    for name, value in (attributes(x) or {}).items():
        is_shown = name not in _NOT_LISTED or (name == "names" and not (is_list(x) or is_frame(x)))
        if is_shown and (name != "class" or is_list(x)):
            first, *rest = _lines(value, deeper, levels - 1, False)
            lines += [f'{indent}- attr(*, "{name}")={first}', *rest]
    return lines


def _vector(array: RArray, is_column: bool) -> builtins.str:
    values = array.flat
    if array.levels is not None:
        return f" {_factor(array)}: {_first(values, 10)}"
    if not values.size:
        return f" {_WORDS[array.mode]}(0) "
    extent = f"[{', '.join(f'1:{n}' if n > 1 else '1' for n in array.data.shape)}] "
    if is_column or (values.size == 1 and not array.is_matrix):
        extent = " " if is_column else ""
    word = ("Named " if not array.is_matrix and array.names[0] else "") + _WORDS[array.mode]
    if array.mode == "character":
        shown = ["NA" if text is None else f'"{text}"' for text in values[:4]]
    elif array.mode == "logical":
        shown = ["NA" if np.isnan(v) else as_text(bool(v)) for v in values[:6]]
    else:
        known = values[:10][np.isfinite(values[:10])]
        is_short = array.mode == "integer" or all(float(f"{v:.3g}") == v for v in known)
        return f" {word} {extent}{_first(values, 10 if is_short else 5)}"
    return f" {word} {extent}{' '.join(shown)}{' ...' if len(shown) < len(values) else ''}"


def _first(values: Any, count: int) -> builtins.str:
    texts = [text.strip() for text in format_numbers(values[:count], 3)]
    texts = [re.sub(r"\.0*(?=$|e)|(\.\d*?[1-9])0+(?=$|e)", r"\1", text) for text in texts]
    return " ".join(texts) + (" ..." if len(values) > count else "")


def _factor(array: RArray) -> builtins.str:
    assert array.levels is not None
    levels = [f'"{as_text(level)}"' for level in array.levels.categories]
    widths = np.cumsum([len(level) + 1 for level in levels])
    count = len(levels) if len(levels) < 2 or widths[-1] <= 13 else int(np.argmax(widths > 13)) + 1
    between, kind = ("<", "Ord.factor") if array.levels.ordered else (",", "Factor")
    shown = between.join([*levels[:count], *([".."] if count < len(levels) else [])])
    return f"{kind} w/ {len(levels)} level{'' if len(levels) == 1 else 's'} {shown}"
