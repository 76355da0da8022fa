import numpy as np

from conformance.cases.choosing_k import best_pam, of
from conformance.fuzz.draw import Draw
from conformance.fuzz.generators.more_clustering import labels
from conformance.harness.case import Case

SHAPES = ["normal", "blobs", "blobs", "grid", "tenths", "duplicated", "collinear", "scaled"]


def rows(draw: Draw, least: int = 20) -> dict:
    return {"x": draw.data(rows=(least, 80), columns=(2, 6), shapes=SHAPES, missing=0)}


def cmeans(draw: Draw) -> Case:
    more = draw.arguments(iter__max=[3, 20], m=[1.3, 1.5, 3])
    return of("e1071", f"cmeans(x, {draw.integer(2, 5)}{more})", data=rows(draw))


def pamk(draw: Draw) -> Case:
    more = draw.arguments(criterion=["ch"], scaling=[True], critout=[True])
    return best_pam(f"x, {draw.integer(1, 2)}:{draw.integer(2, 4)}{more}", data=rows(draw))


def kmeansruns(draw: Draw) -> Case:
    more = draw.arguments(criterion=["asw"], scaledata=[True], critout=[True])
    call = f"kmeansruns(x, {draw.integer(1, 2)}:{draw.integer(2, 4)}, runs = 3{more})"
    return of("fpc", call, data=rows(draw))


def calinhara(draw: Draw) -> Case:
    data = rows(draw, 8)
    return of("fpc", "calinhara(x, g)", data=data | {"g": np.array(labels(draw, len(data["x"])))})


GENERATORS = {generator.__name__: generator for generator in (cmeans, pamk, kmeansruns, calinhara)}
