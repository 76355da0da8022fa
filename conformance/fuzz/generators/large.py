"""Hundreds to thousands of rows, where the threads and the shortcuts come into play."""

from conformance.fuzz.draw import SHAPES, Draw
from conformance.harness.case import Case

TALL = [shape for shape in SHAPES if shape != "wide"]


def large(draw: Draw) -> Case:
    k = draw.integer(2, 12)
    linkage = draw.choice(["single", "complete", "average", "ward.D2", "centroid", "mcquitty"])
    method = draw.choice(["average", "single", "complete", "ward", "weighted"])
    algorithm = draw.choice(["Hartigan-Wong", "Hartigan-Wong", "Lloyd", "MacQueen"])
    code, rows = draw.choice(
        [
            (f"kmeans(x, {k}, 30, {draw.integer(1, 5)}, '{algorithm}')", 12_000),
            (f"pam(x, {k}{draw.arguments(metric=['manhattan'])})", 700),
            (f"clara(x, {k}, samples = 10)", 5000),
            (f"agnes(x, method = '{method}')", 600),
            ("diana(x)", 500),
            (f"hclust(dist(x), '{linkage}')", 2500),
            (f"fviz_nbclust(x, kmeans, k.max = {k}, iter.max = 30)", 1200),
            (f"prcomp(x{draw.arguments(scale=[True])})", 8000),
            (f"princomp(x{draw.arguments(cor=[True])})", 8000),
            (f"cmdscale(dist(x, '{draw.choice(['euc', 'man'])}'))", 700),
        ]
    )
    x = draw.data(rows=(rows // 3, rows), columns=(2, 12), shapes=TALL, missing=0)
    return Case(code, data={"x": x}, printed=False)


GENERATORS = {"large": large}
