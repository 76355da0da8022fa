"""Recordings: R's results in a JSON file. docs/recordings.md describes the format."""

import base64
import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any

from rparity.files.text import CannotRun, check_destination, read_text, write_whole
from rparity.numerics.types import Floats
from rparity.verify.from_r import from_r
from rparity.verify.roles import with_roles
from rparity.verify.rscript import run_reference
from rparity.verify.settings import Settings
from rparity.verify.steps import Step, read_steps, unseeded
from rparity.verify.value import Value

FORMAT = "rparity recording"
VERSION = 2
_MALFORMED = (LookupError, TypeError, AttributeError, ValueError, OverflowError, RecursionError)


@dataclass(frozen=True)
class Recording:
    """What an R script did, statement by statement."""

    steps: list[Step]
    variables: dict[str, Value]  # those that R had at the end
    r_version: str
    packages: dict[str, str] = field(default_factory=dict)
    system: dict[str, str] = field(default_factory=dict)  # platform, lapack, blas and collation
    files: tuple[str, ...] = ()  # the data files, from the script's folder
    rubric: Settings = field(default_factory=Settings)
    has_every_step: bool = True  # version 1 has only each variable's last value

    @cached_property
    def histories(self) -> dict[str, list[Value]]:
        """Return the values that each variable had, in order."""
        found: dict[str, list[Value]] = {}
        for step in self.steps:
            for name, value in step.sets.items():
                found.setdefault(name, []).append(value)
        return found

    @cached_property
    def last_steps(self) -> dict[str, Step]:
        """Return the step that gave each variable its last value."""
        return {name: step for step in self.steps for name in step.sets}

    @cached_property
    def sizes(self) -> frozenset[int]:
        """Return every length and extent that occurs in the variables."""
        arrays = (array for value in self.variables.values() for array in value.arrays())
        return frozenset(size for value in arrays for size in value.array.shape)

    @property
    def printed_lines(self) -> list[int]:
        """Return the lines whose results were shown, but not kept in a variable."""
        return [step.line for step in self.steps if (step.prints or step.text) and not step.echo]

    @property
    def unseeded_line(self) -> int | None:
        """Return the first line that drew random numbers before any ``set.seed``."""
        return min((step.line for step in unseeded(self.steps)), default=None)


def record_lab(
    script: Path, timeout: float = 600, rscript: Path | None = None, keep_going: bool = False
) -> Recording:
    """Run an R script or document. With `keep_going`, a statement that fails does not end it."""
    return _from_version_2(run_reference(script, timeout, rscript, keep_going))


def record(
    script: Path,
    output: Path,
    *,
    force: bool,
    timeout: float,
    rubric: Settings | None = None,
    rscript: Path | None = None,
    keep_going: bool = False,
) -> Recording:
    """Run an R script, and store its results and the rubric in `output`."""
    check_destination(output, force, script)
    found = run_reference(script, timeout, rscript, keep_going)
    source = {"name": script.name, "sha256": hashlib.sha256(script.read_bytes()).hexdigest()}
    header = {"format": FORMAT, "version": VERSION, "script": source}
    content = header | {"rubric": (rubric or Settings()).to_json()} | found
    recording = _from_version_2(content)
    recording.rubric.check(recording.histories)
    write_whole(output, _as_bytes(content))
    return recording


def read_recording(path: str | os.PathLike[str]) -> Recording:
    """Read a stored recording. Nothing in it is run.

    Parameters
    ----------
    path : str or path
        A file from ``rparity record``.

    Returns
    -------
    Recording
        R's results, to hand to `assert_matches_r` so that the file is read only once.
    """
    try:
        content = json.loads(read_text(Path(path)))
    except (ValueError, RecursionError) as error:
        raise CannotRun(f"{path} is cut short or is not JSON: {error}") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise CannotRun(f"{path} is not a recording; make one with `rparity record`")
    version = content.get("version")
    if type(version) is int and version > VERSION:
        raise CannotRun(
            f"{path} has format version {version}, and this rparity reads up to {VERSION}; "
            "upgrade rparity"
        )
    try:
        if version not in (1, 2):
            raise ValueError(f"its version is {version!r}")
        return _from_version_1(content) if version == 1 else _from_version_2(content)
    except _MALFORMED as error:
        raise CannotRun(f"{path} is malformed ({type(error).__name__}: {error})") from None


def load_reference(path: Path, timeout: float, rscript: Path | None = None) -> Recording:
    """Read a recording, or run an R script or document."""
    if path.suffix.lower() == ".json":
        return read_recording(path)
    return record_lab(path, timeout, rscript)


def _from_version_2(content: Mapping[str, Any]) -> Recording:
    steps = list(read_steps(content["steps"], [from_r(node) for node in content["values"]]))
    last = {name: value for step in steps for name, value in step.sets.items()}
    kept = set(content["variables"])
    return Recording(
        steps,
        variables={name: value for name, value in last.items() if name in kept},
        r_version=str(content["R"]),
        packages={name: str(version) for name, version in content["packages"].items()},
        system={key: str(content[key]) for key in ("platform", "lapack", "blas", "collation")},
        files=tuple(map(_inside_folder, content["files"])),
        rubric=Settings.from_json(content.get("rubric", {})),
    )


def _from_version_1(content: Mapping[str, Any]) -> Recording:
    """Make a step of each variable, of each printed line, and of the first unseeded draw."""
    entries, first_draw = content["variables"], content["unseeded_line"]
    variables = {name: with_roles(from_r(entry["value"]), None) for name, entry in entries.items()}
    # It does not tell what a statement read, which may have been any of the variables.
    parts = (part for value in variables.values() for part in value.arrays())
    size = max((part.largest() * part.array.size**0.5 for part in parts), default=0.0)
    steps = [
        Step(int(entries[name]["line"]), {name: value}, size=size)
        for name, value in variables.items()
    ]
    steps += [Step(int(line), {}, (Value("printed value"),)) for line in content["printed_lines"]]
    if first_draw is not None:
        steps.append(Step(int(first_draw), {}, draws=True))
        for step in steps:
            step.draws = step.line >= int(first_draw)
    packages = {name: str(version) for name, version in content.get("packages", {}).items()}
    return Recording(steps, variables, str(content["R"]), packages, has_every_step=False)


def _inside_folder(name: str) -> str:
    for path in (PurePosixPath(name), PureWindowsPath(name)):
        if path.anchor or ".." in path.parts:
            raise ValueError(f"the data file {name!r} lies outside the lab's folder")
    return name


def _as_bytes(content: Mapping[str, Any]) -> bytes:
    """Give each field, step and value a line, so that two recordings can be compared by diff."""
    packed: list[bytes] = []

    def set_aside(numbers: Floats) -> dict[str, None]:  # json is slow to copy a long string
        packed.append(base64.b64encode(numbers.data))
        return {"base64": None}

    def as_json(item: Any) -> str:
        return json.dumps(item, ensure_ascii=False, separators=(",", ":"), default=set_aside)

    def as_lines(items: Iterable[Any]) -> str:
        return "[\n" + ",\n".join(map(as_json, items)) + "\n]"

    fields = (
        f'"{key}":{as_lines(part) if key in ("steps", "values") else as_json(part)}'
        for key, part in content.items()
    )
    first, *rest = ("{\n" + ",\n".join(fields) + "\n}\n").encode().split(b'{"base64":null}')
    pieces = [first]
    for numbers, text in zip(packed, rest, strict=True):
        pieces += [b'{"base64":"', numbers, b'"}', text]
    return b"".join(pieces)
