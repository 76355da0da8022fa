"""R's calls that take code and not values, rewritten as plainer R."""

import ast
import re
from collections.abc import Callable
from functools import partial

from rparity.translate.emit.arguments import bound, is_random
from rparity.translate.emit.calls import verb
from rparity.translate.emit.scope import Scope, facts, with_facts
from rparity.translate.emit.variables import as_column, within
from rparity.translate.plain.operand import quoted
from rparity.translate.plain.templates import forms
from rparity.translate.python_tree import choice, code, method
from rparity.translate.record import Untranslatable
from rparity.translate.syntax.parser import RSyntaxError, parse, piped
from rparity.translate.syntax.tree import (
    ASSIGNMENTS,
    DOT,
    Argument,
    Call,
    Constant,
    Function,
    Name,
    Node,
    call,
    deparse,
    head,
    walk,
    word,
)
from rparity.translate.table import all_records

_SHOW_THE_DOT = ("table", "data.frame", "as.data.frame", "cbind", "rbind", "tibble")
_HAVE_OWN_DOTS = ("~", "funs", "all_vars", "any_vars")


def first_argument(node: Call, scope: Scope) -> Node | None:
    """Leave out a call such as ``suppressWarnings``, which changes no value."""
    return node.values[0] if node.values else None


def pipe(node: Call, scope: Scope) -> Node:
    """Rewrite magrittr's ``%>%``."""
    value, stage = node.values
    if head(stage) == "(" and isinstance(stage, Call) and isinstance(stage.values[0], Function):
        return Call(stage.values[0], (Argument(None, value),))
    into = stage if isinstance(stage, Call) and head(stage) != "::" else Call(stage, ())
    direct = sum(_is_dot(part) for part in into.values)
    inner = sum(_is_dot(part) for part in _outside_formulas(into))
    if head(into) == "do" or (head(into) != "{" and inner == direct <= 1):
        return piped(call(DOT, value) if head(into) in _SHOW_THE_DOT else value, into, ".")
    dot = value if isinstance(value, Name) else Name(scope.new_name("piped"))
    body = replaced(into if head(into) == "{" or direct else piped(Name("."), into, ""), ".", dot)
    if dot is value:
        return body
    return Call(Function((Argument(dot.name, None),), body), (Argument(None, value),))


def assigning_pipe(node: Call, scope: Scope) -> Node:
    return call("<-", node.values[0], call("%>%", *node.values))


def replaced(node: Node, name: str, value: Node) -> Node:
    """Return code with `value` in place of a name. Formulas keep their own dots."""
    if isinstance(node, Name) and node.name == name:
        return value
    if isinstance(node, Function):
        return Function(node.parameters, replaced(node.body, name, value))
    if not isinstance(node, Call) or head(node) in _HAVE_OWN_DOTS:
        return node
    arguments = (Argument(key, its and replaced(its, name, value)) for key, its in node.arguments)
    return Call(node.function, tuple(arguments), node.is_piped, span=node.span)


def replicate(node: Call, scope: Scope) -> Node:
    given = bound(node, "n expr simplify")
    simplifies = word(given.get("simplify", Name("TRUE"))) in ("TRUE", "T")
    scope.script.spellings.setdefault("_", "_")
    body = Function((Argument("_", None),), given["expr"])
    return call("sapply" if simplifies else "lapply", call("seq_len", given["n"]), body)


def switch(node: Call, scope: Scope) -> Node:
    """Rewrite ``switch`` as a chain of ``if``."""
    (_, subject), *cases = node.arguments
    if subject is None or is_random(subject, scope):
        raise Untranslatable("assign the first argument of switch to a variable first")
    is_by_name = any(key for key, _ in cases)
    chain: Node | None = None
    following: Node | None = None  # an empty case falls through to the next
    test: Node | None = None  # of the following case, and `rest` is the chain after that case
    rest: list[Node] = []
    for position, (key, value) in reversed(list(enumerate(cases, start=1))):
        following = value or following or Name("NULL")
        if is_by_name and not key:
            chain = following
        else:
            own = call("==", subject, Constant(key or float(position)))
            if value is None and test is not None:
                test = call("||", own, test)
            else:
                test, rest = own, [chain] if chain else []
            chain = call("if", test, following, *rest)
    return chain or Name("NULL")


