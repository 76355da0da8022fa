"""Random R programs through the translator: ``python -m conformance.programs [--count N]``.

A program grows a statement at a time, keeping those that live R accepts. Its translation must
then be flagged, or run and give every one of R's variables, names included.
"""

import argparse
import contextlib
import io
import re
import sys
import traceback
import warnings
from collections import Counter
from typing import Any

from conformance.draw import Draw
from conformance.live_r import r, run_r
from rparity.translate.draft import translate_code
from rparity.verify.compare import Rules, compare
from rparity.verify.from_python import from_python
from rparity.verify.judge import port_names

# Ways to write each kind of value. A <kind> is a variable of that kind, or another expression.
FORMS = {
    "count": "1 | 2 | 3 | 2L | 4 | 1 | 2",
    "scalar": """<count> | 0 | 2.5 | -1.5 | 10 | -2^2 | 1e5 | pi | <scalar> <op> <scalar>
        | -<scalar> | (<scalar> <op> <scalar>) | sum(<vector>) | mean(<vector>) | max(<vector>)
        | min(<vector>, na.rm = TRUE) | sum(<mask>) | length(<vector>) | nrow(<frame>)
        | ncol(<matrix>) | length(<frame>) | <vector>[<count>] | <vector>[[1]] | sd(<vector>)
        | <matrix>[1, 2] | <frame>[2, 1] | which.max(<vector>) | round(<scalar>, 1)
        | median(<vector>) | <fit>$tot.with | (if (<test>) <scalar> else <scalar>)
        | sum(<matrix>) | <list>$a | <list>[["a"]]""",
    "vector": """c(3, 1, 2) | c(1.5, -2, 0, 4) | 1:<count> | <count>:1 | 2:7 | -1:2 | 1:3 - 1
        | c(a = 1, b = 5, c = 2) | c(4, NA, 1) | c(<scalar>, <vector>) | c(u = <vector>, 7)
        | seq(1, 10, by = 3) | seq(0, 1, length = <count>) | seq(<count>) | seq_along(<vector>)
        | rep(<vector>, 2) | rep(<vector>, each = <count>) | rep(c(1, 2), times = c(2, 3))
        | runif(<count>) | rnorm(6) | sample(5) | <vector> <op> <scalar> | <scalar> <op> <vector>
        | (<vector> <op> <vector>) | -<vector> | <mask> + <mask> | <vector>[<index>]
        | <vector>[<index>] | <vector>[<mask>] | <matrix>[, <count>] | <matrix>[<count>, ]
        | <matrix>[<index>] | <frame>[, 1] | <frame>[[2]] | <frame>[<index>, 1] | cumsum(<vector>)
        | sort(<vector>, dec = TRUE) | order(<vector>) | rev(<vector>) | unique(<vector>)
        | which(<mask>) | round(<vector>, 1) | sqrt(abs(<vector>)) | dim(<matrix>) | dim(<frame>)
        | colMeans(<matrix>) | rowSums(<frame>) | apply(<matrix>, <side>, sum) | diff(<vector>)
        | sapply(<vector>, function(e) e^2 + <scalar>) | sapply(<frame>, mean) | head(<vector>, 2)
        | ifelse(<mask>, <vector>, 0) | as.numeric(<factor>) | <fit>$cluster | <fit>$size
        | <pca>$sdev^2 | iris$Sepal.Width | USArrests$Murder | <vector> |> rev() | range(<vector>)
        | tail(<vector>, 2) | unlist(<list>) | as.vector(<matrix>) | <list>$b
        | c(table(<factor>))""",
    "index": """-1 | 1:2 | 2:3 | c(2, 1) | -c(1, 2) | -(1:2) | 0 | c(TRUE, FALSE) | <count>
        | -<count>""",
    "mask": """<vector> > <scalar> | <vector> == <vector> | (!<mask>) | (<mask> & <mask>)
        | is.na(<vector>) | <vector> %in% <vector> | c(TRUE, FALSE, TRUE) | <factor> == "b"
        | <text> != "a" | iris$Species == "setosa" | <text> < "b" """,
    "test": """TRUE | <scalar> > <scalar> | <count> %% 2 == 0 | any(<mask>) | !(<test>)
        | <test> && <test> | all(<mask>) || <test>""",
    "text": """"a" | c("b", "a", "B", "b") | paste("k", <count>) | paste0("x", 1:<count>)
        | paste(<text>, 1:2, sep = "-", collapse = "+") | colnames(<frame>) | rownames(<frame>)
        | levels(<factor>) | as.character(<factor>) | sort(<text>) | <text>[<index>]
        | c(<text>, <count>) | rep(<text>, 2) | unique(<text>) | letters[1:3] | names(<vector>)
        | colnames(<matrix>) | rownames(<matrix>)""",
    "factor": """factor(<text>) | factor(c(10, 2, 10, 9)) | iris$Species | <factor>[<index>]
        | factor(c("b", "a"), levels = c("b", "c", "a")) | as.factor(<fit>$cluster)
        | factor(1:2, labels = c("b", "z"))""",
    "matrix": """matrix(1:6, 2) | matrix(c(2, 7, 1, 8), ncol = 2, byrow = TRUE) | t(<matrix>)
        | matrix(rnorm(12), nrow = 4, ncol = 3) | <matrix> <op> <scalar> | t(<vector>) | -<matrix>
        | (<matrix> <op> <vector>) | (<matrix> <op> <matrix>) | <matrix> %*% t(<matrix>)
        | <matrix> %*% <vector> | cbind(<vector>, <vector>) | rbind(p = <vector>, <vector>)
        | cbind(<matrix>, 1) | rbind(<matrix>, <matrix>) | as.matrix(<frame>) | scale(<frame>)[, ]
        | <matrix>[<index>, ] | <matrix>[, <index>, drop = FALSE] | <fit>$centers | cov(<frame>)
        | sapply(1:3, function(e) c(e, e * 2)) | apply(<matrix>, 1, function(o) o - mean(o))
        | round(<matrix>, 2) | <pca>$x[1:4, ] | <pca>$rotation | unique(<matrix>) | diag(3)""",
    "frame": """iris[, 1:4] | iris[1:5, -5] | USArrests | head(mtcars, 4)[, c("mpg", "wt")]
        | data.frame(a = <vector>, b.c = <vector>) | data.frame(<matrix>) | <frame>[<index>, ]
        | <frame>[, <index>] | <frame>[<index>] | <frame>[<mask>, ] | <frame> <op> <scalar>
        | (<frame> - <frame>) | (<frame> - <vector>) | cbind(<frame>, z = <scalar>)
        | rbind(<frame>, <frame>) | as.data.frame(<matrix>) | unique(<frame>) | head(<frame>, 3)
        | iris[iris$Petal.Width > 2.3, 1:3] | <frame>[order(<frame>[, 1]), ]
        | (<frame> %>% head(2))""",
    "list": "list(a = <scalar>, b = <vector>)",
    "fit": "kmeans(USArrests, <count> + 1) | kmeans(iris[, -5], cent = 3, nst = 2)",
    "pca": "prcomp(USArrests, scale = T) | prcomp(iris[, 1:3])",
    "op": "+ | - | * | / | + | - | * | ^ | %% | %/%",
    "side": "1 | 2",
}
STATEMENTS = """<new> <- <any> | <new> <- <any> | <new> <- <any> | <new> = <any> | <any> -> <new>
    | <new> <- <any> | <new> <- <any> | <new> <- <any> | <new> <- <new> <- <any> | <any>
    | <vector!>[<index>] <- <scalar> | <vector!>[<mask>] <- 0.5 | <vector!>[7] <- 1
    | <matrix!>[<count>, ] <- <scalar> | <matrix!>[, 1] <- <vector> | <frame!>$new <- <vector>
    | <frame!>[1, 2] <- <scalar> | <frame!>[, 1] <- <scalar> | names(<vector!>)[1] <- "first"
    | colnames(<matrix!>) <- <text> | rownames(<frame!>) <- <text> | names(<frame!>)[2] <- "q"
    | <list!>$b <- <vector> | <pca!>$rotation <- -<pca!>$rotation | <list!>$b[2] <- 9
    | for (i in 1:<count>) <vector!>[i] <- i * <scalar> | for (e in <vector>) <new> <- e + <scalar>
    | for (i in seq_len(<count>)) { if (<test>) next; <scalar!> <- <scalar!> + i }
    | if (<test>) <new> <- <any> else if (<test>) <new> <- <any> else { <new> <- <any> }
    | f <- function(v, by = 2) { v[1] <- by; if (by > 2) return(-v); v / sum(v) }
      <new> <- f(<vector>, b = <count>)
    | g <- function(u, v) u <op> v; <new> <- g(<vector>, <vector>) | <new> <- table(a = <factor>)"""
