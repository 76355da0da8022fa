"""Plant one slip in a right port, and see whether ``verify`` lets it through.

``python -m conformance.harness.mutants`` tries them all; the tests try a seeded share.
"""

import ast
import copy
import io
import random
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import redirect_stderr
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from conformance.harness.right_ports import LIBRARY_PORTS, OWN_PORTS, RightPort
from rparity.numerics.stream import stream_restored
from rparity.verify.causes import ALLOWANCES
from rparity.verify.judge import judge_port
from rparity.verify.port import Port, Trace
from rparity.verify.settings import ALL, Settings
from rparity.verify.value import Value

_DRAWS = ("plot", "biplot", "points", "rect_hclust", "abline", "lines", "text", "legend")
_METHODS = (
    ("single", "complete", "average"),
    ("manhattan", "maximum", "euclidean"),
    ("cityblock", "chebyshev"),
    ("wss", "silhouette"),
    ("ward", "average"),
    ("ward.D2", "ward.D"),
    ("centroid", "median"),
    ("firstmax", "globalmax"),
    ("Murder", "Assault"),
    ("mpg", "hp"),
    ("gap", "logW"),
    ("setosa", "virginica"),
)
# Slips that are made to a whole value, or to one of its components.
_VALUE_SLIPS = {
    "sign": lambda x: -x,
    "divisor": lambda x: x * 0.99,  # n - 1 over n, for n = 100
    "constant": lambda x: x + 1,
    "less": lambda x: x - 1,
    "nudge": lambda x: _with_smallest_changed(x),
    "column": lambda x: _with_values(x, np.roll(np.asarray(x), 1, axis=-1)),
}
# The allowance that may accept a slip, because the slip is that very cause.
_OWN_CAUSE = {"divisor": "divisor", "less": "origin"}
_ONLY_FORM = ("as_index", "drop")  # arguments of pandas that move a value and do not change it
_PREAMBLE = (
    "# Translated from R by rparity\n"
    "from conformance.harness.mutants import slip\n"
    "display = lambda value: None\n"
)


@dataclass(frozen=True)
class Mutant:
    kind: str
    change: str
    code: str
    component: str | None = None  # of a result, if the slip is in one


def slip(value: Any, kind: str, component: str | None = None) -> Any:
    """Return a value with a slip in it. A mutant calls this."""
    if component is None:
        return _VALUE_SLIPS[kind](value)
    value = copy.deepcopy(value)
    if component.endswith("_"):
        setattr(value, component, _VALUE_SLIPS[kind](getattr(value, component)))
    else:
        value[component] = _VALUE_SLIPS[kind](value[component])
    return value


def _with_values(x: Any, values: Any) -> Any:
    if isinstance(x, pd.DataFrame):
        return pd.DataFrame(values, x.index, x.columns)
    return pd.Series(values, x.index) if isinstance(x, pd.Series) else values


def _with_smallest_changed(x: Any) -> Any:
    """Change the smallest real number by about 0.4%, which a large one beside it must not hide."""
    values = np.array(x, dtype=float)
    sizes = np.abs(values)
    values.flat[np.where(sizes > 1e-6 * sizes.max(), sizes, np.inf).argmin()] *= 1.00437
    return _with_values(x, values)


def _without_plots(code: str) -> ast.Module:
    """Drop what only draws, and note printed values without laying them out."""
    tree = ast.parse(code)
    for statement in list(tree.body):
        if isinstance(statement, ast.Expr) and isinstance(call := statement.value, ast.Call):
            name = ast.unparse(call.func)
            if name in _DRAWS:
                tree.body.remove(statement)
            elif name == "print_r" or name.endswith(".show"):
                shown = ast.unparse(call.args[0]) if call.args else name.removesuffix(".show")
                statement.value = ast.parse(f"display({shown})", mode="eval").body
    return tree


def _other_constants(value: Any) -> list[Any]:
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [other for other in (value + 1, value - 1, value + 2) if other >= 0]
    if isinstance(value, float):
        return [value + 1, value * 1.01]
    return [other for group in _METHODS if value in group for other in group if other != value]


