"""The result of FactoMineR's ``PCA``, and its printed summary."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Floats
from rparity.values.arguments import as_count, r_function
from rparity.values.generics import summary
from rparity.values.labels import numbered, r_labels
from rparity.values.numbers import format_numbers, round_r
from rparity.values.printing import format_matrix
from rparity.values.result import Result, component

_CONTENTS = {
    "$eig": "eigenvalues",
    "$var": "results for the variables",
    "$var$coord": "coord. for the variables",
    "$var$cor": "correlations variables - dimensions",
    "$var$cos2": "cos2 for the variables",
    "$var$contrib": "contributions of the variables",
    "$ind": "results for the individuals",
    "$ind$coord": "coord. for the individuals",
    "$ind$cos2": "cos2 for the individuals",
    "$ind$contrib": "contributions of the individuals",
    "$ind.sup": "results for the supplementary individuals",
    "$ind.sup$coord": "coord. for the supplementary individuals",
    "$ind.sup$cos2": "cos2 for the supplementary individuals",
    "$quanti.sup": "results for the supplementary quantitative variables",
    "$quanti.sup$coord": "coord. for the supplementary quantitative variables",
    "$quanti.sup$cor": "correlations suppl. quantitative variables - dimensions",
    "$quali.sup": "results for the supplementary categorical variables",
    "$quali.sup$coord": "coord. for the supplementary categories",
    "$quali.sup$v.test": "v-test of the supplementary categories",
    "$call": "summary statistics",
    "$call$centre": "mean of the variables",
    "$call$ecart.type": "standard error of the variables",
    "$call$row.w": "weights for the individuals",
    "$call$col.w": "weights for the variables",
}
_TITLES = {
    "ind": "Individuals",
    "ind.sup": "Supplementary individual{s}",
    "var": "Variables",
    "quanti.sup": "Supplementary continuous variable{s}",
    "quali.sup": "Supplementary categories",
}
_MEASURES = {"contrib": "ctr", "cos2": "cos2", "v.test": "v.test"}


def _optional() -> Any:
    return component(optional=True, default=None)


class Points(Result):
    """Rows, variables or categories on the axes. Each table has a column for each axis."""

    coord: pd.DataFrame
    cor: pd.DataFrame = _optional()
    cos2: pd.DataFrame
    contrib: pd.DataFrame = _optional()  # in percent
    v_test: pd.DataFrame = _optional()
    dist: pd.Series = _optional()  # from the centre
    eta2: pd.DataFrame = _optional()


class Triplet(Result):
    """The weighted singular value decomposition."""

    vs: Floats
    U: Floats
    V: Floats


class Categories(Result):
    """The supplementary factors."""

    quali_sup: pd.DataFrame
    modalite: Any  # each factor's number of levels
    nombre: Floats  # each level's weight
    barycentre: pd.DataFrame
    numero: Any


class PcaCall(Result):
    """What a `PCA` was given, and how it standardised the data."""

    row_w: Floats
    col_w: Floats
    scale_unit: bool
    ncp: int
    centre: Floats
    ecart_type: Floats
    X: pd.DataFrame
    row_w_init: Floats
    call: str
    ind_sup: Any = _optional()
    quanti_sup: pd.DataFrame = _optional()
    quali_sup: Categories = _optional()


class FactoPca(Result):
    """FactoMineR's ``PCA`` object."""

    r_class = ("PCA", "list")

    eig: pd.DataFrame
    var: Points
    ind: Points
    svd: Triplet
    ind_sup: Points | None = _optional()
    quanti_sup: Points | None = _optional()
    quali_sup: Points | None = _optional()
    call: PcaCall

    def format(self, digits: int = 7) -> str:
        n, p = self.call.X.shape
        return (
            "**Results for the Principal Component Analysis (PCA)**\n"
            f"The analysis was performed on {n} individuals, described by {p} variables\n"
            f"{format_contents(self, _CONTENTS)}"
        )


class PcaSummary(Result):
    """What R's ``summary`` of a `PCA`, `CA` or `MCA` prints. R returns nothing."""

    text: str

    def format(self, digits: int = 7) -> str:
        return self.text


@summary.register(FactoPca)
@r_function
def summary_facto_pca(
    object: FactoPca, nb_dec: int = 3, nbelements: float = 10, nbind: Any = None, ncp: int = 3
) -> PcaSummary:
    """Show the eigenvalues, and the first `nbelements` variables and `nbind` rows on `ncp` axes."""
    digits, count = as_count(nb_dec, "nb_dec", least=0), as_count(ncp, "ncp", least=1)
    tables = [f"\nCall:\n{object.call.call} \n\n\n{format_eigenvalues(object.eig, digits)}"]
    limits = {"ind": nbelements if nbind is None else nbind}
    shown = {
        name: r_labels(object[name].coord.index, size := len(object[name].coord))[
            : int(min(size, most))
        ]
        for name in _TITLES
        if name in list(object) and (most := limits.get(name, nbelements))
    }
    variables = r_labels(object.var.coord.index, len(object.var.coord))  # shown or not
    width = max(len(label) for labels in (variables, *shown.values()) for label in labels)
    for name, labels in shown.items():
        points, size = object[name], len(object[name].coord)
        title = _TITLES[name].format(s="s" if size > 1 else "")
        title += f" (the {len(labels)} first)" if len(labels) < size else ""
        padded = [label.ljust(width) for label in labels]
        tables.append(f"{title}\n{_format_points(points, padded, count, digits)}")
    return PcaSummary(text="\n\n".join(tables))


def format_contents(fit: Result, contents: dict[str, str]) -> str:
    """Write the list of the components that a fit has, with what each holds."""
    held = np.array(
        [pair for pair in contents.items() if pair[0].split("$")[1] in list(fit)], object
    )
    numbers = list(numbered("", len(held)))
    table = format_matrix(held, row_names=numbers, column_names=["name", "description"])
    return f"*The results are available in the following objects:\n\n{table}"


def format_eigenvalues(eig: pd.DataFrame, digits: int) -> str:
    """Write a summary's first table."""
    return "Eigenvalues\n" + format_matrix(
        _cells(eig.to_numpy().T, digits),
        row_names=["Variance", "% of var.", "Cumulative % of var."],
        column_names=list(numbered("Dim.", len(eig))),
        quote=False,
        right=True,
    )


def _cells(values: Floats, digits: int) -> Any:
    texts = format_numbers(round_r(values, digits), 15, scipen=100)
    return np.array(texts, dtype=object).reshape(values.shape)


def _format_points(points: Points, labels: list[str], axes: int, digits: int) -> str:
    groups = [] if points.dist is None else [{"Dist": points.dist}]
    for axis in points.coord.columns[:axes]:
        measures = {
            title: points[name][axis] for name, title in _MEASURES.items() if name in list(points)
        }
        groups.append({axis: points.coord[axis]} | measures)
    return format_groups(groups, labels, digits)


def format_groups(groups: list[dict[str, Any]], labels: list[str], digits: int) -> str:
    """Write the first rows of some groups of columns, with bars between the groups."""
    values = np.column_stack([column for group in groups for column in group.values()])
    edges = np.cumsum([0, *map(len, groups)])
    cells = np.insert(_cells(values[: len(labels)], digits), edges, "|", axis=1)
    names = [" ", *(name for group in groups for name in (*group, " "))]
    return format_matrix(cells, row_names=labels, column_names=names, quote=False, right=True)
