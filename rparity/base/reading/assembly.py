"""Make a frame of a file's records: find its width, names, types and row names."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.reading import suspicions
from rparity.base.reading.cells import CLASSES, Spelling, WrongClass, read_columns
from rparity.base.reading.records import BLANK, FIELD, QUOTED, Records
from rparity.values.arguments import as_count, refuse_argument
from rparity.values.columns import as_factor, as_series, cycled
from rparity.values.conditions import listing, warn
from rparity.values.labels import row_numbers
from rparity.values.names import make_name, make_unique
from rparity.values.numbers import as_text

_R_TYPES = {"integer": "an integer", "logical": "a logical"}


@dataclass(frozen=True)
class Request:
    """What the caller wants made of the records: R's arguments of the same names."""

    header: bool
    row_names: Any
    col_names: Any
    colClasses: Any
    as_is: Any
    check_names: bool
    fill: bool
    blank_lines_skip: bool
    counted: bool  # whether `nrows` says where the table ends


def has_short_header(records: Records) -> bool:
    """Tell whether the first record lacks just one field, as a header above row names does."""
    return set(records.widths[1:]) == {records.widths[0] + 1}


def assemble(records: Records, spelling: Spelling, request: Request) -> pd.DataFrame:
    """Return the frame, or refuse records that do not make one table."""
    first = int(request.header)
    rows = records.texts[first:]
    written = _written_names(records, request)
    labelled = request.header and _has_row_names(records, len(written), request)
    written = ["row.names"] * labelled + written
    rows = _fitted(records, rows, len(written), request)
    names = _checked(written) if request.check_names else written
    classes = _classes(request.colClasses, names)
    guessed = [j for j in range(labelled, len(names)) if classes[j] is None]
    if labelled:
        classes[0] = classes[0] or "character"
    try:
        columns = read_columns(rows, classes, spelling)
    except WrongClass as wrong:
        raise ValueError(
            f"scan() expected '{_R_TYPES.get(classes[wrong.column] or '', 'a real')}', got "
            f"'{wrong.cell}' in column {names[wrong.column]!r} on line "
            f"{records.line(first + wrong.row)}: change colClasses or na_strings"
        ) from None

    texts = [j for j in guessed if columns[j].dtype == object]
    if guessed and len(rows) == len(records.texts) - first:
        _check(records, spelling, request, written[labelled:], columns[labelled:], bool(texts))
        dec_is_used = any(c.dtype.kind == "f" and (c > np.floor(c)).any() for c in columns)
        for j in texts:
            suspicions.check_text(records, first, names[j], columns[j], spelling, dec_is_used)
    kept = [j for j in range(len(names)) if classes[j] != "NULL"]
    given = (1 if labelled else None) if request.row_names is ... else request.row_names
    index = None
    if given is not None and np.size(given) == 1:
        source = kept.pop(
            _position(np.ravel(given).tolist()[0], [names[j] for j in kept], "row_names")
        )
        index = _index(columns[source], len(rows))
    elif given is not None:
        index = _index(given, len(rows))
    if request.blank_lines_skip:
        empty = [names[j] for j in kept if rows and not written[j] and pd.isna(columns[j]).all()]
        suspicions.check_blanks(records, first, empty)
    as_is = _kept_as_text(request.as_is, names)
    for j in texts:
        columns[j] = columns[j] if j in as_is else as_factor(columns[j])
    frame = pd.DataFrame(
        {j: columns[j] for j in kept}, row_numbers(len(rows)) if index is None else index
    )
    frame.columns = [names[j] for j in kept]
    return frame


def _check(
    records: Records,
    spelling: Spelling,
    request: Request,
    names: list[str],
    columns: list[Any],
    has_text: bool,
) -> None:
    """Warn of rows that seem to be something else."""
    if request.header and has_text:
        suspicions.check_repeated_header(records, spelling)
        suspicions.check_units(records, spelling)
    if request.header and request.check_names and request.col_names is None:
        suspicions.check_names_are_no_data(records, names, columns, spelling)
    if not request.counted:
        suspicions.check_note(records, spelling, len(names))
        suspicions.check_total(records, columns)


def _has_row_names(records: Records, n_names: int, request: Request) -> bool:
    """Tell whether the rows have a field more than the header, which R takes for their names."""
    top = range(1, min(5, len(records.texts)))
    if not any(records.widths[i] > n_names for i in top):
        return False
    surplus = (outline.split(FIELD, n_names)[n_names:] for outline in records.outlines[1:])
    if request.row_names is ... and not any(rest and rest[0].strip(BLANK) for rest in surplus):
        warn(
            "the rows end in more separators than the header does, and these were ignored. R "
            "would shift the columns, and take the first for row names"
        )
        return False
    return 2 * records.widths.count(n_names + 1) >= len(records.widths) - 1


