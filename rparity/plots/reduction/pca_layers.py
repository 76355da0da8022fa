"""The data and layers of factoextra's maps of individuals and variables."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from keyword import iskeyword
from typing import Any

import numpy as np
import pandas as pd

from rparity.numerics.types import Data, Ints
from rparity.plots.ggplots import group_colours
from rparity.plots.ggscatter import group_scale, label_layers, outline_layers
from rparity.plots.gradients import blending_in_lab
from rparity.plots.graphics.style import colour, symbol_parts
from rparity.plots.reduction.choices import contributions
from rparity.reduction.factominer.correspondence import Profiles
from rparity.reduction.factominer.result import Points
from rparity.reduction.pca_tables import Axial
from rparity.values.arguments import partial_match
from rparity.values.columns import as_factor, as_series, column_kind
from rparity.values.labels import r_labels
from rparity.values.numbers import as_text

_MEASURES = ("cos2", "contrib", "coord", "x", "y")
_COLUMNS = {"color": "Col.", "fill": "Fill.", "alpha": "Alpha.", "size": "Size."}
_POINTS_PER_SIZE = 2.4  # of text, for each unit of ggplot2's label size
_BLUES = ("#132B43", "#56B1F7")  # ggplot2's gradient


@dataclass
class Look:
    """The arguments of factoextra's ``fviz`` that its PCA plots pass on."""

    labelsize: float = 4
    pointsize: Data = 1.5
    pointshape: int | None = None
    arrowsize: float = 0.5
    ellipse_level: float = 0.95
    ellipse_type: str = "norm"
    ellipse_alpha: float = 0.1
    mean_point: bool = True
    gradient_cols: Data = None
    axes_linetype: int | str = "dashed"
    circlesize: float = 0.5
    label: Data = "all"
    invisible: Data = "none"
    repel: bool = False
    palette: Data = None

    @classmethod
    def take(cls, options: dict[str, Any], **given: Any) -> "Look":
        """Remove from `options` what belongs here."""
        for name in list(options):  # R completes these, such as gradient.col
            meant = partial_match(name, [n for n in cls.__annotations__ if n not in given])
            options[meant or name] = options.pop(name)
        taken = {name: options.pop(name) for name in cls.__annotations__ if name in options}
        return cls(**taken, **given)


