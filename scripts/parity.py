"""Write ``docs/parity.md`` from the conformance cases.

Run it with ``python scripts/with_r.py python scripts/parity.py``. The page's prose is in
``parity.md.jinja``, and the measured counts of differential testing in ``parity_counts.txt``.
"""

import inspect
import re
from pathlib import Path

import jinja2
import matplotlib.pyplot as plt

from conformance.harness.case import Case
from conformance.harness.coverage import Coverage, all_cases, coverage, run_port, subjects
from conformance.harness.discovery import collect
from conformance.harness.drawing import Drawn
from conformance.harness.originals import originals, pinned_versions, public_functions
from rparity.verify.compare import python_name

HERE = Path(__file__).resolve().parent
PAGE = HERE.parent / "docs" / "parity.md"
EVERYWHERE = "In general"
TOPICS = {
    "base": "Everyday verbs and data",
    "proximity": "Distances and similarities",
    "partition": "Partitions",
    "hierarchy": "Trees",
    "validation": "Validation and the choice of k",
    "reduction": "Dimension reduction",
    "anomaly": "Anomalies",
    "classification": "Classification",
    "plots": "Plots",
}


def topic(name: str) -> str:
    return TOPICS.get(public_functions()[name].__module__.split(".")[1], TOPICS["base"])


def agreement(case: Case, name: str) -> str:
    rules = case.rules
    if isinstance(case, Drawn):
        return "drawn"
    if rules.atol:
        return "noise"
    size = f"{rules.rtol:.0e}".replace("e-0", "e-") if rules.rtol else "bits"
    free = rules.signs or rules.axes or name == "eigen"  # the comparer knows that class itself
    return f"{size} up to signs" if free else size


def row(covered: Coverage) -> list[str]:
    original, versions = originals()[covered.name], pinned_versions()
    version = versions.get(original.package.lower(), versions["base"])
    agreeing = [case for case in covered.cases if not (case.departure or case.refused)]
    rules = {agreement(case, covered.name) for case in agreeing}
    return [
        f"`{covered.name}`",
        f"`{original.name}`, {original.package} {version}",
        str(len(covered.cases)),
        "; ".join(sorted(rules, key=lambda rule: (rule != "bits", rule))),
        ", ".join(name for name in covered.arguments if name in covered.given),
    ]


def departures() -> tuple[dict[str, list[str]], list[str]]:
    """Return the reasons of the known differences by topic, and those of the refusals by name."""
    differences: dict[str, list[str]] = {name: [] for name in (EVERYWHERE, *TOPICS.values())}
    refused = []
    for module, cases in collect("conformance.cases", "CASES").items():
        for reason, case in {c.departure.reason: c for c in cases if c.departure}.items():
            named = [*re.findall(r"`([\w.]+)", reason)[:1], *subjects(case)]
            subject = next((name for name in named if name in public_functions()), None)
            if "() does not support '" in (run_port(case).error or ""):
                refused.append(reason)
            elif module == "general" or subject is None:
                differences[EVERYWHERE].append(reason)
            else:
                differences[topic(subject)].append(reason)
    in_order = sorted(refused, key=lambda reason: reason.lstrip("`").lower())
    return {name: reasons for name, reasons in differences.items() if reasons}, in_order


def absent_arguments() -> dict[str, list[str]]:
    """Return R's arguments that a function neither has nor could pass on."""
    absent = {}
    for name, original in sorted(originals().items()):
        ours = inspect.signature(public_functions()[name]).parameters
        if not any(parameter.kind is parameter.VAR_KEYWORD for parameter in ours.values()):
            absent[name] = [
                a for a in map(python_name, original.arguments) if not {a, f"{a}_"} & {*ours}
            ]
    return {name: arguments for name, arguments in absent.items() if arguments}


def page() -> str:
    table = dict(sorted(coverage().items(), key=lambda item: item[0].lower()))
    verbs = [covered for name, covered in table.items() if name.startswith("r.")]
    differences, refused = departures()
    template = jinja2.Template((HERE / "parity.md.jinja").read_text("utf-8"), trim_blocks=True)
    text = template.render(
        r_version=pinned_versions()["base"],
        total=f"{len(all_cases()):,}",
        functions={
            title: [row(table[n]) for n in table if n in originals() and topic(n) == title]
            for title in TOPICS.values()
        },
        verbs=len(verbs),
        verb_cases=len({id(case) for covered in verbs for case in covered.cases}),
        ours=[f"`{n}`" for n in table if n not in originals() and re.fullmatch(r"\w+", n)],
        differences=differences,
        refused=refused,
        absent=absent_arguments(),
        counts=(HERE / "parity_counts.txt").read_text("utf-8").strip(),
    )
    return text + "\n"


if __name__ == "__main__":
    plt.switch_backend("Agg")
    PAGE.write_text(page(), "utf-8")
