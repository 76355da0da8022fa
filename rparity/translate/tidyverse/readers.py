"""readr's readers, as calls of R's own."""

import ast

from rparity.translate.emit.arguments import bound
from rparity.translate.emit.scope import Scope, with_facts
from rparity.translate.plain.templates import forms
from rparity.translate.python_tree import choice
from rparity.translate.record import Untranslatable
from rparity.translate.syntax import tree
from rparity.translate.syntax.tree import (
    Argument,
    Call,
    Constant,
    Name,
    Node,
    head,
    in_package,
    word,
)

_READERS = {"read_csv": "read.csv", "read_csv2": "read.csv2", "read_table": "read.table"}
_CLASSES = {"character": "character", "double": "numeric", "integer": "integer", "skip": "NULL"}
_LETTERS = {"c": "character", "d": "double", "i": "integer", "_": "skip", "-": "skip"}


def read_delimited(node: Call, scope: Scope) -> ast.expr:
    """Translate readr's readers: names stay as they are, and empty text is missing."""
    name = head(node) or ""
    first = "file delim" if name == "read_delim" else "file"
    given = bound(
        node,
        f"{first} col_names na skip show_col_types progress trim_ws "
        "col_types n_max escape_double comment locale",
    )
    if isinstance(file := given["file"], Call) and head(file) == "I":  # the table itself, as text
        given["file"] = tree.call("textConnection", *file.values)
    header = given.get("col_names", Name("TRUE"))
    has_header, is_flag = word(header) in ("TRUE", "T"), word(header) in ("TRUE", "T", "FALSE", "F")
    options = {"sep": given.get("delim"), "skip": given.get("skip"), "check.names": Name("FALSE")}
    options |= {
        "na.strings": given.get("na", tree.call("c", Constant(""), Constant("NA"))),
        "strip.white": Name("TRUE"),
        "header": None if has_header and name != "read_table" else Name(str(has_header).upper()),
        "colClasses": _column_classes(given.get("col_types")),
        "col.names": None if is_flag else header,
        "nrows": given.get("n_max"),
        "comment.char": given.get("comment"),
    }
    options |= _local_settings(given.get("locale"))
    reader = _READERS.get(name, "read.delim")

    def read(options: dict[str, Node | None]) -> ast.expr:
        arguments = (Argument(key, value) for key, value in options.items() if value)
        file = Argument(None, given["file"])
        return scope.python(Call(in_package("utils", reader), (file, *arguments)))

    frame = read(options)
    if options["colClasses"] is None:  # R's own guess at the types stays where it is readr's
        is_comma = name == "read_csv2" or word(options.get("dec")) == ","
        form = "r.with_readr_types({0}, dec=',')" if is_comma else "r.with_readr_types({0})"
        text = read(options | {"colClasses": Constant("character")})
        frame = choice(form, [text, frame], forms("{1}"))
    form = "r.with_unique_names({0})"
    if is_flag and not has_header:
        form = "{0}.pipe(lambda d: d.set_axis(r.paste0('X', r.seq_along(d)), axis=1))"
    plain = forms("{0}", "{0}.rename(columns={{'': '...1'}})")
    return with_facts(choice(form, [frame], plain), is_tibble=True)


def _column_classes(types: Node | None) -> Node | None:
    """Turn ``cols(a = col_skip())`` or ``"cd_"`` into ``colClasses``."""
    if types is None or word(types) == "NULL":
        return None
    kinds: list[tuple[str | None, str | None]] = [(None, None)]
    if isinstance(types, Constant):
        kinds = [(None, _LETTERS.get(letter)) for letter in str(types.value)]
    elif isinstance(types, Call) and head(types) in ("cols", "list"):
        kinds = [
            (name, _LETTERS.get(word(kind) or "") or (head(kind) or "").removeprefix("col_"))
            for name, kind in types.arguments
        ]
    if any(kind not in _CLASSES for _, kind in kinds):
        raise Untranslatable("'col_types' is covered only for text, doubles, integers and skipping")
    if len(kinds) == 1 and kinds[0][0] == ".default":
        return Constant(_CLASSES[kinds[0][1] or ""])
    classes = (Argument(name, Constant(_CLASSES[kind or ""])) for name, kind in kinds)
    return Call(Name("c"), tuple(classes)) if kinds else None


def _local_settings(locale: Node | None) -> dict[str, Node | None]:
    if locale is None:
        return {}
    if not isinstance(locale, Call) or head(locale) != "locale":
        raise Untranslatable("'locale' is covered only as a call of locale")
    given = bound(locale, "date_names decimal_mark encoding")
    return {"dec": given.get("decimal_mark"), "fileEncoding": given.get("encoding")}
