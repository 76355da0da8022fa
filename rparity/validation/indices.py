"""The 26 default indices of Charrad et al. (2014), as their R package ``NbClust`` computes them.

Where the package differs from the papers that it cites, a comment says so.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rparity.numerics.jit import kernel, vectorised
from rparity.numerics.threads import map_tasks
from rparity.numerics.types import Floats, Ints
from rparity.partition.separation import Rows, measure_separation, row_blocks
from rparity.values.numbers import UNDEFINED

_DUDA_Z = 3.2  # the standard score of Milligan and Cooper (1985)


@dataclass(frozen=True)
class Study:
    """Data, their dissimilarities, and a partition for each k in turn from `first_k`."""

    values: Floats  # (n, p); p is 0 if there are only dissimilarities
    rows: Rows
    codes: Ints  # a row for each k, from 0
    first_k: int
    max_nc: int

    @cached_property
    def levels(self) -> dict[int, "Level"]:
        return {k: Level(self, k) for k in range(self.first_k, self.first_k + len(self.codes))}

    @cached_property
    def products(self) -> Floats:
        """The total scatter matrix, which the package does not centre."""
        return self.values.T @ self.values

    @cached_property
    def axis_lengths(self) -> Floats:
        return np.sqrt(np.linalg.eigvalsh(self.products / (len(self.values) - 1))[::-1])

    @cached_property
    def pairs(self) -> "Pairs":
        return Pairs.of(self.rows, self.codes)

    @cached_property
    def silhouettes(self) -> Floats:
        separation = measure_separation(self.rows, self.codes)
        return np.where(separation.own_size == 1, 1.0, separation.widths()).mean(axis=1)  # not 0


@dataclass(frozen=True, slots=True)
class Pairs:
    """What the indices need to know of the dissimilarities. Each pair counts in both orders."""

    sums: Floats  # (partitions, k, k): between each two clusters
    extremes: Floats  # (partitions, 3): the least and the largest inside, and the least outside
    means: Floats  # (n,): of each row of the square matrix
    variances: Floats  # (n,): likewise, with divisor n

    @classmethod
    def of(cls, rows: Rows, codes: Ints) -> "Pairs":
        (count, n), k = codes.shape, int(codes.max()) + 1

        def survey(span: tuple[int, int]) -> tuple[Floats, Floats, Floats, Floats]:
            block = rows(*span)
            sums, extremes = np.zeros((count, k, k)), np.tile([np.inf, -np.inf, np.inf], (count, 1))
            _survey_pairs(block, span[0], codes, sums, extremes)
            return sums + sums.transpose(0, 2, 1), extremes, block.mean(axis=1), block.var(axis=1)

        parts = map_tasks(survey, row_blocks(n), work=n * n * count, label="NbClust")
        sums, extremes, means, variances = zip(*parts, strict=True)
        merged = np.where([True, False, True], np.min(extremes, axis=0), np.max(extremes, axis=0))
        return cls(np.sum(sums, axis=0), merged, np.concatenate(means), np.concatenate(variances))


class Level:
    """The partition into k clusters."""

    def __init__(self, study: Study, k: int) -> None:
        self.study, self.k, self.place = study, k, k - study.first_k
        self.codes = study.codes[self.place]
        self.n, self.p = study.values.shape
        self.sizes = np.bincount(self.codes)
        self.members = [study.values[self.codes == cluster] for cluster in range(k)]
        self.centres = np.array([rows.mean(axis=0) for rows in self.members])
        self.residuals = study.values - self.centres[self.codes]
        self.variances = np.array([rows.var(axis=0) for rows in self.members])
        self.scatter = self.residuals.T @ self.residuals
        self.within = np.trace(self.scatter)
        self.between = self.sizes @ np.square(self.centres - study.values.mean(axis=0))  # by column
        self.apart = np.linalg.norm(self.centres[:, None] - self.centres, axis=2)

    @property
    def next(self) -> "Level":
        return self.study.levels[self.k + 1]

    @property
    def pair_counts(self) -> Floats:
        """How many pairs lie inside clusters, and how many between them."""
        inside = self.sizes @ (self.sizes - 1) / 2
        return np.array([inside, self.n * (self.n - 1) / 2 - inside])

    @property
    def pair_means(self) -> Floats:
        """The mean dissimilarity inside clusters, and between them."""
        sums = self.study.pairs.sums[self.place]
        return np.array([np.trace(sums), 2 * np.triu(sums, 1).sum()]) / 2 / self.pair_counts

    @cached_property
    def split(self) -> tuple[float, float, int, int]:
        """The sums of squares of a parent and its two children, then their two total sizes.

        The package guesses which cluster is split at k + 1 from the sizes alone.
        """
        before, after = np.append(self.sizes, 0), self.next.sizes
        parent = int((before != after).argmax())
        sibling = max((j for j in range(1, self.k + 1) if after[j] != before[j - 1]), default=0)
        groups = self.members[parent], self.next.members[parent], self.next.members[sibling]
        # A single row counts with the spread of its own coordinates.
        whole, *parts = (
            rows.var(0).sum() * len(rows) if len(rows) > 1 else rows.var() * self.p
            for rows in groups
        )
        return whole, sum(parts), len(groups[0]), len(groups[1]) + len(groups[2])


def _kl(level: Level) -> float:
    levels = level.study.levels
    a, b, c = (k ** (2 / level.p) * levels[k].within for k in range(level.k - 1, level.k + 2))
    return abs((a - b) / (b - c))


def _ch(level: Level) -> float:
    return (level.between.sum() / (level.k - 1)) / (level.within / (level.n - level.k))


def _hartigan(level: Level) -> float:
    return (level.within / level.next.within - 1) * (level.n - level.k)  # not n - k - 1


def _ccc(level: Level) -> float:
    n, k, lengths = level.n, level.k, level.study.axis_lengths
    used = min(k - 1, int((lengths >= (lengths.prod() / k) ** (1 / level.p)).sum())) or level.p
    u = lengths / (lengths[:used].prod() / k) ** (1 / used)
    spread = (1 / (n + u[:used])).sum() + (u[used:] ** 2 / (n + u[used:])).sum()
    unexplained = spread / (u**2).sum() * (n - k) ** 2 / n * (1 + 4 / n)
    observed = level.within / np.trace(level.study.products)
    return np.log(unexplained / observed) * np.sqrt(n * used / 2) / (1.001 - unexplained) ** 1.2


def _scott(level: Level) -> float:
    return level.n * np.log(np.linalg.det(level.study.products) / np.linalg.det(level.scatter))


def _trcovw(level: Level) -> float:
    return level.scatter.var(axis=0).sum() * level.p / np.float64(level.p - 1)


def _friedman(level: Level) -> float:
    inverse = np.linalg.inv(level.scatter)
    return np.diag(inverse) @ np.diag(level.study.products - level.scatter)  # diagonals only


def _cindex(level: Level) -> float:
    least, largest, _ = level.study.pairs.extremes[level.place]
    if level.sizes.min() == 1:  # the package enters a lone row as a distance of 1
        least, largest = min(least, 1), max(largest, 1)
    return (level.pair_means[0] - least) / (largest - least)


def _db(level: Level) -> float:
    spreads = np.sqrt(level.variances.sum(axis=1))
    ratios = (spreads[:, None] + spreads) / level.apart
    return ratios.max(axis=1, where=np.isfinite(ratios), initial=-np.inf).mean()


def _duda(level: Level) -> float:
    whole, parts, _, _ = level.split
    return parts / whole


def _pseudot2(level: Level) -> float:
    whole, parts, _, size = level.split
    return (whole - parts) / (parts / (size - 2))


def _beale(level: Level) -> float:
    whole, parts, size, _ = level.split
    expected = (size - 1) / np.float64(size - 2) * (2 ** (2 / level.p) - 1)
    return (whole - parts) / parts / expected


def critical_values(level: Level) -> tuple[float, float, float]:
    """Return the critical values of Duda and PseudoT2, and the p-value of Beale."""
    from scipy.special import fdtrc

    _, _, size, parts_size = level.split
    p = level.p
    duda = 1 - 2 / (np.pi * p) - _DUDA_Z * np.sqrt(2 * (1 - 8 / (np.pi**2 * p)) / (size * p))
    chance = fdtrc(p, (size - 2) * p, np.maximum(_beale(level), 0)) if size > 2 else UNDEFINED
    return duda, (1 - duda) / duda * (parts_size - 2), chance


def _ratkowsky(level: Level) -> float:
    shares = level.between / (level.between + np.diag(level.scatter))
    return np.sqrt(shares).mean() / np.sqrt(level.k)


def _ptbiserial(level: Level) -> float:
    pairs, n, counts = level.study.pairs, level.n, level.pair_counts
    mean = pairs.means.sum() / (n - 1)
    squares = n * (pairs.variances + (pairs.means - mean) ** 2).sum() - n * mean**2  # no diagonal
    deviation = np.sqrt(squares / 2 / (counts.sum() - 1))
    return np.diff(level.pair_means)[0] * np.sqrt(counts.prod()) / counts.sum() / deviation


def _frey(level: Level) -> float:
    inside, outside = level.next.pair_means - level.pair_means
    return outside / inside


def _mcclain(level: Level) -> float:
    inside, outside = level.pair_means / level.pair_counts  # the counts divide twice
    return inside / outside


def _dunn(level: Level) -> float:
    _, diameter, separation = level.study.pairs.extremes[level.place]
    return separation / diameter


def _hubert(level: Level) -> float:
    pairs, n, k, shares = level.study.pairs, level.n, level.k, level.sizes / level.n
    row_means = level.apart @ shares
    variances = np.square(level.apart - row_means[:, None]) @ shares
    mean, centre_mean = pairs.means.mean(), row_means @ shares
    products = (pairs.sums[level.place, :k, :k] * level.apart).sum()
    covariance = (products - (n * n + n) * mean * centre_mean) / (n * (n - 1))
    return covariance / (np.linalg.norm(pairs.variances) * np.sqrt(level.sizes @ variances**2))


def _scattering(level: Level) -> float:
    overall = np.linalg.norm(level.study.values.var(axis=0))
    return np.linalg.norm(level.variances, axis=1).mean() / overall


def _separation(level: Level) -> float:
    least = level.apart.min(where=~np.eye(level.k, dtype=bool), initial=np.inf)
    return level.apart.max() / least * (1 / level.apart.sum(axis=1)).sum()


def _sdindex(level: Level) -> float:
    weight = _separation(level.study.levels[level.study.max_nc])
    return weight * _scattering(level) + _separation(level)


def _sdbw(level: Level) -> float:
    radius = np.sqrt(np.linalg.norm(level.variances, axis=1).sum()) / level.k
    # How many rows of each cluster lie near the midpoint of its centre and each other one.
    near = np.empty((level.k, level.k))
    for i, rows in enumerate(level.members):
        midpoints = (level.centres[i] + level.centres) / 2
        near[i] = (np.linalg.norm(rows[:, None] - midpoints, axis=2) <= radius).sum(axis=0)
    peaks = np.maximum.outer(near.diagonal(), near.diagonal())
    density = np.triu((near + near.T) / np.where(peaks, peaks, np.inf), 1).sum()
    return _scattering(level) + density / (level.k * (level.k - 1) / 2)


def require_regular(levels: list[Level]) -> None:
    """Refuse singular scatter matrices, as the package does for any of `OF_SCATTER`."""
    lengths = levels[0].study.axis_lengths
    if not lengths[-1] > 1e-8 * lengths[0]:
        raise ValueError(
            "The TSS matrix is indefinite. There must be too many missing values. The index "
            "cannot be calculated. Some columns are combinations of the others: drop them."
        )
    for level in levels:
        if not np.linalg.cond(level.scatter, 1) < 1 / np.finfo(np.float64).eps:
            raise ValueError(
                f"system is computationally singular: within {level.k} clusters, some column is "
                "constant or a combination of the others; drop it, or choose a single index"
            )


OF_SCATTER = frozenset(["CCC", "Scott", "Marriot", "TrCovW", "TraceW", "Friedman", "Rubin"])
# Each index under its heading in ``All.index``, with the rule that picks its best k.
INDICES: dict[str, tuple[Callable[[Level], float], str]] = {
    "KL": (_kl, "max"),
    "CH": (_ch, "max"),
    "Hartigan": (_hartigan, "jump"),
    "CCC": (_ccc, "max"),
    "Scott": (_scott, "jump"),
    "Marriot": (lambda level: level.k**2 * np.linalg.det(level.scatter), "max bend"),
    "TrCovW": (_trcovw, "jump"),
    "TraceW": (lambda level: level.within, "max bend"),
    "Friedman": (_friedman, "jump"),
    "Rubin": (lambda level: np.trace(level.study.products) / level.within, "min bend"),
    "Cindex": (_cindex, "min"),
    "DB": (_db, "min"),
    "Silhouette": (lambda level: level.study.silhouettes[level.place], "max"),
    "Duda": (_duda, "test"),
    "Pseudot2": (_pseudot2, "test"),
    "Beale": (_beale, "test"),
    "Ratkowsky": (_ratkowsky, "max"),
    "Ball": (lambda level: level.within / level.k, "jump"),
    "Ptbiserial": (_ptbiserial, "max"),
    "Frey": (_frey, "before 1"),
    "McClain": (_mcclain, "min"),
    "Dunn": (_dunn, "max"),
    "Hubert": (_hubert, "by eye"),
    "SDindex": (_sdindex, "min"),
    "Dindex": (lambda level: np.linalg.norm(level.residuals, axis=1).mean(), "by eye"),
    "SDbw": (_sdbw, "min"),
}


@kernel
def _survey_pairs(block: Floats, start: int, codes: Ints, sums: Floats, extremes: Floats) -> None:
    """Take each row's pairs with the earlier rows into the sums and extremes of `Pairs`."""
    for partition in range(len(codes)):
        for t in range(len(block)):
            own, earlier = codes[partition, start + t], block[t, : start + t]
            _survey_row(earlier, codes[partition], own, sums[partition, own], extremes[partition])


def _survey_row_in_numpy(row: Floats, codes: Ints, own: int, sums: Floats, ends: Floats) -> None:
    np.add.at(sums, codes[: len(row)], row)
    is_inside = codes[: len(row)] == own
    ends[0] = np.fmin.reduce(row[is_inside], initial=ends[0])
    ends[1] = np.fmax.reduce(row[is_inside], initial=ends[1])
    ends[2] = np.fmin.reduce(row[~is_inside], initial=ends[2])


@vectorised(_survey_row_in_numpy)
def _survey_row(row: Floats, codes: Ints, own: int, sums: Floats, ends: Floats) -> None:
    least, largest, separation = ends[0], ends[1], ends[2]
    for j in range(len(row)):
        d, other = row[j], codes[j]
        sums[other] += d
        least = min(least, d if other == own else np.inf)
        largest = max(largest, d if other == own else -np.inf)
        separation = min(separation, np.inf if other == own else d)
    ends[0], ends[1], ends[2] = least, largest, separation
