"""R's generic functions. Each kind of result registers its own method beside its class."""

from functools import singledispatch
from typing import Any, NoReturn

from rparity.values.protocols import ForeignTable, follows


def no_method(generic: str, value: object) -> NoReturn:
    """Refuse a value for which a generic has no method."""
    raise TypeError(
        f"no applicable method for '{generic}' applied to an object of class "
        f'"{type(value).__name__}"'
    )


@singledispatch
def summary(object: Any, *args: Any, **options: Any) -> Any:
    """Summarise a result, a frame or a vector, as R's ``base::summary`` does.

    Parameters
    ----------
    object : result, DataFrame or vector
        What to summarise.
    *args, **options
        The arguments of R's method for that class, such as ``loadings=True`` for a `princomp`.

    Returns
    -------
    The summary, with R's components. It prints as R's does.

    Examples
    --------
    >>> summary([1, 2, 3, 10])
       Min. 1st Qu.  Median    Mean 3rd Qu.    Max.
       1.00    1.75    2.50    4.00    4.75   10.00
    """
    if follows(object, ForeignTable):
        return summary(object.to_pandas(), *args, **options)
    no_method("summary", object)


@singledispatch
def predict(object: Any, *args: Any, **options: Any) -> Any:
    """Apply a fit to new rows, as R's ``stats::predict`` does.

    Parameters
    ----------
    object : result
        A fit, such as that of `prcomp`, `kmeans`, `lda` or `glm`.
    *args, **options
        ``newdata``: the new rows. Without it, the fit's own rows are used.

    Returns
    -------
    DataFrame, Series, array or result
        The scores, the cluster, the class or the prediction of each row.

    Examples
    --------
    >>> from rparity import prcomp
    >>> predict(prcomp([[0.0], [2.0]]), [[5.0]]).tolist()
    [[4.0]]
    """
    no_method("predict", object)


@singledispatch
def fitted(object: Any, *args: Any, **options: Any) -> Any:
    """Return a fit's value for each row, as R's ``stats::fitted`` does.

    Parameters
    ----------
    object : result
        A `kmeans` fit, or a model such as `lm`.
    *args, **options
        For `kmeans`, ``method``: ``"centers"`` for each row's centre, or ``"classes"``.

    Returns
    -------
    DataFrame, Series or array

    Examples
    --------
    >>> from rparity import kmeans
    >>> fitted(kmeans([1, 2, 9], centers=[1, 9]), "classes").tolist()
    [1, 1, 2]
    """
    no_method("fitted", object)


@singledispatch
def coef(object: Any, *args: Any, **options: Any) -> Any:
    """Return a model's coefficients, or that of a tree, as R's ``stats::coef`` does.

    Parameters
    ----------
    object : result
        A model such as `lm`, `glm` or `lda`, or an `agnes`, `diana` or `hclust` tree.
    *args, **options
        The arguments of R's method for that class.

    Returns
    -------
    Series, DataFrame or float
        That of a tree goes from 0 (no structure) to 1.

    Examples
    --------
    >>> from rparity import agnes
    >>> round(coef(agnes([[0], [1], [4]])), 4)
    0.4762
    """
    no_method("coef", object)


@singledispatch
def draw_in_passing(result: Any) -> None:
    """Draw what R draws while it computes a result. The plots register how, for notebooks."""
