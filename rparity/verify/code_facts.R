# What the code of a statement tells, before it runs. This is a part of record.R.

LOADERS <- c("library", "require", "suppressMessages", "suppressPackageStartupMessages")
# Calls whose value is a by-product of drawing, or a setting of the session.
GRAPHICS <- c(
  "barplot", "dev.cur", "dev.list", "dev.new", "dev.off", "dev.set", "graphics.off", "layout",
  "legend", "options", "palette", "par", "persp", "plot"
)
ASSIGNMENTS <- c("<-", "=", "<<-")
# Calls that hand on the elements of their first argument.
PASSES_ON <- c(
  "(", "[", "as.integer", "as.numeric", "as.vector", "head", "print", "rev", "sort", "tail", "unname"
)

head_of <- function(code) {
  if (!is.call(code)) return("")
  called <- code[[1]]
  if (head_of(called) %in% c("::", ":::")) called <- called[[3]]
  if (is.name(called)) as.character(called) else ""
}

# The calls in a piece of code, itself included.
calls_in <- function(code, into_functions = TRUE) {
  if (!is.call(code) || (!into_functions && head_of(code) == "function")) return(list())
  inner <- Filter(is.call, as.list(code))
  c(list(code), unlist(lapply(inner, calls_in, into_functions), recursive = FALSE))
}

# The variable that an assignment or a loop sets: x for names(x)[2] <- ...
target_of <- function(call) {
  target <- call[[2]]
  while (is.call(target) && length(target) > 1L) target <- target[[2]]
  if (is.name(target) || is.character(target)) as.character(target) else ""
}

# The expression that gives local({...}) its value. Any other code is returned as it is.
last_of_local <- function(code) {
  if (head_of(code) != "local" || length(code) != 2L) return(code)
  if (head_of(code[[2]]) == "{") code[[2]][[length(code[[2]])]] else code[[2]]
}

# The function that gives a statement its value: which for i <- head(which(x > 1)).
verb_of <- function(code) {
  name <- head_of(code)
  if (name %in% c(ASSIGNMENTS, "%>%")) return(verb_of(last_of_local(code[[3]])))
  if (name == "$" && is.name(code[[3]])) return(paste0("$", as.character(code[[3]])))
  if (name %in% PASSES_ON && length(code) > 1L) verb_of(code[[2]]) else name
}

# Whether a statement only shows a variable, or a part of one.
echoes <- function(code, user) {
  if (head_of(code) %in% c("$", "[", "[[", "(", "print", "head") && length(code) > 1L) {
    return(echoes(code[[2]], user))
  }
  if (is.name(code)) return(exists(as.character(code), user, inherits = FALSE))
  !is.call(code) || head_of(code) %in% ASSIGNMENTS
}

# The size of a value, beside which a tiny result is rounding noise.
size_of <- function(x, depth = 0L) {
  if (is.list(x) && depth < 2L) {
    return(max(0, vapply(unclass(x), size_of, 0, depth + 1L)))
  }
  if (!is.numeric(x)) return(0)
  x <- unclass(x)
  largest <- max(0, x, -min(0, x, na.rm = TRUE), na.rm = TRUE)
  if (!is.finite(largest)) largest <- max(0, abs(x[is.finite(x)]))
  min(largest * sqrt(length(x)), 1e300)
}

# The most observations that a value can hold.
height_of <- function(x) {
  if (is.data.frame(x) || is.matrix(x)) return(max(dim(x)))
  if (is.list(x)) max(0, vapply(unclass(x), height_of, 0)) else if (is.atomic(x)) length(x) else 0
}

# How many rows of a value R knows only by their numbers.
numbered_rows <- function(x) {
  if (is.data.frame(x)) return(max(0L, -.row_names_info(x)))
  if (inherits(x, "dist") && is.null(attr(x, "Labels"))) return(as.integer(max(0, attr(x, "Size"))))
  if (is.matrix(x) && is.null(rownames(x))) nrow(x) else 0L
}

# The names that code looks up: neither a name after $, nor one that is only assigned, nor one that
# is called, unless the script defines that function.
names_read <- function(code, user) {
  if (is.name(code)) return(as.character(code))
  if (!is.call(code)) return(NULL)
  parts <- as.list(code)
  name <- head_of(code)
  if (name %in% c("$", "@")) return(names_read(parts[[2]], user))
  if (name %in% c("::", ":::")) return(NULL)
  if (name %in% c(ASSIGNMENTS, "for") && !is.call(parts[[2]])) parts <- parts[-2]
  if (nzchar(name) && !exists(name, user, mode = "function", inherits = FALSE)) parts <- parts[-1]
  found <- unlist(lapply(parts, names_read, user), use.names = FALSE)
  if (name == "function") setdiff(found, names(code[[2]])) else found
}

facts_of <- function(statement, user) {
  # The script's own functions count as a part of each statement that names them.
  codes <- list(statement)
  reads <- character()
  while (length(new <- setdiff(unlist(lapply(codes, names_read, user)), c(reads, "")))) {
    reads <- c(reads, new)
    own <- Filter(is.function, mget(new, user, ifnotfound = list(NULL)))
    codes <- c(codes, lapply(own, function(f) call("function", formals(f), body(f))))
  }
  calls <- unlist(lapply(codes, calls_in), recursive = FALSE)
  heads <- vapply(calls, head_of, "")
  parts <- unlist(lapply(calls, as.list), recursive = FALSE)
  found <- lapply(reads, function(name) tryCatch(get0(name, user), error = function(e) NULL))
  is_function <- vapply(found, is.function, NA)
  is_variable <- reads %in% ls(user, all.names = TRUE) & !is_function
  from_package <- Filter(function(call) head_of(call) == "::", parts)
  inputs <- c(found[!is_function], Filter(function(x) is.numeric(x) && !is.object(x), parts), lapply(
    Filter(function(call) isNamespaceLoaded(as.character(call[[2]])), from_package),
    function(call) tryCatch(eval(call), error = function(e) NULL)
  ))
  outer <- calls_in(statement, into_functions = FALSE)
  targets <- function(kinds) vapply(Filter(function(x) head_of(x) %in% kinds, outer), target_of, "")
  subscripts <- lapply(calls[heads %in% c("[", "[[")], function(call) as.list(call)[-(1:2)])
  # names(x) <- ... and row.names = ... give names as a call of `names<-` does.
  replaced <- lapply(calls[heads %in% ASSIGNMENTS], function(call) {
    sprintf("%s<-", vapply(calls_in(call[[2]]), head_of, ""))
  })
  if (any(c("row.names", "dimnames") %in% names(parts))) replaced <- c(replaced, "row.names<-")
  called <- c(heads, reads[is_function], unlist(replaced))
  list(
    reads = reads[is_variable],
    calls = unique(grep("^[[:alpha:].]", called, value = TRUE)),
    verb = verb_of(statement),
    assigns = targets(ASSIGNMENTS),
    counters = setdiff(targets("for"), targets(ASSIGNMENTS)),
    subscripts = intersect(reads[is_variable], vapply(
      Filter(is.name, unlist(subscripts, recursive = FALSE)), as.character, ""
    )),
    strings = unlist(Filter(function(x) is.character(x) && all(nchar(x, "bytes") < 260L), parts)),
    size = max(0, vapply(inputs, size_of, 0)),
    rows = max(0L, vapply(inputs, numbered_rows, 0L)),
    height = max(0, vapply(inputs, height_of, 0)),
    echoes = echoes(statement, user)
  )
}
