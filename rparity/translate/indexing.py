"""R's ``[``: with numpy's and pandas' own indexing where that is provably R's.

Where R itself would stop with an error, such as a column past the end, any translation will do.
"""

from dataclasses import replace
from typing import Any, NamedTuple

from rparity.translate.code import Binding, Code, Untranslatable, helper, literal
from rparity.translate.kinds import ANY, SOME_FRAME, Kind, column_names, frame_of

Index = Code | None  # None is an index left empty


class _Pick(NamedTuple):
    """An index of one axis, as Python writes it."""

    text: str
    size: int | None
    is_single: bool = False  # it drops the axis
    is_listed: bool = False  # numpy would pair two such indices, and not cross them


def subset(x: Code, indices: list[Index], drop: Code | None) -> Code:
    """Translate ``x[indices]``."""
    if len(indices) > 2:
        raise Untranslatable("arrays of more than two dimensions are not covered")
    if drop is None and (plain := plain_subset(x.known(), indices)):
        return plain
    options = [] if drop is None else [f"drop={drop.text}"]
    kind = _kind_picked(x, indices, keeps_shape=drop is not None and drop.text == "False")
    return helper("at", x, *index_texts(indices), *options, kind=kind)


def plain_subset(x: Code, indices: list[Index]) -> Code | None:
    """Return Python's own indexing, if the kinds prove it right."""
    shape = x.kind.shape
    if shape == "frame" and (len(indices) == 1 or indices[0] is None):
        return _columns(x, indices[-1], drop=len(indices) == 2)
    if shape == "frame" and indices[1] is None:
        return _rows(x, indices[0])
    if shape == "matrix" and len(indices) == 2:
        return _matrix(x, *indices) if any(indices) else None  # x[, ] drops the attributes
    return _vector(x, indices[0]) if shape == "vector" and len(indices) == 1 else None


def index_texts(indices: list[Index]) -> list[Code | str]:
    return ["r.ALL" if index is None else index.as_list() for index in indices]


def column(x: Code, position: int, text: str) -> Code:
    """Return a frame's column, which in R does not carry the row names."""
    frame = x.kind
    own = frame.columns[position][1] if frame.columns else Kind("vector")
    kind = replace(own, held="pandas", dims=(frame.extent(0),), named=False)
    if frame.named is False:
        return Code(text, kind)
    if own.is_numeric or own.mode == "logical":
        return Code(f"{text}.to_numpy()", replace(kind, held="numpy"))
    return Code(f"{text}.reset_index(drop=True)", kind)


def _kind_picked(x: Code, indices: list[Index], keeps_shape: bool) -> Kind:
    """Return the kind of what ``r.at`` gives."""
    kind, first = x.kind, indices[0]
    mode = "double" if kind.mode == "double" else "number"
    if kind.shape == "vector" and kind.is_numeric and first and first.kind.shape == "vector":
        return Kind("vector", mode, "numpy" if kind.held == "numpy" else None)
    if kind.shape == "matrix" and kind.is_numeric and len(indices) == 2 and keeps_shape:
        return Kind("matrix", mode)
    if kind.shape != "frame" or len(indices) != 2:
        return ANY
    narrowed = x if indices[1] is None else _columns(x, indices[1], drop=False)
    width = narrowed and narrowed.kind.extent(1)
    if not keeps_shape and (width or 0) < 2:  # R makes a vector of a single column
        return ANY
    if narrowed is None or narrowed.kind.columns is None:
        return SOME_FRAME
    # A row past the end is all NA, which changes how Python holds logicals and integers.
    stable = ("double", "factor", "character")
    kept = tuple(
        (name, Kind("vector", own.mode if own.mode in stable else None))
        for name, own in narrowed.kind.columns
    )
    return frame_of(kept, None, named=True if first else kind.named)


def _positions(index: Index, size: int | None, names: list[str] | None = None) -> list[int] | None:
    """Return the 0-based positions that a written-out index picks, if they can be told.

    A constant that rests on a variable is not folded, so that editing the variable works.
    """
    if index is None or not index.is_literal:
        return None
    values = index.kind.constants
    if names and all(value in names for value in values):
        return [names.index(value) for value in values]
    if not all(type(value) is int for value in values):
        return None
    if all(0 < value <= (size or value) for value in values):
        return [value - 1 for value in values]
    if size is not None and all(value < 0 for value in values):
        return sorted(set(range(size)) - {-value - 1 for value in values}) or None
    return None


