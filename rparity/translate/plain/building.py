"""Python's own ways to make vectors, lists, frames, factors and text."""

import ast
from collections.abc import Iterator

import numpy as np

from rparity.translate.plain.operand import Operand, Site, Unchecked, listed, quoted, whole
from rparity.translate.python_tree import exact, is_keyword_name
from rparity.values.protocols import is_ggplot
from rparity.values.vectors import is_frame

Labelled = list[tuple[str | None, Operand]]


def plain_named(site: Site, name: Operand, value: Operand, **implied: Operand) -> list[str]:
    """Propose nothing: the call that takes a named value looks inside it."""
    return []


def plain_c(site: Site, *operands: Operand, **named: Operand) -> Iterator[str]:
    given = _labelled(operands, named)
    values = ", ".join(f"{value}" for _, value in given)
    are_single = all(value.is_scalar for _, value in given)
    if not given:
        yield "None"
    elif all(name for name, _ in given):
        yield f"pd.Series({_dictionary(given)})"
    elif are_single:
        is_text = {value.is_text for _, value in given}
        if is_text == {True} and site.node.role == "owned":  # room for longer texts, and masks
            yield f"np.array([{values}], dtype=object)"
        if is_text == {True} or (is_text == {False} and site.node.role == "listed"):
            yield f"[{values}]"
        yield f"np.array([{values}])"
        yield f"np.array([{values}], dtype=float)"
    else:
        yield values if len(given) == 1 else f"np.append({values})" if len(given) == 2 else ""
        yield f"np.concatenate([{values}])"
        yield f"pd.concat([{values}])"
        yield f"np.hstack([{values}])"


def plain_list(site: Site, *operands: Operand, **named: Operand) -> Iterator[str]:
    given = _labelled(operands, named)
    if given and all(name for name, _ in given):
        yield _dictionary(given)
    else:
        yield f"[{', '.join(f'{value}' for _, value in given)}]"


def plain_data_frame(site: Site, *operands: Operand, **named: Operand) -> Iterator[str]:
    yield from _pandas_frames(site, operands, named)
    yield from _without_implied_names("r.data_frame", operands, named)


def _pandas_frames(
    site: Site, operands: tuple[Operand, ...], named: dict[str, Operand]
) -> Iterator[str]:
    options = ("check_names", "stringsAsFactors", "row_names")
    given = _labelled(operands, {k: v for k, v in named.items() if k not in options})
    rows = f", index={listed(named['row_names'])}" if "row_names" in named else ""
    names = site.result.columns.tolist()
    if all(np.ndim(value.value) < 2 and value.mode != "list" for _, value in given):
        columns = list(zip(names, (value for _, value in given), strict=True))
        yield f"pd.DataFrame({_dictionary(columns)}{rows})"
        yield f"pd.DataFrame({_dictionary(columns, by_position=True)}{rows})"
        return
    (_, first), *rest = given
    frame = f"{first}"
    if not is_frame(first.value):
        width = np.shape(first.value)[1]
        is_named = first.is_table and first.value.columns.tolist() == names[:width]
        frame = f"pd.DataFrame({first})" if is_named else _named_columns(first, names[:width])
    if all(np.ndim(value.value) < 2 for _, value in rest):
        added = list(zip(names[len(names) - len(rest) :], (v for _, v in rest), strict=True))
        yield f"{frame}.assign({_keywords(added)})" if rest else frame
        yield f"{frame}.assign({_keywords(added, by_position=True)})" if rest else ""
    yield f"pd.concat([{', '.join(f'{value}' for _, value in given)}], axis=1)"


def plain_cbind(site: Site, *operands: Operand, **named: Operand) -> Iterator[str]:
    given = _labelled(operands, named)
    values = ", ".join(f"{value}" for _, value in given)
    if is_frame(site.result):
        yield from _pandas_frames(site, operands, named)
    elif isinstance(site.result, np.ndarray):
        yield f"np.column_stack([{values}])"
    yield from _without_implied_names("r.cbind", operands, named)