def mutants_of(tree: ast.Module, right: Trace) -> Iterator[Mutant]:
    def mutant(kind: str, change: str, component: str | None = None) -> Mutant:
        return Mutant(kind, change, _PREAMBLE + ast.unparse(tree), component)

    bodies = [tree.body, *(n.body for n in tree.body if getattr(n, "name", "") == "main")]
    for body in bodies:
        for place, statement in enumerate(list(body)):
            if isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.If):
                continue
            text = ast.unparse(statement)
            if isinstance(getattr(statement, "value", None), ast.Constant) and text[0] in "'\"":
                continue
            body[place] = ast.Pass()
            yield mutant("dropped line", text)
            body[place] = statement
            nodes = list(ast.walk(statement))
            forms = [n.value for n in nodes if isinstance(n, ast.keyword) and n.arg in _ONLY_FORM]
            for node in (n for n in nodes if isinstance(n, ast.Constant) and n not in forms):
                original = node.value
                for node.value in _other_constants(original):
                    kind = "seed" if "set_seed" in text else type(original).__name__
                    yield mutant(kind, ast.unparse(statement))
                node.value = original
            if isinstance(statement, ast.Assign):
                whole = statement.value
                for kind, component in _places(right, ast.unparse(statement.targets[0])):
                    wrapped = f"slip({ast.unparse(whole)}, {kind!r}, {component!r})"
                    statement.value = ast.parse(wrapped, mode="eval").body
                    if not _is_linkage(whole):
                        yield mutant(kind, ast.unparse(statement), component)
                        continue
                    # scipy trusts a linkage matrix and may crash, so this slip comes last.
                    statement.value, name = whole, ast.unparse(statement.targets[0])
                    body.append(ast.parse(f"{name} = slip({name}, {kind!r})").body[0])
                    yield mutant(kind, ast.unparse(body[-1]))
                    body.pop()
                statement.value = whole


def _is_linkage(node: ast.expr) -> bool:
    makers = tuple(f"hierarchy.{name}(" for name in ("linkage", "ward", "single", "average"))
    return ast.unparse(node).startswith(makers)


def _places(right: Trace, name: str) -> Iterator[tuple[str, str | None]]:
    """Yield each slip that can be made to a variable, with the component to make it to."""
    value = right.sets.get(name, [Value("NULL")])[-1]
    parts: dict[Any, Value] = value.components if value.type == "list" else {None: value}
    for component, part in parts.items():
        is_read = not value.partial or component in _read_of(value)
        if is_read and part.as_array().is_numeric and part.as_array().type != "logical":
            yield from ((kind, component) for kind in _VALUE_SLIPS)


def _read_of(model: Value) -> tuple[str, ...]:
    """Return the attributes of a fitted model that stand for something in R's result."""
    if "distances_" in model.components:
        return ("children_", "distances_")
    return ("labels_", "cluster_centers_", "inertia_", "components_", "explained_variance_")


def changes(before: Value, after: Value) -> set[str]:
    """Say in what ways a value changed. This shares nothing with the comparer or the diagnosis.

    The ways are "signs", "labels", "squares" and "divisor", which lose nothing, and "values".
    """
    if before.partial:  # a fitted model also keeps what R has no word for, such as its iterations
        names = [name for name in _read_of(before) if name in before.components]
        if not set(names) <= after.components.keys():
            return {"values"}
        pairs = [(before.components[name], after.components[name]) for name in names]
        if "components_" in names:  # a PCA may keep any number of them
            kept = min(len(side.array) for side in pairs[0])
            pairs = [(a.with_array(a.array[:kept]), b.with_array(b.array[:kept])) for a, b in pairs]
        return set().union(*(changes(a, b) for a, b in pairs))
    if before.type in ("list", "frame") and after.type in ("list", "frame"):
        if len(before.items) != len(after.items):
            return {"values"}
        names = before.names[-1] or [""] * len(before.items)
        triples = zip(names, before.items, after.items, strict=True)
        return set().union(*(changes(a, b) for name, a, b in triples if name != "call"))
    old, new = before.as_array().array, after.as_array().array
    if old.shape != new.shape or old.dtype != new.dtype:
        return {"values"}
    if old.dtype == object:
        return set() if (old == new).all() else {"values"}

    def alike(a: Any, b: Any) -> bool:
        return np.allclose(a, b, rtol=1e-6, atol=1e-9, equal_nan=True)

    if alike(old, new):
        return set()
    if alike(np.abs(old), np.abs(new)):
        return {"signs"}
    if (alike(old**2, new) or alike(old, new**2)) and old.size > 1:
        return {"squares"}
    ratio = float(np.abs(new).max()) / (float(np.abs(old).max()) or 1)
    if 0.95 < ratio < 1.05 and alike(old * ratio, new) and old.size > 1:
        return {"divisor"}
    pairs = set(zip(old.flat, new.flat, strict=True))
    is_relabelled = len(pairs) == len(set(old.flat)) == len(set(new.flat))
    k = len(pairs)
    is_relabelled &= k < old.size or (k > 1 and set(new.flat) in ({*range(k)}, {*range(1, k + 1)}))
    return (
        {"labels"} if is_relabelled or alike(np.sort(old, None), np.sort(new, None)) else {"values"}
    )


