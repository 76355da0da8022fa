"""Pair each of R's results with what the port did, and give a verdict on each."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from rparity.verify.compare import Difference, compare
from rparity.verify.counterparts import counterpart
from rparity.verify.port import Port, Trace, port_names
from rparity.verify.recording import Recording
from rparity.verify.settings import Settings
from rparity.verify.steps import Step, unseeded, with_dependants
from rparity.verify.value import Value
from rparity.verify.verdicts import Finding, Judgement, Note, Verdict
from rparity.verify.weighing import Scales

_NOISE = re.compile(r"-?\d(\.\d+)?e-1[2-9]\b")
_AHEAD = 2  # how many values are tried for one of R's, once a draft has printed too few


def judge_port(recording: Recording, port: Port, trace: Trace, settings: Settings) -> Judgement:
    """Return a verdict on each value that a statement of R assigned or printed."""
    judge = _Judge(recording, port, trace, settings)
    verdicts = [(step, verdict) for step in recording.steps for verdict in judge.verdicts(step)]
    errors = [f"{port.path}{error}" for error in trace.errors]
    return Judgement(_with_sources(recording, verdicts), errors)


def judge_variable(recording: Recording, name: str, port: Value, settings: Settings) -> Verdict:
    """Return the verdict on one variable's last value."""
    step = recording.last_steps[name]
    verdict = Scales(recording, settings).weigh(step, name, step.sets[name], port)
    return _with_sources(recording, [(step, verdict)])[0]


