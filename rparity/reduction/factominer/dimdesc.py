"""FactoMineR's ``dimdesc``: the variables and categories that go with each axis."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.base.hypothesis_tests import correlation_t_test
from rparity.numerics.types import Data, Floats
from rparity.reduction.factominer.correspondence import Ca, Mca
from rparity.reduction.factominer.fitting import with_prefix
from rparity.reduction.factominer.result import FactoPca
from rparity.values.arguments import as_number, r_function, refuse_argument
from rparity.values.labels import r_matrix
from rparity.values.numbers import as_text
from rparity.values.printing import format_list, format_matrix
from rparity.values.result import Result, component

_HEADINGS = {
    "quanti": ("Link between the variable and the continuous variables (R-square)", 81),
    "quali": ("Link between the variable and the categorical variable (1-way anova)", 45),
    "category": ("Link between variable and the categories of the categorical variables", 64),
}


class Condes(Result):
    """The significant links of one axis."""

    r_class = ("condes", "list")

    quanti: pd.DataFrame | None = component(optional=True, default=None)
    quali: pd.DataFrame | None = component(optional=True, default=None)
    category: pd.DataFrame | None = component(optional=True, default=None)

    def format(self, digits: int = 7) -> str:
        return "\n".join(
            f"\n{title}\n{'=' * width}\n{format_matrix(self[name], digits)}"
            for name, (title, width) in _HEADINGS.items()
            if name in list(self)
        )


class Dimdesc(Result):
    """The result of ``dimdesc``: a component for each axis, such as ``Dim_1``, and ``call``."""

    r_class = ("dimdesc", "list")

    def format(self, digits: int = 7) -> str:
        if "call" not in list(self):  # R takes the last axis of a CA for the call, and hides it
            return format_list(dict(list(dict(self).items())[:-1]), digits)
        texts = ((name, self[name].format(digits)) for name in self if name != "call")
        tagged = ((f"$`{name}`" if " " in name else f"${name}", text) for name, text in texts)
        return "\n".join(f"{tag}\n{text}\n" if text else f"{tag}\n" for tag, text in tagged)


@r_function
def dimdesc(res: FactoPca | Ca | Mca, axes: Data = (1, 2, 3), proba: float = 0.05) -> Dimdesc:
    """Describe the axes of a `PCA`, `CA` or `MCA`, as R's ``FactoMineR::dimdesc`` does.

    See Lê, Josse and Husson (2008), *Journal of Statistical Software* 25(1).

    Parameters
    ----------
    res : FactoPca, Ca or Mca
        The fit. That of a `PCA` or `MCA` must have equal row weights.
    axes : ints
        Counted from 1. Those that the fit lacks are left out.
    proba : float
        Keep the links whose p-value is at most this.

    Returns
    -------
    Dimdesc
        For each axis, as ``Dim_1`` and so on: the correlations ``quanti``, each factor's share of
        the variance ``quali``, and each level's effect ``category``, all with p-values. For a `CA`:
        the sorted coordinates ``row`` and ``col``. As in R, the last axis is then not printed.

    Examples
    --------
    >>> from rparity import PCA, data
    >>> dimdesc(PCA(data("USArrests"), graph=False)).Dim_2.quanti.index.tolist()
    ['UrbanPop', 'Murder']
    """
    if isinstance(res, Ca):
        return _sorted_coordinates(res, axes)
    if not isinstance(res, FactoPca | Mca):
        raise TypeError("non convenient data: dimdesc describes a result of PCA, CA or MCA")
    if ((res.call.row_w_init if isinstance(res, FactoPca) else res.call.row_w) != 1).any():
        refuse_argument("dimdesc", "row_w", "fit again without row weights")
    level, table, coord = as_number(proba, "proba"), res.call.X, res.ind.coord
    if res.call.ind_sup is not None:
        table = table.iloc[np.delete(np.arange(len(table)), res.call.ind_sup - 1)].set_axis(
            coord.index
        )
    stem = "Dim." if isinstance(res, FactoPca) else "Dim "
    names = [name for axis in np.ravel(axes) if (name := stem + as_text(axis)) in coord]
    if not names:
        raise ValueError(f"'axes' must hold numbers from 1 to {coord.shape[1]} (got {axes!r})")
    table = table.copy()
    factors = {
        name: with_prefix(table[name].array.remove_unused_categories(), f"{name}=")
        for name, kind in table.dtypes.items()
        if isinstance(kind, pd.CategoricalDtype)
    }
    numbers = table.drop(columns=list(factors)) if factors else table
    for name, factor in factors.items():
        table[name] = factor
    values, found = numbers.to_numpy(np.float64), Dimdesc()
    for name in names:
        scores = coord[name].to_numpy()
        r, chances = _correlation_tests(values, scores)
        quanti = _significant(np.c_[r, chances], numbers.columns, "correlation", r, level)
        found[name] = Condes(quanti=quanti, **_factor_links(factors, scores, level))
    table = table.set_axis(table.columns.to_flat_index(), axis=1)
    table.insert(0, names[0], coord[names[0]].to_numpy(), allow_duplicates=True)
    found["call"] = {"num.var": 1, "proba": level, "weights": np.ones(len(table)), "X": table}
    return found


def _sorted_coordinates(res: Ca, axes: Data) -> Dimdesc:
    """List the rows and the columns along each axis, with the supplementary ones."""
    found = Dimdesc()
    for axis in np.ravel(axes):
        if (name := f"Dim {as_text(axis)}") not in res.row.coord:
            count = res.row.coord.shape[1]
            raise ValueError(f"subscript out of bounds: 'axes' must be from 1 to {count}")
        sides = {}
        for side in ("row", "col"):
            parts = [res[part] for part in (side, f"{side}.sup") if part in list(res)]
            line = pd.concat([part["coord"][name] for part in parts]).sort_values(kind="stable")
            sides[side] = r_matrix(line.to_numpy(copy=True)[:, None], line.index, ["coord"])
        found[name] = sides
    return found


def _correlation_tests(columns: Floats, scores: Floats) -> tuple[Floats, Floats]:
    """Return each column's correlation with centred scores, and its p-value."""
    centred = columns - columns.mean(axis=0)
    with np.errstate(all="ignore"):
        r = np.clip(
            scores @ centred / np.linalg.norm(centred, axis=0) / np.linalg.norm(scores), -1, 1
        )
    return r, correlation_t_test(r, len(scores))[1]


