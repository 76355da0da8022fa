spread_of <- function(x) max(x) - min(x)
