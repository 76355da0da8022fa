"""``table`` and ``xtabs``: counts by level, as pandas objects that print as R's do."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.memory import require_memory
from rparity.numerics.types import Array, Data, Floats, Ints
from rparity.values.arguments import as_flag, match_choice, r_function, refuse_argument
from rparity.values.columns import as_factor, as_series, column_numbers, from_foreign
from rparity.values.formula import formula_sides
from rparity.values.labels import LabelledArray
from rparity.values.layout import lay_matrix, lay_named_vector
from rparity.values.numbers import as_text
from rparity.values.pandas_display import ShownAsInR
from rparity.values.printing import format_cells
from rparity.values.vectors import is_frame

UNTITLED = " "  # names the sides of a table that has no line for headings, as from ``as.table``


class OneWayTable(ShownAsInR, pd.Series):  # type: ignore[misc]
    """The counts of one variable's levels: a Series that prints as R's table."""

    @property
    def _constructor(self) -> type["OneWayTable"]:
        return OneWayTable

    def with_counts(self, counts: Array) -> Any:
        return as_table(counts, self.axes)

    def r_value(self) -> LabelledArray:
        return LabelledArray(self.to_numpy(), [_level_names(self.index, "NA")])

    def format(self, digits: int = 7) -> str:
        if self.empty:
            return "< table of extent 0 >"
        cells = _cells(self.to_numpy(), digits)
        text = lay_named_vector(cells, _level_names(self.index))
        return text if self.index.name == UNTITLED else f"{_title(self.index.name)}\n{text}"


class Table(ShownAsInR, pd.DataFrame):  # type: ignore[misc]
    """A cross table: a DataFrame that prints as R's. Further variables are column levels."""

    @property
    def _constructor(self) -> type["Table"]:
        return Table

    def _axes(self) -> list[pd.Index]:
        levels = range(self.columns.nlevels)
        axes = [self.index, *(self.columns.get_level_values(level).unique() for level in levels)]
        whole = math.prod(map(len, axes)) == self.size  # false once columns have been picked
        return axes if whole else [self.index, self.columns]

    def with_counts(self, counts: Array) -> Any:
        return as_table(counts, self.axes)

    def r_value(self) -> LabelledArray:
        axes = self._axes()
        counts = self.to_numpy().reshape([len(axis) for axis in axes])
        return LabelledArray(counts, [_level_names(axis, "NA") for axis in axes])

    def format(self, digits: int = 7) -> str:
        rows, columns, *layers = axes = self._axes()
        shape = [len(axis) for axis in axes]
        if self.empty:
            return f"< table of extent {' x '.join(map(str, shape))} >"
        cells: Any = np.array(_cells(self.to_numpy().ravel(), digits), dtype=object).reshape(shape)

        def page(place: tuple[int, ...]) -> str:
            return lay_matrix(
                cells[:, :, *place].T.tolist(),
                _level_names(rows),
                _level_names(columns),
                row_title=None if rows.name == UNTITLED else _title(rows.name),
                column_title=None if rows.name == UNTITLED else _title(columns.name),
            )

        if not layers:
            return page(())
        pages = []
        for backwards in np.ndindex(*shape[:1:-1]):  # the earlier variable runs faster
            levels = zip(layers, backwards[::-1], strict=True)
            heading = ", ".join(f"{_title(v.name)} = {_level_names(v, 'NA')[i]}" for v, i in levels)
            pages.append(f", , {heading}\n\n{page(backwards[::-1])}\n")
        return "\n".join(pages)


def table(
    *vectors: Data,
    exclude: Data = (np.nan,),
    useNA: str | None = None,
    dnn: Sequence[str] | None = None,
    **named: Data,
) -> Any:
    """Count each combination of levels, as R's ``base::table`` does.

    Parameters
    ----------
    *vectors, **named : vectors of one length, or one DataFrame
        They are paired by position. A keyword, or else a Series' name, heads its side.
    exclude : vector or None
        Levels to leave out. Unless NA is among them, NA is counted.
    useNA : {"no", "ifany", "always"}, optional
        Whether NA is a level.
    dnn : list of str, optional
        The headings.

    Returns
    -------
    Series for one vector, and otherwise a DataFrame
        A factor's unused levels count as 0.

    Examples
    --------
    >>> table(cluster=[1, 1, 2], kind=["a", "b", "b"])
           kind
    cluster a b
          1 1 1
          2 0 1
    """
    left_out = [] if exclude is None else as_series(exclude).tolist()
    useNA = useNA or ("no" if pd.isna(left_out).any() else "ifany")
    useNA = match_choice(useNA, ("no", "ifany", "always"), "useNA")
    columns = _variables(vectors, named)
    # A draft heads a table with its variable's name, and cannot tell that it holds several columns.
    if dnn is not None and not (len(vectors) == np.size(dnn) == 1 < len(columns) and not named):
        headings = as_series(dnn).tolist()
        if len(headings) != len(columns):
            raise ValueError(f"'dnn' must have one name for each of the {len(columns)} variables")
        columns = [column.rename(name) for column, name in zip(columns, headings, strict=True)]
    return _tabulate(columns, None, left_out, useNA, drop_unused=False)


