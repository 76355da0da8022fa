# The R side of the harness. `json` is the value of rparity/verify/snapshot.R.
function(json) {
  suppressPackageStartupMessages(
    for (package in c("cluster", "MASS", "factoextra", "NbClust")) {
      library(package, character.only = TRUE)
    }
  )
  # These are not attached, because they would mask dist, as.dist, cov and var.
  for (name in c(
    "ape::mst", "ape::nj", "dbscan::lof", "kohonen::som", "kohonen::somgrid", "pROC::auc",
    "pROC::roc", "proxy::simil"
  )) {
    eval(bquote(delayedAssign(.(sub(".*::", "", name)), .(str2lang(name)), baseenv(), globalenv())))
  }
  options(device = function(...) grDevices::pdf(NULL))  # some plots open a device of their own
  grDevices::pdf(NULL)

  # Loading proxy replaces R's own methods for a dist. They must serve only the cases that use it,
  # or a case's result would depend on which cases ran before it.
  registry <- get(".__S3MethodsTable__.", baseenv())
  dist_methods <- function() mget(ls(registry, pattern = "\\.dist$"), registry)
  plain_methods <- dist_methods()
  loadNamespace("proxy")
  proxy_methods <- dist_methods()
  use_proxy <- function(wanted) {
    rm(list = names(dist_methods()), envir = registry)
    list2env(if (wanted) proxy_methods else plain_methods, registry)
  }
  use_proxy(FALSE)

  without_calls <- function(x) {
    if (is.call(attr(x, "call", exact = TRUE))) attr(x, "call") <- quote(CALL())
    if (is.list(x) && !is.data.frame(x) && is.call(x[["call"]])) x[["call"]] <- quote(CALL())
    x
  }

  captured <- function(code) {
    connection <- rawConnection(raw(), "w")
    sink(connection)
    on.exit({
      sink()
      close(connection)
    })
    force(code)
    text <- rawToChar(rawConnectionValue(connection))
    Encoding(text) <- "UTF-8"
    text
  }

  function(code, data, seed, printed) {
    value <- error <- NULL
    warnings <- messages <- character()
    use_proxy(grepl("simil|proxy", code) || "package:proxy" %in% search())
    on.exit(use_proxy(FALSE))
    code <- parse(text = code, encoding = "UTF-8")
    if (!is.null(seed)) set.seed(seed, sample.kind = "Rejection")
    scope <- if (is.environment(data)) data else list2env(data, parent = globalenv())
    output <- captured(withCallingHandlers(
      tryCatch(value <- eval(code, scope),
        error = function(e) error <<- conditionMessage(e)
      ),
      warning = function(w) {
        warnings <<- c(warnings, conditionMessage(w))
        invokeRestart("muffleWarning")
      },
      message = function(m) {
        messages <<- c(messages, conditionMessage(m))
        invokeRestart("muffleMessage")
      }
    ))
    stream <- .Random.seed
    text <- if (printed && is.null(error)) captured(print(without_calls(value))) else ""
    json$json_object(c(
      value = json$snapshot(value),
      printed = json$quoted(text),
      output = json$quoted(output),
      messages = json$quoted(paste(messages, collapse = "")),
      warnings = json$json_array(json$quoted(warnings)),
      error = if (is.null(error)) "null" else json$quoted(error),
      stream = json$json_array(ifelse(is.na(stream), "-2147483648", stream))
    ))
  }
}
