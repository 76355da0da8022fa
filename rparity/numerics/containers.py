"""The caps that a Linux container sets on memory and processors: its control groups, v1 or v2."""

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

_MEMBERSHIP = Path("/proc/self/cgroup")
_GROUPS = Path("/sys/fs/cgroup")
# The files of the cap and of what is in use, and the entry for cached files that can be let go.
_MEMORY_FILES = (
    ("memory.max", "memory.current", "inactive_file"),
    ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"),
)
_QUOTA_FILES = (("cpu.max",), ("cpu.cfs_quota_us", "cpu.cfs_period_us"))


def memory_left() -> float:
    """Return the bytes that the tightest cap still allows, or infinity."""
    left = math.inf
    for group in _own_groups("memory"):
        for cap, used, spare in _MEMORY_FILES:
            with suppress(OSError, ValueError):  # the other version's files, or the cap "max"
                room = int((group / cap).read_text()) - int((group / used).read_text())
                statistics = dict(map(str.split, (group / "memory.stat").read_text().splitlines()))
                left = min(left, room + int(statistics.get(spare, 0)))
    return left


@cache
def cpu_quota() -> int | None:
    """Return how many processors the tightest quota keeps busy, or None."""
    quotas = []
    for group in _own_groups("cpu"):
        for names in _QUOTA_FILES:
            with suppress(OSError, ValueError):
                quota, period = " ".join((group / name).read_text() for name in names).split()
                quotas.append(math.ceil(int(quota) / int(period)))
    return min((quota for quota in quotas if quota > 0), default=None)


def _own_groups(controller: str) -> Iterator[Path]:
    """Yield the folder of this process's group, and of each group that holds it."""
    try:
        lines = _MEMBERSHIP.read_text().splitlines()
    except OSError:
        return
    for line in lines:
        _, controllers, name = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            group = Path(name.lstrip("/"))
            yield from (_GROUPS / controllers / folder for folder in (group, *group.parents))
