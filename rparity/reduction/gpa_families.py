"""GPArotation's pairs. A name that ends in T is orthogonal, and one in Q is oblique."""

from collections.abc import Callable

from rparity.numerics.types import Data
from rparity.reduction.gpa_rotation import GPArotation, rotate_by
from rparity.values.arguments import r_function

Rotation = Callable[..., GPArotation]


def _called(name: str, rotation: Rotation) -> Rotation:
    rotation.__name__ = rotation.__qualname__ = name
    return r_function(rotation)


def _of_crawford_and_ferguson(name: str) -> Rotation:
    def cf(
        A: Data,
        Tmat: Data = None,
        kappa: float = 0,
        normalize: bool = False,
        *,
        eps: float = 1e-5,
        maxit: int = 2000,
    ) -> GPArotation:
        """Rotate loadings. A larger `kappa` asks for simple factors more than simple variables."""
        return rotate_by(A, Tmat, normalize, eps, maxit, "cf", {"kappa": kappa}, name[-1] == "Q")

    return _called(name, cf)


def _of_geomin(name: str) -> Rotation:
    def geomin(
        A: Data,
        Tmat: Data = None,
        delta: float = 0.01,
        normalize: bool = False,
        *,
        eps: float = 1e-5,
        maxit: int = 2000,
    ) -> GPArotation:
        """Rotate loadings so that each variable has a loading near zero."""
        return rotate_by(
            A, Tmat, normalize, eps, maxit, "geomin", {"delta": delta}, name[-1] == "Q"
        )

    return _called(name, geomin)


def _without_option(name: str) -> Rotation:
    def rotation(
        A: Data, Tmat: Data = None, normalize: bool = False, *, eps: float = 1e-5, maxit: int = 2000
    ) -> GPArotation:
        """Rotate loadings by the criterion of this name."""
        return rotate_by(A, Tmat, normalize, eps, maxit, name[:-1], None, name[-1] == "Q")

    return _called(name, rotation)


cfT = _of_crawford_and_ferguson("cfT")
cfQ = _of_crawford_and_ferguson("cfQ")
geominT = _of_geomin("geominT")
geominQ = _of_geomin("geominQ")
bentlerT = _without_option("bentlerT")
bentlerQ = _without_option("bentlerQ")
infomaxT = _without_option("infomaxT")
infomaxQ = _without_option("infomaxQ")
