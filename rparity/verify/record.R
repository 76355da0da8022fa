# Run a user's script or document, and write what each top-level statement does.
#
#   Rscript record.R FOLDER
#
# FOLDER holds the other R files of this package, request.R, and script.R, script.Rmd or
# script.qmd. It receives steps.jsonl, values.jsonl, numbers.bin and line.txt, and at the end either
# session.json or error.txt. Nothing here lives in the global environment or keeps a file open, so
# the script may remove, mask, sink and close what it likes.
local(envir = new.env(parent = .BaseNamespaceEnv), {
  folder <- commandArgs(trailingOnly = TRUE)[[1]]
  if (!l10n_info()[["UTF-8"]]) suppressWarnings(Sys.setlocale("LC_CTYPE", "C.UTF-8"))
  include <- function(name, into = parent.frame()) eval(parse(file.path(folder, name)), into)
  json <- include("snapshot.R")
  for (name in c("request.R", "code_facts.R", "stand_ins.R", "knit.R")) include(name, environment())
  user <- globalenv()

  write_to <- function(name, mode, write) {
    connection <- file(file.path(folder, name), mode)
    on.exit(close(connection))
    write(connection)
  }
  put <- function(text, name, mode = "wb") {
    force(text)
    write_to(name, mode, function(to) writeLines(enc2utf8(text), to, useBytes = TRUE))
  }
  fail <- function(condition) {
    put(conditionMessage(condition), "error.txt")
    quit(save = "no", status = 1)
  }

  # Each value is written once, and a step names it by its number.
  n_values <- 0L
  n_numbers <- 0
  store_numbers <- function(x) {
    write_to("numbers.bin", "ab", function(to) writeBin(as.double(x), to, endian = "little"))
    n_numbers <<- n_numbers + length(x)
    sprintf("{\"start\":%.0f,\"count\":%.0f}", n_numbers - length(x), as.double(length(x)))
  }
  known <- list()    # the variables after the last statement
  numbers <- list()  # and the numbers of their values
  store <- function(x) {
    for (name in names(known)) {
      if (!is.null(numbers[[name]]) && identical(x, known[[name]])) return(numbers[[name]])
    }
    put(json$snapshot(x, store_numbers), "values.jsonl", "ab")
    n_values <<- n_values + 1L
    sprintf("%d", n_values - 1L)
  }

  step <- new.env()  # what the stand-ins and the tracers saw of the running statement
  note_printed <- function(x) {
    if (inherits(x, "knitr_kable") && !is.null(step$tabled)) x <- step$tabled
    if (!is.null(x) && length(step$prints) < MOST_PRINTS) step$prints <- c(step$prints, list(x))
  }
  MOST_PRINTS <- 200L
  LARGEST_TREE <- 1000L

  set.seed(NULL)  # so that only a draw changes the stream
  stream_moved <- function() !is.null(user$.Random.seed) && !identical(user$.Random.seed, step$stream)
  watch <- function(name, package, ...) {
    suppressMessages(trace(name, ..., print = FALSE, where = package))
  }
  watch("set.seed", baseenv(), bquote(.(function(seed) {
    if (!isTRUE(step$seeds) && stream_moved()) step$draws <- TRUE
    step$seeds <- !is.null(seed)
  })(seed)))
  for (name in c("file", "gzfile")) {
    watch(name, baseenv(), bquote(.(function(path) step$files <- union(step$files, path))(description)))
  }
  watch("hclust", as.environment("package:stats"), exit = bquote(.(function(tree, d) {
    if (inherits(tree, "hclust") && length(tree$order) <= LARGEST_TREE) {
      step$tree <- list(method = tree$method, d = d)
    }
  })(returnValue(), d)))
  watch_kable <- function(...) {
    watch("kable", asNamespace("knitr"), bquote(.(function(x) step$tabled <- x)(x)))
  }
  setHook(packageEvent("knitr", "onLoad"), watch_kable)
  # Its other processes ignore the seed. One process repeats its draws, and the stream is put back.
  setHook(packageEvent("psych", "onLoad"), function(...) {
    before <- NULL
    start <- function() {
      if (.Platform$OS.type == "windows" || getOption("mc.cores", 2L) < 2L) return()
      before <<- list(cores = options(mc.cores = 1L), stream = user$.Random.seed)
      step$draws_elsewhere <- TRUE
    }
    end <- function() {
      if (is.null(before)) return()
      options(before$cores)
      if (!is.null(before$stream)) user$.Random.seed <- before$stream
      before <<- NULL
    }
    watch("fa.parallel", asNamespace("psych"), bquote(.(start)()), exit = bquote(.(end)()))
  })

  variables <- function() {
    names <- setdiff(ls(user, all.names = TRUE), c(".Random.seed", unrecorded))
    Filter(Negate(is.function), mget(names, user))
  }
  unrecorded <- character()
  files <- character()
  last_line <- 0L

  evaluate <- function(statement, shows) {
    result <- withVisible(eval(statement, user))
    if (verb_of(statement) == "glimpse") note_printed(json$description)
    if (!result$visible || !shows) return()
    note_printed(result$value)
    # Printing takes time, and matters only if it fills a file or moves the random stream.
    if (sink.number() > knitr_sinks || draws_at_random(result$value)) {
      eval(bquote(base::print(quote(.(result$value)))), user)
    }
  }
  draws_at_random <- function(x) {
    if (!inherits(x, "ggplot")) return(FALSE)
    kinds <- lapply(x$layers, function(layer) c(class(layer$position), class(layer$geom)))
    inherits(x, "patchwork") || any(grepl("Jitter|Repel", unlist(kinds)))
  }
  knitr_sinks <- 0L

  # Run one top-level statement.
  run <- function(statement, line, shows = TRUE, may_fail = keep_going) {
    put(sprintf("%d", line), "line.txt")
    last_line <<- line
    attach_stand_ins()
    facts <- facts_of(statement, user)
    rm(list = ls(step), envir = step)
    step$stream <- user$.Random.seed
    error <- NULL
    finished <- withRestarts(
      tryCatch(
        {
          evaluate(statement, shows)
          FALSE
        },
        error = function(condition) {
          if (!may_fail) fail(condition)
          error <<- conditionMessage(condition)
          FALSE
        }
      ),
      finished = function() TRUE
    )
    seeds <- isTRUE(step$seeds) && (stream_moved() || "set.seed" %in% facts$calls)
    has_drawn <- stream_moved() || isTRUE(step$draws_elsewhere)
    draws <- has_drawn && (isTRUE(step$draws) || !seeds) && !facts$verb %in% LOADERS
    named <- c(facts$strings, step$files)
    files <<- union(files, c(named, paste(getwd(), named, sep = "/")))
    data_of <- function(x) if (facts$verb %in% GRAPHICS) json$graphics else x

    now <- variables()
    is_set <- vapply(names(now), function(name) {
      (name %in% facts$assigns && is.null(error)) ||
        !(name %in% names(known) && identical(now[[name]], known[[name]]))
    }, NA)
    changed <- as.character(names(now)[is_set])
    sets <- vapply(setdiff(changed, facts$counters), function(name) store(data_of(now[[name]])), "")
    numbers[changed] <<- NULL
    numbers[names(sets)] <<- sets
    known <<- now
    prints <- vapply(step$prints, function(x) store(data_of(x)), "")
    words <- function(x) json$json_array(json$quoted(x))
    put(json$json_object(c(
      line = sprintf("%d", line),
      sets = json$json_object(sets),
      prints = json$json_array(prints),
      text = if (length(step$text)) json$quoted(paste(step$text, collapse = "")),
      echo = if (length(c(prints, step$text)) && facts$echoes) "true",
      reads = words(facts$reads),
      subscripts = if (length(facts$subscripts)) words(facts$subscripts),
      calls = words(facts$calls),
      verb = json$quoted(facts$verb),
      size = chartr(getOption("OutDec"), ".", sprintf("%.3e", facts$size)),
      rows = sprintf("%d", facts$rows),
      height = sprintf("%.0f", facts$height),
      draws = if (draws) "true",
      seeds = if (seeds) "true",
      tree = if (!is.null(step$tree)) {
        json$json_object(c(method = json$quoted(step$tree$method), d = store(step$tree$d)))
      },
      error = if (!is.null(error)) json$quoted(error)
    )), "steps.jsonl", "ab")
    if (finished) finish()
  }

  # Run lines of code, of which the first is line `first` of the user's file. With `in_place` false
  # the code stands elsewhere, and every statement takes that line.
  run_code <- function(lines, first, in_place = TRUE, shows = TRUE, may_fail = keep_going) {
    put(if (first > 1L) sprintf("%d", first) else "", "line.txt")
    padded <- c(rep("", first - 1L), lines)
    code <- tryCatch(
      parse(text = padded, keep.source = TRUE, encoding = "UTF-8"),
      error = function(condition) if (!may_fail) fail(condition)
    )
    for (i in seq_along(code)) {
      run(code[[i]], if (in_place) attr(code, "srcref")[[i]][[1]] else first, shows, may_fail)
    }
  }

  finish <- function() {
    used <- c(.packages(), intersect(loadedNamespaces(), c("cluster", "factoextra", "MASS")))
    packages <- sort(setdiff(used, c("base", "stand-ins", getOption("defaultPackages"))))
    versions <- vapply(packages, function(name) json$quoted(getNamespaceVersion(name)), "")
    put(json$json_object(c(
      R = json$quoted(as.character(getRversion())),
      platform = json$quoted(R.version$platform),
      lapack = json$quoted(La_version()),
      blas = json$quoted(basename(extSoftVersion()[["BLAS"]])),
      collation = json$quoted(Sys.getlocale("LC_COLLATE")),
      packages = json$json_object(versions),
      files = json$json_array(json$quoted(files[!is.na(files)])),
      variables = json$json_array(json$quoted(names(numbers)[names(numbers) %in% names(known)]))
    )), "session.json")
    quit(save = "no")
  }

  known <- variables()
  script <- readLines(file.path(folder, script_name), encoding = "UTF-8", warn = FALSE)
  if (script_name == "script.R") run_code(script, 1L) else tryCatch(knit(script), error = fail)
  finish()
})