@dataclass
class Cloud:
    """Individuals or variables in a plane, and the aesthetics that their columns are mapped to."""

    element: str  # the fit's component, such as "ind", "var" or "ind.sup"
    frame: pd.DataFrame
    mapped: dict[str, str] = field(default_factory=dict)
    fixed: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, fit: Axial, tables: Any, chosen: Ints, element: str) -> "Cloud":
        x, y = tables.coord.to_numpy()[:, chosen].T
        columns = {
            "name": r_labels(tables.coord.index, len(x)),
            "x": x,
            "y": y,
            "coord": x * x + y * y,
            "cos2": tables.cos2.to_numpy()[:, chosen].sum(axis=1),
            "contrib": contributions(fit, tables.contrib, chosen),
        }
        return cls(element, pd.DataFrame(columns, tables.coord.index))

    @classmethod
    def supplementary(
        cls, element: str, points: Points | Profiles, chosen: Ints, col: Data
    ) -> "Cloud":
        x, y = points.coord.to_numpy()[:, chosen].T
        cos2 = points.cos2.to_numpy()[:, chosen].sum(axis=1)
        columns = {"name": r_labels(points.coord.index, len(x)), "x": x, "y": y, "cos2": cos2}
        return cls(element, pd.DataFrame(columns), fixed={"color": colour(col)})

    def paint(self, **aesthetics: Data) -> None:
        """Give each aesthetic one value, the name of a measure, or a value for each row."""
        for aesthetic, value in aesthetics.items():
            if isinstance(value, str) and value in _MEASURES:
                self.mapped[aesthetic] = value
            elif np.size(value) == 1:
                self.fixed[aesthetic] = colour(value) if aesthetic in ("color", "fill") else value
            else:
                self.mapped[aesthetic] = _COLUMNS[aesthetic]
                self.frame[_COLUMNS[aesthetic]] = self._per_row(value, aesthetic).array

    def group(self, habillage: Data, title: str = "Groups") -> None:
        """Colour by a factor, unless that is ``"none"``."""
        if not (isinstance(habillage, str) and habillage == "none"):
            # The title names a column in plotnine's ``aes``, so it must be no more than a new name.
            if not title.isidentifier() or iskeyword(title) or title in self.frame:
                title = "Groups"
            self.frame.insert(0, title, as_factor(self._per_row(habillage, "habillage")))
            self.mapped["color"] = title
            self.fixed.pop("color", None)

    def select(self, rule: Mapping[str, Any] | None) -> None:
        """Keep rows by ``name``, by a least or a top ``cos2``, or by a top ``contrib``."""
        rule = {key: value for key, value in (rule or {}).items() if value is not None}
        if unknown := rule.keys() - {"name", "cos2", "contrib"}:
            raise ValueError(f"a selection takes name, cos2 and contrib (got {sorted(unknown)})")
        frame = self.frame
        if "name" in rule:
            ranks = {
                as_text(name): rank for rank, name in enumerate(np.ravel(rule["name"]).tolist())
            }
            frame = frame[frame["name"].isin(ranks)]
            frame = frame.sort_values("name", key=lambda names: names.map(ranks), kind="stable")
        for measure in ("cos2", "contrib"):
            if (limit := rule.get(measure)) is not None:
                if measure == "cos2" and limit <= 1:
                    frame = frame[frame.cos2 >= limit]
                else:
                    frame = frame.sort_values(measure, ascending=False, kind="stable")[: int(limit)]
        if frame.empty:
            raise ValueError(f"There are no observations that fit the selection {rule}")
        self.frame = frame

    def layers(self, geoms: set[str], look: Look, ellipses: bool = False) -> list[Any]:
        """Return the outlines, points, arrows and labels."""
        import plotnine as p9

        if self.element in np.ravel(look.invisible):
            return []
        frame = self.drawn()
        painted = (self.mapped[name] for name in ("color", "fill") if name in self.mapped)
        groups = next(filter(self.is_grouping, painted), None)
        layers: list[Any] = []
        if ellipses:
            outlined = frame if groups else frame.assign(all=pd.Categorical(["all"] * len(frame)))
            style = look.ellipse_type, look.ellipse_level, look.ellipse_alpha
            inked = groups is not None and groups == self.mapped.get("color")
            layers += outline_layers(outlined, groups or "all", *style, inked)
            if not groups:
                layers += [p9.scale_fill_manual(values=["black"]), p9.guides(fill="none")]
        if "point" in geoms:
            layers += self._points(frame, groups, look)
        mapping, fixed = self._aesthetics("color", "alpha")
        if "arrow" in geoms:
            ends = p9.aes(x=0, y=0, xend="x", yend="y", **mapping)
            head = p9.arrow(length=0.08)
            pen = fixed | ({"linetype": "dashed"} if self.element == "quanti.sup" else {})
            layers.append(p9.geom_segment(ends, frame, arrow=head, size=look.arrowsize, **pen))
        if "text" in geoms and {"all", self.element} & set(np.ravel(look.label)):
            size = _POINTS_PER_SIZE * look.labelsize
            outward = "arrow" in geoms
            layers += label_layers(frame, size, look.repel, outward, mapping=mapping, **fixed)
        return layers

    def is_grouping(self, column: str) -> bool:
        return column_kind(self.frame[column]) not in ("double", "integer")

    def _points(self, frame: pd.DataFrame, groups: str | None, look: Look) -> list[Any]:
        import plotnine as p9

        from rparity.plots.geoms import geom_dots

        symbol = 19 if look.pointshape is None else look.pointshape
        takes_fill = symbol >= 21
        mapping, fixed = self._aesthetics("color", "alpha", "size", *["fill"] * takes_fill)
        if symbol < 15:
            fixed["fill"] = "none"
        elif not takes_fill and "color" in fixed:
            fixed["fill"] = fixed["color"]
        elif not takes_fill:
            is_one_scale = groups == mapping["color"] and "fill" not in self.mapped
            mapping["fill"] = groups if is_one_scale else p9.after_scale("color")
        layers = []
        if groups and look.pointshape is None:
            mapping["shape"] = groups
            layers.append(group_scale("shape", frame[groups].cat.categories, None))
        else:
            fixed["shape"] = symbol_parts(symbol)[0][0]
        layers.append(geom_dots(p9.aes("x", "y", **mapping), frame, **fixed))
        if groups and look.mean_point:
            averaged = {c: "first" if self.is_grouping(c) else "mean" for c in self.mapped.values()}
            means = frame.groupby(groups, observed=True).agg(averaged | {"x": "mean", "y": "mean"})
            mapping.pop("size", None)
            fixed |= {"size": 2.5 * fixed.get("size", 1.5), "show_legend": False}
            layers.append(
                p9.geom_point(p9.aes("x", "y", **mapping), means.reset_index(drop=True), **fixed)
            )
        return layers

    def _aesthetics(self, *names: str) -> tuple[dict[str, Any], dict[str, Any]]:
        mapped, fixed = (
            {n: given[n] for n in names if n in given} for given in (self.mapped, self.fixed)
        )
        return mapped, fixed

    def drawn(self) -> pd.DataFrame:
        """Return the rows that have a place, with R's levels for each grouping."""
        frame = self.frame.dropna(subset=["x", "y"]).reset_index(drop=True)
        groupings = [column for column in self.mapped.values() if self.is_grouping(column)]
        return frame.assign(
            **{c: as_factor(frame[c]).remove_unused_categories() for c in groupings}
        )

    def _per_row(self, values: Data, name: str) -> pd.Series:
        column = as_series(values, name)
        if len(column) != len(self.frame):
            raise ValueError(
                f"The length of {name} variable should be the same as the number of rows in the "
                f"data (got {len(column)} for {len(self.frame)})"
            )
        return column


def scales(clouds: list[Cloud], look: Look) -> list[Any]:
    """Return the scales of the mapped colours. The groups of rows and variables share them."""
    import plotnine as p9

    made = {}
    for aesthetic in ("color", "fill"):
        columns = [c.drawn()[c.mapped[aesthetic]] for c in clouds if aesthetic in c.mapped]
        if columns and column_kind(columns[0]) in ("double", "integer"):
            given = _BLUES if look.gradient_cols is None else look.gradient_cols
            inks = group_colours(given, 5 if isinstance(given, str) else len(given))
            scale = getattr(p9, f"scale_{aesthetic}_gradientn")(colors=inks)
            made[aesthetic] = blending_in_lab(scale, inks)
        elif columns:
            levels = pd.Index([level for c in columns for level in c.cat.categories]).unique()
            for served in {aesthetic, "fill"}:
                made[served] = group_scale(served, levels, look.palette)
    return list(made.values())
