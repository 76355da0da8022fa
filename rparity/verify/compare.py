"""The one comparer: it decides whether a Python value agrees with an R value."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd

from rparity.numerics.types import Bools, Floats
from rparity.values.conditions import listing
from rparity.values.numbers import as_text
from rparity.verify.alignment import face_axes, face_result, face_signs
from rparity.verify.value import Names, RowNumbers, Value, largest_of

Kind: TypeAlias = Literal["values", "shape", "names", "type", "missing", "incomparable"]
# Attributes that say how a value was made or is printed, which is the port's own affair.
_HOW_MADE = ("Diag", "Upper", "method", "Metric", "p")


_RTOL = 1e-10
_NOISE = 100 * float(np.finfo(np.float64).eps)  # what rounding leaves, as a share of its source
_TINY = 1e-9  # only numbers below this can be mere noise
_LARGEST_COUNT = 1e15  # above it, rounding makes whole numbers of real ones


@dataclass(frozen=True)
class Rules:
    """How close is close enough.

    Each real number may differ by `rtol` of its own size, plus the rounding noise of the largest
    number in its array (which grows and shrinks with `rtol`), plus `atol`.
    """

    rtol: float = _RTOL
    atol: float = 0.0
    signs: bool = False  # the sign of each column is free
    axes: bool = False  # so is the basis among columns of equal length, as in cmdscale
    strict: bool = False  # the port must also have R's names, attributes, classes and types
    read: float = 0.0  # the size of what the statement read, beside which a tiny number is noise
    as_a_whole: bool = False  # `rtol` is of the largest number, as an optimiser's stopping rule is

    def is_noise(self, size: float) -> bool:
        """Tell whether a number is no more than rounding noise beside what was read."""
        return size < _TINY and size <= _NOISE * self.read

    def slack(self, reference: Floats) -> Floats | float:
        """Return how far each of an array's real numbers may be off."""
        largest = largest_of(reference)
        if self.as_a_whole:
            return self.atol + self.rtol * largest
        return self.atol + self.rtol * (np.abs(reference) + largest * (_NOISE / _RTOL))


EXACT = Rules()
BITS = Rules(rtol=0.0)  # where the last bit decides ties further on
SIGNS = Rules(signs=True)
AXES = Rules(axes=True)
NOISE = Rules(atol=1e-10)  # for a value that is all rounding noise, of data whose size is near 1
ITERATION = Rules(rtol=1e-8, as_a_whole=True)  # isoMDS and sammon from a given start
ITERATION_SIGNS = replace(ITERATION, signs=True)  # and from cmdscale's
FACTANAL = Rules(rtol=1e-3, as_a_whole=True)


@dataclass(frozen=True, eq=False)
class Difference:
    """One way in which a port differs from R, with the two values in which it lies."""

    path: str
    kind: Kind
    text: str
    reference: Value
    port: Value
    place: str | None = None
    r_value: float | str | None = None
    python_value: float | str | None = None
    size: float | None = None
    frames: tuple[Value, Value] | None = None  # the data frames of which those are columns

    def __str__(self) -> str:
        return f"{self.path}: {self.text}" if self.path else self.text


