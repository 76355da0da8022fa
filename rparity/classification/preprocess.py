"""caret's ``preProcess``: learn how to scale or project columns, to do the same to new rows."""

import numpy as np
import pandas as pd

from rparity.numerics.extended import refined_means
from rparity.numerics.types import Array, Data, Floats, Ints
from rparity.reduction.prcomp import prcomp
from rparity.values.arguments import as_count, as_number, r_function, refuse_argument
from rparity.values.columns import column_kind, from_foreign
from rparity.values.conditions import listing, warn
from rparity.values.data_matrix import as_data_matrix
from rparity.values.generics import predict
from rparity.values.labels import is_automatic, is_r_matrix, numbered, r_matrix
from rparity.values.numbers import as_text, format_number
from rparity.values.result import Result
from rparity.values.vectors import text_vector

_STEPS = {
    "center": "centered",
    "ignore": "ignored",
    "pca": "principal component signal extraction",
    "range": "re-scaling to [{}, {}]",
    "scale": "scaled",
}


class PreProcess(Result):
    """caret's ``preProcess`` object. The components of its other methods are None."""

    r_class = ("preProcess",)
    dim: Ints  # the complete rows, and the columns
    bc: None = None
    yj: None = None
    et: None = None
    invHyperbolicSine: None = None
    mean: pd.Series | None = None
    std: pd.Series | None = None
    ranges: pd.DataFrame | None = None
    rotation: pd.DataFrame | None = None
    method: dict[str, Array]  # the columns of each step
    thresh: float
    pcaComp: int | None
    numComp: int | None = None
    ica: None = None
    wildcards: dict[str, Array]
    k: int = 5
    knnSummary: None = None
    bagImp: None = None
    median: None = None
    data: None = None
    rangeBounds: Floats

    def format(self, digits: int = 7) -> str:
        bounds = [format_number(bound) for bound in self.rangeBounds]
        lines = [
            f"Created from {self.dim[0]} samples and {self.dim[1]} variables\n\nPre-processing:"
        ]
        lines += [
            f"  - {words.format(*bounds)} ({len(self.method[step])})"
            for step, words in _STEPS.items()
            if step in self.method
        ]
        lines.append("")
        if self.numComp is not None:
            count = f"{self.numComp} component{'s' * (self.numComp > 1)}"
            goal = f"to capture {format_number(100 * self.thresh)} percent of the variance"
            lines.append(
                f"PCA used {count} as specified" if self.pcaComp else f"PCA needed {count} {goal}"
            )
        return "\n".join(lines)


