"""broom's tables of a clustering or a PCA: ``tidy``, ``augment`` and ``glance``."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.base.binding import as_data_frame
from rparity.base.combining import factor
from rparity.base.lm import Lm
from rparity.partition.kmeans import Kmeans
from rparity.partition.pam import Pam
from rparity.reduction.prcomp import Prcomp
from rparity.values.arguments import match_choice, r_function
from rparity.values.generics import no_method, predict, summary
from rparity.values.labels import index_of, r_labels, r_names, row_numbers
from rparity.values.vectors import is_frame, read

_OF_A_CLUSTER = ["size", "max.diss", "avg.diss", "diameter", "separation"]
_MATRICES = {
    **dict.fromkeys(("u", "samples", "scores", "x"), "scores"),
    **dict.fromkeys(("v", "rotation", "variables", "loadings"), "loadings"),
    **dict.fromkeys(("d", "pcs", "eigenvalues"), "variances"),
}


@r_function
def tidy(x: Any, matrix: str = "u") -> pd.DataFrame:
    """Give a fit's main numbers as a table, as R's ``broom::tidy`` does.

    Parameters
    ----------
    x : Kmeans, Pam, Prcomp or Lm
        For a clustering there is a row for each cluster, and for a linear model one for each term.
    matrix : str
        For a PCA: ``"scores"`` (or ``"u"``), ``"rotation"`` or ``"eigenvalues"``.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> from rparity import kmeans
    >>> tidy(kmeans([1, 2, 9], centers=[1, 9])).columns.tolist()
    ['x1', 'size', 'withinss', 'cluster']
    """
    if isinstance(x, Kmeans):
        centres = read(x.centers)
        names = centres.names[1] or [f"x{j + 1}" for j in range(centres.data.shape[1])]
        table = pd.DataFrame(centres.data, row_numbers(len(centres.data)), names)
        return table.assign(
            size=x.size, withinss=x.withinss, cluster=factor(np.arange(1, len(table) + 1))
        )
    if isinstance(x, Pam) and x.silinfo is not None and np.ndim(x.medoids) == 2:
        table = as_data_frame(x.clusinfo).set_axis(_OF_A_CLUSTER, axis=1).reset_index(drop=True)
        table["avg.width"] = np.asarray(x.silinfo.clus_avg_widths)
        table["cluster"] = factor(np.arange(1, len(table) + 1))
        return table.join(as_data_frame(x.medoids).reset_index(drop=True))
    if type(x) is Lm:
        estimates = summary(x).coefficients
        names = ["estimate", "std.error", "statistic", "p.value"]
        table = pd.DataFrame(np.asarray(estimates), estimates.index, names)
        return table.reindex(x.coefficients.index).reset_index(names="term")
    if not isinstance(x, Prcomp):
        no_method("tidy", x)
    wanted = _MATRICES[match_choice(matrix, list(_MATRICES), "matrix")]
    if wanted == "variances":
        importance = np.asarray(summary(x).importance)
        columns = dict(zip(("std.dev", "percent", "cumulative"), importance, strict=True))
        return pd.DataFrame({"PC": np.arange(1.0, importance.shape[1] + 1), **columns})
    values = read(x.x if wanted == "scores" else x.rotation)
    n, k = values.data.shape
    labels = np.repeat(
        np.array(values.names[0], dtype=object) if values.names[0] else np.arange(1, n + 1), k
    )
    side = "row" if wanted == "scores" else "column"
    return pd.DataFrame(
        {side: labels, "PC": np.tile(np.arange(1.0, k + 1), n), "value": values.data.ravel()}
    )


@r_function
def augment(x: Any, data: Any = None, newdata: Any = None) -> pd.DataFrame:
    """Add a fit's value for each row to the data, as R's ``broom::augment`` does.

    Parameters
    ----------
    x : Kmeans, Pam or Prcomp
        A clustering adds the column ``.cluster``, and a PCA ``.fittedPC1`` and so on.
    data : DataFrame or matrix
        The rows that were fitted. Their names become the column ``.rownames``.
    newdata : DataFrame or matrix
        For a PCA: other rows, which take the place of `data` and get their own scores.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> from rparity import kmeans
    >>> rows = pd.DataFrame({"a": [1, 2, 9]})
    >>> augment(kmeans(rows, centers=[1, 9]), rows)[".cluster"].tolist()
    ['1', '1', '2']
    """
    if isinstance(x, Kmeans) and data is not None:
        added = {".cluster": factor(np.asarray(x.cluster))}
    elif isinstance(x, Pam) and (data is not None or x.data is not None):
        added = {".cluster": factor(np.asarray(x.clustering))}
        data = x.data if data is None else data
    elif isinstance(x, Prcomp):
        scores = np.asarray(predict(x) if newdata is None else predict(x, newdata))
        data = data if newdata is None else newdata
        added = {f".fittedPC{j}": column for j, column in enumerate(scores.T, start=1)}
    else:
        no_method("augment", x)
    table = pd.DataFrame(index=index_of(x.x)) if data is None else as_data_frame(data)
    if not is_frame(data) and data is not None and read(data).names[1] is None:
        table.columns = [f"X{j + 1}" for j in range(table.shape[1])]
    n = len(next(iter(added.values())))
    names = r_labels(table.index, n)
    has_names = isinstance(x, Prcomp) or (r_names(table.index) or []) not in ([], r_labels(None, n))
    first = pd.DataFrame({".rownames": names} if has_names else {}, row_numbers(n))
    return pd.concat([first, table.reset_index(drop=True)], axis=1).assign(**added)


def glance(x: Any) -> pd.DataFrame:
    """Give a clustering's quality as one row, as R's ``broom::glance`` does.

    Parameters
    ----------
    x : Kmeans or Pam
        K-means gives its sums of squares, and PAM its average silhouette width.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> from rparity import kmeans
    >>> glance(kmeans([1, 2, 9], centers=[1, 9]))["tot.withinss"].tolist()
    [0.5]
    """
    if isinstance(x, Pam) and x.silinfo is not None:
        return pd.DataFrame({"avg.silhouette.width": [x.silinfo.avg_width]})
    if not isinstance(x, Kmeans):
        no_method("glance", x)
    return pd.DataFrame(
        {name: [x[name]] for name in ("totss", "tot.withinss", "betweenss", "iter")}
    )
