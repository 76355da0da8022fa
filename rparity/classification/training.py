"""What `lda` and `qda` share: rows with their groups, and probabilities from distances."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from rparity.base.model_matrix import design, new_design
from rparity.base.sorting import largest_columns
from rparity.numerics.extended import refined_means
from rparity.numerics.types import Data, Floats, Ints
from rparity.reduction.model_frame import subset_rows
from rparity.values.arguments import match_choice, refuse_argument
from rparity.values.columns import as_factor, from_foreign
from rparity.values.conditions import listing, warn
from rparity.values.data_matrix import DataMatrix, as_data_matrix
from rparity.values.labels import is_automatic, numbered, r_matrix, r_names, with_row_numbers
from rparity.values.numbers import as_text
from rparity.values.printing import format_r
from rparity.values.result import Result, component
from rparity.values.vectors import text_vector


class Classified(Result):
    """The most probable class of each row. Write ``result["class"]`` or ``result.class_``."""

    class_: pd.Categorical = component(r_name="class")
    posterior: pd.DataFrame
    x: pd.DataFrame | None = component(optional=True, default=None)  # the scores of `lda`
    terms: str | None = component(optional=True, default=None)
    call: str | None = component(optional=True, default=None)
    xlevels: dict[str, Any] | None = component(optional=True, default=None)
    na_action: pd.Series | None = component(optional=True, default=None)


@dataclass(frozen=True)
class Training:
    """The rows that a fit learns from. It keeps them, since R's ``predict`` goes back to them."""

    data: DataMatrix
    codes: Ints  # each row's group, from 0, among those that have rows
    groups: pd.Index  # the names of those groups
    levels: pd.Index  # the names of all
    of_formula: dict[str, Any] = field(default_factory=dict)  # the components that a formula adds
    term_levels: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, x: Data, grouping: Data, data: Data, subset: Data, na_action: Any) -> "Training":
        """Read columns and their grouping, or a formula and its data."""
        action = str(getattr(na_action, "__name__", na_action) or "na_omit").replace(".", "_")
        if isinstance(x, str):
            frame = grouping if data is None else data
            return cls._of_formula(x, frame, subset, action)
        if grouping is None:
            raise TypeError('argument "grouping" is missing, with no default')
        if subset is not None or na_action is not None or data is not None:
            raise TypeError("'data', 'subset' and 'na_action' go with a formula, such as \"y ~ .\"")
        found, groups = as_data_matrix(x), as_factor(grouping)
        if len(groups) != len(found.values):
            raise ValueError(
                "nrow(x) and length(grouping) are different: "
                f"{len(found.values)} rows and {len(groups)} labels"
            )
        return cls._of_groups(DataMatrix(found.by_row(), found.index, found.columns), groups)

    @classmethod
    def _of_formula(cls, formula: str, data: Data, subset: Data, action: str) -> "Training":
        if data is None or not formula.split("~")[0].strip():
            raise TypeError("a formula needs the groups on the left of ~, and 'data'")
        data = data if isinstance(data, dict) else from_foreign(data)
        if subset is not None:
            data = pd.DataFrame(data)
            data = data.set_axis(with_row_numbers(data.index)).iloc[subset_rows(subset, len(data))]
        found = design(formula, data)
        dropped = found.dropped(data)
        if match_choice(action, ("na_omit", "na_fail"), "na_action") == "na_fail" and (
            dropped is not None
        ):
            raise ValueError(f"missing values in object: in {listing('row', dropped.index)}")
        groups = as_factor(data[next(iter(found.variables))])[found.is_complete]
        first = int(0 in found.assign)
        columns = DataMatrix(found.values[:, first:], found.rows, pd.Index(found.names[first:]))
        added = {"terms": found.terms(), "xlevels": found.xlevels(), "na_action": dropped}
        return cls._of_groups(columns, groups, added, found.levels)

    @classmethod
    def _of_groups(cls, data: DataMatrix, groups: Any, *of_formula: Any) -> "Training":
        data.require_finite("infinite, NA or NaN values in 'x'")
        if (groups.codes < 0).any():
            where = data.name_rows(groups.codes < 0)
            raise ValueError(f"missing value where TRUE/FALSE needed: no group is given in {where}")
        if not data.values.size:
            raise ValueError(f"'x' is empty: it has the shape {data.shape}")
        levels = pd.Index([as_text(level) for level in groups.categories.tolist()])
        is_used = np.bincount(groups.codes, minlength=len(levels)) > 0
        codes = (np.cumsum(is_used) - 1)[groups.codes]
        return cls(data, codes, levels if is_used.all() else levels[is_used], levels, *of_formula)

    @property
    def counts(self) -> Ints:
        return np.bincount(self.codes)

    def by_group(self) -> list[Floats]:
        return [self.data.values[self.codes == k] for k in range(len(self.groups))]

    def means(self) -> Floats:
        return np.array([refined_means(rows) for rows in self.by_group()])

    def prior(self, given: Data) -> Floats:
        """Return the prior of each group that has rows. R asks for one of every level."""
        if given is None:
            return self.counts / len(self.codes)
        return read_prior(given, len(self.levels))[self.levels.isin(self.groups)]

    def components(self, prior: Floats, means: Floats) -> dict[str, Any]:
        """Return the components that both kinds of fit have."""
        columns = self.data.columns
        return self.of_formula | {
            "prior": pd.Series(prior, self.groups, copy=False),
            "counts": pd.Series(self.counts, self.groups, copy=False),
            "means": r_matrix(
                means,
                self.groups,
                numbered("", means.shape[1]) if is_automatic(columns) else columns,
            ),
            "lev": text_vector(self.levels.tolist()),
            "N": len(self.codes),
            "_training": self,
        }

    def new_rows(self, newdata: Data) -> DataMatrix:
        """Read rows to classify. A row with a missing value is kept, and gets no class."""
        if newdata is None:
            return self.data
        if self.of_formula:
            newdata = newdata if isinstance(newdata, dict) else from_foreign(newdata)
            values, index = new_design(self.of_formula["terms"], newdata, self.term_levels)
            return DataMatrix(values[:, -self.data.shape[1] :], index, self.data.columns)
        rows = as_data_matrix([newdata] if np.ndim(newdata) == 1 else newdata, name="newdata")
        if rows.shape[1] != self.data.shape[1]:
            raise ValueError(
                f"wrong number of variables: the fit has {self.data.shape[1]} columns, "
                f"and 'newdata' has {rows.shape[1]}"
            )
        own, new = r_names(self.data.columns), r_names(rows.columns)
        if own and new and own != new:
            warn("variable names in 'newdata' do not match those in 'object': they go by position")
        return rows

    def classified(self, costs: Floats, rows: pd.Index | None, **more: Any) -> Classified:
        """Turn minus the logarithms of the joint densities into probabilities and classes."""
        with np.errstate(invalid="ignore"):
            posterior = np.exp(costs.min(axis=1, keepdims=True) - costs)
            posterior /= posterior.sum(axis=1, keepdims=True)
        codes = np.append(self.levels.get_indexer(self.groups), -1)[largest_columns(posterior)]
        classes = pd.Categorical.from_codes(codes, self.levels, validate=False)
        return Classified(class_=classes, posterior=r_matrix(posterior, rows, self.groups), **more)


