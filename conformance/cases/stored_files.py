"""Files that R or a spreadsheet saved. `conformance/stored` holds small ones."""

from pathlib import Path

from conformance.harness.case import Case

STORED = Path(__file__).parents[1] / "stored"


def reading(name, r, python=None):
    port = f"from rparity import r; {python or r}"
    return Case(r, port, {"path": str(STORED / name)})


def sheet(arguments, python):
    return reading(
        "book.xlsx",
        f"as.data.frame(readxl::read_excel(path{arguments}))",
        f"r.read_excel(path{python})",
    )


CASES = [
    reading("frame.rds", "readRDS(path)"),
    reading("list.rds", "readRDS(path)", "r.readRDS(path)"),
    *(
        reading("distances.rds", f"readRDS(path)${name}", f"readRDS(path)[{name!r}]")
        for name in "abc"
    ),
    reading("both.RData", "mget(load(path))", "load(path)"),
    reading("both.RData", "load(path); list(d = d, m = m)", "r.load(path)"),
    sheet("", ""),
    sheet(", 'titled', col_names = TRUE, skip = 1", ", 'titled', col_names=True, skip=1"),
    sheet(", 2, skip = 1", ", 2, skip=1"),
]
