"""What a bare name means: a column, a variable, a constant, a data set or a function of R."""

import ast
from collections.abc import Callable, Iterator
from typing import Any

from rparity.datasets import bundled_in
from rparity.translate import table
from rparity.translate.emit.scope import Facts, Scope, facts, with_facts
from rparity.translate.plain.assignment import plain_as_column
from rparity.translate.plain.indexing import plain_column
from rparity.translate.plain.templates import forms
from rparity.translate.python_tree import call, choice, code, function_of, literal, statements
from rparity.translate.record import Untranslatable
from rparity.translate.syntax.tree import Call, Name

_CONSTANTS = {
    **{"TRUE": "True", "FALSE": "False", "NULL": "None", "Inf": "np.inf", "NA_real_": "np.nan"},
    **{"NaN": "-np.nan"},  # the sign tells R's NaN from its NA
    **{"NA_integer_": "r.as_integer(r.NA)", "NA_character_": "r.as_character(r.NA)"},
}
_MONTHS = "January February March April May June July August September October November December"
_DEFAULTS = {  # unlike those, a script can set these
    **{"T": "True", "F": "False", "pi": "np.pi", "letters": "r.letters", "LETTERS": "r.LETTERS"},
    "month.name": f"r.c{tuple(_MONTHS.split())}",
    "month.abb": f"r.c{tuple(month[:3] for month in _MONTHS.split())}",
    ".Machine": "{'double.eps': 2.0**-52, 'integer.max': np.int64(2**31 - 1), 'double.xmax': "
    "np.finfo(float).max, 'double.xmin': np.finfo(float).tiny}",
}
_TIBBLES = ("palmerpenguins", "ggplot2", "dplyr", "tidyr")
# Of the sets that are not bundled, those that labs use without a call of data().
_KNOWN_SETS = {
    "datasets": "anscombe attenu beaver1 BOD ChickWeight chickwts CO2 esoph EuStockMarkets freeny "
    "infert InsectSprays iris3 islands morley npk Orange OrchardSprays PlantGrowth pressure "
    "Puromycin randu rivers Seatbelts sleep Theoph Titanic ToothGrowth USPersonalExpenditure "
    "VADeaths volcano warpbreaks WorldPhones HairEyeColor",
    "MASS": "Aids2 bacteria birthwt caith cats cpus farms forbes galaxies hills mcycle painters "
    "Pima.te Pima.tr Rabbit shuttle survey synth.te synth.tr UScrime",
    "mclust": "banknote diabetes thyroid wdbc",
    "psych": "bfi sat.act Thurstone Thurstone.33 Harman.5 Harman.8 Harman.political Bechtoldt",
    "carData": "Davis Duncan Prestige",
    "ISLR": "Auto Caravan Carseats College Credit Default Hitters Khan NCI60 OJ Smarket Wage",
    "ISLR2": "Auto Boston Caravan Carseats College Credit Default Hitters Khan NCI60 OJ Smarket",
    "ggplot2": "diamonds mpg msleep midwest",
    "dplyr": "starwars storms",
}


def meaning(name: str, scope: Scope) -> ast.expr:
    """Translate a bare name. This is the one place where names become columns."""
    if name == "NA":
        return choice("r.NA", [], forms("np.nan"))
    if name in _CONSTANTS:
        return code(_CONSTANTS[name])
    if scope.frames and name == ".data":
        return scope.frames[-1]
    if scope.frames and not _is_inner_variable(name, scope):
        is_unmade = scope.known(name) is None and scope.may_exist(name)
        return _column(name, list(scope.frames), None if is_unmade else _outside(name, scope))
    frames = [scope.variable(frame) for frame in scope.script.attached_frames]
    found = _outside(name, scope)
    if frames and scope.known(name) is None and not scope.may_exist(name):
        return _column(name, frames, found)
    if found is None and (value := bundled(name, scope)) is not None:
        scope.script.loads += load(name, value, scope)
        return scope.variable(name)
    if found is None and scope.script.is_snippet:
        return scope.variable(name)
    if found is None:
        raise Untranslatable(f"the script does not make {name!r}")
    return found


