"""Translate one R expression."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from rparity.translate import calls, components, indexing, operators
from rparity.translate.code import Binding, Code, Untranslatable, constant
from rparity.translate.kinds import ANY, NULLABLE, Kind, either
from rparity.translate.library import lookup
from rparity.translate.rewriting import plainer
from rparity.translate.scope import Scope
from rparity.translate.syntax.tree import Call, Constant, Function, Name, Node, head, word

_CONSTANTS = {
    "TRUE": constant(True),
    "FALSE": constant(False),
    "NULL": Code("None", NULLABLE),
    "Inf": constant(math.inf),
    "NaN": Code("-np.nan", ANY, Binding.SIGN),  # the sign tells R's NaN from its NA
    "NA": Code("r.NA"),
    "NA_real_": Code("np.nan"),
}
_DEFAULTS = {  # unlike those, a script can set these
    "T": constant(True),
    "F": constant(False),
    "pi": Code("np.pi", Kind("scalar", "double", "python", finite=True)),
    **{
        name: Code(f"r.{name}", Kind("vector", "character", "numpy", (26,), True, False))
        for name in ("letters", "LETTERS")
    },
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
        if (name := head(node)) is None:
            raise Untranslatable("the function that is called has no name")
        if isinstance(node.function, Name) and self.scope.defines(name):
            return calls.own_call(name, node, self.scope, self)
        if rewritten := plainer(node, self.scope, self):
            return self(rewritten)
        return self._syntax(name, node) or calls.library_call(name, node, self.scope, self)

    def indices(self, node: Call) -> list[Code | None]:
        """Translate what stands, without a name, between square brackets."""
        given = [value for key, value in node.arguments[1:] if not key]
        return [self(value).known() if value else None for value in given] or [None]

    def _syntax(self, name: str, node: Call) -> Code | None:
        values = node.values
        if name in ("(", "{", "invisible") and len(values) == 1:
            inner = self(values[0])
            return replace(inner, visible=name == "(" or (name == "{" and inner.visible))
        if name in operators.BINARY and len(values) == 2:
            return operators.binary(name, self(values[0]), self(values[1]))
        if name in operators.UNARY and len(values) == 1:
            return operators.unary(name, self(values[0]))
        if name in ("[", "[[", "$") and values:
            return self._part(node)
        if name == "if" and len(values) > 1:
            test, yes, no = map(self, [*values, Name("NULL")][:3])
            parts = (code.within(Binding.OR) for code in (yes, operators.condition(test), no))
            kind = either(yes.kind, no.kind)
            return Code("{} if {} else {}".format(*parts), kind, Binding.LOOSEST)
        if name in ("::", ":::") and (known := lookup(word(values[1]) or "")):
            return Code(known.text, Kind("function"))
        return None

    def _name(self, name: str) -> Code:
        if name in _CONSTANTS:
            return _CONSTANTS[name]
        if self.scope.find(name) is None:
            if name in _DEFAULTS:
                return _DEFAULTS[name]
            if function := calls.library_function(name, self.scope):
                return function
        return self.scope.variable(name)

    def _part(self, node: Call) -> Code:
        owner, rest = self(node.values[0]), node.arguments[1:]
        if head(node) == "$" and (member := word(node.values[-1])):
            return components.member(owner, member)
        if head(node) == "[[" and len(rest) == 1 and rest[0].value and not rest[0].name:
            return components.element(owner, self(rest[0].value))
        if head(node) != "[" or any(name not in (None, "drop") for name, _ in rest):
            raise Untranslatable("this form of indexing is not covered")
        drop = next((self(value) for name, value in rest if name and value), None)
        return indexing.subset(owner, self.indices(node), drop)
