"""Calls of rparity's functions and of the script's own."""

import inspect
from collections.abc import Callable

from rparity.translate import operators
from rparity.translate.code import Code, Untranslatable, constant
from rparity.translate.formulas import formula_terms, formula_text
from rparity.translate.ggplot import LAYERS, layer
from rparity.translate.idioms import constant_vector, idiom
from rparity.translate.kinds import Kind
from rparity.translate.laziness import draws, require_one_order, too_lazy
from rparity.translate.library import Known, lookup
from rparity.translate.matching import Matched, keyword_text, match_arguments
from rparity.translate.methods import require_method
from rparity.translate.naming import NAMING, naming_arguments
from rparity.translate.returns import kind_returned
from rparity.translate.scope import Scope, UserFunction
from rparity.translate.syntax.tree import Argument, Call, Constant, Name, Node, call, head

Translate = Callable[[Node], Code]

_KEYWORDS = ("for", "while", "repeat", "return", "stop")
_TAKE_LISTS = ("factor", "legend", "abline", "par")


def own_call(name: str, node: Call, scope: Scope, translate: Translate) -> Code:
    """Translate a call of a function that the script has made."""
    kind = scope.find(name)
    own = kind and kind.detail
    if not isinstance(own, UserFunction):
        raise Untranslatable(f"the function that {name} holds is unknown")
    require_one_order(f"{name}()", node.values, scope)
    arguments = _respelled(node.arguments, own, scope)
    texts = []
    for matched in match_arguments(name, own.signature, arguments):
        if draws(matched.value, scope) and (own.draws or matched.parameter not in own.used):
            raise too_lazy(name)
        code = translate(matched.value)
        if code.kind.shape == "function" and matched.parameter in own.called:
            raise Untranslatable(f"{name} calls the function that it gets as {matched.parameter}")
        texts.append(keyword_text(matched.name, code.text))
    return Code(f"{scope.spelled(name)}({', '.join(texts)})", visible=own.visible)


def library_function(name: str, scope: Scope) -> Code | None:
    """Return one of R's functions or operators as a value."""
    known = lookup(name)
    if known and name in scope.functions:
        raise Untranslatable(f"the script makes its own {name} elsewhere")
    text = known.text if known else operators.verb(name)
    return Code(text, Kind("function")) if text else None


def library_call(name: str, node: Call, scope: Scope, translate: Translate) -> Code:
    if name in LAYERS:
        return layer(name, [(key, translate(value)) for key, value in node.arguments if value])
    if (known := lookup(name)) is None:
        if name[:1].isalpha() and name not in _KEYWORDS:
            raise Untranslatable(f"rparity has no function {name}")
        raise Untranslatable(f"{name} is not covered in this place")
    if name == "c" and (vector := constant_vector(node, translate)):
        return vector
    require_one_order(name, node.values, scope)
    node = _with_headers(name, node)
    matched = match_arguments(name, inspect.signature(known.function), node.arguments)
    codes = [_argument(m, len(matched) > 1, scope, translate) for m in matched]
    if name == "matrix" and codes and matched[0].parameter == "data" and codes[0].is_whole_literal:
        codes[0] = operators.as_double(codes[0])  # R's 0 is a double
    require_method(name, known, matched, codes)
    given = {
        m.parameter or m.name or str(i): code
        for i, (m, code) in enumerate(zip(matched, codes, strict=True))
    }
    if name == "attr":
        _require_attributes(*(code.kind for code in codes))
    if plain := idiom(name, given):
        return plain
    if name in NAMING:
        texts = naming_arguments(name, matched, codes)
    else:
        texts = _argument_texts(name, known, matched, codes, scope)
    kind = kind_returned(name, known, {key: code.kind for key, code in given.items()})
    return Code(f"{known.text}({', '.join(texts)})", kind, visible=known.is_visible)


def _require_attributes(x: Kind, which: Kind, *_: Kind) -> None:
    if str(which.constant).startswith("scaled") and x.held != "pandas":
        raise Untranslatable("scale keeps its attributes only on a frame, and this may be an array")


def _with_headers(name: str, node: Call) -> Call:
    """Turn ``xtabs(~ a + b)`` into ``xtabs(a, b)``, and name a table's sides as R does."""
    if name == "xtabs" and len(node.arguments) == 1 and head(node.values[0]) == "~":
        return call(name, *formula_terms(node.values[0]))
    if name != "table" or any(key for key, _ in node.arguments):
        return node
    headers = [value.name if isinstance(value, Name) else "" for value in node.values]
    if not any(headers):
        return node
    named = Argument("dnn", call("c", *map(Constant, headers)))
    return Call(node.function, (*node.arguments, named))


def _argument(matched: Matched, has_data: bool, scope: Scope, translate: Translate) -> Code:
    node = matched.value
    if head(node) == "~":
        if not has_data:
            raise Untranslatable("a formula needs a data argument here")
        return constant(formula_text(node))
    if (matched.parameter or "").startswith(("FUN", "what")):
        node = Name(str(node.value)) if isinstance(node, Constant) else node
        # Here R passes over a variable that holds no function, as it does in a call.
        if isinstance(node, Name) and not scope.defines(node.name):
            return library_function(node.name, scope) or translate(node)
    return translate(node)


def _argument_texts(
    name: str, known: Known, matched: list[Matched], codes: list[Code], scope: Scope
) -> list[str]:
    keys = [argument.name.replace(".", "_") for argument in matched if argument.name]
    if len(set(keys)) < len(keys):
        raise Untranslatable(f"an argument of {name} is repeated")
    handed_to = next((c.kind.detail for c in codes if c.kind.shape == "function"), None)
    by_position: list[str] = []
    by_keyword: list[str] = []
    for i, (argument, code) in enumerate(zip(matched, codes, strict=True)):
        key = argument.name and argument.name.replace(".", "_")
        if key and not argument.parameter and isinstance(handed_to, UserFunction):
            key = _parameter_of(handed_to, argument, scope)
        # A plain list will do where nothing computes with it, or hands it on.
        is_option = argument.parameter is not None or known.draws
        if (i and is_option and not known.is_verb) or name in _TAKE_LISTS:
            code = code.as_list()
        (by_keyword if key else by_position).append(keyword_text(key, code.text))
    return by_position + by_keyword


def _parameter_of(function: UserFunction, argument: Matched, scope: Scope) -> str:
    """Return the keyword for what ``sapply`` or ``apply`` hands on to the script's function."""
    word = scope.names.get(argument.name or "", "")
    if word not in list(function.signature.parameters)[1:]:
        raise Untranslatable(f"the argument '{argument.name}' needs its full name, after the first")
    return word


def _respelled(
    arguments: tuple[Argument, ...], function: UserFunction, scope: Scope
) -> tuple[Argument, ...]:
    """Give the arguments the names that the function's parameters have in Python."""
    words = function.signature.parameters
    return tuple(
        Argument(scope.names[key] if key and scope.names.get(key) in words else key, value)
        for key, value in arguments
    )