def lazy_ifelse(node: Call, scope: Scope) -> None:
    if any(is_random(value, scope) for value in node.values[1:]):
        raise Untranslatable("R draws the random arguments of ifelse only when it needs them")


def invisible(node: Call, scope: Scope) -> ast.expr:
    return with_facts(scope.python(node.values[0]) if node.values else code("None"), visible=False)


def with_columns(node: Call, scope: Scope) -> ast.expr:
    """Translate ``with(data, code)``."""
    given = bound(node, "data expr")
    return _on_frame(scope.python(given["data"]), scope, lambda d: scope.python(given["expr"]))


def with_statements(node: Call, scope: Scope) -> list[ast.stmt] | None:
    """Translate ``with(data, {...})``, whose braces hold several calls that draw."""
    given = bound(node, "data expr")
    frame, body = given["data"], given["expr"]
    if not (isinstance(frame, Name) and head(body) == "{"):
        return None
    if any(head(inner) in ASSIGNMENTS for inner in walk(body)):
        raise Untranslatable("assignment inside with is not covered")
    with scope.columns_of(scope.python(frame)):
        return scope.write_statement(body, scope)


def subset(node: Call, scope: Scope) -> ast.expr:
    given = bound(node, "x subset select drop")
    at = all_records()["["]["base"]

    def picked(x: ast.expr) -> ast.expr:
        rows = scope.python(call("which", given["subset"])) if "subset" in given else None
        columns = _selection(given["select"], x, scope) if "select" in given else code("True")
        if rows is None:  # R picks all the rows, and so fixes their numbers
            rows = code("True")
        if _tests_itself(given):
            return verb(at, [x, rows])  # a test of the value itself, which must be a vector
        drop = scope.python(given.get("drop", Name("FALSE")))
        return verb(at, [x, rows, columns], [("drop", drop)])

    frame = scope.python(given["x"])
    made = _on_frame(frame, scope, picked)
    if facts(frame).is_tibble:
        made = verb(all_records()["fresh numbers"]["base"], [made])
    return with_facts(made, facts(frame))


def _tests_itself(given: dict[str, Node]) -> bool:
    test, name = given.get("subset"), word(given["x"])
    is_comparison = isinstance(test, Call) and head(test) in ("<", "<=", ">", ">=", "==", "!=")
    return bool(name) and is_comparison and word(test.values[0]) == name  # type: ignore[union-attr]


def transform(node: Call, scope: Scope) -> ast.expr:
    """Translate ``transform``, whose values see the old columns, and ``within``."""
    (_, data), *rest = node.arguments
    assert data is not None
    if head(node) == "within":
        body = rest[0].value
        lines = body.values if isinstance(body, Call) and head(body) == "{" else [body]
        pairs = [n.values if isinstance(n, Call) and head(n) in ASSIGNMENTS else [] for n in lines]
        if not all(pairs):
            raise Untranslatable("within is covered only for assignments")
        rest = [_whole_column(target, value) for target, value in pairs]
    if not all(key for key, _ in rest):
        raise Untranslatable("each new column needs a name")

    def assigned(d: ast.expr) -> ast.expr:
        def column(value: Node | None) -> ast.expr:
            assert value is not None
            return as_column(scope.python(value), scope.frames[-1])

        if head(node) == "transform":
            return method(d, "assign", keywords=[(key, column(v)) for key, v in rest if v])
        made = d
        for key, value in rest:
            made = method(
                made, "assign", keywords=[(key, within(d, scope, partial(column, value)))]
            )
        return verb(all_records()["within order"]["base"], [made, d])

    return _on_frame(scope.python(data), scope, assigned)


def _whole_column(target: Node, value: Node) -> Argument:
    """Return the column that an assignment changes, perhaps in part, and all its new values."""
    while isinstance(target, Call) and head(target) != "$":
        setter = Name(f"{head(target)}<-")
        value = Call(setter, (*target.arguments, Argument("value", value)))
        target = target.values[0]
    if word(target) is None:
        raise Untranslatable("this assignment inside within is not covered")
    return Argument(word(target), value)