def plain_rbind(site: Site, *operands: Operand, **named: Operand) -> Iterator[str]:
    values = ", ".join(f"{value}" for _, value in _labelled(operands, named))
    if isinstance(site.result, np.ndarray):
        yield f"np.vstack([{values}])"
    yield f"pd.concat([{values}], ignore_index=True)"
    yield f"pd.concat([{values}])"
    yield from _without_implied_names("r.rbind", operands, named)


def plain_as_data_frame(site: Site, x: Operand) -> Iterator[str]:
    value = x.parts[1] if x.function == "r.named" else x
    if is_frame(value.value):
        yield f"{value}"
    elif value.is_table:
        yield f"pd.DataFrame({value})"
        yield (
            f"pd.DataFrame({value}.to_numpy(), {value}.index, {value}.columns)"
            if value.name
            else ""
        )
    elif value.is_array:
        yield _named_columns(value, site.result.columns.tolist())
    yield f"r.as_data_frame({value})"


def plain_factor(site: Site, x: Operand, *given: Operand, **named: Operand) -> Iterator[str]:
    named |= dict(zip(("levels", "labels"), given, strict=False))
    texts = f"{x}" if x.is_text or x.mode == "factor" else f"{x}.astype(str)"
    if not named:
        yield f"{x}.astype('category')" if x.is_series else f"pd.Categorical({x})"
        yield f"{texts}.astype('category')" if x.is_series else f"pd.Categorical({texts})"
        yield f"pd.Categorical({x})"
    elif "levels" in named:
        made = f"pd.Categorical({x}, {listed(named['levels'])}{{}})"
        made = made.format(", ordered=True" if "ordered" in named else "")
        yield f"{made}.rename_categories({listed(named['labels'])})" if "labels" in named else made
    elif "labels" in named:
        yield f"pd.Categorical({x}).rename_categories({listed(named['labels'])})"


def plain_rep(
    site: Site, x: Operand, times: Operand | None = None, **named: Operand
) -> Iterator[str]:
    if x.is_scalar and times is not None:
        yield f"np.zeros({whole(times)})" if x.is_literal and x.value == 0 else ""
        yield f"np.full({whole(times)}, {x}, dtype=object)" if x.is_text else ""
        yield f"np.full({whole(times)}, {x})"
        yield f"np.full({whole(times)}, {x}, dtype=float)"
    elif "each" in named and times is None:
        yield f"np.repeat({x}, {whole(named['each'])})"
    elif times is not None:
        yield (
            f"np.tile({x}, {whole(times)})"
            if times.is_scalar
            else f"np.repeat({x}, {listed(times)})"
        )


def plain_seq(site: Site, *operands: Operand, **named: Operand) -> Iterator[str]:
    named |= dict(zip(("from_", "to", "by"), operands, strict=False))
    function = "range" if site.node.role == "listed" else "np.arange"
    if set(named) == {"from_"}:
        yield f"{function}(1, {whole(named['from_'])} + 1)"
    elif set(named) == {"from_", "to", "length_out"}:
        yield "np.linspace({from_}, {to}, {length_out})".format(**named)
    elif set(named) == {"from_", "to"}:
        yield f"{function}({named['from_']}, {named['to']} + 1)"
    elif set(named) == {"from_", "to", "by"}:
        yield "{}({from_}, {to} + 1, {by})".format(function, **named)
        yield "np.arange({from_}, {to} + {by} / 2, {by})".format(**named)


def plain_paste(site: Site, *operands: Operand, **named: Operand) -> Iterator[str]:
    between = " " if site.node.function == "r.paste" else ""
    between = named["sep"].value if "sep" in named else between
    vectors = [operand for operand in operands if not operand.is_scalar]
    if "sep" in named and not named["sep"].is_literal:
        return
    if "collapse" in named and len(operands) == 1:
        yield f"{named['collapse']}.join({operands[0]})"
    elif not vectors:
        yield from _formatted(operands, between)
    elif len(vectors) == 1:
        for text in _formatted(operands, between, vectors[0]):
            yield f"[{text} for item in {vectors[0]}]"


