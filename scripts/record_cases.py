"""Record R's answers to the conformance cases, so that ``tests/parity`` needs no R.

Run it with ``python scripts/with_r.py python scripts/record_cases.py``. With names of modules of
``conformance/cases`` as arguments, it records only those.
"""

import sys

from tqdm import tqdm

from conformance.harness.check import live_answer
from conformance.harness.discovery import collect
from conformance.harness.store import STORE, write_store

if __name__ == "__main__":
    modules = collect("conformance.cases", "CASES")
    if unknown := set(sys.argv[1:]) - modules.keys():
        sys.exit(f"conformance/cases has no module {', '.join(sorted(unknown))}")
    for name in tqdm(sys.argv[1:] or modules, disable=None):
        write_store(name, modules[name], [live_answer(case) for case in modules[name]])
    for path in STORE.iterdir():
        if path.name.partition(".")[0] not in modules:
            path.unlink()
