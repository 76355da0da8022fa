"""``roc`` and ``auc``: how well a score separates cases from controls, at every threshold."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rparity.anomaly.area import Auc
from rparity.numerics.types import Array, Bools, Data, Floats
from rparity.values.arguments import as_flag, match_choice, r_function, refuse_argument
from rparity.values.columns import as_factor, as_series, column_kind, column_numbers, from_foreign
from rparity.values.conditions import message, warn
from rparity.values.formula import formula_sides
from rparity.values.labels import is_automatic, per_row
from rparity.values.numbers import UNDEFINED, as_text
from rparity.values.result import Result, component

_AREA_OPTIONS = (
    "partial_auc",
    "partial_auc_focus",
    "partial_auc_correct",
    "allow_invalid_partial_auc_correct",
)
_DIRECTIONS = ("auto", "<", ">")


class Roc(Result):
    """pROC's ``roc`` object. The curve runs from sensitivity 1 and specificity 0 to the reverse."""

    r_class = ("roc",)

    percent: bool
    sensitivities: Floats  # the share of cases that each threshold catches
    specificities: Floats  # the share of controls that it lets pass
    thresholds: Floats
    direction: str  # "<" if controls score lower
    cases: Floats
    controls: Floats
    fun_sesp: Callable[..., Any]
    auc: Auc | None = component(optional=True, default=None)
    call: str = ""
    original_predictor: Any
    original_response: Any
    predictor: Any  # without the rows that are missing, or of a third level
    response: Any
    levels: list[Any]  # the control's, then the case's
    _names: tuple[str, str] | None  # of the predictor and the response, if there were such

    def format(self, digits: int = 4, *, call: bool = True) -> str:
        groups = [f"{len(self.controls)} controls", f"{len(self.cases)} cases"]
        source = ""
        if self._names:
            source = f"{self._names[0]} in "
            groups = [
                f"{g} ({self._names[1]} {as_text(v)})"
                for g, v in zip(groups, self.levels, strict=True)
            ]
        area = "Area under the curve not computed." if self.auc is None else self.auc.format(digits)
        heading = f"\nCall:\n{self.call}\n\n" * call
        return f"{heading}Data: {source}{groups[0]} {self.direction} {groups[1]}.\n{area}"


