"""R's package base."""

from rparity.translate.emit import loose_calls, naming, operators, rewriting, session, stand_ins
from rparity.translate.emit.arguments import bound
from rparity.translate.emit.scope import Scope
from rparity.translate.plain import assignment, building, indexing, iteration
from rparity.translate.plain import operators as plain
from rparity.translate.plain.operand import Operand, Site
from rparity.translate.record import Record, lacking, ours, pure, special
from rparity.translate.syntax.tree import Call, Name, Node
from rparity.translate.tidyverse import vectors
from rparity.translate.tidyverse.vectors import meaning


def _syntax(name: str, verb: str, *forms: object, **facts: object) -> Record:
    return Record(name, f"r.{verb}", random=False, in_order=True, plain=forms, **facts)  # type: ignore[arg-type]


def _empty(site: Site, *given: Operand, **named: Operand) -> list[str]:
    return [] if given or named else ["np.array([])"]


def _array(node: Call, scope: Scope) -> Node:
    if "dim" not in bound(node, "data dim dimnames"):
        return meaning("data=NA", "base::as.vector(data)")(node, scope)
    cells = "base::`dim<-`(base::rep_len(data, base::prod(dim)), dim)"
    rewrite = meaning("data=NA dim dimnames=NULL", f"base::`dimnames<-`({cells}, dimnames)")
    return rewrite(node, scope)


def _ranked(
    site: Site, x: Operand, ties_method: Operand, na_last: Operand | None = None
) -> list[str]:
    return [f"{x}.rank(method={ties_method})"]


_BINARY = {
    **{"+": "add +", "-": "subtract -", "*": "multiply *", "/": "divide /", "^": "power **"},
    **{"%%": "modulo %", "%/%": "floor_divide //", "==": "equal ==", "!=": "not_equal !="},
    **{"<": "less <", "<=": "less_equal <=", ">": "greater >", ">=": "greater_equal >="},
    **{"&": "logical_and &", "|": "logical_or |"},
}
_OPERATORS = [
    *(
        _syntax(
            name,
            verb,
            plain.plain_binary(symbol),
            emit=operators.arithmetic,
            rewrite=stand_ins.in_turn if name == "+" else None,
        )
        for name, (verb, symbol) in ((name, words.split()) for name, words in _BINARY.items())
    ),
    _syntax("unary minus", "negative", plain.plain_negative),
    _syntax("!", "logical_not", plain.plain_not, rewrite=vectors.without_unquoting),
    _syntax("&&", "both", plain.plain_lazy("and"), emit=operators.lazy_logic),
    _syntax("||", "either", plain.plain_lazy("or"), emit=operators.lazy_logic),
    _syntax(":", "colon", plain.plain_colon),
    _syntax("%in%", "is_in", plain.plain_is_in, emit=operators.membership),
    _syntax("%*%", "matmul", plain.plain_product),
    _syntax("%o%", "outer", "np.outer({X}, {Y})"),
    _syntax("[", "at", indexing.plain_at, emit=operators.part),
    _syntax("[[", "item", indexing.plain_member, emit=operators.part),
    _syntax("$", "dollar", indexing.plain_member, emit=operators.member),
    _syntax("[<-", "put", assignment.plain_put),
    _syntax("[[<-", "put_item", assignment.plain_put_item),
    _syntax("$<-", "put_dollar", assignment.plain_put_item),
    _syntax("names<-", "setNames", assignment.plain_names("columns", "index")),
    _syntax("colnames<-", "with_colnames", assignment.plain_names("columns")),
    _syntax("rownames<-", "with_rownames", assignment.plain_names("index")),
    _syntax("row.names<-", "with_rownames", assignment.plain_names("index")),
    _syntax("class<-", "with_class"),
    _syntax("mode<-", "with_mode"),
    _syntax("storage.mode<-", "with_mode"),
    _syntax("attributes<-", "with_attributes"),
    _syntax("attr<-", "with_attr"),
    _syntax("dim<-", "with_dim"),
    _syntax("dimnames<-", "with_dimnames"),
    _syntax("levels<-", "with_levels", "series: {x}.cat.rename_categories({value})"),
    _syntax("diag<-", "with_diag", assignment.plain_diagonal),
    # Steps of other functions' translations, under names that no script can call.
    _syntax("without numbers", "unnumbered", "{x}", "{x}.to_numpy()"),
    _syntax("fresh numbers", "renumbered", "{x}", "{x}.reset_index(drop=True)"),
    _syntax("column positions", "column_positions"),
    _syntax("within order", "in_order_of_within"),
]

