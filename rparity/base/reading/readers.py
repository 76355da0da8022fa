"""``read_table``, ``read_csv``, ``read_csv2``, ``read_delim`` and ``read_delim2``."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import IO, Any, TypeAlias

import numpy as np
import pandas as pd

from rparity.base.reading.assembly import Request, assemble, has_short_header
from rparity.base.reading.cells import Spelling
from rparity.base.reading.layout import find_table
from rparity.base.reading.records import Dialect, Usual
from rparity.base.reading.source import file_text, unified
from rparity.base.reading.suspicions import late_header
from rparity.values.arguments import as_count, as_flag, match_choice, r_function, refuse_argument
from rparity.values.conditions import warn
from rparity.values.numbers import as_text

File: TypeAlias = str | PathLike[str] | IO[Any] | None

_BLANKS, _TAB, _COMMA, _SEMICOLON, _POINT = map(Usual, ("", "\t", ",", ";", "."))


@r_function
def read_table(
    file: File = None,
    header: bool | None = None,
    sep: str = _BLANKS,
    quote: str | None = "\"'",
    dec: str = _POINT,
    numerals: str = "allow.loss",
    row_names: Any = ...,
    col_names: Sequence[str] | None = None,
    as_is: Any = None,
    tryLogical: bool = True,
    na_strings: str | Sequence[str] | None = "NA",
    colClasses: str | Sequence[str | None] | Mapping[str, str] | None = None,
    nrows: int = -1,
    skip: int = 0,
    check_names: bool = True,
    fill: bool | None = None,
    strip_white: bool = False,
    blank_lines_skip: bool = True,
    comment_char: str = "#",
    allowEscapes: bool = False,
    flush: bool = False,
    stringsAsFactors: bool = False,
    fileEncoding: str = "",
    encoding: str = "unknown",
    text: str | Sequence[str] | None = None,
    skipNul: bool = False,
) -> pd.DataFrame:
    r"""Read a table from a text file, as R's ``utils::read.table`` does.

    The frame is R's, with a warning if it looks unintended. A file that R would ruin, such as one
    with another separator or a title above its header, reads as the clean one, with a warning.

    Parameters
    ----------
    file : path or open file
        A local file, which may be packed as ``.gz``, ``.bz2`` or ``.xz``.
    header : bool, optional
        Whether the first line has the column names; by default, only if it is one field short.
    sep : str
        The separator. ``""`` is any run of spaces and tabs.
    quote : str
        The characters that quote text.
    dec : str
        The decimal mark.
    numerals : {"allow.loss"}
        To keep every digit of long numbers, read them as text with `colClasses`.
    row_names : int, str, vector or None, optional
        The column that names the rows, by name or by number from 1, or the names themselves. By
        default, the first column if the header is one field short. None numbers the rows.
    col_names : list of str, optional
        The names of the columns.
    as_is : bool, or columns by name or number, optional
        The text columns that do not become factors. It overrides `stringsAsFactors`.
    tryLogical : bool
        Whether a column of ``T``, ``F``, ``TRUE`` and ``FALSE`` is logical.
    na_strings : str or list of str
        What stands for a missing value. Among numbers and logicals, an empty field does too.
    colClasses : str, list or dict, optional
        ``"character"``, ``"factor"``, ``"numeric"``, ``"integer"``, ``"logical"``, or ``"NULL"``
        to leave a column out.
    nrows, skip : int
        The most rows to read, and the lines to pass over first.
    check_names : bool
        Whether to make the names valid and unique, as R does: ``a b`` becomes ``a.b``.
    fill : bool, optional
        Whether to pad short rows; by default, only if blank lines are kept.
    strip_white : bool
        Whether to strip the blanks around text that is not quoted.
    blank_lines_skip : bool
        Whether to pass over empty lines.
    comment_char : str
        The character that starts a comment, or ``""``.
    allowEscapes, flush, skipNul : bool
        Only False is supported.
    stringsAsFactors : bool
        Whether text columns become categoricals, with R's order of levels.
    fileEncoding, encoding : str
        The file's encoding, if it is not UTF-8.
    text : str or list of str, optional
        The table itself, in place of `file`.

    Returns
    -------
    DataFrame
        Whole numbers are int64, or float64 beside an NA; logicals are bool, or ``boolean``
        beside an NA.

    Examples
    --------
    >>> read_table(text="x y\nfirst 1 2.5\nsecond 3 NA")
            x    y
    first   1  2.5
    second  3  NaN
    """
    for name, flag in (("allowEscapes", allowEscapes), ("flush", flush), ("skipNul", skipNul)):
        if as_flag(flag, name):
            refuse_argument("read_table", name, "only False is implemented")
    if match_choice(numerals, ("allow.loss", "warn.loss", "no.loss"), "numerals") != "allow.loss":
        refuse_argument("read_table", "numerals", "read long numbers as text, with colClasses")
    skips_blank = as_flag(blank_lines_skip, "blank_lines_skip")
    pads = not skips_blank if fill is None else as_flag(fill, "fill")
    strips = as_flag(strip_white, "strip_white")
    dialect = Dialect(sep, quote or "", dec, comment_char, strips, skips_blank)
    missing = np.ravel(np.array([] if na_strings is None else na_strings, dtype=object))
    spelling = Spelling(dec, frozenset(map(as_text, missing)), as_flag(tryLogical, "tryLogical"))
    header = None if header is None else as_flag(header, "header")

    if text is None or file is not None:
        text = file_text(file, fileEncoding or encoding)
    content = unified(text if isinstance(text, str) else "\n".join(text))
    skip = max(0, as_count(skip, "skip"))
    records, dialect = find_table(content, dialect, spelling, skip, header, pads)
    spelling = replace(spelling, dec=dialect.dec)
    if not records.texts:
        raise ValueError("no lines available in input: the file is empty, or skip is too large")
    named = has_short_header(records.first(5)) if header is None else header
    if (most := as_count(nrows, "nrows")) > 0:
        records = records.first(most + named)
    if records.stray_quote is not None:
        warn(
            f"a quote on line {records.line(records.stray_quote)} is never closed, so it was read "
            'as text. R would join the lines that follow: close it, or pass quote=""'
        )
    request = Request(
        named,
        row_names,
        col_names,
        colClasses,
        not as_flag(stringsAsFactors, "stringsAsFactors") if as_is is None else as_is,
        as_flag(check_names, "check_names"),
        pads,
        skips_blank,
        most > 0,
    )
    frame = assemble(records, spelling, request)
    if header is None and not named and late_header(records, spelling) == 0:
        warn(f"line {records.line(0)} is read as data, as in R: for names, pass header=True")
    return frame


@r_function
def read_csv(
    file: File = None,
    header: bool = True,
    sep: str = _COMMA,
    quote: str | None = '"',
    dec: str = _POINT,
    fill: bool = True,
    comment_char: str = "",
    **options: Any,
) -> pd.DataFrame:
    r"""Read a file of comma-separated values, as R's ``utils::read.csv`` does.

    Parameters
    ----------
    file, header, sep, quote, dec, fill, comment_char
        As in `read_table`.
    **options
        The other arguments of `read_table`, such as ``row_names``, ``na_strings``, ``skip``,
        ``check_names``, ``stringsAsFactors``, ``fileEncoding`` and ``text``.

    Returns
    -------
    DataFrame
        ``NA`` is missing, but ``None``, ``null`` and ``N/A`` are text; ``T`` and ``F`` are logical.

    Examples
    --------
    >>> read_csv(text="pet,legs (n),tame\nNone,4,T\nhen,NA,F")
                 pet  legs..n.   tame
    row_from_0
    0           None       4.0   True
    1            hen       NaN  False
    """
    return read_table(
        file, header, sep, quote, dec, fill=fill, comment_char=comment_char, **options
    )


@r_function
def read_csv2(
    file: File = None,
    header: bool = True,
    sep: str = _SEMICOLON,
    quote: str | None = '"',
    dec: str = _COMMA,
    fill: bool = True,
    comment_char: str = "",
    **options: Any,
) -> pd.DataFrame:
    r"""Read a file with semicolons and decimal commas, as R's ``utils::read.csv2`` does.

    Parameters
    ----------
    file, header, sep, quote, dec, fill, comment_char, **options
        As in `read_table`.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> read_csv2(text="x;y\n1,5;2").to_numpy().tolist()
    [[1.5, 2.0]]
    """
    return read_csv(file, header, sep, quote, dec, fill, comment_char, **options)


@r_function
def read_delim(
    file: File = None,
    header: bool = True,
    sep: str = _TAB,
    quote: str | None = '"',
    dec: str = _POINT,
    fill: bool = True,
    comment_char: str = "",
    **options: Any,
) -> pd.DataFrame:
    r"""Read a file with tabs between its fields, as R's ``utils::read.delim`` does.

    Parameters
    ----------
    file, header, sep, quote, dec, fill, comment_char, **options
        As in `read_table`.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> read_delim(text="x\ty\n1.5\t2").to_numpy().tolist()
    [[1.5, 2.0]]
    """
    return read_csv(file, header, sep, quote, dec, fill, comment_char, **options)


@r_function
def read_delim2(
    file: File = None,
    header: bool = True,
    sep: str = _TAB,
    quote: str | None = '"',
    dec: str = _COMMA,
    fill: bool = True,
    comment_char: str = "",
    **options: Any,
) -> pd.DataFrame:
    r"""Read a file with tabs and decimal commas, as R's ``utils::read.delim2`` does.

    Parameters
    ----------
    file, header, sep, quote, dec, fill, comment_char, **options
        As in `read_table`.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> read_delim2(text="x\ty\n1,5\t2").to_numpy().tolist()
    [[1.5, 2.0]]
    """
    return read_csv(file, header, sep, quote, dec, fill, comment_char, **options)