@r_function
def preProcess(
    x: Data,
    method: Data = ("center", "scale"),
    thresh: float = 0.95,
    pcaComp: int | None = None,
    *,
    rangeBounds: Data = (0, 1),
) -> PreProcess:
    """Learn a transformation of numeric columns, as R's ``caret::preProcess`` does.

    Parameters
    ----------
    x : DataFrame
        Columns that are not numeric are passed over, and so are missing values.
    method : "center", "scale", "range", "pca" or several
        ``"pca"`` centres and scales too. ``"range"`` goes with none of the others.
    thresh : float
        Keep the components that explain this share of the variance, but at least two.
    pcaComp : int, optional
        Keep so many components instead.
    rangeBounds : two numbers
        What ``"range"`` makes of each column's least and largest value.

    Returns
    -------
    PreProcess
        ``predict(fit, newdata)`` transforms a frame with the same columns.

    Examples
    --------
    >>> fit = preProcess({"a": [0, 5, 10]}, "range")
    >>> predict(fit, {"a": [1, 20]})["a"].tolist()
    [0.1, 2.0]
    """
    asked, bounds = np.ravel(method).tolist(), np.array(rangeBounds, dtype=np.float64).ravel()
    for step in set(asked) - {"center", "scale", "range", "pca"}:
        refuse_argument("preProcess", f"method={step}", "it has center, scale, range and pca")
    if "range" in asked and len(set(asked)) > 1:
        raise ValueError(
            "Centering, scaling and/or Box-Cox transformations are inconsistent with scaling to a "
            "range: use 'range' alone"
        )
    if len(bounds) != 2 or not bounds[0] < bounds[1]:
        raise ValueError(f"'rangeBounds' must be two rising numbers (got {rangeBounds!r})")
    frame = _named(x, "x")
    is_numeric = np.array(
        [column_kind(column) in ("double", "integer") for _, column in frame.items()]
    )
    data = as_data_matrix(frame if is_numeric.all() else frame.loc[:, is_numeric])
    values, names = data.values, frame.columns[is_numeric]
    if (
        not values.size
        or np.isinf(values).any()
        or (np.isnan(values).sum(axis=0) > len(values) - 2).any()
    ):
        raise ValueError(
            "'x' needs numeric columns, each with two values or more and none infinite"
        )
    implied = ["center", "scale"] if "pca" in asked else []
    steps = [*asked, *implied, "ignore"] if is_numeric.all() else [*asked, "ignore", *implied]
    used, ignored = (
        text_vector([*map(as_text, own)]) for own in (names, frame.columns[~is_numeric])
    )
    fit = PreProcess(
        dim=np.array([frame.notna().all(axis=1).sum(), frame.shape[1]]),
        method={step: ignored if step == "ignore" else used for step in steps},
        thresh=as_number(thresh, "thresh"),
        pcaComp=None if pcaComp is None else as_count(pcaComp, "pcaComp", least=1),
        wildcards={"PCA": text_vector([]), "ICA": text_vector([])},
        rangeBounds=bounds,
    )
    ends = np.array([np.nanmin(values, axis=0), np.nanmax(values, axis=0)])
    if all(dtype.kind in "iu" for dtype in frame.dtypes[is_numeric]):
        ends = ends.astype(np.int64)
    is_flat = ends[0] == ends[1]
    if "center" in steps:
        fit.mean = pd.Series(refined_means(values, skip_na=True), names)
    if "scale" in steps:
        if is_flat.any():
            warn(f"These variables have zero variances: {', '.join(used[is_flat])}")
        fit.std = pd.Series(np.where(is_flat, 1.0, np.nanstd(values, axis=0, ddof=1)), names)
    if "range" in steps:
        if is_flat.any():
            warn(f"No variation for for: {', '.join(used[is_flat])}")
        fit.ranges, fit.method["range"] = (
            r_matrix(ends[:, ~is_flat], None, names[~is_flat]),
            used[~is_flat],
        )
    if "pca" in steps:
        _add_components(fit, _rescaled(fit, values), names)
    return fit


def _add_components(fit: PreProcess, values: Floats, names: pd.Index) -> None:
    found = prcomp(
        r_matrix(values[~np.isnan(values).any(axis=1)], None, names), retx=False, scale_=True
    )
    shares = np.cumsum(found.sdev**2) / (found.sdev**2).sum()
    needed = fit.pcaComp or max(2, int((shares > fit.thresh).argmax()) + 1)
    fit.numComp = min(needed, len(shares))
    fit.rotation = r_matrix(
        np.array(found.rotation)[:, : fit.numComp], names, numbered("PC", fit.numComp)
    )


def _named(x: Data, name: str) -> pd.DataFrame:
    frame = from_foreign(x)
    if not isinstance(frame, pd.DataFrame) or is_automatic(frame.columns):
        raise ValueError(f"`{name}` must have column names: pass a DataFrame")
    if not frame.columns.is_unique:
        raise ValueError(f"`{name}` must have column names that differ")
    return frame


def _rescaled(fit: PreProcess, values: Floats) -> Floats:
    if fit.ranges is not None:
        (least, largest), (low, high) = fit.ranges.to_numpy(), fit.rangeBounds
        return (values - least) / ((largest - least) / (high - low)) + low
    values = values if fit.mean is None else values - fit.mean.to_numpy()
    return values if fit.std is None else values / fit.std.to_numpy()


@predict.register
def predict_pre_process(object: PreProcess, newdata: Data) -> pd.DataFrame:
    """Return `newdata` with its columns transformed. Components replace them, and come last."""
    frame = _named(newdata, "newdata")
    names = next(
        part.axes[-1] for part in (object.ranges, object.mean, object.std) if part is not None
    )
    if absent := [name for name in names if name not in frame]:
        raise ValueError(f"undefined columns selected: 'newdata' lacks {listing('column', absent)}")
    is_whole = frame.columns.equals(names)
    values = _rescaled(object, as_data_matrix(frame if is_whole else frame[names]).values)
    order = frame.columns
    if object.rotation is not None:
        values, order = values @ object.rotation.to_numpy(), order.drop(names)
        names = object.rotation.columns
        order = order.append(names)
    made = (r_matrix if is_r_matrix(frame) else pd.DataFrame)(values, frame.index, names)
    if is_whole:
        return made
    return pd.concat([frame[order.drop(names)], made], axis=1)[order]
