"""``plot``, which dispatches on the class of what it draws."""

import inspect
from functools import singledispatch, wraps
from typing import Any, TypeVar

from rparity.values.generics import no_method
from rparity.values.protocols import ForeignTable, follows

Generic = TypeVar("Generic")

named_in_plot: list[set[str]] = []  # for each call of `plot` that is under way, its options


def _called_directly(generic: Generic) -> Generic:
    """Go straight to the method, so that ``x=`` may be named and titles find the caller's names."""
    methods: Any = generic

    @wraps(methods)
    def call(x: Any, *args: Any, **options: Any) -> Any:
        method = methods.dispatch(type(x))
        if args and options:
            leading = _leading(method)
            if options.keys() & set(leading[: len(args)]):  # R gives out the named places first
                free = [name for name in leading if name not in options]
                args, options = args[len(free) :], dict(zip(free, args, strict=False)) | options
        named_in_plot.append({name.replace(".", "_") for name in options})
        try:
            return method(x, *args, **options)
        finally:
            named_in_plot.pop()

    return call  # type: ignore[return-value]


def _leading(method: Any) -> list[str]:
    """Return the parameters after the first that a method takes by position."""
    parameters = inspect.signature(method).parameters.values()
    return [p.name for p in parameters if p.kind is p.POSITIONAL_OR_KEYWORD][1:]


@_called_directly
@singledispatch
def plot(x: Any, *args: Any, **options: Any) -> Any:
    """Draw a result or data, as R's ``base::plot`` does.

    Parameters
    ----------
    x : result, vector, matrix or DataFrame
        A result gets R's plot for its class. One or two vectors, or two columns, give a scatter
        plot, and a frame of more columns gives `pairs`.
    *args, **options
        The arguments of R's method for that class, and ``ax=`` to choose the axes.

    Returns
    -------
    matplotlib Axes
        Or a list of them, where R draws several plots.

    Examples
    --------
    >>> plot([1, 2, 3], [2, 4, 8], type="b", main="Growth").get_title()
    'Growth'
    """
    if not follows(x, ForeignTable):
        no_method("plot", x)
    return plot(x.to_pandas(), *args, **options)
