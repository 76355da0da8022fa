"""The options of a chunk and the front matter of a document, as R's syntax trees."""

import json
import re
from typing import Any

import yaml  # type: ignore[import-untyped, unused-ignore]

from rparity.translate.syntax.parser import RSyntaxError, parse
from rparity.translate.syntax.tree import Call, Node

Options = dict[str, Node | None]


class Unreadable(ValueError):
    """Options that are neither R's arguments nor YAML."""


class _RCode(str):
    """R code in YAML, which is tagged ``!r`` or ``!expr``."""


class _Loader(yaml.SafeLoader):  # type: ignore[misc, unused-ignore]
    pass


for _tag in ("!r", "!expr"):
    _Loader.add_constructor(_tag, lambda loader, node: _RCode(node.value))


def yaml_fields(text: str) -> dict[str, Any]:
    try:
        fields = yaml.load(text, _Loader)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise Unreadable from error
    return fields if isinstance(fields, dict) else {}


def as_r_code(value: Any) -> str:
    """Write a value from YAML as the R code that makes it."""
    if isinstance(value, _RCode):
        return str(value)
    if value is None:
        return "NULL"
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int):
        return f"{value}L"
    if isinstance(value, float):
        return repr(value).replace("inf", "Inf").replace("nan", "NaN")
    if isinstance(value, dict):
        fields = (f"{as_r_code(str(name))} = {as_r_code(item)}" for name, item in value.items())
        return f"list({', '.join(fields)})"
    if isinstance(value, list):
        kinds = set(map(type, value))
        is_vector = len(kinds) == 1 and not kinds & {dict, list}
        return f"{'c' if is_vector else 'list'}({', '.join(map(as_r_code, value))})"
    return json.dumps(str(value), ensure_ascii=False)


def from_yaml(fields: Any) -> Options:
    return _arguments(as_r_code(fields)) if isinstance(fields, dict) else {}


def chunk_label(header: str, lines: list[str]) -> str:
    """Return a chunk's label, from the start of its header or from a ``#| label:`` line."""
    piped = (line.partition(":")[2] for line in lines if line.startswith("#| label:"))
    first = header.strip(" ,").partition(",")[0]
    return next(piped, "" if "=" in first else first).strip(" \"'")


def chunk_options(header: str, lines: list[str]) -> Options:
    """Read what follows the engine's name in a header, and the ``#|`` lines that open the code."""
    # The label needs no quotes, and so need not be R code.
    unlabelled = re.sub(r"^[^=,]*(,|$)", "", header.strip(" ,"))
    options = _arguments(f"list({unlabelled})")
    piped = []
    for line in lines:
        if not line.startswith("#| "):
            break
        piped.append(line[3:])
    if piped and re.match(r"[^ :]+:($|\s)", piped[0]):
        return options | from_yaml(yaml_fields("\n".join(piped)))
    return options | _arguments(f"list({re.sub(r'^[^=,]*(,|$)', '', ' '.join(piped))})")


def _arguments(code: str) -> Options:
    try:
        statements, _ = parse(code)
    except RSyntaxError as error:
        raise Unreadable from error
    if len(statements) != 1 or not isinstance(statements[0], Call):
        raise Unreadable
    return {name: value for name, value in statements[0].arguments if name}
