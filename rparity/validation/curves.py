"""The elbow and silhouette curves that ``fviz_nbclust`` draws."""

import numpy as np

from rparity.numerics.types import Data, Floats
from rparity.partition.separation import Rows, measure_separation, rows_of_dist, rows_of_points
from rparity.proximity.dist import Points
from rparity.proximity.triangle import Dist, as_dist
from rparity.validation.squares import pair_dispersions, squares_about_means
from rparity.validation.sweep import Sweep


def wss_curve(sweep: Sweep, diss: Data = None) -> Floats:
    """Return the within sum of squares for each k, from `diss` if that is given."""
    rows = _distances(sweep, diss)
    ((values, codes),) = sweep.label(iter([sweep.data.values]))
    if diss is None and np.isfinite(values).all():
        return np.array([squares_about_means(values, labelling)[0] for labelling in codes])
    return pair_dispersions(rows, codes, 2)


def silhouette_curve(sweep: Sweep, diss: Data = None) -> Floats:
    """Return the average silhouette width for each k, in one pass over the distances."""
    rows = _distances(sweep, diss)
    ((values, codes),) = sweep.label(iter([sweep.data.values]))
    counts = codes.max(axis=1) + 1
    if counts.max() == len(values):
        raise ValueError(f"a silhouette needs fewer clusters than rows: {sweep.too_large()}")
    if counts.min() == 1:
        k = sweep.ks[int(counts.argmin())]
        raise ValueError(f"a silhouette needs two clusters, but FUNcluster gave one for k = {k}")
    separation = measure_separation(rows, codes)
    if not np.isfinite(separation.inside + separation.outside).all():
        raise ValueError(
            "NA/NaN/Inf in foreign function call (arg 1): some distances are missing or infinite"
        )
    return separation.widths().mean(axis=1)


def _distances(sweep: Sweep, diss: Data) -> Rows:
    if diss is None:
        return rows_of_points(Points.of(sweep.data.values))
    given = diss if isinstance(diss, Dist) else as_dist(diss)
    if given.Size != (n := len(sweep.data.values)):
        raise ValueError(
            "clustering 'x' and dissimilarity 'dist' are incompatible: "
            f"'x' has {n} rows and 'diss' {given.Size} objects"
        )
    return rows_of_dist(given)
