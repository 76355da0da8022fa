"""Judge one of R's values against one of the port's, in the light of the values before it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from rparity.verify.compare import (
    EXACT,
    FACTANAL,
    ITERATION,
    Comparison,
    Difference,
    compare,
    python_name,
)
from rparity.verify.counterparts import counterpart, fitted_part
from rparity.verify.diagnosis import Context, Diagnosis, diagnose, is_shuffled
from rparity.verify.explanations import DECOMPOSITIONS, notes_on, tied_cut, tied_tree
from rparity.verify.free_choices import CLUSTERINGS, ROTATIONS, fixed_in, note_on_fixed
from rparity.verify.recording import Recording
from rparity.verify.renumbering import (
    PER_CLUSTER,
    Renumbering,
    along_axes,
    renumbering_in,
    renumbering_of,
)
from rparity.verify.settings import ALL, Settings
from rparity.verify.steps import Step
from rparity.verify.value import Value
from rparity.verify.verdicts import Finding, Note, Verdict

# The matrices of a result whose columns change sign together.
_AXES = ("rotation", "x", "loadings", "scores", "u", "v", "vectors", "points")
_VARIANCES = ("sd", "var", "cov", "cov.wt", "scale", "prcomp", "princomp", "PCA")
# These stop when they are close to their answer, so their last digits mean nothing.
_OPTIMISERS = dict.fromkeys(("factanal", "fa", "fa.parallel"), FACTANAL)
_OPTIMISERS |= dict.fromkeys(("isoMDS", "sammon", "Mclust"), ITERATION)
_OPTIMISERS |= dict.fromkeys(ROTATIONS, ITERATION)
_FEWEST_UNSEEN, _MOST_UNSEEN = 6, 10_001  # observations, where a count is only guessed
_MOST_DIAGNOSED = 60  # differences in one result; a wide frame has one for each column


@dataclass(frozen=True)
class _Flips:
    """Which columns of a decomposition have the other sign in the port."""

    columns: tuple[bool, ...]
    names: tuple[str, ...] | None
    of_whole_fit: bool = False  # a port may turn what it takes from a fit, if it turns all of it

    def explains(self, later: "_Flips") -> bool:
        """Tell whether later columns can be some of these, with the signs that they have here."""
        if self.names and later.names and set(later.names) <= set(self.names):
            own = dict(zip(self.names, self.columns, strict=True))
            return later.columns == tuple(own[name] for name in later.names)
        fewer, more = sorted((self.columns, later.columns), key=len)
        remaining = iter(more)
        return all(flip in remaining for flip in fewer)


@dataclass
class _Freedom:
    """How the port has used what a step of R leaves free, and whether it was allowed to."""

    renumberings: dict[Renumbering, bool] = field(default_factory=dict)
    flips: dict[_Flips, bool] = field(default_factory=dict)


@dataclass
class Scales:
    """Weighs the results of one port, in R's order."""

    recording: Recording
    settings: Settings
    _freedoms: dict[Step, _Freedom] = field(default_factory=dict)

    def weigh(self, step: Step, name: str | None, reference: Value, port: Value) -> Verdict:
        """Judge a value that `step` gave the variable `name`, or printed."""
        key = self._key(step, name)
        port = counterpart(reference, port)
        whole, reference = reference, fitted_part(reference, port)
        rules = self.settings.rules(key, step.size)
        if rules.rtol == EXACT.rtol:
            given = (its.rtol for name, its in _OPTIMISERS.items() if step.rests_on(name))
            rules = replace(rules, rtol=max(given, default=rules.rtol))
        path = name or "value"

        def leaves_out(place: str) -> bool:  # a printed variable loses the same components
            return self.settings.leaves_out(place if name else key + place.removeprefix(path))

        comparison = compare(reference, port, rules, path, leaves_out)
        unchecked = [found.path for found in comparison.differences if found.kind == "incomparable"]
        findings = self._findings(step, key, comparison, port, path)
        failures = [finding for finding in findings if not finding.allowed]
        notes = list(dict.fromkeys(finding.note for finding in failures if finding.note))
        if failures:
            notes += notes_on(self.recording, step, reference, port, rules)
        if any(not found.causes and is_shuffled(found.difference, rules) for found in failures[:3]):
            notes = notes or [Note("shuffled")]
        compared = comparison.compared + len(findings) - len(failures)
        return Verdict(
            name,
            step.line,
            "differs" if failures else "allowed" if findings else "agrees",
            whole.describe(),
            tuple(findings),
            tuple(notes),
            compared,
            (*comparison.lacking, *unchecked),
        )

    def _key(self, step: Step, name: str | None) -> str:
        """Return the variable whose flags apply: its own, or that of which a part is printed."""
        if name is None and step.echo:
            name = next((shown for earlier in step.lineage() for shown in earlier.sets), None)
        return python_name(name) if name else ALL

    def _findings(
        self, step: Step, key: str, comparison: Comparison, port: Value, path: str
    ) -> list[Finding]:
        reference = comparison.whole
        differences = [found for found in comparison.differences if found.kind != "incomparable"]
        earlier = [self._freedoms[s] for s in self._relatives(step) if s in self._freedoms]
        renumberings = {r: allowed for past in earlier for r, allowed in past.renumberings.items()}
        flips = {known: allowed for past in earlier for known, allowed in past.flips.items()}
        flips = {known: ok for known, ok in flips.items() if not known.of_whole_fit} or flips
        if not differences and (clash := self._keeps_signs(step, reference, path, flips)):
            return [Finding(clash, (), False)]
        own = renumbering_in(reference, port)
        if not differences and not step.calls.isdisjoint(CLUSTERINGS):
            self._remember_clusters(step, own or renumbering_of(reference, reference), False)
        own = own if differences else None
        context = Context(
            comparison.rules,
            self._counts(step) if differences else (),
            own.variants() if own else list(renumberings)[-8:],
            hides_clusters=reference.type != "list" and not step.calls.isdisjoint(CLUSTERINGS),
            is_per_cluster=step.verb.removeprefix("$") in PER_CLUSTER,
        )
        diagnoses = _diagnoses(step, reference, port, differences, context)
        if own and not _is_renumbered_throughout(reference, port, own, differences, path):
            diagnoses = [Diagnosis() for _ in diagnoses]
        if not _flips_together(reference, port, differences, diagnoses, path):
            diagnoses = [Diagnosis() if found.flips else found for found in diagnoses]

        findings = []
        for difference, found in zip(differences, diagnoses, strict=True):
            is_known = self.recording.has_every_step and not own
            fixed = fixed_in(step, difference.reference) if is_known else set()
            allowed = self.settings.allowed(key, fixed)
            if found.is_carried and not own and any(renumberings.values()):
                allowed = allowed | {"labels"}
            if found.flips and flips and not step.calls.intersection(DECOMPOSITIONS):
                sources = [known for known in flips if known.explains(_flips_of(difference, found))]
                found = found if sources else Diagnosis()
                allowed = allowed | {"signs"} if any(map(flips.get, sources)) else allowed
            is_accepted = found.is_accepted_by(allowed)
            if not is_accepted and (fixed - allowed).intersection(found.causes):
                note = note_on_fixed(found.causes, fixed, key)
                findings.append(Finding(difference, (), False, note))
                continue
            findings.append(Finding(difference, found.causes, is_accepted))
            self._remember_clusters(step, found.renumbering, findings[-1].allowed)
            if found.flips and difference.reference.array.ndim == 2:
                seen = replace(_flips_of(difference, found), of_whole_fit=reference.type == "list")
                self._remember_signs(step, seen, findings[-1].allowed)
        return findings

    def _counts(self, step: Step) -> set[int]:
        """Return the numbers of observations that a variance in this step may be of."""
        if step.height <= 1:  # it made or read its own data, or the recording does not tell
            return {*self.recording.sizes, *range(_FEWEST_UNSEEN, _MOST_UNSEEN)}
        groups = range(_FEWEST_UNSEEN, min(step.height, _MOST_UNSEEN))  # or a subset
        return {step.height, *(groups if step.rests_on(*_VARIANCES) else ())}

    def _relatives(self, step: Step) -> Sequence[Step]:
        if self.recording.has_every_step:
            return step.lineage()[::-1]
        # Without the steps, any earlier clustering may be the source. Signs are judged alone.
        for freedom in self._freedoms.values():
            freedom.flips.clear()
        return list(self._freedoms)

    def _remember_clusters(self, step: Step, found: Renumbering | None, allowed: bool) -> None:
        """Note a renumbering at this step, and at the call that made the clusters."""
        if found is None:
            return
        source = next((earlier for earlier in step.lineage() if earlier.calls & CLUSTERINGS), step)
        for noted in (step, source):
            freedom = self._freedoms.setdefault(noted, _Freedom())
            freedom.renumberings |= dict.fromkeys(found.variants(), allowed)

    def _remember_signs(self, step: Step, seen: _Flips, allowed: bool) -> None:
        """Note the first flips that are seen of a decomposition, at the call that made it."""
        source = next((s for s in step.lineage() if s.calls.intersection(DECOMPOSITIONS)), step)
        flips = self._freedoms.setdefault(source, _Freedom()).flips
        if all(known.of_whole_fit != seen.of_whole_fit for known in flips):
            flips[seen] = allowed

    def _keeps_signs(
        self, step: Step, reference: Value, path: str, earlier: Iterable[_Flips]
    ) -> Difference | None:
        """Note loadings or scores with R's signs. Return a difference if the others had not."""
        is_fit = not {"prcomp", "princomp"}.isdisjoint(reference.classes)
        axes = reference.components.get("rotation", reference.components.get("loadings"))
        matrix = axes if is_fit and axes else reference
        is_part = step.verb[:1] == "$" and step.verb[1:] in _AXES and step.rests_on(*DECOMPOSITIONS)
        if not (is_fit or is_part) or matrix.array.ndim != 2:
            return None
        seen = _Flips((False,) * matrix.array.shape[1], matrix.names[1], is_fit)
        self._remember_signs(step, seen, False)
        if is_fit or all(known.of_whole_fit or known.explains(seen) for known in earlier):
            return None
        text = "it has R's signs, but the loadings or scores before it are flipped; flip both alike"
        return Difference(path, "values", text, reference, reference)