@r_function
def roc(
    response: Data = None,
    predictor: Data = None,
    controls: Data = None,
    cases: Data = None,
    *,
    levels: Data = None,
    percent: bool = False,
    na_rm: bool = True,
    direction: str = "auto",
    algorithm: int = 2,
    quiet: bool = False,
    auc: bool = True,
    data: Data = None,
    **options: Any,
) -> Any:
    """Build the ROC curve of a score, as R's ``pROC::roc`` does.

    Parameters
    ----------
    response : vector or formula
        Each row's true class; or text such as ``"outcome ~ score"``, with `data`.
    predictor : vector
        Each row's score: numbers, or an ordered factor.
    controls, cases : vectors, optional
        The two groups' scores, in place of the above.
    levels : two values, optional
        The control's and the case's value of `response`. By default its first two levels.
    percent : bool
        Give the rates and the area in percent.
    na_rm : bool
        Drop rows with a missing value. Otherwise they make the result NaN.
    direction : {"auto", "<", ">"}
        ``"<"`` says that controls score lower. By default the medians decide, which flatters a
        useless score: set it when you know it.
    algorithm : int
        Ignored, as in R.
    quiet : bool
        Do not report the chosen levels and direction.
    auc : bool
        Whether to compute the area.
    data : DataFrame, optional
        Holds a formula's columns.
    **options
        Those of `auc`. R's smoothing, intervals, densities and ``plot=True`` are refused.

    Returns
    -------
    Roc
        With ``sensitivities``, ``specificities``, ``thresholds``, ``direction``, ``auc``,
        ``cases``, ``controls``, ``levels`` and the data. `plot` draws it. As in R, a score with
        infinite values gives NaN and a warning.

    References
    ----------
    Fawcett, T. (2006). An introduction to ROC analysis. Pattern Recognition Letters, 27, 861-874.

    Examples
    --------
    >>> roc([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8], quiet=True).auc
    Area under the curve: 0.75
    """
    for name in options.keys() - _AREA_OPTIONS:
        if options.pop(name) is not False or name not in ("smooth", "ci", "plot"):
            refuse_argument("roc", name, "it builds the plain curve, which plot() then draws")
    say: Callable[[str], object] = (lambda text: None) if as_flag(quiet, "quiet") else message
    if isinstance(response, str):
        response, predictor = _formula_vectors(response, predictor if data is None else data)
    if from_groups := response is None and controls is not None and cases is not None:
        response, predictor, levels = *_stacked(controls, cases), (0, 1)
    if response is None or predictor is None:
        raise TypeError(
            "No valid data provided. Pass response and predictor, or controls and cases"
        )
    outcome, score = as_series(response, "response"), as_series(predictor, "predictor")
    names, is_control, is_case = _classes(outcome, levels, say)
    scores = _scores(score, len(outcome))
    known = ~np.isnan(scores) & outcome.notna().to_numpy()
    if not (as_flag(na_rm, "na_rm") or known.all()):
        return math.nan
    if column_kind(score) == "integer":  # they stay whole numbers, as in R
        scores = score.to_numpy(na_value=0)
    controls, cases = scores[known & is_control], scores[known & is_case]
    for group, kind in ((controls, "control"), (cases, "case")):
        if not len(group):
            raise ValueError(f"No {kind} observation. The levels are {names[0]} and {names[1]}")
    if np.isinf(controls).any() or np.isinf(cases).any():
        warn(
            "Infinite values(s) in predictor, cannot build a valid ROC curve. NaN returned instead."
        )
        return UNDEFINED
    if (direction := match_choice(direction, _DIRECTIONS, "direction")) == "auto":
        direction = "<" if np.median(controls) <= np.median(cases) else ">"
        say(f"Setting direction: controls {direction} cases")
    thresholds = _thresholds(np.concatenate([controls, cases]), direction)
    rates, whole = hit_rates(thresholds, controls, cases, direction), 100 if percent else 1
    used = known & (is_control | is_case)
    curve = Roc(
        percent=as_flag(percent, "percent"),
        sensitivities=rates["se"] * whole,
        specificities=rates["sp"] * whole,
        thresholds=thresholds,
        direction=direction,
        cases=cases,
        controls=controls,
        fun_sesp=hit_rates,
        original_predictor=_as_given(score),
        original_response=_as_given(outcome),
        predictor=per_row(scores[used], None if is_automatic(score.index) else score.index[used]),
        response=_as_given(outcome)[used],
        levels=names if levels is None else as_series(levels).tolist(),
        _names=None if from_groups else (_name(score, "predictor"), _name(outcome, "response")),
    )
    if as_flag(auc, "auc"):
        curve.auc = Auc.of(curve.specificities, curve.sensitivities, curve.percent, **options)
    return curve


@r_function
def auc(response: Roc | Data = None, predictor: Data = None, **options: Any) -> Any:
    """Measure the area under a ROC curve, as R's ``pROC::auc`` does.

    It is the chance that a random case outscores a random control, ties counting half.

    Parameters
    ----------
    response : Roc, vector or formula
        A curve; or, with `predictor`, what `roc` takes.
    predictor : vector, optional
        The scores, if the first argument holds the true classes.
    **options
        ``partial_auc`` (two bounds), ``partial_auc_focus`` (``"specificity"`` or
        ``"sensitivity"``), ``partial_auc_correct`` (rescale so that guessing gives 0.5) and
        ``allow_invalid_partial_auc_correct``; and, without a curve, `roc`'s arguments.

    Returns
    -------
    Auc
        A float that prints as R's does.

    References
    ----------
    Fawcett, T. (2006). An introduction to ROC analysis. Pattern Recognition Letters, 27, 861-874.

    Examples
    --------
    >>> float(auc([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8], quiet=True))
    0.75
    """
    if not isinstance(response, Roc):
        curve = roc(response, predictor, **options)
        return curve.auc if isinstance(curve, Roc) else curve
    if predictor is not None:  # after a curve, R's second argument is `partial.auc`
        options["partial_auc"] = predictor
    for name in options.keys() - _AREA_OPTIONS:
        refuse_argument("auc", name, f"with a curve it takes {', '.join(_AREA_OPTIONS)}")
    return Auc.of(response.specificities, response.sensitivities, response.percent, **options)


