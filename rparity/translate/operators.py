"""R's operators: as Python's where the kinds prove that to be the same, and else by `rparity.r`."""

import operator
from dataclasses import replace

from rparity.translate.code import WHOLE_LIMIT, Binding, Code, Untranslatable, constant, helper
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
_MONOTONE = {"+": operator.add, "-": operator.sub, "*": operator.mul}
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
        binding, name = _LOGIC[symbol]
        form = _paired(a.kind, b.kind)
        if form and all(side.mode == "logical" and side.finite for side in (a.kind, b.kind)):
            return _infix(a, symbol, b, binding, form)
        return helper(name, a, b)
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
        return Code(f"~{operand.within(Binding.SIGN)}", kind.form(), Binding.SIGN)
    if not kind.is_numeric:
        return helper("negative", operand) if symbol == "-" else helper("add", "0", operand)
    if symbol == "+":
        return operand
    if not kind.finite and kind.mode != "integer" and operand.text != "np.inf":
        # A minus sign would turn NA into NaN, which only the sign tells apart.
        return _infix(constant(-1), "*", operand, Binding.PRODUCT, kind.form())
    if kind.constant == 0:  # Python's integers have no -0, which gives 1 / -0 its sign
        return Code(f"-float({operand.text})", replace(kind.form(), mode="double"), Binding.SIGN)
    known, bounds = kind.constant, kind.bounds and (-kind.bounds[1], -kind.bounds[0])
    negated = tuple(-v for v in known) if isinstance(known, tuple) else known and -known
    kind = replace(kind, constant=negated, bounds=bounds)
    return Code(f"-{operand.within(Binding.POWER)}", kind, Binding.SIGN)


def verb(symbol: str) -> str | None:
    """Return the function that does an operator's work."""
    name = _ARITHMETIC[symbol][2] if symbol in _ARITHMETIC else _COMPARISONS.get(symbol)
    return name and f"r.{name}"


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
        return replace(a.form(), held="numpy" if "numpy" in (a.held, b.held) else a.held and b.held)
    if "scalar" in (a.shape, b.shape):
        form = b if a.shape == "scalar" else a
        if form.shape not in ("vector", "matrix"):
            return ANY if form.shape in ("frame", "any") else None
        return form.form()
    if a.shape != b.shape or a.shape not in ("vector", "matrix"):
        return None
    if not a.dims or None in a.dims or a.dims != b.dims or None in (a.held, b.held):
        return None
    if a.held == b.held == "pandas" and not (a.shape == "vector" and a.named is b.named is False):
        return None  # pandas would pair them by label
    return (a if a.held == "pandas" else b).form()


def _arithmetic(symbol: str, a: Code, b: Code) -> Code:
    python, binding, name = _ARITHMETIC[symbol]
    x, y = a.kind, b.kind
    form = _paired(x, y)
    # numpy adds logicals as "or", so one side must be a number, and neither known to be text.
    numbers = (x.is_numeric or y.is_numeric) and not {x.mode, y.mode} & {"character", "factor"}
    if form is None or not numbers or not _gives_r_answer(symbol, x, y):
        return helper(name, a, b, kind=_recycled(x, y))
    bounds = _bounds(symbol, x, y)
    may_grow = symbol in ("*", "^") or (symbol in ("+", "-") and x.bounds and y.bounds)
    if may_grow and "double" not in (x.mode, y.mode) and bounds is None:
        # Integers would wrap around in numpy, and in Python grow digits that R's doubles lack.
        if y.shape == "scalar" and y.is_numeric:
            b = as_double(b)
        elif x.shape == "scalar" and x.is_numeric:
            a = as_double(a)
        else:
            return helper(name, a, b, kind=_recycled(x, y))
    if form.shape != "any":
        modes = {a.kind.mode, b.kind.mode}
        mode = "double" if symbol == "/" or "double" in modes else "number"
        mode = "integer" if modes <= {"integer", "logical"} and symbol != "/" else mode
        stays_finite = symbol not in ("/", "^") or (symbol == "/" and y.constant) or bounds
        finite = bool(x.finite and y.finite and stays_finite) or None
        is_fixed = bounds and bounds[0] == bounds[1] and form.shape == "scalar"
        fixed = bounds[0] if bounds and is_fixed else None
        form = replace(form, mode=mode, finite=finite, constant=fixed, bounds=bounds)
    return _infix(a, python, b, binding, form)


