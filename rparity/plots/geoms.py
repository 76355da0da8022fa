"""Layers and a page for plotnine. Import this only when drawing, as it loads plotnine."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import to_rgba_array
from plotnine import geom_point
from plotnine.composition import Stack
from plotnine.geoms.geom import geom
from plotnine.stats.stat import stat

from rparity.plots.graphics.hulls import hull
from rparity.plots.graphics.names import Names
from rparity.plots.repeated_tick import RepeatedTick
from rparity.values.numbers import as_text

_USUAL = {"stat": "identity", "position": "identity", "na_rm": False}


def _inks(codes: pd.Series, alpha: pd.Series) -> Any:
    members, distinct = pd.factorize(codes)
    inks = to_rgba_array(list(distinct))[members]
    inks[:, 3] *= alpha.to_numpy(dtype=float)
    return inks


class geom_dots(geom_point):
    """plotnine's points. Those that look alike share one look, which matplotlib stamps quickly."""

    def draw_panel(self, data: pd.DataFrame, panel_params: Any, coord: Any, ax: Any) -> None:
        for _, rows in coord.transform(data, panel_params).groupby("shape", dropna=False):
            looks = rows[["color", "fill", "alpha", "size", "stroke"]].to_numpy()
            styled = rows[:1] if (looks == looks[0]).all() else rows
            self.draw_unit(styled.reset_index(drop=True), panel_params, coord, ax, self.params)
            ax.collections[-1].set_offsets(rows[["x", "y"]].to_numpy(float))


class geom_names(geom):
    """Labels beside their points. `placing` is one of the ways of `place_labels`."""

    REQUIRED_AES = {"x", "y", "label"}  # noqa: RUF012
    DEFAULT_AES = {"color": "black", "alpha": 1, "size": 11}  # noqa: RUF012
    DEFAULT_PARAMS = _USUAL | {"placing": "above"}

    def draw_panel(self, data: pd.DataFrame, panel_params: Any, coord: Any, ax: Any) -> None:
        data = coord.transform(data, panel_params)
        for size, rows in data.groupby("size"):
            places, texts = rows[["x", "y"]].to_numpy(float), list(map(as_text, rows["label"]))
            inks = _inks(rows["color"], rows["alpha"])
            names = Names(places, texts, inks, size, self.params["placing"])
            ax.add_artist(names).set_zorder(self.params["zorder"])

    @staticmethod
    def draw_legend(data: Any, da: Any, lyr: Any) -> Any:
        from plotnine import geom_text

        key = pd.concat([pd.Series(geom_text.DEFAULT_AES).drop(data.index, errors="ignore"), data])
        return geom_text.draw_legend(key, da, lyr)


class geom_matrix(geom):
    """A square of cells from (1, 1) up, drawn as one image.

    The layer has a row for each shade, and `shades` gives the row of each cell, or -1 for none.
    So a matrix of millions of cells takes only thousands of rows through the scales. Any `labels`
    are repeated along both axes from their only tick.
    """

    REQUIRED_AES = {"fill"}  # noqa: RUF012
    DEFAULT_AES = {"fill": "gray", "alpha": 1}  # noqa: RUF012
    DEFAULT_PARAMS = _USUAL | {"shades": None, "labels": ()}

    def draw_panel(self, data: pd.DataFrame, panel_params: Any, coord: Any, ax: Any) -> None:
        from matplotlib.image import AxesImage

        inks = np.vstack([_inks(data["fill"], data["alpha"]), (0.5, 0.5, 0.5, 1)])
        pixels = np.rint(255 * inks).astype(np.uint8)[self.params["shades"]]
        edges = (0.5, len(pixels) + 0.5) * 2
        image = AxesImage(ax, data=pixels, origin="lower", extent=edges, interpolation="nearest")
        ax.add_image(image).set_zorder(self.params["zorder"])
        for axis in "xy" if self.params["labels"] else ():
            ax.add_artist(RepeatedTick(axis, self.params["labels"]))


class Page(Stack):
    """Rows of plots. With matplotlib 3.11, plotnine's own cannot be shown outside a notebook."""

    def show(self) -> None:
        import matplotlib.pyplot as plt

        plt.figure(self.draw())
        plt.show()


class stat_corners(stat):
    """The convex hull of each group's points. plotnine's own fails for fewer than three."""

    REQUIRED_AES = {"x", "y"}  # noqa: RUF012
    DEFAULT_PARAMS = {"geom": "path", "position": "identity", "na_rm": False}  # noqa: RUF012

    def compute_group(self, data: pd.DataFrame, scales: Any) -> pd.DataFrame:
        corners = hull(data[["x", "y"]].to_numpy(float))
        return pd.DataFrame(np.vstack([corners, corners[:1]]), columns=["x", "y"])


class stat_centre(stat):
    """The mean of each group's points."""

    REQUIRED_AES = {"x", "y"}  # noqa: RUF012
    DEFAULT_PARAMS = {"geom": "point", "position": "identity", "na_rm": False}  # noqa: RUF012

    def compute_group(self, data: pd.DataFrame, scales: Any) -> pd.DataFrame:
        return data[["x", "y"]].mean().to_frame().T