_CODE = [
    *special("with", emit=rewriting.with_columns, statement=rewriting.with_statements),
    *special("subset", emit=rewriting.subset),
    *special("transform within", emit=rewriting.transform),
    *special("replicate", rewrite=rewriting.replicate),
    *special("local", rewrite=rewriting.local),
    *special("switch", rewrite=rewriting.switch),
    *special("invisible", emit=rewriting.invisible),
    *special("try tryCatch return"),
    *special(
        "suppressMessages suppressWarnings suppressPackageStartupMessages I",
        rewrite=rewriting.first_argument,
    ),
    *special("stop", statement=session.stop),
    *special("stopifnot", statement=session.stopifnot),
    *special("exists", emit=session.exists),
    *special("match.arg", rewrite=rewriting.chosen_option),
    *special("on.exit"),
    *special("Negate", rewrite=rewriting.negated),
    *special("get", rewrite=session.variable_by_name, emit=vectors.column_named),
    *special("as.name", emit=vectors.column_named),
    *lacking("assign", "keep the values in a list, under their names"),
    *special("deparse", rewrite=rewriting.call_as_text),
    *special("noquote", statement=rewriting.without_quotes),
    *special("missing", emit=session.missing),
    *special("library require", statement=session.library, emit=session.is_installed),
    *special("requireNamespace", statement=session.not_needed, emit=session.is_installed),
    *special("rm remove", statement=session.remove),
    Record("load", "load", random=False, visible=False, reads="file", statement=session.load_file),
    *pure("readRDS scan", reads="file"),
    *lacking("save saveRDS", "store Python values with pickle"),
    *pure("options", visible=False, statement=session.options),
    *special("file.path", rewrite=rewriting.file_path),
    *special("getwd", statement=session.not_needed, emit=session.working_folder),
    *pure("file.exists", reads="path"),
    *pure("dir.exists", reads="paths"),
    *pure("dir.create", visible=False, writes="path"),
    *lacking("file.choose", "write the name of the file in its place"),
    *lacking("readline", "use Python's input"),
    *special("system.time", statement=rewriting.timed),
    *special("attach", statement=session.attach),
    *special("detach", statement=session.detach),
    *special("source", statement=session.source),
    *special("ls objects", rewrite=rewriting.listed_names, statement=session.not_needed),
    *special(
        "setwd gc search dir list.files Sys.setlocale Sys.setenv Sys.sleep "
        "Sys.time Sys.Date date warnings flush.console proc.time closeAllConnections "
        "save.image",
        statement=session.not_needed,
    ),
]

