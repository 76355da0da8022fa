"""``loadings``: the weights of components and factors, which print with small ones blanked."""

from typing import Any, ClassVar

import numpy as np
import pandas as pd

from rparity.numerics.extended import column_sums, running_totals
from rparity.numerics.types import Data, Floats
from rparity.values.arguments import r_function
from rparity.values.labels import matrix_names, r_matrix
from rparity.values.numbers import format_numbers, round_r
from rparity.values.pandas_display import ShownAsInR
from rparity.values.printing import format_matrix
from rparity.values.result import Result

_COVARIANCE = "covariance"


class Loadings(ShownAsInR, pd.DataFrame):  # type: ignore[misc]
    """A DataFrame that prints as R's ``loadings`` do. Its negation does too."""

    r_class: ClassVar[tuple[str, ...]] = ("loadings",)

    @classmethod
    def of(cls, values: Floats, index: Any, columns: Any) -> "Loadings":
        """Wrap fresh values."""
        plain = r_matrix(values, index, columns)
        made = cls(plain)
        made.attrs = plain.attrs
        return made

    def with_covariance(self, covariance: Any) -> "Loadings":
        """Note the correlations of oblique factors, which count in the sums of squares."""
        self.attrs[_COVARIANCE] = tuple(map(tuple, covariance))  # pandas compares its ``attrs``
        return self

    def r_attributes(self) -> dict[str, Any]:
        covariance = self.attrs.get(_COVARIANCE)
        return {_COVARIANCE: np.array(covariance)} if covariance else {}

    def with_cells(self, values: Floats) -> "Loadings":
        made = self.of(values, self.index, self.columns)
        return made.with_covariance(self.attrs[_COVARIANCE]) if self.r_attributes() else made

    def __neg__(self) -> "Loadings":
        return self.with_cells(-self.to_numpy())

    @r_function
    def format(self, digits: int = 3, cutoff: float = 0.1, sort: bool = False) -> str:
        """Return R's text: values below `cutoff` are blank; `sort` groups the rows by column."""
        return format_loadings(self, digits, cutoff, sort)


@r_function
def loadings(x: Result) -> Loadings:
    """Return a fit's loadings, as R's ``stats::loadings`` does.

    Parameters
    ----------
    x : Princomp, Factanal or Rotation
        For a `prcomp` fit R gives ``NULL``; we raise an error that names its ``rotation``.

    Returns
    -------
    Loadings
        A DataFrame with a row for each variable. ``print_r(l, digits=, cutoff=, sort=)`` takes
        the options of R's printing.

    Examples
    --------
    >>> from rparity import data, princomp
    >>> loadings(princomp(data("USArrests"), cor=True)).loc["Murder"].round(3).tolist()
    [0.536, 0.418, 0.341, 0.649]
    """
    try:
        return x["loadings"]
    except KeyError as missing:
        raise ValueError(f"there are no loadings: {missing.args[0]}") from None


def format_loadings(x: Data, digits: int = 3, cutoff: float = 0.1, sort: bool = False) -> str:
    """Write the blanked table and the sums of squares below it."""
    frame = pd.DataFrame(x)
    values = frame.to_numpy(dtype=np.float64)
    p, k = values.shape
    if sort:
        sizes = np.abs(values)
        group = np.where(sizes.max(axis=1) < 0.5, k, sizes.argmax(axis=1))
        order = np.argsort(group, kind="stable")
        frame = (
            frame.take(order)
            if matrix_names(frame)[0]
            else r_matrix(values[order], None, frame.columns)
        )
    squares = column_sums(values * values)
    rows = {"SS loadings": squares, "Proportion Var": squares / p}
    if k > 1:
        rows["Cumulative Var"] = running_totals(squares / p)
    if isinstance(x, Loadings) and x.r_attributes():
        rows = {"SS loadings": (values * (values @ x.r_attributes()[_COVARIANCE])).sum(axis=0)}
    sums = r_matrix(round_r(list(rows.values()), digits), list(rows), frame.columns)
    return f"{format_blanked(frame, digits, cutoff)}\n\n{format_matrix(sums)}"


def format_blanked(x: Data, digits: int, cutoff: float) -> str:
    """Write the heading and the table of loadings, in one number format."""
    frame = pd.DataFrame(x)
    values = frame.to_numpy(dtype=np.float64)
    cells = np.array(format_numbers(round_r(values, digits)), dtype=object).reshape(values.shape)
    cells[np.abs(values) < cutoff] = " " * len(cells[0, 0])
    rows, columns = matrix_names(frame)
    return f"\nLoadings:\n{format_matrix(cells, row_names=rows, column_names=columns, quote=False)}"
