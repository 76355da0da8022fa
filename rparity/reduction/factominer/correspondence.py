"""The results of FactoMineR's ``CA`` and ``MCA``, and their printed summaries."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Floats, Ints
from rparity.reduction.factominer.result import (
    PcaSummary,
    Triplet,
    format_contents,
    format_eigenvalues,
    format_groups,
)
from rparity.values.arguments import as_count, r_function
from rparity.values.generics import summary
from rparity.values.labels import r_labels
from rparity.values.numbers import format_number
from rparity.values.result import Result, component

_OF_CA = {
    "$eig": "eigenvalues",
    **{
        f"${side}{part}": f"{what} the {noun}"
        for side, noun in {"col": "columns", "row": "rows"}.items()
        for part, what in {
            "": "results for",
            "$coord": "coord. for",
            "$cos2": "cos2 for",
            "$contrib": "contributions of",
        }.items()
    },
    "$row.sup$coord": "coord. for supplementary rows",
    "$row.sup$cos2": "cos2 for supplementary rows",
    "$col.sup$coord": "coord. for supplementary columns",
    "$col.sup$cos2": "cos2 for supplementary columns",
    "$call": "summary called parameters",
    "$call$marge.col": "weights of the columns",
    "$call$marge.row": "weights of the rows",
}
_OF_MCA = {
    "$eig": "eigenvalues",
    "$var": "results for the variables",
    "$var$coord": "coord. of the categories",
    "$var$cos2": "cos2 for the categories",
    "$var$contrib": "contributions of the categories",
    "$var$v.test": "v-test for the categories",
    "$var$eta2": "coord. of variables",
    "$ind": "results for the individuals",
    "$ind$coord": "coord. for the individuals",
    "$ind$cos2": "cos2 for the individuals",
    "$ind$contrib": "contributions of the individuals",
    "$ind.sup": "results for the supplementary individuals",
    "$ind.sup$coord": "coord. for the supplementary individuals",
    "$ind.sup$cos2": "cos2 for the supplementary individuals",
    "$quanti.sup": "results for the supplementary quantitative variables",
    "$quanti.sup$coord": "coord. of the supplementary quantitative variables",
    "$quali.sup": "results for the supplementary categorical variables",
    "$quali.sup$coord": "coord. for the supplementary categories",
    "$quali.sup$cos2": "cos2 for the supplementary categories",
    "$quali.sup$v.test": "v-test for the supplementary categories",
    "$call": "intermediate results",
    "$call$marge.col": "weights of columns",
    "$call$marge.li": "weights of rows",
}
# The tables of a summary: a component, its part that has the rows, and the title.
_TABLES = (
    ("row", "coord", "Rows"),
    ("col", "coord", "Columns"),
    ("row.sup", "coord", "Supplementary row{s}"),
    ("col.sup", "coord", "Supplementary column{s}"),
    ("ind", "coord", "Individuals"),
    ("ind.sup", "coord", "Supplementary individual{s}"),
    ("var", "coord", "Categories"),
    ("var", "eta2", "Categorical variables (eta2)"),
    ("quali.sup", "coord", "Supplementary categories"),
    ("quali.sup", "eta2", "Supplementary categorical variables (eta2)"),
    ("quanti.sup", "coord", "Supplementary continuous variable{s}"),
)
_MEASURES = {"contrib": "ctr", "cos2": "cos2", "v.test": "v.test"}


def _optional() -> Any:
    return component(optional=True, default=None)


class Profiles(Result):
    """Rows, columns or categories on the axes. Each table has a column for each axis."""

    coord: pd.DataFrame
    contrib: pd.DataFrame = _optional()  # in percent
    cos2: pd.DataFrame = _optional()
    inertia: Floats | None = _optional()
    v_test: pd.DataFrame = _optional()
    eta2: pd.DataFrame = _optional()  # a row for each factor


class CaCall(Result):
    """What a `CA` or an `MCA` was given, and the margins of its table."""

    X: pd.DataFrame
    marge_col: pd.Series
    marge_row: pd.Series
    ncp: int
    row_w: Floats
    excl: None = None
    call: str
    Xtot: pd.DataFrame
    N: float
    row_sup: Ints = _optional()
    col_sup: Ints = _optional()
    ind_sup: Ints = _optional()
    quali: Ints = _optional()
    quali_sup: Ints = _optional()
    quanti_sup: Ints = _optional()


class Correspondence(Result):
    """What the two kinds of correspondence analysis share."""

    eig: pd.DataFrame
    call: CaCall

    def preamble(self) -> str:
        """Return what a summary says before the eigenvalues."""
        return ""


class Ca(Correspondence):
    """FactoMineR's ``CA`` object."""

    r_class = ("CA", "list")
    row: Profiles
    col: Profiles
    svd: Triplet
    row_sup: Profiles | None = _optional()
    col_sup: Profiles | None = _optional()

    def preamble(self) -> str:
        from scipy.special import chdtrc

        n, p = self.call.X.shape
        statistic = self.call.X.to_numpy().sum() * self.eig.iloc[:, 0].sum()
        chance = format_number(chdtrc((n - 1) * (p - 1), statistic))
        return (
            "The chi square of independence between the two variables is equal to "
            f"{format_number(statistic)} (p-value =  {chance} ).\n"
        )

    def format(self, digits: int = 7) -> str:
        n, p = self.call.X.shape
        return (
            "**Results of the Correspondence Analysis (CA)**\n"
            f"The row variable has  {n}  categories; the column variable has {p} categories\n"
            f"{self.preamble()}{format_contents(self, _OF_CA)}"
        )