def _bounds(symbol: str, x: Kind, y: Kind) -> tuple[int, int] | None:
    """Return the least and the most that integers give, if both are known and small."""
    if not (x.bounds and y.bounds):
        return None
    is_small_power = symbol == "^" and x.bounds[0] >= 1 and 0 <= y.bounds[0] <= y.bounds[1] < 20
    compute = pow if is_small_power else _MONOTONE.get(symbol)
    if compute is None:
        return None
    corners = [compute(left, right) for left in x.bounds for right in y.bounds]
    return (min(corners), max(corners)) if max(map(abs, corners)) < WHOLE_LIMIT else None


def _recycled(x: Kind, y: Kind) -> Kind:
    """Return the kind of what an arithmetic verb gives."""
    if not (x.is_numeric and y.is_numeric) or "frame" in (x.shape, y.shape):
        return ANY
    mode = "double" if "double" in (x.mode, y.mode) else "number"
    if x.shape == y.shape == "scalar":
        return Kind("scalar", mode, "numpy")
    if x.shape == y.shape == "matrix":
        return Kind("matrix", mode, dims=x.dims)
    return ANY if "matrix" in (x.shape, y.shape) else Kind("vector", mode)


def as_double(number: Code) -> Code:
    kind = replace(number.kind.form(), mode="double", held="python")
    if number.is_whole_literal:
        return replace(constant(number.kind.constant), text=f"{number.kind.constant}.0", kind=kind)
    return Code(f"float({number.text})", kind)


def _gives_r_answer(symbol: str, x: Kind, y: Kind) -> bool:
    """Python's own numbers raise or turn complex where R's give Inf or NaN."""
    divisor = y.constant if y.shape == "scalar" else None
    in_numpy = any(side.held in ("numpy", "pandas") or side.shape == "vector" for side in (x, y))
    if symbol == "/":
        return in_numpy or bool(divisor)
    if symbol == "^":
        is_whole = y.mode == "integer"  # numpy's -Inf to a fraction is Inf, and R's NaN
        return (in_numpy and (is_whole or bool(x.finite))) or divisor in range(10)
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
    low, high = a.kind.bounds, b.kind.bounds
    are_scalars = a.kind.shape == b.kind.shape == "scalar"
    if not (are_scalars and low and high and low[1] <= high[0]):  # R may count down
        mode = "integer" if a.kind.mode == "integer" else "number"
        return helper("colon", a, b, kind=Kind("vector", mode, "numpy", (None,), True, False))
    kind = Kind("vector", "integer", "numpy", (None,), True, False, bounds=(low[0], high[1]))
    first, last = a.kind.constant, b.kind.constant
    if first is not None and last is not None:
        values = tuple(range(first, last + 1)) if last - first < _LONGEST_LISTED else None
        kind = replace(kind, dims=(last - first + 1,), constant=values)
    end = str(last + 1) if b.is_whole_literal else f"{b.within(Binding.SUM)} + 1"
    return Code(f"np.arange({a.text}, {end})", kind, listed=f"range({a.text}, {end})")


def _product(a: Code, b: Code) -> Code:
    x, y = a.kind, b.kind
    if not x.shape == y.shape == "matrix":
        return helper("matmul", a, b, kind=Kind("matrix", "double"))
    kind = Kind("matrix", "double", dims=(x.extent(0), y.extent(1)))
    if (
        x.held
        and y.held == "numpy"
        and x.is_numeric
        and y.is_numeric
        and "double" in (x.mode, y.mode)
    ):
        return _infix(a, "@", b, Binding.PRODUCT, replace(kind, held=x.held, named=x.named))
    return helper("matmul", a, b, kind=kind)
