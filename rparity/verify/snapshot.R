# Any R value as the JSON text that docs/recordings.md describes. It needs only base R.
# The value of this file is a list of functions, so that it adds no name to a user's session.
local(envir = new.env(parent = baseenv()), {
  DEEPEST <- 60L
  LONGEST_AS_TEXT <- 5000L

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
    text <- if (is.logical(x)) ifelse(x, "true", "false") else sprintf("%.17g", as.double(x))
    odd <- !is.finite(x)
    text[odd] <- sprintf("\"%s\"", text[odd])
    text[is.na(x) & !is.nan(x)] <- "null"
    text
  }

  # Values that hold no data. Their type in a snapshot is their class here.
  graphics <- structure(list(), class = c("graphics", "no_data"))
  description <- structure(list(), class = c("description", "no_data"))
  DRAWINGS <- c(
    "gg", "ggarrange", "gList", "grob", "gtable", "htmlwidget", "knit_asis", "knit_image_paths",
    "patchwork", "recordedplot", "trellis", "unit", "viewport"
  )

  # `store_numbers` may write a long vector elsewhere, and return the JSON that stands for it.
  snapshot <- function(x, store_numbers = NULL, depth = 0L) {
    if (inherits(x, "ggplot") && !inherits(x, c("patchwork", "ggarrange")) && !is_waived(x$data) &&
        length(x$data)) {
      x <- structure(list(data = x$data), class = "ggplot")
    } else if (inherits(x, DRAWINGS)) {
      x <- graphics
    }
    type <- if (depth > DEEPEST) "list nested too deeply" else typeof(x)
    if (type == "pairlist") return(snapshot(as.list(x), store_numbers, depth))
    if (is.function(x)) type <- "function"
    if (is.language(x)) type <- "language"
    if (inherits(x, "no_data")) type <- class(x)[[1]]
    if (!type %in% c("logical", "integer", "double", "character", "list")) {
      return(sprintf("{\"type\":\"%s\"}", type))
    }
    kept <- attributes(x)
    if (is.data.frame(x) && .row_names_info(x) <= 0L) kept$row.names <- NULL
    attributes(x) <- NULL
    inner <- function(items) vapply(items, snapshot, "", store_numbers, depth + 1L)
    values <- if (is.list(x)) {
      json_array(inner(x))
    } else if (!is.null(store_numbers) && !is.character(x) && length(x) > LONGEST_AS_TEXT) {
      store_numbers(x)
    } else {
      json_array(elements(x))
    }
    rest <- if (length(kept)) paste0(",\"attributes\":", json_object(inner(kept)))
    paste0("{\"type\":\"", type, "\",\"values\":", values, rest, "}")
  }
  is_waived <- function(data) is.null(data) || inherits(data, "waiver")

  list(
    snapshot = snapshot, quoted = quoted, json_array = json_array, json_object = json_object,
    graphics = graphics, description = description
  )
})