@dataclass
class Comparison:
    """What `compare` found."""

    rules: Rules
    leaves_out: Callable[[str], bool]  # of a component's path
    whole: Value  # R's value, of which the arrays are parts
    differences: list[Difference] = field(default_factory=list)
    compared: int = 0  # how many arrays were really compared
    lacking: list[str] = field(default_factory=list)  # components that the port need not have
    # The values agree, but in signs, noise or an optimiser's last digits that printing would show.
    prints_otherwise: bool = False

    def visit(self, reference: Value, port: Value, path: str) -> None:
        if self._is_exempt(reference, path):
            return
        if reference.type == "NULL":
            is_empty = port.is_array and not port.array.size  # R's ``c()`` is NULL
            if port.type != "NULL" and (self.rules.strict or not is_empty):
                self._mismatch(reference, port, path)
            return
        if reference.is_array:
            self._arrays(reference, port.as_array(), path)
        elif reference.type == "frame":
            self._frames(reference, port.as_frame(), path)
        elif reference.type == "list":
            cells = None if self.rules.strict else _as_cells_of(reference, port)
            self._lists(reference, (cells or port).as_list(), path)
        else:
            text = f"cannot be compared: in R it is {reference.describe()}"
            self.differences.append(Difference(path, "incomparable", text, reference, port))
        self._attributes(reference, port, path)

    def _is_exempt(self, reference: Value, path: str) -> bool:
        is_call = reference.type == "language" and path.endswith(("$call", "$Call", '"call")'))
        is_drawing = "gtable" in reference.classes
        return is_call or is_drawing or reference.type == "function" or self.leaves_out(path)

    def _add(self, path: str, kind: Kind, text: str, reference: Value, port: Value) -> None:
        self.differences.append(Difference(path, kind, text, reference, port))

    def _mismatch(self, reference: Value, port: Value, path: str, kind: Kind = "type") -> None:
        text = f"{reference.describe()} in R, {port.describe()} in Python"
        self._add(path, kind, text, reference, port)

    def _attributes(self, reference: Value, port: Value, path: str) -> None:
        if self.rules.strict and reference.type == "list" and port.classes != reference.classes:
            text = f"class {reference.classes} in R, {port.classes} in Python"
            self._add(path, "type", text, reference, port)
        for name, attribute in reference.attributes.items():
            place = f'attr({path}, "{name}")'
            if name in port.attributes:
                if name in _HOW_MADE and not self.rules.strict:
                    continue
                if name == "Labels":
                    labels = as_names(attribute), as_names(port.attributes[name])
                    self._names(*labels, "label", reference, port, path)
                else:
                    self.visit(attribute, port.attributes[name], place)
            elif self.rules.strict and not (
                self._is_exempt(attribute, place) or port.bare or counts_from_one(attribute.array)
            ):
                self._add(place, "missing", "missing in Python", attribute, Value("NULL"))

    def _lists(self, reference: Value, port: Value, path: str) -> None:
        if port.type != "list":
            return self._mismatch(reference, port, path)
        if "ggplot" in reference.classes and not self.rules.strict:
            reference = _without_groups(reference)
            port = _with_columns_of(reference, port)
        reference, faced = face_result(reference, port)
        if faced is not port:
            before = zip(port.items, faced.items, strict=True)
            self.prints_otherwise |= any(_moved(old.as_array(), new) for old, new in before)
        (r_names,), (port_names,) = reference.names, faced.names
        if self.rules.strict and r_names != port_names:
            text = f"components {r_names} in R, {port_names} in Python"
            self._add(path, "names", text, reference, port)
        by_name = r_names and port_names and len(set(r_names) - {""}) == len(r_names)
        if not by_name and len(reference.items) != len(faced.items):
            return self._mismatch(reference, port, path, "shape")
        ported = {python_name(name): item for name, item in faced.components.items()}
        for position, item in enumerate(reference.items):
            name = r_names[position] if r_names else ""
            place = f"{path}${name}" if name else f"{path}[[{position + 1}]]"
            if not by_name:
                self.visit(item, faced.items[position], place)
            elif python_name(name) in ported:
                self.visit(item, ported[python_name(name)], place)
            elif item.type == "NULL" or self._is_exempt(item, place):
                continue
            elif port.partial or not (item.holds_data() or self.rules.strict):
                self.lacking.append(place)
            else:
                self._add(place, "missing", "missing in Python", item, Value("NULL"))
        return None

    def _frames(self, reference: Value, port: Value, path: str) -> None:
        if port.type != "frame":
            return self._mismatch(reference, port, path)
        heights = [[item.height for item in value.items] for value in (reference, port)]
        if heights[0] != heights[1]:
            return self._mismatch(reference, port, path, "shape")
        self._axis_names(reference, port, path)
        known = len(self.differences)
        for j, (column, ported) in enumerate(zip(reference.items, port.items, strict=True)):
            name = reference.names[1][j] if reference.names[1] else j + 1
            self.visit(column, ported, f"{path}${name}")
        self.differences[known:] = [
            replace(difference, frames=(reference, port)) for difference in self.differences[known:]
        ]
        return None

    def _arrays(self, reference: Value, port: Value, path: str) -> None:
        if not port.is_array:
            return self._mismatch(reference, port, path)
        if reference.is_numeric and port.role == "row numbers" and not port.is_numeric:
            port = replace(port, type="integer", array=port.array.astype(np.float64))
        shape = reference.array.shape
        if port.array.shape != shape:
            thin = 1 in (len(shape), port.array.ndim) and port.array.size == max(*shape, 1)
            if self.rules.strict or not thin or reference.array.size != max(port.array.shape):
                return self._mismatch(reference, port, path, "shape")
            port = Value(port.type, port.array.reshape(shape), names=(None,) * len(shape))
        self.compared += 1
        self._axis_names(reference, port, path)
        if self.rules.strict and not _same_type(reference, port):
            text = f"type {reference.type} in R, {port.type} in Python"
            self._add(path, "type", text, reference, port)
        if reference.levels and port.levels and reference.levels != port.levels:
            self._names(reference.levels, port.levels, "level", reference, port, path)
        counts_from_0 = reference.role == "row numbers" and port.role is None
        if counts_from_0 and _one_less(as_names(reference), as_names(port)):
            return None
        if reference.is_numeric and port.is_numeric:
            return self._numbers(reference, port, path)
        if reference.is_numeric and port.type == "character" and pd.notna(port.array).any():
            return self._mismatch(reference, port, path, "values")  # text is not numbers
        return self._unequal(_texts(reference) != _texts(port), reference, port, path)

    def _numbers(self, reference: Value, port: Value, path: str) -> None:
        rules, r, python = self.rules, reference.array, port.array
        if np.array_equal(r, python):
            return
        is_real = reference.type == "double"
        if is_real and (rules.signs or rules.axes) and r.ndim == 2:
            python = (face_axes if rules.axes else face_signs)(r, python)
        with np.errstate(invalid="ignore", over="ignore"):
            gaps = np.abs(r - python)
            same = (r == python) | (np.isnan(r) & np.isnan(python))
            close = same | self._close(r, python, gaps) if is_real else same
            noise = ~same & (gaps > 1e-9 * np.abs(r))
        self.prints_otherwise |= bool(noise.any()) or _moved(port, port.with_array(python))
        self._unequal(~close, reference, port.with_array(python), path)

    def _close(self, r: Floats, python: Floats, gaps: Floats) -> Bools:
        rules = self.rules
        close = (gaps <= rules.slack(r)) & np.isfinite(r)
        if rules.rtol <= _RTOL and not rules.atol and (close & (gaps >= 1)).any():
            whole = (r == np.rint(r)) & (python == np.rint(python)) & (np.abs(r) < _LARGEST_COUNT)
            close &= ~whole
        sizes = np.maximum(np.abs(r), np.abs(python))
        if rules.rtol and (tiny := ~close & (sizes < _TINY)).any():
            close |= tiny & (sizes <= _NOISE * max(rules.read, self.whole.largest()))
        return close

    def _unequal(self, wrong: Bools, reference: Value, port: Value, path: str) -> None:
        if not wrong.any():
            return
        size = None
        worst = int(wrong.argmax())
        if reference.is_numeric and port.is_numeric:
            with np.errstate(invalid="ignore", over="ignore"):
                gaps = np.where(wrong, np.abs(reference.array - port.array), 0.0)
            if np.isfinite(gaps).all():
                size = float(gaps.max())
                worst = int(gaps.argmax()) if reference.type == "double" else worst
        where = np.unravel_index(worst, wrong.shape)
        place = f"[{', '.join(str(position + 1) for position in where)}]"
        r, python = _element(reference, where), _element(port, where)
        text = f"{_shown(r)} in R, {_shown(python)} in Python"
        if wrong.size > 1:
            text = f"{wrong.sum()} of {wrong.size} values differ; {place} is {text}"
        if size is not None:
            text += f" (largest difference {size:.3g})"
        self.differences.append(
            Difference(path, "values", text, reference, port, place, r, python, size)
        )

    def _axis_names(self, reference: Value, port: Value, path: str) -> None:
        for axis, (theirs, ours) in enumerate(zip(reference.names, port.names, strict=False)):
            noun = "name" if len(reference.names) == 1 else "column name" if axis else "row name"
            if theirs is not None and ours is not None:
                self._names(theirs, ours, noun, reference, port, path)
            elif not self.rules.strict or counts_from_one(theirs or ours or ()):
                continue
            elif theirs is not None and not port.bare:
                self._add(path, "names", f"no {listing(noun, theirs)} in Python", reference, port)
            elif ours is not None and axis:  # the user's index may label rows that R leaves bare
                self._add(path, "names", f"no {listing(noun, ours)} in R", reference, port)

    def _names(
        self, theirs: Names, ours: Names, noun: str, reference: Value, port: Value, path: str
    ) -> None:
        assert theirs is not None
        assert ours is not None
        if theirs == ours or (isinstance(theirs, RowNumbers) and _one_less(theirs, ours)):
            return
        pairs = enumerate(zip((*theirs, "absent"), (*ours, "absent"), strict=False), start=1)
        position, (r, python) = next((i, pair) for i, pair in pairs if pair[0] != pair[1])
        text = f"{noun} {position} is {r!r} in R, {python!r} in Python"
        self.differences.append(
            Difference(path, "names", text, reference, port, f"{noun} {position}", r, python)
        )


