"""Mark which of R's names are row numbers, and which of its numbers are positions.

Both count from 0 in Python. A year or a number of clusters does not, and looks just the same, so
the marks come from where a value came from.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from rparity.verify.compare import as_names
from rparity.verify.value import Names, RowNumbers, Value, is_whole

_GIVE_POSITIONS = (
    *("which", "which.max", "which.min", "order", "match", "max.col", "grep", "sort.list"),
    "createDataPartition",
    *("sample", "sample.int", "seq_along", "order.dendrogram", "$order", "$id.med", "$i.med"),
)
_POSITION_COMPONENTS = ("order", "id.med", "i.med", "sample", "ix")
_GIVE_ROW_NAMES = ("rownames", "row.names", "names", "labels", "$labels", "$order.lab")
_ROW_NAME_COMPONENTS = ("labels", "order.lab", "Labels", "sample", "medoids")
# After one of these, names that are new may be any numbers at all.
_GIVE_NAMES = frozenset(
    (
        *("names<-", "rownames<-", "row.names<-", "dimnames<-", "colnames<-", "setNames"),
        *("structure", "table", "xtabs", "tapply", "split", "by", "rowsum"),
        *("column_to_rownames", "set_names"),
    )
)
_PER_CLUSTER = ("centers", "clus.avg.widths", "clus.sizes", "isolation", "size")
_READ_FRAMES = ("read.", "read_", "data.frame", "as.data.frame", "fread")


@dataclass(frozen=True)
class Origins:
    """Where a statement's values came from."""

    verb: str  # the function that gave the value
    calls: frozenset[str]
    rows: int  # the highest row number that can have reached it
    inputs: list[Value]

    @cached_property
    def _inherited(self) -> dict[bool, list[set[str]]]:
        """Return the inputs' names that are numbers: the row numbers, and the others."""
        found: dict[bool, list[set[str]]] = {True: [], False: []}
        for names in (names for value in self.inputs for names in _all_names(value)):
            if _are_numbers(names):
                found[isinstance(names, RowNumbers)].append(set(names))
        return found

    def are_row_numbers(self, names: tuple[str, ...]) -> bool:
        if not _are_numbers(names):
            return False
        own = set(names)
        if own in self._inherited[True]:
            return True
        if own in self._inherited[False]:
            return False
        if self.verb == "c" or not self.calls.isdisjoint(_GIVE_NAMES):
            return False
        if any(own <= known for known in self._inherited[True]):
            return True
        if any(own <= known for known in self._inherited[False]) and not self.rows:
            return False
        makes_frame = any(call.startswith(_READ_FRAMES) for call in self.calls)
        return makes_frame or max(map(int, names)) <= self.rows


def with_roles(value: Value, origins: Origins | None, is_subscript: bool = False) -> Value:
    """Return the value with its marks. Without origins, all that can be marked is."""
    marked = _marked(value, origins, "")
    if origins is None or not marked.is_array:
        return marked
    inherited = {given.role for given in origins.inputs if not origins.verb}  # by a copy or a part
    if origins.verb in _GIVE_POSITIONS or inherited == {"positions"}:
        return _as_positions(marked)
    if origins.verb in _GIVE_ROW_NAMES or "row numbers" in inherited:
        return _as_row_names(marked, origins)
    return _as_positions(marked) if is_subscript and marked.array.size > 1 else marked


def _marked(value: Value, origins: Origins | None, name: str) -> Value:
    if value.type == "list":
        names = value.names[0] or [""] * len(value.items)
        pairs = zip(value.items, names, strict=True)
        return replace(value, items=tuple(_marked(item, origins, key) for item, key in pairs))
    if value.type != "frame" and not value.is_array:
        return value
    if "Labels" in value.attributes:
        labels = _as_row_names(value.attributes["Labels"], origins)
        value = replace(value, attributes=value.attributes | {"Labels": labels})
    if any(value.names):
        rows = value.names[0]
        is_tally = "table" in value.classes or name in _PER_CLUSTER
        # A silhouette numbers the observations whatever they came from.
        numbers = not is_tally and _are_row_numbers(rows, None if name == "widths" else origins)
        # Columns are rows of the data only in a square, such as one of distances.
        axes = [
            RowNumbers(axis) if numbers and axis and axis == rows else axis and axis[:]
            for axis in value.names
        ]
        if origins is None:
            axes = [RowNumbers(axis) if axis and _are_numbers(axis) else axis for axis in axes]
        value = replace(value, names=tuple(axes))
    if value.type == "character" and name in _ROW_NAME_COMPONENTS:
        return _as_row_names(value, origins)
    return _as_positions(value) if origins is None or name in _POSITION_COMPONENTS else value


def _as_positions(value: Value) -> Value:
    is_count = value.type in ("integer", "double") and is_whole(value.array)
    return replace(value, role="positions") if is_count else value


def _as_row_names(value: Value, origins: Origins | None) -> Value:
    if value.is_array and _are_row_numbers(as_names(value), origins):
        return replace(value, role="row numbers")
    return value


def _are_row_numbers(names: Names, origins: Origins | None) -> bool:
    if not names:
        return False
    return _are_numbers(names) if origins is None else origins.are_row_numbers(names)


def _are_numbers(names: tuple[str, ...]) -> bool:
    return bool(names) and all(name.isascii() and name.isdecimal() for name in names)


def _all_names(value: Value) -> Iterator[tuple[str, ...]]:
    yield from filter(None, value.names)
    labels = value.attributes.get("Labels", value)
    if labels.role == "row numbers" or (labels is not value and labels.is_array):
        yield as_names(labels)
    if value.type == "list":
        for item in value.items:
            yield from _all_names(item)
