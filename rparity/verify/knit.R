# Let knitr decide which code of a document runs. This is a part of record.R.

knit <- function(lines) {
  if (!requireNamespace("knitr", quietly = TRUE)) {
    stop("a document needs R's package knitr: run install.packages(\"knitr\") in R")
  }
  source <- file.path(folder, script_name)
  set_up_front_matter(lines)

  # knitr tells which lines it is working on. A child document counts as the chunk that includes it.
  parent_line <- NULL
  in_child <- function() isTRUE(knitr::opts_knit$get("child"))
  current_lines <- function() {
    ends <- as.integer(regmatches(text <- knitr:::current_lines(), gregexpr("[0-9]+", text))[[1]])
    seq(min(ends), min(max(ends), length(lines)))
  }
  bare <- function(text) sub("^[\t >]*(## )?", "", text)
  run_chunk <- function(code, ...) {
    knitr_sinks <<- sink.number()
    code <- unlist(strsplit(paste0(code, "\n"), "\n", fixed = TRUE))
    options <- knitr::opts_current$get()
    may_fail <- keep_going || (options$error > 0 && options$include)
    if (in_child()) {
      run_code(code, parent_line, in_place = FALSE, may_fail = may_fail)
      return(list())
    }
    span <- current_lines()
    starts <- Filter(function(at) identical(bare(lines[at + seq_along(code) - 1L]), bare(code)), span)
    in_place <- length(starts) > 0L && is.null(options$ref.label)
    run_code(code, if (in_place) starts[[1]] else span[[1]] + 1L, in_place, may_fail = may_fail)
    list()
  }
  run_inline <- function(code, ...) {
    span <- if (in_child()) parent_line else current_lines()
    holds <- grepl(trimws(sub("\n.*", "", code)), lines[span], fixed = TRUE) & span >= last_line
    run_code(code, c(span[holds], span)[[1]], in_place = FALSE, shows = FALSE)
    ""
  }

  knitr::render_markdown()
  knitr::knit_hooks$set(evaluate = run_chunk, evaluate.inline = run_inline)
  knitr::opts_knit$set(root.dir = getwd())
  # Nothing is taken from a cache, and no figure is kept.
  knitr::opts_hooks$set(fig.path = function(options) {
    if (!in_child()) parent_line <<- current_lines()[[1]] + 1L
    put(sprintf("%d", parent_line - 1L), "line.txt")
    # Some engines need a package of their own even for a chunk that does not run.
    if (isFALSE(options$eval) && tolower(options$engine) != "r") options$engine <- "asis"
    if (!is.null(options$child) && !in_child()) {
      options$child <- normalizePath(file.path(home, options$child), mustWork = FALSE)
    }
    quiet <- list(cache = FALSE, dev = "pdf", dev.args = NULL, fig.keep = "none", fig.path = figures)
    utils::modifyList(options, quiet)
  })
  home <- getwd()
  figures <- file.path(folder, "figures", "")
  knitr::knit(source, file.path(folder, "knitted.md"), quiet = TRUE, envir = user)
}

# Do what rmarkdown and Quarto do before they call knitr.
set_up_front_matter <- function(lines) {
  knitr::opts_chunk$set(error = FALSE)
  parameters <- knitr::knit_params(lines)
  if (length(parameters)) {
    unrecorded <<- "params"
    assign("params", lapply(parameters, function(parameter) parameter$value), user)
  }
  if (script_name != "script.qmd") return()
  put(gsub("(?<!`)`\\{r\\} ", "`r ", lines, perl = TRUE), script_name)
  fences <- grep("^(---|\\.\\.\\.)\\s*$", lines)
  if (length(fences) < 2L || any(nzchar(trimws(lines[seq_len(fences[[1]] - 1L)])))) return()
  front <- yaml::yaml.load(lines[seq(fences[[1]], fences[[2]] - 1L)])
  defaults <- c(front$execute[intersect(c("eval", "error"), names(front$execute))])
  if (is.list(front$knitr)) defaults <- c(defaults, front$knitr$opts_chunk)
  if (length(defaults)) knitr::opts_chunk$set(defaults)
}