def within(frame: ast.expr, scope: Scope, write: Callable[[], ast.expr]) -> ast.expr:
    """Return ``lambda d: ...``, in whose body bare names are the columns of ``d``."""
    parameter = scope.new_name("d", reserve=False)
    with scope.columns_of(with_facts(code(parameter), facts(frame))):
        return function_of(parameter, write())


def as_column(value: ast.expr, d: ast.expr) -> ast.expr:
    return call("r.as_column", [value, d], rules=[plain_as_column])


def function_value(name: str, scope: Scope, package: str | None = None) -> ast.expr | None:
    """Return one of R's functions as a value."""
    record = table.find(name, scope.script.packages, package)
    if record and name.startswith("theme_") and record.emit:  # as in ggtheme = theme_bw
        return scope.python(Call(Name(name), ()))
    return code(record.runs) if record and record.runs else None


def data_set(name: str, scope: Scope, package: str | None = None) -> ast.expr | None:
    """Return the code that loads a data set, which `package` or an attached one has."""
    bundled = bundled_in(name)
    searched = [package] if package else scope.script.packages
    for home in searched:
        if home in bundled:
            given: Any = [("package", literal(home))] if home != bundled[0] else []
            return with_facts(call("data", [literal(name)], given), is_tibble=home in _TIBBLES)
        is_known = name in _KNOWN_SETS.get(home, "").split() and not scope.frames  # mpg is a column
        if is_known or (package and name.isascii()):
            return exported(name, [home], scope)
    return None


def bundled(name: str, scope: Scope) -> ast.expr | None:
    """Find a bundled set whose package the script has not attached, as snippets do not."""
    homes = bundled_in(name)
    return data_set(name, scope, homes[0]) if homes else None


def exported(name: str, packages: list[str], scope: Scope) -> ast.expr:
    """Return the code that reads a data set from the file that the teacher's R will write."""
    if not name.replace(".", "_").isidentifier():
        raise Untranslatable(f"{name!r} is not the name of a data set")
    scope.script.exports[f"{name}.rds"] = " ".join(packages)
    is_tibble = packages[0] in _TIBBLES
    return with_facts(call("readRDS", [literal(f"{name}.rds")]), is_tibble=is_tibble)


def load(name: str, value: ast.expr, scope: Scope) -> list[ast.stmt]:
    """Return the statement that gives a data set its variable, outside any function."""
    *_, top = scope.chain()
    top.made[name] = facts(value)
    return statements("_name = _value", _name=top.variable(name), _value=value)


def load_if_data_set(name: str, scope: Scope) -> bool:
    """Load, before this step, a data set that R has without a call of ``data``."""
    value = data_set(name, scope)
    if value is not None:
        scope.script.loads += load(name, value, scope)
    return value is not None


def preset(name: str) -> ast.expr | None:
    """Return the value of a name, such as ``pi``, that R has until a script sets it."""
    return code(_DEFAULTS[name]) if name in _DEFAULTS else None


def _outside(name: str, scope: Scope) -> ast.expr | None:
    """Return what a name means where it is no column."""
    if scope.known(name) is not None:
        return scope.variable(name)
    if name in _DEFAULTS and not scope.may_exist(name):
        return code(_DEFAULTS[name])
    if load_if_data_set(name, scope) or scope.may_exist(name):
        return scope.variable(name)
    return function_value(name, scope)


def _is_inner_variable(name: str, scope: Scope) -> bool:
    """Tell whether a function that stands inside the frame's code has such a variable."""
    return any(name in inner.made for inner in _inside_frame(scope))


def _inside_frame(scope: Scope) -> Iterator[Scope]:
    for inner in scope.chain():
        if inner.outer is None or inner.outer.frames != scope.frames:
            return
        yield inner


def _column(name: str, frames: list[ast.expr], otherwise: ast.expr | None) -> ast.expr:
    frame = frames.pop()
    if frames:
        otherwise = call("r.column", [frames.pop(), literal(name), otherwise or code("None")])
    given = [frame, literal(name), *([] if otherwise is None else [otherwise])]
    return with_facts(call("r.column", given, rules=[plain_column]), Facts())
