"""Every right port that we have, with R's recording of its lab."""

import tempfile
import tomllib
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from conformance.harness.scripts import LAB_PAIRS, LECTURE_PAIRS
from rparity.cli import settings_from
from rparity.verify.checking import trace_here
from rparity.verify.port import Port, Trace
from rparity.verify.recording import Recording, read_recording, record_lab
from rparity.verify.settings import Settings

_ROOT = Path(__file__).parents[2]


@dataclass(frozen=True)
class RightPort:
    name: str
    recording: Callable[[], Recording]  # R runs once, when it is first needed
    code: str
    settings: Settings  # what it needs in order to pass
    follows_r: bool  # statement by statement, as a draft does

    def trace(self, port: Port) -> Trace:
        with warnings.catch_warnings(action="ignore"):
            return trace_here(self.recording(), port)


@cache
def recorded(code: str, suffix: str = ".R") -> Recording:
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, f"lab{suffix}")
        script.write_text(code, encoding="utf-8")
        return record_lab(script)


def _own_ports() -> list[RightPort]:
    stored = _ROOT / "tests" / "lectures" / "recorded"
    sources = [partial(read_recording, stored / f"{r.stem}.json") for r, _ in LECTURE_PAIRS]
    sources += [partial(record_lab, script) for script, _ in LAB_PAIRS]
    return [
        RightPort(r.stem, cache(source), port.read_text("utf-8"), Settings(), True)
        for (r, port), source in zip(LECTURE_PAIRS + LAB_PAIRS, sources, strict=True)
    ]


def _library_ports() -> list[RightPort]:
    labs = tomllib.loads((_ROOT / "conformance" / "labs" / "library_ports.toml").read_text("utf-8"))
    preamble, settings = labs.pop("preamble"), settings_from(["--allow", "signs,labels,ties"])
    return [
        RightPort(f"{name}-{number}", partial(recorded, lab["r"]), preamble + code, settings, False)
        for name, lab in labs.items()
        for number, code in enumerate(lab["ports"], start=1)
    ]


OWN_PORTS = _own_ports()
LIBRARY_PORTS = _library_ports()