def _changes_seen(right: Trace, wrong: Trace, follows_r: bool) -> set[str]:
    """Return the changes in what can be checked: everything, or else each variable's last value."""
    found = set()
    histories = [(values, wrong.sets.get(name, [])) for name, values in right.sets.items()]
    for old, new in [*histories, (right.prints, wrong.prints)] if follows_r else histories:
        if len(new) < (len(old) if follows_r else 1):
            return {"values"}
        pairs = zip(old, new, strict=False) if follows_r else [(old[-1], new[-1])]
        found |= set().union(*(changes(a, b) for a, b in pairs))
    return found


def outcome(right: RightPort, clean: Trace, mutant: Mutant) -> str:
    """Return "error", "unchanged", "caught", "allowed", "mirrored", or a false pass in words."""
    draft = Port(Path("lab.py"), [mutant.code])
    with stream_restored(), redirect_stderr(io.StringIO()):
        trace = right.trace(draft)
    if trace.errors:
        return "error"
    result, plain = "unchanged", Port(draft.path, [mutant.code.partition("\n")[2]])
    for port in (draft, plain) if right.follows_r else (plain,):
        if not (seen := _changes_seen(clean, trace, port.is_draft)):
            continue
        result = "caught" if result == "unchanged" else result
        # What fails with everything allowed also fails with less allowed.
        for flag in (ALLOWANCES, (), *([word] for word in ALLOWANCES)):
            settings = Settings({ALL: set(flag)}).over(right.settings)
            judgement = judge_port(right.recording(), port, trace, settings)
            if flag is ALLOWANCES and not judgement.passed:
                break
            if not judgement.passed:
                continue
            result = "allowed"
            granted = set().union(*settings.allow.values())
            if _OWN_CAUSE.get(mutant.kind) in granted or seen <= granted:
                continue
            if "origin" in granted and seen == {"labels"} and mutant.kind == "int":
                continue
            if seen == {"signs"} and (mutant.kind, mutant.component) == ("sign", "points"):
                return "mirrored"  # the signs of a whole map are free; see docs/verify.md
            allowed = "everything" if flag is ALLOWANCES else "".join(flag) or "nothing more"
            return f"FALSE PASS with {allowed} allowed, {right.name}: {mutant.change} ({seen})"
    return result


def outcomes(right: RightPort, share: int | None = None) -> Iterator[str]:
    """Yield the outcome of each mutant of a port, or of a seeded share of them."""
    tree = _without_plots(right.code)
    port = Port(Path("lab.py"), [_PREAMBLE + ast.unparse(tree)])
    with stream_restored():
        clean = right.trace(port)
    judged = port if right.follows_r else replace(port, cells=[right.code])
    assert judge_port(right.recording(), judged, clean, right.settings).passed, right.name
    mutants = list(mutants_of(tree, clean))
    if share is not None:
        mutants = random.Random(right.name).sample(mutants, min(share, len(mutants)))
    return (outcome(right, clean, mutant) for mutant in mutants)


def main(words: list[str]) -> int:
    """Try the ports whose names hold any of `words`. A number limits the mutants of each."""
    share = next((int(word) for word in words if word.isdecimal()), None)
    wanted = [word for word in words if not word.isdecimal()] or [""]
    total: Counter[str] = Counter()
    for right in OWN_PORTS + LIBRARY_PORTS:
        if any(word in right.name for word in wanted):
            found = Counter(outcomes(right, share))
            print(right.name, *(f"{count} {kind}" for kind, count in found.items()), sep="\n  ")
            total += Counter(kind[:10] for kind in found.elements())
    print(dict(total))
    return 1 if total["FALSE PASS"] else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
