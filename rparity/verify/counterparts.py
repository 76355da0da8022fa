"""Recognise what Python's libraries keep under other names or in another form than R."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Floats
from rparity.verify.compare import python_name
from rparity.verify.from_python import from_python
from rparity.verify.trees import same_branches, steps_of
from rparity.verify.value import Names, Value

_LINKAGE_COLUMNS = 4


def counterpart(reference: Value, port: Value) -> Value:
    """Return the port in the reference's form, and a library's model by what its parts mean."""
    if reference.type == "list":
        try:
            port = _as_result(reference, port)
        except (ValueError, TypeError, LookupError):  # a model whose parts do not fit together
            port = replace(port, partial=False)
        return _with_inner_counterparts(reference, port)
    if port.partial and reference.is_array and "labels_" in port.components:
        port = _from_one(port.components["labels_"])
    elif reference.type == "frame":
        port = _as_table(reference, port)
    elif "dist" in reference.classes and _is_distance_matrix(square := port.as_array()):
        port = Value(square.type, square.array[np.triu_indices(len(square.array), 1)], bare=True)
    elif port.type == "NULL" and reference.array.shape == (1,) and pd.isna(reference.array[0]):
        port = Value("logical", np.array([np.nan]), bare=True)
    if len(port.names) != len(reference.names):
        return port
    return replace(port, names=tuple(map(_with_dots, reference.names, port.names)))


def fitted_part(reference: Value, port: Value) -> Value:
    """Return as many of R's principal components as a ``PCA`` was asked for."""
    if not port.partial or not {"prcomp", "princomp"} & set(reference.classes):
        return reference
    if "sdev" not in port.components or "sdev" not in reference.components:
        return reference
    kept = len(port.components["sdev"].array)
    parts = {name: reference.components.get(name) for name in ("sdev", "rotation", "loadings")}
    return reference.with_components(
        **{name: _leading(part, kept) for name, part in parts.items() if part and part.is_array}
    )


def _leading(value: Value, count: int) -> Value:
    *others, last = value.names
    return replace(value, array=value.array[..., :count], names=(*others, last and last[:count]))


def _as_result(reference: Value, port: Value) -> Value:
    classes, parts = set(reference.classes), port.components if port.type == "list" else {}
    if port.is_array and port.array.ndim == 2:
        if classes & {"hclust", "agnes"} and port.array.shape[1] == _LINKAGE_COLUMNS:
            return (
                _tree(reference, port.array[:, :2], port.array[:, 2]) if port.is_numeric else port
            )
        if reference.names[0] is None:  # the rows of a matrix, for a list of vectors
            return Value("list", items=tuple(Value(port.type, row) for row in port.array))
    if tuple(parts) == ("U", "S", "Vh") and reference.names[0] == ("d", "u", "v"):
        u, d, vh = port.items
        return replace(reference, items=(d, u, vh.with_array(vh.array.T)))
    if tuple(parts) == ("eigenvalues", "eigenvectors") and "eigen" in classes:
        return replace(port, names=(("values", "vectors"),))
    if not port.partial:
        return port
    if "kmeans" in classes and parts.keys() >= {"labels_", "cluster_centers_", "inertia_"}:
        return _kmeans(parts)
    if classes & {"prcomp", "princomp"} and parts.keys() >= {"components_", "explained_variance_"}:
        return _pca(reference, parts)
    if classes & {"hclust", "agnes"} and parts.keys() >= {"children_", "distances_"}:
        return _tree(reference, parts["children_"].array, parts["distances_"].array)
    return replace(port, partial=False)  # some other model, which has nothing of R's


def _model(parts: dict[str, Any]) -> Value:
    items = tuple(part if isinstance(part, Value) else from_python(part) for part in parts.values())
    return Value("list", items=items, names=(tuple(parts),), partial=True)


def _from_one(labels: Value) -> Value:
    return labels.with_array(labels.array + 1) if labels.is_numeric else labels


def _kmeans(parts: dict[str, Value]) -> Value:
    labels, centres = parts["labels_"], parts["cluster_centers_"]
    sizes = np.bincount(labels.array.astype(np.int64), minlength=len(centres.array))
    between = sizes @ ((centres.array - sizes @ centres.array / sizes.sum()) ** 2).sum(axis=1)
    return _model(
        {
            "cluster": _from_one(labels),
            "centers": centres,
            "totss": between + parts["inertia_"].array,
            "tot.withinss": parts["inertia_"],
            "betweenss": between,
            "size": sizes,
        }
    )


@np.errstate(invalid="ignore")
def _pca(reference: Value, parts: dict[str, Value]) -> Value:
    variances, axes = parts["explained_variance_"].array, parts["components_"].array.T
    if "princomp" in reference.classes and "n_samples_" in parts:
        n = parts["n_samples_"].array[0]
        found = {"sdev": np.sqrt(variances * (n - 1) / n), "loadings": axes, "n.obs": n}
    else:
        found = {"sdev": np.sqrt(variances), "rotation": axes}
    # A PCA cannot scale, so where R does, the port has scaled and centred the data beforehand.
    scale = reference.components.get("scale")
    is_scaled = scale is not None and scale.type == "double" and (scale.array != 1).any()
    is_centred = (
        "center" in reference.components and reference.components["center"].type == "double"
    )
    return _model(found if is_scaled or not is_centred else found | {"center": parts["mean_"]})


def _tree(reference: Value, children: Floats, heights: Floats) -> Value:
    """Return the merges and heights of scipy's linkage, as R numbers and orders them."""
    n = len(children) + 1
    pairs = np.sort(children, axis=1)
    tree = _model({"merge": np.where(pairs < n, -pairs - 1, pairs - n + 1), "height": heights})
    if "agnes" not in reference.classes:
        return tree
    # agnes lists its heights along the banner, and has its own rule for a step's left side.
    merge, banner = (reference.components[name] for name in ("merge", "height"))
    theirs, ours = (merge.array.astype(np.int64), np.sort(banner.array)), steps_of(tree)
    is_same = ours is not None and same_branches(theirs, ours)
    return _model({"merge": merge, "height": banner}) if is_same else tree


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
    if port.keys and len(port.keys) + len(table.items) == len(columns):
        names = table.names[1] and (*columns[: len(port.keys)], *table.names[1])
        return replace(table, items=(*port.keys, *table.items), names=(None, names))
    if len(table.items) != len(columns) - 1 or not table.items:
        return port
    if table.names[0] is None and port.bare:
        return port
    # pandas may keep the groups 0, 1, 2 as its default index.
    labels = pd.Series(table.names[0] or map(str, range(len(table.items[0].array))))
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
