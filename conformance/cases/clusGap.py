from dataclasses import replace

from conformance.fuzz.draw import Draw
from conformance.fuzz.generators import validation as generators
from conformance.harness.case import Case, Departure, each, refusals
from conformance.harness.data import STANDARD

QUIET = "K.max = 4, B = 4, verbose = FALSE"
CURVES = ["c(1, 2.9, 3, 2, 3.1)", "c(1, 2, 3, 4, 5)", "c(3, 3, 3, 3, 3)", "c(2, 1, 5, 5.1, 0)"]


def prints_without_choice(r, python):
    assert "SE.f >= 0" in r.error
    assert "SE.factor=1): NA" in python.printed


CASES = [
    replace(
        generators.clusGap(Draw(29)),  # pam, on 18 rows and up to 5 clusters
        seed=29,
    ),
    *each(f"clusGap({{x}}, {{f}}, {QUIET})", x=STANDARD, f=["kmeans", "pam", "clara", "hcut"]),
    *each(
        f"clusGap({{x}}, kmeans, {QUIET}, {{more}})",
        x=["iris4", "zoo16", "blobs"],
        more=["nstart = 5", "d.power = 2", "d.power = 0.5", "spaceH0 = 'orig'", "iter.max = 1"],
    ),
    *each(f"clusGap(iris4 * {{size}}, kmeans, {QUIET})", size=["1e150", "1e-150"]),
    Case("clusGap(wide, FUN = pam, K.max = 2, B = 51, spaceH0 = 'original', verbose = TRUE)"),
    Case(
        f"clusGap(iris4, function(x, k) list(cluster = cutree(hclust(dist(x)), k)), {QUIET})",
        "clusGap(iris4, lambda x, k: {'cluster': cutree(hclust(dist(x)), k)}, 4, 4)",
    ),
    *each(
        f"g <- clusGap(ruspini, pam, {QUIET}); g$call <- quote(f()); "
        "print(g, method = '{rule}', SE.factor = 0.5); NULL",
        "g = clusGap(ruspini, pam, 4, 4); g.call = 'f()'; "
        "print_r(g, method='{rule}', SE_factor=0.5)",
        rule=generators.RULES,
    ),
    *each("maxSE({f}, c(0.2, 0.2, 0.2, 0.2, 0.2), '{rule}')", f=CURVES, rule=generators.RULES),
    Case("maxSE(c(1, 2, 3), c(1, 1, 1), SE.factor = 2)"),
    *refusals(
        "clusGap(iris4, pam, 1)",
        "clusGap(iris4, pam, 3, B = 0)",
        "clusGap(iris4, pam, 3, B = 2.5)",
        "clusGap(iris4, 'pam', 3)",
        "clusGap(iris, pam, 3)",
        "clusGap(iris, kmeans, 3)",
        "clusGap(holes, kmeans, 3)",
        "clusGap(holes, pam, 3)",
        "clusGap(dist(wide), pam, 3)",
        "clusGap(wide, pam, 6)",
        "maxSE(1:3, 1:2)",
        "maxSE(1:3, c(-1, 1, 1))",
        "maxSE(1:3, 1:3, SE.factor = -1)",
        "maxSE(c(1, NA, 2), 1:3)",
    ),
    Case(
        "print(clusGap(wide, pam, 2, B = 1))",
        "clusGap(wide, pam, 2, B=1)",
        departure=Departure(
            "A `clusGap` with `B=1` prints its table with no best k, where R fails to print.",
            prints_without_choice,
        ),
    ),
]
