"""The calls that manage R's session, and those that only a statement can stand for."""

import ast
from pathlib import Path

from rparity.datasets.stored_values import stored_names
from rparity.files.text import CannotRun, read_text
from rparity.translate import table
from rparity.translate.emit.arguments import bound
from rparity.translate.emit.expressions import condition, rewritten
from rparity.translate.emit.scope import Scope
from rparity.translate.emit.variables import bundled, data_set, exported, load
from rparity.translate.python_tree import code, remark, statements
from rparity.translate.record import Untranslatable
from rparity.translate.syntax.parser import RSyntaxError, parse
from rparity.translate.syntax.tree import (
    Argument,
    Call,
    Constant,
    Name,
    Node,
    call,
    deparse,
    head,
    walk,
    word,
)

_DEEPEST_SOURCE = 5
_SCRIPTS = (".r", ".txt", ".dat")  # textbooks give their data as R code under the last two
# The options that change nothing that a draft computes or prints.
_HARMLESS = (
    *(
        "warn",
        "max.print",
        "timeout",
        "device",
        "bitmapType",
        "repos",
        "encoding",
        "mc.cores",
        "echo",
        "repr.",
        "knitr.",
        "dplyr.",
        "tibble.",
    ),
    *("pillar.", "readr.", "ggrepel.", "htmltools.", "rgl.", "tinytex."),
)


def not_needed(node: Call, scope: Scope) -> list[ast.stmt]:
    return []


def library(node: Call, scope: Scope) -> list[ast.stmt]:
    """Note the packages that a call attaches, since their order decides what a name means."""
    named = [word(value) for key, value in node.arguments if key in (None, "package", "char")]
    if any(key in ("character.only", "char") for key, _ in node.arguments):
        named = _listed_texts(scope)
    packages = scope.script.packages
    for package in filter(None, named):
        packages[:0] = [name for name in table.attached_with(package) if name not in packages]
    return []


def _listed_texts(scope: Scope) -> list[str | None]:
    """Return the texts that the script lists with ``c``, among which are its packages' names."""
    lists = (node for node in scope.script.nodes if isinstance(node, Call) and head(node) == "c")
    texts = (value for node in lists for value in node.values if isinstance(value, Constant))
    known = {record.package for record in table.records()} | {
        "tidyverse",
        "ISLR",
        "ISLR2",
        "palmerpenguins",
    }
    return [word(text) for text in texts if word(text) in known]


def is_installed(node: Call, scope: Scope) -> ast.expr:
    """Translate ``require`` in a test. A draft needs no package of R."""
    library(node, scope)
    return code("True")


def data(node: Call, scope: Scope) -> list[ast.stmt]:
    package = next((word(value) for key, value in node.arguments if key == "package"), None)
    names = [word(value) for key, value in node.arguments if key is None]
    if (texts := dict(node.arguments).get("list")) is not None:
        listed = texts.values if isinstance(texts, Call) and head(texts) == "c" else [texts]
        names += [word(text) if isinstance(text, Constant) else None for text in listed]
    if None in names or any(key not in (None, "package", "list") for key, _ in node.arguments):
        raise Untranslatable("this form of data is not covered")
    if scope.outer is not None:
        raise Untranslatable("inside a function, data sets a variable outside it")
    made = []
    for name in filter(None, names):
        for member in _PARTS.get(name, name).split():
            scope.script.take_in([call("<-", Name(member), Name("NULL"))])
            packages = [package] if package else scope.script.packages
            value = data_set(member, scope, package)
            if value is None and packages == list(table.DEFAULT_PACKAGES):
                value = bundled(member, scope)
            made += load(member, value or exported(member, packages, scope), scope)
    return made


def data_as_value(node: Call, scope: Scope) -> ast.expr:
    """Load the sets before this step. The call's value is only their names, as in R."""
    scope.script.loads += data(node, scope)
    names = [Constant(word(value) or "") for key, value in node.arguments if key is None]
    if len(names) != 1:
        raise Untranslatable("the value of data is covered only for one data set")
    return scope.python(names[0])


_PARTS = {"state": "state.abb state.area state.division state.name state.region state.x77"}


def load_file(node: Call, scope: Scope) -> list[ast.stmt]:
    """Give each value in an ``.RData`` file its variable. The file tells their names."""
    file = rewritten(node.values[0], scope) if node.values else None
    if not (isinstance(file, Constant) and isinstance(file.value, str)) or scope.outer:
        raise Untranslatable("load needs the name of a file, and must stand outside functions")
    try:
        names = stored_names(scope.script.folder / file.value)
    except (OSError, ValueError) as error:
        raise Untranslatable(f"the names in {file.value} cannot be read: {error}") from None
    scope.script.take_in([call("<-", Name(name), Name("NULL")) for name in names])
    made, stored = [], code("load(_file)", _file=file.value)
    if len(names) > 1:
        kept = code(scope.new_name("stored"))
        made, stored = statements("_kept = _stored", _kept=kept, _stored=stored), kept
    return made + [
        s for name in names for s in load(name, code("_x[_k]", _x=stored, _k=name), scope)
    ]


