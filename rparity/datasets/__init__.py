"""The bundled data sets. CREDITS.md says where each comes from."""

from difflib import get_close_matches
from typing import Any

import pandas as pd

from rparity.datasets.catalogue import bundled_in, catalogue, entries_for
from rparity.datasets.loader import load
from rparity.values.arguments import r_function

__all__ = ["bundled_in", "data"]


@r_function
def data(name: str | None = None, package: str | None = None) -> Any:
    """Load a fresh copy of a bundled data set, as R's ``utils::data`` does.

    Parameters
    ----------
    name : str, optional
        R's name for the set, such as ``"iris"`` or ``"state.x77"``. Without it, the sets are
        listed.
    package : str, optional
        The R package that holds the set. Only ``"penguins"`` is in two of them: ``"datasets"``,
        which is the default, and ``"palmerpenguins"``.

    Returns
    -------
    DataFrame, Series, array, Categorical, Dist or dict
        The set in R's form. A frame has R's row names, or else an index from 0, and its factors
        are categoricals.

    Examples
    --------
    >>> data("iris").shape
    (150, 5)
    >>> data("ability.cov")["n.obs"]
    112.0
    >>> data(package="factoextra")["Item"].tolist()
    ['decathlon2', 'housetasks', 'multishapes', 'poison']
    """
    if not isinstance(name, str | None):
        raise TypeError('data takes the name in quotes, as in iris = data("iris")')
    entries = entries_for(name, package)
    if not entries:
        raise ValueError(_not_found(name, package))
    if name is None:
        rows = [(entry.package, entry.name, entry.layout["form"]) for entry in entries]
        return pd.DataFrame(rows, columns=["Package", "Item", "Form"])
    return load(f"{entries[0].package}/{name}", entries[0].layout)


def _not_found(name: str | None, package: str | None) -> str:
    if name is None:
        packages = ", ".join(dict.fromkeys(entry.package for entry in catalogue()))
        return f"no data set of package ‘{package}’ is bundled; choose one of {packages}"
    if homes := bundled_in(name):
        where = " and ".join(f"‘{home}’" for home in homes)
        return f"data set ‘{name}’ not found in package ‘{package}’; it is in {where}"
    spellings = {entry.name.lower(): entry.name for entry in reversed(catalogue())}
    close = get_close_matches(name.lower(), spellings, n=1, cutoff=0.8)
    hint = f"did you mean ‘{spellings[close[0]]}’? " if close else ""
    return f"data set ‘{name}’ not found; {hint}data() lists the bundled sets"
