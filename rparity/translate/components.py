"""R's ``$`` and ``[[``: a result's components and a frame's columns."""

from dataclasses import replace
from typing import Any

from rparity.translate.code import Code, Untranslatable, helper, literal
from rparity.translate.indexing import column
from rparity.translate.kinds import ANY, Kind, column_names, frame_of
from rparity.translate.matching import is_keyword_name
from rparity.values.arguments import partial_match
from rparity.values.result import Result
from rparity.values.vectors import AXES_OF_SCORES

# Marks the scores of data that may be an array: only ``r.dollar`` gives them R's column names.
UNLABELLED = object()


def element(x: Code, key: Code) -> Code:
    """Translate ``x[[key]]``."""
    name, kind = key.kind.constant, x.known().kind
    if key.is_literal and isinstance(name, str) and name in _names(kind):
        return member(x, name)
    return helper("item", x, key)


def member(x: Code, typed: str) -> Code:
    """Translate ``x$typed``."""
    kind = x.known().kind
    names = _names(kind)
    if not names:
        return helper("dollar", x, literal(typed))
    if (name := partial_match(typed, names)) is None:
        raise Untranslatable(
            f"{x.text} has no '{typed}', so R gives NULL; it has {', '.join(names)}"
        )
    if kind.shape == "frame":
        return column(x, names.index(name), f"{x.atom}[{literal(name)}]")
    part = dict(kind.columns or ()).get(name, ANY)
    if AXES_OF_SCORES.get(name) in names and (part.held != "pandas" or part.detail is UNLABELLED):
        labelled = replace(part, detail=None) if part.detail is UNLABELLED else ANY
        return helper("dollar", x, literal(name), kind=labelled)
    return Code(f"{x.atom}.{field_of(kind, name)}", part)


def with_member(x: Code, name: str, value: Code) -> Code:
    """Return `x` as it is after ``x$name <- value``."""
    kind, new = x.known().kind, value.kind
    if kind.shape == "result" and (field := field_of(kind, name)) and value.text != "None":
        return Code(f"replace({x.text}, {field}={value.text})", edited(kind, name, new))
    if kind.shape != "frame" or new.shape not in ("scalar", "vector"):
        return helper("put_item", x, literal(name), value)
    changed = Kind("frame", held="pandas", dims=(kind.extent(0), None), named=kind.named)
    if kind.columns is not None:
        mode = None if new.held == "python" and new.mode == "integer" else new.mode
        columns = dict(kind.columns) | {name: Kind("vector", mode, finite=new.finite)}
        changed = frame_of(tuple(columns.items()), kind.extent(0), kind.named)
    fits = new.shape == "scalar" or new.dims == (kind.extent(0) or -1,)
    if fits and new.held and new.mode not in ("factor", None) and is_keyword_name(name):
        values = f"{value.atom}.to_numpy()" if new.held == "pandas" else value.text
        return Code(f"{x.atom}.assign({name}={values})", changed)
    return helper("put_item", x, literal(name), value, kind=changed)


def edited(result: Kind, name: str, new: Kind) -> Kind:
    """Return a result's kind once a component has been replaced."""
    parts = dict(result.columns or ())
    if name in AXES_OF_SCORES.values() and parts.get(name) != new:  # the scores' names rest on it
        parts = {key: part for key, part in parts.items() if part.detail is not UNLABELLED}
    return replace(result, columns=tuple((parts | {name: new}).items()))


def field_of(result: Kind, r_name: str) -> str | None:
    """Return the attribute that holds the component with just this name."""
    return next((f for f, name in result.detail._r_names.items() if name == r_name), None)


def result_kind(cls: Any, **known: Kind) -> Kind:
    """Return the kind of a result, with what its annotations tell of the other components."""
    parts = {}
    for field, name in cls._r_names.items():
        annotation = cls.__dataclass_fields__[field].type
        if annotation in (float, "float"):
            parts[name] = Kind("scalar", "double")
        elif isinstance(annotation, type) and issubclass(annotation, Result):
            parts[name] = result_kind(annotation)
    return Kind("result", columns=tuple((parts | known).items()), detail=cls)


def _names(kind: Kind) -> list[str]:
    return list(kind.detail._r_names.values()) if kind.shape == "result" else column_names(kind)