class _Judge:
    """Goes through R's steps in order, and keeps its place in what the port did."""

    def __init__(self, recording: Recording, port: Port, trace: Trace, settings: Settings) -> None:
        self.recording, self.trace, self.settings = recording, trace, settings
        self.scales = Scales(recording, settings)
        self.follows_r = port.is_draft and recording.has_every_step
        self.flags = port.flags if recording.has_every_step else {}
        self.spellings = port_names(recording.histories)
        self.adrift = _adrift(recording.steps, self.flags)
        run = [step for step in recording.steps if step.line not in self.flags]
        self.set_in = {name: [s for s in run if name in s.sets] for name in recording.histories}
        self.matched = dict.fromkeys(recording.histories, 0)  # how far into the port's values
        self.prints = [value for value in trace.prints if value.holds_data()]
        self.prints_to_come = sum(value.holds_data() for step in run for value in step.prints)
        self.text = _words(trace.text)

    def verdicts(self, step: Step) -> Iterator[Verdict]:
        flag = self.flags.get(step.line)
        if flag == "NOT NEEDED":
            return
        for name, value in step.sets.items():
            if self.settings.skips(name):
                verdict = Verdict(name, step.line, "ignored", value.describe())
            elif flag:
                verdict = _unchecked(step, name, "the draft does not run this line")
            else:
                verdict = self._assigned(step, name, value)
            yield replace(
                self._unless_adrift(step, verdict), is_last=step is self.recording.last_steps[name]
            )
        if step.echo and not self.follows_r:
            return  # the variable has its own verdict
        for value in step.prints:
            if flag:
                yield _unchecked(step, None, "the draft does not run this line")
            else:
                yield self._unless_left_out(step, self._printed(step, value))
        if step.text.strip():
            if flag or not self.follows_r:
                yield _unchecked(step, None, "R only wrote this as text")
            else:
                yield self._unless_left_out(step, self._written(step))

    def _unless_adrift(self, step: Step, verdict: Verdict) -> Verdict:
        if step not in self.adrift or verdict.status in ("ignored", "unchecked"):
            return verdict
        reason = "it rests on random numbers, which a line that the draft does not run has moved"
        return _unchecked(step, verdict.variable, reason)

    def _unless_left_out(self, step: Step, verdict: Verdict) -> Verdict:
        """Leave out what is printed of a variable that is left out."""
        shown = (name for earlier in step.ancestors for name in earlier.sets)
        if self.settings.only or (verdict.failed and any(map(self.settings.skips, shown))):
            return Verdict(None, step.line, "ignored", verdict.description)
        return self._unless_adrift(step, verdict)

    def _assigned(self, step: Step, name: str, value: Value) -> Verdict:
        if not value.holds_data() and value.type != "NULL":
            return _unchecked(step, name, f"{value.describe()}, which holds no data to compare")
        if _is_path(step, value):
            return _unchecked(step, name, "a path on the computer that ran R")
        words = self.spellings[name]
        ported = next((self.trace.sets[word] for word in words if word in self.trace.sets), [])
        steps = self.set_in[name]
        is_last = step is self.recording.last_steps[name]
        is_owed = self.follows_r or (is_last and name in self.recording.variables)
        if not ported:
            is_by_product = step.verb == "data" and len(step.sets) > 1  # its file has several
            if not is_owed or (is_by_product and self._has_any(step)):
                return _unchecked(step, name, f"the port has no {words[0]}")
            missing = Verdict(name, step.line, "missing", f"the port has no {words[0]}")
            return self._with_other_name(missing, step, value)
        if len(ported) == len(steps):
            partner = ported[steps.index(step)]
            is_placeholder = not is_last and (_is_blank(value) or _is_blank(partner))
            verdict = self.scales.weigh(step, name, value, partner)
            if verdict.failed and is_placeholder and not self.follows_r:
                return _unchecked(step, name, "an empty value that is filled later")
        elif is_last:
            verdict = self.scales.weigh(step, name, value, ported[-1])
        else:
            start = self.matched[name]
            place, verdict = self._first_to_agree(step, name, value, ported[start:])
            self.matched[name] += place
            if verdict.failed and not self.follows_r:
                times = f"R sets it {len(steps)} times, and the port {_times(len(ported))}"
                return _unchecked(step, name, times)
        return self._with_other_name(verdict, step, value) if verdict.failed else verdict

    def _has_any(self, step: Step) -> bool:
        return any(word in self.trace.sets for name in step.sets for word in self.spellings[name])

    def _first_to_agree(
        self, step: Step, name: str | None, value: Value, candidates: list[Value]
    ) -> tuple[int, Verdict]:
        """Return the first candidate that agrees with its place, or else the first of all."""
        first = self.scales.weigh(step, name, value, candidates[0])
        for place, candidate in enumerate(candidates[1:] if first.failed else (), start=1):
            if _may_agree(value, candidate):
                verdict = self.scales.weigh(step, name, value, candidate)
                if not verdict.failed:
                    return place, verdict
        return 0, first

    def _printed(self, step: Step, value: Value) -> Verdict:
        if not value.holds_data():
            is_old = not self.recording.has_every_step
            reason = (
                "R only printed it" if is_old else f"{value.describe()}, with no data to compare"
            )
            return _unchecked(step, None, reason)
        self.prints_to_come -= 1
        if not self.prints:
            if self.follows_r:
                return Verdict(
                    None, step.line, "missing", f"the port did not print {value.describe()}"
                )
            return _unchecked(step, None, "R only printed it")
        place, verdict = self._first_to_agree(step, None, value, self._candidates())
        if not verdict.failed:
            del self.prints[place if not self.follows_r else 0 : place + 1]
        elif not self.follows_r:
            return _unchecked(step, None, "R only printed it")
        elif len(self.prints) > self.prints_to_come:
            # Lines of ``cat`` that the draft prints may stand before the value that was meant.
            spare = self.prints[: len(self.prints) - self.prints_to_come]
            others = (i for i, its in enumerate(spare) if its.type != "character")
            place = 0 if value.type == "character" else next(others, 0)
            verdict = self.scales.weigh(step, None, value, self.prints[place])
            del self.prints[: place + 1]
        else:
            return Verdict(None, step.line, "missing", f"the port did not print {value.describe()}")
        return verdict

    def _candidates(self) -> list[Value]:
        """Return the printed values that may answer R's next one.

        A draft prints in R's order. An equal value far ahead belongs to a later statement.
        """
        if not self.follows_r:
            return self.prints
        spare = len(self.prints) - self.prints_to_come
        return self.prints[: 1 if spare == 1 else max(spare, _AHEAD)]

    def _written(self, step: Step) -> Verdict:
        """Look for the text of R's ``cat`` in what the draft has written since the last one."""
        wanted = _words(step.text)
        if (start := self.text.find(wanted)) >= 0:
            self.text = self.text[start + len(wanted.rstrip()) :]
            return Verdict(None, step.line, "agrees", "written text", compared=1)
        text = f"R wrote {step.text.strip()[:200]!r}, and the port did not"
        difference = Difference("", "missing", text, Value("NULL"), Value("NULL"))
        return Verdict(
            None, step.line, "differs", "written text", (Finding(difference, (), False),)
        )

    def _with_other_name(self, verdict: Verdict, step: Step, value: Value) -> Verdict:
        """Say so if the port has the right value under another name."""
        others = self.trace.others
        if verdict.status != "missing":
            if verdict.causes or sum(part.array.size for part in value.arrays()) < 2:
                return verdict
            others = others | {name: values[-1] for name, values in self.trace.sets.items()}
        trial = Scales(self.recording, self.settings)
        for name, other in others.items():
            if _may_agree(value, other):
                found = trial.weigh(step, verdict.variable, value, other)
                if found.compared and not found.failed:
                    return replace(verdict, notes=(Note("renamed", f"The port calls it {name}"),))
        return verdict


