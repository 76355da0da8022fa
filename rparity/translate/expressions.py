"""Translate one R expression."""

import inspect
import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from rparity.translate import indexing, operators
from rparity.translate.code import (
    Binding,
    Code,
    Untranslatable,
    constant,
    helper,
    literal,
    plain_number,
)
from rparity.translate.formulas import formula_terms, formula_text
from rparity.translate.ggplot import LAYERS, layer
from rparity.translate.kinds import ANY, Kind
from rparity.translate.laziness import require_one_order
from rparity.translate.library import Known, is_visible, kind_returned, lacks_method, lookup
from rparity.translate.matching import Matched, is_keyword_name, match_arguments
from rparity.translate.parser import piped
from rparity.translate.scope import Scope, UserFunction
from rparity.translate.syntax import (
    Call,
    Constant,
    Function,
    Name,
    Node,
    call,
    deparse,
    head,
    word,
)

_CONSTANTS = {
    "TRUE": constant(True),
    "FALSE": constant(False),
    "NULL": Code("None"),
    "Inf": constant(math.inf),
    "NaN": Code("-np.nan", ANY, Binding.SIGN),  # the sign tells R's NaN from its NA
    "NA": Code("r.NA"),
    "NA_real_": Code("np.nan"),
}
_DEFAULTS = {  # unlike those, a script can set these
    "T": constant(True),
    "F": constant(False),
    "pi": Code("np.pi", Kind("scalar", "double", "python", finite=True)),
    "letters": Code("r.letters"),
    "LETTERS": Code("r.LETTERS"),
}
# Their arguments' names become names in the result.
_NAMING = ("c", "list", "cbind", "rbind", "data.frame")
_NAMING_BY_TEXT = ("cbind", "rbind", "data.frame")
_REPLACEMENTS = {
    "names": "setNames",
    "colnames": "with_colnames",
    "rownames": "with_rownames",
    "row.names": "with_rownames",
    "levels": "with_levels",
}


