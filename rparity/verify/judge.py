"""Decide, variable by variable, whether a port gives R's answers."""

import keyword
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from rparity.files.text import CannotRun
from rparity.verify.compare import EXACT, Difference, Rules, compare, python_name
from rparity.verify.counterparts import counterpart
from rparity.verify.diagnosis import CAUSES, Context, diagnose, renumbering, renumbering_in
from rparity.verify.recording import Recording
from rparity.verify.value import Value

ALL = ""  # as a key of `Settings`' tables: every variable


@dataclass
class Settings:
    """What the user allows. Variables go by their Python spelling."""

    allow: dict[str, set[str]] = field(default_factory=dict)
    rtol: dict[str, float] = field(default_factory=dict)
    atol: dict[str, float] = field(default_factory=dict)
    only: set[str] = field(default_factory=set)
    ignore: set[str] = field(default_factory=set)  # variables, or components such as fit$iter

    def check(self, recording: Recording) -> None:
        """Refuse a misspelt name, which would otherwise change silently what is compared."""
        known = {python_name(name) for name in recording.variables}
        named = {*self.allow, *self.rtol, *self.atol, *self.only}
        named |= {path.partition("$")[0] for path in self.ignore}
        if unknown := sorted(named - known - {ALL}):
            raise CannotRun(
                f"R has no variable {', '.join(unknown)}. It has: {', '.join(recording.variables)}"
            )
        if unknown := sorted(set().union(*self.allow.values()) - set(CAUSES)):
            raise CannotRun(f"cannot allow {', '.join(unknown)}: choose from {', '.join(CAUSES)}")
        if not all(0 <= size < float("inf") for size in (*self.rtol.values(), *self.atol.values())):
            raise CannotRun("a tolerance must be a finite number, and not negative")

    def rules(self, name: str) -> Rules:
        return Rules(
            rtol=self.rtol.get(name, self.rtol.get(ALL, EXACT.rtol)),
            atol=self.atol.get(name, self.atol.get(ALL, EXACT.atol)),
        )

    def leaves_out(self, path: str) -> bool:
        path = python_name(path)
        return any(re.match(rf"{re.escape(ignored)}($|[$\[])", path) for ignored in self.ignore)


@dataclass(frozen=True)
class Finding:
    difference: Difference
    causes: tuple[str, ...]
    allowed: bool


@dataclass(frozen=True)
class Verdict:
    name: str
    status: Literal["agrees", "allowed", "differs", "missing", "ignored"]
    description: str
    findings: tuple[Finding, ...] = ()
    compared: int = 0
    unseeded_line: int | None = None  # set if this value may rest on unseeded random numbers

    @property
    def failed(self) -> bool:
        return self.status in ("differs", "missing")


def port_names(r_names: Iterable[str]) -> dict[str, list[str]]:
    """Return the Python names that can stand for each R variable, the plain one first.

    Dots become underscores. A trailing underscore marks a name that Python reserves, that would
    hide a function, or that another variable has taken.
    """
    names = sorted(r_names, key=lambda name: (not name.isidentifier(), name))
    spelled = {name: re.sub(r"^(?=\d)|[^\w\u0080-\U0010ffff]", "_", name) for name in names}
    taken: set[str] = set()
    plain = {}
    for name, word in spelled.items():
        while word in taken or keyword.iskeyword(word):
            word += "_"
        plain[name] = word
        taken.add(word)
    return {
        name: [word, *([] if f"{word}_" in taken else [f"{word}_"])] for name, word in plain.items()
    }


def judge_port(
    recording: Recording, port: Mapping[str, Value], settings: Settings
) -> list[Verdict]:
    """Return a verdict on each of R's variables."""
    spellings = port_names(recording.variables)
    verdicts = []
    for name, reference in recording.variables.items():
        found = [port[word] for word in spellings[name] if word in port]
        found = [value for value in found if value.type not in ("function", "module")]
        if settings.leaves_out(name) or (settings.only and python_name(name) not in settings.only):
            verdicts.append(Verdict(name, "ignored", reference.describe()))
        elif not found:
            verdicts.append(Verdict(name, "missing", f"the port has no {spellings[name][0]}"))
        else:
            verdicts.append(judge_variable(recording, name, found[0], settings))
    return verdicts


def judge_variable(recording: Recording, name: str, port: Value, settings: Settings) -> Verdict:
    reference, key = recording.variables[name], python_name(name)
    port = counterpart(reference, port)
    rules = settings.rules(key)
    comparison = compare(reference, port, rules, name, settings.leaves_out)
    context = Context(rules, recording.sizes, renumbering_in(reference, port))
    allowed = settings.allow.get(ALL, set()) | settings.allow.get(key, set())
    findings = []
    for difference in comparison.differences:
        causes = diagnose(difference, context)
        # Other cluster numbers include those that merely start at 0.
        excused = (
            allowed | {"origin"} if "labels" in allowed and _is_labelling(difference) else allowed
        )
        findings.append(Finding(difference, causes, bool(causes) and excused.issuperset(causes)))
    failed = not all(finding.allowed for finding in findings)
    unseeded = recording.unseeded_line
    return Verdict(
        name,
        "differs" if failed else "allowed" if findings else "agrees",
        reference.describe(),
        tuple(findings),
        comparison.compared + sum(finding.allowed for finding in findings),
        unseeded if failed and unseeded and recording.lines[name] >= unseeded else None,
    )


def passed(verdicts: list[Verdict]) -> bool:
    """Tell whether something was compared, and all of it agrees."""
    return any(v.compared for v in verdicts) and not any(v.failed for v in verdicts)


def _is_labelling(difference: Difference) -> bool:
    return renumbering(difference.reference, difference.port) is not None