def _written_names(records: Records, request: Request) -> list[str]:
    if request.col_names is not None:
        names = [as_text(name) for name in as_series(request.col_names, "col_names")]
        if request.header and len(names) != records.widths[0]:
            warn("header and 'col.names' are of different lengths")
        return names
    if not request.header:
        return [f"V{j + 1}" for j in range(max(records.widths[:5]))]
    names = []
    for name, outline in zip(records.fields(0), records.outlines[0].split(FIELD), strict=True):
        before, after = outline.partition(QUOTED)[0], outline.rpartition(QUOTED)[2]
        start, end = len(before) - len(before.lstrip(" \t")), len(after) - len(after.rstrip(" \t"))
        names.append(name[start : len(name) - end])  # blanks within quotes stay
    return names


def _fitted(records: Records, rows: list[str], width: int, request: Request) -> list[str]:
    """Return the rows without surplus empty fields; refuse one that has the wrong number."""
    first = int(request.header)
    if set(records.widths[first:]) <= {width}:
        return rows
    fitted: list[str] = []
    wrapped: list[int] = []
    for position, row in enumerate(rows, start=first):
        cells = row.split(FIELD)
        too_long = "".join(cells[width:]).strip()
        if too_long and request.fill and not request.header and position >= 5:
            fitted += _wrapped(cells, width)
            wrapped.append(records.line(position) if len(wrapped) < 6 else 0)
            continue
        if too_long or (len(cells) < width and not request.fill):
            line = records.line(position)
            words = f"line {line} did not have {width} elements"
            if too_long and (request.header or request.col_names is not None):
                words = f"more columns than column names: {words}"
            fix = "quote any text or number that contains the separator"
            if not request.header and request.fill:
                fix += ", name enough columns in col_names"
            if not too_long:
                fix = "pass fill=True to pad short rows"
            raise ValueError(
                f"{words} but {len(cells)}: {fix}, or check sep, skip and comment_char"
            )
        fitted.append(FIELD.join(cells[:width]))
    if wrapped:
        warn(
            f"there are more than {width} fields on {listing('line', wrapped[:6])}. As in R, the "
            "rest go on in a new row: name enough columns in col_names"
        )
    return fitted


def _wrapped(cells: list[str], width: int) -> list[str]:
    rows = (FIELD.join(cells[start : start + width]) for start in range(0, len(cells), width))
    return [row for row in rows if row]


def _checked(written: list[str]) -> list[str]:
    """Return R's ``make.names(unique = TRUE)``, where names that were valid keep their spelling."""
    valid = [make_name(name) for name in written]
    order = sorted(range(len(valid)), key=lambda j: valid[j] != written[j])
    unique = dict(zip(order, make_unique([valid[j] for j in order]), strict=True))
    return [unique[j] for j in range(len(valid))]


def _classes(given: Any, names: list[str]) -> list[str | None]:
    if isinstance(given, Mapping | pd.Series):
        if unknown := [name for name in dict(given) if name not in names]:
            warn(f"not all columns named in 'colClasses' exist: {listing('name', unknown)}")
        classes = [given.get(name) for name in names]
    else:
        classes = cycled(np.array(given, dtype=object), len(names)).tolist()
    classes = [None if pd.isna(name) else name for name in classes]
    if unknown := [name for name in classes if name is not None and name not in CLASSES]:
        reason = f"{unknown[0]!r} is not among {', '.join(CLASSES)}; convert it after reading"
        refuse_argument("read_table", "colClasses", reason)
    return classes


def _kept_as_text(as_is: Any, names: list[str]) -> set[int]:
    if np.asarray(as_is).dtype == bool:
        return set(np.flatnonzero(cycled(as_is, len(names))).tolist())
    return {_position(column, names, "as_is") for column in np.ravel(as_is).tolist()}


def _position(column: Any, names: list[str], argument: str) -> int:
    if isinstance(column, str):
        position = names.index(column) if column in names else -1
    else:
        position = as_count(column, argument) - 1
    if not 0 <= position < len(names):
        raise ValueError(
            f"subscript out of bounds: {argument}={column!r} must be a column's number, from 1 to "
            f"{len(names)}, or its name ({listing('column', names, 8)})"
        )
    return position


def _index(labels: Any, n: int) -> pd.Index:
    given = as_series(labels, "row_names")
    if len(given) != n:
        raise ValueError(f"invalid 'row.names' length: {len(given)} names for {n} rows")
    way_out = "pass row_names=None to number the rows"
    index = pd.Index([as_text(label) for label in given.tolist()])
    if not index.is_unique:
        repeated = listing("name", index[index.duplicated()].unique())
        raise ValueError(f"duplicate 'row.names' are not allowed ({repeated}): {way_out}")
    if given.hasnans:
        rows = listing("row", (np.flatnonzero(given.isna()) + 1).tolist())
        raise ValueError(f"missing values in 'row.names' are not allowed ({rows}): {way_out}")
    return index
