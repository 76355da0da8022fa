"""``som``: Kohonen's self-organising map."""

from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.extended import column_sums
from rparity.numerics.stream import distinct_indices
from rparity.numerics.types import Data, Floats, Ints
from rparity.reduction.som_training import MEASURES, nearest_units, train
from rparity.reduction.somgrid import Somgrid, somgrid
from rparity.values.arguments import as_count, as_flag, as_number, r_function, refuse_argument
from rparity.values.attributes import copy_attributes
from rparity.values.conditions import warn
from rparity.values.data_matrix import DataMatrix, as_data_matrix
from rparity.values.generics import summary
from rparity.values.labels import numbered, per_row, r_matrix
from rparity.values.numbers import format_number, round_r
from rparity.values.quartiles import quantiles
from rparity.values.result import Result, component

_NUMERIC_ONLY = "Argument 'data' should be a list of numeric vectors or matrices, or factors"


class Kohonen(Result):
    """R's ``kohonen`` object. As in R, `data` and `codes` are lists of one matrix."""

    r_class = ("kohonen",)

    data: list[Any] | None = component(optional=True, default=None)  # without `na_rows`
    unit_classif: Ints | None = component(optional=True, default=None)  # each row's unit, from 1
    distances: Floats | None = component(optional=True, default=None)  # and its distance to it
    grid: Somgrid
    codes: list[pd.DataFrame]  # (units, p)
    changes: Floats  # (rlen, 1)
    alpha: Floats
    radius: pd.Series
    na_rows: Ints  # the rows that were dropped, from 1
    user_weights: float = 1.0
    distance_weights: float = 1.0
    whatmap: int = 1
    maxNA_fraction: float
    dist_fcts: str

    def format(self, digits: int = 7) -> str:
        return f"{_describe(self.grid, ' ')}." + "\nTraining data included." * (
            self.data is not None
        )


class KohonenSummary(Result):
    """What R's ``summary`` of a map prints."""

    grid: Somgrid
    dist_fcts: str
    distances: Floats | None

    def format(self, digits: int = 7) -> str:
        lines = [
            f"{_describe(self.grid, '')} and a {self.grid.neighbourhood_fct[0]} "
            "neighbourhood function.",
            "The number of data layers is 1.",
            f"Distance measure(s) used: {self.dist_fcts}.",
        ]
        if self.distances is None:
            lines.append("No training data included in the object.")
        else:
            mean = format_number(float(round_r(self.distances.mean(), 3)))
            lines.append(f"Training data included: {len(self.distances)} objects.")
            lines.append(f"Mean distance to the closest unit in the map: {mean}.")
        return "\n".join(lines)


@r_function
def som(
    X: Data,
    grid: Somgrid | None = None,
    rlen: int = 100,
    alpha: Data = (0.05, 0.01),
    radius: Data = None,
    whatmap: int | None = None,
    user_weights: float = 1,
    maxNA_fraction: float = 0,
    keep_data: bool = True,
    dist_fcts: str | None = None,
    mode: str = "online",
    cores: int = -1,
    init: Data = None,
    normalizeDataLayers: bool = True,
) -> Kohonen:
    """Train a self-organising map, as R's ``kohonen::som`` does, with R's random numbers.

    Parameters
    ----------
    X : DataFrame or matrix
        Usually scaled first.
    grid : Somgrid, optional
        By default ``somgrid()``, of 8 x 6 units.
    rlen : int
        How many times n rows are drawn and presented.
    alpha : two numbers
        The learning rate at the start and at the end.
    radius : one or two numbers, optional
        The neighbourhood at the start, and at the end if not 0. By default it starts by covering
        two thirds of the distances between units.
    whatmap, user_weights, cores, normalizeDataLayers
        Without effect on a single layer trained online, as in R.
    maxNA_fraction : float
        Rows with a larger share of missing values are dropped.
    keep_data : bool
        Keep the data, and map each row to a unit.
    dist_fcts : {"sumofsquares", "euclidean", "manhattan", "tanimoto"}, optional
        By default the first, or the last if each row holds shares that add up to 1.
    mode : {"online"}
        R's batch modes are refused.
    init : matrix, optional
        The first codes, a row for each unit. By default rows are drawn from the data.

    Returns
    -------
    Kohonen
        With ``data``, ``unit_classif``, ``distances``, ``grid``, ``codes``, ``changes``,
        ``na_rows`` and the settings.

    References
    ----------
    Wehrens, R. and Buydens, L. M. C. (2007). Journal of Statistical Software, 21(5).

    Examples
    --------
    >>> from rparity import data, scale, set_seed
    >>> set_seed(1)
    >>> som(scale(data("USArrests")), somgrid(3, 3, "hexagonal"))
    SOM of size 3x3 with a hexagonal topology.
    Training data included.
    """
    if not (mode and "online".startswith(mode)):
        refuse_argument("som", f"mode = {mode}", "it trains online only")
    if whatmap is not None and as_count(whatmap, "whatmap") != 1:
        raise ValueError(f"incorrect whatmap argument: a som has the one layer 1 (got {whatmap})")
    grid = somgrid() if grid is None else grid
    if not isinstance(grid, Somgrid):
        raise TypeError(f"'grid' must be made by somgrid() (got {type(grid).__name__})")
    data, dropped = _usable_rows(X, as_number(maxNA_fraction, "maxNA_fraction"))
    rows, unit_distances = data.by_row(), grid.unit_distances()
    measure = _measure(rows, dist_fcts)
    rates, radii = _start_and_end(alpha, "alpha"), _radii(radius, unit_distances)
    codes = _first_codes(rows, len(unit_distances), init)
    changes = train(
        rows,
        codes,
        unit_distances,
        epochs=as_count(rlen, "rlen", least=0),
        alpha=rates,
        radius=radii.to_numpy(),
        gaussian=grid.neighbourhood_fct[0] == "gaussian",
        measure=measure,
    )
    fit = Kohonen(
        grid=grid,
        codes=[r_matrix(codes.T, numbered("V", len(unit_distances)), data.columns)],
        changes=changes[:, None],
        alpha=rates,
        radius=radii,
        na_rows=dropped + 1,
        maxNA_fraction=maxNA_fraction,
        dist_fcts=measure,
    )
    if as_flag(keep_data, "keep_data"):
        units, fit.distances = nearest_units(rows, codes, measure)
        fit.data, fit.unit_classif = [per_row(rows, data.index, data.columns)], units + 1
        if data.index is not None:
            copy_attributes(X, fit.data[0])
    return fit


