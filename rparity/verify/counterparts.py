"""Recognise what Python's libraries keep under other names or in another form than R."""

from dataclasses import replace

import numpy as np
import pandas as pd

from rparity.hierarchy.linkage import from_linkage
from rparity.proximity.triangle import lower_triangle
from rparity.verify.compare import python_name
from rparity.verify.from_python import from_python
from rparity.verify.value import Names, Value

# For R's class: the attributes of scikit-learn's and numpy's results, and the closest components.
_COMPONENTS = {
    "kmeans": {"labels_": "cluster", "cluster_centers_": "centers", "inertia_": "tot.withinss"},
    "prcomp": {"explained_variance_": "sdev", "components_": "rotation", "mean_": "center"},
    "princomp": {
        "explained_variance_": "sdev",
        "components_": "loadings",
        "mean_": "center",
        "n_samples_": "n.obs",
    },
    "eigen": {"eigenvalues": "values", "eigenvectors": "vectors"},
}


def counterpart(reference: Value, port: Value) -> Value:
    """Return the port in the reference's form. No number is changed."""
    if reference.type == "list":
        return _with_inner_counterparts(reference, _as_result(reference, port))
    if reference.type == "frame":
        port = _as_table(reference, port)
    elif "dist" in reference.classes and _is_distance_matrix(square := port.as_array()):
        port = Value(square.type, lower_triangle(square.array), bare=True)
    elif port.type == "NULL" and reference.array.shape == (1,) and pd.isna(reference.array[0]):
        port = Value("logical", np.array([np.nan]), bare=True)
    if len(port.names) != len(reference.names):
        return port
    return replace(port, names=tuple(map(_with_dots, reference.names, port.names)))


def _as_result(reference: Value, port: Value) -> Value:
    if port.is_array and port.array.ndim == 2:
        if "hclust" in reference.classes:
            return _tree(port)
        if reference.names[0] is None:  # the rows of a matrix, for a list of vectors
            return Value("list", items=tuple(Value(port.type, row) for row in port.array))
    if port.type != "list" or port.names[0] is None:
        return port
    if port.names[0] == ("U", "S", "Vh") and reference.names[0] == ("d", "u", "v"):
        u, d, vh = port.items
        return replace(reference, items=(d, u, vh.with_array(vh.array.T)))
    r_names = next((_COMPONENTS[kind] for kind in reference.classes if kind in _COMPONENTS), {})
    return replace(port, names=(tuple(r_names.get(name, name) for name in port.names[0]),))


def _tree(linkage: Value) -> Value:
    """Return what scipy's linkage matrix holds of an ``hclust``."""
    try:
        tree = from_linkage(linkage.array)
    except (TypeError, ValueError):
        return linkage
    return from_python({name: tree[name] for name in ("merge", "height", "order")})


def _with_inner_counterparts(reference: Value, port: Value) -> Value:
    if port.type != "list":
        return port
    if reference.names[0] and port.names[0]:
        theirs = {python_name(name): item for name, item in reference.components.items()}
        partners = [theirs.get(python_name(name)) for name in port.names[0]]
    elif len(reference.items) == len(port.items):
        partners = list(reference.items)
    else:
        return port
    pairs = zip(partners, port.items, strict=True)
    return replace(port, items=tuple(counterpart(r, ours) if r else ours for r, ours in pairs))


def _as_table(reference: Value, port: Value) -> Value:
    """Take a Series for a frame's only row, and a ``groupby``'s index for its first column."""
    columns, table = reference.names[1], port.as_frame()
    if not columns or table.type != "frame" or len(table.items) == len(columns):
        return port
    key = reference.items[0]
    if port.is_array and port.array.shape == (len(columns),) and len(key.array) == 1:
        return replace(port, array=port.array[None, :], names=(None, port.names[0]))
    if len(table.items) != len(columns) - 1 or table.names[0] is None:
        return port
    labels = pd.Series(table.names[0])
    groups = from_python(pd.to_numeric(labels, errors="coerce") if key.is_numeric else labels)
    names = table.names[1] and (columns[0], *table.names[1])
    return replace(table, items=(groups, *table.items), names=(None, names))


def _with_dots(theirs: Names, ours: Names) -> Names:
    """Return R's names in place of their Python spelling."""
    return theirs if theirs and ours and tuple(map(python_name, theirs)) == ours else ours


def _is_distance_matrix(value: Value) -> bool:
    array = value.array
    if not value.is_numeric or array.ndim != 2 or len(array) != array.shape[1]:
        return False
    is_symmetric = np.allclose(array, array.T, rtol=1e-12, atol=0, equal_nan=True)
    return bool(is_symmetric and not np.diag(array).any())