def hit_rates(
    thresholds: Floats, controls: Floats, cases: Floats, direction: str
) -> dict[str, Floats]:
    """Return the sensitivities ``se`` and specificities ``sp`` at each threshold."""
    sign = 1.0 if direction == "<" else -1
    passed, missed = (
        np.searchsorted(np.sort(sign * x), sign * thresholds) for x in (controls, cases)
    )
    return {"se": (len(cases) - missed) / len(cases), "sp": passed / len(controls)}


def _thresholds(scores: Floats, direction: str) -> Floats:
    sign = 1.0 if direction == "<" else -1
    distinct = np.unique(sign * scores)
    middles = distinct[:-1] / 2 + distinct[1:] / 2
    middles = np.where(middles == distinct[:-1], distinct[1:], middles)  # between adjacent doubles
    return sign * np.concatenate([[-np.inf], middles, [np.inf]])


def _formula_vectors(formula: str, data: Data) -> tuple[pd.Series, pd.Series]:
    frame = from_foreign(data)
    responses, predictors = formula_sides(formula, frame)
    if len(responses) != 1 or len(predictors) != 1:
        raise ValueError(f"Invalid formula: {formula!r} must name one response and one predictor")
    return frame[responses[0]], frame[predictors[0]]


def _stacked(controls: Data, cases: Data) -> tuple[Any, pd.Series]:
    groups = as_series(controls, "controls"), as_series(cases, "cases")
    return np.repeat([0, 1], [len(group) for group in groups]), pd.concat(groups, ignore_index=True)


def _classes(
    outcome: pd.Series, levels: Data, say: Callable[[str], object]
) -> tuple[list[str], Bools, Bools]:
    """Return the control's and the case's level, and which rows have each."""
    factor = as_factor(outcome)
    present = [as_text(level) for level in factor.categories.tolist()]
    if levels is not None:
        names = [as_text(level) for level in as_series(levels, "levels").tolist()]
        if len(names) != 2:
            raise ValueError(f"'levels' argument must have length 2 (got {len(names)})")
    elif len(present) < 2:
        raise ValueError(f"'response' must have two levels (got {len(present)})")
    else:
        if len(present) > 2:
            warn(
                "'response' has more than two levels. Consider setting 'levels' explicitly or "
                "using 'multiclass.roc' instead"
            )
        names = present[:2]
        say(f"Setting levels: control = {names[0]}, case = {names[1]}")
    control, case = (factor.codes == (present.index(n) if n in present else -2) for n in names)
    return names, control, case


def _scores(score: pd.Series, n: int) -> Array:
    if (kind := column_kind(score)) not in ("double", "integer", "ordered"):
        raise TypeError(f"Predictor must be numeric or ordered. It is of type {kind}")
    if len(score) != n:
        raise ValueError(
            f"Response and predictor must be vectors of the same length. They have {n} and "
            f"{len(score)} values"
        )
    if kind != "ordered":
        return column_numbers(score)
    numbers = pd.to_numeric(score.cat.categories, errors="coerce").to_numpy(dtype=np.float64)
    if not np.isnan(numbers).any():
        return np.append(numbers, np.nan)[score.cat.codes]
    warn(
        "Ordered predictor converted to numeric vector. Threshold values will not correspond to "
        "values in predictor."
    )
    return column_numbers(score)


def _name(column: pd.Series, usual: str) -> str:
    return usual if column.name is None else as_text(column.name)


def _as_given(column: pd.Series) -> Any:
    """Return a copy with the input's own index, or the bare values where it had none."""
    return column.values.copy() if is_automatic(column.index) else column.copy()
