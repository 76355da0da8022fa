"""Comprehensions and pandas' methods for ``for``, ``sapply``, ``apply`` and their kin."""

import ast
from collections.abc import Iterator

import numpy as np

from rparity.translate.plain.operand import Operand, Site, quoted
from rparity.translate.python_tree import names_read
from rparity.values.vectors import is_frame, is_list

# R's summaries that a pandas object has as a method.
METHODS = {"r.mean": "mean", "r.sum": "sum", "r.min": "min", "r.max": "max", "r.median": "median"}
METHODS |= {"sd": "std", "var": "var"}


def plain_each(site: Site, x: Operand) -> Iterator[str]:
    yield f"[{x}]" if x.is_scalar else f"{x}.values()" if isinstance(x.value, dict) else f"{x}"


def plain_sapply(
    site: Site, X: Operand, FUN: Operand, *more: Operand, **named: Operand
) -> Iterator[str]:
    """Propose forms for ``sapply`` and ``lapply``."""
    item = _counter(FUN, *more, *named.values())
    rest = [*(f"{o}" for o in more), *(f"{key}={o}" for key, o in named.items())]
    called = f"{FUN}({', '.join([item, *rest])})"
    if is_frame(X.value):
        if FUN.name in METHODS and not more:
            yield f"{X}.{METHODS[FUN.name]}()"
        if not is_list(site.result):
            yield f"{X}.apply({', '.join([f'{FUN}', *rest])})"
    if is_frame(X.value) or isinstance(X.value, dict):
        made = f"{{name: {called} for name, {item} in {X}.items()}}"
        yield made if is_list(site.result) else f"pd.Series({made})"
        return
    made = f"[{called} for {item} in {X}]"
    if is_list(site.result):
        yield made
    else:
        yield f"np.array({made})" if np.ndim(site.result) == 1 else f"np.column_stack({made})"
        yield f"pd.Series({{{item}: {called} for {item} in {X}}})"


def plain_apply(
    site: Site, X: Operand, MARGIN: Operand, FUN: Operand, **named: Operand
) -> Iterator[str]:
    if not (MARGIN.is_literal and MARGIN.is_scalar):
        return
    if FUN.name in ("r.which_min", "r.which_max"):
        yield f"np.arg{FUN.name[-3:]}({X}, axis={2 - MARGIN.value}) + 1"
    if FUN.name not in METHODS:
        return
    name, axis = METHODS[FUN.name], 2 - MARGIN.value
    if X.is_table:
        yield f"{X}.{name}(axis=1)" if axis else f"{X}.{name}()"
    elif name == "median":
        yield f"np.median({X}, axis={axis})"
    else:
        yield f"{X}.{name}(axis={axis}{', ddof=1' if name in ('std', 'var') else ''})"


def plain_tapply(
    site: Site, X: Operand, INDEX: Operand, FUN: Operand, **named: Operand
) -> Iterator[str]:
    values = f"{X}" if X.is_series else f"pd.Series({X})"
    summary = f"{METHODS[FUN.name]}()" if FUN.name in METHODS else f"agg({FUN})"
    yield f"{values}.groupby({INDEX}, observed=False).{summary}"
    yield f"{values}.groupby(np.asarray({INDEX})).{summary}"


def plain_aggregate(site: Site, x: Operand, *given: Operand, **named: Operand) -> Iterator[str]:
    named |= dict(zip([name for name in ("by", "FUN") if name not in named], given, strict=False))
    summary, (key, *columns) = METHODS[named["FUN"].name], site.result.columns.tolist()
    if x.is_text:
        data = named.get("data") or named["by"]
        grouped = f"{data}.groupby({quoted(key)}, as_index=False, observed=True)"
        yield from (f"{grouped}.{summary}()", f"{grouped}[{quoted(columns)}].{summary}()")
    elif x.is_table and len(named["by"].parts) == 1:
        (groups,) = named["by"].parts
        yield f"{x}.groupby({groups}, observed=True).{summary}().reset_index(names={quoted(key)})"


def plain_do_call(site: Site, what: Operand, args: Operand) -> Iterator[str]:
    if what.name == "r.rbind":
        yield from (
            f"pd.concat({args}, ignore_index=True)",
            f"np.vstack({args})",
            f"pd.DataFrame({args}).T",
        )
    elif what.name == "r.cbind":
        yield from (f"np.column_stack({args})", f"pd.DataFrame({args})")


def _counter(function: Operand, *others: Operand) -> str:
    """Return a name for the item that hides nothing that the call reads."""
    node = function.node
    taken = names_read(operand.node for operand in (function, *others)) | {"name"}
    own = (
        [parameter.arg for parameter in node.args.args[:1]] if isinstance(node, ast.Lambda) else []
    )
    return next(name for name in (*own, "item", "each", "element", "_item") if name not in taken)
