"""Assignment to a variable or to a part of one."""

from dataclasses import replace

from rparity.translate import components
from rparity.translate.code import Code, Untranslatable, helper
from rparity.translate.expressions import Expressions
from rparity.translate.indexing import index_texts, plain_subset
from rparity.translate.kinds import ANY, SOME_FRAME, Kind, frame_of
from rparity.translate.laziness import require_one_order
from rparity.translate.syntax.tree import Call, Name, Node, head, word

_REPLACEMENTS = {
    "names": "setNames",
    "colnames": "with_colnames",
    "rownames": "with_rownames",
    "row.names": "with_rownames",
    "dimnames": "with_dimnames",
    "levels": "with_levels",
    "diag": "with_diag",
}


def assignment(node: Call, value: Code, translate: Expressions) -> str:
    """Return the statement for ``target <- value``, and note the variable's new kind."""
    scope, target = translate.scope, node.values[0]
    require_one_order("an assignment", node.values, scope)
    if isinstance(target, Call) and (statement := _in_place(target, value, translate)):
        return statement
    name, whole = _replaced(target, value, translate)
    is_alias = whole.text.isidentifier() and whole.kind.shape in ("vector", "matrix", "frame")
    scope.kinds[name] = whole.kind
    return f"{scope.spelled(name)} = {whole.text}{'.copy()' * is_alias}"


def _in_place(target: Call, value: Code, translate: Expressions) -> str | None:
    """Return Python's own assignment to a part, if it does just what R's does."""
    scope, owner = translate.scope, target.values[0] if target.values else None
    if not (isinstance(owner, Name) and owner.name in scope.sole_owners):
        return None
    whole = translate(owner)
    if head(target) == "$" and whole.kind.shape == "result" and value.text != "None":
        member = word(target.values[1]) or ""
        if field := components.field_of(whole.kind, member):
            scope.kinds[owner.name] = components.edited(whole.kind, member, value.kind)
            return f"{whole.text}.{field} = {value.text}"
    kind, new = whole.kind, value.kind
    if not (_is_indexing(target) and kind.held == "numpy" and kind.mode == "double"):
        return None
    part = plain_subset(whole, translate.indices(target))
    if part is None or not new.is_numeric:
        return None
    dims = part.kind.dims
    if new.shape != "scalar" and not (dims and None not in dims and dims == new.dims):
        return None
    scope.kinds[owner.name] = replace(kind.form(), finite=kind.finite and new.finite)
    return f"{part.text} = {value.text}"


def _replaced(target: Node, value: Code, translate: Expressions) -> tuple[str, Code]:
    """Return the variable that ``target <- value`` sets, and its whole new value."""
    if (variable := word(target)) is not None:
        return variable, value
    if not isinstance(target, Call) or not target.values:
        raise Untranslatable("this cannot be assigned to")
    name, owner = head(target), translate(target.values[0]).known()
    if name == "$" and (member := word(target.values[1])):
        whole = components.with_member(owner, member, value)
    elif name == "[[" and len(target.values) == len(target.arguments) == 2:
        whole = helper("put_item", owner, translate(target.values[1]), value)
    elif _is_indexing(target):
        indices = translate.indices(target)
        kind = _kind_after_put(owner.kind, len(indices), value.kind)
        whole = helper(
            "put", owner, *index_texts(indices), f"value={value.known().text}", kind=kind
        )
    elif name in _REPLACEMENTS and len(target.arguments) == 1:
        verb = _REPLACEMENTS[name]
        whole = helper(verb, owner, value.as_list(), kind=_renamed(verb, owner.kind, value.kind))
    else:
        raise Untranslatable(f"assignment to {name}() is not covered")
    return _replaced(target.values[0], whole, translate)


def _is_indexing(target: Call) -> bool:
    keys = [key for key, _ in target.arguments]
    return head(target) == "[" and len(keys) in (2, 3) and not any(keys)


def _kind_after_put(old: Kind, count: int, new: Kind) -> Kind:
    if old.shape == "frame" and new.shape in ("scalar", "vector", "matrix"):
        return SOME_FRAME
    if not (old.is_numeric and new.is_numeric):
        return ANY
    mode = "double" if old.mode == "double" else "number"
    if old.shape == "matrix" and count == 2:
        return Kind("matrix", mode, old.held, old.dims, named=old.named)
    return Kind("vector", mode) if old.shape == "vector" else ANY


def _renamed(verb: str, old: Kind, names: Kind) -> Kind:
    if old.shape == "frame" and verb == "with_rownames":
        return replace(old, named=None)
    if old.shape == "frame" and verb in ("setNames", "with_colnames"):
        labels = names.constant if names.mode == "character" and names.shape == "vector" else None
        if labels and old.columns and len(set(labels) - {""}) == len(labels) == len(old.columns):
            columns = tuple(zip(labels, (kind for _, kind in old.columns), strict=True))
            return frame_of(columns, old.extent(0), old.named)
    if old.shape in ("vector", "matrix") and old.is_numeric and verb != "with_diag":
        return Kind(old.shape, "double" if old.mode == "double" else "number", None, old.dims)
    return ANY