def compare(
    reference: Value,
    port: Value,
    rules: Rules = EXACT,
    path: str = "",
    leaves_out: Callable[[str], bool] = lambda path: False,
) -> Comparison:
    """Compare a Python value with an R value, through every component. Places count from 1."""
    comparison = Comparison(rules, leaves_out, reference)
    comparison.visit(reference, port, path)
    return comparison


def _without_groups(plot: Value) -> Value:
    """Drop the column that ggplot2 itself adds, as the last, to the data of a grouped tibble."""
    data = plot.components.get("data")
    if data is None or data.type != "frame" or (names := data.names[1] or ())[-1:] != (".group",):
        return plot
    kept = replace(data, items=data.items[:-1], names=(data.names[0], names[:-1]))
    return plot.with_components(data=kept)


def _with_columns_of(reference: Value, plot: Value) -> Value:
    """Keep the columns of a plot's data that R's has. plotnine needs one for each aesthetic."""
    theirs, ours = reference.components.get("data"), plot.components.get("data")
    if theirs is None or ours is None or not (theirs.type == ours.type == "frame"):
        return plot
    wanted, columns = theirs.names[1] or (), ours.components
    if wanted == ours.names[1] or not set(wanted) <= columns.keys():  # names may be repeated
        return plot
    kept = replace(
        ours, items=tuple(columns[name] for name in wanted), names=(ours.names[0], wanted)
    )
    return plot.with_components(data=kept)