def _factor_links(factors: dict[str, Any], scores: Floats, level: float) -> dict[str, Any]:
    from scipy.special import fdtrc

    if not factors:
        return {}
    wholes, parts, labels = [], [], []
    for factor in factors.values():
        k, n = len(factor.categories), len(scores)
        members = (factor.codes[:, None] == np.arange(k)).astype(np.float64)
        means = scores @ members / members.sum(axis=0)
        share = members.sum(axis=0) @ (means * means) / (scores @ scores)
        with np.errstate(all="ignore"):
            wholes.append([share, fdtrc(k - 1, n - k, share / (k - 1) / ((1 - share) / (n - k)))])
        parts.append(np.c_[means - means.mean(), _correlation_tests(members, scores)[1]])
        labels += factor.categories.tolist()
    whole, part = np.array(wholes), np.vstack(parts)
    with np.errstate(all="ignore"):
        strength = np.sign(part[:, 0]) / part[:, 1]
    return {
        "quali": _significant(whole, pd.Index(list(factors)), "R2", -whole[:, 1], level),
        "category": _significant(part, pd.Index(labels), "Estimate", strength, level),
    }


def _significant(
    table: Floats, names: pd.Index, measure: str, rank: Floats, level: float
) -> pd.DataFrame | None:
    """Return the rows whose p-value passes, with the highest `rank` first."""
    order = np.argsort(rank, kind="stable")[::-1]
    order = order[table[order, 1] <= level]
    return r_matrix(table[order], names[order], [measure, "p.value"]) if len(order) else None
