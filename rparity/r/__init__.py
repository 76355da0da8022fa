"""R's verbs that would hide Python's own, or that only translations need: ``r.sum``, ``r.seq``."""

from rparity.base.reducers import mean
from rparity.base.reducers import total as sum

__all__ = ["mean", "sum"]