def read_prior(given: Data, count: int) -> Floats:
    """Return the probabilities of so many groups."""
    prior = as_data_matrix(given, name="prior", refusal="invalid 'prior'").by_row().ravel()
    if not (prior >= 0).all() or round(prior.sum(), 5) != 1:
        raise ValueError(f"invalid 'prior': {prior.tolist()} are not probabilities that sum to 1")
    if len(prior) != count:
        raise ValueError(f"'prior' is of incorrect length: {len(prior)} values for {count} groups")
    return prior


def is_unbiased(function: str, method: str, nu: Any) -> bool:
    """Tell whether variances divide by their degrees of freedom, and not by the number of rows."""
    method = match_choice(method, ("moment", "mle", "mve", "t"), "method")
    if method in ("mve", "t") or nu is not None:
        name = "nu" if nu is not None else f"method={method}"
        refuse_argument(function, name, "it has no robust estimates")
    return method == "moment"


def require_plug_in(method: str) -> None:
    """Refuse the other ways in which R's ``predict`` treats the estimates."""
    method = match_choice(method, ("plug-in", "predictive", "debiased", "looCV"), "method")
    if method != "plug-in":
        refuse_argument("predict", f"method={method}", "it takes the estimates as they are")


def format_groups(fit: Any, digits: int) -> str:
    """Write the part of the printed text that both kinds of fit have."""
    call = f"Call:\n{fit.call}\n" if fit.call else ""
    return (
        f"{call}\nPrior probabilities of groups:\n{format_r(fit.prior, digits)}\n\n"
        f"Group means:\n{format_r(fit.means, digits)}"
    )