@r_function
def getCodes(x: Kohonen) -> pd.DataFrame:
    """Return a map's code vectors, as R's ``kohonen::getCodes`` does.

    Parameters
    ----------
    x : Kohonen
        A map from `som`.

    Returns
    -------
    DataFrame
        With a row for each unit.

    Examples
    --------
    >>> getCodes(som([[0.0], [1.5], [9.0]], somgrid(2, 1))).shape
    (2, 1)
    """
    return x.codes[0].copy()


@summary.register
def summarise_kohonen(object: Kohonen) -> KohonenSummary:
    return KohonenSummary(grid=object.grid, dist_fcts=object.dist_fcts, distances=object.distances)


def _describe(grid: Somgrid, before_toroidal: str) -> str:
    topology = grid.topo + f"{before_toroidal}toroidal" * grid.toroidal
    return f"SOM of size {grid.xdim}x{grid.ydim} with a {topology} topology"


def _usable_rows(x: Data, most_missing: float) -> tuple[DataMatrix, Ints]:
    data = as_data_matrix(x, name="X", refusal=_NUMERIC_ONLY)
    if not data.values.size:
        raise ValueError(f"'X' has no values (got shape {data.shape})")
    if np.isinf(data.values).any():
        where = data.name_columns(np.isinf(data.values).any(axis=0))
        raise ValueError(f"No nearest neighbour found... there are infinite values in {where}")
    missing = np.isnan(data.values).mean(axis=1)
    kept = (missing <= most_missing) & (missing < 1)
    if not kept.any():
        raise ValueError("every row has too many missing values: raise 'maxNA_fraction'")
    if not kept.all():
        index = None if data.index is None else data.index[kept]
        data = DataMatrix(data.values[kept], index, data.columns)
    return data, np.flatnonzero(~kept)


def _measure(rows: Floats, chosen: str | None) -> str:
    in_unit_range = np.nanmin(rows) >= 0 and np.nanmax(rows) <= 1
    if chosen is None:
        are_shares = in_unit_range and (np.abs(column_sums(rows.T) - 1) < 1e-8).all()
        return "tanimoto" if are_shares else "sumofsquares"
    if chosen not in MEASURES:
        raise ValueError(
            f"Cannot find (custom) distance function: {chosen}; choose one of {', '.join(MEASURES)}"
        )
    if chosen == "tanimoto" and not in_unit_range:
        raise ValueError(
            "Layers for which the Tanimoto distance is used should have data within the [0,1] range"
        )
    return chosen


def _start_and_end(values: Data, name: str) -> Floats:
    pair = np.array(values, dtype=np.float64).ravel()
    if len(pair) != 2 or not np.isfinite(pair).all():
        raise ValueError(f"'{name}' must be two numbers, for the start and the end (got {values})")
    return pair


def _radii(radius: Data, unit_distances: Floats) -> pd.Series:
    if radius is None:
        return pd.Series([quantiles(unit_distances.ravel(), [2 / 3])[0], 0.0], ["66.66667%", ""])
    return pd.Series(
        _start_and_end(np.append(radius, 0) if np.size(radius) == 1 else radius, "radius")
    )


def _first_codes(rows: Floats, units: int, init: Data) -> Floats:
    """Return a fresh (p, units) array."""
    if init is None:
        if units > len(rows):
            raise ValueError(
                "cannot take a sample larger than the population when 'replace = FALSE': the grid "
                f"has {units} units but there are {len(rows)} rows; pass a smaller somgrid()"
            )
        codes = rows[distinct_indices(len(rows), units)[0]]
    else:
        is_layer = isinstance(init, list) and len(init) == 1 and np.ndim(init[0]) == 2
        codes = as_data_matrix(init[0] if is_layer else init, name="init").by_row()
        if codes.shape != (units, rows.shape[1]) or np.isinf(codes).any():
            what = (
                "objects in initalization" if len(codes) != units else "variables in initialization"
            )
            raise ValueError(
                f"Incorrect number of {what} matrices: 'init' must be {units} x {rows.shape[1]} "
                f"and finite (got {codes.shape})"
            )
    if np.isnan(codes).any():
        warn(
            "missing values in the starting codes were filled with their columns' means. R draws "
            "them at random, even from other columns, so its map differs: pass init for the same"
        )
    known = ~np.isnan(rows)
    means = np.where(known, rows, 0.0).sum(axis=0) / np.maximum(known.sum(axis=0), 1)
    return np.array(np.where(np.isnan(codes), means, codes).T, order="C")