def plain_cat(site: Site, *operands: Operand, sep: Operand | None = None) -> Iterator[str]:
    if len(operands) == 1 and operands[0].function == "r.sprintf":
        yield f"print({operands[0]}, end='')"
    if all(operand.is_scalar for operand in operands) and (sep is None or sep.is_literal):
        for text in _formatted(operands, sep.value if sep else " ", digits=7):
            is_line = text.endswith('\\n"')
            yield f'print({text[:-3]}")' if is_line else f"print({text}, end='')"


def plain_sprintf(site: Site, fmt: Operand, *values: Operand) -> Iterator[str]:
    if all(operand.is_scalar for operand in (fmt, *values)):
        yield f"{fmt} % ({', '.join(f'{value}' for value in values)})"


def plain_print(site: Site, x: Operand, **options: Operand) -> Iterator[str]:
    if is_ggplot(x.value):
        yield Unchecked(f"{x}.show()")
    elif not options and type(x.value).__module__.startswith("rparity."):
        yield f"print({x})"


def _formatted(
    operands: tuple[Operand, ...], between: str, each: Operand | None = None, digits: int = 15
) -> Iterator[str]:
    """Yield f-strings that join single values."""
    parts = []
    for operand in operands:
        shown = "item" if operand is each else f"{operand}"
        if operand.is_literal and operand.is_text and operand is not each:
            parts.append(_as_it_stands(operand.value))
        elif operand is not each and not _fits_in_braces(operand):
            return
        elif operand.mode == "double" and not isinstance(operand.value, int):
            parts.append(f"{{{shown}:.{digits}g}}")
        else:
            parts.append(f"{{{shown}}}")
    yield f'f"{_as_it_stands(between).join(parts)}"'


def _as_it_stands(text: str) -> str:
    """Write text for the inside of an f-string."""
    return quoted(text)[1:-1].replace("{", "{{").replace("}", "}}")


def _fits_in_braces(operand: Operand) -> bool:
    text = ast.unparse(exact(operand.node))
    return not any(mark in text for mark in ('"', "\\", "#", "lambda", "{"))


def _labelled(operands: tuple[Operand, ...], named: dict[str, Operand]) -> Labelled:
    """Return the values of R's ``...``, each with its name if it has one."""
    given: Labelled = [
        (o.parts[0].value, o.parts[1]) if o.function == "r.named" else (None, o) for o in operands
    ]
    return [*given, *named.items()]


def _without_implied_names(
    function: str, operands: tuple[Operand, ...], named: dict[str, Operand]
) -> Iterator[str]:
    """Yield the exact call without the names that it turned out not to need."""
    shown = [
        f"{o.parts[1]}" if o.function == "r.named" and len(o.parts) > 2 else f"{o}"
        for o in operands
    ]
    yield f"{function}({', '.join([*shown, *(f'{key}={o}' for key, o in named.items())])})"
    given = _labelled(operands, named)
    if all(name and is_keyword_name(name) for name, _ in given):
        yield f"{function}({_keywords(given)})"


def _named_columns(x: Operand, names: list[str]) -> str:
    if len(names) <= 6:
        return f"pd.DataFrame({x}).set_axis({quoted(names)}, axis=1)"
    return f"pd.DataFrame({x}).rename(columns=lambda j: f'{names[0][0]}{{j + 1}}')"


def _column(value: Operand, by_position: bool) -> str:
    if by_position and value.is_series:
        return f"{value}.array" if value.mode == "factor" else f"{value}.to_numpy()"
    if value.function == "r.c" and value.is_literal and value.is_array:
        return listed(value)
    return f"{value}"


def _dictionary(given: Labelled, by_position: bool = False) -> str:
    return f"{{{', '.join(f'{quoted(name)}: {_column(v, by_position)}' for name, v in given)}}}"


def _keywords(given: Labelled, by_position: bool = False) -> str:
    if not all(name and is_keyword_name(name) for name, _ in given):
        return f"**{_dictionary(given, by_position)}"
    return ", ".join(f"{name}={_column(value, by_position)}" for name, value in given)
