"""Each verb of ``rparity.r``, with each of its arguments. The random programs go further."""

import re

import numpy as np
import pandas as pd

from conformance.harness.case import Case
from rparity import r

DATA = {
    "v": np.array([2.5, -1.25, 0.15, 2.5, 8]),
    "gap": np.array([3, np.nan, 1, 3]),
    "priced": pd.Series({"b": 2.0, "a": 9.0, "c": 4.0}),
    "m": np.arange(1.0, 7).reshape(2, 3),
    "flags": pd.array([True, None, False, True], dtype="boolean"),
    "words": ["b", "a", "B", "a"],
}
OPERATORS = {
    **{"add": "+", "subtract": "-", "multiply": "*", "divide": "/", "power": "^", "modulo": "%%"},
    **{"floor_divide": "%/%", "equal": "==", "not_equal": "!=", "less": "<", "greater": ">"},
    **{"less_equal": "<=", "greater_equal": ">=", "logical_and": "&", "logical_or": "|"},
}
ONE_ARGUMENT = {
    "v": "abs ceiling floor cos sin exp cumsum diff as.integer as.character seq_along length",
    "gap": "sqrt log2 log10 is.na duplicated unique rev which.max which.min as.factor",
    "m": "as.vector dim nrow ncol diag complete.cases",
    "priced": "names unname as.numeric t",
    "USArrests": "colnames rownames as.data.frame",
    "flags": "which",
    "iris$Species": "levels nlevels",
}
CALLS = [
    "na.omit(holes)",
    *(f"{verb}({x})" for x, verbs in ONE_ARGUMENT.items() for verb in verbs.split()),
    *(
        f"{verb}({x}, na.rm = {flag})"
        for x, verbs in {
            "gap": "sum prod min max range median",
            "holes": "colSums colMeans rowSums rowMeans",
            "flags": "all any",
        }.items()
        for verb in verbs.split()
        for flag in ("TRUE", "FALSE")
    ),
    *("mean(gap, trim = 0.2, na.rm = TRUE)", "quantile(gap, c(0.1, 0.5), na.rm = TRUE)"),
    *("round(v, 1)", "signif(v, 2)", "log(gap, base = 3)", "prop.table(m, margin = 2)"),
    *("sort(priced, decreasing = TRUE)", "sort(words)", "order(gap, decreasing = TRUE)"),
    *(
        "head(priced, 2)",
        "tail(USArrests, -47)",
        "ifelse(flags, gap, 0)",
        "numeric(2)",
        "list(a = 1, b = words)",
    ),
    *("c(priced, d = 1)", "unlist(list(a = 1, b = 2))", "setNames(gap, words)", "seq_len(3)"),
    *("seq(1, 2, by = 0.25)", "seq(0, 1, length.out = 4)", "seq(0.5, along.with = v)"),
    "seq(along.with = v)",
    *("rep(words, times = 2, each = 2)", "rep(v, length.out = 7)"),
    "factor(words, levels = c('b', 'a'), labels = c('x', 'y'), ordered = TRUE)",
    *("cbind(a = gap, b = 1)", "rbind(m, 0)", "cat(v, 'a', sep = '|')"),
    "data.frame(a = words, b = 1, row.names = 4:7, check.names = FALSE, stringsAsFactors = TRUE)",
    *("paste(words, gap, sep = '-', collapse = '+')", "paste0('x', v, collapse = '')"),
    *("sapply(holes, mean, na.rm = TRUE)", "lapply(USArrests, max)"),
]
SYNTAX = {
    **{f"m {sign} c(2, 3)": f"r.{verb}(m, [2.0, 3.0])" for verb, sign in OPERATORS.items()},
    "-priced": "r.negative(priced)",
    "!flags": "r.logical_not(flags)",
    "5:2": "r.colon(5, 2)",
    "m %*% 1:3": "r.matmul(m, [1, 2, 3])",
    "gap %in% c(1, NA)": "r.is_in(gap, [1, np.nan])",
    "FALSE && stop()": "r.both(False, lambda: 1 / 0)",
    "NA || TRUE": "r.either(r.NA, lambda: True)",
    "if (2) TRUE else FALSE": "r.is_true(2)",
    "USArrests[-(1:46), 2, drop = FALSE]": "r.at(USArrests, r.colon(-1, -46), 2, drop=False)",
    "priced[['a', exact = TRUE]]": "r.item(priced, 'a', exact=True)",
    "list(alpha = 1)$al": "r.dollar({'alpha': 1.0}, 'al')",
    "v[7] <- 1; v": "r.put(v, 7, value=1.0)",
    "wide <- list(a = 1); wide$b <- 2; wide": "r.put_dollar({'a': 1.0}, 'b', 2.0)",
    "wide <- list(a = 1); wide[['b']] <- 2; wide": "r.put_item({'a': 1.0}, 'b', 2.0)",
    "colnames(m) <- words[1:3]; m": "r.with_colnames(m, words[:3])",
    "rownames(m) <- words[1:2]; m": "r.with_rownames(m, words[:2])",
    "f <- factor(gap); levels(f) <- c('x', 'y'); f": "r.with_levels(r.factor(gap), ['x', 'y'])",
    "seen <- c(); for (cell in m) seen <- c(seen, cell); seen": "list(r.each(m))",
    "c(`a b` = 1)": "r.c(r.named('a b', 1.0))",
}


def through_r(call):
    verbs = "|".join(r.__all__)
    return re.sub(rf"(?<![\w.'])({verbs})(?=\()|(?<=, )(mean|max)\b", r"r.\g<0>", Case(call).port)


CASES = [
    *(
        Case(code, f"from rparity import r; {python}", data=DATA)
        for code, python in ({call: through_r(call) for call in CALLS} | SYNTAX).items()
    ),
]