@dataclass
class Expressions:
    scope: Scope
    # Translates a function that stands inside an expression.
    anonymous: Callable[[Function], Code]

    def __call__(self, node: Node) -> Code:
        if isinstance(node, Constant):
            if isinstance(node.value, complex):
                raise Untranslatable("complex numbers are not covered")
            return constant(node.value)
        if isinstance(node, Name):
            return self._name(node.name)
        if isinstance(node, Function):
            return self.anonymous(node)
        assert isinstance(node, Call)
        name, values = head(node), node.values
        if name is None:
            raise Untranslatable("the function that is called has no name")
        if name in ("(", "{", "invisible") and len(values) == 1:
            inner = self(values[0])
            return replace(inner, visible=name == "(" or (name == "{" and inner.visible))
        if name in operators.BINARY and len(values) == 2:
            return operators.binary(name, self(values[0]), self(values[1]))
        if name in operators.UNARY and len(values) == 1:
            return operators.unary(name, self(values[0]))
        if name in ("[", "[[", "$") and values:
            return self._part(node)
        if name == "%>%" and len(values) == 2:
            into = values[1] if isinstance(values[1], Call) else Call(values[1], ())
            if head(into) in ("{", "(") or sum(word(value) == "." for value in into.values) > 1:
                raise Untranslatable("this form of %>% is not covered")
            return self(piped(values[0], into, "."))
        if name == "if" and len(values) > 1:
            test, yes, no = map(self, [*values, Name("NULL")][:3])
            parts = (code.within(Binding.OR) for code in (yes, operators.condition(test), no))
            return Code("{} if {} else {}".format(*parts), ANY, Binding.LOOSEST)
        if name in ("::", ":::") and (known := lookup(word(values[1]) or "")):
            return Code(known.text, Kind("function"))
        return self._call(name, node)

    def replaced(self, target: Node, value: Code) -> tuple[str, Code]:
        """Return the variable that ``target <- value`` sets, and its whole new value."""
        if (variable := word(target)) is not None:
            return variable, value
        name = head(target)
        if not isinstance(target, Call) or not target.values:
            raise Untranslatable("this cannot be assigned to")
        owner = self(target.values[0]).known()
        if name == "$" and (member := word(target.values[1])):
            whole = indexing.with_member(owner, member, value)
        elif name == "[[" and len(target.arguments) == 2:
            whole = helper("put_item", owner, self(target.values[1]), value)
        elif (
            name == "["
            and not any(key for key, _ in target.arguments)
            and len(target.arguments) <= 3
        ):
            indices = indexing.index_texts([self._index(v) for _, v in target.arguments[1:]])
            whole = helper("put", owner, *indices, f"value={value.known().text}")
        elif name in _REPLACEMENTS and len(target.arguments) == 1:
            whole = helper(_REPLACEMENTS[name], owner, value)
        else:
            raise Untranslatable(f"assignment to {name}() is not covered")
        return self.replaced(target.values[0], whole)

    def _name(self, name: str) -> Code:
        if name in _CONSTANTS:
            return _CONSTANTS[name]
        if self.scope.find(name) is None:
            if name in _DEFAULTS:
                return _DEFAULTS[name]
            if known := lookup(name):
                return Code(known.text, Kind("function"))
        return self.scope.variable(name)

    def _index(self, node: Node | None) -> Code | None:
        return None if node is None else _as_list(node, self(node).known())

    def _part(self, node: Call) -> Code:
        owner, rest = self(node.values[0]), node.arguments[1:]
        if head(node) == "$" and (member := word(node.values[-1])):
            return indexing.member(owner, member)
        if head(node) == "[[" and len(rest) == 1 and rest[0].value and not rest[0].name:
            return indexing.element(owner, self(rest[0].value))
        if head(node) != "[" or any(name not in (None, "drop") for name, _ in rest):
            raise Untranslatable("this form of indexing is not covered")
        drop = next((self(value) for name, value in rest if name and value), None)
        return indexing.subset(
            owner, [self._index(value) for name, value in rest if not name] or [None], drop
        )

    def _call(self, name: str, node: Call) -> Code:
        own = self.scope.find(name) if isinstance(node.function, Name) else None
        known = lookup(name)
        if own and own.shape == "function" and isinstance(own.detail, UserFunction):
            require_one_order(name, node.values, self.scope, own.detail.eager)
            matched = match_arguments(name, own.detail.signature, node.arguments)
            texts = [_keyword(m.name, self(m.value).text) for m in matched]
            return Code(
                f"{self.scope.spelled(name)}({', '.join(texts)})", visible=own.detail.visible
            )
        if own and (own.shape in ("function", "unknown") or known is None):
            raise Untranslatable(f"the function that {name} holds is unknown")
        if name in LAYERS:
            return layer(name, [(key, self(value)) for key, value in node.arguments if value])
        if known is None:
            is_syntax = not name[0].isalpha() or name in ("for", "while", "repeat", "return")
            raise Untranslatable(
                f"{name} is not covered in this place"
                if is_syntax
                else f"rparity has no function {name}"
            )
        if name == "c" and (vector := self._constant_vector(node)):
            return vector
        require_one_order(name, node.values, self.scope)
        return self._known_call(name, known, self._with_formula_vectors(name, node))

    def _constant_vector(self, node: Call) -> Code | None:
        """Write ``c`` of constants of one mode as an array."""
        if not node.arguments or any(name or value is None for name, value in node.arguments):
            return None
        if not all(_is_constant(value) for value in node.values):
            return None
        parts = [self(value).kind for value in node.values]
        if any(part.constant is None for part in parts):
            return None
        values = tuple(
            v
            for p in parts
            for v in (p.constant if isinstance(p.constant, tuple) else [p.constant])
        )
        modes = {"double" if part.is_numeric else part.mode for part in parts}
        if len(modes) > 1 or len(values) > 20 * len(parts):
            return None
        mode = modes.pop()
        dtype = {"double": ", dtype=float", "character": ", dtype=object"}.get(mode or "", "")
        kind = Kind("vector", mode, "numpy", (len(values),), True, False, constant=values)
        return Code(f"np.array({_listed(values)}{dtype})", kind)

    def _with_formula_vectors(self, name: str, node: Call) -> Call:
        """Turn ``xtabs(~ a + b)`` without data into ``xtabs(a, b)``."""
        if name != "xtabs" or len(node.arguments) != 1 or head(node.values[0]) != "~":
            return node
        return call(name, *formula_terms(node.values[0]))

    def _known_call(self, name: str, known: Known, node: Call) -> Code:
        function = known.function
        subject = self.scope.kinds.get(word(node.values[0]) or "", ANY) if node.values else ANY
        if subject.shape == "result" and lacks_method(known, subject.detail):
            raise Untranslatable(f"rparity's {name} has no method for {subject.detail.__name__}")
        matched = match_arguments(name, inspect.signature(function), node.arguments)
        has_data = len(matched) > 1
        codes = [self._argument(known, m, has_data, i == 0) for i, m in enumerate(matched)]
        if name == "as.data.frame" and codes[0].kind.shape not in ("frame", "matrix"):
            texts = [f"r.named({literal(deparse(node.values[0]))}, {codes[0].text}, implied=True)"]
        elif name in _NAMING:
            texts = _naming_arguments(name, matched, codes)
        else:
            names = [m.name and m.name.replace(".", "_") for m in matched]
            texts = [_keyword(key, code.text) for key, code in zip(names, codes, strict=True)]
            texts = [
                text
                for _, text in sorted(
                    zip(names, texts, strict=True), key=lambda pair: bool(pair[0])
                )
            ]
        given = {
            m.parameter or str(i): code.kind
            for i, (m, code) in enumerate(zip(matched, codes, strict=True))
        }
        kind = kind_returned(name, known, given)
        return Code(f"{known.text}({', '.join(texts)})", kind, visible=is_visible(name, known))

    def _argument(self, known: Known, matched: Matched, has_data: bool, is_first: bool) -> Code:
        node = matched.value
        if head(node) == "~":
            if not has_data:
                raise Untranslatable("a formula needs a data argument here")
            return constant(formula_text(node))
        if (matched.parameter or "").startswith("FUN") and isinstance(node, Constant):
            node = Name(str(node.value))
        code = self(node)
        return code if is_first or known.text.startswith("r.") else _as_list(node, code)


