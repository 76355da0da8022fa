"""Write the timings as docs/performance.md, with its plot."""

import platform
import statistics
from importlib.metadata import version
from pathlib import Path

import matplotlib.pyplot as plt
from threadpoolctl import threadpool_info

from benchmarks.commands import COMMANDS
from benchmarks.first_calls import COMPILES, FIRST_CALLS, SHORT_LAB
from benchmarks.timing import Timing
from conformance.harness.live_r import r
from rparity.numerics.threads import thread_count

DOCS = Path(__file__).resolve().parent.parent / "docs"
_LIBRARIES = ("numpy", "numba", "pandas", "scipy", "scikit-learn", "fastcluster", "kmedoids", "hea")


def row(timing: Timing) -> str:
    ratio = f"{timing.in_r / timing.ours:.1f}×" if timing.in_r else ""
    if timing.in_r and timing.target and timing.in_r / timing.ours < timing.target:
        ratio = f"**{ratio}**"
    if timing.on_openblas:
        ratio += f" ({timing.on_openblas / timing.ours:.1f}× on OpenBLAS)"
    peers = [
        _bold_if(seconds < timing.ours, f"{name} {seconds / timing.ours:.1f}×")
        + ("" if same else " (another answer)")
        for name, seconds, same in timing.peers
    ]
    cells = [
        timing.name,
        _milliseconds(timing.ours),
        _milliseconds(timing.in_r),
        ratio,
        f"{timing.target:g}×" if timing.in_r and timing.target else "",
        ", ".join(peers),
        "" if timing.peak_bytes is None else f"{timing.peak_bytes / 1e6:,.1f}",
    ]
    return f"| {' | '.join(cells)} |"


def write_report(timings: dict[str, Timing]) -> None:
    """Write the page from a timing for every job, by the job's name."""
    apart = SHORT_LAB | COMMANDS | FIRST_CALLS
    warm = [timing for job, timing in timings.items() if job not in apart]
    compared = [timing for timing in warm if timing.in_r and timing.target]
    headlines = [timing for timing in compared if (timing.target or 0) > 2]
    ratios = [(timing.in_r or 0) / timing.ours for timing in compared]
    figures = {
        "machine": _machine(),
        "versions": ", ".join(f"{name} {version(name)}" for name in _LIBRARIES),
        "r_version": r("as.character(getRversion())")[0],
        "compared": len(compared),
        "twice": sum(ratio >= 2 for ratio in ratios),
        "slower": sum(ratio < 1 for ratio in ratios),
        "headlines": "\n".join(map(row, headlines)),
        "rows": "\n".join(map(row, warm)),
        **_whole_scripts(timings),
        **_first_calls([timings[job] for job in FIRST_CALLS]),
    }
    template = Path(__file__).with_name("performance.template.md").read_text(encoding="utf-8")
    (DOCS / "performance.md").write_text(template.format(**figures), encoding="utf-8")
    _plot(headlines)


def _whole_scripts(timings: dict[str, Timing]) -> dict[str, object]:
    lab, cold, warm = timings["short lab"], timings["lecture, cold"], timings["lecture, warm"]
    ((_, peer, _),) = lab.peers
    waiting, lead = cold.ours / warm.ours, (warm.in_r or 0) / warm.ours
    return {
        "lab": lab,
        "lab_peer": peer,
        "lab_ratio": _bold_if(peer / lab.ours < 2, f"{peer / lab.ours:.1f}×"),
        "cold": cold,
        "cold_ratio": _bold_if(waiting > 1.5, f"{waiting:.1f} times"),
        "warm": warm,
        "warm_ratio": _bold_if(lead < 2, f"{lead:.1f}×"),
        "importing": timings["import rparity"],
        "dependencies": timings["import of the dependencies"],
    }


def _first_calls(calls: list[Timing]) -> dict[str, object]:
    compiling = [call for call in calls if call.name.endswith(COMPILES)]
    slow = [call for call in calls if call.ours >= 0.5 and call not in compiling]
    return {
        "calls": len(calls),
        "median_call": statistics.median(call.ours for call in calls),
        "compiling_calls": len(compiling),
        "longest_call": max(call.ours for call in calls),
        "slow_calls": _bold_if(bool(slow), str(len(slow))),
        "call_rows": "\n".join(
            f"| {call.name} | {_bold_if(call in slow, _milliseconds(call.ours))} |"
            for call in calls
        ),
    }


def _bold_if(missed: bool, text: str) -> str:
    return f"**{text}**" if missed else text


def _milliseconds(seconds: float | None) -> str:
    if seconds is None:
        return ""
    return f"{seconds * 1e3:,.0f}" if seconds >= 0.1 else f"{seconds * 1e3:.3g}"


def _machine() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    model = next(line.partition(": ")[2] for line in lines if line.startswith("model name"))
    blas = next(pool["architecture"] for pool in threadpool_info() if "architecture" in pool)
    system = f"{platform.machine()} {platform.system()}, OpenBLAS's {blas} kernels"
    return f"{thread_count()} cores of an {model} ({system})"


def _plot(timings: list[Timing]) -> None:
    ordered = sorted(timings, key=lambda timing: (timing.in_r or 0) / timing.ours)
    names = [timing.name for timing in ordered]
    ratios = [(timing.in_r or 0) / timing.ours for timing in ordered]
    figure, ax = plt.subplots(figsize=(9, 0.32 * len(names) + 1), layout="constrained")
    bars = ax.barh(names, ratios, color="#2297E6")
    ax.scatter(
        [timing.target for timing in ordered], names, marker="|", s=250, c="k", label="target"
    )
    ax.bar_label(bars, [f"{ratio:.3g}×" for ratio in ratios], padding=8)
    ax.set(xscale="log", xlim=(0.5, 2 * max(ratios)), xlabel="R's time ÷ rparity's time")
    ax.xaxis.set_major_formatter("{x:g}×")
    ax.legend(loc="lower right")
    figure.savefig(DOCS / "images" / "performance.png", dpi=90)