def python_name(r_name: str) -> str:
    """Return the Python spelling of one of R's names."""
    return r_name.replace(".", "_")


def as_names(labels: Value) -> tuple[str, ...]:
    """Return an array's elements as names."""
    names = tuple(map(as_text, labels.array.ravel().tolist()))
    return RowNumbers(names) if labels.role == "row numbers" else names


def _moved(before: Value, after: Value) -> bool:
    if not (before.is_numeric and after.is_numeric):
        return False
    return not np.allclose(before.array, after.array, rtol=1e-9, atol=0, equal_nan=True)


def counts_from_one(labels: object) -> bool:
    """Tell whether labels are R's automatic row numbers."""
    flat = np.ravel(np.asarray(labels, dtype=object)).tolist()
    return all(label == str(number) for number, label in enumerate(flat, start=1))


def _one_less(theirs: tuple[str, ...], ours: tuple[str, ...]) -> bool:
    """Tell whether Python's names are R's numbers, counted from 0."""
    return len(theirs) == len(ours) and all(
        python.isdecimal() and r == str(int(python) + 1)
        for r, python in zip(theirs, ours, strict=True)
    )


def _same_type(reference: Value, port: Value) -> bool:
    if reference.type == port.type or not reference.array.size:
        return True
    if not (reference.is_numeric and port.is_numeric):
        return False
    has_na = bool(np.isnan(reference.array).any())  # which Python's integers cannot hold
    return has_na or (reference.type, port.type) == ("double", "integer")


def _element(value: Value, where: tuple[Any, ...]) -> float | str | None:
    element = value.array[where]
    if not value.is_numeric:
        return element
    if np.isnan(element):
        return None
    return bool(element) if value.type == "logical" else float(element)


def _shown(element: float | str | None) -> str:
    if isinstance(element, str):
        return repr(element)
    return repr(element).removesuffix(".0") if type(element) is float else as_text(element)


def _texts(value: Value) -> np.ndarray:
    if not value.is_numeric:
        return value.array
    distinct, places = np.unique(value.array, return_inverse=True)
    elements = [_element(value.with_array(distinct), (i,)) for i in range(len(distinct))]
    texts = [None if element is None else as_text(element) for element in elements]
    return np.array(texts, dtype=object)[places].reshape(value.array.shape)


def _as_cells_of(reference: Value, port: Value) -> Value | None:
    """Return a matrix's cells by column, if R's matrix is a list of as many single values."""
    matrix = port.as_array()
    if not (matrix.is_array and matrix.array.ndim == 2 and len(matrix.array) > 1):
        return None
    if reference.names[0] or len(reference.items) != matrix.array.size:
        return None
    return Value(matrix.type, matrix.array.ravel("F"))
