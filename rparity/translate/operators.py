"""R's operators: as Python's where the kinds prove that to be the same, and else by `rparity.r`."""

from dataclasses import replace

from rparity.translate.code import Binding, Code, Untranslatable, constant, helper, literal
from rparity.translate.kinds import ANY, Kind

_ARITHMETIC = {
    "+": ("+", Binding.SUM, "add"),
    "-": ("-", Binding.SUM, "subtract"),
    "*": ("*", Binding.PRODUCT, "multiply"),
    "/": ("/", Binding.PRODUCT, "divide"),
    "%%": ("%", Binding.PRODUCT, "modulo"),
    "%/%": ("//", Binding.PRODUCT, "floor_divide"),
    "^": ("**", Binding.POWER, "power"),
}
_COMPARISONS = {
    "==": "equal",
    "!=": "not_equal",
    "<": "less",
    "<=": "less_equal",
    ">": "greater",
    ">=": "greater_equal",
}
_LOGIC = {"&": (Binding.BIT_AND, "logical_and"), "|": (Binding.BIT_OR, "logical_or")}
_TRUTH = Kind("scalar", "logical", finite=True)
_LONGEST_LISTED = 10_000

BINARY = {*_ARITHMETIC, *_COMPARISONS, *_LOGIC, "&&", "||", ":", "%*%", "%in%"}
UNARY = {"-", "+", "!"}


def binary(symbol: str, a: Code, b: Code) -> Code:
    a, b = a.known(), b.known()
    if "ggplot" in (a.kind.shape, b.kind.shape):
        if symbol != "+" or a.kind.shape not in ("ggplot", "any") or b.kind.shape != "ggplot":
            raise Untranslatable("only layers can be added to a ggplot")
        return _infix(a, "+", b, Binding.SUM, b.kind)
    if symbol in _ARITHMETIC:
        return _arithmetic(symbol, a, b)
    if symbol in _COMPARISONS:
        return _comparison(symbol, a, b)
    if symbol in _LOGIC:
        binding, verb = _LOGIC[symbol]
        form = _paired(a.kind, b.kind)
        if form and all(side.mode == "logical" and side.finite for side in (a.kind, b.kind)):
            return _infix(a, symbol, b, binding, form)
        return helper(verb, a, b)
    if symbol in ("&&", "||"):
        word, binding = ("and", Binding.AND) if symbol == "&&" else ("or", Binding.OR)
        if condition(a) is a and condition(b) is b:
            return _infix(a, word, b, binding, _TRUTH)
        return helper("both" if symbol == "&&" else "either", a, f"lambda: {b.text}")
    if symbol == ":":
        return _colon(a, b)
    return _product(a, b) if symbol == "%*%" else helper("is_in", a, b)


def unary(symbol: str, operand: Code) -> Code:
    kind = operand.known().kind
    if symbol == "!":
        if kind.mode != "logical" or not kind.finite:
            return helper("logical_not", operand)
        if kind.shape == "scalar":
            return Code(f"not {operand.within(Binding.NOT)}", _TRUTH, Binding.NOT)
        return Code(f"~{operand.within(Binding.SIGN)}", replace(kind, constant=None), Binding.SIGN)
    if not kind.is_numeric:
        return helper("negative", operand) if symbol == "-" else helper("add", "0", operand)
    if symbol == "+":
        return operand
    known = kind.constant
    if known == 0:  # Python's integers have no -0, which gives 1 / -0 its sign
        return Code(f"-float({operand.text})", replace(kind, mode="double"), Binding.SIGN)
    negated = tuple(-v for v in known) if isinstance(known, tuple) else known and -known
    return Code(f"-{operand.within(Binding.POWER)}", replace(kind, constant=negated), Binding.SIGN)


def condition(test: Code) -> Code:
    """Return what ``if`` can test: Python would take NA for true, and not refuse it."""
    if test.kind.shape == "scalar" and test.kind.mode == "logical" and test.kind.finite:
        return test
    return helper("is_true", test, kind=_TRUTH)


def _infix(a: Code, symbol: str, b: Code, binding: Binding, kind: Kind) -> Code:
    left = a.within(binding + (binding in (Binding.POWER, Binding.COMPARISON)))
    right = b.within(Binding.SIGN if binding == Binding.POWER else binding + 1)
    return Code(f"{left} {symbol} {right}", kind, binding)


