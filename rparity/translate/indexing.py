"""R's ``[``, ``[[`` and ``$``: with numpy's and pandas' own indexing where that is provably R's.

Where R itself would stop with an error, such as a column past the end, any translation will do.
"""

from dataclasses import replace
from typing import Any

from rparity.core.arguments import partial_match
from rparity.translate.code import Code, Untranslatable, helper, literal
from rparity.translate.kinds import ANY, Kind, frame_of
from rparity.translate.matching import is_keyword_name

Index = Code | None  # None is an index left empty

_PER_ROW_LABELS = Kind("vector", "integer", finite=True)
_PER_ROW_SCORES = Kind("matrix", "double")
_NUMBERS = Kind("vector", "double")
_TABLE = Kind("matrix", "double", "pandas")
# The components that labs compute with. The per-row ones are pandas objects if the input was one.
_COMPONENTS = {
    "kmeans": {"cluster": _PER_ROW_LABELS, "centers": _TABLE, "withinss": _NUMBERS},
    "prcomp": {"sdev": _NUMBERS, "rotation": _TABLE, "x": _PER_ROW_SCORES},
    "princomp": {"sdev": _NUMBERS, "scores": _PER_ROW_SCORES},
    "eigen": {"values": _NUMBERS, "vectors": Kind("matrix", "double", "numpy", named=False)},
}


def subset(x: Code, indices: list[Index], drop: Code | None) -> Code:
    """Translate ``x[indices]``."""
    kind, plain = x.known().kind, None
    if len(indices) > 2:
        raise Untranslatable("arrays of more than two dimensions are not covered")
    if drop is None and kind.shape == "frame" and (len(indices) == 1 or indices[0] is None):
        plain = _columns(x, indices[-1], drop=len(indices) == 2)
    elif drop is None and kind.shape == "matrix" and len(indices) == 2:
        plain = _matrix(x, *indices)
    elif drop is None and kind.shape == "vector" and len(indices) == 1:
        plain = _vector(x, indices[0])
    options = [] if drop is None else [f"drop={drop.text}"]
    picks_rows = kind.shape == "frame" and len(indices) == 2 and indices[0] is not None
    part = _rows_kind(x, indices[1]) if picks_rows else ANY
    return plain or helper("at", x, *index_texts(indices), *options, kind=part)


def _rows_kind(x: Code, columns: Index) -> Kind:
    """Return the kind of some of a frame's rows: a frame, unless just one column is left."""
    narrowed = x if columns is None else _columns(x, columns, drop=True)
    if narrowed is None or narrowed.kind.shape != "frame" or (narrowed.kind.extent(1) or 0) < 2:
        return ANY
    if narrowed.kind.columns is None:
        return Kind("frame", held="pandas", named=True)
    # A row past the end is all NA, which changes how Python holds logicals and integers.
    stable = ("double", "factor", "character")
    kept = tuple(
        (name, Kind("vector", own.mode if own.mode in stable else None))
        for name, own in narrowed.kind.columns
    )
    return frame_of(kept, None, named=True)


def index_texts(indices: list[Index]) -> list[Code | str]:
    return ["r.ALL" if index is None else index for index in indices]


def element(x: Code, key: Code) -> Code:
    """Translate ``x[[key]]``."""
    name, kind = key.kind.constant, x.known().kind
    if isinstance(name, str) and name in _names(kind):
        return member(x, name)
    return helper("item", x, key)


def member(x: Code, typed: str) -> Code:
    """Translate ``x$typed``."""
    kind = x.known().kind
    if not _names(kind):
        return helper("dollar", x, literal(typed))
    if (name := partial_match(typed, _names(kind))) is None:
        raise Untranslatable(
            f"{x.text} has no '{typed}', so R gives NULL; it has {', '.join(_names(kind))}"
        )
    if kind.shape == "frame":
        return _column(x, _names(kind).index(name), f"{x.atom}[{literal(name)}]")
    return Code(f"{x.atom}.{_field(kind, name)}", _component(kind, name))


def with_member(x: Code, name: str, value: Code) -> Code:
    """Return `x` as it is after ``x$name <- value``."""
    kind, new = x.known().kind, value.kind
    if kind.shape == "result" and name in _names(kind):
        edited = Kind("result", detail=kind.detail)  # its components may now be anything
        return Code(f"replace({x.text}, {_field(kind, name)}={value.text})", edited)
    fits = new.shape == "scalar" or (new.shape == "vector" and new.dims == (kind.extent(0) or -1,))
    if kind.shape != "frame" or kind.columns is None or value.text == "None":
        return helper("put_item", x, literal(name), value)
    column = Kind("vector", new.mode, finite=new.finite)
    changed = frame_of(
        tuple((dict(kind.columns) | {name: column}).items()), kind.extent(0), kind.named
    )
    if fits and new.held and new.mode != "factor" and is_keyword_name(name):
        values = f"{value.atom}.to_numpy()" if new.held == "pandas" else value.text
        return Code(f"{x.atom}.assign({name}={values})", changed)
    return helper("put_item", x, literal(name), value, kind=changed if fits else ANY)


def _names(kind: Kind) -> list[str]:
    if kind.shape == "result":
        return list(kind.detail._r_names.values())
    return [name for name, _ in kind.columns or ()] if kind.shape == "frame" else []


def _field(kind: Kind, r_name: str) -> str:
    return next(field for field, name in kind.detail._r_names.items() if name == r_name)


