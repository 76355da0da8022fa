# Functions that the user's code finds before R's own. This is a part of record.R.

# No window opens, nothing is installed, and what the script prints is noted.
no_device <- function(...) grDevices::pdf(NULL)
nothing <- function(...) invisible()
options(device = no_device)

is_shown <- function() sink.number() <= knitr_sinks && !isTRUE(step$is_printing)
note_text <- function(write) {
  connection <- rawConnection(raw(), "w")
  on.exit(close(connection))
  write(connection)
  if (sum(nchar(step$text, "bytes")) < 1e5) {
    step$text <- c(step$text, rawToChar(rawConnectionValue(connection)))
  }
  invisible()
}
end_script <- function(save = "default", status = 0, ...) {
  if (status != 0) stop("the script quit with status ", status)
  invokeRestart("finished")
}

stand_ins <- list(
  quartz = no_device, windows = no_device, win.graph = no_device, x11 = no_device, X11 = no_device,
  browseURL = nothing, install.packages = nothing, update.packages = nothing, View = nothing,
  help = nothing, `?` = nothing, q = end_script, quit = end_script,
  # A lab often names a folder on its author's computer.
  setwd = function(dir) {
    invisible(tryCatch(base::setwd(dir), error = function(e) getwd()))
  },
  print = function(x, ...) {
    force(x)
    if (!is_shown()) return(base::print(x, ...))
    note_printed(x)
    if (is.atomic(x) || is.data.frame(x)) return(invisible(x))  # nobody would read it
    step$is_printing <- TRUE
    on.exit(step$is_printing <- FALSE)
    base::print(x, ...)
  },
  cat = function(..., file = "") {
    if (!identical(file, "") || !is_shown()) return(base::cat(..., file = file))
    list(...)  # the arguments may write text of their own first
    note_text(function(to) base::cat(..., file = to))
  },
  writeLines = function(text, con = stdout(), ...) {
    if (!missing(con) || !is_shown()) return(base::writeLines(text, con, ...))
    force(text)
    note_text(function(to) base::writeLines(text, to, ...))
  },
  str = function(object, ...) {
    force(object)
    if (is_shown()) note_printed(json$description) else utils::str(object, ...)
    invisible()
  }
)

attach_stand_ins <- function() {
  if (!"stand-ins" %in% search()) attach(stand_ins, name = "stand-ins", warn.conflicts = FALSE)
}