_MEANINGS = {
    **{
        m: ("length=0", f"base::vector('{m}', length)") for m in ("character", "integer", "logical")
    },
    "double": ("length=0", "base::numeric(length)"),
    "ordered": ("x levels=NULL labels=NULL", "base::factor(x, levels, labels, ordered = TRUE)"),
    "as.ordered": ("x", "base::factor(x, ordered = TRUE)"),
    "rep_len": ("x length_out", "base::rep(x, length.out = length_out)"),
    "rep.int": ("x times", "base::rep(x, times)"),
    "replace": ("x list values", "base::`[<-`(x, list, value = values)"),
    "toString": ("x", "base::paste(x, collapse = ', ')"),
    "xor": ("x y", "(x | y) & !(x & y)"),
    "factorial": ("x", "base::sapply(base::lapply(x, seq_len), prod)"),
    "cummin": ("x", "-base::cummax(-x)"),
    **dict.fromkeys(("identity", "force"), ("x", "x")),
    "is.function": ("x", "base::mode(x) == 'function'"),
    "is.atomic": ("x", "!base::mode(x) %in% c('list', 'function', 'NULL')"),
    "is.array": ("x", "!base::is.null(base::dim(x)) && !base::is.data.frame(x)"),
    "is.ordered": ("x", "base::inherits(x, 'ordered')"),
    "is.element": ("el table", "el %in% table"),
    "is.unsorted": ("x", "base::any(base::diff(base::xtfrm(x)) < 0)"),
    "setequal": ("x y", "base::all(x %in% y) && base::all(y %in% x)"),
    "anyDuplicated": ("x", "base::c(base::which(base::duplicated(x)), 0L)[[1]]"),
    "lengths": ("x", "base::sapply(x, length, USE.NAMES = FALSE)"),
    "sort.int": (
        "x decreasing=FALSE index_return=FALSE",
        "base::sort(x, decreasing, index.return = index_return)",
    ),
    "sort.list": ("x", "base::order(x)"),
    "forwardsolve": ("l x", "base::backsolve(l, x, upper.tri = FALSE)"),
    "chol2inv": ("x", "base::unname(base::solve(base::crossprod(x)))"),
    "as.data.frame.matrix": ("x", "base::as.data.frame(base::unclass(x))"),
    "as.data.frame.table": (
        "x responseName='Freq'",
        "base::as.data.frame(base::as.table(x), responseName = responseName)",
    ),
    "strrep": (
        "x times",
        "base::unname(base::mapply(function(s, n) paste(rep(s, n), collapse = ''), x, times))",
    ),
    "strtrim": ("x width", "base::substr(x, 1, width)"),
    "startsWith": ("x prefix", "base::substr(x, 1, base::nchar(prefix)) == prefix"),
    "endsWith": ("x suffix", "base::substring(x, nchar(x) - nchar(suffix) + 1) == suffix"),
    "sQuote": ("x", "base::paste0('‘', x, '’')"),
    "dQuote": ("x", "base::paste0('“', x, '”')"),
    "dirname": ("path", "base::ifelse(grepl('/', path), base::sub('/[^/]*$', '', path), '.')"),
    "basename": ("path", "base::sub('.*/', '', path)"),
    "prettyNum": ("x big_mark=''", "base::sapply(x, format, big.mark = big_mark)"),
    "aperm": ("a", "base::t(a)"),
    "interactive": ("", "FALSE"),  # as under Rscript and knitr
    "isFALSE": ("x", "base::identical(x, FALSE)"),
    "rowsum": (
        "x group",
        "base::t(base::sapply(base::split(base::as.data.frame(x), group), colSums))",
    ),
    "sequence": ("nvec", "base::unlist(base::lapply(base::unname(nvec), seq_len))"),
    "getElement": ("object name", "object[[name]]"),
    "storage.mode": ("x", "base::typeof(x)"),
    "casefold": ("x upper=FALSE", "if (upper) base::toupper(x) else base::tolower(x)"),
    "lfactorial": ("x", "base::lgamma(x + 1)"),
    "Vectorize": ("FUN", "function(...) base::mapply(FUN, ...)"),
    "Filter": ("f x", "x[base::sapply(x, f)]"),
}

_BUILDING = [
    *pure(
        "c",
        building.plain_c,
        rewrite=rewriting.lone_constant,
        emit=naming.named_values,
        in_order=True,
    ),
    *pure("list", building.plain_list, emit=naming.named_values, in_order=True),
    *pure("data.frame", building.plain_data_frame, emit=naming.named_values, in_order=True),
    *pure("cbind", building.plain_cbind, emit=naming.named_values, in_order=True),
    *pure("rbind", building.plain_rbind, emit=naming.named_values, in_order=True),
    *pure("as.data.frame", building.plain_as_data_frame, emit=naming.as_data_frame),
    *pure("table", emit=naming.table_headers, in_order=True),
    *pure("rep", building.plain_rep, only_in_r=()),
    *pure("seq", building.plain_seq),
    *pure("seq_len", "range(1, {length_out} + 1)"),
    *pure("seq_along", "vector: np.arange(1, len({along_with}) + 1)"),
    *pure("numeric", "np.zeros({length})", _empty),
    *pure("factor as.factor", building.plain_factor),
    *pure("matrix vector gl unlist"),
    *special("array", rewrite=_array),
    *pure("as.matrix", rewrite=loose_calls.without_further_values, only_in_r=("rownames.force",)),
    *pure("levels", "series: {x}.cat.categories", "{x}.categories"),
    *pure("nlevels", "series: len({x}.cat.categories)", "len({x}.categories)"),
    *pure(
        "as.numeric",
        *("scalar: float({x})", "vector: {x}", "vector: {x}.astype(float)", "{x}.codes + 1"),
        *("series: {x}.cat.codes + 1", "np.ravel({x}, 'F')"),
        rewrite=loose_calls.without_further_values,
        only_in_r=(),
    ),
    Record("as.double", "r.as_numeric", random=False),
    *pure(
        "as.integer",
        "scalar: int({x})",
        "{x}.astype(int)",
        "{x}.cat.codes + 1",
        "{x}.codes + 1",
        only_in_r=(),
    ),
    *pure("as.character", "scalar: str({x})", "{x}.astype(str)", only_in_r=()),
    *pure("as.vector", "vector: np.asarray({x})", "matrix: np.ravel({x}, 'F')"),
    *pure("is.numeric is.character is.factor"),
    *pure("is.logical is.integer is.data.frame is.matrix is.list as.logical as.list"),
    *pure("is.double is.vector isSymmetric structure"),
    *pure("is.infinite", "np.isinf({x})"),
    *pure("is.finite", "np.isfinite({x})"),
    Record("class", "r.class_", random=False),
    *pure("inherits typeof mode attributes identical all.equal isTRUE"),
    *pure("unclass", "{x}.cat.codes + 1", "table: pd.DataFrame({x})"),
    *pure(
        "cut droplevels merge data.matrix",
    ),
    *special("cbind.data.frame", rewrite=rewriting.frame_of_columns),
    Record("rbind.data.frame", "r.rbind", random=False),
    *pure("expand.grid", emit=naming.named_values),
    *pure("append", "np.append({x}, {values})"),
    *(Record(name, random=False, rewrite=meaning(*its)) for name, its in _MEANINGS.items()),
    *pure("is.null", "{x} is None"),
]

