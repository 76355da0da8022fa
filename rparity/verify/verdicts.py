"""What the judge found, result by result."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from rparity.verify.compare import Difference

Status: TypeAlias = Literal["agrees", "allowed", "differs", "missing", "unchecked", "ignored"]
_WORST_FIRST = ("differs", "missing", "allowed", "agrees", "unchecked", "ignored")


class Note(NamedTuple):
    """A cause of a whole result's difference, which is no word of ``--allow``."""

    cause: str  # a key of `EXPLANATIONS`
    detail: str = ""
    fix: str = ""  # in place of the cause's usual one
    flag: str = ""  # one that accepts the difference after all


@dataclass(frozen=True)
class Finding:
    difference: Difference
    causes: tuple[str, ...]  # keys of `ALLOWANCES`, which together explain it
    allowed: bool
    note: Note | None = None  # in place of causes that do not apply to such a value


@dataclass(frozen=True, eq=False)
class Verdict:
    """The verdict on one value that a statement of R assigned or printed."""

    variable: str | None  # None for what was printed
    line: int
    status: Status
    description: str
    findings: tuple[Finding, ...] = ()
    notes: tuple[Note, ...] = ()
    compared: int = 0  # how many arrays
    lacking: tuple[str, ...] = ()  # the components that were not compared
    is_last: bool = True  # this is the variable's last value
    follows: "Verdict | None" = None  # the earlier difference that this one rests on

    @property
    def failed(self) -> bool:
        return self.status in ("differs", "missing")

    @property
    def label(self) -> str:
        if self.variable is None:
            return f"line {self.line}"
        return self.variable if self.is_last else f"{self.variable} (line {self.line})"

    @property
    def causes(self) -> set[str]:
        """Return the causes that were not allowed."""
        refused = (finding for finding in self.findings if not finding.allowed)
        return {note.cause for note in self.notes}.union(*(found.causes for found in refused))


class Counts(NamedTuple):
    agreed: int  # or were allowed
    differing: int  # or were missing
    unchecked: int


@dataclass(frozen=True)
class Judgement:
    """The verdicts on a port, in R's order, and the errors that it raised."""

    verdicts: list[Verdict]
    errors: list[str]

    @property
    def passed(self) -> bool:
        """Tell whether the port ran, something was compared, and all of it agrees."""
        was_compared = any(verdict.compared for verdict in self.verdicts)
        return was_compared and not self.errors and not self.counts.differing

    @property
    def counts(self) -> Counts:
        of = Counter(verdict.status for verdict in self.verdicts)
        return Counts(of["agrees"] + of["allowed"], of["differs"] + of["missing"], of["unchecked"])

    @property
    def variables(self) -> dict[str, Verdict]:
        """Return each variable's worst verdict. An early value alone does not make it agree."""
        found: dict[str, list[Verdict]] = {}
        for verdict in self.verdicts:
            if verdict.variable is not None:
                found.setdefault(verdict.variable, []).append(verdict)
        worst = {}
        for name, verdicts in found.items():
            worst[name] = min(reversed(verdicts), key=lambda v: _WORST_FIRST.index(v.status))
            if not worst[name].failed and not verdicts[-1].compared:
                worst[name] = verdicts[-1]
        return worst
