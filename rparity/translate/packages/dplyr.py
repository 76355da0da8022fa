"""R's package dplyr, whose verbs become pandas method chains."""

from rparity.translate.emit import rewriting
from rparity.translate.record import Record, pure, special
from rparity.translate.tidyverse import column_verbs, reshaping, row_verbs, vectors
from rparity.translate.tidyverse.vectors import meaning

_SUMMARISE = " ".join(f"summari{s}e{form}" for s in "sz" for form in ("", "_all", "_if", "_at"))
_MEANINGS = {
    "desc": meaning("x", "-base::xtfrm(x)"),
    "min_rank": meaning("x", "base::rank(x, na.last = 'keep', ties.method = 'min')"),
    "n_distinct": meaning("x", "base::length(base::unique(x))"),
    "if_else": meaning("condition true false", "base::ifelse(condition, true, false)"),
    "between": meaning("x left right", "x >= left & x <= right"),
    "first": meaning("x", "x[[1]]"),
    "last": meaning("x", "x[[base::length(x)]]"),
    "lag": meaning("x n=1", "utils::head(base::c(base::rep(NA, n), x), base::length(x))"),
    "lead": meaning("x n=1", "utils::tail(base::c(x, base::rep(NA, n)), base::length(x))"),
    "nth": meaning("x n", "x[[if (n > 0) n else base::length(x) + n + 1]]"),
    "dense_rank": meaning("x", "base::match(x, base::sort(base::unique(x)))"),
    "percent_rank": meaning("x", "(dplyr::min_rank(x) - 1) / (base::sum(!base::is.na(x)) - 1)"),
    "cummean": meaning("x", "base::cumsum(x) / base::seq_along(x)"),
    "near": meaning("x y tol=2^-26", "base::abs(x - y) < tol"),
    "collect": meaning("x", "x"),
    "na_if": meaning("x y", "base::ifelse(x %in% y, NA, x)"),
    "coalesce": meaning("x y", "base::ifelse(base::is.na(x), y, x)"),
}
RECORDS = [
    *special("%>%", rewrite=rewriting.pipe),
    *special("select select_if", emit=column_verbs.select),
    *special("relocate", emit=column_verbs.relocate),
    *special("rename", emit=column_verbs.rename),
    *special("rename_with rename_all", emit=column_verbs.rename_with),
    *pure("ntile"),
    *special("do", emit=column_verbs.do),
    *special("recode", emit=vectors.recode),
    Record("last column", random=False, emit=vectors.last_column),
    *special("pull", emit=column_verbs.pull),
    *special("mutate transmute mutate_all mutate_if mutate_at", emit=column_verbs.mutate),
    *special(_SUMMARISE, emit=column_verbs.summarise),
    *special("group_by", emit=column_verbs.group_by),
    *special("ungroup", emit=column_verbs.ungroup),
    *special("count tally", emit=column_verbs.count),
    *special("filter", emit=row_verbs.filter_rows),
    *special("arrange", emit=row_verbs.arrange),
    *special("slice", emit=row_verbs.slice_rows),
    *special("slice_head slice_tail slice_max slice_min", emit=row_verbs.slice_end),
    *special("top_n", emit=row_verbs.top_n),
    *special("sample_n sample_frac slice_sample", emit=row_verbs.sample_rows, random=True),
    *special("distinct", emit=row_verbs.distinct),
    *special("left_join inner_join right_join full_join semi_join anti_join", emit=row_verbs.join),
    *special("bind_rows", emit=row_verbs.bind_rows),
    *special("bind_cols", emit=reshaping.bind_cols),
    *special("n row_number", emit=vectors.row_count),
    *special("case_when", rewrite=vectors.case_when),
    *special("glimpse", rewrite=vectors.glimpse),
    *special("tibble", emit=reshaping.tibble),
    *special("as_tibble", emit=reshaping.as_tibble),
    *(record for name, its in _MEANINGS.items() for record in special(name, rewrite=its)),
]
