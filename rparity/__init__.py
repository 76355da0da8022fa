"""R's clustering and dimension reduction in Python, with R's names and R's exact answers."""

from importlib import import_module

from rparity.core.conditions import RWarning
from rparity.core.generics import coef, fitted, predict, summary
from rparity.core.threads import set_threads

__all__ = ["RWarning", "coef", "fitted", "predict", "set_threads", "summary"]

for _name in (
    *("base", "proximity", "datasets", "partition", "hierarchy", "reduction", "anomaly"),
    *("validation", "plots.graphics", "plots.partitions", "plots.trees", "plots.reduction"),
):
    _package = import_module(f"rparity.{_name}")
    globals().update({name: getattr(_package, name) for name in _package.__all__})
    __all__ += _package.__all__
