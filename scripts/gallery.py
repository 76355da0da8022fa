"""Draw every plot in ``docs/gallery`` beside R's own, and write ``docs/gallery.md``.

Run it with ``python scripts/with_r.py python scripts/gallery.py [AREA ...]``.
"""

import copy
import io
import runpy
import sys
import tempfile
import warnings
from contextlib import redirect_stdout
from pathlib import Path

import matplotlib.pyplot as plt
from PIL import Image

from conformance.harness.case import Case
from conformance.harness.data import shared_data
from conformance.harness.live_r import harness, r, to_r
from conformance.harness.outcome import compile_code, namespace
from rparity import par, set_seed

DOCS = Path(__file__).resolve().parent.parent / "docs"
HEIGHT = 440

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


def drawn_by_us(case: Case) -> list[Image.Image]:
    set_seed(case.seed)
    with warnings.catch_warnings(action="ignore"), redirect_stdout(io.StringIO()):
        value = compile_code(case.port)(namespace(copy.deepcopy(shared_data() | case.data)))
        figures = [value.draw()] if hasattr(value, "layers") else map(plt.figure, plt.get_fignums())
        images = []
        for figure in figures:
            png = io.BytesIO()
            figure.savefig(png, dpi=HEIGHT / figure.get_figheight())
            images.append(Image.open(png).convert("RGB"))
    plt.close("all")
    par(mfrow=(1, 1), cex=1, mar=())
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
    for source in sorted((DOCS / "gallery").glob("*.py")):
        page.append(f"## {source.stem.capitalize()}")
        for number, case in enumerate(runpy.run_path(str(source))["GALLERY"], start=1):
            name = f"images/{source.stem}-{number}.png"
            if not areas or source.stem in areas:
                side_by_side(drawn_by_us(case), drawn_by_r(case)).save(DOCS / name, optimize=True)
            page += [f"```python\n{case.port}\n```", f"![The plot of the code above]({name})"]
    (DOCS / "gallery.md").write_text("\n\n".join(page) + "\n")


if __name__ == "__main__":
    main(sys.argv[1:])
