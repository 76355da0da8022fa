"""numpy's and pandas' own indexing for R's ``[``, ``[[`` and ``$``."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from rparity.translate.plain.operand import Operand, Site, listed, quoted, whole
from rparity.values.arguments import partial_match
from rparity.values.protocols import is_ggplot
from rparity.values.result import Result
from rparity.values.vectors import is_frame, is_list, read

_SIZES = ("r.ncol", "r.nrow", "r.length")


class Index(NamedTuple):
    """One way to write an index in Python."""

    text: str
    kind: str  # "all", "position", "label" or "mask"
    is_single: bool = False  # it drops its dimension


def plain_at(site: Site, x: Operand, *index: Operand, drop: Operand | None = None) -> Iterator[str]:
    if len(index) == 2 and x.is_table:
        yield from _dropped_or_sorted(x, *index)
        for text in table_parts(x, *index):
            yield text
            if np.ndim(site.result) == 1:
                yield from (f"{text}.to_numpy()", f"{text}.array")
    elif len(index) == 2:
        yield from array_parts(x, *index)
    elif is_frame(x.value) and np.ndim(index[0].value) < 2:
        yield from _dropped_or_sorted(x, None, index[0])
        for column in indices(index[0], x.value.shape[1]):
            forms = {"label": "{x}[{j}]", "position": "{x}.iloc[:, {j}]", "mask": "{x}.loc[:, {j}]"}
            yield forms.get(column.kind, "{x}").format(x=x, j=column.text)
    elif index[0].is_all or x.is_scalar:
        yield f"{x}"
    elif np.ndim(x.value) == 2 and np.ndim(index[0].value) < 2 and not index[0].is_mask:
        values = f"{x}.to_numpy()" if x.is_table else f"{x}"
        places = indices(index[0], x.value.size)
        yield from (f"{values}.ravel('F')[{place.text}]" for place in places)
    elif np.ndim(x.value) == 2:  # R goes down the columns
        values = f"{x}.to_numpy()" if x.is_table else f"{x}"
        mask = f"{index[0]}.to_numpy()" if index[0].is_table else f"{index[0]}"
        if index[0].is_mask:
            yield f"{values}.T[{mask}.T]"
        elif index[0].name:  # each of its rows names one cell
            yield f"{values}[{mask}[:, 0] - 1, {mask}[:, 1] - 1]"
    else:
        yield from vector_parts(x, index[0])
        if x.is_series:
            yield from (f"{text}.to_numpy()" for text in vector_parts(x, index[0]))


def vector_parts(x: Operand, i: Operand) -> Iterator[str]:
    for index in indices(i, len(x.value)):
        if x.is_series:
            yield f"{x}.iloc[{index.text}]" if index.kind == "position" else f"{x}[{index.text}]"
        elif isinstance(x.value, list | range) and not (index.is_single or ":" in index.text):
            yield f"np.array({x})[{index.text}]"
        else:
            yield f"{x}[{index.text}]"


def array_parts(x: Operand, i: Operand, j: Operand) -> Iterator[str]:
    n, p = x.value.shape
    for rows, columns in product(indices(i, n), indices(j, p)):
        are_lists = all(":" not in index.text and not index.is_single for index in (rows, columns))
        if are_lists:
            yield f"{x}[np.ix_({rows.text}, {columns.text})]"
        else:
            yield f"{x}[{rows.text}]" if j.is_all else f"{x}[{rows.text}, {columns.text}]"


def table_parts(x: Operand, i: Operand, j: Operand, to_assign: bool = False) -> Iterator[str]:
    n, p = x.value.shape
    for rows, columns in product(indices(i, n), indices(j, p)):
        kinds = {rows.kind, columns.kind}
        both = rows.text if j.is_all else f"{rows.text}, {columns.text}"
        if (rows.kind, columns.kind) == ("mask", "all") and not to_assign:
            yield f"{x}[{rows.text}]"
        elif (rows.kind, columns.kind) == ("all", "label"):
            yield f"{x}[{columns.text}]"
        elif "position" not in kinds:
            yield f"{x}.loc[{both}]"
        elif kinds <= {"position", "all"}:
            yield f"{x}.iloc[{both}]"
        elif columns.kind == "position":
            yield f"{x}.loc[{rows.text}, {x}.columns[{columns.text}]]" if x.name else ""
            yield f"{x}.loc[{rows.text}].iloc[:, {columns.text}]"
        elif to_assign:
            yield f"{x}.loc[{x}.index[{rows.text}], {columns.text}]"
        else:
            picked = f"[{columns.text}]" if columns.kind == "label" else f".loc[:, {columns.text}]"
            yield f"{x}{picked}.iloc[{rows.text}]"


def indices(index: Operand, size: int) -> Iterator[Index]:
    """Yield the ways to write one of R's indices along a side of that `size`."""
    if index.is_all:
        yield Index(":", "all")
    elif index.is_mask:
        yield Index(listed(index), "mask")
        if index.is_series:
            yield Index(f"{index}.to_numpy()", "mask")
    elif index.is_text and index.is_scalar:
        yield from (Index(f"{index}", "label", True), Index(f"[{index}]", "label"))
    elif index.is_text:
        yield Index(listed(index), "label")
    elif index.mode == "factor":
        yield Index(f"{index}.cat.codes" if index.is_series else f"{index}.codes", "position")
    elif index.is_literal:
        yield from _constant_positions(index.items, size)
    elif index.function == "r.colon":
        start, end = index.parts
        if end.is_literal and end.value == 1 and start.function in _SIZES:
            yield Index("::-1", "position")
        if end.is_literal and end.value == 1 < start.value:
            yield Index(f"{whole(start)} - 1::-1", "position")
        first = "" if start.is_literal and start.value == 1 else f"{whole(start)} - 1"
        yield Index(f"{first}:{whole(end)}", "position")
    elif index.function == "r.negative":
        if index.parts[0].function in _SIZES:
            yield Index(":-1", "position")
    elif np.size(index.value) == 1 and index.function != "r.which":
        yield Index(f"{whole(index)} - 1", "position", True)
        yield Index(f"[{whole(index)} - 1]", "position")
    elif np.all(read(index.value).data > 0):
        if index.function == "r.which" and len(index.parts) == 1:
            yield from indices(index.parts[0], size)
        values = f"np.array({index})" if isinstance(index.value, list | range) else whole(index)
        if np.ndim(index.value) == 2:  # a matrix of one column
            values = f"np.ravel({values})"
        yield Index(f"{values} - 1", "position")


