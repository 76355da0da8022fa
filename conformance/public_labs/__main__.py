"""Score a folder of labs: ``python -m conformance.public_labs FOLDER``.

Each lab has a folder of its own, with its data files and a file ``LAB`` that holds the lab's
relative path; ``addresses.csv`` says where ours come from. The labs are other people's code, and
this command runs them. Read them first, and run it without a network, as under ``unshare -n``.
"""

import argparse
import ast
import json
import re
import shutil
import tempfile
from dataclasses import asdict, dataclass, field
from pathlib import Path

from conformance.public_labs.timing import seconds_of
from rparity.files.kinds import is_document
from rparity.files.text import CannotRun
from rparity.translate.draft import Draft, translate_file
from rparity.translate.trial.sites import SYNTAX
from rparity.verify.checking import check
from rparity.verify.recording import read_recording, record
from rparity.verify.report import report_text


@dataclass
class Score:
    lab: str
    outcome: str = ""  # "verified", "flagged", "WRONG", "stops" or "fails in R"
    statements: int = 0
    flagged: int = 0
    waiting: int = 0
    with_r_syntax: int = 0  # of those that run
    with_any_r: int = 0
    seconds: dict[str, float] = field(default_factory=dict)
    details: list[str] = field(default_factory=list)


def score(folder: Path, kept: Path, timed: bool = False) -> Score:
    """Translate and verify one lab in a scratch copy. Its recording and its draft are `kept`."""
    found = Score(folder.name)
    recording, failure = kept / f"{folder.name}.json", kept / f"{folder.name}.failed"
    seeded = kept / f"{folder.name}.seeded"
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(folder, Path(scratch) / "lab"))
        lab = copy / (folder / "LAB").read_text().strip()
        try:
            if not (recording.exists() or failure.exists()):
                record(lab, recording, force=False, timeout=300)
            if recording.exists() and read_recording(recording).unseeded_line:
                seeded.touch()
            if seeded.exists():
                _give_a_seed(lab)
            if seeded.exists() and read_recording(recording).unseeded_line:
                record(lab, recording, force=True, timeout=300)
        except CannotRun as error:
            failure.write_text(str(error))
        if failure.exists():
            return Score(folder.name, "fails in R")
        port = lab.with_name("draft.py")
        draft = translate_file(lab, as_notebook=False, destination=lab.parent)
        port.write_text(draft.text, "utf-8")
        shutil.copy(port, kept / f"{folder.name}.py")
        _count(draft, found)
        reference = read_recording(recording)
        judgement = check(reference, port, timeout=300)
        if timed and not draft.gaps:
            found.seconds = seconds_of(lab, port)
    if judgement.errors or judgement.counts[1]:
        found.outcome = "stops" if judgement.errors else "WRONG"
        found.details.append(report_text(judgement, reference))
    else:
        found.outcome = "flagged" if draft.gaps else "verified"
    return found


def _give_a_seed(lab: Path) -> None:
    """Start a lab that draws random numbers without a seed from one, or no port could match."""
    text = lab.read_text("utf-8-sig")
    if not is_document(lab):
        text = f"set.seed(1)\n{text}"
    elif first := re.search(r"^[ \t]*```+ *\{r", text, re.MULTILINE | re.IGNORECASE):
        text = f"{text[: first.start()]}```{{r}}\nset.seed(1)\n```\n\n{text[first.start() :]}"
    lab.write_text(text, "utf-8")


def _count(draft: Draft, found: Score) -> None:
    for step in (step for step in draft.steps if step.source):
        found.statements += 1
        found.flagged += bool(step.flag)
        found.waiting += bool(step.waits)
        nodes = (node for tree in step.body if step.runs for node in ast.walk(tree))
        used = {ast.unparse(node) for node in nodes if isinstance(node, ast.Attribute)}
        found.with_r_syntax += bool(used & SYNTAX)
        found.with_any_r += any(name.startswith("r.") for name in used)
    found.details += [f"line {line}: {reason}" for line, reason in (*draft.gaps, *draft.stops)]


def summary(scores: list[Score]) -> str:
    run = [found for found in scores if found.outcome != "fails in R"]
    total = max(sum(found.statements for found in run), 1)
    translated = max(total - sum(found.flagged + found.waiting for found in run), 1)
    outcomes = ("verified", "flagged", "stops", "WRONG")
    tally = ", ".join(f"{sum(f.outcome == name for f in run)} {name}" for name in outcomes)
    return (
        f"{len(run)} of {len(scores)} labs run in R: {tally}.\n"
        f"Of {total} statements, {sum(f.flagged for f in run) / total:.1%} are flagged and "
        f"{sum(f.waiting for f in run) / total:.1%} wait for those. Of the others, "
        f"{sum(f.with_r_syntax for f in run) / translated:.1%} use r. for an index or an operator "
        f"and {sum(f.with_any_r for f in run) / translated:.1%} use r. at all."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("labs", nargs="*", help="only the labs whose names hold these words")
    parser.add_argument("--keep", type=Path, required=True, help="for recordings, drafts, scores")
    parser.add_argument("--details", action="store_true", help="show each flag and difference")
    parser.add_argument("--time", action="store_true", help="time the labs that have no flag")
    options = parser.parse_args()
    options.keep.mkdir(parents=True, exist_ok=True)
    scores = []
    for marker in sorted(options.folder.glob("*/LAB")):
        if options.labs and not any(word in marker.parent.name for word in options.labs):
            continue
        scores.append(found := score(marker.parent, options.keep.resolve(), options.time))
        (options.keep / f"{found.lab}.score").write_text(json.dumps(asdict(found)))
        times = "".join(f", {name} {seconds:.1f} s" for name, seconds in found.seconds.items())
        counts = f"{found.flagged} of {found.statements}"
        print(f"{found.outcome:10} {found.lab} ({counts}){times}", flush=True)
        if options.details:
            print(*(f"    {line}" for text in found.details for line in text.split("\n")), sep="\n")
    print(summary(scores))


if __name__ == "__main__":
    main()
