import csv
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from conformance.fuzz.draw import Draw
from conformance.harness.case import Case
from conformance.harness.outcome import namespace, run_python

WORDS = ["a", "B", "a b", "None", "N/A", "x,y", "x;y", "it's", "é", "น้ำ", "#1", "$5", "T", "true"]
NAMES = ["x", "a b", "a.b", "1st", "if", "größe", "x", "cost ($)", "_id"]
DOUBTS = ("is text, as in R", "there is no value on", "looks like")
DIALECTS = {"read.csv": (",", "."), "read.csv2": (";", ","), "read.table": (" ", ".")}


def column(draw: Draw, n: int) -> pd.Series:
    kind = draw.choice(["double", "double", "integer", "logical", "text"])
    if kind == "double":
        values = draw.matrix(rows=(n, n), columns=(1, 1), shapes=["scaled", "tenths"])[:, 0]
    elif kind == "integer":
        values = draw.rng.integers(-50, 50, n).astype(object)
    elif kind == "logical":
        values = draw.rng.choice(draw.choice([["T", "F"], ["TRUE", "FALSE"]]), n)
    else:
        values = draw.rng.choice(WORDS, n)
    return pd.Series(values).mask((draw.rng.random(n) < 0.15) & draw.chance(0.4))


def table(reader: str, draw: Draw) -> Case:
    n, (sep, dec) = draw.integer(1, 30), DIALECTS[reader]
    frame = pd.concat([column(draw, n) for _ in range(draw.integer(1, 6))], axis=1)
    frame.columns = draw.rng.choice(NAMES, frame.shape[1])
    frame.index = [f"r{i}" for i in np.arange(n)]
    labels = draw.choice(["none", "column", "short header"])
    spaced = reader == "read.table"
    text = frame.to_csv(
        sep=sep,
        decimal=dec,
        na_rep="NA" if spaced or labels == "none" else draw.choice(["NA", ""]),
        index=labels != "none",
        index_label=False if labels == "short header" else "id",
        quoting=csv.QUOTE_MINIMAL,
        lineterminator="\n",
    )
    more = draw.arguments(
        stringsAsFactors=[True], check__names=[False], nrows=[1, 7], strip__white=[True]
    )
    more += ", header = TRUE, comment.char = ''" * spaced
    more += ", row.names = 1" * (labels == "column" and draw.chance(0.5))
    case = Case(f"{reader}(text = x{more})", data={"x": text})
    # Random tables often look unintended. The frame must be R's all the same.
    given = " ".join(run_python(case.port, namespace(case.data), None, False).warnings)
    return replace(case, our_warnings=tuple(doubt for doubt in DOUBTS if doubt in given))


GENERATORS = {reader.replace(".", "_"): partial(table, reader) for reader in DIALECTS}