class Mca(Correspondence):
    """FactoMineR's ``MCA`` object."""

    r_class = ("MCA", "list")
    ind: Profiles
    var: Profiles
    svd: Triplet
    ind_sup: Profiles | None = _optional()
    quali_sup: Profiles | None = _optional()
    quanti_sup: Profiles | None = _optional()

    def format(self, digits: int = 7) -> str:
        n, p = self.call.X.shape
        return (
            "**Results of the Multiple Correspondence Analysis (MCA)**\n"
            f"The analysis was performed on {n} individuals, described by {p} variables\n"
            f"{format_contents(self, _OF_MCA)}"
        )


@summary.register(Ca)
@r_function
def summary_ca(object: Ca, nb_dec: int = 3, nbelements: float = 10, ncp: int = 3) -> PcaSummary:
    """Show the eigenvalues, and the first `nbelements` rows and columns on `ncp` axes."""
    return _summary(object, nb_dec, nbelements, nbelements, ncp)


@summary.register(Mca)
@r_function
def summary_mca(
    object: Mca, nb_dec: int = 3, nbelements: float = 10, nbind: Any = None, ncp: int = 3
) -> PcaSummary:
    """Show the eigenvalues, and the first `nbelements` levels and `nbind` rows on `ncp` axes."""
    return _summary(object, nb_dec, nbelements, nbelements if nbind is None else nbind, ncp)


def _summary(fit: Ca | Mca, nb_dec: int, most: float, most_rows: float, ncp: int) -> PcaSummary:
    digits, count = as_count(nb_dec, "nb_dec", least=0), as_count(ncp, "ncp", least=1)
    shown, width = [], 0
    for name, part, title in _TABLES:
        if name in list(fit) and (limit := most_rows if name.startswith("ind") else most):
            rows = fit[name][part].index
            every = r_labels(rows, len(rows))
            labels = every[: int(min(len(rows), limit))]
            width = max(width, *map(len, every if name == "row" else labels))
            title = title.format(s="s" if len(rows) > 1 else "")
            if len(labels) < len(rows) and part == "coord":
                title += f" (the {len(labels)} first)"
            shown.append((title, labels, _groups(fit[name], part, count)))
    tables = [
        f"\nCall:\n{fit.call.call} \n\n{fit.preamble()}\n{format_eigenvalues(fit.eig, digits)}"
    ]
    for title, labels, groups in shown:
        padded = [label.ljust(width) for label in labels]
        tables.append(f"{title}\n{format_groups(groups, padded, digits)}")
    return PcaSummary(text="\n\n".join(tables))


def _groups(points: Profiles, part: str, count: int) -> list[dict[str, Any]]:
    """Return the columns of a summary's table, in the groups that bars set apart."""
    axes = {f"Dim.{i + 1}": axis for i, axis in enumerate(points.coord.columns[:count])}
    if part == "eta2":
        return [{title: points.eta2[axis] for title, axis in axes.items()}]
    held = {name: title for name, title in _MEASURES.items() if name in list(points)}
    groups = [] if points.inertia is None else [{"Iner*1000": np.multiply(points.inertia, 1000)}]
    return groups + [
        {title: points.coord[axis]} | {short: points[name][axis] for name, short in held.items()}
        for title, axis in axes.items()
    ]
