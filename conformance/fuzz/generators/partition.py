from conformance.fuzz.draw import Draw
from conformance.harness.case import Case

ALGORITHMS = ["Hartigan-Wong", "Hartigan-Wong", "Hartigan-Wong", "Lloyd", "Forgy", "MacQueen"]


def kmeans(draw: Draw) -> Case:
    rows = draw.choice([(2, 40), (2, 40), (40, 200), (500, 1500)])
    values = draw.matrix(rows=rows, missing=0.02)
    data = {"x": draw.labelled(values), "k": draw.integer(1, 12 if rows[0] > 2 else 5)}
    if draw.chance(0.15):
        chosen = values[draw.rng.integers(len(values), size=data["k"] + 1)]
        data["k"] = chosen + draw.rng.normal(0, draw.choice([0, 0.1, 2]), chosen.shape)
    more = draw.arguments(iter__max=[1, 2, 3, 50], nstart=[1, 2, 5, 25], algorithm=ALGORITHMS)
    return Case(f"kmeans(x, k{more})", data=data)


def pam(draw: Draw) -> Case:
    x = draw.data(rows=draw.choice([(2, 40), (2, 40), (90, 250)]), missing=0.15)
    k = draw.integer(1, min(len(x), 9))
    more = draw.arguments(
        metric=["euclidean", "man"], stand=[True, False], do__swap=[True, True, False]
    )
    data = {"x": x, "start": draw.rng.permutation(len(x))[:k] + 1}
    more += draw.choice(["", "", "", ", medoids = start", ", nstart = 1", ", nstart = 4"])
    code = f"pam({draw.choice(['x', 'x', 'dist(x)'])}, {k}{more})"
    return Case(draw.choice([code, f"summary({code})"]), data=data)


def clara(draw: Draw) -> Case:
    rows = draw.choice([(3, 50), (50, 120), (120, 600)])
    x = draw.data(rows=rows, missing=0)
    if draw.chance(0.25):  # with NA, two medoids at distance 0 make R write out of bounds
        x = draw.data(rows=rows, shapes=["normal", "blobs", "scaled"], missing=1)
    k = draw.integer(1, min(len(x) - 1, 8))
    more = draw.arguments(
        metric=["euclidean", "man"],
        stand=[True, False],
        samples=[1, 3, 20],
        sampsize=[draw.integer(k + 1, min(len(x), 90))],
        rngR=[True],
        pamLike=[True],
        correct__d=[True],
    )
    code = f"clara(x, {k}{more})"
    return Case(draw.choice([code, f"summary({code})"]), data={"x": x})


GENERATORS = {"kmeans": kmeans, "pam": pam, "clara": clara}
