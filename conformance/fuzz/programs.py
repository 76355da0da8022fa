"""Random R programs through the translator: ``python -m conformance.fuzz.programs [--count N]``.

A program grows a statement at a time, keeping those that live R accepts. Its translation must
then be flagged, or run and give all R's variables, names included, and R's text.
"""

import argparse
import math
import re
import sys
import tempfile
import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from typing import Any

import numpy as np
import pandas as pd

from conformance.fuzz.draw import Draw
from conformance.fuzz.program_forms import FORMS, KINDS, NAMES, STATEMENTS
from conformance.harness.live_r import r, run_r
from conformance.harness.printed import new_scope, printed_by_r, run_draft
from conformance.harness.text import text_difference
from rparity.translate.draft import translate_code
from rparity.verify.compare import Rules, compare
from rparity.verify.from_python import from_python
from rparity.verify.port import port_names

_KIND_IN_R = """function(scope) vapply(mget(setdiff(ls(scope), c("i", "e", "iris", "own")),
  scope), \\(x) {
  if (inherits(x, "kmeans")) "fit" else if (inherits(x, "prcomp")) "pca"
  else if (is.data.frame(x)) if (nrow(x) && all(sapply(x, is.numeric))) "frame" else ""
  else if (is.list(x)) "list" else if (!length(x) || is.table(x)) "" else if (is.factor(x)) "factor"
  else if (is.matrix(x)) if (is.numeric(x)) "matrix" else "" else if (is.character(x)) "text"
  else if (is.logical(x)) "mask" else if (!is.numeric(x)) "" else if (length(x) == 1) "scalar"
  else "vector"
}, "")"""
_NOISE = re.compile(r"\de-(1[3-9]|[2-9]\d)")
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
    draw, lines = Draw(seed), [f'set.seed({seed}); own <- read.csv("table.csv")']
    scope = new_scope()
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


@contextmanager
def beside_a_file(seed: int) -> Iterator[None]:
    """Work in a new folder that holds ``table.csv``, which at times has missing values."""
    generator = np.random.default_rng(seed)
    n = generator.integers(4, 9)
    table = pd.DataFrame(
        {
            "a": generator.integers(-3, 20, n),
            "b c": generator.normal(2, 3, n).round(1),
            "kind": generator.choice(["b", "a", "B"], n),
        }
    )
    if generator.random() < 0.4:
        table.loc[generator.integers(n), "b c"] = np.nan
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        table.to_csv("table.csv", index=False)
        yield


def is_same_text(theirs: str, ours: str) -> bool:
    """Texts must be equal, unless R's shows rounding noise. Then only that may differ."""
    if theirs == ours or not _NOISE.search(theirs + ours):
        return theirs == ours
    words = [
        [w for w in text.split() if not re.fullmatch(r"\[\d+\]", w)] for text in (theirs, ours)
    ]
    return len(words[0]) == len(words[1]) and all(map(_is_same_word, *words))


def _is_same_word(theirs: str, ours: str) -> bool:
    try:
        return math.isclose(float(theirs), float(ours), rel_tol=1e-6, abs_tol=1e-12)
    except ValueError:
        return theirs == ours


def verdict(seed: int) -> tuple[str, str]:
    """Return "verified", "flagged", "raises" or "WRONG", and the details."""
    with beside_a_file(seed):
        return _verdict(seed)


def _verdict(seed: int) -> tuple[str, str]:
    source, scope = program(seed)
    draft = translate_code(source)
    details = f"{source}\n---\n{draft.text}"
    if draft.gaps:
        is_stop = any(reason.startswith("the trial run stopped") for _, reason in draft.gaps)
        return "flagged by the trial" if is_stop else "flagged", f"{details}{draft.gaps}"
    try:
        names, output = run_draft(draft.text)
    except Exception:
        return "raises", details + traceback.format_exc()
    faults = list(_differences(scope, names))
    expected = printed_by_r(source)
    if not is_same_text(expected, output):
        faults.append(str(text_difference(expected, output)))
    return "WRONG" if faults else "verified", "\n".join([details, *faults])


def _differences(scope: Any, names: dict[str, Any]) -> Iterator[str]:
    kept = """Filter(Negate(is.function), mget(setdiff(ls(), c("i", "e"))))"""  # no counters
    variables = run_r(kept, scope, None, printed=False).value.components
    spellings = port_names(variables)
    for name, reference in variables.items():
        port = from_python([names[word] for word in spellings[name] if word in names][-1])
        yield from map(str, compare(reference, port, Rules(atol=1e-12), name).differences)
        has_names = reference.is_array and not _only_numbers(reference.names)
        if has_names and not any(port.as_array().names):
            yield f"{name} has lost its names"


def _only_numbers(names: Any) -> bool:
    return all(
        axis is None or axis == tuple(str(i + 1) for i in range(len(axis))) for axis in names
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--flags", action="store_true", help="show the flagged programs too")
    options = parser.parse_args()
    tally: Counter[str] = Counter()
    for seed in range(options.first, options.first + options.count):
        outcome, details = verdict(seed)
        tally[outcome] += 1
        if outcome in ("raises", "WRONG") or (outcome.startswith("flagged") and options.flags):
            print(f"=== seed {seed}: {outcome}\n{details}")
    print(dict(tally))
    return int(tally["raises"] + tally["WRONG"] > 0)


if __name__ == "__main__":
    sys.exit(main())
