"""``aov`` and ``anova``: what each term, or each model, adds to those before it."""

import re
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.glm import Glm, glm
from rparity.base.glm_summary import summarise_glm
from rparity.base.lm import Lm, deleted, lm
from rparity.base.lm_summary import format_p_values, starred_table
from rparity.base.model_matrix import term_labels
from rparity.numerics.types import Floats
from rparity.values.arguments import match_choice, r_function
from rparity.values.formula import written_terms
from rparity.values.generics import summary
from rparity.values.layout import lay_matrix, pad
from rparity.values.numbers import format_number, format_numbers, round_r
from rparity.values.printing import FRAME_STYLES, STYLE
from rparity.values.quartiles import zap_small
from rparity.values.vectors import List

_OF_DEVIANCE = ("Resid. Df", "Resid. Dev", "Df", "Deviance")
_OF_CHANCES = ("Pr(>F)", "Pr(>Chi)")


class Aov(Lm):
    """A linear model that prints and is summarised by its sums of squares."""

    r_class = ("aov", "lm")

    def format(self, digits: int = 7) -> str:
        table = anova(self)
        squares = format_numbers(zap_small(table["Sum Sq"].to_numpy(), 7), digits)
        columns = [[text, str(df)] for text, df in zip(squares, table["Df"], strict=True)]
        terms = lay_matrix(columns, ["Sum of Squares", "Deg. of Freedom"], table.index.tolist())
        error = format_number(np.sqrt(table["Mean Sq"].iloc[-1]), digits)
        lines = [f"Call:\n   {self.call}\n\nTerms:", terms, f"\nResidual standard error: {error}"]
        return "\n".join([*lines, *notes_on_effects(self)])


def notes_on_effects(fit: Any) -> list[str]:
    """Return the last lines of a printed `aov` or `manova`."""
    triangle = np.abs(np.triu(fit.qr.qr.to_numpy()[: fit.rank, : fit.rank]))
    is_balanced = np.triu(triangle, 1).sum() <= 1.5e-8 * triangle.trace()
    lost = len(fit.assign) - fit.rank
    lines = [f"{lost} out of {len(fit.assign)} effects not estimable"] if lost else []
    lines.append(f"Estimated effects {'are ' if is_balanced else 'may be un'}balanced")
    return lines if fit.na_action is None else [*lines, deleted(fit.na_action)]


class AovSummary(List):
    """R's ``summary.aov``: a list that holds one table."""

    note = ""

    def format(self, digits: int = 4) -> str:
        return _format_table(self[0], digits) + self.note

    def __repr__(self) -> str:
        return self.format()


@r_function
def aov(formula: str, data: Any) -> Aov:
    """Return R's ``aov`` for a formula that `lm` takes. `summary` gives its table."""
    components: dict[str, Any] = vars(lm(formula, data)) | {"call": ""}
    return Aov(**components)


def anova(object: Lm | Glm, *others: Lm | Glm, test: str | None = None) -> pd.DataFrame:
    """Return R's ``anova``: of the terms of one `lm` or `glm`, or of several nested models.

    `test` is ``"F"``, or ``"Chisq"`` or ``"LRT"``, which are the same. It follows from the family.
    """
    fits = [object, *others]
    if not (all(isinstance(f, Lm) for f in fits) or all(isinstance(f, Glm) for f in fits)):
        raise TypeError("anova takes results of lm and aov, or results of glm")
    if len({len(fit.residuals) for fit in fits}) > 1:
        raise ValueError("models were not all fitted to the same size of dataset")
    if len({_response(fit) for fit in fits}) > 1:
        raise ValueError("the models have different responses")
    is_normal = isinstance(object, Lm) or object.family.family == "gaussian"
    uses_f = is_normal if test is None else match_choice(test, ("F", "Chisq", "LRT"), "test") == "F"
    if uses_f and not is_normal:
        raise ValueError("an F test needs a normal model: use test='Chisq'")
    if others:
        return _of_models(fits, uses_f)
    return _of_linear_terms(object) if isinstance(object, Lm) else _of_glm_terms(object, uses_f)


def _response(fit: Lm | Glm) -> str:
    return fit.terms.split("`")[1]


def _styled(columns: dict[str, Any], rows: list[str], heading: str) -> pd.DataFrame:
    table = pd.DataFrame(columns, rows)
    table.attrs = {STYLE: "anova", "heading": heading}
    return table


def _of_models(fits: list[Any], uses_f: bool) -> pd.DataFrame:
    is_linear = isinstance(fits[0], Lm)
    freedom = np.array([fit.df_residual for fit in fits], np.float64)
    left = np.array([(fit.residuals**2).sum() if is_linear else fit.deviance for fit in fits])
    used, gained = _falls(freedom), _falls(left)
    names = ("Res.Df", "RSS", "Df", "Sum of Sq") if is_linear else _OF_DEVIANCE
    columns = dict(zip(names, (freedom, left, used, gained), strict=True))
    columns |= _tests(used, gained, fits[freedom.argmin()], uses_f)
    rows = [str(i + 1) for i in range(len(fits))]
    listed = "".join(f"Model {i}: {_typed(fit)}\n" for i, fit in zip(rows, fits, strict=True))
    kind = "Variance" if is_linear else "Deviance"
    return _styled(columns, rows, f"Analysis of {kind} Table\n\n{listed}")


