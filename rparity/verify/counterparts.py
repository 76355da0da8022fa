"""Recognise what other Python libraries keep under other names or in another form."""

from dataclasses import replace

import numpy as np

from rparity.proximity.triangle import lower_triangle
from rparity.verify.value import Value

# For R's class: each component, and the attribute of a scikit-learn estimator that comes closest.
_ATTRIBUTES = {
    "kmeans": {
        "cluster": "labels_",
        "centers": "cluster_centers_",
        "tot.withinss": "inertia_",
    },
    "prcomp": {"sdev": "explained_variance_", "rotation": "components_", "center": "mean_"},
    "princomp": {
        "sdev": "explained_variance_",
        "loadings": "components_",
        "center": "mean_",
        "n.obs": "n_samples_",
    },
    "eigen": {"values": "eigenvalues", "vectors": "eigenvectors"},  # numpy's eig and eigh
}


def counterpart(reference: Value, port: Value) -> Value:
    """Return the port in the reference's form. No number is changed or left out."""
    if "dist" in reference.classes:
        square = port.as_array()
        if square.is_numeric and _is_distance_matrix(square.array):
            return Value(square.type, lower_triangle(square.array), bare=True)
    if port.type != "list" or port.names[0] is None:
        return port
    for kind in reference.classes:
        if kind in _ATTRIBUTES:
            r_names = {ours: theirs for theirs, ours in _ATTRIBUTES[kind].items()}
            return replace(port, names=(tuple(r_names.get(name, name) for name in port.names[0]),))
    return port


def _is_distance_matrix(array: np.ndarray) -> bool:
    if array.ndim != 2 or array.shape[0] != array.shape[1] or np.diag(array).any():
        return False
    return bool(np.allclose(array, array.T, rtol=1e-12, atol=0, equal_nan=True))
