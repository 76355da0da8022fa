"""Run the exact draft, choose plain forms, and take back each one that changes any step."""

import ast
import copy
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from rparity.numerics.stream import random_seed, set_random_seed
from rparity.translate.layout import laid_out
from rparity.translate.plain.operand import InPlace
from rparity.translate.python_tree import compiled, exact, names_read
from rparity.translate.steps import Step, choices, dependents, mark_waiting
from rparity.translate.trial.failures import cause_of
from rparity.translate.trial.plain_tree import plain_body
from rparity.translate.trial.runs import Outcome, Run, does_the_same
from rparity.translate.trial.sameness import CLOSE, SAME
from rparity.translate.trial.sandbox import Sandbox, Unavailable
from rparity.translate.trial.sites import SYNTAX, Level, Site, Sites
from rparity.values.options import DEFAULTS, OPTIONS

_ROUNDS = 4  # of choosing and confirming, before the exact draft is left as it is
_FEW, _QUICK = 10, 0.5  # forms are given back one by one if so few run in so many seconds


@dataclass
class Trial:
    steps: list[Step]
    sandbox: Sandbox
    starting: Callable[[int], None]
    stops: list[tuple[int, str]] = field(default_factory=list)  # where it left steps out, and why
    expected: dict[int, Outcome] = field(default_factory=dict)  # for the steps that it reached
    unsteady: set[int] = field(default_factory=set)  # those that differ from run to run

    def __post_init__(self) -> None:
        used = names_read(exact(tree) for step in self.steps for tree in step.body)
        self._library = self.sandbox.names(used)

    def simplified(self, too_costly: list[int]) -> list[list[ast.stmt]]:
        """Return each step's plainest confirmed body. Those `too_costly` do not run."""
        self._run_exact(too_costly)
        self._run = Run(self.sandbox, dict(self._library), self.starting)
        self.sites = Sites(dict(self._library), self._run.output)
        self._watched = {
            n: compiled([*map(self.sites.watched, self.steps[n].body)]) for n in self.expected
        }
        for _ in range(_ROUNDS):
            self._choose()
            bodies = [plain_body(step.body, self.sites) for step in self.steps]
            if (wrong := self._first_difference(bodies)) is None:
                return bodies
            self._take_back_after_confirming(wrong)
        return [plain_body(step.body, None) for step in self.steps]

    def _run_exact(self, too_costly: list[int]) -> None:
        """Note what each step does. One that fails is flagged, and the rest run on without it."""
        run = Run(self.sandbox, dict(self._library), self.starting)
        self._first_stream = random_seed()
        lost = [self.steps[number] for number in too_costly]
        left_out = {id(later) for later, _ in dependents(self.steps, lost)}
        for number, step in enumerate(self.steps):
            if not step.runs or id(step) in left_out or number in too_costly:
                continue
            before = dict(run.names)
            try:
                self.expected[number] = run.step(number, compiled([*map(exact, step.body)]))
                continue
            except Unavailable as cause:
                self.stops.append((step.line, str(cause)))
                lost.append(step)
            except Exception as error:
                if type(error) is NameError and self._is_given(error.name):
                    self.stops.append((step.line, f"the code does not make {error.name}"))
                    lost.append(step)
                else:
                    step.flag = f"the trial run stopped here: {cause_of(error)}"
                    mark_waiting(self.steps)
            left_out = {id(later) for later, _ in dependents(self.steps, lost)}
            run.names.clear()
            run.names.update(before)
            self._go_back_to(number)

    def _is_given(self, name: str | None) -> bool:
        """Tell whether a name is one that a snippet takes for granted."""
        nodes = (node for step in self.steps for tree in step.body for node in ast.walk(tree))
        stored = (n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store))
        return name not in {None, *stored} and not any(name in step.sets for step in self.steps)

    def _go_back_to(self, number: int) -> None:
        """Give the random stream and R's options the state that they had before a step."""
        last = max((n for n in self.expected if n < number), default=None)
        set_random_seed(self._first_stream if last is None else self.expected[last].stream)
        OPTIONS.update(DEFAULTS if last is None else self.expected[last].options)

    def _choose(self) -> None:
        """Run every step with its sites at work, and mend each step that then differs."""
        self.sandbox.shows_ggplots = False
        self._run.names = dict(self.sites.values)
        self._states: dict[int, dict[str, Any]] = {}
        self._not_same: dict[int, set[str]] = {}  # the variables that a step left merely close
        for site in self.sites:
            site.forget()
        for number in self.expected:
            self._states[number] = dict(self._run.names)
            if not (self._agrees(number, number) or self._mended(number)):
                self._give_up(number)

    def _agrees(self, first: int, last: int) -> bool:
        """Run the steps from `first` to `last` afresh, and tell whether all agree."""
        self._run.names.clear()
        self._run.names.update(self._states[first])
        self._go_back_to(first)
        for site in self.sites:
            if site.steps and site.steps[0] >= first:
                site.forget()
        for number in (n for n in self.expected if first <= n <= last):
            self._states[number] = dict(self._run.names)
            self.sites.step, expected = number, self.expected[number]
            try:
                outcome = self._run.step(number, self._watched[number])
            except Exception:
                return False
            if number in self.unsteady:
                self._adopt(self._run, number)
                continue
            found = self._run.likenesses(expected.changed)
            self._not_same[number] = {name for name, its in found.items() if its > SAME}
            if max(found.values(), default=SAME) > CLOSE or not does_the_same(expected, outcome):
                return False
        return True

    def _mended(self, number: int) -> bool:
        """Hold ever more sites to a stricter level until a step agrees.

        A remedy that leaves an index or an operator exact is taken only if the next is no better.
        """
        remedies = self._remedies(number)
        starts = [min(site.steps[0] for site in suspects) for _, suspects in remedies]
        plain = [site for site in self.sites if site.chosen and site.node.function in SYNTAX]
        working: list[tuple[int, int]] = []  # how many of those each leaves exact, and its place
        earliest = number
        for place, (level, suspects) in enumerate(remedies):
            earliest = min(earliest, starts[place])
            old = _held_to(level, suspects)
            if self._agrees(earliest, number):
                lost = sum(site.chosen is None and site.calls > 0 for site in plain)
                if not lost:
                    self._give_back(old, earliest, number)
                    return True
                working.append((lost, place))
            for site, its_level in old.items():
                site.level = its_level
            if working and place > working[0][1]:
                break
        old = _held_to(*remedies[min(working)[1]]) if working else {}
        if agrees := self._agrees(earliest, number):
            self._give_back(old, earliest, number)
        return agrees

    def _remedies(self, number: int) -> list[tuple[Level, list[Site]]]:
        found: list[tuple[Level, list[Site]]] = []
        for level in (Level.STRICT, Level.OFF):
            own, near, every = self._rings(number, level)
            inputs = [site for site in near if site not in own]
            for suspects in (own, inputs, near, every):
                found += [(level, suspects)] if suspects and (level, suspects) not in found else []
        return found

    def _give_back(self, old: dict[Site, Level], first: int, last: int) -> None:
        """Give each suspect its old level again, unless it is to blame."""
        seconds = sum(outcome.seconds for n, outcome in self.expected.items() if first <= n <= last)
        if not 1 < len(old) <= _FEW or seconds > _QUICK:
            return
        agrees = True
        for site, level in old.items():
            stricter, site.level = site.level, level
            if not (agrees := self._agrees(first, last)):
                site.level = stricter
        if not agrees:
            self._agrees(first, last)

    def _rings(self, number: int, level: Level) -> Iterator[list[Site]]:
        """Yield the sites of a step, then with those that made its inputs, then with all before."""
        rings = [{number}]
        while wider := self._sources(rings[-1], only_close=level is Level.STRICT) - rings[-1]:
            rings.append(rings[-1] | wider)
        for steps in (rings[0], rings[:2][-1], rings[-1]):
            sites = [s for s in self.sites if steps.intersection(s.steps) and s.level < level]
            yield [s for s in sites if (s.is_doubtful if level is Level.STRICT else s.chosen)]

    def _sources(self, numbers: set[int], only_close: bool) -> set[int]:
        """Return the steps that last set the variables that some steps read."""
        found = set()
        for number in numbers:
            for name in self.steps[number].reads:
                setters = [
                    n for n in self.expected if n < number and name in self.expected[n].changed
                ]
                if setters and (not only_close or name in self._not_same.get(setters[-1], ())):
                    found.add(setters[-1])
        return found

    def _give_up(self, number: int) -> None:
        """Keep a step exact, with all that it rests on. One that differs even so goes unchecked."""
        sources = {number}
        while wider := self._sources(sources, only_close=False) - sources:
            sources |= wider
        first = min(sources)
        _held_to(Level.OFF, self._sites_of(sources))
        if self._agrees(first, number):
            return
        old = _held_to(Level.OFF, self._sites_of(range(first, number)))  # the steps in between too
        if self._agrees(first, number):
            return
        for site, level in old.items():
            site.level = level
        self.unsteady.add(number)
        self._agrees(first, number)
        self._adopt(self._run, number)

    def _sites_of(self, numbers: Iterable[int]) -> list[Site]:
        return [self.sites.of(node) for number in numbers for node in choices(self.steps[number])]

    def _adopt(self, run: Run, number: int) -> None:
        expected = self.expected[number]
        values = {name: value for name, value in expected.changed.items() if not callable(value)}
        run.names.update(copy.deepcopy(values))  # in one copy, so that shared values stay shared
        set_random_seed(expected.stream)

    def _first_difference(self, bodies: list[list[ast.stmt]]) -> int | None:
        """Run the plain draft's very text, and return the first step that is not the same."""
        self.sandbox.shows_ggplots = True
        run = Run(self.sandbox, dict(self._library), self.starting)
        variables: dict[str, Any] = {}
        for number, expected in self.expected.items():
            variables |= expected.changed
            self._go_back_to(number)
            try:
                outcome = run.step(
                    number, compile("\n".join(laid_out(bodies[number])), "<draft>", "exec")
                )
            except Exception:
                return number
            if number in self.unsteady:
                self._adopt(run, number)
                continue
            # A change in place may reach any variable that shares the memory.
            found = run.likenesses(variables if self._in_place(number) else expected.changed)
            if max(found.values(), default=SAME) > CLOSE or not does_the_same(expected, outcome):
                return number
        return None

    def _in_place(self, number: int) -> list[Site]:
        return [s for s in self.sites if number in s.steps and isinstance(s.chosen, InPlace)]

    def _take_back_after_confirming(self, number: int) -> None:
        rings = [self._in_place(number), *self._rings(number, Level.OFF)]
        for site in next(filter(None, rings), []):
            site.level = Level.OFF


def _held_to(level: Level, sites: list[Site]) -> dict[Site, Level]:
    """Set the level of some sites, and return the levels that they had."""
    old = {site: site.level for site in sites}
    for site in sites:
        site.level = level
    return old