NAMES = ["x", "y", "z", "x.1", "my.data", "data", "lambda", "dist", "l", "r", "c", "t", "k", "m"]
KINDS = [
    "scalar",
    "vector",
    "vector",
    "mask",
    "text",
    "factor",
    "matrix",
    "matrix",
    "frame",
    "frame",
    "list",
    "fit",
    "pca",
]

_KIND_IN_R = """function(scope) vapply(mget(setdiff(ls(scope), c("i", "e")), scope), function(x) {
  if (inherits(x, "kmeans")) "fit" else if (inherits(x, "prcomp")) "pca"
  else if (is.data.frame(x)) if (nrow(x) && all(sapply(x, is.numeric))) "frame" else ""
  else if (is.list(x)) "list" else if (!length(x) || is.table(x)) "" else if (is.factor(x)) "factor"
  else if (is.matrix(x)) if (is.numeric(x)) "matrix" else "" else if (is.character(x)) "text"
  else if (is.logical(x)) "mask" else if (!is.numeric(x)) "" else if (length(x) == 1) "scalar"
  else "vector"
}, "")"""
_HOLE = re.compile(r"<(\w+)(!?)>")


def _fill(form: str, draw: Draw, variables: dict[str, str], depth: int) -> str:
    def hole(found: re.Match[str]) -> str:
        kind = draw.choice(KINDS) if found[1] == "any" else found[1]
        known = [name for name, its in variables.items() if its == kind]
        if kind == "new":
            return draw.choice(NAMES)
        if found[2] or (known and draw.chance(0.6 if depth else 0.1)):
            return draw.choice(known or ["absent"])
        options = _options(FORMS[kind])
        simple = [option for option in options if not re.search(r"<(?!count)\w+>", option)]
        text = _fill(
            draw.choice(simple if depth > 1 and simple else options), draw, variables, depth + 1
        )
        is_loose = depth and re.search(r"[ :^]|^-", re.sub(r"\(.*\)|\[.*\]", "", text))
        return f"({text})" if is_loose and kind != "op" and draw.chance(0.9) else text

    return _HOLE.sub(hole, form)


