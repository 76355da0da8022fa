"""Hundreds to thousands of rows, where the threads and the shortcuts come into play."""

from conformance.fuzz.draw import SHAPES, Draw
from conformance.harness.case import Case
from rparity.verify.compare import AXES, EXACT

TALL = [shape for shape in SHAPES if shape != "wide"]
SPREAD = ["normal", "blobs", "scaled"]  # where rounding noise decides no sign


def large(draw: Draw) -> Case:
    k = draw.integer(2, 12)
    linkage = draw.choice(["single", "complete", "average", "ward.D2", "centroid", "mcquitty"])
    method = draw.choice(["average", "single", "complete", "ward", "weighted"])
    algorithm = draw.choice(["Hartigan-Wong", "Hartigan-Wong", "Lloyd", "MacQueen"])
    code, rows, shapes, rules = draw.choice(
        [
            (f"kmeans(x, {k}, 30, {draw.integer(1, 5)}, '{algorithm}')", 12_000, TALL, EXACT),
            (f"pam(x, {k}{draw.arguments(metric=['manhattan'])})", 700, TALL, EXACT),
            (f"clara(x, {k}, samples = 10)", 5000, TALL, EXACT),
            (f"agnes(x, method = '{method}')", 600, TALL, EXACT),
            ("diana(x)", 500, TALL, EXACT),
            (f"hclust(dist(x), '{linkage}')", 2500, TALL, EXACT),
            (f"fviz_nbclust(x, kmeans, k.max = {k}, iter.max = 30)", 1200, TALL, EXACT),
            (f"prcomp(x{draw.arguments(scale=[True])})", 8000, SPREAD, EXACT),
            (f"princomp(x{draw.arguments(cor=[True])})", 8000, ["normal", "blobs"], EXACT),
            (f"cmdscale(dist(x, '{draw.choice(['euc', 'man'])}'))", 700, SPREAD[:2], AXES),
        ]
    )
    x = draw.data(rows=(rows // 3, rows), columns=(2, 12), shapes=shapes, missing=0)
    return Case(code, data={"x": x}, rules=rules, printed=False)


GENERATORS = {"large": large}
