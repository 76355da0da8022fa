"""Causes that lie in how a whole result was made: ties, another optimum, another R."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from rparity.verify.compare import Rules, compare
from rparity.verify.recording import Recording
from rparity.verify.renumbering import cluster_numbers, renumbering_of
from rparity.verify.rscript import version_numbers
from rparity.verify.steps import Step, Tree
from rparity.verify.trees import (
    as_square,
    is_valid_cut,
    is_valid_tree,
    leaf_order,
    same_branches,
    steps_of,
)
from rparity.verify.value import Value
from rparity.verify.verdicts import Note

DECOMPOSITIONS = (
    *("eigen", "svd", "prcomp", "princomp", "cmdscale", "isoMDS", "sammon", "factanal", "PCA"),
    "principal",
)
_TREES = ("hclust", "agnes", "diana", "hcut")


def tied_tree(step: Step, reference: Value, port: Value) -> bool:
    """Tell whether the port's tree is R's with tied merges in another order, or as valid."""
    theirs, ours = steps_of(reference), steps_of(port)
    if "hclust" not in reference.classes or theirs is None or ours is None:
        return False
    order = port.components.get("order")
    if order is not None and order.as_array().array.tolist() != leaf_order(ours[0]):
        return False
    if (tree := _tree_behind(step)) is None:
        return same_branches(theirs, ours)
    return all(is_valid_tree(tree.distances.array, tree.method, *side) for side in (ours, theirs))


def tied_cut(step: Step, reference: Value, port: Value) -> tuple[str, ...]:
    """Return the causes, if another order of tied merges leads to the port's groups."""
    tree, groups = _tree_behind(step), _other_partition(reference, port)
    if tree is None or groups is None:
        return ()
    if not all(is_valid_cut(tree.distances.array, tree.method, side) for side in groups):
        return ()
    used, first = np.unique(groups[1], return_index=True)
    counts_as_r = used[0] == 1 and used[-1] == len(used) and (np.diff(first) > 0).all()
    return ("ties",) if counts_as_r else ("ties", "labels")


def notes_on(
    recording: Recording, step: Step, reference: Value, port: Value, rules: Rules
) -> Iterator[Note]:
    """Yield what explains a difference that no allowance does."""
    if (tree := _tree_behind(step)) is not None and _is_of_square(tree, reference, port):
        yield Note("square")
    if "kmeans" in reference.classes and (detail := _other_optimum(reference, port, rules)):
        yield Note("optimum", detail)
    elif "kmeans" in step.calls and _other_partition(reference, port):
        yield Note("start")
    yield from _version_notes(recording, step)


def _tree_behind(step: Step) -> Tree | None:
    tree = next((earlier.tree for earlier in step.lineage() if earlier.tree), None)
    return tree if tree and tree.distances.is_numeric and tree.distances.array.ndim == 1 else None


def _other_partition(reference: Value, port: Value) -> tuple[np.ndarray, np.ndarray] | None:
    """Return both sides' labels, if they split the same objects otherwise into as many groups."""
    port = port.as_array()
    theirs, ours = cluster_numbers(reference), cluster_numbers(port)
    if theirs is None or ours is None or theirs.shape != ours.shape:
        return None
    if not renumbering_of(reference, reference) or renumbering_of(reference, port):
        return None
    names_differ = compare(reference, replace(reference, names=port.names)).differences
    same_count = len(np.unique(theirs)) == len(np.unique(ours))
    return (theirs, ours) if same_count and not names_differ else None


def _is_of_square(tree: Tree, reference: Value, port: Value) -> bool:
    steps, groups = steps_of(port), _other_partition(reference, port)
    if steps is None and groups is None:
        return False
    from scipy.spatial.distance import pdist

    of_rows = pdist(as_square(tree.distances.array))
    if groups is not None:
        return is_valid_cut(of_rows, tree.method, groups[1])
    return steps is not None and is_valid_tree(of_rows, tree.method, *steps)


def _other_optimum(reference: Value, port: Value, rules: Rules) -> str | None:
    theirs, ours = reference.components, port.components
    if not all(name in theirs and name in ours for name in ("cluster", "totss", "tot.withinss")):
        return None
    if compare(theirs["totss"], ours["totss"], replace(rules, rtol=1e-6)).differences:
        return None
    if (
        not _other_partition(theirs["cluster"], ours["cluster"])
        or not ours["tot.withinss"].is_numeric
    ):
        return None
    r, python = (side["tot.withinss"].array.sum() for side in (theirs, ours))
    return f"The sum of squares within clusters is {r:.6g} in R and {python:.6g} in Python"


def _version_notes(recording: Recording, step: Step) -> Iterator[Note]:
    """Name what this R is known to do otherwise than R 4.5 as CRAN ships it on x86-64."""
    r, system = version_numbers(recording.r_version), recording.system
    factoextra = recording.packages.get("factoextra", "2.0")
    if "fviz_nbclust" in step.calls and version_numbers(factoextra) < (2,):
        yield Note(
            "version",
            f"fviz_nbclust of factoextra {factoextra} calls set.seed(123) itself",
            "call set_seed(123) just before fviz_nbclust, or record with factoextra 2.0",
        )
    if "fviz_nbclust" in step.calls and version_numbers(factoextra) >= (2, 2):
        yield Note(
            "version",
            f"The elbow plot of factoextra {factoextra} does not fit k = 1, so it draws other "
            "random numbers",
            "record with factoextra 2.0",
        )
    if r < (3, 6) and step.draws:
        yield Note(
            "version",
            f"R {recording.r_version} samples by an older rule",
            'use set_seed(n, sample_kind="Rounding")',
        )
    if r < (4, 5, 1) and "factanal" in step.calls:
        yield Note(
            "version",
            f"factanal of R {recording.r_version} does not sort rotmat with the loadings",
            "leave rotmat out with --ignore, or record with R 4.5.1 or later",
        )
    if system.get("platform", "").startswith(("aarch64", "arm")) and step.calls & {*_TREES}:
        yield Note(
            "version",
            "R on ARM rounds distances otherwise, so tied merges may differ",
            "pass --allow ties, or record on an x86-64 computer",
        )
    blas, lapack = system.get("blas", "").lower(), system.get("lapack", "3.12")
    is_tuned = any(name in blas for name in ("openblas", "mkl", "veclib", "flexi", "atlas"))
    if (is_tuned or version_numbers(lapack) < (3, 12)) and step.calls & {*DECOMPOSITIONS}:
        yield Note(
            "version",
            f"It uses LAPACK {lapack} with {system['blas'] or 'its own BLAS'}, so signs and last "
            "digits may differ",
            "pass --allow signs, or record with R 4.5 from CRAN",
        )
    if system.get("collation") in ("C", "POSIX") and step.calls & {
        "sort",
        "order",
        "factor",
        "table",
    }:
        yield Note(
            "version",
            "It ran in the C locale, where all capital letters sort before the small ones",
            "set LANG to a locale such as en_US.UTF-8, and record again",
        )