def _falls(values: Floats) -> Floats:
    return np.append(np.nan, values[:-1] - values[1:])


def _typed(fit: Lm | Glm) -> str:
    """Write a fit's formula as R does, with the columns in place of a dot."""
    typed = fit._formula if isinstance(fit, Lm) else fit.formula
    if not typed or re.search(r"[~+(\s]\.(?![\w.])", typed):
        typed = f"{_response(fit)} ~ {' + '.join(term_labels(fit.terms))}"
    first, *pieces = re.split(r"(?<=[+*-] )", typed.replace("`", ""))
    lines = [first]
    for piece in pieces:  # R breaks a line after an operator, once it is long
        if len(lines[-1].lstrip()) > 60:
            lines.append("    ")
        lines[-1] += piece
    return "\n".join(lines)


def _of_glm_terms(fit: Glm, uses_f: bool) -> pd.DataFrame:
    terms = [":".join(f"`{name}`" for name in term) for term in written_terms(fit.terms)]
    start = f"`{_response(fit)}` ~ {int('(Intercept)' in fit.coefficients)} + "
    control = {name: fit.control[name] for name in ("epsilon", "maxit")}
    smaller = [
        glm(start + " + ".join(terms[:count]), fit.family, fit.model, **control)
        for count in range(1, len(terms))
    ]
    steps = [*smaller, fit][: len(terms)]
    freedom = np.array([fit.df_null, *(step.df_residual for step in steps)])
    left = np.array([fit.null_deviance, *(step.deviance for step in steps)])
    used, gained = _falls(freedom), np.maximum(_falls(left), 0)
    columns = {"Df": pd.array(used, "Int64"), "Deviance": gained}
    columns |= {"Resid. Df": freedom, "Resid. Dev": left, **_tests(used, gained, fit, uses_f)}
    heading = (
        f"Analysis of Deviance Table\n\nModel: {fit.family.family}, link: {fit.family.link}\n\n"
        f"Response: {_response(fit)}\n\nTerms added sequentially (first to last)\n\n\n"
    )
    return _styled(columns, ["NULL", *term_labels(fit.terms)], heading)


def _tests(used: Floats, gained: Floats, largest: Lm | Glm, uses_f: bool) -> dict[str, Floats]:
    """Test each step by the degrees of freedom that it used, and the deviance that it gained."""
    from scipy.special import chdtrc, fdtrc

    if isinstance(largest, Lm):
        dispersion = (largest.residuals**2).sum() / largest.df_residual
    else:
        dispersion = summarise_glm(largest).dispersion
    with np.errstate(all="ignore"):
        f = gained / used / dispersion
    f[(used == 0) | ~(f >= 0)] = np.nan
    if uses_f:
        columns = {"F": f, "Pr(>F)": fdtrc(abs(used), largest.df_residual, f)}
    else:
        columns = {"Pr(>Chi)": chdtrc(abs(used), f * abs(used))}
    return {name: np.where(np.isnan(f), np.nan, values) for name, values in columns.items()}


def _of_linear_terms(object: Lm) -> pd.DataFrame:
    from scipy.special import fdtrc

    terms = term_labels(object.terms)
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
    rows = [*(terms[term - 1] for term in used), "Residuals"]
    return _styled(columns, rows, f"Analysis of Variance Table\n\nResponse: {_response(object)}\n")


@summary.register
def summarise_aov(object: Aov) -> AovSummary:
    table = anova(object).astype(np.float64)
    table.attrs = {STYLE: "anova"}
    width = len("(Intercept)") if 0 in object.assign else 0
    names = table.index.tolist()
    found = AovSummary([table.set_axis(pad(names, max(width, *map(len, names))))])
    if object.na_action is not None:
        found.note = f"\n{deleted(object.na_action)}"
    return found


def _format_table(table: pd.DataFrame, digits: int = 5) -> str:
    shown, columns = max(1, min(5, digits - 1)), []
    for name, column in table.items():
        known = column.dropna().to_numpy(np.float64)
        if name in _OF_CHANCES:
            texts = iter(format_p_values(known, shown))
        else:
            rounded = (
                round_r(known, shown) if name in ("F value", "F") else zap_small(known, digits)
            )
            texts = iter(format_numbers(rounded, digits))
        columns.append(["" if absent else next(texts) for absent in column.isna()])
    p = table.iloc[:, -1].to_numpy() if table.columns[-1] in _OF_CHANCES else np.empty(0)
    return table.attrs.get("heading", "") + starred_table(columns, table, p)


FRAME_STYLES["anova"] = _format_table