def _unchecked(step: Step, name: str | None, reason: str) -> Verdict:
    return Verdict(name, step.line, "unchecked", reason)


def _is_path(step: Step, value: Value) -> bool:
    """Tell the whole path of a file, which depends on where the lab ran."""
    if value.type != "character" or not step.rests_on("getwd", "here"):
        return False
    return all(re.match(r"/|[A-Z]:", str(text)) for text in value.array.flat)


def _times(count: int) -> str:
    return "once" if count == 1 else f"{count} times"


def _words(text: str) -> str:
    """Return text with single spaces, and with 0 for rounding noise."""
    return re.sub(r"\s+", " ", _NOISE.sub("0", text)).lstrip()


def _is_blank(value: Value) -> bool:
    """Tell a value that only makes room: nothing, zeros or NA."""
    parts = [part.array for part in value.arrays()]
    return all(np.all(pd.isna(part) | (part == 0) | (part == "")) for part in parts)


def _may_agree(reference: Value, port: Value) -> bool:
    """Rule out, cheaply, a value of quite another size or kind."""
    found = compare(reference, counterpart(reference, port)).differences
    return not any(difference.kind in ("shape", "type", "missing") for difference in found)


def _adrift(steps: list[Step], flags: dict[int, str]) -> set[Step]:
    """Return the steps that drew from a stream which a skipped line had moved, and their heirs."""
    found, has_moved = set(), False
    for step in steps:
        if step.line in flags:
            has_moved = has_moved or step.draws or step.seeds
            continue
        if step.draws and has_moved:
            found.add(step)
        has_moved = has_moved and not step.seeds
    return with_dependants(steps, found)


def _with_sources(recording: Recording, verdicts: list[tuple[Step, Verdict]]) -> list[Verdict]:
    """Tie each difference to the earlier one that it rests on, or to a missing ``set.seed``."""
    by_chance = with_dependants(recording.steps, unseeded(recording.steps))
    streams, stream = {}, 0  # steps that draw from one stream share its number
    for step in recording.steps:
        streams[step] = stream
        stream += step.seeds
    sources: list[tuple[Step, Verdict, Verdict]] = []  # each with the first difference behind it
    done = []
    for step, verdict in verdicts:
        if verdict.failed:
            behind = (
                first
                for earlier, found, first in sources
                if earlier in step.ancestors
                or (found.failed and earlier is not step and _share_stream(earlier, step, streams))
            )
            is_own = verdict.status == "missing" or not recording.has_every_step
            verdict = replace(verdict, follows=None if is_own else next(behind, None))
            if step in by_chance and not verdict.follows and verdict.status == "differs":
                note = Note("unseeded", f"It first did so on line {recording.unseeded_line}")
                verdict = replace(verdict, notes=(note,))
        is_tied = any("ties" in finding.causes for finding in verdict.findings)
        if (verdict.status == "differs" or is_tied) and verdict.variable is not None:
            sources.append((step, verdict, verdict.follows or verdict))
        done.append(verdict)
    return done


def _share_stream(earlier: Step, later: Step, streams: dict[Step, int]) -> bool:
    return earlier.draws and later.draws and streams[earlier] == streams[later]
