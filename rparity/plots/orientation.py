"""Bars, boxes, ranges and densities that lie on their side, which ggplot2 tells from the mapping.

This module loads plotnine, so import it only when drawing.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any, Self

import pandas as pd
import plotnine as p9
from plotnine.coords import coord_cartesian
from plotnine.layer import layer  # type: ignore[attr-defined]

_GEOMS = (p9.geom_bar, p9.geom_boxplot, p9.geom_violin, p9.geom_density)
_RANGES = (p9.geom_errorbar, p9.geom_linerange, p9.geom_pointrange, p9.geom_crossbar)
_SUMMARIES = (p9.stat_summary, p9.stat_boxplot)
_COUNTING = (p9.stat_count, p9.stat_bin, p9.stat_density)
_PAIRS = {
    **{"x": "y", "xmin": "ymin", "xmax": "ymax"},
    **{"xlower": "lower", "xmiddle": "middle", "xupper": "upper"},
    # A box's reach with its outliers, under two names that the x scale takes its range from.
    **{"xend": "ymin_final", "xintercept": "ymax_final"},
}
_SWAPS = _PAIRS | {second: first for first, second in _PAIRS.items()}


class EitherWay(p9.ggplot):
    """A ggplot whose layers of those kinds may lie."""

    def __iadd__(self, other: Any) -> Self:  # type: ignore[misc]
        super().__iadd__(other)
        for each in self.layers:
            if isinstance(each.geom, (*_GEOMS, *_RANGES)) or isinstance(each.stat, _SUMMARIES):
                each.__class__ = _Layer
        return self


class _Layer(layer):  # type: ignore[misc]
    """If it lies, it swaps x and y for each of plotnine's steps that take it to stand."""

    lies = False

    def compute_aesthetics(self, plot: p9.ggplot) -> None:
        super().compute_aesthetics(plot)
        is_number = {
            axis: self.data[axis].dtype.kind in "iuf" for axis in "xy" if axis in self.data
        }
        if isinstance(self.stat, _COUNTING):
            self.lies = "x" not in is_number
        elif isinstance(self.geom, _RANGES) and not isinstance(self.stat, _SUMMARIES):
            self.lies = "ymin" not in self.data
        else:
            self.lies = is_number.get("x", False) and not is_number.get("y", False)
        if self.lies and "y" in (usual := self.stat.DEFAULT_AES):
            self.stat.DEFAULT_AES = {_SWAPS.get(name, name): usual[name] for name in usual}
            plot.labels.add_defaults(p9.aes(x=usual["y"]).labels)

    @contextmanager
    def _standing(self, layout: Any = None) -> Iterator[Any]:
        def scales(panel: int) -> SimpleNamespace:
            own = layout.get_scales(panel)
            return SimpleNamespace(x=own.y, y=own.x)

        self.data = self._swapped()
        yield SimpleNamespace(get_scales=scales) if self.lies else layout
        self.data = self._swapped()

    def _swapped(self) -> pd.DataFrame:
        return self.data.rename(columns=_SWAPS) if self.lies else self.data

    def compute_statistic(self, layout: Any) -> None:
        with self._standing(layout) as seen:
            super().compute_statistic(seen)

    def setup_data(self) -> None:
        with self._standing():
            super().setup_data()

    def compute_position(self, layout: Any) -> None:
        with self._standing(layout) as seen:
            super().compute_position(seen)

    def draw(self, layout: Any, coord: Any) -> None:
        if self.lies:
            coord = coord_cartesian() if isinstance(coord, p9.coord_flip) else p9.coord_flip()
        with self._standing():
            super().draw(layout, coord)