def _diagnoses(
    step: Step, reference: Value, port: Value, differences: list[Difference], context: Context
) -> list[Diagnosis]:
    by_frame: dict[int, Diagnosis] = {}  # what explains a whole frame explains each column
    diagnoses = []
    for count, difference in enumerate(differences):
        frame = id(difference.frames[0]) if difference.frames else None
        if frame in by_frame:
            diagnoses.append(by_frame[frame])
            continue
        found = diagnose(difference, context) if count < _MOST_DIAGNOSED else Diagnosis()
        if frame is not None and found.is_of_frame:
            by_frame[frame] = found
        diagnoses.append(found)
    if all(found.causes for found in diagnoses):
        return diagnoses
    if tied_tree(step, reference, port):
        return [
            Diagnosis(("ties",)) if found.path.endswith(("$merge", "$height", "$order")) else other
            for found, other in zip(differences, diagnoses, strict=True)
        ]
    if len(differences) == 1 and (causes := tied_cut(step, reference, port)):
        return [Diagnosis(causes)]
    return diagnoses


def _flips_of(difference: Difference, found: Diagnosis) -> _Flips:
    names = (difference.frames or (difference.reference,))[0].names
    columns = names[1] if len(names) == 2 else None
    return _Flips(found.flips, columns if columns and len(columns) == len(found.flips) else None)


