"""The bundled data sets. CREDITS.md says where each comes from."""

from importlib.resources import files
from typing import Any

import pandas as pd

from rparity.proximity.triangle import Dist, lower_triangle
from rparity.values.arguments import r_function
from rparity.values.labels import row_numbers

NAMES = ("animals", "eurodist", "exam", "iris", "mtcars", "ruspini", "swiss", "USArrests", "Zoo")

_ANIMAL_TYPES = ["mammal", "bird", "reptile", "fish", "amphibian", "insect", "mollusc.et.al"]
# The types that the text alone does not show.
_DTYPES: dict[str, Any] = {
    "iris": {"Species": "category"},
    "Zoo": {"type": pd.CategoricalDtype(_ANIMAL_TYPES)},
    "mtcars": float,
}


@r_function
def data(name: str, package: str | None = None) -> Any:
    """Load a fresh copy of a bundled data set, as R's ``utils::data`` does.

    Parameters
    ----------
    name : str
        ``"animals"``, ``"eurodist"``, ``"exam"``, ``"iris"``, ``"mtcars"``, ``"ruspini"``,
        ``"swiss"``, ``"USArrests"`` or ``"Zoo"``.
    package : str, optional
        Where R keeps the set. The names are unique here, so it only has to be the right one.

    Returns
    -------
    DataFrame, or a Dist for ``"eurodist"``
        With R's row names, or else the default index; factors are categoricals.

    Examples
    --------
    >>> data("iris").shape
    (150, 5)
    """
    if not isinstance(name, str):
        raise TypeError('data takes the name in quotes, as in iris = data("iris")')
    if name not in NAMES:
        raise ValueError(f"data set ‘{name}’ not found; choose one of {', '.join(NAMES)}")
    home = {"Zoo": "mlbench", "animals": "cluster", "ruspini": "cluster"}.get(name, "datasets")
    if package not in (None, home):
        raise ValueError(f"data set ‘{name}’ not found in package ‘{package}’; it is in ‘{home}’")
    with files(__name__).joinpath(f"{name}.csv").open(encoding="utf-8") as text:
        frame = pd.read_csv(text, index_col=None if name == "iris" else 0)
    if name == "eurodist":
        pairs = lower_triangle(frame.to_numpy(dtype=float))
        return Dist(pairs, len(frame), frame.index, Diag=None, Upper=None)
    frame.index = row_numbers(len(frame)) if name == "iris" else frame.index.astype(str)
    return frame.astype(_DTYPES[name]) if name in _DTYPES else frame
