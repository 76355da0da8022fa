"""How often a job is run."""

import statistics
from collections.abc import Callable

_LONG_SECONDS = 0.5
_BUDGET_SECONDS = 0.3
_FEWEST_RUNS, _MOST_RUNS = 3, 100


def median_seconds(once: Callable[[], float]) -> float:
    """Repeat until the budget is spent. A long run is not repeated."""
    times = [once()]
    while times[0] < _LONG_SECONDS and len(times) < _MOST_RUNS:
        if len(times) >= _FEWEST_RUNS and sum(times) > _BUDGET_SECONDS:
            break
        times.append(once())
    return statistics.median(times)
