"""Write the bundled data sets and their catalogue from R's own copies.

Run it as ``python scripts/with_r.py python scripts/export_datasets.py``.
"""

import csv
import json
from pathlib import Path
from typing import Any

from rpy2.robjects import r

FOLDER = Path(__file__).resolve().parent.parent / "rparity" / "datasets"
# Where two packages use one name, `data` takes the first unless it is given a package.
SETS = {
    "datasets": """ability.cov airquality attitude cars eurodist faithful Harman23.cor Harman74.cor
        iris LifeCycleSavings longley mtcars penguins precip quakes rock stackloss state.abb
        state.area state.center state.division state.name state.region state.x77 swiss trees
        USArrests UScitiesD USJudgeRatings women""",
    "cluster": "agriculture animals chorSub flower plantTraits pluton ruspini votes.repub xclara",
    "MASS": "Animals biopsy Boston Cars93 crabs fgl geyser mammals UScereal",
    "factoextra": "decathlon2 housetasks multishapes poison",
    "FactoMineR": "decathlon",
    "mlbench": "Zoo",
    "palmerpenguins": "penguins",
}
# This project's own table, which R does not have.
EXAM = {
    "form": "frame",
    "rows": "names",
    "columns": {f"Q{number}": "integer" for number in range(1, 7)},
}

load = r("""function(name, package) {
    if (package == "datasets") return(getExportedValue(package, name))
    found <- new.env()
    data(list = name, package = package, envir = found)
    found[[name]]
}""")
form_of = r("""function(x) {
    if (is.data.frame(x)) "frame" else if (inherits(x, "dist")) "dist"
    else if (is.matrix(x)) "matrix" else if (is.list(x)) "list" else "vector"
}""")
columns_of = r("""function(x) {
    if (inherits(x, "dist")) x <- as.matrix(x)
    if (is.null(dim(x))) list(value = x) else as.list(as.data.frame(x))
}""")
rows_of = r("""function(x) {
    if (inherits(x, "dist")) return("names")
    if (!is.data.frame(x)) return(if (is.null(c(names(x), rownames(x)))) "none" else "names")
    if (.row_names_info(x) < 0) "none"
    else if (identical(attr(x, "row.names"), seq_len(nrow(x)))) "numbers" else "names"
}""")
row_names_of = r("function(x) if (is.null(dim(x))) labels(x) else rownames(x)")
texts_of = r("""function(x) {
    ifelse(is.na(x), "", if (is.double(x)) sprintf("%.17g", x) else as.character(x))
}""")


def column_type(column: Any) -> Any:
    if r["is.factor"](column)[0]:
        return {"levels": list(r["levels"](column)), "ordered": bool(r["is.ordered"](column)[0])}
    return r["typeof"](column)[0]


def cells(column: Any) -> list[str]:
    """Return the values as text, with the fewest digits that give R's bits back."""
    texts = list(texts_of(column))
    if column_type(column) == "double":
        return [text and repr(float(text)).removesuffix(".0") for text in texts]
    return texts


def export(value: Any, stem: str) -> dict[str, Any]:
    """Write a value's file, or one for each component of a list, and return its layout."""
    form = form_of(value)[0]
    if form == "list":
        parts = {name: export(part, f"{stem}-{name}") for name, part in value.items()}
        return {"form": form, "components": parts}
    columns = dict(columns_of(value).items())
    rows = rows_of(value)[0]
    table = [[name, *cells(column)] for name, column in columns.items()]
    if rows == "names":
        table.insert(0, ["", *row_names_of(value)])
    path = FOLDER / "tables" / f"{stem}.csv"
    path.parent.mkdir(exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(zip(*table, strict=True))
    types = {name: column_type(column) for name, column in columns.items()}
    layout = {"form": form, "rows": rows, "columns": types}
    if form == "dist":
        flags = [name for name in ("Diag", "Upper") if name in value.list_attrs()]
        layout["flags"] = {name: bool(value.do_slot(name)[0]) for name in flags}
    return layout


def main() -> None:
    layouts = {
        f"{package}/{name}": export(load(name, package), f"{package}/{name}")
        for package, names in SETS.items()
        for name in names.split()
    } | {"rparity/exam": EXAM}
    lines = [f"{json.dumps(key)}: {json.dumps(layout)}" for key, layout in layouts.items()]
    (FOLDER / "catalogue.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
