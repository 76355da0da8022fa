"""Arguments that labs seldom give."""

from importlib.resources import files

from conformance.harness.case import Case, each
from rparity.verify.compare import FACTANAL

FILE = {"path": str(files("rparity.datasets") / "tables/datasets/iris.csv")}
TEXT = {"x": "name x y ok\n'a b' 1,5 - T % note\n\nc 2,5 7 F\nd 4 8 T"}
TABLE = "read.table(text = x, header = TRUE, dec = ',', comment.char = '%'"

CASES = [
    Case("set.seed(42, 'Mersenne-Twister', 'Inversion', 'Rejection')"),
    Case("cov(iris4, y = iris$Petal.Width)", "cov(iris4, y=iris['Petal.Width'])"),
    Case("cov(USArrests$Murder, y = USArrests$Rape)"),
    Case(
        "aggregate(iris4, list(iris$Species), mean, simplify = TRUE)",
        "aggregate(iris4, [iris.Species], mean, simplify=True)",
    ),
    Case(
        "data('Zoo', package = 'mlbench', envir = environment()); Zoo",
        "data('Zoo', package='mlbench')",
    ),
    Case("as.dendrogram(hclust(eurodist), check = FALSE)"),
    Case(
        "princomp(formula = ~ V1 + V2 + V3, data = holes, na.action = na.omit)",
        "princomp(formula='~ V1 + V2 + V3', data=holes, na_action=na_omit)",
    ),
    Case(
        "factanal(~ ., 1, holes, na.action = na.omit)",
        "factanal('~ .', 1, holes, na_action=na_omit)",
        rules=FACTANAL,
    ),
    Case(
        "roc(am ~ mpg, data = mtcars)$sensitivities", "roc('am ~ mpg', data=mtcars).sensitivities"
    ),
    Case("read.csv(file = path, dec = '.')", data=FILE),
    *each(
        "read.{kind}(file = path, header = TRUE, sep = ',', quote = '\"', dec = '.', fill = FALSE, "
        "comment.char = '#')",
        kind=["csv2", "delim", "delim2"],
        data=FILE,
    ),
    Case("read.table(path, TRUE, ',', fileEncoding = 'latin1', encoding = 'unknown')", data=FILE),
    *each(
        TABLE + ", {more})",
        more=[
            "row.names = 1, strip.white = TRUE, blank.lines.skip = TRUE",
            "col.names = c('a', 'b c', 'd', 'e'), check.names = FALSE",
            "as.is = FALSE, tryLogical = FALSE",
            "stringsAsFactors = TRUE, nrows = 2",
        ],
        data=TEXT,
        our_warnings=("na_strings='-'",),
    ),
    *each(
        TABLE + ", {more})",
        more=[
            "quote = \"'\", na.strings = '-'",
            "colClasses = c('factor', 'character', 'character', 'logical')",
        ],
        data=TEXT,
    ),
    Case("read.table(text = x, skip = 3, dec = ',')", data=TEXT),
]