def _pick(index: Index, size: int | None) -> _Pick | None:
    if index is None:
        return _Pick(":", size)
    if positions := _positions(index, size):
        text = _slice(positions)
        return _Pick(text, len(positions), len(positions) == 1, text.startswith("["))
    kind = index.kind
    if kind.shape == "scalar" and kind.mode == "integer" and kind.bounds:
        low, high = kind.bounds
        if low >= 1 and high <= (size or high):
            return _Pick(f"{index.within(Binding.SUM)} - 1", 1, is_single=True)
    return None


def _vector(x: Code, index: Index) -> Code | None:
    kind, size = x.kind, x.kind.extent(0)
    if index is None or kind.held != "numpy" or kind.mode in ("factor", None) or not size:
        return None
    part, mask = replace(kind.form(), dims=(None,)), index.kind
    if mask.mode == "logical" and mask.finite and mask.held and mask.dims == (size,):
        return Code(f"{x.atom}[{index.text}]", part)
    if (pick := _pick(index, size)) is None:
        return None
    if pick.is_single:
        return Code(f"{x.atom}[{pick.text}]", replace(part, shape="scalar", dims=None))
    return Code(f"{x.atom}[{pick.text}]", replace(part, dims=(pick.size,)))


def _matrix(x: Code, rows: Index, columns: Index) -> Code | None:
    kind = x.kind
    if kind.held == "pandas" and rows is None and columns and columns.is_literal:
        name, height = columns.kind.constant, kind.extent(0)
        if isinstance(name, str) and height != 1:
            part = replace(kind.form(), shape="vector", dims=(height,))
            return Code(f"{x.atom}[{literal(name)}]", part)
    down, across = _pick(rows, kind.extent(0)), _pick(columns, kind.extent(1))
    if kind.held is None or down is None or across is None or (down.is_listed and across.is_listed):
        return None
    kept = [pick for pick in (down, across) if not pick.is_single]
    dims = tuple(pick.size for pick in kept)
    if 1 in dims or (len(dims) == 2 and None in dims):
        return None  # R drops every axis of length one
    if kind.held == "pandas":
        # R keeps a lone cell's name if just one side has them. And pandas would keep the old
        # numbers of a side without names as its labels.
        sides = ((down, kind.named), (across, None))
        if not kept or not all(p.is_single or has or _is_prefix(p) for p, has in sides):
            return None
    shape: Any = ("scalar", "vector", "matrix")[len(dims)]
    named = kind.named if kind.held == "numpy" or not down.is_single else None
    part = Kind(shape, kind.mode, kind.held, dims or None, kind.finite, named)
    return Code(f"{x.atom}{'.iloc' * (kind.held == 'pandas')}[{down.text}, {across.text}]", part)


def _is_prefix(pick: _Pick) -> bool:
    return pick.text.startswith((":", "0:"))


def _rows(x: Code, rows: Index) -> Code | None:
    """Take rows that have names of their own; R would name the others by their numbers."""
    kind, height = x.kind, x.kind.extent(0)
    positions = _positions(rows, height) if height and kind.named else None
    if positions is None or len(set(positions)) < len(positions) or (kind.extent(1) or 0) < 2:
        return None
    text = _slice(positions) if len(positions) > 1 else positions
    return Code(f"{x.atom}.iloc[{text}]", replace(kind, dims=(len(positions), kind.extent(1))))


def _columns(x: Code, columns: Index, drop: bool) -> Code | None:
    kind, names = x.kind, column_names(x.kind)
    positions = _positions(columns, kind.extent(1), names)
    if columns is None or positions is None or len(set(positions)) < len(positions):
        return None
    by_name = [literal(names[j]) for j in positions] if columns.kind.mode == "character" else None
    if drop and len(positions) == 1:
        text = f"[{by_name[0]}]" if by_name else f".iloc[:, {positions[0]}]"
        return column(x, positions[0], x.atom + text)
    if by_name:
        text = f"{x.atom}[[{', '.join(by_name)}]]"
    else:
        text = f"{x.atom}.iloc[:, {_slice(positions) if len(positions) > 1 else positions}]"
    if kind.columns is None:
        return Code(text, replace(kind, dims=(kind.extent(0), len(positions))))
    picked = tuple(kind.columns[j] for j in positions)
    return Code(text, frame_of(picked, kind.extent(0), kind.named))


def _slice(positions: list[int]) -> str:
    """Write positions as one number, a slice or a list."""
    if len(positions) == 1:
        return str(positions[0])
    is_run = positions == list(range(positions[0], positions[0] + len(positions)))
    return f"{positions[0]}:{positions[-1] + 1}" if is_run else str(positions)
