"""caret's ``confusionMatrix``: predicted against true classes, with the usual rates."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.base.lm_summary import format_p_values
from rparity.base.tables import Table, as_table
from rparity.numerics.types import Data, Floats
from rparity.values.arguments import match_choice, r_function
from rparity.values.columns import as_series
from rparity.values.conditions import warn
from rparity.values.labels import r_matrix
from rparity.values.layout import lay_matrix, pad
from rparity.values.numbers import UNDEFINED, as_text, format_numbers, round_r, with_undefined
from rparity.values.printing import format_matrix, format_r
from rparity.values.result import Result
from rparity.values.vectors import List

_OVERALL = (
    *("Accuracy", "Kappa", "AccuracyLower", "AccuracyUpper", "AccuracyNull"),
    *("AccuracyPValue", "McnemarPValue"),
)
_RATES = (
    *("Sensitivity", "Specificity", "Pos Pred Value", "Neg Pred Value", "Precision", "Recall"),
    *("F1", "Prevalence", "Detection Rate", "Detection Prevalence", "Balanced Accuracy"),
)
_HIDDEN = {"sens_spec": _RATES[4:7], "prec_recall": _RATES[:4], "everything": ()}


class ConfusionMatrix(Result):
    """caret's ``confusionMatrix`` object."""

    r_class = ("confusionMatrix",)
    positive: str | None
    table: Table  # the predictions are its rows
    overall: pd.Series
    byClass: pd.Series | pd.DataFrame  # of the positive class or, of more than two, of each
    mode: str
    dots: List

    def format(self, digits: int = 4) -> str:
        accuracy, kappa, low, high, null = map(as_text, round_r(self.overall.iloc[:5], digits))
        better, symmetric = format_p_values(self.overall.to_numpy()[5:], digits)
        pairs = [("Accuracy", accuracy), ("95% CI", f"({low}, {high})")]
        pairs += [("No Information Rate", null), ("P-Value [Acc > NIR]", better), ("", "")]
        pairs += [("Kappa", kappa), ("", ""), ("Mcnemar's Test P-Value", symmetric)]
        rates = self.byClass.T.drop(list(_HIDDEN[self.mode]))
        text = f"Confusion Matrix and Statistics\n\n{format_r(self.table)}\n"
        if rates.ndim == 2:
            by_class = format_matrix(r_matrix(rates.to_numpy(), *rates.axes), digits)
            text += f"\nOverall Statistics\n{_listed(pairs)}\n\n"
            return f"{text}Statistics by Class:\n\n{by_class}"
        pairs += [("", ""), *zip(rates.index, format_numbers(rates, digits), strict=True)]
        return text + _listed(
            [*pairs, ("", ""), ("'Positive' Class", f"{self.positive}"), ("", "")]
        )


def _listed(pairs: list[tuple[str, str]]) -> str:
    names = pad([name and f"{name} :" for name, _ in pairs], right=True)
    return lay_matrix(
        [names, [text for _, text in pairs]], [""] * len(pairs), ["", ""], right=False
    )


@r_function
def confusionMatrix(
    data: Data, reference: Data = None, positive: Any = None, *, mode: str = "sens_spec"
) -> ConfusionMatrix:
    """Judge predicted classes by the true ones, as R's ``caret::confusionMatrix`` does.

    Parameters
    ----------
    data : categorical vector or table
        The predictions, or a square `table` of them against the true classes.
    reference : categorical vector
        The true classes.
    positive : str, optional
        Of two classes, the one to detect. By default it is the first level, even if that is "no".
    mode : {"sens_spec", "prec_recall", "everything"}
        Which rates are printed.

    Returns
    -------
    ConfusionMatrix
        With the ``table``, the accuracy and its tests in ``overall``, and the rates ``byClass``.

    Examples
    --------
    >>> found = confusionMatrix(pd.Categorical(list("abbb")), pd.Categorical(list("aabb")))
    >>> float(found.overall["Accuracy"]), float(found.byClass["Sensitivity"])
    (0.75, 0.5)
    """
    mode = match_choice(mode, tuple(_HIDDEN), "mode")
    if isinstance(data, Table):
        table, positive = data.copy(), reference if positive is None else positive
    else:
        table = _crossed(data, reference)
    counts, levels = table.to_numpy(np.float64), [as_text(level) for level in table.index.tolist()]
    if levels != [as_text(level) for level in table.columns.tolist()]:
        raise ValueError("the table must the same classes in the same order: in rows and columns")
    if len(levels) < 2 or not counts.any():
        raise ValueError("there must be at least 2 factors levels in the data, and a complete row")
    rates: Any = _rates(counts)
    if len(levels) == 2:
        positive = levels[0] if positive is None else as_text(positive)
        if positive not in levels:
            raise ValueError(f"subscript out of bounds: 'positive' must be one of {levels}")
        rates = pd.Series(rates[levels.index(positive)], list(_RATES))
    else:
        rates = r_matrix(rates, [f"Class: {own}" for own in levels], list(_RATES))
    overall = pd.Series(_overall(counts), list(_OVERALL))
    return ConfusionMatrix(
        positive=positive, table=table, overall=overall, byClass=rates, mode=mode, dots=List()
    )


