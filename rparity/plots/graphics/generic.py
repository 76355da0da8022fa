"""``plot``, which dispatches on the class of what it draws."""

from functools import singledispatch, wraps
from typing import Any, TypeVar

from rparity.values.generics import no_method
from rparity.values.protocols import ForeignTable, follows

Generic = TypeVar("Generic")


def _called_directly(generic: Generic) -> Generic:
    """Go straight to the method, so that ``x=`` may be named and titles find the caller's names."""
    methods: Any = generic

    @wraps(methods)
    def call(x: Any, *args: Any, **options: Any) -> Any:
        return methods.dispatch(type(x))(x, *args, **options)

    return call  # type: ignore[return-value]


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