def _on_frame(frame: ast.expr, scope: Scope, write: Callable[[ast.expr], ast.expr]) -> ast.expr:
    """Return what `write` makes of a frame that has a name, with its columns in scope."""
    if not isinstance(frame, ast.Name):
        function = within(frame, scope, lambda: write(scope.frames[-1]))
        return choice("r.do_call({1}, [{0}])", [frame, function], forms("{0}.pipe({1})"))
    with scope.columns_of(frame):
        return write(frame)


def _selection(select: Node, frame: ast.expr, scope: Scope) -> ast.expr:
    """Translate ``select =``, in which a column's name stands for its position."""
    listed = select.values if isinstance(select, Call) and head(select) == "c" else [select]
    if all(isinstance(n, Name) and scope.known(n.name) is None for n in listed):
        return scope.python(call("c", *(Constant(word(n) or "") for n in listed)))
    positions = verb(all_records()["column positions"]["base"], [frame])
    outer, scope.frames = scope.frames, (*scope.frames[:-1], positions)
    try:
        chosen = scope.python(select)
    finally:
        scope.frames = outer
    return choice(
        "r.names(r.at({0}, {1}))", [frame, chosen], lambda site, *_: [quoted(site.result)]
    )


def _is_dot(node: Node) -> bool:
    return isinstance(node, Name) and node.name == "."


def _outside_formulas(node: Node) -> list[Node]:
    if isinstance(node, Function):
        return _outside_formulas(node.body)
    if not isinstance(node, Call) or head(node) in _HAVE_OWN_DOTS:
        return [node]
    return [leaf for value in node.values for leaf in _outside_formulas(value)]


def file_path(node: Call, scope: Scope) -> Node:
    """Rewrite ``file.path`` and ``here``, which starts from the lab's folder."""
    parts = [word(value) if isinstance(value, Constant) else None for value in node.values]
    if None not in parts:
        return Constant("/".join(filter(None, parts)) or ".")
    return Call(Name("paste"), (*node.arguments, Argument("sep", Constant("/"))))


def by(node: Call, scope: Scope) -> Node | None:
    """Hand ``by`` the text of its groups, which R prints above each."""
    if any(key == "title" for key, _ in node.arguments) or len(node.values) < 2:
        return None
    groups = next((value for key, value in node.arguments if key == "INDICES"), node.values[1])
    return Call(node.function, (*node.arguments, Argument("title", Constant(deparse(groups)))))


def timed(node: Call, scope: Scope) -> list[ast.stmt]:
    """Run the code that ``system.time`` is given. The time itself would differ anyway."""
    return scope.write_statement(call("{", node.values[0], call("invisible")), scope)[:-1]


def naming_its_data(node: Call, scope: Scope) -> Node | None:
    """Hand a test the text of its data, which R prints."""
    if any(key == "data.name" or head(value) == "~" for key, value in node.arguments):
        return None
    given = [deparse(value) for key, value in node.arguments if key in (None, "x", "y", "g")][:2]
    return Call(
        node.function, (*node.arguments, Argument("data.name", Constant(" and ".join(given))))
    )


def frame_of_columns(node: Call, scope: Scope) -> Node:
    """Rewrite ``cbind.data.frame``."""
    return Call(Name("data.frame"), (*node.arguments, Argument("check.names", Name("FALSE"))))


def call_as_text(node: Call, scope: Scope) -> Node:
    """Rewrite ``deparse(fit$call)``. Our results hold their call as text."""
    shown = node.values[0] if node.values else None
    if not (isinstance(shown, Call) and head(shown) == "$" and word(shown.values[1]) == "call"):
        raise Untranslatable("a draft has no R code to deparse; write the text out")
    return shown


def exposing_pipe(node: Call, scope: Scope) -> Node:
    """Rewrite magrittr's ``%$%``."""
    return call("with", *node.values)


