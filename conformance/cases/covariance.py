from conformance.harness.case import Case, correlating, each, refusals
from conformance.harness.data import STANDARD, shared_data
from rparity.verify.compare import BITS

METHODS = ["pearson", "kendall", "spearman"]

CASES = [
    *each("{f}({x})", f=["cov", "cor", "var"], x=[*STANDARD, "holes"], rules=BITS),
    *each("{f}(tenths, method = '{m}')", f=["cov", "cor"], m=METHODS),
    *(
        correlating(case, shared_data()["holes"])
        for case in each(
            "cor(holes, use = '{use}', method = '{m}')", use=["ev", "comp", "pair", "na"], m=METHODS
        )
    ),
    *each("{f}(holes, use = 'pairwise')", f=["cov", "cor", "var"], rules=BITS),
    *each("cor(blobs$V1, y = {y}, method = '{m}')", y=["blobs", "blobs$V2"], m=METHODS),
    *each(
        "{f}(holes$V1, na.rm = {rm})",
        f=["var", "sd", "mean", "sum"],
        rm=["TRUE", "FALSE"],
        rules=BITS,
    ),
    *each(
        "{f}({x})", f=["sd", "mean", "sum"], x=["cloud", "Zoo$legs", "Zoo$hair", "1"], rules=BITS
    ),
    Case("mean(mtcars$mpg, trim = 0.1)"),
    Case("mean(iris4)"),
    Case("var(blobs$V1, blobs$V2)"),
    Case("var(iris)"),
    Case("cor(dist(wide), dist(wide, 'manhattan'))"),
    Case("cor(c(1, 2, 3), c(1, 1, 1))"),
    Case("cor(c(1, 2, 3), c(1, Inf, 2))"),
    Case("cor(c(1, NA), c(NA, 1), use = 'na.or')"),
    *refusals(
        "cor(1:3)",
        "cor(iris)",
        "cov(iris)",
        "cor(iris4, iris$Species)",
        "cor(1:3, 1:4)",
        "cor(holes, use = 'all')",
        "cor(holes, use = 'x')",
        "cor(holes, method = 'x')",
        "cor(c(1, NA), c(NA, 1), use = 'complete')",
        "cov(holes, use = 'pair', method = 'kendall')",
        "sd(iris4)",
        "sd(iris$Species)",
    ),
]
