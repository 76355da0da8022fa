"""Formulas such as ``"~ a + b"`` or ``"y ~ a * b"``. They only name columns: nothing is run."""

import re
from collections.abc import Iterable
from typing import Any, TypeAlias

import pandas as pd

Term: TypeAlias = tuple[Any, ...]  # one column, or the columns of an interaction
_CBIND = re.compile(r"\s*cbind\((.*)\)\s*")
_WRITTEN_TERM = re.compile(r"`[^`]+`(?::`[^`]+`)*")


def formula_columns(formula: str, data: pd.DataFrame) -> list[Any]:
    """Return the columns that a one-sided formula names.

    >>> formula_columns("~ . - b", pd.DataFrame(columns=["a", "b", "c"]))
    ['a', 'c']
    """
    response, terms = model_terms(formula, _columns_of(formula, data))
    if response:
        raise ValueError(f"response not allowed in formula: remove what precedes ~ in {formula!r}")
    if any(len(term) > 1 for term in terms):
        raise ValueError(f"this formula takes only column names joined by + and -: {formula!r}")
    return variables_of(terms)


def formula_sides(formula: str, data: pd.DataFrame) -> tuple[list[Any], list[Any]]:
    """Return the columns on each side. A dot stands for all that the other side leaves."""
    response, terms = model_terms(formula, _columns_of(formula, data))
    return response, variables_of(terms)


def _columns_of(formula: str, data: pd.DataFrame) -> list[Any]:
    if not isinstance(data, pd.DataFrame):
        raise TypeError(f"the formula {formula!r} needs a DataFrame as 'data'")
    return data.columns.tolist()


def model_terms(formula: str, columns: list[Any]) -> tuple[list[Any], list[Term]]:
    """Return the columns on the left, and the terms on the right in R's order.

    >>> model_terms("y ~ a * b", ["a", "b", "y"])
    (['y'], [('a',), ('b',), ('a', 'b')])
    """
    if formula.count("~") != 1:
        raise ValueError(f"invalid formula {formula!r}: it needs exactly one ~")
    left, right = formula.split("~")
    if bound := _CBIND.fullmatch(left):
        left = bound[1].replace(",", "+")
    if left.strip() == ".":
        terms = _Side(columns, []).terms(right)
        return variables_of(_Side(columns, variables_of(terms)).terms(left)), terms
    response = variables_of(_Side(columns, []).terms(left))
    return response, _Side(columns, response).terms(right)


def variables_of(terms: Iterable[Term]) -> list[Any]:
    """Return each column of these terms once."""
    return list(dict.fromkeys(column for term in terms for column in term))


def written_terms(formula: str) -> list[Term]:
    """Return the terms on the right of a fit's ``terms``, where every name is in backticks."""
    right = re.sub(r"^(`[^`]*`|[^`~])*~", "", formula)
    return [tuple(term[1:-1].split("`:`")) for term in _WRITTEN_TERM.findall(right)]


class _Side:
    """Expands one side of a formula, by the rules of Wilkinson and Rogers (1973)."""

    def __init__(self, columns: list[Any], taken: list[Any]) -> None:
        self.by_name = {str(column): column for column in columns}
        self.rest = [column for column in columns if column not in taken]
        self.places: dict[Any, int] = {}  # an interaction lists its columns as they first appear

    def terms(self, text: str) -> list[Term]:
        found = self._sum(text) if text.strip() else []
        return [tuple(sorted(term, key=self.places.__getitem__)) for term in sorted(found, key=len)]

    def _sum(self, text: str) -> list[frozenset[Any]]:
        chosen: dict[frozenset[Any], None] = {}
        for sign, part in _split(text if text.lstrip()[:1] in "+-" else f"+{text}", "+-")[1:]:
            named = dict.fromkeys(self._product(part.strip()))
            if sign == "-":
                chosen = {term: None for term in chosen if term not in named}
            else:
                chosen.update(named)
        return list(chosen)

    def _product(self, text: str) -> list[frozenset[Any]]:
        name = text[1:-1] if re.fullmatch("`[^`]+`", text) else text
        if text == "." or name in self.by_name:
            named = self.rest if text == "." else [self.by_name[name]]
            for column in named:
                self.places.setdefault(column, len(self.places))
            return [frozenset([column]) for column in named]
        if text in ("0", "1"):  # an intercept, which is no term
            return []
        for operator in "*:":
            if len(parts := _split(text, operator)) > 1:
                found, *others = (self._product(part.strip()) for _, part in parts)
                for other in others:
                    crossed = [a | b for a in found for b in other]
                    found = [*found, *other, *crossed] if operator == "*" else crossed
                return found
        if power := re.fullmatch(r"(.+)\^\s*(\d+)", text):
            found = single = self._product(power[1].strip())
            for _ in range(min(int(power[2]), len(single)) - 1):
                found = list(dict.fromkeys(a | b for a in single for b in found))
            return found
        if text.startswith("(") and text.endswith(")"):
            return self._sum(text[1:-1])
        if not text:
            raise ValueError("invalid formula: cannot read it, as an operator has no term")
        raise ValueError(
            f"object '{name}' not found: a formula here takes only column names joined by + and "
            f"-, or by * and : in a model. The columns are: {', '.join(self.by_name)}"
        )


def _split(text: str, operators: str) -> list[tuple[str, str]]:
    """Cut at the operators outside brackets and backticks. Each part has the one before it."""
    parts, depth = [("", "")], 0
    for token in re.findall(r"`[^`]*`|.", text, re.DOTALL):
        depth += (token == "(") - (token == ")")
        if not depth and token in operators:
            parts.append((token, ""))
        else:
            parts[-1] = parts[-1][0], parts[-1][1] + token
    return parts
