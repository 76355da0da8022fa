"""The covariance models of mclust (Scrucca, Fop, Murphy and Raftery 2016), and R's parameters."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.linalg.singular import signed_svd
from rparity.numerics.types import Floats
from rparity.partition.mixtures.em import Mixture, letters_of, rotated_root
from rparity.values.labels import numbered, r_matrix
from rparity.values.result import Result

# R's description of each model, and the components that it adds to modelName, d and G.
_MODELS = {
    "EII": ("spherical, equal volume", "sigma Sigma sigmasq scale"),
    "VII": ("spherical, varying volume", "sigma sigmasq scale"),
    "EEI": ("diagonal, equal volume and shape", "sigma Sigma scale shape"),
    "VEI": ("diagonal, equal shape", "sigma scale shape"),
    "EVI": ("diagonal, equal volume, varying shape", "sigma scale shape"),
    "VVI": ("diagonal, varying volume and shape", "sigma scale shape"),
    "EEE": ("ellipsoidal, equal volume, shape and orientation", "sigma Sigma cholSigma"),
    "VEE": ("ellipsoidal, equal shape and orientation", "sigma scale shape orientation"),
    "EVE": ("ellipsoidal, equal volume and orientation", "sigma scale shape orientation"),
    "VVE": ("ellipsoidal, equal orientation", "sigma scale shape orientation"),
    "EEV": ("ellipsoidal, equal volume and shape", "sigma scale shape orientation"),
    "VEV": ("ellipsoidal, equal shape", "sigma scale shape orientation"),
    "EVV": ("ellipsoidal, equal volume", "sigma scale shape orientation"),
    "VVV": ("ellipsoidal, varying volume, shape, and orientation", "sigma cholsigma"),
    "E": ("univariate, equal variance", "sigmasq"),
    "V": ("univariate, unequal variance", "sigmasq scale"),
    "X": ("univariate normal", "sigmasq"),
    "XII": ("spherical multivariate normal", "sigmasq Sigma sigma scale"),
    "XXI": ("diagonal multivariate normal", "Sigma sigma scale shape"),
    "XXX": ("ellipsoidal multivariate normal", "Sigma cholSigma cholsigma sigma"),
}
MULTIVARIATE = tuple(_MODELS)[:14]
UNIVARIATE = ("E", "V")


class Variance(Result):
    """The covariances of a mixture. Which further components it has depends on the model."""

    modelName: str
    d: int
    G: int


class Parameters(Result):
    """The mixing proportions, means and covariances of a mixture."""

    pro: Floats
    mean: Any  # (d, G) or, of one column, (G,)
    variance: Variance


class IteratedParameters(Parameters):
    """The same where they come straight from EM, which in R adds an empty ``Vinv``."""

    Vinv: None = None


def describe(model: str) -> str:
    return _MODELS[model][0]


def count_parameters(model: str, size: int, p: int, equal_shares: bool) -> int:
    volumes, shapes, axes = ((0, 1, size)[letter] for letter in letters_of(model))
    shares = 0 if equal_shares else size - 1
    return shares + size * p + volumes + shapes * (p - 1) + axes * p * (p - 1) // 2


def fitted_as(model: str, size: int) -> str:
    """Return the simplest model that is the same for `size` components."""
    return model.replace("V", "E") if size == 1 else model


def report_parameters(
    mixture: Mixture,
    model: str,
    columns: Floats,
    z: Floats,
    names: pd.Index | None,
    is_restepped: bool,
) -> dict[str, Any]:
    """Lay out a mixture as the components of `Parameters`. The weights `z` decide some signs.

    After a last M step of its own (`is_restepped`), R gives the model VVI one more component.
    """
    size, p = mixture.means.shape
    volumes_vary, shapes_vary = model[0] == "V", model[1:2] == "V"
    sigma = np.einsum("kij,kil->jlk", mixture.roots, mixture.roots)
    volumes = mixture.volumes if volumes_vary else float(mixture.volumes[0])

    def square(values: Floats) -> Any:
        return values if names is None or values.ndim == 3 else r_matrix(values, names, names)

    def part(name: str) -> Any:
        if name in ("scale", "sigmasq"):
            return np.copy(volumes) if volumes_vary else volumes
        if name == "shape":
            return mixture.shapes.T.copy() if shapes_vary else mixture.shapes[0].copy()
        if name == "orientation":
            return square(_orientation(mixture, model, columns, z))
        if name.startswith("chol"):
            triangles = _triangles(mixture, volumes_vary, columns, z)
            return square(triangles) if size > 1 else triangles
        return sigma if name == "sigma" else square(sigma[:, :, 0].copy())

    shown = model.replace("E", "X") if size == 1 else model
    variance = Variance(modelName=shown, d=p, G=size)
    parts = "sigma sigmasq scale shape" if is_restepped and shown == "VVI" else _MODELS[shown][1]
    for name in parts.split():
        variance[name] = part(name)
    mean: Any = mixture.means.T.copy()
    if p == 1:
        mean = float(mean[0, 0]) if size == 1 else pd.Series(mean[0], numbered("", size))
    elif names is not None:
        mean = r_matrix(mean, names)
    return {"pro": mixture.shares, "mean": mean, "variance": variance}


def read_parameters(parameters: Parameters) -> Mixture:
    """Return the shares, means and triangles of R's parameters, which the user may have changed."""
    variance = parameters.variance
    mixture = Mixture.blank(variance.G, variance.d)
    mixture.shares[:] = parameters.pro
    mixture.means[:] = np.reshape(np.asarray(parameters.mean), (variance.d, variance.G)).T
    if variance.d == 1:
        mixture.roots[:, 0, 0] = np.sqrt(variance["sigmasq"])
    else:
        mixture.roots[:] = np.linalg.cholesky(variance["sigma"].T).transpose(0, 2, 1)
    return mixture


def _triangles(mixture: Mixture, vary: bool, columns: Floats, z: Floats) -> Floats:
    """R's Cholesky factors come from rotations, which leave some rows negative."""
    parts = [z[k : k + 1] for k in range(len(z))] if vary else [z]
    signs = np.array([np.copysign(1, np.diag(rotated_root(columns, part))) for part in parts])
    triangles = signs[:, :, None] * mixture.roots[: len(parts)] + 0.0
    return triangles.transpose(1, 2, 0) if vary else triangles[0]


def _orientation(mixture: Mixture, model: str, columns: Floats, z: Floats) -> Floats:
    """Give the axes the signs of the decomposition by which R finds them."""
    if model in ("EVE", "VVE"):
        return mixture.axes[0].T.copy()
    faced = []
    for k in range(1 if model == "VEE" else len(z)):
        if model in ("EEV", "VEV"):
            guide = signed_svd(rotated_root(columns, z[k : k + 1]), with_left=False)[2]
        else:
            guide = signed_svd(mixture.roots[k].T @ mixture.roots[k])[0].T
        faced.append(mixture.axes[k].T * np.copysign(1, (guide * mixture.axes[k]).sum(axis=1)))
    return faced[0] if model == "VEE" else np.stack(faced, axis=2)