def _options(forms: str) -> list[str]:
    return [option.strip() for option in re.split(r"\s\|\s", forms)]


def program(seed: int) -> tuple[str, Any]:
    """Return a program, and the R environment in which it has run."""
    draw, lines = Draw(seed), [f"set.seed({seed})"]
    scope = r("new.env(parent = list2env(list(`%>%` = magrittr::`%>%`), parent = globalenv()))")
    run_r(lines[0], scope, None, printed=False)
    while len(lines) < 9:
        kinds = r(_KIND_IN_R)(scope)
        variables = dict(zip(r("names")(kinds) if len(kinds) else [], kinds, strict=True))
        line = _fill(draw.choice(_options(STATEMENTS)), draw, variables, 0)
        if "absent" in line:  # it needs a variable of a kind that there is none of yet
            continue
        trial = r("function(e) list2env(as.list(e), parent = parent.env(e))")(scope)
        r("saved.seed <- .Random.seed")
        try:
            accepted = run_r(line + "\nNULL", trial, None, printed=False).error is None
        except Exception:  # not even R's syntax
            accepted = False
        if accepted:
            scope = trial
            lines.append(line)
        else:
            r(".Random.seed <- saved.seed")
    return "\n".join(lines), scope


def verdict(seed: int) -> tuple[str, str]:
    """Return "verified", "flagged", "raises" or "WRONG", and the details."""
    source, scope = program(seed)
    draft = translate_code(source)
    details = f"{source}\n---\n{draft.text}"
    if draft.gaps:
        return "flagged", f"{details}{draft.gaps}"
    names: dict[str, Any] = {}
    try:
        with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            exec(draft.text, names)
    except Exception:
        return "raises", details + traceback.format_exc()
    kept = """Filter(Negate(is.function), mget(setdiff(ls(), c("i", "e"))))"""  # no counters
    variables = run_r(kept, scope, None, printed=False).value.components
    spellings = port_names(variables)
    for name, reference in variables.items():
        port = from_python([names[word] for word in spellings[name] if word in names][-1])
        found = [str(d) for d in compare(reference, port, Rules(atol=1e-12), name).differences]
        if reference.is_array and any(reference.names) and not any(port.as_array().names):
            found += [] if _only_numbers(reference.names) else [f"{name} has lost its names"]
        if found:
            return "WRONG", details + "\n".join(["", *found])
    return "verified", details


def _only_numbers(names: Any) -> bool:
    return all(
        axis is None or axis == tuple(str(i + 1) for i in range(len(axis))) for axis in names
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    options = parser.parse_args()
    tally: Counter[str] = Counter()
    for seed in range(options.first, options.first + options.count):
        outcome, details = verdict(seed)
        tally[outcome] += 1
        if outcome in ("raises", "WRONG"):
            print(f"=== seed {seed}: {outcome}\n{details}")
    print(dict(tally))
    return int(tally["raises"] + tally["WRONG"] > 0)


if __name__ == "__main__":
    sys.exit(main())