def remove(node: Call, scope: Scope) -> list[ast.stmt]:
    listed = [value for key, value in node.arguments if key == "list"]
    names = {word(value) for key, value in node.arguments if key is None}
    is_everything = any(head(value) == "ls" and "pattern" not in deparse(value) for value in listed)
    scope.made = {k: v for k, v in scope.made.items() if not is_everything and k not in names}
    return []


def options(node: Call, scope: Scope) -> list[ast.stmt] | None:
    if "width" in dict(node.arguments):
        scope.before.append(remark("# Results are printed 80 letters wide, whatever R's width."))
    kept = [
        argument
        for argument in node.arguments
        if not (argument.name or "").startswith((*_HARMLESS, "width"))
        and not (argument.name == "stringsAsFactors" and word(argument.value) in ("F", "FALSE"))
    ]
    return (
        None
        if len(kept) == len(node.arguments)
        else scope.write_statement(Call(node.function, tuple(kept)), scope)
        if kept
        else []
    )


def attach(node: Call, scope: Scope) -> list[ast.stmt]:
    frame = node.values[0] if node.values else None
    if not isinstance(frame, Name):
        raise Untranslatable("attach needs a variable that holds a data frame")
    kept = scope.new_name(f"{scope.spelled(frame.name)}_attached")  # R attaches a copy
    made = scope.write_statement(call("<-", Name(kept), frame), scope)
    scope.script.attached_frames.append(kept)
    return made


def detach(node: Call, scope: Scope) -> list[ast.stmt]:
    name = deparse(node.values[0]).strip('"') if node.values else ""
    if name.startswith("package:"):
        scope.script.packages[:] = [p for p in scope.script.packages if p != name[8:]]
    else:
        stem = scope.script.spellings.get(name, "")
        frames = scope.script.attached_frames
        found = [frame for frame in frames if frame.startswith(f"{stem}_attached") or not name]
        frames[:] = [frame for frame in frames if frame not in found[-1:]]
    return []


def source(node: Call, scope: Scope) -> list[ast.stmt]:
    """Put the statements of a file beside the lab in place of the call."""
    file = rewritten(bound(node, "file local echo encoding").get("file", node), scope)
    if not (isinstance(file, Constant) and isinstance(file.value, str)) or scope.outer:
        raise Untranslatable("source needs the name of a file, and must stand outside functions")
    script = scope.script
    if Path(file.value).suffix.lower() not in _SCRIPTS or len(script.sourcing) >= _DEEPEST_SOURCE:
        raise Untranslatable(f"{file.value} is not an R script that can be included")
    try:
        nodes, _ = parse(read_text(script.folder / file.value))
    except (CannotRun, RSyntaxError) as error:
        raise Untranslatable(f"{file.value} cannot be read: {error}") from None
    script.take_in(nodes)
    made: list[ast.stmt] = [remark(f"# From {file.value}:")]
    script.sourcing.append(file.value)
    try:
        for inner in nodes:
            made += scope.write_statement(
                call("{", _without_lines(inner), call("invisible")), scope
            )[:-1]
    finally:
        script.sourcing.pop()
    return made


def stop(node: Call, scope: Scope) -> list[ast.stmt]:
    parts = [value for key, value in node.arguments if value and key != "call."]
    is_plain = len(parts) == 1 and isinstance(parts[0], Constant)
    text = scope.python(parts[0] if is_plain else call("paste0", *parts))
    return statements("raise ValueError(_text)", _text=text)


def stopifnot(node: Call, scope: Scope) -> list[ast.stmt]:
    tests = [inner for v in node.values for inner in (v.values if head(v) == "{" else [v])]  # type: ignore[attr-defined]
    holds = (condition(call("all", test), scope) for test in tests)
    return [s for test in holds for s in statements("assert _test", _test=test)]


def exists(node: Call, scope: Scope) -> ast.expr:
    name = node.values[0] if node.values else None
    if not isinstance(name, Constant) or scope.may_exist(str(name.value)):
        raise Untranslatable("only running R would tell whether this exists")
    is_function = table.find(str(name.value), scope.script.packages) is not None
    return code(str(scope.known(str(name.value)) is not None or is_function))


def variable_by_name(node: Call, scope: Scope) -> Node | None:
    """Rewrite ``get("x")``."""
    name = node.values[0] if node.values else None
    return Name(name.value) if isinstance(name, Constant) and isinstance(name.value, str) else None


def missing(node: Call, scope: Scope) -> ast.expr:
    name = word(node.values[0]) if node.values else None
    if name is None or name not in scope.local:
        raise Untranslatable("missing needs a parameter of the function")
    return code("_name is None", _name=scope.variable(name))


def _without_lines(node: Node) -> Node:
    """Forget where another file's code stood, so that the lab's own comments stay in place."""
    for inner in walk(node):
        inner.span = None
    return node


def working_folder(node: Call, scope: Scope) -> ast.expr:
    """Translate ``getwd`` as a value. A draft runs in the lab's folder."""
    return code("'.'")


def this_file(node: Call, scope: Scope) -> Node:
    """Rewrite RStudio's account of the open file, from which labs take their folder."""
    return Call(Name("list"), (Argument("path", Constant("./")),))