def _crossed(data: Data, reference: Data) -> Table:
    guess, truth = (None if np.ndim(v) != 1 else as_series(v).array for v in (data, reference))
    if not (isinstance(guess, pd.Categorical) and isinstance(truth, pd.Categorical)):
        raise TypeError(
            "`data` and `reference` should be factors with the same levels. Use pd.Categorical"
        )
    own, levels = ([*map(as_text, factor.categories.tolist())] for factor in (guess, truth))
    if len(own) > len(levels):
        raise ValueError(f"the data cannot have more levels than the reference: {own} and {levels}")
    if set(own).isdisjoint(levels):
        raise ValueError(
            f"The data must contain some levels that overlap the reference. Use {levels}"
        )
    if strange := [level for level in own if level not in levels]:
        raise ValueError(f"The data contain levels not found in the data. They are {strange}")
    if own != levels:
        warn("Levels are not in the same order for reference and data. Refactoring data to match.")
    if len(guess) != len(truth):
        raise ValueError(
            f"all arguments must have the same length (got {len(guess)}, {len(truth)})"
        )
    k, is_known = len(levels), (guess.codes >= 0) & (truth.codes >= 0)
    rows = np.array([levels.index(level) for level in own], np.int64)[guess.codes[is_known]]
    counts = np.bincount(rows * k + truth.codes[is_known], minlength=k * k).reshape(k, k)
    return as_table(counts, [pd.Index(levels, name=name) for name in ("Prediction", "Reference")])


def _overall(counts: Floats) -> list[float]:
    """Return the accuracy, Cohen's kappa, Clopper and Pearson's interval, and two tests."""
    from scipy.special import betainc, betaincinv, chdtrc

    n, right = counts.sum(), counts.trace()
    by_chance, null = counts.sum(axis=0) @ counts.sum(axis=1) / n**2, counts.sum(axis=0).max() / n
    upper = np.triu_indices(len(counts), 1)
    gaps, sums = np.abs(counts - counts.T)[upper], (counts + counts.T)[upper]
    gaps = np.maximum(gaps - 1, 0) if len(counts) == 2 else gaps  # the correction for continuity
    return [
        right / n,
        (right / n - by_chance) / (1 - by_chance) if by_chance < 1 else UNDEFINED,
        betaincinv(right, n - right + 1, 0.025) if right else 0.0,
        betaincinv(right + 1, n - right, 0.975) if right < n else 1.0,
        null,
        betainc(right, n - right + 1, null) if right else 1.0,
        chdtrc(len(gaps), (gaps * gaps / sums).sum()) if sums.all() else UNDEFINED,
    ]


def _rates(counts: Floats) -> Floats:
    """Return a row of rates for each class against all the others."""
    n, hits, true, called = counts.sum(), counts.diagonal(), counts.sum(axis=0), counts.sum(axis=1)

    def share(part: Floats, whole: Floats) -> Floats:
        return np.divide(part, whole, out=np.full(len(part), np.nan), where=whole > 0)

    passes = n - true - called + hits
    recall, specificity, precision = share(hits, true), share(passes, n - true), share(hits, called)
    both = recall + specificity
    with np.errstate(all="ignore"):
        found, passed = recall * (true / n), specificity * (1 - true / n)  # Bayes's rule, as in R
        ratios = (
            found / (found + (1 - specificity) * (1 - true / n)),
            passed / ((1 - recall) * (true / n) + passed),
        )
        f1 = with_undefined(2 * precision * recall / (precision + recall), precision, recall)
    values = [np.where(np.isnan(both), np.nan, with_undefined(own)) for own in ratios]
    shares = true / n, hits / n, called / n
    return np.column_stack([recall, specificity, *values, precision, recall, f1, *shares, both / 2])