@r_function
def xtabs(
    formula: str | Data = "~ .",
    data: Data = None,
    *vectors: Data,
    subset: Data = None,
    sparse: bool = False,
    na_action: Any = None,
    na_rm: bool = False,
    addNA: bool = False,
    exclude: Data = None,
    drop_unused_levels: bool = False,
) -> Any:
    """Cross-tabulate, as R's ``stats::xtabs`` does.

    Parameters
    ----------
    formula : str or vector
        ``"~ a + b"`` counts by the columns a and b of `data`, and ``"w ~ a + b"`` sums w. Or pass
        the vectors themselves: ``xtabs(a, b)``.
    *vectors
        The further vectors to count by, if `formula` is a vector.
    data : DataFrame
        The table that holds the columns of the formula.
    subset : boolean vector, optional
        The rows to count.
    sparse, na_action
        Not supported.
    na_rm : bool
        Whether sums skip NA.
    addNA : bool
        Whether NA is a level.
    exclude : vector, optional
        Levels to leave out.
    drop_unused_levels : bool
        Whether to leave out the levels that no row has.

    Returns
    -------
    Series for one variable, and otherwise a DataFrame

    Examples
    --------
    >>> xtabs("~ size", data=pd.DataFrame({"size": [4, 6, 4]}))
    size
    4 6
    2 1
    """
    if as_flag(sparse, "sparse"):
        refuse_argument("xtabs", "sparse", "tables are dense")
    if na_action is not None:
        refuse_argument("xtabs", "na_action", "use addNA and na_rm, or drop the rows first")
    weights = None
    if isinstance(formula, str):
        data = from_foreign(data)
        response, terms = formula_sides(formula, data)
        if len(response) > 1:
            refuse_argument("xtabs", "formula", "sum one column at a time")
        columns = _variables([data[term] for term in terms], {})
        weights = column_numbers(data[response[0]]) if response else None
    else:
        columns = _variables([formula, *([] if data is None else [data]), *vectors], {})
    if subset is not None:
        kept = as_series(subset).fillna(False).to_numpy()
        if kept.dtype != bool or len(kept) != len(columns[0]):
            raise ValueError("'subset' must have True or False for each row")
        columns = [column[kept] for column in columns]
        weights = None if weights is None else weights[kept]
    if weights is not None and as_flag(na_rm, "na_rm"):
        weights = np.where(np.isnan(weights), 0.0, weights)
    left_out = [] if exclude is None else as_series(exclude).tolist()
    useNA = "ifany" if as_flag(addNA, "addNA") else "no"
    return _tabulate(columns, weights, left_out, useNA, drop_unused_levels)


def as_table(counts: Array, axes: Sequence[pd.Index]) -> Any:
    """Wrap an array of counts, with an index for each of its dimensions."""
    if len(axes) == 1:
        return OneWayTable(counts, index=axes[0])
    columns = axes[1] if len(axes) == 2 else pd.MultiIndex.from_product(axes[1:])
    return Table(counts.reshape(len(axes[0]), len(columns)), index=axes[0], columns=columns)


def _variables(vectors: Sequence[Data], named: dict[str, Data]) -> list[pd.Series]:
    given = [from_foreign(vector) for vector in vectors]
    if len(given) == 1 and not named and is_frame(given[0]):
        given = [column for _, column in given[0].items()]
    columns = [as_series(_flat(vector)) for vector in given]
    columns += [as_series(_flat(vector), name).rename(name) for name, vector in named.items()]
    if not columns:
        raise ValueError("nothing to tabulate")
    if len({len(column) for column in columns}) > 1:
        lengths = ", ".join(str(len(column)) for column in columns)
        raise ValueError(f"all arguments must have the same length (got {lengths})")
    return columns


def _flat(x: Data) -> Data:
    """Return a matrix as one vector, column after column."""
    is_matrix = np.ndim(x) == 2 and np.shape(x)[1] > 1 and not is_frame(x)
    return np.ravel(x, order="F") if is_matrix else x


def _tabulate(
    columns: list[pd.Series],
    weights: Floats | None,
    left_out: list[Any],
    useNA: str,
    drop_unused: bool,
) -> Any:
    coded = [_coded(column, left_out, useNA, drop_unused) for column in columns]
    shape = [len(levels) for _, levels in coded]
    size = math.prod(shape)
    require_memory(16 * size, f"a table of {size:,} cells", "Are these really categories?")
    cells = np.zeros(len(columns[0]), np.int64)
    counted = np.ones(len(cells), bool)
    for codes, levels in coded:
        cells = cells * len(levels) + codes
        counted &= codes >= 0
    sums = np.bincount(cells[counted], None if weights is None else weights[counted], size)
    return as_table(sums.reshape(shape), [levels for _, levels in coded])


def _coded(
    column: pd.Series, left_out: list[Any], useNA: str, drop_unused: bool
) -> tuple[Ints, pd.Index]:
    """Return each row's position among the levels, -1 if it is not counted, and the levels."""
    factor = as_factor(column)
    missing = factor.codes < 0
    if unwanted := [level for level in left_out if level in factor.categories]:
        factor = factor.remove_categories(unwanted).reorder_categories(
            factor.categories.drop(unwanted)
        )
    if drop_unused:
        factor = factor.remove_unused_categories()
    codes, levels = factor.codes.astype(np.int64), factor.categories
    if useNA == "always" or (useNA == "ifany" and missing.any()):
        codes[missing] = len(levels)
        levels = pd.Index([*levels, np.nan], dtype=object)
    return codes, levels.rename(column.name)


def _cells(counts: Array, digits: int) -> list[str]:
    """Write all cells in one format. A table leaves NA blank."""
    texts = zip(format_cells(counts, digits), pd.isna(counts).tolist(), strict=True)
    return ["" if missing else text for text, missing in texts]


def _level_names(levels: pd.Index, missing: str = "<NA>") -> list[str]:
    return [missing if level != level else as_text(level) for level in levels.tolist()]


def _title(name: object) -> str:
    return "" if name is None else as_text(name)
