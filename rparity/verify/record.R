# Run a user's script and write its variables as JSON: Rscript record.R FOLDER
# FOLDER holds script.R and snapshot.R, and receives line.txt and either values.json or error.txt.
local(envir = new.env(parent = baseenv()), {
  folder <- commandArgs(trailingOnly = TRUE)[[1]]
  if (!l10n_info()[["UTF-8"]]) suppressWarnings(Sys.setlocale("LC_CTYPE", "C.UTF-8"))
  json <- source(file.path(folder, "snapshot.R"), local = new.env())$value
  user <- globalenv()
  put <- function(text, name) writeLines(enc2utf8(text), file.path(folder, name), useBytes = TRUE)
  fail <- function(condition) {
    put(conditionMessage(condition), "error.txt")
    quit(save = "no", status = 1)
  }

  # Plots go nowhere, and quit() only ends the script.
  no_device <- function(...) grDevices::pdf(NULL)
  options(device = no_device)
  devices <- c(
    "bmp", "cairo_pdf", "jpeg", "pdf", "png", "postscript", "quartz", "svg", "tiff", "windows",
    "x11", "X11"
  )
  finish <- function(save = "default", status = 0, ...) {
    if (status != 0) stop("the script quit with status ", status)
    invokeRestart("finished")
  }
  stand_ins <- c(
    sapply(devices, function(name) no_device),
    ggsave = function(...) invisible(), View = function(...) invisible(), q = finish,
    quit = finish
  )

  # The stream is unseeded if it moves before anyone calls set.seed.
  line <- 0L
  seeded <- FALSE
  unseeded_line <- NULL
  last_state <- user$.Random.seed
  watch_stream <- function(seeding = FALSE) {
    if (!seeded && is.null(unseeded_line) && !identical(user$.Random.seed, last_state)) {
      unseeded_line <<- line
    }
    seeded <<- seeded || seeding
  }
  suppressMessages(trace(
    "set.seed", bquote(.(watch_stream)(!is.null(seed))),
    print = FALSE, where = baseenv()
  ))

  head_of <- function(code) if (is.call(code) && is.name(code[[1]])) as.character(code[[1]]) else ""
  # The names that calls to one of `heads` bind, outside any function.
  bound <- function(code, heads) {
    if (!is.call(code) || head_of(code) == "function") return(NULL)
    own <- if (head_of(code) %in% heads && is.name(code[[2]])) as.character(code[[2]])
    c(own, unlist(lapply(as.list(code), bound, heads)))
  }
  # A result that is only shown is not checked, unless it is a variable or a part of one.
  is_checked <- function(code) {
    if (head_of(code) %in% c("$", "[", "[[", "(", "print", "head")) return(is_checked(code[[2]]))
    if (is.name(code)) return(exists(as.character(code), user, inherits = FALSE))
    !is.call(code) || head_of(code) %in% c("<-", "=", "dev.off")
  }
  shows <- function(code) {
    if (!is.call(code) || head_of(code) == "function") return(FALSE)
    parts <- as.list(code)[-1]
    if (head_of(code) == "cat") return(!all(vapply(parts, is_checked, NA)))
    if (head_of(code) == "print") !is_checked(code) else any(vapply(parts, shows, NA))
  }
  variables <- function() {
    names <- setdiff(ls(user, all.names = TRUE), ".Random.seed")
    Filter(Negate(is.function), mget(names, user))
  }

  code <- tryCatch(
    parse(
      text = readLines(file.path(folder, "script.R"), encoding = "UTF-8", warn = FALSE),
      keep.source = TRUE, encoding = "UTF-8"
    ),
    error = fail
  )
  known <- variables()
  changed_at <- list()
  printed_lines <- integer()
  run <- function(statement) {
    for (name in setdiff(names(stand_ins), ls(user))) assign(name, stand_ins[[name]], user)
    result <- withVisible(eval(statement, user))
    if (result$visible && !inherits(result$value, "ggplot")) {
      eval(bquote(print(quote(.(result$value)))), user)
    }
    if (result$visible && !is.null(result$value) && !is_checked(statement) || shows(statement)) {
      printed_lines <<- c(printed_lines, line)
    }
  }
  for (i in seq_along(code)) {
    line <- attr(code, "srcref")[[i]][[1]]
    put(as.character(line), "line.txt")
    finished <- withRestarts(
      tryCatch({
        run(code[[i]])
        FALSE
      }, error = fail),
      finished = function() TRUE
    )
    if (head_of(code[[i]]) %in% c("library", "require")) last_state <- user$.Random.seed
    watch_stream()
    now <- variables()
    assigned <- bound(code[[i]], c("<-", "="))
    for (name in names(now)) {
      same <- name %in% names(known) && identical(now[[name]], known[[name]])
      if (!same || name %in% assigned) changed_at[[name]] <- line
    }
    known <- now
    if (finished) break
  }

  everywhere <- function(heads) unlist(lapply(code, bound, heads))
  counters <- setdiff(everywhere("for"), everywhere(c("<-", "=")))
  kept <- setdiff(intersect(names(changed_at), names(known)), counters)
  entries <- vapply(kept, function(name) {
    json$json_object(c(line = changed_at[[name]], value = json$snapshot(known[[name]])))
  }, "")
  packages <- sort(setdiff(.packages(), c("base", getOption("defaultPackages"))))
  versions <- vapply(packages, function(name) json$quoted(getNamespaceVersion(name)), "")
  put(json$json_object(c(
    R = json$quoted(as.character(getRversion())),
    packages = json$json_object(versions),
    printed_lines = json$json_array(unique(printed_lines)),
    unseeded_line = if (is.null(unseeded_line)) "null" else unseeded_line,
    variables = json$json_object(entries)
  )), "values.json")
})