def _component(result: Kind, name: str) -> Kind:
    if result.dims is None:
        return ANY
    if result.detail.__dataclass_fields__[_field(result, name)].type in (float, "float"):
        return Kind("scalar", "double", "numpy")
    kind = _COMPONENTS.get(next(iter(result.detail.r_class), ""), {}).get(name, ANY)
    if kind is _PER_ROW_LABELS or kind is _PER_ROW_SCORES:
        dims = (result.extent(0), None)[: 1 + (kind is _PER_ROW_SCORES)]
        return replace(kind, held=result.held, named=result.named, dims=dims)
    return kind


def _positions(index: Index, size: int | None, names: list[str] | None = None) -> list[int] | None:
    """Return the 0-based positions that a constant index picks, if they can be told."""
    known = None if index is None else index.kind.constant
    values = known if isinstance(known, tuple) else (known,)
    if names and all(value in names for value in values):
        return [names.index(value) for value in values]
    if not all(type(value) is int for value in values):
        return None
    if all(0 < value <= (size or value) for value in values):
        return [value - 1 for value in values]
    if size is not None and all(value < 0 for value in values):
        return sorted(set(range(size)) - {-value - 1 for value in values}) or None
    return None


def _is_literal(index: Index) -> bool:
    """A constant that rests on a variable is not folded, so that editing the variable works."""
    return index is not None and index.is_literal


def _vector(x: Code, index: Index) -> Code | None:
    kind = x.kind
    if index is None or kind.held != "numpy" or kind.mode == "factor":
        return None
    part = replace(kind, dims=None, constant=None)
    mask = index.kind
    if (
        mask.mode == "logical"
        and mask.finite
        and mask.shape == "vector"
        and mask.dims == (kind.extent(0) or -1,)
    ):
        return Code(f"{x.atom}[{index.text}]", part)
    positions = _positions(index, kind.extent(0)) if kind.extent(0) and _is_literal(index) else None
    if positions is None:
        return None
    if len(positions) == 1:
        return Code(f"{x.atom}[{positions[0]}]", replace(part, shape="scalar"))
    return Code(f"{x.atom}[{_slice(positions)}]", replace(part, dims=(len(positions),)))


def _matrix(x: Code, rows: Index, columns: Index) -> Code | None:
    kind = x.kind
    if kind.held is None or (rows is None and columns is None):
        return None
    texts: list[str] = []
    dims: list[int | None] = []
    for axis, index in enumerate((rows, columns)):
        size = kind.extent(axis)
        if index is None:
            if size == 1:
                return None
            texts.append(":")
            dims.append(size)
            continue
        positions = _positions(index, size) if _is_literal(index) else None
        if positions is None or (
            kind.held == "pandas"
            and len(positions) > 1
            and positions != list(range(len(positions)))
        ):
            return None  # pandas would keep the old row numbers as labels
        texts.append(_slice(positions))
        dims += [len(positions)] * (len(positions) > 1)
    shape: Any = ("scalar", "vector", "matrix")[len(dims)]
    if kind.held == "pandas" and not dims:
        return None  # R keeps a name if just one side has them
    keeps_rows = rows is None or len(dims) == 2
    named = kind.named if keeps_rows or kind.held == "numpy" else None
    part = Kind(shape, kind.mode, kind.held, tuple(dims) or None, kind.finite, named)
    return Code(f"{x.atom}{'.iloc' * (kind.held == 'pandas')}[{', '.join(texts)}]", part)


def _columns(x: Code, columns: Index, drop: bool) -> Code | None:
    kind = x.kind
    if columns is None or not columns.is_literal:
        return None
    positions = _positions(columns, kind.extent(1), _names(kind))
    if positions is None or len(set(positions)) < len(positions):
        return None
    by_name = [_names(kind)[j] for j in positions] if columns.kind.mode == "character" else None
    if drop and len(positions) == 1:
        text = f"[{literal(by_name[0])}]" if by_name else f".iloc[:, {positions[0]}]"
        return _column(x, positions[0], x.atom + text)
    if by_name:
        text = f"{x.atom}[[{', '.join(map(literal, by_name))}]]"
    else:
        text = f"{x.atom}.iloc[:, {_slice(positions) if len(positions) > 1 else positions}]"
    if kind.columns is None:
        return Code(text, replace(kind, dims=(kind.extent(0), len(positions))))
    return Code(
        text, frame_of(tuple(kind.columns[j] for j in positions), kind.extent(0), kind.named)
    )


def _column(x: Code, position: int, text: str) -> Code:
    """Return a frame's column, which in R does not carry the row names."""
    frame = x.kind
    own = frame.columns[position][1] if frame.columns else Kind("vector")
    kind = replace(own, held="pandas", dims=(frame.extent(0),), named=False)
    if frame.named is False:
        return Code(text, kind)
    if own.is_numeric or own.mode == "logical":
        return Code(f"{text}.to_numpy()", replace(kind, held="numpy"))
    return Code(f"{text}.reset_index(drop=True)", kind)


def _slice(positions: list[int]) -> str:
    """Write positions as one number, a slice or a list."""
    if len(positions) == 1:
        return str(positions[0])
    is_run = positions == list(range(positions[0], positions[0] + len(positions)))
    return f"{positions[0]}:{positions[-1] + 1}" if is_run else str(positions)
