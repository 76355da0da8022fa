"""Recordings: R's values in a JSON file. docs/recordings.md describes the format."""

import hashlib
import json
import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from rparity.files.text import CannotRun, check_destination, read_text, write_whole
from rparity.verify.from_r import from_r
from rparity.verify.processes import run_reference
from rparity.verify.value import Value

FORMAT = "rparity recording"
VERSION = 1
_MALFORMED = (LookupError, TypeError, AttributeError, ValueError, OverflowError, RecursionError)


@dataclass(frozen=True)
class Recording:
    """What an R script left behind."""

    variables: dict[str, Value]
    lines: dict[str, int]  # where each variable got its last value
    printed_lines: list[int]  # statements whose results were shown but not kept
    unseeded_line: int | None  # the first use of random numbers before any set.seed
    r_version: str

    @cached_property
    def sizes(self) -> frozenset[int]:
        """Return every length and extent that occurs in the variables."""
        return _sizes(self.variables.values())

    @classmethod
    def of(cls, content: dict[str, Any]) -> "Recording":
        variables, unseeded = content["variables"], content["unseeded_line"]
        return cls(
            variables={name: from_r(entry["value"]) for name, entry in variables.items()},
            lines={name: int(entry["line"]) for name, entry in variables.items()},
            printed_lines=[int(line) for line in content["printed_lines"]],
            unseeded_line=None if unseeded is None else int(unseeded),
            r_version=str(content["R"]),
        )


def record(script: Path, output: Path, *, force: bool, timeout: float) -> Recording:
    """Run an R script and store its variables in `output`."""
    check_destination(output, force, script)
    found = run_reference(script, timeout)
    source = {"name": script.name, "sha256": hashlib.sha256(script.read_bytes()).hexdigest()}
    header: dict[str, Any] = {"format": FORMAT, "version": VERSION, "script": source} | found
    variables = header.pop("variables")
    # A line for each field and each variable, so that two recordings can be compared by diff.
    fields = [_member(name, value) for name, value in header.items()]
    entries = ",\n".join(_member(name, entry) for name, entry in variables.items())
    write_whole(output, "{\n" + ",\n".join([*fields, f'"variables":{{\n{entries}\n}}']) + "\n}\n")
    return Recording.of(found)


def read_recording(path: str | os.PathLike[str]) -> Recording:
    """Read a stored recording. Nothing in it is run.

    Parameters
    ----------
    path : str or path
        A file from ``rparity record``.

    Returns
    -------
    Recording
        R's variables, to hand to `assert_matches_r` so that the file is read only once.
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
        if version != VERSION:
            raise ValueError(f"its version is {version!r}")
        return Recording.of(content)
    except _MALFORMED as error:
        raise CannotRun(f"{path} is malformed ({type(error).__name__}: {error})") from None


def load_reference(path: Path, timeout: float) -> Recording:
    """Read a recording, or run an R script or document."""
    if path.suffix.lower() == ".json":
        return read_recording(path)
    return Recording.of(run_reference(path, timeout))


def _member(name: str, value: Any) -> str:
    return json.dumps({name: value}, ensure_ascii=False, separators=(",", ":"))[1:-1]


def _sizes(values: Iterable[Value]) -> frozenset[int]:
    return frozenset().union(*({*value.array.shape, *_sizes(value.items)} for value in values))
