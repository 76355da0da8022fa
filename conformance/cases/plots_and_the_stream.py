"""Plots that move R's random stream, on which a lab's later results depend."""

import re
from dataclasses import replace

from conformance.cases.course_verbs import lines_of, translated
from conformance.harness.case import each
from rparity import data

TABLES = (
    "k <- iris[c(1:20, 51:70, 101:120), ]; y <- USArrests; "
    "g <- as.data.frame(lapply(mtcars[8:11], factor)); q <- cbind(g, u = mtcars$wt)"
)
PLOTS = lines_of("""
    f <- PCA(k[1:4])
    f <- PCA(y[1:49, ])
    f <- PCA(y)
    f <- PCA(k[1:46, ], quali.sup = 5, quanti.sup = 1, ind.sup = 1)
    f <- PCA(k[1:47, ], quali.sup = 5)
    f <- PCA(y, ncp = 1)
    plot(PCA(k, quali.sup = 5, graph = FALSE), invisible = "ind")
    plot(PCA(k, quali.sup = 5, graph = FALSE), label = "none", habillage = 5)
    plot(PCA(y, graph = FALSE), select = "contrib 5")
    f <- CA(round(y[1:45, ]), row.sup = 1)
    f <- CA(round(y[1:46, ]))
    plot(PCA(y, graph = FALSE), autoLab = "yes")
    f <- MCA(g)
    f <- MCA(g, quali.sup = 1)
    f <- MCA(g, ind.sup = 1)
    f <- MCA(q, quanti.sup = 5)
    f <- MCA(q, quanti.sup = 5, quali.sup = 1, ind.sup = 1)
    plot(MCA(g, graph = FALSE))
    plot(MCA(g, quali.sup = 1, graph = FALSE))
    plot(MCA(g, ind.sup = 1, graph = FALSE))
""")
NUMBERS = ("1:4", "1:9", "0:3", "0:4", "c(1, 2, 7)", "factor(letters[1:6])")


def then_a_draw(code):
    """R draws a map when it prints it, which it does by itself only at the top level."""
    case = translated(f"{TABLES}; {code}; runif(1)")
    shown = f"print({code})" if code.startswith("plot(") else code
    in_r = re.sub(r"\b(PCA|CA|MCA)\(", r"FactoMineR::\1(", shown)
    return replace(case, r=f"{TABLES}; suppressMessages({in_r}); graphics.off(); runif(1)")


CASES = [
    *map(then_a_draw, PLOTS),
    *(then_a_draw(f"fpc::plotcluster(iris[1:4], rep_len({given}, 150))") for given in NUMBERS),
    *each(
        "print(plot(FactoMineR::CA(x, graph = FALSE), autoLab = '{how}')); "
        "graphics.off(); runif(1)",
        "plot(CA(x, graph=False), autoLab='{how}')\nrunif(1)",
        how=["y", "no"],
        data={"x": data("USArrests").round()},
    ),
    *each(
        "print(plot(FactoMineR::MCA(x, graph = FALSE), autoLab = '{how}')); "
        "graphics.off(); runif(1)",
        "plot(MCA(x, graph=False), autoLab='{how}')\nrunif(1)",
        how=["y", "no"],
        data={"x": data("mtcars").iloc[:, 7:].astype(int).astype(str).astype("category")},
    ),
    translated("colors()"),
]
