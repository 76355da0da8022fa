"""R's functions that plain Python and numpy can stand for, where the kinds prove it."""

from collections.abc import Callable
from dataclasses import replace

from rparity.translate.code import Code, constant, literal, plain_number
from rparity.translate.kinds import Kind
from rparity.translate.operators import binary
from rparity.translate.syntax.tree import Call, Constant, Node, head, word

_MOST_PER_ARGUMENT = 20  # c(1:1000, 5) is not written out
_UFUNCS = {"abs": "abs", "exp": "exp", "floor": "floor", "ceiling": "ceil", "sqrt": "sqrt"}


def constant_vector(node: Call, translate: Callable[[Node], Code]) -> Code | None:
    """Write ``c`` of constants of one mode as an array."""
    if not node.arguments or not all(not key and _is_constant(v) for key, v in node.arguments):
        return None
    parts = [translate(value).kind for value in node.values]
    modes = {"double" if part.is_numeric else part.mode for part in parts}
    if len(modes) > 1 or any(part.constant is None for part in parts):
        return None
    values = tuple(value for part in parts for value in part.constants)
    if len(values) > _MOST_PER_ARGUMENT * len(parts):
        return None
    mode = modes.pop()
    listed = f"[{', '.join(literal(plain_number(value)) for value in values)}]"
    dtype = ", dtype=object" * (mode == "character")
    dtype += ", dtype=float" * all(type(value) is int for value in values)
    kind = Kind("vector", mode, "numpy", (len(values),), True, False, constant=values)
    return Code(f"np.array({listed}{dtype})", kind, listed=listed)


def idiom(name: str, given: dict[str, Code]) -> Code | None:
    """Return plain Python for a call with a single argument, if there is any."""
    if len(given) != 1:
        return None
    (x,) = given.values()
    kind, is_table = x.kind, x.kind.shape in ("frame", "matrix")
    if (name == "nrow" and is_table) or (name == "length" and kind.shape == "vector"):
        return _count(f"len({x.text})", kind.extent(0))
    if name == "ncol" and is_table:
        return _count(f"{x.atom}.shape[1]", kind.extent(1))
    if name == "t" and kind.shape == "matrix" and kind.held == "numpy":
        return Code(f"{x.atom}.T", replace(kind, dims=kind.dims and kind.dims[::-1]))
    if name in _UFUNCS and kind.mode == "double" and kind.shape in ("scalar", "vector", "matrix"):
        held = "numpy" if kind.shape == "scalar" else kind.held
        finite = kind.finite if name not in ("exp", "sqrt") else None
        return Code(f"np.{_UFUNCS[name]}({x.text})", replace(kind.form(), held=held, finite=finite))
    count = kind.constant if type(kind.constant) is int and kind.constant > 0 else None
    if name == "numeric" and count:
        return Code(f"np.zeros({x.text})", Kind("vector", "double", "numpy", (count,), True, False))
    return binary(":", constant(1), x) if name == "seq_len" and count else None


def _count(text: str, size: int | None) -> Code:
    bounds = None if size is None else (size, size)
    return Code(
        text, Kind("scalar", "integer", "python", finite=True, constant=size, bounds=bounds)
    )


def _is_constant(node: Node | None) -> bool:
    if isinstance(node, Call):
        return head(node) in ("-", ":", "(") and all(map(_is_constant, node.values))
    return isinstance(node, Constant) or word(node) in ("TRUE", "FALSE")
