"""``write.table`` and ``write.csv``."""

import sys
from pathlib import Path
from typing import Any

import numpy as np

from rparity.base.binding import as_data_frame, data_frame
from rparity.values.arguments import as_flag, r_function
from rparity.values.labels import r_labels
from rparity.values.vectors import is_list, list_items, read


@r_function
def write_table(
    x: Any,
    file: str | Path = "",
    *,
    append: bool = False,
    quote: bool = True,
    sep: str = " ",
    eol: str = "\n",
    na: str = "NA",
    dec: str = ".",
    row_names: bool = True,
    col_names: bool = True,
    fileEncoding: str = "UTF-8",
) -> None:
    """Write a table as R's ``write.table`` does. It replaces `file`, as R does."""
    rows = _rows(x, quote, na, row_names, '\\"', dec)[not col_names :]
    if row_names and col_names:  # the names of the rows have no heading
        rows[0] = rows[0][1:]
    _write(
        "".join(sep.join(row) + eol for row in rows), file, fileEncoding, as_flag(append, "append")
    )


@r_function
def write_csv(
    x: Any,
    file: str | Path = "",
    *,
    quote: bool = True,
    na: str = "NA",
    row_names: bool = True,
    fileEncoding: str = "UTF-8",
) -> None:
    """Write a table as R's ``utils::write.csv`` does.

    Parameters
    ----------
    x : DataFrame, matrix or vector
        Numbers are written to 15 digits.
    file : path
        As in R, a file of this name is replaced. Without it, the text is printed.
    quote : bool
        Whether text stands in double quotes.
    na : str
        What stands for a missing value.
    row_names : bool
        Whether the first column holds the rows' names.
    fileEncoding : str
        The file's encoding.

    Examples
    --------
    >>> write_csv({"a": [1.5], "b": ["x"]})
    "","a","b"
    "1",1.5,"x"
    """
    _write(
        "".join(",".join(row) + "\n" for row in _rows(x, quote, na, row_names, '""', ".")),
        file,
        fileEncoding,
    )


@r_function
def write_csv2(
    x: Any,
    file: str | Path = "",
    *,
    quote: bool = True,
    na: str = "NA",
    row_names: bool = True,
    fileEncoding: str = "UTF-8",
) -> None:
    """Write a table as R's ``write.csv2`` does, with semicolons and decimal commas."""
    _write(
        "".join(";".join(row) + "\n" for row in _rows(x, quote, na, row_names, '""', ",")),
        file,
        fileEncoding,
    )


def _rows(
    x: Any, quote: bool, na: str, row_names: bool, escaped_quote: str, dec: str
) -> list[list[str]]:
    frame = as_data_frame(x) if is_list(x) or np.ndim(x) == 2 else data_frame(x=x)

    def quoted(text: str) -> str:
        return '"' + text.replace('"', escaped_quote) + '"' if quote else text

    def with_mark(text: str) -> str:
        return text.replace(".", dec)

    items, names = list_items(frame)
    columns = (
        [[quoted(name) for name in ["", *r_labels(frame.index, len(frame))]]] if row_names else []
    )
    for name, column in zip(names or [], map(read, items), strict=True):
        write = quoted if column.mode in ("character", "factor") else with_mark
        cells = zip(column.as_mode("character").flat, column.missing, strict=True)
        columns.append([quoted(name), *(na if absent else write(text) for text, absent in cells)])
    return [list(row) for row in zip(*columns, strict=True)]


def _write(text: str, file: str | Path, encoding: str, append: bool = False) -> None:
    if not file:
        sys.stdout.write(text)
        return
    text.encode(encoding or "utf-8")  # a letter that it lacks must fail before the file is emptied
    with Path(file).open("a" if append else "w", encoding=encoding or "utf-8") as stream:
        stream.write(text)