def _paired(a: Kind, b: Kind) -> Kind | None:
    """Return the result's form, if Python pairs the elements as R does."""
    if a.shape == b.shape == "scalar":
        return replace(a, held=a.held if a.held == b.held else None, constant=None)
    if "scalar" in (a.shape, b.shape):
        form = b if a.shape == "scalar" else a
        if form.shape not in ("vector", "matrix"):
            return ANY if form.shape in ("frame", "any") else None
        return replace(form, constant=None)
    if a.shape != b.shape or a.shape not in ("vector", "matrix"):
        return None
    if not a.dims or None in a.dims or a.dims != b.dims or None in (a.held, b.held):
        return None
    if a.held == b.held == "pandas" and not (a.shape == "vector" and a.named is b.named is False):
        return None  # pandas would pair them by label
    return replace(a if a.held == "pandas" else b, constant=None)


def _arithmetic(symbol: str, a: Code, b: Code) -> Code:
    python, binding, verb = _ARITHMETIC[symbol]
    x, y = a.kind, b.kind
    form = _paired(x, y)
    # numpy adds logicals as "or", so one side must be a number, and neither known to be text.
    numbers = (x.is_numeric or y.is_numeric) and not {x.mode, y.mode} & {"character", "factor"}
    if form is None or not numbers or not _gives_r_answer(symbol, x, y):
        return helper(verb, a, b)
    if symbol in ("*", "^") and "double" not in (x.mode, y.mode) and form.held != "python":
        # numpy's integers wrap around where R's numbers grow.
        if y.shape == "scalar" and y.constant is not None:
            b = _as_double(y)
        elif x.shape == "scalar" and x.constant is not None:
            a = _as_double(x)
        else:
            return helper(verb, a, b)
    modes = {a.kind.mode, b.kind.mode}
    mode = "double" if symbol == "/" or "double" in modes else None if None in modes else "integer"
    safe = symbol in ("+", "-", "*", "%%", "%/%") or (symbol == "/" and bool(y.constant))
    finite = (x.finite and y.finite and safe) or None
    if form.shape != "any":
        form = replace(
            form, mode=None if symbol == "^" and mode == "integer" else mode, finite=finite
        )
    if (
        symbol in "+-"
        and mode == "integer"
        and form.shape == "scalar"
        and None not in (x.constant, y.constant)
    ):
        form = replace(form, constant=x.constant + (y.constant if symbol == "+" else -y.constant))
    return _infix(a, python, b, binding, form)


def _as_double(kind: Kind) -> Code:
    value = float(kind.constant)
    return replace(constant(value), text=literal(value), kind=replace(kind, mode="double"))


def _gives_r_answer(symbol: str, x: Kind, y: Kind) -> bool:
    """Python's own numbers raise or turn complex where R's give Inf or NaN."""
    divisor = y.constant if y.shape == "scalar" else None
    in_numpy = any(side.held in ("numpy", "pandas") or side.shape == "vector" for side in (x, y))
    if symbol == "/":
        return in_numpy or bool(divisor)
    if symbol == "^":
        return in_numpy or (divisor in range(10))
    if symbol in ("%%", "%/%"):
        return divisor is not None and divisor > 0 and bool(x.finite)
    return True


def _comparison(symbol: str, a: Code, b: Code) -> Code:
    x, y = a.kind, b.kind
    form = _paired(x, y)
    same_text = {x.mode, y.mode} in ({"character"}, {"character", "factor"}) and symbol in (
        "==",
        "!=",
    )
    comparable = (x.is_numeric and y.is_numeric) or (same_text and "scalar" in (x.shape, y.shape))
    if form and form.shape != "any" and comparable and x.finite and y.finite:
        return _infix(a, symbol, b, Binding.COMPARISON, replace(form, mode="logical"))
    return helper(_COMPARISONS[symbol], a, b)


def _colon(a: Code, b: Code) -> Code:
    first, last = a.kind.constant, b.kind.constant
    if type(first) is not int or type(last) is not int or first > last:
        return helper("colon", a, b, kind=Kind("vector", None, "numpy", finite=True, named=False))
    listed = tuple(range(first, last + 1)) if last - first < _LONGEST_LISTED else None
    kind = Kind("vector", "integer", "numpy", (last - first + 1,), True, False, constant=listed)
    end = str(last + 1) if b.text == str(last) else f"{b.within(Binding.SUM)} + 1"
    return Code(f"np.arange({a.text}, {end})", kind)


def _product(a: Code, b: Code) -> Code:
    x, y = a.kind, b.kind
    if (
        x.shape == y.shape == "matrix"
        and x.held
        and y.held == "numpy"
        and "double" in (x.mode, y.mode)
    ):
        kind = Kind("matrix", "double", x.held, (x.extent(0), y.extent(1)), named=x.named)
        return _infix(a, "@", b, Binding.PRODUCT, kind)
    return helper("matmul", a, b)
