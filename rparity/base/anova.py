"""``aov`` and ``anova``: a linear model's sums of squares, term after term."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.base.lm import Lm, lm
from rparity.base.lm_summary import format_p_values, starred_table
from rparity.values.arguments import r_function
from rparity.values.generics import summary
from rparity.values.layout import lay_matrix, pad
from rparity.values.numbers import format_number, format_numbers, round_r
from rparity.values.printing import FRAME_STYLES, STYLE
from rparity.values.quartiles import zap_small
from rparity.values.vectors import List


class Aov(Lm):
    """A linear model that prints and is summarised by its sums of squares."""

    r_class = ("aov", "lm")

    def format(self, digits: int = 7) -> str:
        table = anova(self)
        squares = format_numbers(zap_small(table["Sum Sq"].to_numpy(), 7), digits)
        columns = [[text, str(df)] for text, df in zip(squares, table["Df"], strict=True)]
        terms = lay_matrix(columns, ["Sum of Squares", "Deg. of Freedom"], table.index.tolist())
        error = format_number(np.sqrt(table["Mean Sq"].iloc[-1]), digits)
        return (
            f"Call:\n   {self.call}\n\nTerms:\n{terms}\n\nResidual standard error: {error}\n"
            "Estimated effects may be unbalanced"
        )


class AovSummary(List):
    """R's ``summary.aov``: a list that holds one table."""

    def format(self, digits: int = 4) -> str:
        return _format_table(self[0], digits)

    def __repr__(self) -> str:
        return self.format()


@r_function
def aov(formula: str, data: Any) -> Aov:
    """Return R's ``aov`` for a formula that `lm` takes. `summary` gives its table."""
    components: dict[str, Any] = vars(lm(formula, data)) | {"call": ""}
    return Aov(**components)


def anova(object: Lm) -> pd.DataFrame:
    """Return R's ``anova`` of one linear model: what each term adds to those before it."""
    from scipy.special import fdtrc

    if not isinstance(object, Lm):
        raise TypeError("anova takes the result of lm or aov")
    response, *terms = object.terms.split("`")[1::2]
    owners = object.assign[object.qr.pivot[: object.rank] - 1]
    used = np.unique(owners[owners > 0])
    effects = object.effects.to_numpy()[: object.rank]
    squares = [(effects[owners == term] ** 2).sum() for term in used]
    squares.append((object.residuals.to_numpy() ** 2).sum())
    freedom = np.append([(owners == term).sum() for term in used], object.df_residual).astype(int)
    with np.errstate(all="ignore"):
        means = np.array(squares) / freedom
        f = np.append(means[:-1] / means[-1], np.nan)
    columns = {"Df": freedom, "Sum Sq": squares, "Mean Sq": means, "F value": f}
    columns["Pr(>F)"] = fdtrc(freedom, freedom[-1], f)
    table = pd.DataFrame(columns, [*(terms[term - 1] for term in used), "Residuals"])
    table.attrs = {
        STYLE: "anova",
        "heading": f"Analysis of Variance Table\n\nResponse: {response}\n",
    }
    return table


@summary.register
def summarise_aov(object: Aov) -> AovSummary:
    table = anova(object).astype(np.float64)
    table.attrs = {STYLE: "anova"}
    width = len("(Intercept)") if 0 in object.assign else 0
    names = table.index.tolist()
    return AovSummary([table.set_axis(pad(names, max(width, *map(len, names))))])


def _format_table(table: pd.DataFrame, digits: int = 5) -> str:
    shown, columns = max(1, min(5, digits - 1)), []
    for name, column in table.items():
        known = column.dropna().to_numpy(np.float64)
        if name == "Pr(>F)":
            texts = iter(format_p_values(known, shown))
        else:
            rounded = round_r(known, shown) if name == "F value" else zap_small(known, digits)
            texts = iter(format_numbers(rounded, digits))
        columns.append(["" if absent else next(texts) for absent in column.isna()])
    p = table["Pr(>F)"].to_numpy() if "Pr(>F)" in table else np.empty(0)
    return table.attrs.get("heading", "") + starred_table(columns, table, p)


FRAME_STYLES["anova"] = _format_table
