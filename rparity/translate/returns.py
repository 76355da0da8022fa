"""What kind of value each function gives, as far as its arguments' kinds show."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import rparity
from rparity.translate.components import UNLABELLED, result_kind
from rparity.translate.kinds import ANY, NULLABLE, SOME_FRAME, Kind, frame_of
from rparity.translate.library import Known, returned_class
from rparity.values.names import make_name


@dataclass(frozen=True)
class _Call:
    name: str
    given: dict[str, Kind]  # by parameter; what goes to ``...`` by its name or its position

    @property
    def first(self) -> Kind:
        return next(iter(self.given.values()), ANY)

    @property
    def rows(self) -> Kind:
        """Return the first argument if it is a table, whose rows pass on to the result."""
        return self.first if self.first.shape in ("frame", "matrix") else ANY

    @property
    def number(self) -> str:
        return "double" if self.first.mode == "double" else "number"

    def size(self, parameter: str) -> int | None:
        value = self.given.get(parameter, ANY).constant
        return value if type(value) is int and value > 0 else None

    def has_only(self, *parameters: str) -> bool:
        return set(list(self.given)[1:]).issubset(parameters)


_Rule = Callable[[_Call], Kind | None]
_RULES: dict[str, _Rule] = {}


def kind_returned(name: str, known: Known, given: dict[str, Kind]) -> Kind:
    if known.returns == "ggplot":
        return Kind("ggplot")
    kind = _RULES[name](_Call(name, given)) if name in _RULES else None
    return kind or (result_kind(known.result_class) if known.result_class else ANY)


def _rule(names: str) -> Callable[[_Rule], _Rule]:
    def register(rule: _Rule) -> _Rule:
        _RULES.update(dict.fromkeys(names.split(), rule))
        return rule

    return register


@_rule("mean median prod sd sum min max")
def _reduced(call: _Call) -> Kind:
    is_double = call.name not in ("sum", "min", "max") or call.first.mode == "double"
    held: Any = None if call.name in ("sd", "mean") else "numpy"
    is_filled = call.first.shape == "scalar" or all(call.first.dims or [None])
    keeps_finite = call.name in ("mean", "sum", "min", "max") and call.first.is_numeric
    finite = (keeps_finite and is_filled and call.has_only() and call.first.finite) or None
    return Kind("scalar", "double" if is_double else "number", held, finite=finite)


@_rule("length nlevels")
def _counted(call: _Call) -> Kind:
    return Kind("scalar", "integer", "numpy", finite=True)


@_rule("nrow ncol dim")
def _extent(call: _Call) -> Kind:
    is_table = call.rows is not ANY
    return Kind("vector", "integer", "numpy", (2,), True, False) if is_table else NULLABLE


@_rule("runif rnorm numeric")
def _drawn(call: _Call) -> Kind:
    count = call.size("n") or call.size("length")
    return Kind("vector", "double", "numpy", (count,), call.has_only() or None, named=False)


@_rule("seq seq_len seq_along order")
def _sequence(call: _Call) -> Kind:
    mode = "number" if call.name == "seq" else "integer"
    return Kind("vector", mode, "numpy", (None,), finite=True, named=False)


@_rule("sqrt exp log log2 log10 floor ceiling sin cos sign abs round signif")
def _elementwise(call: _Call) -> Kind | None:
    x = call.first
    if x.shape not in ("scalar", "vector", "matrix"):
        return None
    mode = call.number if call.name in ("abs", "round", "signif") else "double"
    return Kind(x.shape, mode, "numpy" if x.shape == "scalar" else x.held, x.dims, None, x.named)


@_rule("cumsum diff sort rev rep")
def _rearranged(call: _Call) -> Kind | None:
    x = call.first
    if not x.is_numeric or x.shape not in ("vector", "scalar"):
        return None
    if x.shape == "scalar" and call.name != "rep":
        return None
    size = x.extent(0) if call.name in ("cumsum", "rev") else None
    if call.name == "rep" and call.has_only("times", "each"):
        counts = [call.size(key) for key in ("times", "each") if key in call.given]
        size = 1 if x.shape == "scalar" else x.extent(0)
        for count in counts:
            size = size and count and size * count
    is_bare = x.shape == "scalar" or x.held == "numpy"
    mode = "double" if x.held == "python" else call.number
    return Kind(
        "vector", mode, "numpy" if is_bare else None, (size,), named=False if is_bare else None
    )


@_rule("c")
def _joined(call: _Call) -> Kind | None:
    parts = call.given.values()
    if not parts or not all(key.isdecimal() for key in call.given):
        return None
    if not all(p.is_numeric and (p.shape == "scalar" or p.held == "numpy") for p in parts):
        return None
    sizes = [1 if p.shape == "scalar" else p.shape == "vector" and p.extent(0) for p in parts]
    size = sum(filter(None, sizes)) if all(sizes) else None
    mode = "double" if any(p.mode == "double" for p in parts) else "number"
    return Kind("vector", mode, "numpy", (size,), all(p.finite for p in parts) or None, False)


@_rule("colMeans colSums rowMeans rowSums")
def _margin(call: _Call) -> Kind:
    return Kind("vector", "double", dims=(call.rows.extent(call.name.startswith("col")),))


@_rule("matrix")
def _matrix(call: _Call) -> Kind | None:
    values = call.given.get("data", ANY)
    if "dimnames" in call.given:
        return None
    n, p = call.size("nrow"), call.size("ncol")
    if values.shape == "vector" and (size := values.extent(0)):
        n = n or (-(-size // p) if p and "nrow" not in call.given else None)
        p = p or (-(-size // n) if n and "ncol" not in call.given else None)
    if not values.is_numeric or values.shape not in ("scalar", "vector"):
        return Kind("matrix", None, "numpy", (n, p), named=False)
    is_filled = values.shape == "scalar" or values.extent(0)
    mode = "double" if values.mode == "double" else "number"
    return Kind("matrix", mode, "numpy", (n, p), values.finite if is_filled else None, False)


@_rule("scale as.matrix")
def _as_matrix(call: _Call) -> Kind | None:
    x = call.rows
    if x is ANY:
        return None
    if call.name == "scale":
        return Kind("matrix", "double", x.held, x.dims, None, x.named)
    return Kind("matrix", x.mode, x.held, x.dims, x.finite if x.mode else None, x.named)


@_rule("t")
def _transposed(call: _Call) -> Kind | None:
    x = call.rows
    return Kind("matrix", call.number, dims=(x.extent(1), x.extent(0))) if x.is_numeric else None


@_rule("cov cor var")
def _square(call: _Call) -> Kind | None:
    if call.rows is ANY or "y" in call.given:
        return None
    return Kind("matrix", "double", "pandas", (call.rows.extent(1),) * 2)


@_rule("cbind rbind")
def _bound(call: _Call) -> Kind | None:
    parts = list(call.given.values())
    if call.name == "cbind" and any(part.shape == "frame" for part in parts):
        return SOME_FRAME
    if not parts or not all(part.shape == "matrix" and part.mode == "double" for part in parts):
        return None
    is_bare = all(part.held == "numpy" for part in parts)
    along = int(call.name == "cbind")
    sizes = [part.extent(along) for part in parts]
    dims = [parts[0].extent(1 - along)] * 2
    dims[along] = sum(filter(None, sizes)) if all(sizes) else None
    return Kind(
        "matrix", "double", "numpy" if is_bare else None, tuple(dims), named=not is_bare and None
    )


@_rule("read.csv read.csv2 read.table as.data.frame aggregate")
def _some_frame(call: _Call) -> Kind:
    return SOME_FRAME


@_rule("data.frame")
def _made_frame(call: _Call) -> Kind:
    parts = call.given
    are_columns = all(
        make_name(name) == name
        and "_" not in name
        and name != "stringsAsFactors"
        and kind.shape == "vector"
        for name, kind in parts.items()
    )
    if not parts or not are_columns:
        return SOME_FRAME
    modes = ("double", "integer", "number")
    columns = tuple(
        (
            name,
            Kind("vector", kind.mode, finite=kind.finite) if kind.mode in modes else Kind("vector"),
        )
        for name, kind in parts.items()
    )
    sizes = {kind.extent(0) for kind in parts.values()}
    is_bare = all(kind.held == "numpy" for kind in parts.values())
    return frame_of(columns, sizes.pop() if len(sizes) == 1 else None, False if is_bare else None)


@_rule("na.omit head tail")
def _some_rows(call: _Call) -> Kind | None:
    x = call.first
    if x.shape != "frame" or call.given.get("n", x).shape not in ("scalar", "frame"):
        return None
    height = x.extent(0) if call.name == "na.omit" and x.finite else None
    return replace(x, dims=(height, x.extent(1)), named=x.named or None)


@_rule("kmeans")
def _kmeans(call: _Call) -> Kind:
    x, k = call.rows, call.size("centers")
    return result_kind(
        rparity.Kmeans,
        cluster=Kind("vector", "integer", x.held, (x.extent(0),), True, x.named),
        centers=Kind("matrix", "double", "pandas" if x is not ANY else None, (k, x.extent(1))),
        withinss=Kind("vector", "double", "numpy", (k,), named=False),
        size=Kind("vector", "integer", "numpy", (k,), True, False),
    )


@_rule("prcomp princomp")
def _pca(call: _Call) -> Kind | None:
    x = call.rows
    if call.first.shape in ("scalar", "vector") or not call.has_only(
        "center", "scale", "scale_", "cor"
    ):
        return None  # the other arguments can leave out components, rows or the scores
    n, p = x.extent(0), x.extent(1)
    k = min(n, p) if n and p else None
    scores = Kind("matrix", "double", "pandas", (n, k), True, named=x.named)
    if x.held != "pandas":
        scores = replace(scores, detail=UNLABELLED)
    if call.name == "princomp":
        return result_kind(
            rparity.Princomp, sdev=Kind("vector", "double", dims=(k,)), scores=scores
        )
    return result_kind(
        rparity.Prcomp,
        sdev=Kind("vector", "double", "numpy", (k,), True, False),
        rotation=Kind("matrix", "double", "pandas", (p, k), True),
        x=scores,
    )


@_rule("eigen")
def _eigen(call: _Call) -> Kind | None:
    if not call.has_only("symmetric"):
        return None
    p = call.rows.extent(0)
    return result_kind(
        rparity.Spectrum,
        values=Kind("vector", "double", "numpy", (p,), named=False),
        vectors=Kind("matrix", "double", "numpy", (p, p), True, named=False),
    )


@_rule("pam clara")
def _medoids(call: _Call) -> Kind | None:
    cls = rparity.Pam if call.name == "pam" else rparity.Clara
    return None if "cluster_only" in call.given else result_kind(cls)


@_rule("cmdscale")
def _scaling(call: _Call) -> Kind | None:
    points = Kind("matrix", "double")
    if call.has_only("k"):
        return points
    if call.has_only("k", "eig") and call.given["eig"].constant is True:
        return result_kind(rparity.Cmdscale, points=points, eig=Kind("vector", "double", "numpy"))
    return None


@_rule("summary")
def _summary(call: _Call) -> Kind | None:
    if call.first.shape != "result":
        return None
    cls = returned_class(rparity.summary.dispatch(call.first.detail))
    return result_kind(cls) if cls else None
