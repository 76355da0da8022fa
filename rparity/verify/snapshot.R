# Any R value as the JSON text that docs/recordings.md describes. It needs only base R.
# The value of this file is a list of functions, so that it adds no name to a user's session.
local(envir = new.env(parent = baseenv()), {
  DEEPEST <- 60L

  quoted <- function(x) {
    missing <- is.na(x)
    x <- enc2utf8(as.character(x))
    invalid <- !validUTF8(x)
    x[invalid] <- iconv(x[invalid], "UTF-8", "UTF-8", sub = "byte")
    x <- gsub("([\"\\\\])", "\\\\\\1", x, perl = TRUE)
    control <- grepl("[\\x01-\\x1f]", x, perl = TRUE)
    if (any(control)) {
      for (code in 1:31) {
        x[control] <- gsub(intToUtf8(code), sprintf("\\u%04x", code), x[control], fixed = TRUE)
      }
    }
    x <- sprintf("\"%s\"", x)
    x[missing] <- "null"
    x
  }

  json_array <- function(items) paste0("[", paste(items, collapse = ","), "]")

  json_object <- function(fields) {
    paste0("{", paste(sprintf("%s:%s", quoted(names(fields)), fields), collapse = ","), "}")
  }

  elements <- function(x) {
    if (is.character(x)) return(quoted(x))
    text <- if (is.double(x)) sprintf("%.17g", x) else tolower(as.character(x))
    if (is.double(x)) {
      odd <- !is.finite(x)
      text[odd] <- quoted(text[odd])
    }
    text[is.na(x) & !is.nan(x)] <- "null"
    text
  }

  snapshot <- function(x, depth = 0L) {
    if (inherits(x, "ggplot")) x <- structure(list(data = x$data), class = "ggplot")
    type <- if (depth > DEEPEST) "list nested too deeply" else typeof(x)
    if (type == "pairlist") return(snapshot(as.list(x), depth))
    if (is.function(x)) type <- "function"
    if (is.language(x)) type <- "language"
    fields <- c(type = quoted(type))
    if (!type %in% c("logical", "integer", "double", "character", "list")) {
      return(json_object(fields))
    }
    kept <- attributes(x)
    if (is.data.frame(x) && .row_names_info(x) <= 0L) kept$row.names <- NULL
    attributes(x) <- NULL
    inner <- function(items) vapply(items, snapshot, "", depth = depth + 1L)
    fields["values"] <- json_array(if (is.list(x)) inner(x) else elements(x))
    if (length(kept)) fields["attributes"] <- json_object(inner(kept))
    json_object(fields)
  }

  list(snapshot = snapshot, quoted = quoted, json_array = json_array, json_object = json_object)
})
