"""factoextra's tables of a correspondence analysis, such as ``get_ca_row``."""

from typing import Any, ClassVar

import numpy as np

from rparity.reduction.factominer.correspondence import Ca, Mca, Profiles
from rparity.values.arguments import r_function
from rparity.values.labels import numbered
from rparity.values.printing import format_matrix

_WORDS = {"coord": "Coordinates for", "cos2": "Cos2 for", "contrib": "contributions of"}


class _CaTables(Profiles):
    _title: ClassVar[str]
    _subject: ClassVar[str]

    def format(self, digits: int = 7) -> str:
        words = _WORDS | ({} if self.inertia is None else {"inertia": "Inertia of"})
        cells = np.array(
            [(f"${k}", f"{v} {self._subject}") for k, v in words.items()], dtype=object
        )
        numbers = list(numbered("", len(cells)))
        table = format_matrix(cells, row_names=numbers, column_names=["Name", "Description"])
        return f"{self._title}\n {'=' * 51}\n{table}"


class CaRow(_CaTables):
    """The rows of a `CA`."""

    r_class = ("factoextra", "ca_row")
    _title, _subject = "Correspondence Analysis - Results for rows", "the rows"


class CaCol(_CaTables):
    """The columns of a `CA`."""

    r_class = ("factoextra", "ca_col")
    _title, _subject = "Correspondence Analysis - Results for columns", "the columns"


class McaInd(_CaTables):
    """The rows of an `MCA`."""

    r_class = ("factoextra", "mca", "mca_ind")
    _title = "Multiple Correspondence Analysis Results for individuals"
    _subject = "the individuals"

    def r_attributes(self) -> dict[str, str]:
        return {"element": "individuals"}


class McaVar(_CaTables):
    """The categories of an `MCA`."""

    r_class = ("factoextra", "mca", "mca_var")
    _title, _subject = "Multiple Correspondence Analysis Results for variables", "categories"

    def r_attributes(self) -> dict[str, str]:
        return {"element": "variables"}


def require_kind(fit: Any, kind: type[Ca | Mca]) -> Any:
    """Return a fit that is of this kind."""
    if not isinstance(fit, kind):
        name = (getattr(fit, "r_class", None) or [type(fit).__name__])[0]
        raise TypeError(
            f"An object of class : {name} can't be handled: pass the result of {kind.r_class[0]}"
        )
    return fit


@r_function
def get_ca_row(res_ca: Ca) -> CaRow:
    """Describe the rows of a `CA`, as R's ``factoextra::get_ca_row`` does.

    Parameters
    ----------
    res_ca : Ca
        The fit.

    Returns
    -------
    The fit's ``row``, with ``coord``, ``contrib``, ``cos2`` and ``inertia``.
    """
    return CaRow(**vars(require_kind(res_ca, Ca).row))


@r_function
def get_ca_col(res_ca: Ca) -> CaCol:
    """Describe the columns of a `CA`, as R's ``factoextra::get_ca_col`` does.

    Parameters
    ----------
    res_ca : Ca
        The fit.

    Returns
    -------
    The fit's ``col``, with ``coord``, ``contrib``, ``cos2`` and ``inertia``.
    """
    return CaCol(**vars(require_kind(res_ca, Ca).col))


@r_function
def get_mca_ind(res_mca: Mca) -> McaInd:
    """Describe the rows of an `MCA`, as R's ``factoextra::get_mca_ind`` does.

    Parameters
    ----------
    res_mca : Mca
        The fit.

    Returns
    -------
    The fit's ``ind``, with ``coord``, ``contrib`` and ``cos2``.
    """
    return McaInd(**vars(require_kind(res_mca, Mca).ind))


@r_function
def get_mca_var(res_mca: Mca) -> McaVar:
    """Describe the categories of an `MCA`, as R's ``factoextra::get_mca_var`` does.

    Parameters
    ----------
    res_mca : Mca
        The fit.

    Returns
    -------
    The fit's ``var``, with ``coord``, ``contrib``, ``cos2``, ``v_test`` and ``eta2``.
    """
    return McaVar(**vars(require_kind(res_mca, Mca).var))
