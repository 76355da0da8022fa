"""Draw every plot in ``docs/gallery`` beside R's own, and write ``docs/gallery.md``.

Run it with ``python scripts/with_r.py python scripts/gallery.py [AREA ...]``.
"""

import ast
import io
import runpy
import subprocess
import sys
import tempfile
import warnings
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
from PIL import Image

from conformance.harness.case import Case
from conformance.harness.data import shared_data
from conformance.harness.live_r import harness, r, to_r
from conformance.harness.outcome import compile_code
from rparity import dev_off, set_seed

DOCS = Path(__file__).resolve().parent.parent / "docs"
HEIGHT = 440
SET_UP = """import numpy as np

from rparity import *

iris, mtcars, swiss, USArrests = map(data, ["iris", "mtcars", "swiss", "USArrests"])
animals, eurodist, ruspini, Zoo = map(data, ["animals", "eurodist", "ruspini", "Zoo"])
iris4 = iris.iloc[:, :4]
zoo15 = Zoo.iloc[:, :16].drop(columns="legs")
"""

_DRAW_IN_R = """function(code, data, seed, pattern, height) {
  png(pattern, height, height, res = height / 6.5)
  on.exit(dev.off())
  set.seed(seed)
  capture.output(suppressMessages(suppressWarnings({
    value <- eval(parse(text = code), list2env(data, parent = globalenv()))
    if (inherits(value, "ggplot")) print(value)
  })))
}"""


def drawn_by_r(case: Case) -> list[Image.Image]:
    if not case.r:
        return []
    data = {name: value for name, value in shared_data().items() if name in case.r} | case.data
    with tempfile.TemporaryDirectory() as folder:
        r(_DRAW_IN_R)(case.r, to_r(data), case.seed, f"{folder}/%02d.png", HEIGHT)
        return [Image.open(path).convert("RGB") for path in sorted(Path(folder).iterdir())]


def as_typed(case: Case) -> str:
    """Return a case's Python as a user would type it, without the cases' stand-ins for R."""

    class Plain(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> ast.expr:
            constants = {"TRUE": True, "FALSE": False, "NULL": None}
            return ast.Constant(constants[node.id]) if node.id in constants else node

        def visit_Call(self, node: ast.Call) -> ast.expr:
            self.generic_visit(node)
            return ast.List(node.args) if ast.unparse(node.func) == "c" else node

    code = ast.unparse(Plain().visit(ast.parse(case.port)))
    formatter = [sys.executable, "-m", "ruff", "format", "-"]
    return subprocess.run(formatter, input=code, capture_output=True, text=True, check=True).stdout


def drawn_by_us(code: str, seed: int) -> list[Image.Image]:
    names: dict[str, Any] = {}
    exec(SET_UP, names)
    set_seed(seed)
    with warnings.catch_warnings(action="ignore"), redirect_stdout(io.StringIO()):
        value = compile_code(code)(names)
        figures = [value.draw()] if hasattr(value, "layers") else map(plt.figure, plt.get_fignums())
        images = []
        for figure in figures:
            png = io.BytesIO()
            figure.savefig(png, dpi=HEIGHT / figure.get_figheight())
            images.append(Image.open(png).convert("RGB"))
    plt.close("all")
    dev_off()
    return images


def side_by_side(ours: list[Image.Image], theirs: list[Image.Image]) -> Image.Image:
    left = max(image.width for image in ours)
    size = left + HEIGHT * bool(theirs), HEIGHT * max(len(ours), len(theirs))
    sheet = Image.new("RGB", size, "white")
    for x, images in ((0, ours), (left, theirs)):
        for row, image in enumerate(images):
            sheet.paste(image, (x, row * HEIGHT))
    return sheet.quantize(96)


def main(areas: list[str]) -> None:
    plt.switch_backend("Agg")
    plt.rcParams["text.hinting"] = "none"  # at this size, hinting merges the strokes of "="
    harness()
    (DOCS / "images").mkdir(exist_ok=True)
    page = ["# Gallery", "rparity's plot is on the left and, where R has one, R's on the right."]
    page.append(f"Built by `{__doc__.split('``')[-2].removesuffix(' [AREA ...]')}`.")
    page += ["The examples use these names:", f"```python\n{SET_UP}```"]
    for source in sorted((DOCS / "gallery").glob("*.py")):
        page.append(f"## {source.stem.capitalize()}")
        for number, case in enumerate(runpy.run_path(str(source))["GALLERY"], start=1):
            name = f"images/{source.stem}-{number}.png"
            code = as_typed(case)
            if not areas or source.stem in areas:
                side_by_side(drawn_by_us(code, case.seed), drawn_by_r(case)).save(
                    DOCS / name, optimize=True
                )
            page += [f"```python\n{code}```", f"![The plot of the code above]({name})"]
    (DOCS / "gallery.md").write_text("\n\n".join(page) + "\n")


if __name__ == "__main__":
    main(sys.argv[1:])