def glue(node: Call, scope: Scope) -> Node:
    """Rewrite ``glue("k = {k}")`` as ``paste0``."""
    texts = [value.value if isinstance(value, Constant) else None for _, value in node.arguments]
    if any(key for key, _ in node.arguments) or not all(isinstance(text, str) for text in texts):
        raise Untranslatable("glue is covered only for texts in quotes")
    parts: list[Node] = []
    for place, part in enumerate(re.split(r"\{([^{}]+)\}", "".join(map(str, texts)))):
        if place % 2:
            try:
                parts.append(parse(part)[0][0])
            except (RSyntaxError, IndexError):
                raise Untranslatable(f"{{{part}}} is not an expression of R") from None
        elif "{" in part or "}" in part:
            raise Untranslatable("braces inside braces are not covered in glue")
        elif part:
            parts.append(Constant(part))
    scope.script.take_in(parts)
    return call("paste0", *parts)


def chosen_option(node: Call, scope: Scope) -> Node:
    """Rewrite ``match.arg``, whose choices are by default those that the parameter lists."""
    given = bound(node, "arg choices")
    name = word(given.get("arg"))
    owners = (f for f in scope.script.nodes if isinstance(f, Function) and node in walk(f.body))
    defaults = [value for f in owners for key, value in f.parameters if key == name and value]
    choices = given.get("choices") or (defaults[-1] if defaults else None)
    if name is None or choices is None:
        raise Untranslatable("match.arg needs a parameter that lists its choices")
    return call("[[", choices, call("pmatch", call("[[", Name(name), Constant(1.0)), choices))


def negated(node: Call, scope: Scope) -> Node:
    """Rewrite ``Negate`` of a function's name."""
    if (name := word(node.values[0]) if node.values else None) is None:
        raise Untranslatable("Negate is covered only for the name of a function")
    parameters = ("x", "y") if name.startswith("%") else ("x",)
    body = call("!", call(name, *map(Name, parameters)))
    made = Function(tuple(Argument(parameter, None) for parameter in parameters), body)
    scope.script.take_in([made])
    return made


def without_quotes(node: Call, scope: Scope) -> list[ast.stmt]:
    """Translate ``noquote`` where it stands alone, and so prints."""
    printed = Call(Name("print"), (*node.arguments, Argument("quote", Name("FALSE"))))
    return scope.write_statement(printed, scope)


def without_perl(node: Call, scope: Scope) -> Node | None:
    """Leave out ``perl =``, since our patterns take both R's usual forms and Perl's."""
    kept = tuple(argument for argument in node.arguments if argument.name != "perl")
    if any("\\U" in deparse(value) or "\\L" in deparse(value) for value in node.values):
        return None  # a change of case in the replacement, which we lack
    return Call(node.function, kept, node.is_piped) if kept != node.arguments else None


def lone_constant(node: Call, scope: Scope) -> Node | None:
    """Rewrite ``c("ward.D2")``, which is the same as its one value."""
    (name, value), *rest = node.arguments or [Argument(None, None)]
    is_constant = isinstance(value, Constant) or word(value) in ("TRUE", "FALSE")
    return value if is_constant and not name and not rest else None


def text_in_place_of_file(node: Call, scope: Scope) -> Node | None:
    """Rewrite ``read.table(textConnection(lines))`` with ``text = lines``."""
    (name, file), *rest = node.arguments or [Argument(None, None)]
    if name in (None, "file") and isinstance(file, Call) and head(file) == "textConnection":
        return Call(node.function, (Argument("text", file.values[0]), *rest))
    return None


def local(node: Call, scope: Scope) -> Node:
    """Rewrite ``local`` as a function that is called at once."""
    return Call(Function((), bound(node, "expr")["expr"]), ())


def each_of_several(node: Call, scope: Scope) -> Node:
    """Rewrite ``Map``."""
    given = (Argument("FUN" if key == "f" else key, value) for key, value in node.arguments)
    return Call(Name("mapply"), (*given, Argument("SIMPLIFY", Name("FALSE"))))


def listed_names(node: Call, scope: Scope) -> Node | None:
    """Rewrite ``ls(fit)``, which gives the sorted names of a list or a frame."""
    (key, value), *rest = node.arguments or [Argument(None, None)]
    is_variable = isinstance(value, Name) and scope.known(value.name) is not None
    return call("sort", call("names", value)) if is_variable and not (key or rest) else None
