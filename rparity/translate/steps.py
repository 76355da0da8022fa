"""A script as a list of steps: one for each of R's top-level statements."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from rparity.files.text import CannotRun
from rparity.translate.emit.scope import Facts, Script
from rparity.translate.emit.statements import Statements, Use
from rparity.translate.python_tree import Choice, names_read, names_set
from rparity.translate.record import Untranslatable
from rparity.translate.syntax.documents import Block
from rparity.translate.syntax.parser import parse
from rparity.translate.syntax.tree import Call, Constant, Node, assigned_names, walk

LARGEST = 1_000_000  # characters of R code; a long lab has 20,000
_PLOT = "the plot"  # stands among the variables for the current base plot
_FILE = "the file"  # and this, with its name, for one that the lab writes or reads


@dataclass
class Step:
    block: int  # which of the document's blocks it stands in
    line: int
    source: str = ""  # its R code
    remarks: list[ast.stmt] = field(default_factory=list)  # the comments before it
    body: list[ast.stmt] = field(default_factory=list)
    flag: str | None = None  # why it is not translated
    waits: str | None = None  # why it cannot run until an earlier one is
    reads: set[str] = field(default_factory=set)  # also through the functions that it calls
    sets: set[str] = field(default_factory=set)

    @property
    def runs(self) -> bool:
        return bool(self.body) and self.flag is None and self.waits is None


@dataclass(frozen=True)
class Job:
    """All that a translation starts from."""

    blocks: list[Block]
    folder: Path  # where the lab finds its files
    is_snippet: bool = False
    exports: Path | None = None  # where the data sets that R exports are written


def exact_steps(job: Job) -> tuple[list[Step], Script]:
    """Parse a script or a document's chunks, and write the exact draft."""
    if (size := sum(len(block.text) for block in job.blocks if block.is_code)) > LARGEST:
        raise CannotRun(f"the R code has {size:,} characters; the limit is {LARGEST:,}")
    sources = {
        number: "\n" * (block.first_line - 1) + block.text
        for number, block in enumerate(job.blocks)
        if block.is_code
    }
    parsed = {number: parse(source) for number, source in sources.items()}
    every = [node for nodes, _ in parsed.values() for node in nodes]
    script = Script(job.folder, job.is_snippet)
    script.take_in(every)
    writer = Statements(script)
    steps: list[Step] = []
    for number, (nodes, comments) in parsed.items():
        block = job.blocks[number]
        writer.comments.extend(comments)
        writer.line = block.first_line - 1
        for node in nodes:
            steps += _steps_of(node, sources[number], number, block.doubt, writer)
        closing = Step(number, block.first_line, remarks=writer.remarks_before(10**9))
        closing.flag = block.doubt if not nodes else None
        steps.append(closing)
    _note_reads(steps)
    mark_waiting(steps)
    return steps, script


def mark_waiting(steps: list[Step]) -> None:
    """Mark each step that needs what a flagged one would have made."""
    flagged = [step for step in steps if step.flag]
    for step, (name, cause) in dependents(steps, flagged):
        what = name if name.startswith((_PLOT, _FILE)) else f"`{name}`"
        step.waits = None if step.flag else f"it needs {what} from R line {cause.line}"


def dependents(steps: list[Step], lost: list[Step]) -> Iterator[tuple[Step, tuple[str, Step]]]:
    """Yield each step that needs the `lost` ones, with a name that it needs and the step behind."""
    missing: dict[str, Step] = {}
    lost_ids = set(map(id, lost))
    for step in steps:
        needed = sorted(step.reads & missing.keys())
        if id(step) in lost_ids:
            missing |= dict.fromkeys(step.sets, step)
        elif needed:
            yield step, (needed[0], missing[needed[0]])
            missing |= dict.fromkeys(step.sets, missing[needed[0]])
        else:
            missing = {name: cause for name, cause in missing.items() if name not in step.sets}


def choices(step: Step) -> Iterator[Choice]:
    return (node for tree in step.body for node in ast.walk(tree) if isinstance(node, Choice))


def _steps_of(
    node: Node, source: str, block: int, doubt: str | None, writer: Statements
) -> list[Step]:
    """Return a statement's step, after those that load the data sets that it needs."""
    assert node.span
    scope, span = writer.scope, node.span
    step = Step(block, span.line, source[span.start : span.end], writer.remarks_before(span.line))
    made = dict(scope.made)
    try:
        if doubt:
            raise Untranslatable(doubt)
        step.body = writer.commented(node, scope, Use.PRINTED)
    except Untranslatable as reason:
        step.flag = str(reason)
        scope.made = made | dict.fromkeys(assigned_names(node), Facts())
        scope.script.loads.clear()
        writer.skip_to(span.end_line)
    spellings = scope.script.spellings
    step.sets = {spellings[name] for name in assigned_names(node) if name in spellings}
    step.sets |= names_set(step.body)
    drawn = [record.draws for inner in walk(node, False) if (record := scope.record(inner))]
    if "plot" in drawn or (step.flag and not step.sets and "overlay" not in drawn):
        step.sets.add(_PLOT)
    elif "overlay" in drawn:
        step.reads.add(_PLOT)
    for inner in walk(node, False):
        if isinstance(inner, Call) and (record := scope.record(inner)):
            step.sets |= _file_of(inner, record.writes)
            step.reads |= _file_of(inner, record.reads)
    loads = [Step(block, span.line, body=[s], sets=names_set([s])) for s in scope.script.loads]
    scope.script.loads.clear()
    if loads:
        loads[0].remarks, step.remarks = step.remarks, []
    return [*loads, step]


def _file_of(node: Call, parameter: str | None) -> set[str]:
    """Return the file that a call names in quotes, as it stands among the variables."""
    given = [value for name, value in node.arguments if parameter and name in (parameter, None)]
    texts = [v.value for v in given if isinstance(v, Constant) and isinstance(v.value, str)]
    return {f"{_FILE} {text!r}" for text in texts[:1]}


def _note_reads(steps: list[Step]) -> None:
    """Note what each step reads and sets. A function does both when it is called."""
    functions: dict[str, tuple[set[str], set[str]]] = {}
    for step in steps:
        defined = [tree for tree in step.body if isinstance(tree, ast.FunctionDef)]
        for tree in defined:
            functions[tree.name] = names_read([tree]), names_set([tree]) - {tree.name}
            step.sets -= functions[tree.name][1]
        pending = names_read(tree for tree in step.body if tree not in defined)
        while pending:
            step.reads |= pending
            called = [functions[name] for name in pending if name in functions]
            step.sets = step.sets.union(*(sets for _, sets in called))
            pending = set().union(*(reads for reads, _ in called)) - step.reads
