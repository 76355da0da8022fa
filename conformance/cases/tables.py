from conformance.harness.case import Case, each, refusals


def crossed(formula, more=""):
    """R takes a formula bare, and we take it as text."""
    python = more.replace("drop.unused.levels", "drop_unused_levels").replace("na.rm", "na_rm")
    return Case(f"xtabs({formula}{more})", f"xtabs('{formula}'{python.replace('$', '.')})")


CASES = [
    *each("table(a = {a})", a=["iris$Species", "Zoo$legs", "Zoo$hair", "c('b', 'A', 'a', 'B')"]),
    *each("table(a = Zoo$type, b = {b})", b=["Zoo$legs", "Zoo$milk", "Zoo$type"]),
    *each("table(c(1, NA, 2), c(NA, 2.5, 3), useNA = '{use}')", use=["no", "ifany", "always"]),
    *each("table(c(1, NA, 2, 3), exclude = {e})", e=["NULL", "2", "c(2, NA)"]),
    Case("table(mtcars$cyl, mtcars$am, mtcars$vs, mtcars$gear, dnn = c('c', 'a', 'v', 'g'))"),
    Case("table(1:2, 1:2, 1:2)"),
    Case("table(a = Zoo$type, b = Zoo$legs) / 7"),
    Case("table(Zoo[, 1:2])", "table(Zoo.iloc[:, :2])"),
    Case("table(character())", "table([])"),
    crossed("~ type + legs", ", data = Zoo"),
    crossed("~ cyl + am + vs", ", mtcars"),
    crossed("mpg ~ cyl", ", mtcars"),
    crossed("mpg ~ cyl + gear", ", mtcars, exclude = 4"),
    crossed("~ Species", ", iris, subset = iris$Species != 'setosa', drop.unused.levels = TRUE"),
    *(
        crossed("end ~ gro", f", animals{more}")
        for more in ["", ", na.rm = TRUE", ", addNA = TRUE"]
    ),
    Case("type <- Zoo$type; legs <- Zoo$legs; xtabs(~ type + legs)", "xtabs(Zoo.type, Zoo.legs)"),
    *refusals("table()", "table(1:2, 1:3)"),
]
