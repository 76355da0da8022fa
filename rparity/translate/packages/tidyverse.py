"""The tidyverse's packages besides dplyr and ggplot2, and those that do the same jobs."""

from rparity.translate.emit import rewriting, session
from rparity.translate.plain import iteration
from rparity.translate.record import Record, pure, special
from rparity.translate.tidyverse import (
    column_verbs,
    mapping,
    pivots,
    readers,
    reshaping,
    row_verbs,
    shorthands,
    vectors,
)
from rparity.translate.tidyverse.vectors import meaning

ATTACHES = ("forcats", "stringr", "dplyr", "purrr", "readr", "tidyr", "tibble", "ggplot2")


def _meanings(**meanings: tuple[str, str]) -> list[Record]:
    return [Record(name, random=False, rewrite=meaning(*its)) for name, its in meanings.items()]


_MAPS = " ".join(
    f"{stem}{kind}"
    for stem in ("map", "map2", "imap", "pmap")
    for kind in ("", "_dbl", "_int", "_chr", "_lgl", "_df", "_dfr", "_dfc")
)
PACKAGES = {
    "tidyr": [
        *special("pivot_longer", rewrite=pivots.longer_in_parts, emit=pivots.longer),
        *special("gather", emit=pivots.longer),
        *special("pivot_wider", emit=pivots.wider),
        *special("spread", emit=pivots.spread),
        *special("drop_na", emit=row_verbs.drop_na),
        *special("separate", rewrite=shorthands.separate),
        *special("unite", rewrite=shorthands.unite),
        *special("expand_grid crossing", rewrite=shorthands.every_combination),
        Record(
            "crossed values",
            random=False,
            rewrite=meaning(
                "x",
                "if (is.factor(x)) factor(levels(x), levels(x)) "
                "else sort(unique(x), na.last = TRUE)",
            ),
        ),
        *special("complete", emit=pivots.complete),
        *special("fill", emit=row_verbs.fill),
        *special("nest", emit=reshaping.nest),
        *special("unnest", emit=reshaping.unnest),
        *special("replace_na", rewrite=vectors.replace_na),
    ],
    "reshape2": [*special("melt", emit=pivots.melt), *special("dcast", emit=pivots.dcast)],
    "tibble": [
        *special("tibble data_frame", emit=reshaping.tibble),
        *special("as_tibble as.tibble as_data_frame", emit=reshaping.as_tibble),
        *special("rownames_to_column rowid_to_column", emit=reshaping.rownames_to_column),
        *special("column_to_rownames", emit=reshaping.column_to_rownames),
        *special("tribble", rewrite=reshaping.tribble),
        *special("add_row add_case", rewrite=reshaping.add_row),
        *special("enframe", rewrite=reshaping.enframe),
        *_meanings(deframe=("x", "stats::setNames(x[[2]], x[[1]])")),
        *special("remove_rownames", emit=reshaping.remove_rownames),
        *_meanings(
            has_rownames=("x", "base::is.data.frame(x) && base::is.character(attr(x, 'row.names'))")
        ),
        *special("view", statement=session.not_needed),
        *special("add_column", emit=column_verbs.add_column),
        Record("tibble columns", random=False, emit=reshaping.columns),
        *special("glimpse", rewrite=vectors.glimpse),
    ],
    "purrr": [
        *special(f"{_MAPS} walk walk2 iwalk pwalk", emit=mapping.mapping),
        *special("set_names", rewrite=shorthands.set_names),
        *special("pluck", rewrite=shorthands.pluck),
        *special("reduce", emit=mapping.reduce),
        Record("map to vector", "r.mapped", random=False, plain=(iteration.plain_sapply,)),
        *_meanings(
            keep=("x p", "x[purrr::map_lgl(x, p)]"),
            discard=("x p", "x[!purrr::map_lgl(x, p)]"),
            list_cbind=("x", "dplyr::bind_cols(x)"),
            list_rbind=("x", "dplyr::bind_rows(x)"),
        ),
    ],
    "readr": [
        *special("read_csv read_csv2 read_tsv read_delim read_table", emit=readers.read_delimited),
        *_meanings(
            parse_number=(
                "x",
                "base::as.numeric(base::sub('^.*?(-?[0-9]*[.]?[0-9]+).*$', "
                "'\\\\1', base::gsub(',', '', x)))",
            ),
            read_rds=("file", "base::readRDS(file)"),
            write_csv=("x file", "utils::write.csv(x, file, row.names = FALSE)"),
        ),
    ],
    "readxl": [
        Record(name, "r.read_excel", random=False, reads="path", gives_tibble=True)
        for name in ("read_excel", "read_xlsx", "read_xls")
    ],
    "broom": [*pure("tidy augment glance", gives_tibble=True)],
    "stringr": [
        *special("fixed regex", rewrite=vectors.fixed_pattern),
        *pure("str_detect", "series: {string}.str.contains({pattern})"),
        *pure("str_c str_split str_extract str_extract_all str_pad"),
        *pure("str_split_i", "series: {string}.str.split({pattern}).str[{i} - 1]"),
        *pure("str_count", "series: {string}.str.count({pattern})"),
        *pure("str_to_title", "series: {string}.str.title()"),
        *special("str_glue", rewrite=rewriting.glue),
        *special("str_replace_all", rewrite=vectors.replace_all),
        *_meanings(
            str_replace=("string pattern replacement", "base::sub(pattern, replacement, string)"),
            str_remove_all=("string pattern", "base::gsub(pattern, '', string)"),
            str_remove=("string pattern", "base::sub(pattern, '', string)"),
            str_to_upper=("string", "base::toupper(string)"),
            str_to_lower=("string", "base::tolower(string)"),
            str_trim=("string", "base::trimws(string)"),
            str_sub=(
                "string start=1 end=-1",
                "base::substr(string, if (start < 0) nchar(string) + start + 1 else start, "
                "if (end < 0) nchar(string) + end + 1 else end)",
            ),
            str_split_fixed=("string pattern n", "stringr::str_split(string, pattern, n, TRUE)"),
            str_squish=("string", "base::trimws(base::gsub('[[:space:]]+', ' ', string))"),
            str_subset=("string pattern", "base::grep(pattern, string, value = TRUE)"),
            str_starts=("string pattern", "str_detect(string, paste0('^(', pattern, ')'))"),
            str_ends=("string pattern", "str_detect(string, paste0('(', pattern, ')$'))"),
            word=("string start=1", "stringr::str_split_i(string, ' ', start)"),
            str_length=("string", "base::nchar(string)"),
        ),
    ],
    "forcats": [
        *special("fct_relevel", rewrite=shorthands.levels_first),
        *special("fct_recode", rewrite=shorthands.levels_renamed),
        *_meanings(
            fct_reorder=(
                "_f _x _fun=median _desc=FALSE",
                "stats::reorder(`_f`, `_x`, `_fun`, decreasing = `_desc`)",
            ),
            as_factor=(
                "x",
                "if (is.character(x)) base::factor(x, unique(x)) else base::as.factor(x)",
            ),
            fct_infreq=("f", "base::factor(f, base::names(base::sort(-base::table(f))))"),
            fct_inorder=("f", "base::factor(f, union(stats::na.omit(as.character(f)), levels(f)))"),
            fct_drop=("f", "base::factor(f)"),
            fct_rev=("f", "base::factor(f, base::rev(base::levels(base::as.factor(f))))"),
        ),
    ],
    "scales": [
        *pure("percent comma"),
        *_meanings(
            rescale=(
                "x to=c(0,1)",
                "if (min(x, na.rm = TRUE) == max(x, na.rm = TRUE)) x * 0 + mean(to) else "
                "(x - min(x, na.rm = TRUE)) / diff(range(x, na.rm = TRUE)) * diff(to) + to[1]",
            ),
        ),
    ],
    "glue": [*special("glue", rewrite=rewriting.glue)],
    "janitor": [*pure("clean_names")],
    "here": [*special("here", rewrite=rewriting.file_path)],
}