def _is_renumbered_throughout(
    reference: Value, port: Value, own: Renumbering, differences: list[Difference], path: str
) -> bool:
    """Tell whether no part of a result has stayed in R's order while its clusters moved."""
    differing = {difference.path for difference in differences}
    for name in PER_CLUSTER if own.variants() else ():
        theirs, ours = reference.components.get(name), port.components.get(name)
        if theirs is None or ours is None or not theirs.is_array or f"{path}${name}" in differing:
            continue
        ours = replace(ours.as_array(), names=(None,) * ours.as_array().array.ndim)
        bare = replace(theirs, names=(None, *theirs.names[1:]))
        moved = list(along_axes(bare, ours, [own]))
        was_agreeing = not compare(bare, ours).differences
        if was_agreeing and moved and all(compare(bare, other).differences for other in moved):
            return False
    return True


def _flips_together(
    reference: Value,
    port: Value,
    differences: list[Difference],
    diagnoses: list[Diagnosis],
    path: str,
) -> bool:
    """Tell whether a result's loadings and scores are flipped alike, and nothing else in it is."""
    flipped = {d.path: found.flips for d, found in zip(differences, diagnoses, strict=True)}
    axes = [
        f"{path}${name}"
        for name, part in reference.components.items()
        if name in _AXES and part.array.ndim == 2 and name in port.components
    ]
    if not axes or reference.type != "list":
        return True
    if any(flips and place not in axes for place, flips in flipped.items()):
        return not {"sdev", "values", "d", "stress"} & reference.components.keys()
    patterns = [{j for j, flip in enumerate(flipped.get(place, ())) if flip} for place in axes]
    shared = min(reference.components[place.rpartition("$")[2]].array.shape[1] for place in axes)
    sizes = reference.components.get("sdev", reference.components.get("d"))
    # A component of no variance has scores that are only noise, with no sign to flip.
    real = {j for j in range(shared) if not sizes or sizes.array[j] > 1e-8 * sizes.array[0]}
    return all(pattern & real == patterns[0] & real for pattern in patterns)
