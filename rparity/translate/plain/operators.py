"""Python's operators for R's."""

from collections.abc import Iterator

import numpy as np

from rparity.translate.plain.operand import Operand, Site, quoted, whole
from rparity.translate.python_tree import Rule

_METHODS = {"+": "add", "-": "sub", "*": "mul", "/": "div"}
_ARITHMETIC = (*_METHODS, "**", "%", "//")


def plain_binary(symbol: str) -> Rule:
    def rule(site: Site, x: Operand, y: Operand) -> Iterator[str]:
        left, right = _numbers(x), _numbers(y)
        if symbol in _ARITHMETIC and x.is_mask and y.is_mask:  # numpy's True + True is True
            left = f"int({x})" if x.is_scalar else f"{left}.astype(int)"
        if x.mode == "factor" and y.is_literal and y.is_scalar and not y.is_text:
            yield f"{x} {symbol} {quoted(str(y.items[0]))}"
        sizes, ranks = (np.size(x.value), np.size(y.value)), (np.ndim(x.value), np.ndim(y.value))
        if 1 in sizes:
            yield f"{_single(x, left)} {symbol} {_single(y, right)}"
            if symbol in _ARITHMETIC and y.is_literal and type(y.value) is int:
                yield f"{left} {symbol} {float(y.value)}"  # R's plain numbers are doubles
        elif ranks == (2, 1):  # R goes down the columns, and numpy along the rows
            if x.is_table and symbol in _METHODS:
                yield f"{x}.{_METHODS[symbol]}({right}, axis=0)"
            yield f"{left} {symbol} {_bare(y, right)}[:, None]"
        elif ranks == (1, 2):
            yield f"{_bare(x, left)}[:, None] {symbol} {right}"
        if ranks[0] == ranks[1] or 1 in sizes:
            yield f"{left} {symbol} {right}"
            yield f"{left} {symbol} {_bare(y, right)}"  # by position, where pandas goes by label
            yield f"{_bare(x, left)} {symbol} {right}"

    return rule


def plain_product(site: Site, x: Operand, y: Operand) -> Iterator[str]:
    left = f"{x}" if np.ndim(x.value) == 2 else f"{_bare(x, _numbers(x))}[None, :]"
    right = f"{y}" if np.ndim(y.value) == 2 else f"{_bare(y, _numbers(y))}[:, None]"
    yield f"{left} @ {right}"
    yield f"{left} @ {_bare(y, right)}"
    if y.is_table:
        yield f"pd.DataFrame({_bare(x, left)} @ {y}.to_numpy(), columns={y}.columns)"
    if x.is_table and y.is_table:
        yield f"{x} @ {y}.set_axis({x}.columns)"


def plain_sweep(
    site: Site, x: Operand, MARGIN: Operand, STATS: Operand, FUN: Operand | None = None
) -> Iterator[str]:
    symbols = {"r.subtract": "-", "r.divide": "/", "r.multiply": "*", "r.add": "+"}
    symbol = symbols[FUN.name] if FUN else "-"
    if MARGIN.is_literal and MARGIN.value == 2:
        yield f"{x} {symbol} {_numbers(STATS)}"
        yield f"{x} {symbol} {_bare(STATS, _numbers(STATS))}"
    elif MARGIN.is_literal:
        yield from plain_binary(symbol)(site, x, STATS)


def plain_negative(site: Site, x: Operand) -> Iterator[str]:
    yield f"-{_numbers(x)}"


def plain_not(site: Site, x: Operand) -> Iterator[str]:
    yield f"not {x}" if x.is_scalar else f"~{x}"


def plain_condition(site: Site, x: Operand) -> Iterator[str]:
    yield f"{x}" if x.is_scalar else f"{x}.item()"
    yield f"{x} != 0" if x.is_scalar else f"{x}.item() != 0"


def plain_lazy(word: str) -> Rule:
    return lambda site, x, y: [f"{x} {word} {y}()"]


def plain_is_in(site: Site, x: Operand, table: Operand) -> Iterator[str]:
    values = f"[{table}]" if table.is_scalar else f"{table}"
    if x.is_scalar:
        yield f"{x} in list({table})" if table.is_series else f"{x} in {values}"
    else:
        yield f"{x}.isin({values})"
        yield f"np.isin({x}, {values})"


def plain_colon(site: Site, start: Operand, end: Operand) -> Iterator[str]:
    function = "range" if site.node.role == "listed" else "np.arange"
    is_falling = len(site.result) > 1 and site.result[0] > site.result[1]
    if not is_falling:
        yield f"{function}({whole(start)}, {whole(end)} + 1)"
    elif start.is_literal or not end.is_literal or end.value <= 1:
        yield f"{function}({whole(start)}, {whole(end)} - 1, -1)"


def why_exact(site: Site, *operands: Operand) -> str:
    """Say which of R's rules an operator needs here."""
    sizes = {np.size(operand.value) for operand in operands} - {1}
    if site.node.function == "r.matmul":
        return "this product has R's names and last digits"
    if len(sizes) > 1:
        return "R recycles the shorter side"
    if any(
        operand.mode != "list" and np.any(operand.value != operand.value) for operand in operands
    ):
        return "NA spreads, as in R"
    return "R's rule for types and names is needed"


def _numbers(x: Operand) -> str:
    """Write an operand so that an operator works on each of its elements."""
    return f"np.array({x})" if isinstance(x.value, list | range) else f"{x}"


def _bare(x: Operand, text: str) -> str:
    return f"{x}.to_numpy()" if (x.is_table or x.is_series) and text == f"{x}" else text


def _single(x: Operand, text: str) -> str:
    is_wrapped = np.size(x.value) == 1 and (x.is_series or x.is_table)
    return f"{_bare(x, text)}.item()" if is_wrapped else text
