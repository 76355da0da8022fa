# Runs plotting code, and returns as JSON what it drew: a ggplot's built layers, or the display
# lists of base plots. marks_of_r.py reads it.
local({
  hex <- function(col) {
    if (!length(col)) return(character())
    if (is.factor(col)) col <- as.integer(col)
    col[col %in% 0] <- NA
    grDevices::rgb(t(grDevices::col2rgb(col, alpha = TRUE))[, 1:3, drop = FALSE],
      alpha = grDevices::col2rgb(col, alpha = TRUE)[4, ], maxColorValue = 255
    )
  }
  plain <- function(x) {
    if (is.language(x)) return(as.character(as.expression(x)))
    if (is.list(x)) return(lapply(unclass(x), plain))
    if (is.factor(x)) x <- as.character(x)
    if (is.atomic(x)) as.vector(unclass(x))
  }

  # The arguments of each drawing routine that a mark is made from, by position or by name.
  routines <- list(
    C_plot_new = list(),
    C_plotXY = list(xy = 1, type = 2, pch = 3, lty = 4, col = 5, fill = 6),
    C_abline = list(a = 1, b = 2, h = 3, v = 4, col = 6, lty = 7),
    C_text = list(xy = 1, labels = 2, col = 8),
    C_segments = list(x0 = 1, y0 = 2, x1 = 3, y1 = 4, col = "col", lty = "lty"),
    C_arrows = list(x0 = 1, y0 = 2, x1 = 3, y1 = 4, col = "col", lty = "lty"),
    C_rect = list(x0 = 1, y0 = 2, x1 = 3, y1 = 4, fill = "col", col = "border", lty = "lty"),
    C_polygon = list(x = 1, y = 2, fill = 3, col = 4, lty = 5),
    C_dend = list(merge = 2, height = 3, x = 4, hang = 5, labels = 6, col = "col", lty = "lty"),
    C_image = list(x = 1, y = 2, z = 3, fill = 4),
    C_title = list(main = 1, sub = 2, xlab = 3, ylab = 4),
    C_mtext = list(labels = 1),
    C_axis = list(side = 1, at = 2, labels = 3)
  )
  entry <- function(call) {
    call <- as.list(call[[2]])
    name <- if (is.list(call[[1]])) call[[1]]$name
    if (!isTRUE(name %in% names(routines))) return(list(name = "other"))
    given <- lapply(routines[[name]], function(at) call[-1][at][[1]])
    inks <- intersect(c("col", "fill"), names(given))
    given[inks] <- lapply(given[inks], hex)
    c(name = name, plain(given))
  }

  layers <- function(p) {
    built <- ggplot2::ggplot_build(p)
    titles <- ggplot2::get_labs(built)
    elements <- c(
      title = "plot.title", subtitle = "plot.subtitle", caption = "plot.caption",
      x = "axis.title.x", y = "axis.title.y"
    )
    theme <- ggplot2::complete_theme(p$theme)
    is_shown <- function(name) {
      !inherits(ggplot2::calc_element(elements[[name]], theme), "ggplot2::element_blank")
    }
    keys <- lapply(c("colour", "fill"), function(aesthetic) {
      key <- if (built$plot$scales$has_scale(aesthetic)) ggplot2::get_guide_data(built, aesthetic)
      if (!is.null(key) && built$plot$scales$get_scales(aesthetic)$is_discrete()) {
        list(title = plain(titles[[aesthetic]]), labels = key$.label, inks = hex(key[[aesthetic]]))
      }
    })
    list(
      titles = plain(titles[Filter(is_shown, intersect(names(elements), names(titles)))]),
      keys = Filter(length, keys),
      layers = unname(Map(function(layer, rows) {
        inks <- intersect(c("colour", "fill"), names(rows))
        rows[inks] <- lapply(rows[inks], hex)
        list(geom = class(layer$geom)[1], rows = plain(rows))
      }, p$layers, built$data))
    )
  }

  function(code, data, seed) {
    grDevices::pdf(NULL)
    grDevices::dev.control("enable")
    attached <- search()
    hooks <- getHook("before.plot.new")
    on.exit({
      setHook("before.plot.new", hooks, "replace")
      grDevices::palette("default")
      grDevices::dev.off()
      for (name in setdiff(search(), attached)) detach(name, character.only = TRUE)
    })
    entries <- list()
    page <- function() as.list(grDevices::recordPlot()[[1]])
    keep_page <- function() entries <<- c(entries, lapply(page(), entry))
    setHook("before.plot.new", function() if (graphics::par("page")) keep_page())
    scope <- list2env(data, parent = globalenv())
    # A legend is drawn with points and text like any others, so it is fenced with two notes.
    suppressMessages(trace("legend", quote(graphics::mtext("<key>")),
      exit = quote(graphics::mtext("</key>")), print = FALSE, where = asNamespace("graphics")
    ))
    on.exit(suppressMessages(untrace("legend", where = asNamespace("graphics"))), add = TRUE)
    scope$legend <- get("legend", asNamespace("graphics"))
    set.seed(seed, sample.kind = "Rejection")
    utils::capture.output(suppressMessages(suppressWarnings({
      shown <- eval(parse(text = code, encoding = "UTF-8"), scope)
      found <- if (inherits(shown, "ggplot")) layers(shown) else list(entries = keep_page())
    })))
    jsonlite::toJSON(found, digits = NA, na = "null", null = "null")
  }
})
