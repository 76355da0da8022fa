"""A container's caps, read from a made-up tree of control groups."""

import math

import pytest

from rparity.numerics import containers
from rparity.numerics.memory import TooLargeError, require_memory
from rparity.numerics.threads import thread_count

GB = 10**9
VERSION_2 = {
    "membership": "0::/pod/job",
    "pod/memory.max": 2 * GB,
    "pod/memory.current": 19 * GB // 10,
    "pod/memory.stat": f"anon 5\ninactive_file {GB // 10}",
    "pod/cpu.max": "50000 100000",
    "pod/job/memory.max": "max",
    "pod/job/cpu.max": "max 100000",
}
VERSION_1 = {  # as Docker mounts it: the process's own group is at the top
    "membership": "4:memory:/docker/1\n3:cpu,cpuacct:/docker/1",
    "memory/memory.limit_in_bytes": 2 * GB,
    "memory/memory.usage_in_bytes": 19 * GB // 10,
    "memory/memory.stat": f"total_inactive_file {GB // 10}",
    "cpu,cpuacct/cpu.cfs_quota_us": 100000,
    "cpu,cpuacct/cpu.cfs_period_us": 100000,
}


@pytest.fixture
def container(tmp_path, monkeypatch):
    def make(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{content}\n")

    monkeypatch.setattr(containers, "_GROUPS", tmp_path)
    monkeypatch.setattr(containers, "_MEMBERSHIP", tmp_path / "membership")
    monkeypatch.delenv("RPARITY_THREADS", raising=False)
    containers.cpu_quota.cache_clear()
    yield make
    containers.cpu_quota.cache_clear()


@pytest.mark.parametrize("files", [VERSION_1, VERSION_2])
def test_the_limits_see_what_is_left_under_the_caps(container, files):
    container(files)
    assert thread_count() == 1
    require_memory(0.15 * GB, "a job", "")
    with pytest.raises(TooLargeError):
        require_memory(0.25 * GB, "a job", "")


@pytest.mark.parametrize("files", [{}, VERSION_1 | {"cpu,cpuacct/cpu.cfs_quota_us": -1}])
def test_without_a_quota_all_cores_count(container, files):
    container(files)
    assert containers.cpu_quota() is None
    assert containers.memory_left() == (0.2 * GB if files else math.inf)
