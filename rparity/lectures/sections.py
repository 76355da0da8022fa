"""The lectures' sections: each port's statements, paired with those of its R script."""

import ast
import re
from dataclasses import dataclass
from pathlib import Path

from rparity.lectures.lessons import Lesson, lessons

LECTURES = {
    "clustering": "Clustering and dimension reduction",
    "unsupervised": "Unsupervised learning",
}
PORTS = Path(__file__).with_name("ports")
# A wheel carries the scripts inside this package; a checkout keeps them at its top.
_PACKED = Path(__file__).with_name("r_scripts")
R_SCRIPTS = _PACKED if _PACKED.is_dir() else Path(__file__).parents[2] / "r_scripts"

# A statement with the package loads before it. Lines that continue it are indented.
_R_STATEMENT = re.compile(r"^(?:(?:require|library)\(.*\n)*[^#\s].*(?:\n[ }].*)*", re.MULTILINE)
_SEED = re.compile(r"^(set[._]seed)\(1\)$", re.MULTILINE)


@dataclass(frozen=True)
class Step:
    r: str  # empty where R has no such function
    python: str
    trap: str = ""  # how the obvious Python goes wrong here


@dataclass(frozen=True)
class Section:
    name: str  # the file's stem, which starts with its lecture and its place there
    title: str
    note: str
    steps: tuple[Step, ...]
    seed: int

    @property
    def lesson(self) -> Lesson:
        return lessons()[self.name]

    @property
    def reading(self) -> str:
        """Return how to read the result, which the lesson says for seed 1."""
        if self.seed == 1:
            return self.lesson.reading
        caution = f"This text describes the results for seed 1. Seed {self.seed} may give others."
        return f"{caution}\n\n{self.lesson.reading}"

    @property
    def lecture(self) -> str:
        return LECTURES[self.name.partition("_")[0]]


def sections(seed: int = 1) -> list[Section]:
    """Return all sections, in the slides' order."""
    return [
        read_section(port, R_SCRIPTS / f"{port.stem}.R", seed)
        for port in sorted(PORTS.glob("*.py"))
    ]


def read_section(port: Path, script: Path, seed: int = 1) -> Section:
    """Pair a port's statements with those of its R script, if it has one."""

    def seeded(path: Path) -> str:
        return _SEED.sub(rf"\1({seed})", path.read_text(encoding="utf-8"))

    source = seeded(port)
    module = ast.parse(source)
    title, _, note = (ast.get_docstring(module) or "").partition("\n\n")
    statements, pending = [], []
    for node in module.body[1:]:
        pending.append(ast.get_source_segment(source, node) or "")
        if not isinstance(node, ast.Import | ast.ImportFrom):
            statements.append("\n".join(pending))
            pending = []
    in_r = _R_STATEMENT.findall(seeded(script)) if script.exists() else [""] * len(statements)
    traps = [""] * len(statements)
    if port.stem in lessons():
        for piece, trap in lessons()[port.stem].traps.items():
            traps[next(i for i, code in enumerate(statements) if piece in code)] = trap
    steps = tuple(Step(*parts) for parts in zip(in_r, statements, traps, strict=True))
    return Section(port.stem, title, " ".join(note.split()), steps, seed)