def plain_member(site: Site, x: Operand, key: Operand) -> Iterator[str]:
    """Propose forms for ``x$key`` and ``x[[key]]``."""
    value = x.value
    if not key.is_text and (x.is_table or not is_list(value)):
        yield f"{x}.iloc[:, {whole(key)} - 1]" if x.is_table else next(vector_parts(x, key))
        yield f"{x}.iloc[:, {whole(key)} - 1].to_numpy()"
    elif not key.is_text:
        yield f"{x}[{whole(key)} - 1]"
        yield f"list({x}.values())[{whole(key)} - 1]"
    elif is_ggplot(value):
        yield f"{x}.data"
    elif not key.is_literal:
        yield from (f"{x}[{key}]", f"{x}[{key}].to_numpy()")
    elif name := partial_match(key.value, map(str, value.keys())):
        word = name.replace(".", "_")
        if isinstance(value, Result) and word.isidentifier() and word not in ("keys", "format"):
            yield f"{x}.{word}"
        yield from (f"{x}[{quoted(name)}]{bare}" for bare in ("", ".to_numpy()", ".array"))


def plain_column(
    site: Site, x: Operand, key: Operand, other: Operand | None = None
) -> Iterator[str]:
    """Propose forms for a bare name that may be a column."""
    if key.value in x.value:
        yield from plain_member(site, x, key)
    elif other is not None:
        yield f"{other}"


def why_exact(site: Site, x: Operand, *index: Operand) -> str:
    """Say which of R's rules for indexing is needed here."""
    given = [read(i.value) for i in index if not i.is_all and i.mode != "list"]
    if site.node.function in ("r.put", "r.put_item", "r.put_dollar"):
        return "R may lengthen the value or change its type"
    if any(i.missing.any() for i in given):
        return "the index holds NA"
    if any(i.mode in ("integer", "double") and (i.data < 0).any() for i in given):
        return "a negative index drops, as in R"
    return "R gives NULL here" if site.result is None else "this keeps R's names and shape"


def _constant_positions(numbers: list[int], size: int) -> Iterator[Index]:
    numbers = [number for number in numbers if number]  # R passes over a 0
    is_dropping = all(number < 0 for number in numbers)
    kept = [i for i in range(size) if -i - 1 not in numbers]
    places = kept if is_dropping else [number - 1 for number in numbers]
    if len(places) == 1 and not is_dropping:
        yield Index(str(places[0]), "position", True)
    if places and places == list(range(places[0], places[-1] + 1)):
        end = places[-1] + 1
        last = (str(end - size) if end < size else "") if is_dropping else str(end)
        if len(places) > 1 or is_dropping:
            yield Index(f"{places[0] or ''}:{last}", "position")
    if len(places) <= 12:
        yield Index(str(places), "position")
    elif is_dropping:
        yield Index(f"np.delete(np.arange({size}), {[-n - 1 for n in numbers]})", "position")
    else:
        runs = np.split(places, np.flatnonzero(np.diff(places) != 1) + 1)
        parts = (f"{run[0]}:{run[-1] + 1}" if len(run) > 1 else str(run[0]) for run in runs)
        yield Index(f"np.r_[{', '.join(parts)}]", "position")


def _dropped_or_sorted(x: Operand, i: Operand | None, j: Operand) -> Iterator[str]:
    """Propose ``drop`` for negative constants, and ``sort_values`` for ``x[order(x$a), ]``."""

    def dropped(index: Operand) -> list[int]:
        is_numbers = not index.is_all and index.is_literal and index.mode in ("integer", "double")
        return [-n - 1 for n in index.items if n < 0] if is_numbers else []

    if (i is None or i.is_all) and (places := dropped(j)):
        names = x.value.columns[places].tolist()
        yield f"{x}.drop(columns={quoted(names[0] if len(names) == 1 else names)})"
    if i is None or not j.is_all:
        return
    if (places := dropped(i)) and x.name and sorted(places) != list(range(len(places))):
        yield f"{x}.drop(index={x}.index[{places if len(places) > 1 else places[0]}])"
    if i.function == "r.order":
        key = i.parts[0].parts[0] if i.parts[0].function == "r.negative" else i.parts[0]
        if key.function == "r.dollar" and key.parts[0].is_same_code(x):
            for direction in ("", ", ascending=False"):
                yield f"{x}.sort_values({key.parts[1]}{direction}, kind='stable')"
