"""The tidyverse's and plyr's verbs with their options, on tables with factors and NA."""

import re
from dataclasses import replace

from conformance.cases.course_verbs import lines_of, translated

TABLES = (
    'd <- data.frame(g = c("b", "a", "b", "a", "c"), u = c(3, 1, 2, 5, 2), '
    'w = c(1.5, NA, 3, 4, 2), f = factor(c("y", "x", "x", "y", "y"), c("y", "x", "z"))); '
    'e <- data.frame(g = c("a", "a", "d"), u = c(7, 8, 9), k = 1:3); s <- c("ab", NA, "c d")'
)
SUMMARIES = lines_of("""
    summarise(d, across(u, mean), s = sd(u))
    summarise(group_by(d, g), n = n(), across(where(is.numeric), list(m = mean, s = sd)))
    summarise(group_by(d, g), across(u:w, mean), r = u / w, n = n())
    summarise(d, across(c(u, w), c(min, max)))
    summarise_at(d, vars(u), list(m = mean, s = sd))
    summarise_at(d, vars(u, w), list(min, max))
    summarise_at(d, vars(u, w), list(~ min(.), ~ max(.)))
    summarise(group_by(d, g), mean(u), data.frame(a = 1), l = list(u)) |> select(-l)
    reframe(group_by(d, f), q = range(u))
    count(d, f, .drop = FALSE)
    count(count(d, g), n)
    add_count(group_by(d, g), f)
    add_tally(group_by(d, g))
    summarise(group_by(d[-4], g), k = length(g), across(everything(), mean))
    summarise(d, k = n_distinct(w, na.rm = TRUE))
""")
GROUPS = lines_of("""
    group_by(d, g) |> select(h = g, u) |> summarise(m = mean(u))
    group_by(d, g) |> bind_cols(z = 1:5) |> bind_rows(e) |> summarise(m = mean(u))
    by_g <- function(x) group_by(x, g); summarise(by_g(d), m = mean(u))
    sample_n(group_by(d, g), 1)
    slice_sample(group_by(d, f), n = 3)
    slice(group_by(d, g), -1)
    slice_min(group_by(d, g), w, n = 2)
    filter(d, u == max(u), .by = f)
    do(group_by(d, g), data.frame(m = mean(.$u)))
    do(group_by(d, g), h = head(., 1)) |> mutate(n = nrow(h)) |> select(-h)
    group_modify(group_by(d, g), ~ head(.x, 1))
    group_split(d, g)[[2]]
    slice_head(group_by(d, f), prop = 0.5)
    top_frac(d, 0.4, u)
    k <- -1; top_n(d, k, u)
    mutate_at(group_by(d, g), 2, log)
    group_by(d, g) |> count() |> mutate(p = n / sum(n))
    x <- group_by(d, g); count(rbind(x, x))
    rowwise(d) |> mutate(m = mean(c_across(u:w), na.rm = TRUE), z = max(u, w))
    rowwise(d) |> filter(max(u, 2) > 2) |> mutate(r = diff(range(c_across(u:w))))
""")
COLUMNS = lines_of("""
    mutate_at(d, vars(u), list(z = log))
    mutate(d, t = rowSums(across(u:w, ~ .x^2)), m = rowMeans(pick(u, w), na.rm = TRUE))
    mutate(d, u = u * 2, z = 1, .before = g)
    transmute(d, g, across(u:w, log))
    u <- 5:1; add_column(d, z = u, .after = 1)
    select(d, starts_with(c("u", "g")))
    select(tibble(x1 = 1, x2 = 2, x3 = 3), num_range("x", 2:3))
    mutate(d, a = lag(f), b = lead(f), p = lag(u, 2, default = 0), q = lead(u, 2, default = 0))
    mutate(d, a = if_else(u > 2, f, NA), b = if_else(w > 2, "a", "b", missing = "m"))
    mutate(d, a = coalesce(NA, w, u), b = na_if(f, "x"))
    mutate(d, a = case_when(w > 2 ~ f), b = case_when(u > 2 ~ u, TRUE ~ w))
    left_join(d, e, by = c(u = "k"))
    bind_cols(d, d["u"], 1:5)
    bind_cols(data.frame(a = 1:2), USArrests[1:2, 1:2])
    bind_rows(list(a = 1:2, b = 3:4))
    bind_rows(USArrests[1:2, ], USArrests[2:3, ], data.frame(Rape = 1))
    mutate_at(d, vars(u, w), ~ . / u)
    old <- "u"; suppressWarnings(rename(d, U = old, W = 3))
    gather(d, k, v, u, w, na.rm = TRUE)
    rename_if(d, is.numeric, toupper)
    fill(d, w, .direction = "up")
    mutate(d, k = case_when(u > 2 ~ "a", .default = "b"), f = fct_drop(f))
    mutate(d, k = suppressWarnings(case_match(g, c("a", "b") ~ 1, .default = 0)))
    tibble(d, z = 1)
    tibble(a = c(x = 1, y = 2), b = list(1, 2:3)) |> unnest(b)
    as_tibble(table(k = d$g))
    as_tibble(list(a = 1:2, `b c` = 3))
    as_tibble(diag(2), .name_repair = "unique")
""")
PIVOTS = lines_of("""
    pivot_wider(count(d, g, f), names_from = f, values_from = n, values_fill = list(n = 0))
    pivot_wider(d, id_cols = g, names_from = f, values_from = w, values_fill = 0)
    pivot_wider(d, id_cols = g, names_from = f, values_from = c(u, w), names_sep = ".")
    pivot_wider(d[-3], names_from = g, values_from = u, values_fn = sum, names_prefix = "g")
    pivot_wider(count(d, g), names_from = g, values_from = n)
    group_by(d[-3], g) |> pivot_wider(names_from = f, values_from = u) |> mutate(p = y / sum(y))
    spread(d[-2], f, w, fill = 0)
    pivot_longer(tibble(a_x = 1:2, b_y = 3:4), 1:2, names_to = c("v", "s"), names_sep = "_")
    reshape2::dcast(d, g ~ f, value.var = "u")
    reshape2::dcast(d[-3], f ~ g, sum, value.var = "u")
    reshape2::dcast(d[c(1, 4, 2)], g ~ f, mean)
    reshape2::melt(table(a = d$g, b = d$f))
    pivot_longer(tibble(a_x = 1:2, a_y = 3:4, b_x = 5:6, b_y = 7:8)[1, ], 1:4,
       names_to = c("v", ".value"), names_sep = "_")
    complete(count(d, g, f), g, f, fill = list(n = 0)) |> mutate(n = as.integer(n))
    broom::tidy(lm(Sepal.Length ~ Species, iris))
    broom::augment(prcomp(USArrests), newdata = USArrests[1:2, ])
    readr::read_csv(I('a,b,a,\\n1,"1,200",007,t\\n2,3,1,F\\n'))
    readr::read_csv2(I("a;b\\n1.200,5;0,5\\n2;1\\n"))
    map_df(d[2:3], mean)
    map_dfc(d[2:3], ~ .x * 2)
    reduce(list(d, e), left_join, by = "g")
""")
VALUES = lines_of("""
    d$g %>% table()
    d[c("g", "f")] %>% table()
    d$u %>% data.frame()
    v <- d$u; v |> as.data.frame()
    group_by(d, g) |> nest() |> mutate(fit = map(data, ~ list(m = mean(.x$u), n = 1))) |> pull(fit)
    group_by(d, g) |> mutate(v = list(range(u))) |> pull(v)
    found <- utils::data("women"); c(found, nrow(women))
    k <- "u"; c(pull(d, k), pull(d, -2))
    map2_chr(c("a", "b"), 1:2, paste)
    imap_chr(c(a = 1, b = 2), ~ paste(.y, .x))
    pmap_dbl(list(1:2, 3:4, 5:6), ~ ..1 + ..2 * ..3)
    pmap_dbl(d[2:3], function(w, u) u - w)
    reduce(1:4, ~ .x + .y, .init = 10)
    str_detect(s, fixed("."))
    str_detect(s, regex("A", ignore_case = TRUE), negate = TRUE)
    c(str_c(s, "x", sep = "-"), str_c(d$g, collapse = ""), word(s, 2))
    str_extract_all(s[-2], "[a-c]")
    fct_inorder(d$f)
    set_names(c("a", "b"))
    c(scales::percent(d$w / 7), scales::percent(c(0.125, -1e-4, 25), accuracy = 0.1))
    c(scales::comma(d$w * 1000), scales::comma(d$u / 10), scales::comma(1234567.8, accuracy = 5))
    c(scales::rescale(d$w), scales::rescale(d$u, to = c(1, 5)), scales::rescale(c(2, 2)))
    plyr::ddply(d, c("g", "f"), nrow)
    plyr::ddply(d, ~f, transform, z = u - mean(u))
    plyr::ddply(d, "g", plyr::summarise, m = mean(u), n = length(u))
    plyr::summarise(group_by(d, g), m = mean(u))
    plyr::count(d, "g")
    plyr::arrange(d, desc(u), g)
    plyr::rename(d, c(u = "U"))
    plyr::revalue(d$f, c(x = "X"))
""")
HOMES = {
    "dplyr": "summarise summarise_at reframe count add_count add_tally group_by select bind_cols "
    "bind_rows sample_n slice slice_sample slice_min filter do group_modify group_split rowwise "
    "mutate mutate_at transmute across pick c_across vars n lag lead if_else coalesce na_if "
    "case_when case_match n_distinct slice_head top_n top_frac rename rename_if left_join "
    "pull desc",
    "tibble": "tibble as_tibble add_column",
    "tidyr": "pivot_wider pivot_longer gather spread nest unnest fill complete",
    "purrr": "map map_df map_dfc map2_chr imap_chr pmap_dbl reduce set_names",
    "stringr": "str_detect str_c str_extract_all fixed regex word",
    "forcats": "fct_inorder fct_drop",
}


def case(code):
    """Make a case that names each function's package, since attached ones would hide R's own."""
    for package, names in HOMES.items():
        code = re.sub(
            rf"(?<![\w:.])({names.replace(' ', '|')})\b(?=\(|, by)", rf"{package}::\1", code
        )
    made = translated(f"{TABLES}; {code}")
    return replace(made, r=f"`%>%` <- magrittr::`%>%`; {made.r}") if "%>%" in code else made


CASES = [
    *map(case, VALUES),
    *(
        case(f"{first}{';' if first else ''} as.data.frame(suppressMessages({last}))")
        for first, _, last in (
            verb.rpartition("; ") for verb in SUMMARIES + GROUPS + COLUMNS + PIVOTS
        )
    ),
]
