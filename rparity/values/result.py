"""The base of every result: an R list with named components."""

import dataclasses
import functools
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Self, dataclass_transform

from rparity.values.notebook_display import abridged
from rparity.values.printing import format_list, format_r

_ADDED = "_added_components"
_LISTED = "_listed_components"  # of a result that the user has made from a list


def component(
    *, r_name: str | None = None, optional: bool = False, default: Any = dataclasses.MISSING
) -> Any:
    """Declare a component that needs more than a plain annotation.

    `r_name` is for a name that is not ours with dots for underscores. An `optional` component
    is left out of ``names()`` while it is None, as when R does not create it at all.
    """
    return dataclasses.field(default=default, metadata={"r_name": r_name, "optional": optional})


def _keeping_added(start: Any) -> Any:
    """Let ``Summary(**vars(fit))`` hand on the components that the user has added, as R does."""

    @functools.wraps(start)
    def started(self: Any, **fields: Any) -> None:
        added = fields.pop(_ADDED, None)
        fields.pop(_LISTED, None)
        start(self, **fields)
        if added:
            vars(self)[_ADDED] = added

    return started


@dataclass_transform(eq_default=False, kw_only_default=True, field_specifiers=(component,))
class Result:
    """An R list. Subclasses annotate their components in R's order and become dataclasses.

    A component is read as ``fit.tot_withinss`` or ``fit["tot.withinss"]``, or by any unique
    prefix. A field whose name starts with an underscore is our own and no component.
    """

    r_class: ClassVar[tuple[str, ...]] = ()
    # Names that users try by mistake, and the component they want.
    _synonyms: ClassVar[dict[str, str]] = {}
    _r_names: ClassVar[dict[str, str]]
    _optional: ClassVar[frozenset[str]]
    _field_names: ClassVar[frozenset[str]]

    def __init_subclass__(cls) -> None:
        made: Any = dataclasses.dataclass(eq=False, repr=False, kw_only=True)(cls)
        fields = dataclasses.fields(made)
        made.__init__ = _keeping_added(made.__init__)
        cls._field_names = frozenset(field.name for field in fields)
        cls._optional = frozenset(field.name for field in fields if field.metadata.get("optional"))
        cls._r_names = {
            field.name: field.metadata.get("r_name") or field.name.replace("_", ".")
            for field in fields
            if not field.name.startswith("_")
        }

    @classmethod
    def of_list(cls, components: dict[str, Any]) -> Self:
        """Make a result with only these components, as ``class(x) <- "hclust"`` does."""
        made = cls.__new__(cls)
        for field in dataclasses.fields(made):  # type: ignore[arg-type]
            vars(made)[field.name] = None if field.default is dataclasses.MISSING else field.default
        for name, value in components.items():
            made[name] = value
        vars(made)[_LISTED] = list(components)
        return made

    def keys(self) -> list[str]:
        """Return R's names of the components, in R's order."""
        if _LISTED in vars(self):
            return list(dict.fromkeys([*vars(self)[_LISTED], *self._added()]))
        declared = [
            r_name
            for name, r_name in self._r_names.items()
            if name not in self._optional or getattr(self, name) is not None
        ]
        return [*declared, *self._added()]

    def format(self, digits: int = 7) -> str:
        """Return R's printed text. Without a print method of its own, that is a plain list."""
        return format_list(dict(self), digits)

    def prints_as_list(self) -> bool:
        """Tell whether R has no print method for this class."""
        return type(self).format is Result.format

    def __repr__(self) -> str:
        return format_r(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Leave out the middle of long parts in a notebook."""
        printer.text(abridged(repr(self)))

    def __iter__(self) -> Iterator[str]:
        return iter(self.keys())

    def __getitem__(self, name: str) -> Any:
        if (found := self._find(name)) is None:
            raise KeyError(self._no_such(name))
        return self._value(found)

    def __setitem__(self, name: str, value: Any) -> None:
        """Replace a component or, as ``fit$name <- value`` does, add one."""
        if (field := name.replace(".", "_")) in self._r_names:
            setattr(self, field, value)
        else:  # in a new dict, since a copy of the result shares the old one
            added = self._added() | {name: value}
            vars(self)[_ADDED] = {key: item for key, item in added.items() if item is not None}

    if not TYPE_CHECKING:  # hidden, or type checkers would accept any attribute

        def __getattr__(self, name: str) -> Any:
            if (found := self._find(name)) is None:
                raise AttributeError(self._no_such(name))
            return self._value(found)

        def __setattr__(self, name: str, value: Any) -> None:
            if name in self._field_names:
                self.__dict__[name] = value
            elif name in self._added():
                self[name] = value
            else:
                raise AttributeError(self._no_such(name))

    def _added(self) -> dict[str, Any]:
        """Return the components that the user has added."""
        return vars(self).get(_ADDED, {})

    def _value(self, found: str) -> Any:
        added = self._added()
        return added[found] if found in added else object.__getattribute__(self, found)

    def _find(self, typed: str) -> str | None:
        if not isinstance(typed, str):
            raise TypeError(f"components are taken by name, one of: {', '.join(self.keys())}")
        prefix = typed.replace(".", "_")
        if prefix in self._r_names:
            return prefix
        added = {name.replace(".", "_"): name for name in self._added()}
        if prefix in added:
            return added[prefix]
        found = [name for word, name in added.items() if word.startswith(prefix)]
        found += [
            name
            for name in self._r_names
            if name.startswith(prefix)
            and (name not in self._optional or self.__dict__.get(name) is not None)
        ]
        return found[0] if prefix and len(found) == 1 else None

    def _no_such(self, name: str) -> str:
        text = f"{type(self).__name__} has no component '{name}'"
        if name.startswith("_"):  # copy, pickle and IPython probe, even before the fields are set
            return text
        if name in self._synonyms:
            text += f"; here that is called '{self._synonyms[name]}'"
        return f"{text}. Its components are: {', '.join(self.keys())}"