_SHAPES = [
    *pure(
        "length", "frame: {x}.shape[1]", "vector: len({x})", "list: len({x})", "matrix: {x}.size"
    ),
    *pure("dim", "{x}.shape"),
    *pure("nrow", "len({x})"),
    *pure("ncol", "{x}.shape[1]"),
    *pure("names", "table: {x}.columns", "series: {x}.index"),
    *pure("colnames", "{x}.columns"),
    *pure("rownames", "{x}.index"),
    Record("row.names", "r.rownames", random=False, plain=("{x}.index",)),
    *pure("unname", "{obj}.to_numpy()", "array: {obj}"),
    *pure("t", "matrix: {x}.T", "frame: {x}.T", "array: {x}[None, :]"),
    *pure(
        "diag", "scalar: np.eye({x})", "np.diag({x})", "table: pd.Series(np.diag({x}), {x}.index)"
    ),
    *pure("attr dimnames NROW NCOL drop row col"),
]

_SAME_IN_NUMPY = (
    "abs",
    "sqrt",
    "exp",
    "log2",
    "log10",
    "floor",
    "sign",
    "sin",
    "cos",
    "tan",
    "log1p",
    "expm1",
    "sinh",
    "cosh",
    "tanh",
    "trunc",
)
_MATHS = [
    *(record for name in _SAME_IN_NUMPY for record in pure(name, f"np.{name}({{x}})")),
    *pure("ceiling", "np.ceil({x})"),
    *pure("log", "np.log({x})", "np.log({x}) / np.log({base})"),
    *pure(
        "round",
        *("pandas: {x}.round({digits})", "np.round({x}, {digits})", "np.round({x})"),
    ),
    *pure("signif outer lower.tri upper.tri scale"),
    *pure("sweep", plain.plain_sweep),
    *pure(
        "range",
        "np.array([np.min({0}), np.max({0})])",
        rewrite=loose_calls.without_names("na.rm finite"),
    ),
    *pure("cumsum", "series: {x}.cumsum()", "vector: np.cumsum({x})"),
    *pure("diff", "vector: np.diff({x})", only_in_r=()),
    *pure(
        "mean",
        "series: {x}.mean()",
        "array: {x}.mean()",
        "np.mean({x})",
        "np.nanmean({x})",
        only_in_r=(),
    ),
    *(
        record
        for name in ("sum", "min", "max", "prod", "any", "all")
        for record in pure(
            name,
            *("scalar: {0}", f"series: {{0}}.{name}()", f"array: {{0}}.{name}()"),
            *(f"table: {{0}}.to_numpy().{name}()", f"np.{name}({{0}})", f"np.nan{name}({{0}})"),
            f"scalar: {name}({{0}}, {{1}})",
            rewrite=loose_calls.without_names("na.rm"),
            in_order=True,
        )
    ),
    *pure("pmax", "np.maximum({0}, {1})"),
    *pure("pmin", "np.minimum({0}, {1})"),
    *pure("colMeans", "table: {x}.mean()", "{x}.mean(axis=0)", "np.nanmean({x}, axis=0)"),
    *pure("colSums", "table: {x}.sum()", "{x}.sum(axis=0)"),
    *pure("rowMeans", "{x}.mean(axis=1)", "np.nanmean({x}, axis=1)"),
    *pure("rowSums", "{x}.sum(axis=1)"),
    *pure("prop.table", "vector: {x} / {x}.sum()"),
    Record("proportions", "r.prop_table", random=False),
    *pure("crossprod", "{x}.T @ {x}", "{x}.T @ {y}"),
    *pure("tcrossprod", "{x} @ {x}.T", "{x} @ {y}.T"),
    *pure("solve", "np.linalg.inv({a})", "np.linalg.solve({a}, {b})"),
    *pure("eigen svd zapsmall tabulate"),
    *pure("as.table margin.table choose cummax is.nan"),
    Record("marginSums", "r.margin_table", random=False),
    *pure("xtfrm", "{x}"),
    *pure("rank", "series: {x}.rank()", _ranked),
    *(
        record
        for name in ("cos", "sin", "tan")
        for record in pure(f"a{name}", f"np.arc{name}({{x}})")
    ),
    *pure("cumprod", "np.cumprod({x})"),
    *pure("det", "np.linalg.det({x})"),
    *pure("backsolve qr qr.Q qr.R"),
    *pure("chol", "np.linalg.cholesky({x}).T"),
    *pure("norm findInterval gamma lgamma"),
    *ours("max.col"),
    *pure("atan2", "np.arctan2({y}, {x})"),
    *pure("kronecker", "np.kron({X}, {Y})"),
]