def _as_list(node: Node, code: Code) -> Code:
    """Write ``c`` of constants as a plain list, where nothing computes with it."""
    is_listed = head(node) == "c" and isinstance(code.kind.constant, tuple)
    return replace(code, text=_listed(code.kind.constant)) if is_listed else code


def _is_constant(node: Node) -> bool:
    if isinstance(node, Call):
        return head(node) in ("-", ":", "(") and all(map(_is_constant, node.values))
    return isinstance(node, Constant) or word(node) in ("TRUE", "FALSE")


def _listed(values: tuple[object, ...]) -> str:
    return f"[{', '.join(literal(plain_number(value)) for value in values)}]"


def _keyword(name: str | None, text: str) -> str:
    if name and not is_keyword_name(name):
        return f"**{{{literal(name)}: {text}}}"
    return f"{name}={text}" if name else text


def _naming_arguments(function: str, matched: list[Matched], codes: list[Code]) -> list[str]:
    """Write the arguments in order: by keyword where Python allows, and else as ``r.named``."""
    options, texts = [], []
    by_keyword: set[str] | None = {"row_names", "check_names"}  # None once one is positional
    for argument, code in reversed(list(zip(matched, codes, strict=True))):
        name, text = argument.name, code.text
        if argument.parameter:
            options.append(f"{argument.parameter}={text}")
            continue
        if name in ("recursive", "use.names", "deparse.level", "check.rows", "fix.empty.names"):
            raise Untranslatable(f"rparity's {function} has no argument '{name}'")
        implied = (
            name is None
            and function in _NAMING_BY_TEXT
            and code.kind.shape not in ("frame", "matrix")
        )
        implied = implied or (
            name is None and function == "data.frame" and code.kind.shape == "matrix"
        )
        name = deparse(argument.value) if implied else name
        if implied and isinstance(argument.value, Name) and code.kind.shape in ("scalar", "vector"):
            implied = function == "rbind"  # elsewhere, a vector's name is as good as a given one
        if (
            name
            and not implied
            and by_keyword is not None
            and is_keyword_name(name)
            and name not in by_keyword
        ):
            texts.append(f"{name}={text}")
            by_keyword.add(name)
        else:
            texts.append(
                f"r.named({literal(name)}, {text}{', implied=True' * implied})" if name else text
            )
            by_keyword = None
    return texts[::-1] + options[::-1]
