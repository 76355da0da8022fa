"""Python's own assignment to a part, for R's replacement functions."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from rparity.translate.plain.indexing import array_parts, indices, table_parts, vector_parts
from rparity.translate.plain.operand import InPlace, Operand, Site, Unchecked, listed, whole
from rparity.translate.python_tree import Rule
from rparity.values.result import Result
from rparity.values.vectors import is_frame, is_list


def plain_put(site: Site, x: Operand, *index: Operand, value: Operand) -> Iterator[str]:
    if len(index) == 1 and x.mode != "list" and np.size(site.result) == np.size(x.value) + 1:
        yield f"np.append({x}, {value})"
    if site.node.role == "statement":
        for target in _targets(x, index):
            yield from (InPlace(f"{target} = {new}") for new in _values(value))
    if len(index) == 1 and index[0].is_scalar and x.is_array:  # the loop replaces the first value
        yield f"np.append({x}[: {whole(index[0])} - 1], {value})"


def plain_start(site: Site, x: Operand) -> Iterator[str]:
    """Start a vector that a loop lengthens as an array."""
    if x.value is None or type(x.value) in (int, float):
        yield "np.array([])" if x.value is None else f"np.array([{float(x.value)}])"


def plain_put_item(site: Site, x: Operand, key: Operand, value: Operand) -> Iterator[str]:
    if site.node.role != "statement":
        return
    if value.value is None:
        yield f"{x}.drop(columns={key})" if x.is_table else InPlace(f"del {x}[{key}]")
        return
    if x.is_table and value.function == "r.put" and value.parts[0].function == "r.dollar":
        _, rows, new = value.parts  # as in d$a[d$a < 0] <- 0
        for target in table_parts(x, rows, key, to_assign=True):
            yield from (InPlace(f"{target} = {text}") for text in _values(new))
    if key.is_text:
        word = key.value.replace(".", "_") if key.is_literal else ""
        is_field = isinstance(x.value, Result) and word.isidentifier() and key.value in x.value
        targets = [f"{x}.{word}" if is_field else f"{x}[{key}]"]
    elif x.is_table:
        targets = [f"{x}[{x}.columns[{whole(key)} - 1]]"]
    else:
        targets = [f"{x}[{whole(key)} - 1]"]
    for target in targets:
        yield from (InPlace(f"{target} = {new}") for new in _values(value))
    if is_list(x.value) and not key.is_text:
        yield InPlace(f"{x}.append({value})")


def plain_names(*sides: str) -> Rule:
    """Return the rule for new names along the first of these `sides` that the value has."""

    def rule(site: Site, x: Operand, value: Operand) -> Iterator[str]:
        side = sides[0] if x.is_table else sides[-1]
        names = f"[{value}]" if value.is_scalar else listed(value)
        if value.value is None:
            yield f"{x}.reset_index(drop=True)"
        elif not (x.is_table or x.is_series):
            maker = "pd.DataFrame" if np.ndim(x.value) == 2 else "pd.Series"
            yield f"{maker}({x}, {side}={names})"
        elif site.node.role == "statement":
            if value.function == "r.put" and value.parts[1].is_scalar:
                _, place, name = value.parts
                yield f"{x}.rename({side}={{{x}.{side}[{whole(place)} - 1]: {name}}})"
            if value.is_series:
                yield InPlace(f"{x}.{side} = {value}.to_numpy()")
            yield InPlace(f"{x}.{side} = {names}")
        else:
            yield f"{x}.set_axis({names}, axis={side!r})"

    return rule


def plain_diagonal(site: Site, x: Operand, value: Operand) -> Iterator[str]:
    if site.node.role == "statement":
        yield InPlace(f"np.fill_diagonal({x}, {value})")


def plain_copy(site: Site, x: Operand) -> Iterator[str]:
    if x.is_table or x.is_series or x.is_array or type(x.value) in (list, dict):
        yield f"{x}.copy()"


def plain_view_copy(site: Site, x: Operand) -> Iterator[str]:
    if x.is_array and x.value.base is not None:
        yield f"{x}.copy()"


def _targets(x: Operand, index: tuple[Operand, ...]) -> Iterator[str]:
    if len(index) == 2 and x.is_table:
        if index[0].is_all and not (index[1].is_all or index[1].is_text):  # the type may change
            yield from _whole_columns(x, index[1])
        yield from table_parts(x, *index, to_assign=True)
    elif len(index) == 2:
        yield from array_parts(x, *index)
    elif np.ndim(index[0].value) == 2:
        yield from (f"{x}[{index[0]}]", f"{x}.T[{index[0]}.T]")  # R goes down the columns
    elif is_frame(x.value):
        yield f"{x}[{listed(index[0]) if np.ndim(index[0].value) else index[0]}]"
        yield from _whole_columns(x, index[0])
    elif x.is_array and x.value.ndim == 2:
        yield from (f"{x}.T.flat[{place.text}]" for place in indices(index[0], x.value.size))
    else:
        yield from vector_parts(x, index[0])


def _whole_columns(x: Operand, j: Operand) -> Iterator[str]:
    from_names = Operand(x.node, f"{x}.columns", {f"{x}.columns": x.value.columns})
    return (f"{x}[{names}]" for names in vector_parts(from_names, j))


def _values(value: Operand) -> Iterator[str]:
    """Yield a new value as it is, and without the labels by which pandas would pair it."""
    yield f"{value}"
    if value.is_series or value.is_table:
        yield f"{value}.array" if value.mode == "factor" else f"{value}.to_numpy()"
    if np.size(value.value) == 1 and not value.is_scalar and value.mode != "list":
        yield f"np.asarray({value}).item()" if value.is_table else f"{value}.item()"


def plain_as_column(site: Site, value: Operand, d: Operand) -> Iterator[str]:
    """A value that pandas pairs with the rows as R does needs no help."""
    x = value.value
    if np.ndim(x) == 2:
        yield f"np.ravel({value})"
    elif isinstance(x, pd.Series) and not x.index.equals(d.value.index):
        yield f"{value}.array" if value.mode == "factor" else f"{value}.to_numpy()"
    elif value.is_scalar or np.size(x) == len(d.value):
        yield Unchecked(f"{value}")
