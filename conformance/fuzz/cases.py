"""Differential testing: ``python -m conformance.fuzz [--cases N] [FUNCTION ...]``.

Each failure is shrunk and shown with its data, ready to be kept in ``conformance/cases``.
"""

import argparse
import traceback
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from conformance.fuzz.draw import Draw
from conformance.harness.case import Case
from conformance.harness.check import disagreements
from conformance.harness.discovery import collect

GENERATORS: dict[str, Callable[[Draw], Case]] = {
    name: generator
    for table in collect("conformance.fuzz.generators", "GENERATORS").values()
    for name, generator in table.items()
}


def generate(name: str, seed: int) -> Case:
    """Return a generator's case for a seed. R may refuse it, and then so must we."""
    return replace(GENERATORS[name](Draw(seed)), seed=seed, refused=None)


def faults(case: Case) -> list[str]:
    try:
        return disagreements(case)
    except Exception:
        return [f"crash: {traceback.format_exc(limit=-3)}"]


def shrink(case: Case) -> Case:
    """Drop rows and columns for as long as the case fails in the same way."""
    symptom = faults(case)[0][:12]
    while True:
        failing = (c for c in _smaller(case) if any(f.startswith(symptom) for f in faults(c)))
        if (smaller := next(failing, None)) is None:
            return case
        case = smaller


def _smaller(case: Case) -> Iterator[Case]:
    for name, value in case.data.items():
        if not isinstance(value, np.ndarray | pd.DataFrame):
            continue
        for axis, size in enumerate(value.shape):
            parts = [np.arange(size // 2), np.arange(size // 2, size)]
            for kept in parts + [np.delete(np.arange(size), i) for i in range(min(size, 40))]:
                if 0 < len(kept) < size:
                    yield replace(case, data={**case.data, name: _take(value, kept, axis)})


def _take(value: Any, kept: np.ndarray, axis: int) -> Any:
    taken = value.take(kept, axis=axis)
    automatic = isinstance(value, pd.DataFrame) and isinstance(value.index, pd.RangeIndex)
    return taken.reset_index(drop=True) if automatic else taken


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("functions", nargs="*", default=list(GENERATORS))
    parser.add_argument("--cases", type=int, default=100)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--show", type=int, default=2, help="failures to shrink and show")
    options = parser.parse_args()
    total = 0
    for name in options.functions:
        seeds = range(options.first, options.first + options.cases)
        failed = [seed for seed in seeds if faults(generate(name, seed))]
        print(f"{name}: {len(failed)} of {len(seeds)} cases disagree", *failed[:20], flush=True)
        for seed in failed[: options.show]:
            case = shrink(generate(name, seed))
            print(f"--- seed {seed}: {case.r}", *faults(case), sep="\n")
            for variable, value in case.data.items():
                shown = np.asarray(value).tolist()
                print(f"{variable} ({type(value).__name__}) = {shown}"[:3000])
        total += len(failed)
    return int(total > 0)