_SORTING = [
    *pure(
        "order",
        "vector: np.argsort({0}, kind='stable') + 1",
        "vector: np.argsort(-{0}, kind='stable') + 1",
    ),
    *pure(
        "sort",
        *("series: {x}.sort_values()", "series: {x}.sort_values(ascending=False, kind='stable')"),
        *("vector: np.sort({x})", "vector: np.sort({x})[::-1]"),
    ),
    *pure("rev", "vector: {x}[::-1]"),
    *pure(
        "unique",
        "vector: pd.unique({x})",
        "frame: {x}.drop_duplicates()",
        only_in_r=("incomparables", "fromLast", "nmax", "MARGIN"),
    ),
    *pure("duplicated", "pandas: {x}.duplicated()"),
    *pure("which", "vector: np.flatnonzero({x}) + 1"),
    *pure("which.max", "vector: np.argmax({x}) + 1"),
    *pure("which.min", "vector: np.argmin({x}) + 1"),
    *pure("is.na", "pandas: {x}.isna()", "np.isnan({x})", "pd.isna({x})"),
    *pure("ifelse", "np.where({test}, {yes}, {no})", rewrite=rewriting.lazy_ifelse),
    *pure("anyNA rle"),
    *pure("match pmatch union intersect setdiff split"),
]

_LOOPING = [
    *pure("sapply lapply", iteration.plain_sapply, rewrite=loose_calls.with_first_parameter_named),
    *special("Map", rewrite=rewriting.each_of_several),
    *pure("apply", iteration.plain_apply),
    *pure("tapply", iteration.plain_tapply),
    *pure("vapply mapply Reduce"),
    *pure("do.call", iteration.plain_do_call),
    *pure("by", rewrite=rewriting.by),
]

_TEXT = [
    *pure(
        "paste",
        building.plain_paste,
        rewrite=loose_calls.without_names("sep collapse recycle0"),
        in_order=True,
    ),
    *pure(
        "paste0",
        building.plain_paste,
        rewrite=loose_calls.without_names("collapse recycle0"),
        in_order=True,
    ),
    *pure("sprintf", building.plain_sprintf, in_order=True),
    *pure("format formatC substr trimws nchar make.names"),
    *pure("grep grepl sub gsub strsplit", rewrite=rewriting.without_perl),
    *pure("substring abbreviate make.unique interaction chartr strtoi"),
    *pure("writeLines", visible=False, prints=True),
    *pure("warning", visible=False, prints=True, ignores=("call.", "immediate.")),
    *pure("toupper", "scalar: {x}.upper()", "{x}.str.upper()"),
    *pure("tolower", "scalar: {x}.lower()", "{x}.str.lower()"),
    *pure("cat", building.plain_cat, visible=False, prints=True, in_order=True),
    *pure("message", visible=False, prints=True, in_order=True),
    Record(
        "print",
        "print_r",
        random=False,
        visible=False,
        prints=True,
        plain=(building.plain_print,),
        ignores=("n", "width"),  # of a tibble, which a draft prints whole
    ),
    *special("show", rewrite=lambda node, scope: Call(Name("print"), node.arguments)),
    *pure("summary"),
]

RECORDS = [
    *_OPERATORS,
    *_CODE,
    *_BUILDING,
    *_SHAPES,
    *_MATHS,
    *_SORTING,
    *_LOOPING,
    *_TEXT,
    *ours("sample sample.int"),
    Record("seq.int", "r.seq", random=False, plain=(building.plain_seq,)),
    *ours("set.seed RNGkind RNGversion", visible=False),
]
